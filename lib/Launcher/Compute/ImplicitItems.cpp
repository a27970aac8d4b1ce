#include "Launcher/Compute/ImplicitItems.h"

#include "Analysis/Memory/Sections.h"
#include "IR/Printer.h"

namespace gangway {

using namespace ir;

namespace {

std::vector<std::string> membersOf(const ItemPlan &Item) {
  llvm::DenseSet<uint64_t> Related;
  for (const auto [Offset, Leader] : llvm::zip(Item.PointerMembers, Item.Leaders))
    if (Offset != Leader)
      Related.insert_range(llvm::ArrayRef{Offset, Leader});
  const char *Lone = Item.MembersGoForwards ? "FORWARDS" : "ANY_WAY";
  std::vector<std::string> Rows;
  for (const auto [Number, Offset] : llvm::enumerate(Item.PointerMembers))
    Rows.push_back(
        Related.contains(Offset)
            ? llvm::formatv("{{{0}, GANGWAY_MEMBER_RELATED, {1}}", Offset, Item.Leaders[Number])
                  .str()
            : llvm::formatv("{{{0}, GANGWAY_MEMBER_{1}, 0}", Offset, Lone).str());
  return Rows;
}

std::string precisionOf(const LauncherWriter &W, const ItemPlan &Item) {
  std::string Usual = Item.IsExact ? "0" : "GANGWAY_LOOSE";
  if (!W.Plan.SectionOperands.empty())
    Usual = Item.IsExact ? "gangway_precision" : "(GANGWAY_LOOSE | gangway_precision)";
  return Item.Holds
             ? "(" + W.Scope.value(*Item.Holds) + " ? " + Usual + " + 0U : GANGWAY_UNBOUNDED)"
             : Usual;
}

} // namespace

ItemText describeImplicitItem(const LauncherWriter &W, const ItemPlan &Item, unsigned Number) {
  const Type &Ty = *Item.Object->Ty;
  ItemText Text{.Name = Item.Text, .Members = membersOf(Item)};
  bool IsPointer = Item.What == ItemPlan::Kind::Pointer;
  std::string Address = W.Scope.address(*Item.Object);
  Text.Base = (Ty.isPointer() && (IsPointer || Item.Length) ? "*(void **)" : "(void *)") + Address;
  if (Item.Holder)
    Text.Pointer = W.Scope.address(*Item.Holder);
  if (Item.Length) {
    std::string Length = "(gangway_word)gangway_positive(" + W.Scope.value(*Item.Length) + ")";
    Text.Bounds.push_back(
        {"(gangway_word)" + W.Scope.value(*Item.Lower), Length, std::to_string(strideOf(Ty))});
  } else if (!IsPointer) {
    Text.Bytes = Item.Object->Var ? W.sizeOf(*Item.Object->Var) : std::to_string(Ty.Size);
  }
  Text.HasLayout = Item.RecordBytes || !Text.Members.empty();
  if (const auto &Used = Item.RecordBytes) {
    Text.UsedOffset = Used->Begin;
    Text.UsedBytes = Used->End - Used->Begin;
  }

  switch (Item.What) {
  case ItemPlan::Kind::Value:
    W.line("__attribute__((__aligned__(16))) char " + bufferFor(Number) + "[" +
           llvm::Twine(std::max<uint64_t>(Ty.Size, 1)) + "];");
    Text.Action = "GANGWAY_VALUE";
    Text.Device = bufferFor(Number);
    break;
  case ItemPlan::Kind::Firstprivate:
    Text.Action = "GANGWAY_FIRSTPRIVATE";
    break;
  default:
    Text.Action = "GANGWAY_" + ir::spelling(Item.Action).upper();
    Text.Modifiers.emplace_back("GANGWAY_IMPLICIT");
  }
  llvm::append_range(Text.Modifiers,
                     namesOfSetFlags({{IsPointer, "GANGWAY_POINTER"},
                                      {Item.IsResult, "GANGWAY_RESULT"},
                                      {Item.PrefersDevice, "GANGWAY_PREFER_DEVICE"},
                                      {Item.RecordBytes.has_value(), "GANGWAY_RECORD"},
                                      {Item.IsWritten, "GANGWAY_WRITTEN"},
                                      {Item.IsNarrowed, "GANGWAY_NARROWED"},
                                      {Item.IsBesidePointers, "GANGWAY_BESIDE_POINTERS"},
                                      {Item.GoesForwards, "GANGWAY_FORWARDS"},
                                      {Item.PointsIntoItself, "GANGWAY_POINTS_INTO_ITSELF"},
                                      {Item.IsFollowed, "GANGWAY_FOLLOWED"},
                                      {Item.MovesPointers, "GANGWAY_MOVES_POINTERS"},
                                      {Item.IsBesideGlobals, "GANGWAY_BESIDE_GLOBALS"}}));
  if (Item.IsInferred)
    Text.Modifiers.push_back(precisionOf(W, Item));
  Text.WriteUnit = Item.WriteUnit;
  return Text;
}

std::string describePointers(const LauncherWriter &W) {
  std::vector<std::string> Relations;
  for (auto [Number, Item] : llvm::enumerate(W.Plan.Items))
    if (Item.Marks)
      Relations.push_back(llvm::formatv("{{GANGWAY_MARKS, {0}, {1}}", Number, *Item.Marks));
  for (const auto &[One, Other] : W.Plan.Subtracted)
    Relations.push_back(llvm::formatv("{{GANGWAY_SUBTRACTED, {0}, {1}}", One, Other));
  if (Relations.empty() && W.Plan.LoadedPointers.empty())
    return "0";
  if (!Relations.empty())
    W.line("static const gangway_relation gangway_relations[] = {" + llvm::join(Relations, ", ") +
           "};");
  W.line(llvm::formatv("static const gangway_pointers gangway_its_pointers = {{{0}, {1}, {2}};",
                       W.Plan.LoadedPointers.empty()
                           ? "0"
                           : quoteForC("'" + llvm::join(W.Plan.LoadedPointers, "', '") + "'"),
                       Relations.size(), Relations.empty() ? "0" : "gangway_relations"));
  return "&gangway_its_pointers";
}

} // namespace gangway
