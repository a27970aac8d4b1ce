// Local rewrites of what inlining leaves behind:
//
//   *(c ? &a : &b)       c ? a : b
//   ((Base *)&d)->x      d.x
//   (p + i)[j]           p[i + j]
//   !(p == q)            p != q

#include "IR/Syntax.h"
#include "Normalize/Census.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

bool isBinary(const Expr &Node, Operator Op) {
  return Node.Kind == ExprKind::Binary && Node.Op == Op;
}

/// Turns the load of an object that a condition selects into a selection of loads.
const Expr *loadSelected(const Builder &B, const Expr &Load) {
  const Expr *Root = &Load.operand();
  while (Root->Kind == ExprKind::Member)
    Root = &Root->operand();
  if (Root->Kind != ExprKind::Dereference || Root->operand().Kind != ExprKind::Conditional)
    return nullptr;
  const Expr &Choice = Root->operand();
  auto LoadFrom = [&](const Expr &Pointer) {
    return rewrite(B.M, Load,
                   [&](const Expr &Node) { return &Node == &Choice ? &Pointer : nullptr; });
  };
  return B.conditional(&Choice.operand(), LoadFrom(Choice.operand(1)), LoadFrom(Choice.operand(2)));
}

/// The part of Object that has type Ty and starts at byte Offset, if there is one.
const Expr *partAt(const Builder &B, const Expr *Object, int64_t Offset, const Type *Ty) {
  if (Offset == 0 && Object->Ty == Ty)
    return Object;
  if (!Object->Ty->isRecord() || Object->Ty->IsUnion)
    return nullptr;
  for (auto [Number, Member] : llvm::enumerate(Object->Ty->Fields)) {
    uint64_t Inside = Offset - Member.BitOffset / 8;
    if (!Member.BitWidth && Inside < Member.Ty->Size)
      return partAt(B, B.member(Object, Number), static_cast<int64_t>(Inside), Ty);
  }
  return nullptr;
}

/// The part of a record that View, which is reached through casts of its address, stands for.
const Expr *resolveView(const Builder &B, const Expr &View) {
  const Expr *Root = &View;
  int64_t Offset = 0;
  for (; Root->Kind == ExprKind::Member && !isBitField(*Root); Root = &Root->operand())
    Offset += static_cast<int64_t>(Root->operand().Ty->Fields[Root->Value].BitOffset / 8);
  if (Root->Kind != ExprKind::Dereference || Root->operand().Kind != ExprKind::Cast)
    return nullptr;
  const Expr *Pointer = &Root->operand();
  while (Pointer->Kind == ExprKind::Cast && Pointer->operand().Ty->isPointer()) {
    Pointer = &Pointer->operand();
    while (isBinary(*Pointer, Operator::Add) && Pointer->Ty->Element->Size == 1 &&
           constantValue(Pointer->operand(1))) {
      Offset += Pointer->operand(1).Value;
      Pointer = &Pointer->operand();
    }
  }
  if (Pointer == &Root->operand() || Pointer->Ty->Element->Kind == TypeKind::Void)
    return nullptr;
  return partAt(B, B.dereference(Pointer), Offset, View.Ty);
}

/// `p` and `i` for `p + i` or `&p[i]`; otherwise nulls.
std::pair<const Expr *, const Expr *> splitOffset(const Expr &Pointer) {
  bool IsElement = Pointer.Kind == ExprKind::AddressOf &&
                   Pointer.operand().Kind == ExprKind::Index &&
                   Pointer.operand().operand().Ty->isPointer();
  if (!IsElement && !(Pointer.Ty->isPointer() && isBinary(Pointer, Operator::Add)))
    return {};
  const Expr &Sum = IsElement ? Pointer.operand() : Pointer;
  return {&Sum.operand(), &Sum.operand(1)};
}

const Expr *joinSubscripts(const Builder &B, const Expr &Element) {
  auto [Base, Offset] = splitOffset(Element.operand());
  if (!Base)
    return nullptr;
  return B.index(Base, B.binary(Operator::Add, B.cast(B.int64(), Offset),
                                B.cast(B.int64(), &Element.operand(1))));
}

/// `(p + n) - p`
const Expr *cancelPointers(const Builder &B, const Expr &Difference) {
  auto [Base, Offset] = splitOffset(Difference.operand());
  bool Cancels = Base && equal(*Base, Difference.operand(1)) && !hasEffects(*Base);
  return Cancels ? B.cast(Difference.Ty, Offset) : nullptr;
}

const Expr *invertComparison(const Builder &B, const Expr &Test) {
  static constexpr std::pair<Operator, Operator> Opposites[] = {
      {Operator::Equal, Operator::NotEqual},
      {Operator::Less, Operator::GreaterEqual},
      {Operator::Greater, Operator::LessEqual}};
  // With a NaN, an ordering and its opposite are both false.
  if (Test.Kind != ExprKind::Binary ||
      (Test.operand().Ty->isFloating() && precedence(Test.Op) != Precedence::Equality))
    return nullptr;
  for (auto [One, Other] : Opposites)
    if (Test.Op == One || Test.Op == Other)
      return B.binary(Test.Op == One ? Other : One, &Test.operand(), &Test.operand(1));
  return nullptr;
}

bool selectsConstant(const Expr &Node) {
  if (Node.Kind == ExprKind::Conditional)
    return selectsConstant(Node.operand(1)) && selectsConstant(Node.operand(2));
  return Node.Kind == ExprKind::Integer;
}

/// Applies an operation on a choice of constants to each of them, which takes `(a <=> b) < 0`
/// most of the way to `a < b`.
const Expr *distribute(const Builder &B, const Expr &Node) {
  const Expr &Choice = Node.operand();
  if (Choice.Kind != ExprKind::Conditional || !selectsConstant(Choice) || !Node.Ty->isInteger() ||
      (Node.Kind == ExprKind::Binary && !constantValue(Node.operand(1))))
    return nullptr;
  auto ApplyTo = [&](const Expr &Arm) {
    auto Operands = Node.Operands;
    Operands.front() = &Arm;
    return B.withOperands(Node, Operands);
  };
  return B.conditional(&Choice.operand(), ApplyTo(Choice.operand(1)), ApplyTo(Choice.operand(2)));
}

/// Whether First and Second compare the same operands in ways that cannot both be true.
bool exclude(const Expr &First, const Expr &Second) {
  auto IsStrict = [](const Expr &Test) {
    return isBinary(Test, Operator::Less) || isBinary(Test, Operator::Equal) ||
           isBinary(Test, Operator::Greater);
  };
  return IsStrict(First) && IsStrict(Second) && First.Op != Second.Op &&
         equal(First.operand(), Second.operand()) && equal(First.operand(1), Second.operand(1));
}

const Expr *simplifyChoice(const Builder &B, const Expr &Choice) {
  const Expr *Test = &Choice.operand(), *Then = &Choice.operand(1), *Else = &Choice.operand(2);
  if (!hasEffects(*Test) && equal(*Then, *Else))
    return Then;
  if (Choice.Ty->Kind != TypeKind::Bool || !constantValue(*Then))
    return nullptr;
  if (Then->Value)
    return B.binary(Operator::LogicalOr, Test, Else);
  if (exclude(*Test, *Else) && !hasEffects(*Test))
    return Else;
  return B.binary(Operator::LogicalAnd, B.unary(Operator::Not, Test), Else);
}

/// `x || true` and `x && false`, which assertions on constant sizes leave.
const Expr *decideLogical(const Expr &Node) {
  int64_t Decisive = Node.Op == Operator::LogicalOr;
  bool IsDecided = constantValue(Node.operand(1)) == Decisive && !hasEffects(Node.operand());
  return IsDecided ? &Node.operand(1) : nullptr;
}

/// Returns null if no rule applies to Node.
const Expr *improve(const Builder &B, const Expr &Node) {
  switch (Node.Kind) {
  case ExprKind::Load:
    return loadSelected(B, Node);
  case ExprKind::Member:
  case ExprKind::Dereference:
    return resolveView(B, Node);
  case ExprKind::Index:
    return joinSubscripts(B, Node);
  case ExprKind::Unary:
    return Node.Op == Operator::Not ? invertComparison(B, Node.operand()) : nullptr;
  case ExprKind::Binary:
    if (Node.Op == Operator::Subtract && Node.operand(1).Ty->isPointer())
      return cancelPointers(B, Node);
    if (Node.Op == Operator::LogicalAnd || Node.Op == Operator::LogicalOr)
      return decideLogical(Node);
    return isComparison(Node.Op) ? distribute(B, Node) : nullptr;
  case ExprKind::Cast:
    if (Node.Ty->Kind == TypeKind::Bool && Node.operand().Kind == ExprKind::String)
      return B.boolean(true);
    return distribute(B, Node);
  case ExprKind::Conditional:
    return simplifyChoice(B, Node);
  default:
    return nullptr;
  }
}

const Expr *improveAll(Module &M, const Expr &Root) {
  llvm::SmallVector<const Expr *, 4> Operands;
  for (const Expr *Part : Root.Operands)
    Operands.push_back(improveAll(M, *Part));
  Builder B(M, Root.Loc);
  const Expr *Node = B.withOperands(Root, Operands);
  const Expr *Better = improve(B, *Node);
  return Better ? improveAll(M, *Better) : Node;
}

} // namespace

bool applyPeepholes(Module &M, Stmt &Body) {
  bool Changed = false;
  rewrite(M, Body, [&](const Expr &Root) {
    const Expr *Better = improveAll(M, Root);
    Changed |= Better != &Root;
    return Better;
  });
  return Changed;
}

} // namespace gangway::normalizing
