#include "Plan/Schedule/Products.h"

#include "Analysis/Loops/Strides.h"
#include "Plan/Schedule/Nests.h"

namespace gangway {

using namespace ir;

namespace {

/// Adds the accesses that move in the loops within Code that all iterations of Nest run alike.
void addWalked(const LoopContext &Context, const LoopPlan &Nest, const Stmt &Code,
               std::vector<StridedAccess> &Walked) {
  for (const Stmt *Inner : outermostLoops(Code))
    if (std::optional<LoopShape> Shape = uniformShape(Context, Nest, *Inner)) {
      llvm::copy_if(analyzeStrides(Context.M, Context.Use, *Inner, *Shape),
                    std::back_inserter(Walked),
                    [](const StridedAccess &Each) { return Each.Step != Stride::Invariant; });
      addWalked(Context, Nest, *Inner->Body, Walked);
    }
}

} // namespace

llvm::SmallPtrSet<const Expr *, 8> movingIn(const LoopContext &Context, const Stmt &Loop,
                                            const LoopShape &Shape) {
  llvm::SmallPtrSet<const Expr *, 8> Objects;
  for (const StridedAccess &Access : analyzeStrides(Context.M, Context.Use, Loop, Shape))
    if (Access.Step != Stride::Invariant)
      Objects.insert(Access.Object);
  return Objects;
}

Product findProduct(const LoopContext &Context, const LoopPlan &Loop, unsigned X, unsigned Y) {
  Product Found;
  std::vector<StridedAccess> Walked;
  addWalked(Context, Loop, Loop.body(), Walked);
  if (Walked.empty())
    return Found;
  auto AlongX = movingIn(Context, *Loop.Nest[X].Loop, Loop.Nest[X].Shape);
  auto AlongY = movingIn(Context, *Loop.Nest[Y].Loop, Loop.Nest[Y].Shape);
  for (const StridedAccess &Access : Walked) {
    bool UsesX = AlongX.contains(Access.Object), UsesY = AlongY.contains(Access.Object);
    Found.SharesAlongX |= !Access.IsWrite && UsesY && !UsesX;
    Found.SharesAlongY |= !Access.IsWrite && UsesX && !UsesY;
    Found.HasUnsharedAccess |= UsesX && UsesY;
  }
  return Found;
}

} // namespace gangway
