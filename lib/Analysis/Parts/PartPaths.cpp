#include "Analysis/Parts/PartPaths.h"

#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Memory/EntryValues.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

/// Where Object lies in an Element that holds it, if all its subscripts were 0.
std::optional<uint64_t> offsetIn(const Type &Element, const Expr *Object) {
  for (uint64_t Offset = 0; Object; Object = &Object->operand()) {
    if (Object->Ty == &Element)
      return Offset;
    if (Object->Kind == ExprKind::Member)
      Offset += fieldOf(*Object)->BitOffset / 8;
    else if (Object->Kind != ExprKind::Index || !Object->operand().Ty->isArray())
      break;
  }
  return std::nullopt;
}

/// The arrays around the pointer or the header at offset At of a Ty, and then that itself.
struct Steps {
  llvm::SmallVector<Part, 2> Parts;
  uint64_t Offset = 0; ///< Of the word, in the first element of each of those arrays.
};

bool descend(const Type &Ty, uint64_t At, Part Path, Steps &Found) {
  const auto Add = [&](Part New) {
    New.Offset += Path.Offset;
    New.Member = Path.Member;
    New.IsCapture = Path.IsCapture;
    Found.Parts.push_back(std::move(New));
  };
  if (Ty.Holds && At - Ty.Holds->Offset < Ty.Holds->bytes()) {
    Add(containerPart(Ty));
    Found.Offset += Path.Offset + At;
    return true;
  }
  if (Ty.isPointer() && At == 0) {
    Add({.What = Part::Kind::Pointer, .Element = Ty.Element, .IsReference = Path.IsReference});
    Found.Offset += Path.Offset;
    return true;
  }
  if (Ty.isArray() && Ty.Count != 0 && Ty.Element->Size != 0) {
    Add({.Element = Ty.Element, .Count = Ty.Count});
    Found.Offset += Path.Offset;
    return descend(*Ty.Element, At % Ty.Element->Size, Part(), Found);
  }
  const auto Member = llvm::find_if(
      Ty.Fields, [&](const Field &Each) { return At - (Each.BitOffset / 8) < Each.Ty->Size; });
  if (Ty.IsUnion || Member == Ty.Fields.end())
    return false;
  appendMember(Path, Ty, *Member);
  Path.IsReference = Member->Refers != Field::Reference::No;
  return descend(*Member->Ty, At - (Member->BitOffset / 8), Path, Found);
}

/// The subscripts that make up Offset. They are invalid if a constant might belong to either of
/// two, and there are none if they do not add up.
llvm::SmallVector<Polynomial, 2> subscriptsOf(Polynomial Offset, llvm::ArrayRef<uint64_t> Strides,
                                              bool IsOneElement) {
  llvm::SmallVector<Polynomial, 2> Rows;
  const bool HasConstant = Offset.constantTerm() != 0;
  bool IsDoubtful = false;
  if (IsOneElement) {
    Rows.emplace_back();
    Strides = Strides.drop_front();
  }
  for (const uint64_t Stride : Strides) {
    const auto [Row, Rest] = splitOffset(Offset, Stride);
    IsDoubtful |= HasConstant && !Rest.constant();
    Rows.push_back(Row);
    Offset = Rest;
  }
  if (Offset != 0)
    return {};
  if (IsDoubtful)
    llvm::fill(Rows, Polynomial::invalid());
  return Rows;
}

} // namespace

PartPaths::Path PartPaths::follow(const Base &Holder, Path Way, const Polynomial &Offset,
                                  const Expr *Object) {
  Base Target{Holder.Root, Holder.Hops};
  Target.Hops.push_back(Offset);
  for (const auto &[Block, Found] : Known)
    if (Block == Target)
      return Found;
  if (!Way.IsComplete)
    return Way;

  const Type &Element = *Table[Way.Part].Element;
  const uint64_t Stride = Table[Way.Part].stride();
  const uint64_t At =
      offsetIn(Element, Object).value_or(splitOffset(Offset, Stride).Remainder.constantTerm());
  Steps Found;
  llvm::SmallVector<Polynomial, 2> Rows;
  if (Offset.isValid() && descend(Element, At, Part(), Found)) {
    llvm::SmallVector<uint64_t, 2> Strides{Stride};
    for (const Part &Each : llvm::drop_end(Found.Parts))
      Strides.push_back(Each.stride());
    const Part &Outer = Table[Way.Part];
    Rows = subscriptsOf(Offset - static_cast<int64_t>(Found.Offset), Strides,
                        Outer.IsReference || (Outer.What == Part::Kind::Array && Outer.IsSingle));
  }
  Way.IsComplete = !Rows.empty();
  if (!Way.IsComplete)
    return Way;
  llvm::append_range(Way.Rows, Rows);
  for (Part &Each : Found.Parts)
    Way.Part = findOrAddPart(Table, Way.Part, std::move(Each));
  return Known.emplace_back(std::move(Target), Way).second;
}

std::optional<PartPaths::Path> PartPaths::find(const Base &Block) {
  const auto Root = Roots.find(Block.Root);
  if (Root == Roots.end())
    return std::nullopt;
  Path Way{Root->second};
  Base Holder{Block.Root};
  for (const Polynomial &Hop : Block.Hops) {
    Way = follow(Holder, std::move(Way), Hop, nullptr);
    Holder.Hops.push_back(Hop);
  }
  return Way;
}

std::optional<PartPaths::Path> PartPaths::findSlot(const Access &One) {
  if (!One.Object->isLValue() || !(One.Object->Ty->isPointer() || isInHeader(*One.Object)))
    return std::nullopt;
  const std::optional<Path> Holder = find(One.Target);
  if (!Holder)
    return std::nullopt;
  Path Way = follow(One.Target, *Holder, One.Offset, One.Object);
  return Way.IsComplete ? std::optional(std::move(Way)) : std::nullopt;
}

} // namespace gangway
