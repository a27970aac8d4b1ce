#include "Emit/Expressions.h"
#include "Emit/Layout.h"
#include "Emit/Literals.h"
#include "Emit/Types.h"
#include "IR/Fold.h"
#include "IR/Intrinsics.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway::emit {
using namespace ir;
namespace {

constexpr unsigned IntBytes = 4;

bool isReal(const Type &Ty) { return Ty.isInteger() || Ty.Kind == TypeKind::Float; }
bool isComplex(const Type &Ty) { return Ty.Kind == TypeKind::Complex; }

/// C++ has no arithmetic on pointers to void.
bool pointsToBytes(const Type &Ty) { return Ty.isPointer() && Ty.Element->Kind == TypeKind::Void; }

/// What the usual arithmetic conversions look at. The greater of two ranks is the common type's.
struct Rank {
  bool IsFloating = false;
  uint64_t Size = IntBytes;
  bool IsUnsigned = false;

  auto operator<=>(const Rank &) const = default;
};

Rank rankOf(const Type &Ty) {
  if (Ty.isInteger() && Ty.Size < IntBytes)
    return {};
  return {Ty.isFloating(), Ty.Size, Ty.isInteger() && !Ty.Signed};
}

/// Whether Node is a constant that reads the same as a plain int.
bool isSmallConstant(const Expr &Node) {
  return Node.Kind == ExprKind::Integer && Node.Ty->Kind == TypeKind::Integer &&
         llvm::isInt<32>(Node.Value) && (Node.Ty->Signed || Node.Value >= 0);
}

Phrase plainInt(int64_t Value) {
  return integerLiteral({.Kind = TypeKind::Integer, .Size = IntBytes, .Signed = true}, Value);
}

bool isRealCast(const Expr &Node) {
  return Node.Kind == ExprKind::Cast && isReal(*Node.Ty) && isReal(*Node.operand().Ty);
}

/// The rank of Node as converted() prints it.
Rank bareRank(const Expr &Node) {
  if (isSmallConstant(Node))
    return {};
  return rankOf(isRealCast(Node) ? *Node.operand().Ty : *Node.Ty);
}

bool isImplicit(const Expr &Cast) {
  const Type &From = *Cast.operand().Ty;
  return isRealCast(Cast) || (From.isPointer() && From.Element->Kind != TypeKind::Function &&
                              Cast.operand().Kind != ExprKind::String &&
                              (pointsToBytes(*Cast.Ty) || Cast.Ty->Kind == TypeKind::Bool));
}

bool isOmittedMember(const Expr &Object) {
  return Object.Kind == ExprKind::Member && Object.operand().Ty->isRecord() &&
         isOmitted(*Object.operand().Ty, Object.Value);
}

/// Whether Access stores to a bit-field, for which CUDA would write more bytes than it has.
bool mayRewriteNeighbours(const Expr &Access) {
  const Expr &Object = Access.operand();
  if (Access.Kind != ExprKind::Assign || !isBitField(Object) ||
      (Access.YieldsOld && !isIncrement(Access)))
    return false;
  const Field &Member = Object.operand().Ty->Fields[Object.Value];
  return Member.Ty->Size > 1 && Member.Ty->Size <= 8 && Member.BitWidth < 8 * Member.Ty->Size;
}

/// The string literal that Node is, under any casts between pointers.
const Expr *findString(const Expr &Node) {
  if (Node.Kind == ExprKind::Cast && Node.Ty->isPointer())
    return findString(Node.operand());
  return Node.Kind == ExprKind::String ? &Node : nullptr;
}

/// The prelude's name for what an Assign or an Atomic does.
std::string updateName(const Expr &Node) {
  std::string Order = Node.Reversed ? "reverse_" : "";
  switch (Node.Op) {
  case Operator::None:
    return "write";
  case Operator::Add:
    return "add";
  case Operator::Subtract:
    return Order + "subtract";
  case Operator::Multiply:
    return "multiply";
  case Operator::Divide:
    return Order + "divide";
  case Operator::Remainder:
    return Order + "remainder";
  case Operator::ShiftLeft:
    return Order + "shift_left";
  case Operator::ShiftRight:
    return Order + "shift_right";
  case Operator::And:
    return "bit_and";
  case Operator::Or:
    return "bit_or";
  case Operator::Xor:
    return "bit_xor";
  case Operator::LogicalAnd:
    return "logical_and";
  case Operator::LogicalOr:
    return "logical_or";
  default:
    llvm_unreachable("not an operator of assignment");
  }
}

} // namespace

// ---- Places where an expression may stand ----

Phrase Expressions::exact(const Expr &Node) const {
  switch (Node.Kind) {
  case ExprKind::Integer:
  case ExprKind::Float:
  case ExprKind::String:
  case ExprKind::Zero:
    return constant(Node);
  case ExprKind::FunctionAddress:
    return prefixPhrase("&", {Ids.of(*Node.Callee)});
  case ExprKind::Variable:
    return variable(*Node.Var);
  case ExprKind::Index:
    return element(Node);
  case ExprKind::Dereference:
    return prefixPhrase("*", exact(Node.operand()));
  case ExprKind::Member:
    return member(Node);
  case ExprKind::Load:
    return valueRead(Node, accessed(Node));
  case ExprKind::AddressOf:
    return address(Node.operand());
  case ExprKind::Unary:
    return prefixPhrase(spelling(Node.Op), Node.Op == Operator::Not ? converted(Node.operand())
                                                                    : promoted(Node.operand()));
  case ExprKind::Binary:
    return binary(Node);
  case ExprKind::Conditional:
    return conditional(Node);
  case ExprKind::Cast:
    return cast(Node);
  case ExprKind::Assign:
    return valueRead(Node, assignment(Node, Result::Used));
  case ExprKind::Atomic:
    return valueRead(Node, atomic(Node, Result::Used));
  case ExprKind::Aggregate:
  case ExprKind::Call:
  case ExprKind::IndirectCall:
  case ExprKind::Builtin:
    return call(Node);
  case ExprKind::BuiltinValue:
    return {intrinsicSpelling(Node)};
  }
  llvm_unreachable("unknown expression");
}

Phrase Expressions::converted(const Expr &Node) const {
  if (isSmallConstant(Node))
    return plainInt(Node.Value);
  if (Node.Kind == ExprKind::Zero && Node.Ty->isPointer())
    return {"nullptr"};
  return exact(Node.Kind == ExprKind::Cast && isImplicit(Node) ? Node.operand() : Node);
}

Phrase Expressions::boundTo(const Variable &Var, const Expr &Node) const {
  if (Node.Kind == ExprKind::String && Consts.pointsToConst(Var) &&
      spell(Ids, *Node.Ty->Element) == "char")
    return {stringText(Node.Text)};
  return converted(Node);
}

Phrase Expressions::discarded(const Expr &Node) const {
  if (Node.Kind == ExprKind::Assign)
    return assignment(Node, Result::Ignored);
  if (Node.Kind == ExprKind::Atomic)
    return atomic(Node, Result::Ignored);
  if (Node.Kind == ExprKind::Binary && Node.Op == Operator::Comma)
    return binaryPhrase(Node.Op, discarded(Node.operand()), discarded(Node.operand(1)));
  if (Node.Kind == ExprKind::Cast && hasEffects(Node))
    return discarded(Node.operand());
  return exact(Node);
}

Phrase Expressions::number(const Expr &Node) const {
  bool KeepsValue = isRealCast(Node) && Node.operand().Ty->Kind == TypeKind::Integer &&
                    holdsAllOf(*Node.Ty, *Node.operand().Ty);
  return KeepsValue || isSmallConstant(Node) ? converted(Node) : exact(Node);
}

/// For a subscript or a step of a pointer, which is widened to 64 bits in any case.
Phrase Expressions::offset(const Expr &Node) const {
  bool Widens = isRealCast(Node) && Node.Ty->Size == 8 &&
                Node.operand().Ty->Kind == TypeKind::Integer && Node.operand().Ty->Size <= 8;
  return Widens ? converted(Node) : number(Node);
}

/// For an operand that undergoes the integer promotions.
Phrase Expressions::promoted(const Expr &Node) const {
  bool IsImplied = Node.Ty->Size >= IntBytes && bareRank(Node) == rankOf(*Node.Ty);
  return IsImplied ? converted(Node) : exact(Node);
}

/// For two operands of one type that undergo the usual arithmetic conversions.
std::pair<Phrase, Phrase> Expressions::balanced(const Expr &Left, const Expr &Right) const {
  if (Left.Ty != Right.Ty || !isReal(*Left.Ty) || Left.Ty->Size < IntBytes)
    return {exact(Left), exact(Right)};
  Rank Common = rankOf(*Left.Ty);
  bool BareRight = bareRank(Right) <= Common;
  bool RightLeads = !BareRight || bareRank(Right) == Common;
  bool BareLeft = RightLeads ? bareRank(Left) <= Common : bareRank(Left) == Common;
  return {BareLeft ? converted(Left) : exact(Left), BareRight ? converted(Right) : exact(Right)};
}

// ---- Constants and objects ----

Phrase Expressions::castTo(const Type &Ty, const Phrase &Value) const {
  if (isComplex(Ty))
    return callPhrase({spell(Ids, Ty)}, Value);
  return prefixPhrase("(" + spell(Ids, Ty) + ")", Value);
}

Phrase Expressions::constant(const Expr &Node) const {
  const Type &Ty = *Node.Ty;
  if (Ty.Kind == TypeKind::LongDouble)
    return callPhrase({spell(Ids, Ty)}, floatLiteral(Ty, Node.Real));
  if (Ty.isFloating())
    return floatLiteral(Ty, Node.Real);
  if (Ty.isInteger()) {
    bool HasLiterals = Ty.Kind == TypeKind::Bool || Ty.Size == IntBytes || Ty.Size == 8;
    Phrase Literal = integerLiteral(Ty, Node.Value);
    return HasLiterals ? Literal : castTo(Ty, Literal);
  }
  if (Ty.isPointer())
    return castTo(Ty, {Node.Kind == ExprKind::String ? stringText(Node.Text) : "nullptr"});
  return {spell(Ids, Ty) + "()"};
}

Phrase Expressions::variable(const Variable &Var) const {
  const Global *G = M.findGlobal(&Var);
  if (G && G->Mode != Global::Kind::Resident)
    return prefixPhrase("*", {G->Slot});
  return {Ids.of(Var)};
}

Phrase Expressions::element(const Expr &Node) const {
  const Expr &Base = Node.operand();
  Phrase Start = isOmittedMember(Base) ? omittedAddress(Base, *Node.Ty) : exact(Base);
  return {Start.at(Precedence::Postfix) + "[" + offset(Node.operand(1)).at(Precedence::Assignment) +
          "]"};
}

Phrase Expressions::member(const Expr &Node) const {
  if (isOmittedMember(Node))
    return prefixPhrase("*", omittedAddress(Node, *Node.Ty));
  const Expr &Object = Node.operand();
  const std::string &Name = Object.Ty->isRecord() ? Ids.ofField(*Object.Ty, Node.Value)
                                                  : Object.Ty->Fields[Node.Value].Name;
  if (Object.Kind == ExprKind::Dereference)
    return {exact(Object.operand()).at(Precedence::Postfix) + "->" + Name};
  return {exact(Object).at(Precedence::Postfix) + "." + Name};
}

Phrase Expressions::address(const Expr &Object) const {
  if (isOmittedMember(Object))
    return omittedAddress(Object, *Object.Ty);
  if (Object.Kind == ExprKind::Dereference)
    return exact(Object.operand());
  bool Decays = Object.Kind == ExprKind::Index && constantValue(Object.operand(1)) == 0 &&
                !isOmittedMember(Object.operand());
  return Decays ? exact(Object.operand()) : prefixPhrase("&", exact(Object));
}

Phrase Expressions::omittedAddress(const Expr &Member, const Type &Pointee) const {
  const Expr &Object = Member.operand();
  Phrase Start = address(Object);
  if (uint64_t Offset = Object.Ty->Fields[Member.Value].BitOffset / 8)
    Start = binaryPhrase(Operator::Add, prefixPhrase("(char *)", Start), {llvm::utostr(Offset)});
  return castTo({.Kind = TypeKind::Pointer, .Element = &Pointee}, Start);
}

/// The object of a Load or an Assign.
Phrase Expressions::accessed(const Expr &Access) const {
  const Expr &Object = Access.operand();
  if (!Access.Volatile && mayRewriteNeighbours(Access)) {
    const Field &Member = Object.operand().Ty->Fields[Object.Value];
    return callPhrase({llvm::formatv("gangway::bit_field<{0}, {1}, {2}>", spell(Ids, *Member.Ty),
                                     Member.BitOffset, Member.BitWidth)},
                      address(Object.operand()));
  }
  if (!Access.Volatile)
    return exact(Object);
  auto VolatileAddress = [&](const Expr &Whole) {
    Type Pointer{.Kind = TypeKind::Pointer, .Element = Whole.Ty};
    return prefixPhrase("(" + spell(Ids, Pointer, "", {.Pointee = "volatile"}) + ")",
                        address(Whole));
  };
  if (isBitField(Object))
    return {VolatileAddress(Object.operand()).at(Precedence::Postfix) + "->" +
            Ids.ofField(*Object.operand().Ty, Object.Value)};
  if (isReal(*Object.Ty) || Object.Ty->isPointer())
    return prefixPhrase("*", VolatileAddress(Object));
  return callPhrase(
      {Access.Kind == ExprKind::Load ? "gangway::load_volatile" : "gangway::volatile_target"},
      {VolatileAddress(Object)});
}

/// Gives the value that Access reads its IR type: a long double may become a double, and C++ would
/// promote a narrow bit-field to int whatever its type.
Phrase Expressions::valueRead(const Expr &Access, const Phrase &Text) const {
  const Expr &Object = Access.operand();
  bool Differs =
      Object.Ty != Access.Ty || (isBitField(Object) && rankOf(*Object.Ty) != Rank{}) ||
      (Access.Kind == ExprKind::Assign && Access.Op != Operator::None && pointsToBytes(*Object.Ty));
  return Differs ? castTo(*Access.Ty, Text) : Text;
}

// ---- Operators ----

Phrase Expressions::binary(const Expr &Node) const {
  const Expr &Left = Node.operand(), &Right = Node.operand(1);
  if (Node.Op == Operator::Comma)
    return binaryPhrase(Node.Op, discarded(Left), exact(Right));
  if (Node.Op == Operator::LogicalAnd || Node.Op == Operator::LogicalOr)
    return binaryPhrase(Node.Op, converted(Left), converted(Right));
  if (Left.Ty->isPointer())
    return pointerBinary(Node);
  // These are overloaded functions, so nothing converts their operands to one type.
  if ((Node.Op == Operator::Min || Node.Op == Operator::Max) && Node.Ty->Size >= IntBytes)
    return binaryPhrase(Node.Op, exact(Left), exact(Right));
  auto [First, Second] =
      isShift(Node.Op) ? std::pair(promoted(Left), number(Right)) : balanced(Left, Right);
  Phrase Text = binaryPhrase(Node.Op, First, Second);
  return Node.Ty->Size < IntBytes && !isComparison(Node.Op) ? castTo(*Node.Ty, Text) : Text;
}

Phrase Expressions::pointerBinary(const Expr &Node) const {
  const Expr &Left = Node.operand(), &Right = Node.operand(1);
  if (isComparison(Node.Op)) {
    bool TestsNull = Right.Kind == ExprKind::Zero && precedence(Node.Op) == Precedence::Equality;
    return binaryPhrase(Node.Op, exact(Left), TestsNull ? converted(Right) : exact(Right));
  }
  auto Operand = [&](const Expr &Part) {
    return pointsToBytes(*Part.Ty) ? prefixPhrase("(char *)", exact(Part)) : offset(Part);
  };
  Phrase Text = binaryPhrase(Node.Op, Operand(Left), Operand(Right));
  return pointsToBytes(*Node.Ty) ? castTo(*Node.Ty, Text) : Text;
}

Phrase Expressions::conditional(const Expr &Node) const {
  auto [Then, Else] = Node.Ty->Size == IntBytes && Node.Ty->Signed
                          ? std::pair(exact(Node.operand(1)), exact(Node.operand(2)))
                          : balanced(Node.operand(1), Node.operand(2));
  return conditionalPhrase(converted(Node.operand()), Then, Else);
}

Phrase Expressions::cast(const Expr &Node) const {
  const Expr &Value = Node.operand();
  if (Node.Ty->Kind == TypeKind::Void)
    return castTo(*Node.Ty, discarded(Value));
  if (Value.Kind == ExprKind::String)
    return castTo(*Node.Ty, {stringText(Value.Text)});
  // C++ refuses to narrow a pointer in one step.
  if (Value.Ty->isPointer() && Node.Ty->Kind == TypeKind::Integer && Node.Ty->Size < Value.Ty->Size)
    return castTo(*Node.Ty, prefixPhrase("(long)", exact(Value)));
  return castTo(*Node.Ty, exact(Value));
}

Phrase Expressions::assignment(const Expr &Node, Result Use) const {
  Phrase Target = accessed(Node);
  std::string Symbol = spelling(Node.Op).str();
  bool YieldsOld = Node.YieldsOld && Use == Result::Used;
  if (isIncrement(Node)) {
    if (Node.YieldsOld || Use == Result::Ignored)
      return {Target.at(Precedence::Postfix) + Symbol + Symbol};
    return prefixPhrase(Symbol + Symbol, Target);
  }
  if (Node.Op != Operator::None && pointsToBytes(*Node.Ty))
    Target = prefixPhrase("(char *&)", Target);
  if (YieldsOld)
    return callPhrase({"gangway::post_update<gangway::update::" + updateName(Node) + ">"},
                      {Target, exact(Node.operand(1))});
  Phrase Value = Node.Op == Operator::None ? converted(Node.operand(1)) : compoundOperand(Node);
  return {Target.Text + " " + Symbol + "= " + Value.at(Precedence::Assignment),
          Precedence::Assignment};
}

/// The right operand of a compound assignment, whose type takes part in choosing the arithmetic.
Phrase Expressions::compoundOperand(const Expr &Node) const {
  const Expr &Object = Node.operand(), &Value = Node.operand(1);
  if (Object.Ty->isPointer() || isShift(Node.Op))
    return number(Value);
  if (!isReal(*Object.Ty) || !isReal(*Value.Ty) || isBitField(Object) || Value.Ty->Size < IntBytes)
    return exact(Value);
  bool IsImplied = std::max(rankOf(*Object.Ty), bareRank(Value)) == rankOf(*Value.Ty);
  return IsImplied ? converted(Value) : exact(Value);
}

Phrase Expressions::atomic(const Expr &Node, Result Use) const {
  Phrase Address = address(Node.operand());
  if (Node.Operands.size() == 1)
    return callPhrase({"gangway::atomic_read"}, Address);
  std::string Name = "gangway::atomic_" + updateName(Node);
  if (Use == Result::Used)
    Name += Node.YieldsOld ? "<gangway::yield::before>" : "<gangway::yield::after>";
  return callPhrase({Name}, {Address, exact(Node.operand(1))});
}

Phrase Expressions::call(const Expr &Node) const {
  std::vector<Phrase> Arguments;
  for (auto [Number, Argument] : llvm::enumerate(Node.Operands)) {
    // Builtins are overloaded, so their arguments keep their types. They take strings as const.
    const Expr *String = Node.Kind == ExprKind::Builtin ? findString(*Argument) : nullptr;
    Arguments.push_back(Node.Callee ? boundTo(*Node.Callee->Parameters[Number], *Argument)
                        : String    ? Phrase{stringText(String->Text)}
                                    : exact(*Argument));
  }
  switch (Node.Kind) {
  case ExprKind::Aggregate:
    return callPhrase({spell(Ids, *Node.Ty)}, Arguments);
  case ExprKind::Call:
    return callPhrase({Ids.of(*Node.Callee)}, Arguments);
  case ExprKind::IndirectCall:
    return callPhrase(Arguments.front(), llvm::ArrayRef(Arguments).drop_front());
  default:
    return callPhrase({intrinsicSpelling(Node)}, Arguments);
  }
}

} // namespace gangway::emit
