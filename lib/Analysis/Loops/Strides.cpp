#include "Analysis/Loops/Strides.h"
#include "Analysis/Memory/Accesses.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

constexpr int64_t GreatestSmallStride = 64;

bool isElementOrIndirect(const Expr &Object) {
  if (Object.Kind == ExprKind::Member)
    return isElementOrIndirect(Object.operand());
  return Object.Kind == ExprKind::Index || Object.Kind == ExprKind::Dereference;
}

Stride strideOf(const Access &One, const SymbolTable &Symbols) {
  auto Moves = [&](const Polynomial &Hop) { return Symbols.slope(Hop) != 0; };
  Polynomial Slope = Symbols.slope(One.Offset);
  if (!Slope.isValid() || llvm::any_of(One.Target.Hops, Moves))
    return Stride::Irregular;
  std::optional<int64_t> Bytes = Slope.constant();
  if (!Bytes || std::abs(*Bytes) > std::max<int64_t>(GreatestSmallStride, One.Size))
    return Stride::Large;
  if (Symbols.isSlopeRough(One.Offset))
    return Stride::Small;
  if (*Bytes == 0)
    return Stride::Invariant;
  return std::abs(*Bytes) == static_cast<int64_t>(One.Size) ? Stride::Unit : Stride::Small;
}

} // namespace

std::vector<StridedAccess> analyzeStrides(Module &M, UseAnalysis &Use, const Stmt &Loop,
                                          const LoopShape &Shape) {
  AccessList List = listAccesses(M, Use, {.Scope = &Loop, .Focus = &Loop, .Shape = &Shape});
  std::vector<StridedAccess> Strides;
  for (const Access &One : List.Accesses)
    if (!One.IsInHeader && !One.Call && !One.IsOwn && isElementOrIndirect(*One.Object))
      Strides.push_back({One.Object, One.IsWrite, One.Depth, strideOf(One, List.Symbols)});
  return Strides;
}

} // namespace gangway
