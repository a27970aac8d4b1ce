#include "Analysis/Memory/Paths.h"

#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

llvm::SmallVector<const Expr *> pathTo(const Expr &Object) {
  llvm::SmallVector<const Expr *> Path;
  for (const Expr *Step = &Object; Step->isLValue();) {
    Path.push_back(Step);
    if (Step->Kind == ExprKind::Variable)
      break;
    Step = &Step->operand();
    if (Step->Kind == ExprKind::Load)
      Step = &Step->operand();
  }
  std::ranges::reverse(Path);
  return Path;
}

bool pathsMayOverlap(llvm::ArrayRef<const Expr *> One, llvm::ArrayRef<const Expr *> Other) {
  if (!One.front()->Var || One.front()->Var != Other.front()->Var)
    return false;
  const auto Subscript = [](const Expr &Step) {
    return Step.Kind == ExprKind::Index ? constantValue(Step.operand(1)) : 0;
  };
  for (const auto [Left, Right] : llvm::zip(One.drop_front(), Other.drop_front())) {
    if (Left->Kind == ExprKind::Member) {
      if (Left->Value != Right->Value)
        return Left->operand().Ty->IsUnion;
    } else if (Subscript(*Left) && Subscript(*Right) && Subscript(*Left) != Subscript(*Right)) {
      return false;
    }
  }
  return true;
}

bool areSiblings(const Expr &One, const Expr &Other) {
  return One.Kind == ExprKind::Index && Other.Kind == ExprKind::Index &&
         equal(One.operand(), Other.operand()) && !equal(One, Other);
}

} // namespace gangway
