#include "IR/Parts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace gangway::ir {
namespace {

class ContainerFinder {
public:
  ContainerFinder(PartTable &Parts, FieldFilter Filter) : Table(Parts), IsUsed(Filter) {}

  void searchElements(unsigned Holder, bool UsesAll) {
    const Type &Element = *Table[Holder].Element;
    const auto Around =
        llvm::find_if(Open, [&](unsigned Each) { return Table[Each].Element == &Element; });
    if (Around != Open.end() && Table[Holder].What != Part::Kind::Array) {
      // Spans and references may lead in a circle, but what a container owns comes to an end.
      const auto IsOwned = [&](unsigned Each) {
        return Table[Each].What == Part::Kind::Array || Table[Each].ownsElements();
      };
      if (IsOwned(Holder) && std::all_of(std::next(Around), Open.end(), IsOwned))
        Table[Holder].SameAs = *Around;
      return;
    }
    Open.push_back(Holder);
    search(Holder, Element, Part(), UsesAll);
    Open.pop_back();
  }

private:
  /// Path says where an object of type Ty lies in the elements of Holder.
  void search(unsigned Holder, const Type &Ty, const Part &Path, bool UsesAll) {
    const auto Add = [&](Part New) {
      New.Offset += Path.Offset;
      New.Member = Path.Member;
      New.IsCapture = Path.IsCapture;
      searchElements(findOrAddPart(Table, Holder, std::move(New)), UsesAll);
    };
    if (Ty.isArray() && Ty.Count != 0 && leadsToContainer(*Ty.Element, LongestChain))
      Add({.Element = Ty.Element, .Count = Ty.Count});
    if (Ty.Holds)
      Add(containerPart(Ty));
    if (Ty.IsUnion)
      return;
    for (const auto [Number, Each] : llvm::enumerate(Ty.Fields)) {
      bool UsesAllOfField = UsesAll;
      if (!leadsToContainer(Each, LongestChain) || (IsUsed && !IsUsed(Ty, Number, UsesAllOfField)))
        continue;
      Part Next = Path;
      appendMember(Next, Ty, Each);
      if (Each.Refers == Field::Reference::No) {
        search(Holder, *Each.Ty, Next, UsesAllOfField);
        continue;
      }
      Next.What = Part::Kind::Pointer;
      Next.Element = Each.Ty->Element;
      Next.IsReference = true;
      searchElements(findOrAddPart(Table, Holder, std::move(Next)), UsesAllOfField);
    }
  }

  bool leadsToContainer(const Field &Member, unsigned Hops) const {
    if (Member.Refers == Field::Reference::No)
      return leadsToContainer(*Member.Ty, Hops);
    return IsUsed && Hops != 0 && leadsToContainer(*Member.Ty->Element, Hops - 1);
  }

  bool leadsToContainer(const Type &Ty, unsigned Hops) const {
    return Ty.Holds || (Ty.isArray() && leadsToContainer(*Ty.Element, Hops)) ||
           llvm::any_of(Ty.Fields, [&](const Field &Each) { return leadsToContainer(Each, Hops); });
  }

  PartTable &Table;
  const FieldFilter IsUsed;
  std::vector<unsigned> Open; ///< The parts whose elements are being searched.
};

} // namespace

bool holdsPlainPointer(const Type &Ty) {
  return !Ty.Holds &&
         (Ty.isPointer() || (Ty.isArray() && holdsPlainPointer(*Ty.Element)) ||
          llvm::any_of(Ty.Fields, [](const Field &Each) { return holdsPlainPointer(*Each.Ty); }));
}

std::vector<uint64_t> plainPointersIn(const Type &Ty) {
  constexpr uint64_t LongestArray = 1024;
  std::vector<uint64_t> Offsets;
  if (Ty.isPointer())
    Offsets.push_back(0);
  if (Ty.Holds || Ty.IsUnion)
    return Offsets;
  const auto Add = [&](const Type &Inner, uint64_t Start) {
    for (const uint64_t Each : plainPointersIn(Inner))
      Offsets.push_back(Start + Each);
  };
  if (Ty.isArray() && Ty.Count <= LongestArray && holdsPlainPointer(Ty))
    for (uint64_t Position = 0; Position < Ty.Count; ++Position)
      Add(*Ty.Element, Position * Ty.Element->Size);
  for (const Field &Each : Ty.Fields)
    Add(*Each.Ty, Each.BitOffset / 8);
  return Offsets;
}

Part containerPart(const Type &Ty) {
  return {.What = Part::Kind::Container,
          .Element = Ty.Holds->Element,
          .Offset = Ty.Holds->Offset,
          .Count = Ty.Holds->Count,
          .Form = Ty.Holds->Form};
}

void appendMember(Part &Path, const Type &Record, const Field &Next) {
  const auto Append = [&](const std::string &Name) {
    Path.Member += (Path.Member.empty() ? "" : Path.Member == "this" ? "->" : ".") + Name;
  };
  Path.Offset += Next.BitOffset / 8;
  if (Record.IsClosure) {
    Path.Member = Next.Name == "self" ? "this" : Next.Name;
    Path.IsCapture = true;
  } else if (!Next.isOfLibrary() && Next.Name != "unnamed") {
    Append(Next.Name);
  } else if (Record.Name == "unique_ptr" || Record.Name == "shared_ptr") {
    Append("get()");
  } else if (Record.Name == "basic_string") {
    Append("data()");
  }
}

unsigned findOrAddPart(PartTable &Table, unsigned Holder, Part Wanted) {
  for (const unsigned Each : Table[Holder].Inner)
    if (Table[Each].Offset == Wanted.Offset && Table[Each].What == Wanted.What)
      return Each;
  Table[Holder].Inner.push_back(Table.size());
  Table.push_back(std::move(Wanted));
  return Table.size() - 1;
}

void addContainers(PartTable &Table, unsigned Holder, FieldFilter IsUsed) {
  ContainerFinder(Table, IsUsed).searchElements(Holder, /*UsesAll=*/false);
}

std::string subscriptName(unsigned Position) {
  constexpr llvm::StringLiteral Letters = "ijkl";
  return Position < Letters.size() ? std::string(1, Letters[Position])
                                   : "i" + std::to_string(Position);
}

std::string spelledInFortran(llvm::StringRef Name) {
  // The pointer in a descriptor is not a component that the user knows.
  static const llvm::Regex Pointer(R"(([a-z0-9_$])\.data($|\[|->))");
  std::string Text = Name.str();
  for (llvm::SmallVector<llvm::StringRef> Parts; Pointer.match(Text, &Parts);)
    Text = Pointer.sub("\\1\\2", Text);
  Text = llvm::join(llvm::split(llvm::join(llvm::split(Text, "->"), "."), "]["), ",");
  for (const auto &[From, To] : {std::pair('[', '('), {']', ')'}, {'.', '%'}})
    llvm::replace(Text, From, To);
  return Text;
}

void nameParts(PartTable &Table, unsigned Root, unsigned Subscripts) {
  const Part &Holder = Table[Root];
  const bool IsArrow = Holder.Name == "this" || (Holder.What == Part::Kind::Pointer &&
                                                 Holder.IsSingle && !Holder.IsReference);
  const std::string Element =
      Holder.IsSingle ? Holder.Name : Holder.Name + "[" + subscriptName(Subscripts++) + "]";
  for (const unsigned Number : Holder.Inner) {
    Part &Each = Table[Number];
    if (Each.IsCapture)
      Each.Name = Each.Member;
    else if (Each.Member.empty())
      Each.Name = IsArrow ? Element + "[0]" : Element;
    else
      Each.Name = Element + (IsArrow ? "->" : ".") + Each.Member;
    nameParts(Table, Number, Subscripts);
  }
}

} // namespace gangway::ir
