#include "Plan/Schedule/SerialReductions.h"

#include "Analysis/Memory/Paths.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

bool isCaptured(const LoopContext &Context, const Variable *Var) {
  return Context.Construct && llvm::any_of(Context.Construct->Compute->Captures,
                                           [&](const Capture &Each) { return Each.Var == Var; });
}

/// The array or pointer whose inferred section holds the lvalue Object; null if there is none.
const Variable *sectionHolding(const LoopContext &Context, const Expr &Object) {
  const llvm::SmallVector<const Expr *> Path = pathTo(Object);
  const Variable *Var = Path.front()->Var;
  const auto IsPointer = [](const Expr *Step) { return Step->Ty->isPointer(); };
  if (!isCaptured(Context, Var) || !(Var->Ty->isPointer() || Var->Ty->isArray()) ||
      llvm::any_of(llvm::ArrayRef(Path).drop_front().drop_back(), IsPointer))
    return nullptr;
  return Context.Sections->sectionOf(*Var) ? Var : nullptr;
}

/// Whether Value can be worked out where the program would not, given the conditions that this
/// adds.
bool isSafeToSpeculate(const LoopContext &Context, const Expr &Value, LaunchConditions &Needed) {
  return !anyExpr(Value, [&](const Expr &Node) {
    if (!may(ownEffectsOf(Node), May::Trap | May::Call))
      return false;
    const Variable *Array =
        Node.Kind == ExprKind::Load ? sectionHolding(Context, Node.operand()) : nullptr;
    if (Array)
      Needed.InBounds.insert(Array);
    return Array == nullptr;
  });
}

bool isTruthValue(const Expr &Value) {
  const Expr &Plain = stripCasts(Value);
  return Plain.Ty->Kind == TypeKind::Bool || constantValue(Plain) == 0 || constantValue(Plain) == 1;
}

/// Whether Var stays 0 or 1 all through the scope, once it is.
bool keepsTruthValues(const LoopContext &Context, const Variable &Var) {
  const Stmt &Scope = *Context.Scope;
  return Var.Ty->isInteger() && Var.Ty->Size <= 8 && !Context.Aliased.contains(&Var) &&
         !Context.Use.ofFinal(Scope).AddressTaken.contains(&Var) &&
         !anyStmt(Scope,
                  [&](const Stmt &Each) {
                    return Each.Var == &Var && Each.Value && !isTruthValue(*Each.Value);
                  }) &&
         !anyExpr(Scope, [&](const Expr &Node) {
           return (Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic) &&
                  isVariable(Node.operand(), Var) &&
                  (Node.Op != Operator::None || !isTruthValue(*Node.Operands.back()));
         });
}

/// What makes it safe that a reduction with && or || leaves 0 or 1 although no update has run.
/// Returns nothing if no test will do.
std::optional<LaunchConditions> conditionsForIdleFlag(const LoopContext &Context,
                                                      const Expr &Object, ReductionOperator Op) {
  LaunchConditions Needed;
  const bool IsLogical = Op == ReductionOperator::LogicalAnd || Op == ReductionOperator::LogicalOr;
  if (!IsLogical || Object.Ty->Kind == TypeKind::Bool)
    return Needed;
  const Variable *Var = Object.Kind == ExprKind::Variable ? Object.Var : nullptr;
  const bool IsLocal = Var && Context.Use.ofFinal(*Context.Scope).Declared.contains(Var);
  if (!(IsLocal || isCaptured(Context, Var)) || !keepsTruthValues(Context, *Var))
    return std::nullopt;
  if (!IsLocal)
    Needed.Flags.insert(Var);
  return Needed;
}

} // namespace

llvm::Expected<LaunchConditions> conditionsForSerialMeaning(const LoopContext &Context,
                                                            const Expr &Object,
                                                            const InferredReduction &Found) {
  const std::string Name = "'" + toString(Object) + "'";
  if (!Found.Forgetful.empty() || Found.MixesNanRules)
    return llvm::createStringError("with a NaN, the " + spelling(Found.Op) + "imum in " + Name +
                                   " would depend on the order of the iterations");
  LaunchConditions Needed;
  for (const Expr *Each : Found.ShortCircuited)
    if (!isSafeToSpeculate(Context, *Each, Needed))
      return llvm::createStringError(
          "'" + toString(*Each) + "' may only be safe to evaluate until " + Name + " is settled");
  const std::optional<LaunchConditions> OfFlag = conditionsForIdleFlag(Context, Object, Found.Op);
  if (!OfFlag)
    return llvm::createStringError(
        Name + " may hold a value other than 0 or 1, which it keeps if no update runs");
  Needed.add(*OfFlag);
  return Needed;
}

} // namespace gangway
