#include "Launcher/PartText.h"

#include "Launcher/HostExpr.h"
#include "Launcher/ModuleText.h"
#include "Plan/Data/Operands.h"

namespace gangway {

using namespace ir;

namespace {

const char *kindOf(const Part &Each) {
  static constexpr const char *Forms[] = {"VECTOR", "BITS", "VALARRAY", "SPAN", "FIXED_SPAN"};
  if (Each.What == Part::Kind::Container)
    return Forms[static_cast<unsigned>(Each.Form)];
  return Each.What == Part::Kind::Array ? "ARRAY" : "POINTER";
}

std::string partText(const Part &Each, unsigned Inner, unsigned Next,
                     const std::string &Pointers = "0") {
  const std::string Flags = flagsText({{Each.IsWritten, "GANGWAY_PART_WRITTEN"},
                                       {Each.Length != nullptr, "GANGWAY_PART_BOUNDED"},
                                       {Each.IsLoose, "GANGWAY_PART_LOOSE"},
                                       {Each.IsSingle, "GANGWAY_PART_SINGLE"},
                                       {Each.HasItem, "GANGWAY_PART_HAS_ITEM"},
                                       {Each.IsByValue, "GANGWAY_PART_BY_VALUE"},
                                       {Each.IsOnlySized, "GANGWAY_PART_ONLY_SIZE"},
                                       {Each.MustBePresent, "GANGWAY_PART_MUST_BE_PRESENT"},
                                       {Each.Moves, "GANGWAY_PART_MOVES"},
                                       {Each.IsCopied, "GANGWAY_PART_COPIED"},
                                       {Each.IsOpaque, "GANGWAY_PART_OPAQUE"},
                                       {Each.IsRepointed, "GANGWAY_PART_REPOINTED"},
                                       {Each.IsCompared, "GANGWAY_PART_COMPARED"},
                                       {Each.Follows, "GANGWAY_PART_FOLLOWS"}});
  return llvm::formatv("{{{0}, GANGWAY_PART_{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}}",
                       quoteForC(Each.Name), kindOf(Each), Flags, Each.Offset, Each.stride(),
                       Each.Count, Inner, Next, Each.Pointers.size(), Pointers);
}

void printTable(const PartTable &Table, llvm::ArrayRef<unsigned> Roots, const llvm::Twine &Name,
                llvm::raw_ostream &Out) {
  std::vector<unsigned> Next(Table.size());
  const auto Chain = [&](llvm::ArrayRef<unsigned> Row) {
    for (size_t Place = 1; Place < Row.size(); ++Place)
      Next[Row[Place - 1]] = Row[Place];
  };
  Chain(Roots);
  for (const Part &Each : Table)
    Chain(Each.Inner);
  const auto PointersOf = [&](size_t Number) -> std::string {
    return Table[Number].Pointers.empty() ? "0" : (Name + "_pointers_" + llvm::Twine(Number)).str();
  };
  for (const auto [Number, Each] : llvm::enumerate(Table))
    if (!Each.Pointers.empty())
      Out << llvm::formatv("  static const unsigned {0}[] = {{{1:$[, ]}};\n", PointersOf(Number),
                           llvm::iterator_range(Each.Pointers));
  Out << "  static const gangway_part " << Name << "[] = {\n";
  for (const auto [Number, Each] : llvm::enumerate(Table)) {
    const std::vector<unsigned> &Inner = Each.SameAs ? Table[*Each.SameAs].Inner : Each.Inner;
    Out << "      "
        << partText(Each, Inner.empty() ? 0 : Inner.front(), Next[Number], PointersOf(Number))
        << ",\n";
  }
  Out << "  };\n";
}

/// Where the host has the captures and the globals.
HostScope scopeOf(const Module &M, const RegionPlan &Region) {
  HostScope Scope;
  Scope.addCaptures(*Region.Construct->Compute);
  for (const Global &Each : M.Globals)
    if (Each.Mode != Global::Kind::Resident)
      Scope.Addresses[Each.Var] = "(gangway_word)" + globalAddress(M, Each);
  return Scope;
}

std::string watchesText(const HostScope &Scope, const Part &Bounded) {
  static constexpr const char *Kinds[] = {"IN_ARRAY", "BEHIND_ARRAY", "IN_PART", "BEHIND_PART",
                                          "IN_GLOBALS"};
  std::string Text;
  for (const auto &[Stores, Begin, End] : Bounded.Watches)
    Text +=
        llvm::formatv("    gangway_walk_watch(gangway_walk, GANGWAY_STORES_{0}, {1}, {2}, {3});\n",
                      Kinds[static_cast<unsigned>(Stores.What)], Scope.value(*Stores.Where),
                      Scope.value(*Begin), Scope.value(*End));
  return Text;
}

bool hasBounds(const RegionPlan &Region) {
  return llvm::any_of(Region.Parts.Table, [](const Part &Each) { return Each.Length; });
}

} // namespace

void printContainers(const DataItem &Item, size_t Number, ItemText &Text, llvm::raw_ostream &Out) {
  const std::string Suffix = "_" + std::to_string(Number);
  PartTable Table{{.Element = Item.Elements, .Name = Item.Name, .IsSingle = true}};
  for (size_t Position = 0; Position < Item.Dimensions.size(); ++Position)
    Table[0].Name += "[" + subscriptName(Position) + "]";
  addContainers(Table, 0);
  for (Part &Each : Table)
    Each.IsOnlySized = Item.IsShallow;
  nameParts(Table, 0, Item.Dimensions.size());
  printTable(Table, {}, "gangway_parts" + Suffix, Out);

  std::string Own = "0, 0";
  if (Item.Container) {
    Part Outer = containerPart(*Item.Container);
    Outer.Name = Item.Name;
    const std::string Header = llvm::formatv("(void *)({0} + {1})", Text.Base, Outer.Offset);
    const std::string Elements = "gangway_contents" + Suffix, Count = Elements + ".count";
    Own = "&gangway_container" + Suffix + ", " + Header;
    Out << "  static const gangway_part gangway_container" << Suffix << " = "
        << partText(Outer, 0, 0) << ";\n"
        << "  const gangway_elements " << Elements << " = gangway_elements_of(" << Own << ");\n";
    Text.Base = Elements + ".begin";
    ItemText::Bound &First = Text.Bounds.front();
    First.Stride = std::to_string(Outer.stride());
    // Bits that share a word cannot be told apart, so such a vector moves whole.
    if (Outer.Form == Container::Kind::Bits)
      First.Lower = "0";
    if (Item.Dimensions.front().ToEnd || Outer.Form == Container::Kind::Bits)
      First.Length = Count + " - " + First.Lower;
  }
  std::vector<std::string> Bounds;
  for (const Dimension &Each : Item.InnerDimensions)
    Bounds.push_back(llvm::formatv("{{{0}, {1}, 0, -1, 0}", inputWord(Each.Lower),
                                   Each.ToEnd ? "GANGWAY_TO_END" : inputWord(Each.Length)));
  if (!Bounds.empty())
    Out << "  const gangway_bound gangway_inner" << Suffix << "[] = {" << llvm::join(Bounds, ", ")
        << "};\n";
  Out << llvm::formatv(
      "  const gangway_containers gangway_nest{0} = {{{1}, gangway_parts{0}, {2}, {3}};\n", Suffix,
      Own, Bounds.size(), Bounds.empty() ? "0" : "gangway_inner" + Suffix);
  Text.Containers = "&gangway_nest" + Suffix;
  Text.HasLayout = true;
  Text.Modifiers.emplace_back("GANGWAY_CONTAINERS");
}

void printPartBounds(const Module &M, const RegionPlan &Region, llvm::StringRef Name,
                     llvm::raw_ostream &Out) {
  if (!hasBounds(Region))
    return;
  const auto MayBePresent = [&](const Variable *Var) {
    return M.findGlobal(Var) || mayDifferOnDevice(Region, Var);
  };
  HostScope Scope = scopeOf(M, Region);
  Scope.IsReadByWalk = MayBePresent;
  for (const auto &[Var, Depth] : Region.Parts.Rows)
    Scope.Values[Var] = llvm::formatv("gangway_rows[{0}]", Depth);
  Out << "static int " << Name << "(void *gangway_walk, const gangway_word *gangway_in,\n"
      << "    unsigned gangway_which, const gangway_word *gangway_rows, gangway_word "
         "*gangway_section) {\n"
      << "  (void)gangway_walk, (void)gangway_in, (void)gangway_rows;\n"
      << "  switch (gangway_which) {\n";
  for (const auto [Number, Each] : llvm::enumerate(Region.Parts.Table))
    if (Each.Length)
      Out << "  case " << Number << ":\n"
          << (Each.Holds ? "    if (!" + Scope.value(*Each.Holds) + ")\n      return 0;\n" : "")
          << watchesText(Scope, Each) << "    gangway_section[0] = (gangway_word)"
          << Scope.value(*Each.Lower) << ";\n"
          << "    gangway_section[1] = (gangway_word)gangway_positive(" << Scope.value(*Each.Length)
          << ");\n    break;\n";
  Out << "  default:\n    return 0;\n  }\n"
      << "  return " << (Region.Parts.Holds ? Scope.value(*Region.Parts.Holds) + " != 0" : "1")
      << ";\n}\n\n";
}

void printReach(const Module &M, const RegionPlan &Region, llvm::StringRef BoundsName,
                llvm::raw_ostream &Out) {
  const HostScope Scope = scopeOf(M, Region);
  const auto ObjectText = [&](const Variable *Var, uint64_t Bytes) -> std::string {
    const Capture *From = Region.Variables.lookup(Var).Source;
    return llvm::formatv("{{{0}, (gangway_size){1}}", Scope.Addresses.lookup(Var),
                         From && From->Bytes ? inputWord(*From->Bytes) : std::to_string(Bytes));
  };
  const ReachedParts &Parts = Region.Parts;
  printTable(Parts.Table, llvm::to_vector(llvm::make_second_range(Parts.Roots)), "gangway_parts",
             Out);
  std::vector<std::string> Objects;
  // A base class may stand for the whole object.
  for (const auto &[Var, Position] : Parts.Roots)
    Objects.push_back(ObjectText(Var, std::max(Var->Ty->Size, Parts.Table[Position].stride())));
  for (const LoneVariable &Each : Region.Lone)
    Objects.push_back(ObjectText(Each.Source->Var, Each.Source->Var->Ty->Size));
  Out << "  const gangway_object gangway_objects[] = {" << llvm::join(Objects, ", ") << "};\n"
      << llvm::formatv("  const gangway_reach gangway_reached = {{gangway_parts, gangway_objects, "
                       "{0}, gangway_in,\n      {1}, {2}, gangway_objects + {3}};\n",
                       hasBounds(Region) ? BoundsName : "0", Parts.WritesUnseen ? 1 : 0,
                       Region.Lone.size(), Parts.Roots.size());
}

} // namespace gangway
