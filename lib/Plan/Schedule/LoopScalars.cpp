// The part of LoopClassifier that decides what becomes of each scalar that a loop assigns to.
#include "Analysis/Loops/Reductions.h"
#include "Analysis/Memory/Liveness.h"
#include "Analysis/Memory/Paths.h"
#include "Analysis/Symbolic/Algebra.h"
#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Schedule/LoopFacts.h"
#include "Plan/Schedule/SerialReductions.h"

namespace gangway {

using namespace ir;

namespace {

PrivateItem itemFor(const Expr &Object, const Location &Where) {
  return {.Text = toString(Object), .Loc = Where, .Object = &Object};
}

bool listsObject(llvm::ArrayRef<PrivateItem> Items, const Expr &Object) {
  return llvm::any_of(Items, [&](const PrivateItem &Item) { return equal(*Item.Object, Object); });
}

bool isSettled(const LoopFacts &Facts, const Expr &Object) {
  return findReduction(Facts.Reductions, Object) ||
         llvm::any_of(Facts.Privates,
                      [&](const PrivatePlan &P) { return equal(*P.Item.Object, Object); });
}

/// The variable that Loop's header sets, if the loop does not declare it.
const Variable *outerCounter(const Stmt &Loop) {
  if (!Loop.Init || Loop.Init->Kind != StmtKind::Evaluate)
    return nullptr;
  const Expr &First = *Loop.Init->Value;
  return First.Kind == ExprKind::Assign && First.Op == Operator::None
             ? plainVariable(First.operand())
             : nullptr;
}

/// Whether Code assigns to the real or the imaginary part of Var alone.
bool isAssignedInPart(const Variable &Var, const Stmt &Code) {
  return anyExpr(Code, [&](const Expr &E) {
    return E.Kind == ExprKind::Assign && !plainVariable(E.operand()) &&
           containingVariable(E.operand()) == &Var;
  });
}

/// Whether each value that Code gives to Var depends on the one before.
bool onlyAccumulates(const Variable &Var, const Stmt &Code) {
  auto Reads = [&](const Expr &Value) {
    return anyExpr(Value, [&](const Expr &E) { return E.Var == &Var; });
  };
  if (Code.Kind == StmtKind::If && Reads(*Code.Value))
    return true;
  auto Resets = [&](const Expr &E) {
    bool Overwrites = E.Kind == ExprKind::Assign && E.Op == Operator::None && !Reads(E.operand(1));
    return (Overwrites || E.Kind == ExprKind::AddressOf) && E.operand().Var == &Var;
  };
  return llvm::none_of(expressionsOf(Code), [&](const Expr *E) { return anyExpr(*E, Resets); }) &&
         llvm::all_of(childrenOf(Code),
                      [&](const Stmt *Child) { return onlyAccumulates(Var, *Child); });
}

/// What must hold for Object to be none of the other elements that Loop names in its array: nothing
/// for `s[k]` and `s[k + 1]`, and that `n` is not 0 for `s[k + n]`. There is no result if the
/// launcher could not tell.
std::optional<LaunchConditions> missesSiblings(const LoopContext &Context, const Expr &Object,
                                               const Stmt &Loop) {
  const Builder B(Context.M, Object.Loc);
  LaunchConditions Needed;
  Algebra Terms;
  const auto MayChange = [&](const Expr &Part) {
    return Part.Var ? Context.Written.contains(Part.Var) || Context.Aliased.contains(Part.Var) ||
                          Context.Use.ofFinal(*Context.Scope).Declared.contains(Part.Var)
                    : Part.isLValue() ||
                          may(ownEffectsOf(Part), May::Act | May::UseIntrinsic | May::Call);
  };
  const auto MayMeet = [&](const Expr &Other) {
    if (!areSiblings(Object, Other))
      return false;
    const Polynomial Gap = Terms.expand(Other.operand(1)) - Terms.expand(Object.operand(1));
    if (!Gap.isValid() || Gap.constant())
      return !Gap.isValid() || Gap == 0;
    const Expr *Distance =
        Terms.spell(B, Gap.divide(Gap.content()).Quotient, [](SymbolId) { return true; });
    Needed.add({.Assumptions = {B.binary(Operator::NotEqual, Distance, B.zero(B.int64()))}});
    return anyExpr(*Distance, MayChange);
  };
  if (anyExpr(Loop, MayMeet))
    return std::nullopt;
  return Needed;
}

} // namespace

std::vector<PrivatePlan> LoopClassifier::statedPrivates(const Stmt &Loop) const {
  std::vector<PrivatePlan> Privates;
  if (Loop.Acc)
    for (const PrivateItem &Item : Loop.Acc->Privates)
      Privates.push_back({.Item = Item});
  const Variable *Counter = governingClauses(Loop) ? outerCounter(Loop) : nullptr;
  if (!Counter)
    return Privates;
  // Programs read the counter after a sequential loop although the standard makes it private.
  const Expr &Object = *Builder(Context.M, Loop.Loc).variable(Counter);
  bool IsListed = Loop.Acc && listsObject(Loop.Acc->Privates, Object);
  if (!IsListed && (Context.LiveOut.contains(Counter) ||
                    !isLiveAfter(Context.Use, *Counter, Loop, *Context.Scope)))
    Privates.push_back({.Item = itemFor(Object, Loop.Loc), .Inferred = true});
  return Privates;
}

bool LoopClassifier::isGangPrivate(const Expr &Object, const Stmt &Loop) const {
  for (const Stmt *Outer = parentOf(Loop); Outer; Outer = parentOf(*Outer))
    if (Outer->Acc && listsObject(Outer->Acc->Privates, Object))
      return true;
  const Variable *Var = containingVariable(Object);
  if (!Var)
    return false;
  if (!Context.Construct)
    return !Context.M.findGlobal(Var);
  return Context.GangOwned.contains(Var) ||
         (DeclaredInScope.contains(Var) && !Context.is(ConstructKind::Kernels));
}

bool touchesOuterCopy(UseAnalysis &Use, const Variable &Var, const Stmt &Code) {
  if (Code.Acc &&
      (outerCounter(Code) == &Var || llvm::any_of(Code.Acc->Privates, [&](const PrivateItem &Item) {
         return plainVariable(*Item.Object) == &Var;
       })))
    return false;
  for (const Expr *Part : expressionsOf(Code))
    if (anyExpr(*Part, [&](const Expr &E) { return E.Var == &Var; }))
      return true;
  return llvm::any_of(Use.Blocks.childrenFor(Code, Var),
                      [&](const Stmt *Child) { return touchesOuterCopy(Use, Var, *Child); });
}

/// A clause of an inner loop that reduces Object.
const PrivateItem *LoopClassifier::relatedReduction(const Expr &Object, const Stmt &Loop) const {
  const PrivateItem *Found = nullptr;
  forEachStmt(*Loop.Body, [&](const Stmt &Inner) {
    if (Inner.Acc)
      for (const PrivateItem &Item : Inner.Acc->Reductions)
        if (equal(*Item.Object, Object))
          Found = &Item;
  });
  return Found;
}

void LoopClassifier::addInferred(PrivateItem Item, InferredReduction Found, const Stmt &Loop,
                                 LoopFacts &Facts) const {
  const bool IsStated = isStatedParallel(Loop);
  // The directive has said that the updates may come in any order, so NaNs have none.
  if (IsStated) {
    Found.Forgetful.clear();
    // Copies for `fmax` alone start as a NaN, which an update of another spelling would keep.
    if (std::exchange(Found.MixesNanRules, false))
      Found.Op = statedOperator(Found.Op);
  }
  if (!IsStated || mayRunInOrder(Loop)) {
    llvm::Expected<LaunchConditions> Needed =
        conditionsForSerialMeaning(Context, *Item.Object, Found);
    if (!Needed) {
      const std::string Why = llvm::toString(Needed.takeError());
      if (Facts.Obstacle.empty()) {
        Facts.Obstacle = Why;
        Facts.Remedy = ("if that cannot happen, say so with 'reduction(" + spelling(Found.Op) +
                        ":" + Item.Text + ")'")
                           .str();
      }
      Facts.Withheld.push_back({.Item = Item, .Inferred = true});
      return;
    }
    Facts.Conditions.add(*Needed);
  }
  Item.Op = Found.Op;
  Item.IsInferred = true;
  Facts.Reductions.push_back({.Item = Item, .Inferred = true});
}

/// Programs often state a reduction on the outermost loop only.
void LoopClassifier::adoptOuterReductions(const Stmt &Loop, const Uses &Body,
                                          LoopFacts &Facts) const {
  std::vector<PrivateItem> Hidden;
  auto Adopt = [&](llvm::ArrayRef<PrivateItem> Items) {
    for (const PrivateItem &Item : Items) {
      const Variable *Var = containingVariable(*Item.Object);
      bool Changes =
          Var && !Item.Object->Ty->isPointer() ? Body.Written.contains(Var) : Body.writesMemory();
      if (!Changes || !mentions(*Loop.Body, *Item.Object) || isSettled(Facts, *Item.Object) ||
          listsObject(Hidden, *Item.Object))
        continue;
      // An array that a proved loop updates is judged element by element instead.
      bool IsScalar = !Item.Length && Item.Object->Ty->isScalar();
      const auto Found = IsScalar && !isStatedParallel(Loop)
                             ? inferReduction(Context.Use, *Item.Object, *Loop.Body)
                             : std::nullopt;
      if (isStatedParallel(Loop) || (Found && statedOperator(Found->Op) == Item.Op))
        Facts.Reductions.push_back({.Item = Item, .Inferred = true});
    }
  };
  for (const Stmt *Outer = parentOf(Loop); Outer; Outer = parentOf(*Outer))
    if (Outer->Acc) {
      Adopt(Outer->Acc->Reductions);
      llvm::append_range(Hidden, Outer->Acc->Privates);
    }
  if (Context.Construct)
    Adopt(Context.Construct->Compute->Reductions);
}

void LoopClassifier::warnOfCarriedValue(const Variable &Var, const Stmt &Loop) const {
  if (Context.Construct && !DeclaredInScope.contains(&Var) && !Context.GangOwned.contains(&Var) &&
      onlyAccumulates(Var, *Loop.Body))
    Context.Diags.warning(Loop.Loc, "'" + Var.Name +
                                        "' carries a value between the iterations of this parallel "
                                        "loop; name it in a 'reduction' clause, or use 'atomic'");
}

void LoopClassifier::classifyScalar(const Variable &Var, const Stmt &Loop, LoopFacts &Facts) const {
  UseAnalysis &Use = Context.Use;
  const Expr &Object = *Builder(Context.M, Loop.Loc).variable(&Var);
  PrivateItem Item = itemFor(Object, Loop.Loc);
  auto MakePrivate = [&](PrivatePlan::Kind How) {
    Facts.Privates.push_back({.Item = Item, .How = How, .Inferred = true});
  };
  auto Refuse = [&](const llvm::Twine &Why) {
    if (Facts.Obstacle.empty())
      Facts.Obstacle = Why.str();
  };
  bool Stated = isStatedParallel(Loop);
  bool LiveAfter = Context.LiveOut.contains(&Var) || isLiveAfter(Use, Var, Loop, *Context.Scope);

  const bool IsLiveIn = isLiveIn(Use, Var, *Loop.Body);
  if (Stated && !mayCopy(Object, Loop, IsLiveIn ? "reduction" : "private", Facts)) {
    Facts.WritesGangStorage |= !Context.LiveOut.contains(&Var);
    if (Facts.Obstacle.empty())
      warnOfCarriedValue(Var, Loop);
    else if (IsLiveIn && inferReduction(Use, Object, *Loop.Body))
      Facts.Withheld.push_back({.Item = Item, .Inferred = true});
    return;
  }

  if (!IsLiveIn) {
    if (!LiveAfter)
      MakePrivate(PrivatePlan::Kind::Fresh);
    else if (isAlwaysAssigned(Use, Object, *Loop.Body))
      MakePrivate(PrivatePlan::Kind::LastValue);
    else if (!Stated)
      Refuse("the last value of '" + Var.Name + "' is needed after the loop");
    else if (!Use.ofFinal(*Loop.Body).AddressTaken.contains(&Var) &&
             !isAssignedInPart(Var, *Loop.Body))
      MakePrivate(PrivatePlan::Kind::WriteThrough);
    return;
  }

  std::optional<InferredReduction> Found = inferReduction(Use, Object, *Loop.Body);
  if (const PrivateItem *Inner = Found || !Stated ? nullptr : relatedReduction(Object, Loop))
    if (!anyExpr(*Loop.Body, [&](const Expr &E) {
          return E.Kind == ExprKind::Assign && E.Op == Operator::None &&
                 plainVariable(E.operand()) == &Var &&
                 !anyExpr(E.operand(1), [&](const Expr &Part) { return Part.Var == &Var; });
        }))
      Found = InferredReduction{Inner->Op};
  if (Found) {
    addInferred(Item, *Found, Loop, Facts);
    return;
  }
  if (!Stated) {
    Refuse("'" + Var.Name + "' carries a value from one iteration to the next");
    return;
  }
  warnOfCarriedValue(Var, Loop);
  if (Context.LiveOut.contains(&Var))
    return;
  if (LiveAfter)
    Facts.WritesGangStorage = true;
  else
    MakePrivate(PrivatePlan::Kind::Copied);
}

/// `y[i] += a[i][j] * x[j]` in a loop over `j`.
void LoopClassifier::inferMemoryReductions(const Stmt &Loop, const Uses &Body, LoopFacts &Facts) {
  // What the gangs reduce is stored at the kernel's end, so its address must not change until then.
  // In `kernels`, no loop inside a parallel one gets the gangs.
  bool MaySpanGangs = true;
  for (const Stmt *Outer = parentOf(Loop); Outer; Outer = parentOf(*Outer))
    MaySpanGangs &=
        !isStatedParallel(*Outer) &&
        !(Context.is(ConstructKind::Kernels) && mayBeParallel(*Outer) && factsOf(*Outer).Parallel);
  if (MaySpanGangs && !Context.Construct)
    return;
  forEachExpr(*Loop.Body, [&](const Expr &E) {
    if (E.Kind != ExprKind::Assign || plainVariable(E.operand()) || !E.operand().Ty->isScalar())
      return;
    const Expr &Object = E.operand();
    const Variable *Whole = containingVariable(Object);
    if (Whole &&
        (Body.Declared.contains(Whole) || isSettled(Facts, *Builder(Context.M).variable(Whole))))
      return;
    bool Varies = anyExpr(Object, [&](const Expr &Part) {
      if (Part.Var)
        return Part.Var != Whole &&
               (Part.Var == Facts.Shape->Counter || Body.Written.contains(Part.Var) ||
                Body.Declared.contains(Part.Var) ||
                (MaySpanGangs && Context.Written.contains(Part.Var)) ||
                isSettled(Facts, *Builder(Context.M).variable(Part.Var)));
      return may(ownEffectsOf(Part), May::Act | May::UseIntrinsic) ||
             (Part.Kind == ExprKind::Load && !plainVariable(Part.operand()) &&
              !Part.Ty->isPointer());
    });
    if (Varies || isSettled(Facts, Object) ||
        (Whole && !touchesOuterCopy(Context.Use, *Whole, *Loop.Body)))
      return;
    const std::optional<LaunchConditions> Apart = missesSiblings(Context, Object, Loop);
    if (!Apart || (!Apart->empty() && isStatedParallel(Loop)))
      return;
    if (const auto Found = inferReduction(Context.Use, Object, *Loop.Body, /*SiblingsDiffer=*/true);
        Found && (!isStatedParallel(Loop) || mayCopy(Object, Loop, "reduction", Facts))) {
      addInferred(itemFor(Object, Loop.Loc), *Found, Loop, Facts);
      Facts.Conditions.add(*Apart);
    }
  });
}

void LoopClassifier::classifyScalars(const Stmt &Loop, const Uses &Body, LoopFacts &Facts) const {
  if (Loop.Acc) {
    for (const PrivateItem &Item : Loop.Acc->Privates)
      if (plainVariable(*Item.Object) != Facts.Shape->Counter)
        Facts.Privates.push_back({.Item = Item});
    for (const PrivateItem &Item : Loop.Acc->Reductions)
      Facts.Reductions.push_back({.Item = Item});
  }

  Builder B(Context.M, Loop.Loc);
  adoptOuterReductions(Loop, Body, Facts);
  VariableSet Settled;
  for (const PrivatePlan &Each : Facts.Privates)
    Settled.insert(plainVariable(*Each.Item.Object));
  for (const ReductionPlan &Each : Facts.Reductions)
    Settled.insert(plainVariable(*Each.Item.Object));
  for (const Variable *Var : Body.Written) {
    const Expr &Object = *B.variable(Var);
    if (Body.Declared.contains(Var) || Settled.contains(Var) || Context.M.findGlobal(Var) ||
        !touchesOuterCopy(Context.Use, *Var, *Loop.Body) ||
        isAtomicTarget(Context.Use, *Var, *Loop.Body))
      continue;
    if (Var->Ty->isScalar())
      classifyScalar(*Var, Loop, Facts);
    else if (isGangPrivate(Object, Loop))
      Facts.WritesGangStorage = true;
  }
  for (const Variable *Var : Body.WrittenThrough)
    if (!Body.Declared.contains(Var) && !isSettled(Facts, *B.variable(Var)) && Context.Construct &&
        isGangPrivate(*B.variable(Var), Loop) && !DeclaredInScope.contains(Var) &&
        touchesOuterCopy(Context.Use, *Var, *Loop.Body))
      Facts.WritesGangStorage = true;
}

} // namespace gangway
