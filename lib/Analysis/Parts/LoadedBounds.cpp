#include "Analysis/Parts/LoadedBounds.h"

#include "Analysis/Memory/EntryValues.h"
#include "Analysis/Memory/SectionBounds.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

std::optional<TouchedElements> elementsOf(Module &M, AccessList &List, const Access &One) {
  const Builder B(M);
  // A call such as `memcpy` works on bytes.
  const Type &Ty = One.Object->isLValue() ? *One.Object->Ty : *M.integerType(1, false);
  const int64_t Constant = One.Offset.constantTerm();
  const int64_t Stride =
      One.Offset.constant() ? Ty.Size : std::abs((One.Offset - Constant).content());
  if (!One.Offset.isValid() || Stride == 0)
    return std::nullopt;
  const Polynomial Rest = splitOffset(Constant, Stride).Remainder;
  const Expr *Origin = objectOnEntry(M, List.Symbols, One.Target, Rest, Ty);
  const Access Aligned{.Offset = One.Offset - Rest, .Size = 1, .Guard = One.Guard & One.InBounds};
  const std::optional<InferredSection> Section =
      Origin ? boundSection(M, List.Symbols, &Aligned, Stride) : std::nullopt;
  if (!Section)
    return std::nullopt;
  const Expr *Bytes = B.binary(Operator::Multiply, Section->Lower, B.integer(B.int64(), Stride));
  const Expr *Start = B.cast(M.pointerType(M.integerType(1, false)), B.addressOf(Origin));
  return TouchedElements{
      B.dereference(B.cast(M.pointerType(&Ty), B.binary(Operator::Add, Start, Bytes))),
      Section->Length, Stride};
}

std::optional<LoadExtremes> extremesOf(Module &M, AccessList &List, const AccessList::Load &Load) {
  static const Function Least{.Name = "minval"}, Greatest{.Name = "maxval"};
  const Builder B(M);
  std::optional<LoadExtremes> Found;
  for (const Access &One : List.Accesses) {
    if (One.IsWrite || One.Object->Ty != Load.Ty || One.Target != Load.Address.Target ||
        One.Offset != Load.Address.Number)
      continue;
    const std::optional<TouchedElements> Read = elementsOf(M, List, One);
    if (!Read)
      return std::nullopt;
    const auto Scan = [&](const Function &Callee, Operator Op, const Expr *Earlier) {
      const Expr *Call = M.create(Expr{
          .Kind = ExprKind::Call,
          .Ty = B.int64(),
          .Operands = {B.addressOf(Read->First), Read->Count, B.integer(B.int64(), Read->Stride)},
          .Callee = &Callee});
      return Earlier && !equal(*Earlier, *Call) ? B.binary(Op, Earlier, Call) : Call;
    };
    Found = LoadExtremes{Scan(Least, Operator::Min, Found ? Found->Least : nullptr),
                         Scan(Greatest, Operator::Max, Found ? Found->Greatest : nullptr)};
  }
  return Found;
}

} // namespace gangway
