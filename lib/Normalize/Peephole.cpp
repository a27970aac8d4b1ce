// Local rewrites of what inlining leaves behind:
//
//   *(c ? &a : &b)       c ? a : b
//   ((Base *)&d)->x      d.x
//   (p + i)[j]           p[i + j]
//   !(p == q)            p != q

#include "Analysis/Syntax.h"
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

/// Comparisons by the outcomes that they accept: 1 for less, 2 for equal and 4 for greater.
constexpr std::array Comparisons = {Operator::None,        Operator::Less,    Operator::Equal,
                                    Operator::LessEqual,   Operator::Greater, Operator::NotEqual,
                                    Operator::GreaterEqual};
constexpr size_t AllOutcomes = 7;

/// 0 unless Test compares integers or pointers. A NaN gives floating values a fourth outcome.
size_t outcomesOf(const Expr &Test) {
  if (Test.Kind != ExprKind::Binary || !isComparison(Test.Op) ||
      !(Test.operand().Ty->isInteger() || Test.operand().Ty->isPointer()))
    return 0;
  return llvm::find(Comparisons, Test.Op) - Comparisons.begin();
}

/// Compares the operands of Test so as to accept Outcomes. Null if no operator does that.
const Expr *accepting(const Builder &B, const Expr &Test, size_t Outcomes) {
  if (Outcomes == 0 || Outcomes == AllOutcomes)
    return nullptr;
  return B.binary(Comparisons[Outcomes], &Test.operand(), &Test.operand(1));
}

bool selectsConstant(const Expr &Node) {
  if (Node.Kind == ExprKind::Conditional)
    return selectsConstant(Node.operand(1)) && selectsConstant(Node.operand(2));
  return Node.Kind == ExprKind::Integer;
}

/// Applies an operation on a choice of constants to each of them, which takes `(a <=> b) < 0`
/// to `a < b`.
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

const Expr *simplifyChoice(const Builder &B, const Expr &Choice) {
  const Expr *Test = &Choice.operand(), *Then = &Choice.operand(1), *Else = &Choice.operand(2);
  if (!hasEffects(*Test) && equal(*Then, *Else))
    return Then;
  if (Choice.Ty->Kind != TypeKind::Bool || !constantValue(*Then))
    return nullptr;
  if (Then->Value)
    return B.binary(Operator::LogicalOr, Test, Else);
  return B.binary(Operator::LogicalAnd, B.unary(Operator::Not, Test), Else);
}

/// Whether Value is a chain of Op that tests a flag, as a reduction's `found || ...` does.
bool testsFlag(const Expr &Value, Operator Op) {
  const Expr &Plain = stripCasts(Value);
  return Plain.Kind == ExprKind::Load ||
         (Plain.Kind == ExprKind::Binary && (Plain.Op == Op || Plain.Op == Operator::NotEqual) &&
          llvm::any_of(Plain.Operands, [&](const Expr *Each) { return testsFlag(*Each, Op); }));
}

/// `i < n || true`, which assertions on constant sizes leave, and `a < b || a == b`.
const Expr *simplifyLogical(const Builder &B, const Expr &Node) {
  const Expr &Left = Node.operand(), &Right = Node.operand(1);
  bool IsOr = Node.Op == Operator::LogicalOr;
  if (hasEffects(Left))
    return nullptr;
  if (constantValue(Right) == int64_t{IsOr})
    return testsFlag(Left, Node.Op) ? nullptr : &Right;
  size_t First = outcomesOf(Left), Second = outcomesOf(Right);
  if (!First || !Second || !equal(Left.operand(), Right.operand()) ||
      !equal(Left.operand(1), Right.operand(1)))
    return nullptr;
  return accepting(B, Left, IsOr ? First | Second : First & Second);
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
    if (Node.Op != Operator::Not)
      return nullptr;
    return accepting(B, Node.operand(), AllOutcomes & ~outcomesOf(Node.operand()));
  case ExprKind::Binary:
    if (Node.Op == Operator::Subtract && Node.operand(1).Ty->isPointer())
      return cancelPointers(B, Node);
    if (Node.Op == Operator::LogicalAnd || Node.Op == Operator::LogicalOr)
      return simplifyLogical(B, Node);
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
