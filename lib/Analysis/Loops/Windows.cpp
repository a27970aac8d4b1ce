#include "Analysis/Loops/Windows.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

std::optional<Window> asWindow(Module &M, UseAnalysis &Use, const Stmt &Loop) {
  constexpr int64_t MostTrips = 32;
  const Expr *Start = Loop.Kind == StmtKind::For && Loop.Init ? Loop.Init->Value : nullptr;
  if (!Start || !constantValue(Start->Kind == ExprKind::Assign ? Start->operand(1) : *Start))
    return std::nullopt;
  std::optional<LoopShape> Shape = llvm::expectedToOptional(analyzeLoopShape(M, Use, Loop));
  if (!Shape || !Shape->Counter->Ty->isInteger() || constantValue(*Shape->Step) != 1)
    return std::nullopt;
  std::optional<int64_t> First = constantValue(*Shape->First);
  int64_t Trips = constantValue(*Shape->TripCount).value_or(0);
  if (!First || !llvm::isInt<31>(*First) || Trips < 1 || Trips > MostTrips)
    return std::nullopt;
  return Window{Shape->Counter, *First, *First + Trips - 1};
}

} // namespace gangway
