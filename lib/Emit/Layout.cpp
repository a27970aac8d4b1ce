#include "Emit/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace gangway::emit {
using namespace ir;
namespace {

uint64_t endOf(const Field &Member) {
  return Member.BitOffset + (Member.BitWidth ? Member.BitWidth : 8 * Member.Ty->Size);
}

bool isEmpty(const Type &Ty) {
  return Ty.isRecord() && llvm::all_of(Ty.Fields, [](const Field &F) { return isEmpty(*F.Ty); });
}

/// Where the System V rules put Member if the bits before Position are in use.
uint64_t naturalOffset(const Field &Member, uint64_t Position) {
  uint64_t Unit = 8 * Member.Ty->Alignment;
  bool FitsHere = Member.BitWidth && Position % Unit + Member.BitWidth <= 8 * Member.Ty->Size;
  return FitsHere ? Position : llvm::alignTo(Position, Unit);
}

bool needsPacking(const Type &Record) {
  return llvm::any_of(Record.Fields, [&](const Field &Member) {
    return Member.Ty->Alignment > Record.Alignment ||
           naturalOffset(Member, Member.BitOffset) != Member.BitOffset;
  });
}

void pad(Layout &Result, uint64_t From, uint64_t To) {
  uint64_t FirstByte = std::min(llvm::alignTo(From, 8), To);
  uint64_t LastByte = std::max(llvm::alignDown(To, 8), FirstByte);
  for (uint64_t Bits : {FirstByte - From, LastByte - FirstByte, To - LastByte})
    if (Bits)
      Result.Entries.push_back({.PaddingBits = Bits});
}

} // namespace

bool isOmitted(const Type &Record, size_t FieldNumber) {
  const Field &Member = Record.Fields[FieldNumber];
  if (Member.Ty->Size == 0 || endOf(Member) > 8 * Record.Size)
    return true;
  if (Record.IsUnion || !Member.Ty->isRecord())
    return false;
  // With [[no_unique_address]], other fields may lie in a record or in its padding.
  return llvm::any_of(Record.Fields, [&](const Field &Other) {
    bool Overlaps = Other.BitOffset < endOf(Member) && Member.BitOffset < endOf(Other);
    return &Other != &Member && Overlaps &&
           (isEmpty(*Member.Ty) || (!isEmpty(*Other.Ty) && Other.BitOffset > Member.BitOffset));
  });
}

Layout layOut(const Type &Record) {
  Layout Result{.IsPacked = needsPacking(Record)};
  uint64_t Position = 0, Alignment = 1, Bits = 8 * Record.Size;
  bool OmitsAny = false;
  for (auto [Number, Member] : llvm::enumerate(Record.Fields)) {
    if (isOmitted(Record, Number)) {
      OmitsAny = true;
      continue;
    }
    bool IsInPlace =
        !Result.IsPacked && !OmitsAny && naturalOffset(Member, Position) == Member.BitOffset;
    if (!Record.IsUnion && !IsInPlace)
      pad(Result, Position, Member.BitOffset);
    Result.Entries.push_back({.Field = Number});
    Position = endOf(Member);
    if (!Result.IsPacked)
      Alignment = std::max(Alignment, Member.Ty->Alignment);
  }
  Result.StatesAlignment = Alignment != Record.Alignment;

  if (!Record.IsUnion) {
    bool IsEmptyClass = Record.Fields.empty() && Record.Size == 1;
    if (!IsEmptyClass && (OmitsAny || llvm::alignTo(Position, 8 * Record.Alignment) != Bits))
      pad(Result, Position, Bits);
  } else if (Bits && (Result.Entries.empty() ||
                      endOf(Record.Fields[*Result.Entries.front().Field]) != Bits)) {
    // `{}` clears only the first member of a union, which must therefore fill it.
    Result.Entries.insert(Result.Entries.begin(), {.PaddingBits = Bits});
  }
  return Result;
}

} // namespace gangway::emit
