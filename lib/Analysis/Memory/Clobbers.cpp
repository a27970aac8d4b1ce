#include "Analysis/Memory/Clobbers.h"

#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

bool Clobbers::changes(const Expr &Action, const References &Reads) const {
  const May Effects = ownEffectsOf(Action);
  if (Reads.empty() || !may(Effects, May::Write | May::BeAtomic | May::BeVolatile))
    return false;
  const auto [Known, IsNew] = Writes.try_emplace(&Action);
  if (IsNew) {
    const bool IsStore = Action.Kind == ExprKind::Assign || Action.Kind == ExprKind::Atomic;
    const Footprint Touched = IsStore ? Footprint{.Writes = Aliases.referencesTo(Action.operand())}
                                      : Aliases.footprintOf(Action);
    Known->second = Touched.Writes;
    // The stores of other threads may become visible at such an access.
    const bool IsCall = may(Effects, May::Call);
    if (IsCall ? Touched.Synchronizes : may(Effects, May::BeAtomic | May::BeVolatile))
      Known->second.insert({Place::anywhere()});
  }
  return !Aliases.mayAlias(Known->second, Reads).isNo();
}

bool Clobbers::anyChanges(const Stmt &Code, const References &Reads) const {
  return !Reads.empty() &&
         anyExpr(Code, [&](const Expr &Action) { return changes(Action, Reads); });
}

} // namespace gangway
