#include "IR/Effects.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway::ir {

namespace {

May onlyIf(bool Holds, May Effects) { return Holds ? Effects : May::Nothing; }

/// Whether the lvalue lies inside a variable whatever values the program has.
bool isSurelyInBounds(const Expr &Object) {
  if (Object.Kind == ExprKind::Member)
    return isSurelyInBounds(Object.operand());
  if (Object.Kind != ExprKind::Index || !Object.operand().Ty->isArray())
    return Object.Kind == ExprKind::Variable;
  std::optional<int64_t> Position = constantValue(Object.operand(1));
  return Position && static_cast<uint64_t>(*Position) < Object.operand().Ty->Count &&
         isSurelyInBounds(Object.operand());
}

May accessTo(const Expr &Object, May Access) {
  return (Access & (isInMemory(Object) ? May::ReadMemory | May::WriteMemory
                                       : May::ReadVariable | May::WriteVariable)) |
         onlyIf(!isSurelyInBounds(Object), May::Trap);
}

/// The effects of the operator of a Binary, or of a compound Assign or Atomic.
May arithmeticOf(const Expr &Node) {
  if ((Node.Op != Operator::Divide && Node.Op != Operator::Remainder) ||
      !Node.operand(1).Ty->isInteger() || !Node.operand().Ty->isInteger())
    return May::Nothing;
  int64_t Divisor = constantValue(Node.operand(1)).value_or(0);
  return onlyIf(Divisor == 0 || Divisor == -1 || Node.Reversed, May::Trap);
}

May assignmentOf(const Expr &Node) {
  bool Reads = Node.Op != Operator::None || Node.YieldsOld;
  return accessTo(Node.operand(), May::Write | onlyIf(Reads, May::Read)) | arithmeticOf(Node);
}

May intrinsicOf(const Expr &Node) {
  constexpr May ReadsArguments = May::ReadMemory | May::Trap;
  switch (Node.Does) {
  case Effect::None:
    return May::Nothing;
  case Effect::Reads:
    return ReadsArguments;
  case Effect::Writes:
  case Effect::Synchronizes: // The stores of other threads become visible there.
    return ReadsArguments | May::WriteMemory;
  case Effect::Atomic:
    return ReadsArguments | May::WriteMemory | May::BeAtomic;
  case Effect::Heap:
    return ReadsArguments | May::WriteMemory | May::UseHeap;
  case Effect::Prints:
    return ReadsArguments | May::Print;
  case Effect::Stops:
    return ReadsArguments | May::Stop;
  }
  return May::DoAnything;
}

May operationOf(const Expr &Node) {
  switch (Node.Kind) {
  case ExprKind::Integer:
  case ExprKind::Float:
  case ExprKind::String:
  case ExprKind::Zero:
  case ExprKind::Aggregate:
  case ExprKind::FunctionAddress:
  case ExprKind::Variable:
  case ExprKind::Index:
  case ExprKind::Dereference:
  case ExprKind::Member:
  case ExprKind::AddressOf:
  case ExprKind::Unary:
  case ExprKind::Conditional:
  case ExprKind::Cast:
    return May::Nothing;
  case ExprKind::Load:
    return accessTo(Node.operand(), May::Read);
  case ExprKind::Binary:
    return arithmeticOf(Node);
  case ExprKind::Assign:
    return assignmentOf(Node);
  case ExprKind::Atomic:
    return May::BeAtomic |
           (Node.Operands.size() == 1 ? accessTo(Node.operand(), May::Read) : assignmentOf(Node));
  case ExprKind::Builtin:
    return May::UseIntrinsic | intrinsicOf(Node);
  case ExprKind::BuiltinValue:
    return May::UseIntrinsic;
  case ExprKind::Call:
  case ExprKind::IndirectCall:
    break;
  }
  return May::DoAnything;
}

/// Whether a loop or a switch of the code in question encloses a statement.
struct Enclosure {
  bool InLoop = false, InSwitch = false;
};

May controlOf(const Stmt &Node, Enclosure Around) {
  switch (Node.Kind) {
  case StmtKind::Block:
  case StmtKind::Evaluate:
  case StmtKind::If:
  case StmtKind::Switch:
  case StmtKind::Comment:
    return May::Nothing;
  case StmtKind::Declare:
    return onlyIf(Node.Value, May::WriteVariable) |
           onlyIf(Node.Count, May::WriteVariable | May::UseHeap);
  case StmtKind::For:
  case StmtKind::DoWhile:
    return May::Loop;
  case StmtKind::Case:
    return onlyIf(!Around.InSwitch, May::HoldCase);
  case StmtKind::Label:
    return May::HoldLabel;
  case StmtKind::Break:
    return onlyIf(!Around.InLoop && !Around.InSwitch, May::Leave);
  case StmtKind::Continue:
    return onlyIf(!Around.InLoop, May::Leave);
  case StmtKind::Goto:
  case StmtKind::Return:
    return May::Leave;
  }
  return ~May::Nothing;
}

/// Those of Asked that Code has. The walk stops at the first if IsOneEnough.
May findEffects(const Stmt &Code, May Asked, Enclosure Around, bool IsOneEnough) {
  May Found = controlOf(Code, Around) & Asked;
  if (may(Asked, May::DoAnything))
    for (const Expr *Part : expressionsOf(Code))
      Found |= effectsOf(*Part) & Asked;
  Around.InLoop |= isLoop(Code);
  Around.InSwitch |= Code.Kind == StmtKind::Switch;
  for (const Stmt *Child : childrenOf(Code)) {
    if (IsOneEnough && Found != May::Nothing)
      break;
    Found |= findEffects(*Child, Asked, Around, IsOneEnough);
  }
  return Found;
}

} // namespace

May ownEffectsOf(const Expr &Node) {
  return operationOf(Node) | onlyIf(Node.Volatile, May::BeVolatile);
}

May effectsOf(const Expr &Code) {
  May Found = ownEffectsOf(Code);
  for (const Expr *Operand : Code.Operands)
    Found |= effectsOf(*Operand);
  return Found;
}

May effectsOf(const Stmt &Code) {
  return findEffects(Code, ~May::Nothing, {}, /*IsOneEnough=*/false);
}

bool may(const Expr &Code, May Asked) {
  return anyExpr(Code, [&](const Expr &Node) { return may(ownEffectsOf(Node), Asked); });
}

bool may(const Stmt &Code, May Asked) {
  return findEffects(Code, Asked, {}, /*IsOneEnough=*/true) != May::Nothing;
}

bool hasEffects(const Expr &Root) { return may(Root, May::Act); }

bool isInMemory(const Expr &Object) {
  return Object.Kind == ExprKind::Member ? isInMemory(Object.operand())
                                         : Object.Kind != ExprKind::Variable;
}

bool isJump(const Stmt &Node) {
  return llvm::is_contained({StmtKind::Goto, StmtKind::Break, StmtKind::Continue, StmtKind::Return},
                            Node.Kind);
}

bool isJumpTarget(const Stmt &Node) {
  return Node.Kind == StmtKind::Label || Node.Kind == StmtKind::Case;
}

bool isLoop(const Stmt &Node) {
  return Node.Kind == StmtKind::For || Node.Kind == StmtKind::DoWhile;
}

} // namespace gangway::ir
