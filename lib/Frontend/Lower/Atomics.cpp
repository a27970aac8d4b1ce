// The forms of the atomic construct (OpenACC 3.4, section 2.12). Each becomes one Atomic
// expression: `{ v = x; x = e - x; }` is v = Atomic(x, e), a Reversed Subtract that YieldsOld.
#include "Frontend/AtomicAccess.h"
#include "Frontend/Lower/Directives.h"

using namespace clang;

namespace gangway::lowering {
namespace {

using Access = AtomicAccess;

const Expr *stripped(const Stmt *Source) {
  const auto *Expression = dyn_cast<Expr>(Source);
  return Expression ? Expression->IgnoreParenImpCasts() : nullptr;
}

const BinaryOperator *asPlainAssignment(const Stmt *Source) {
  const auto *Binary = dyn_cast_if_present<BinaryOperator>(stripped(Source));
  return Binary && Binary->getOpcode() == BO_Assign ? Binary : nullptr;
}

bool isUpdateOperator(BinaryOperatorKind Kind) {
  return Kind == BO_Mul || Kind == BO_Div || BinaryOperator::isAdditiveOp(Kind) ||
         BinaryOperator::isShiftOp(Kind) || BinaryOperator::isBitwiseOp(Kind);
}

bool isCommutative(BinaryOperatorKind Kind) {
  return Kind == BO_Add || Kind == BO_Mul || BinaryOperator::isBitwiseOp(Kind);
}

class AtomicMatcher {
public:
  explicit AtomicMatcher(const ASTContext &Context) : Context(Context) {}

  std::optional<Access> read(const Stmt *Source) const {
    const BinaryOperator *Store = asPlainAssignment(Source);
    if (!Store || !stripped(Store->getRHS())->isGLValue())
      return std::nullopt;
    return Access{.Target = stripped(Store->getRHS()), .Captured = Store->getLHS()};
  }

  std::optional<Access> write(const Stmt *Source) const {
    const BinaryOperator *Store = asPlainAssignment(Source);
    if (!Store)
      return std::nullopt;
    return Access{.Target = Store->getLHS(), .Operand = Store->getRHS()};
  }

  std::optional<Access> update(const Stmt *Source) const {
    if (const auto *Step = dyn_cast_if_present<UnaryOperator>(stripped(Source));
        Step && Step->isIncrementDecrementOp())
      return Access{.Target = Step->getSubExpr(),
                    .Op = Step->isIncrementOp() ? ir::Operator::Add : ir::Operator::Subtract,
                    .YieldsOld = Step->isPostfix()};
    if (const auto *Compound = dyn_cast_if_present<CompoundAssignOperator>(stripped(Source));
        Compound && Compound->getOpcode() != BO_RemAssign)
      return Access{Compound->getLHS(), operatorFor(Compound->getOpcode()), Compound->getRHS()};
    const BinaryOperator *Store = asPlainAssignment(Source);
    return Store ? combination(Store->getLHS(), Store->getRHS()) : std::nullopt;
  }

  std::optional<Access> capture(const Stmt *Source) const {
    if (const auto *Block = dyn_cast<CompoundStmt>(Source))
      return Block->size() == 2 ? capturePair(Block->body_front(), Block->body_back())
                                : std::nullopt;
    const BinaryOperator *Store = asPlainAssignment(Source);
    std::optional<Access> Found = Store ? update(Store->getRHS()) : std::nullopt;
    if (Found)
      Found->Captured = Store->getLHS();
    return Found;
  }

  /// A place in Code that names the location of Matched again.
  const Expr *findTarget(const Stmt *Code, const Access &Matched) const {
    if (!Code || isa<UnaryExprOrTypeTraitExpr>(Code))
      return nullptr;
    if (const auto *Object = dyn_cast<Expr>(Code);
        Object && Object->isGLValue() && isSame(Object, Matched.Target))
      return Object;
    for (const Stmt *Part : Code->children())
      if (const Expr *Found = findTarget(Part, Matched))
        return Found;
    return nullptr;
  }

private:
  bool isSame(const Expr *Left, const Expr *Right) const {
    llvm::FoldingSetNodeID LeftId, RightId;
    stripped(Left)->Profile(LeftId, Context, /*Canonical=*/true);
    stripped(Right)->Profile(RightId, Context, /*Canonical=*/true);
    return LeftId == RightId;
  }

  /// Matches Value with `x op expr` and `expr op x`.
  std::optional<Access> combination(const Expr *Target, const Expr *Value) const {
    const auto *Binary = dyn_cast<BinaryOperator>(stripped(Value));
    if (!Binary || !isUpdateOperator(Binary->getOpcode()))
      return std::nullopt;
    ir::Operator Op = operatorFor(Binary->getOpcode());
    if (isSame(Target, Binary->getLHS()))
      return Access{Target, Op, Binary->getRHS()};
    if (isSame(Target, Binary->getRHS()))
      return Access{.Target = Target,
                    .Op = Op,
                    .Operand = Binary->getLHS(),
                    .Reversed = !isCommutative(Binary->getOpcode())};
    // `x + a + b` is allowed, being mathematically equivalent to `x + (a + b)`.
    std::optional<Access> Inner = combination(Target, Binary->getLHS());
    if (!Inner || Inner->Reversed ||
        !(Binary->isAdditiveOp() ? Inner->Op == ir::Operator::Add
                                 : Inner->Op == Op && isCommutative(Binary->getOpcode())))
      return std::nullopt;
    Inner->Rest.push_back(Binary);
    return Inner;
  }

  std::optional<Access> capturePair(const Stmt *First, const Stmt *Second) const {
    for (bool ReadsFirst : {true, false}) {
      std::optional<Access> Read = read(ReadsFirst ? First : Second);
      std::optional<Access> Change = update(ReadsFirst ? Second : First);
      if (!Change && ReadsFirst)
        Change = write(Second);
      if (!Read || !Change || !isSame(Read->Target, Change->Target))
        continue;
      Change->Captured = Read->Captured;
      Change->YieldsOld = ReadsFirst;
      return Change;
    }
    return std::nullopt;
  }

  const ASTContext &Context;
};

const ir::Expr *lowerOperand(BodyLowering &Body, const Access &Matched) {
  QualType Ty = Matched.Target->getType();
  if (!Matched.Operand)
    return Matched.Op == ir::Operator::None ? nullptr : Body.unitStep(Ty);
  const ir::Expr *Value = Body.value(Matched.Operand);
  for (const BinaryOperator *Each : Matched.Rest)
    Value = Body.B.binary(operatorFor(Each->getOpcode()), Value, Body.value(Each->getRHS()));
  return Ty->isPointerType() && Matched.Op != ir::Operator::None
             ? Body.scale(Value, Ty->getPointeeType())
             : Value;
}

void emitAccess(BodyLowering &Body, const Access &Matched) {
  auto Here = Body.at(Matched.Target->getExprLoc());
  QualType Ty = Matched.Target->getType();
  if (Matched.Target->refersToBitField())
    return Body.error(Body.here(), "an 'atomic' construct cannot work on a bit-field");
  if (!Ty->isScalarType() || isHostOnly(Ty))
    return Body.error(Body.here(),
                      "an 'atomic' construct needs a scalar, not '" + Ty.getAsString() + "'");

  const ir::Expr *Value = lowerOperand(Body, Matched);
  ir::Expr Node = {.Kind = ir::ExprKind::Atomic,
                   .Ty = Body.Types.value(Ty),
                   .Loc = Body.B.Loc,
                   .Operands = {Body.lvalue(Matched.Target)},
                   .Op = Matched.Op,
                   .YieldsOld = Matched.YieldsOld && Matched.Captured,
                   .Reversed = Matched.Reversed};
  if (Value)
    Node.Operands.push_back(Value);
  const ir::Expr *Result = Body.B.M.create(std::move(Node));
  if (Matched.Captured) {
    const ir::Expr *Captured = Body.lvalue(Matched.Captured);
    Result = Body.B.assign(Captured, Body.convert(Captured->Ty, Result));
  }
  Body.emit(Body.B.evaluate(Result));
}

const Stmt *statementOf(const Marker &Found) {
  const auto *Braces = dyn_cast<CompoundStmt>(Found.Body);
  return Braces && Braces->size() == 1 ? Braces->body_front() : Found.Body;
}

StringRef formsOf(const Directive &Written) {
  if (Written.find(ClauseKind::Capture))
    return "'atomic capture' takes 'v = update', or a block with 'v = x' and an update of x";
  if (Written.find(ClauseKind::Read))
    return "'atomic read' takes the form 'v = x'";
  if (Written.find(ClauseKind::Write))
    return "'atomic write' takes the form 'x = expr'";
  return "'atomic update' takes 'x++', 'x--', 'x op= expr', 'x = x op expr' or 'x = expr op x' "
         "on a scalar, where op is one of + * - / & ^ | << >>";
}

} // namespace

void lowerAtomic(BodyLowering &Body, const Marker &Found) {
  const Directive &Written = *Found.Source;
  const Stmt *Source = statementOf(Found);
  const std::optional<Access> Matched = matchAtomic(Found, Body.Context);
  if (!Matched)
    return Body.error(Source->getBeginLoc(), formsOf(Written));

  if (const Expr *Again = AtomicMatcher(Body.Context).findTarget(Matched->Operand, *Matched))
    Reporter(Body.Context.getDiagnostics())
        .warning(Again->getExprLoc(),
                 "this second use of the location is not part of the 'atomic' operation");

  auto Emit = [&] {
    Body.fullExpression([&] {
      emitAccess(Body, *Matched);
      return nullptr;
    });
  };
  const Clause *If = Written.find(ClauseKind::If);
  if (!If)
    return Emit();
  const ir::Expr *Condition = Body.condition(&Found[*If->Arguments.front().Value]);
  ir::Stmt *Indivisible = Body.scope(Emit);
  Body.emit(Body.B.ifThen(Condition, Indivisible, Body.scope([&] { Body.statement(Source); })));
}

} // namespace gangway::lowering

std::optional<gangway::AtomicAccess> gangway::matchAtomic(const Marker &Found,
                                                          const ASTContext &Context) {
  const lowering::AtomicMatcher Match(Context);
  const Stmt *Source = lowering::statementOf(Found);
  if (Found.Source->find(ClauseKind::Capture))
    return Match.capture(Source);
  if (Found.Source->find(ClauseKind::Read))
    return Match.read(Source);
  return Found.Source->find(ClauseKind::Write) ? Match.write(Source) : Match.update(Source);
}
