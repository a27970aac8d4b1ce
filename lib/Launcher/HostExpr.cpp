#include "Launcher/HostExpr.h"

#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"
#include "Launcher/Launchers.h"

namespace gangway {

using namespace ir;

namespace {

std::string converted(const Type &Ty, const std::string &Text) {
  return ("(" + hostType(Ty) + ")" + Text).str();
}

std::string integerText(const Expr &Value) {
  if (Value.Value == INT64_MIN)
    return converted(*Value.Ty, "0x8000000000000000ULL");
  std::string Digits = std::to_string(Value.Value);
  if (Value.Value < 0)
    Digits = "(" + Digits + ")";
  bool IsInt = Value.Ty->Kind == TypeKind::Bool || (Value.Ty->Size == 4 && Value.Ty->Signed);
  return IsInt ? Digits : converted(*Value.Ty, Digits);
}

std::string offsetBy(const std::string &Address, llvm::StringRef Sign, const std::string &Count,
                     uint64_t Size) {
  return llvm::formatv("(gangway_word)((gangway_size){0} {1} (gangway_size){2} * {3})", Address,
                       Sign, Count, Size);
}

bool mayOverflow(const Expr &Value) {
  if (!Value.Ty->isInteger() || !Value.Ty->Signed)
    return false;
  if (Value.Op == Operator::Divide || Value.Op == Operator::Remainder)
    return constantValue(Value.operand(1)).value_or(-1) == -1;
  return llvm::is_contained(
      {Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Negate}, Value.Op);
}

std::string binaryText(const HostScope &Scope, const Expr &Value) {
  const Expr &Left = Value.operand(0), &Right = Value.operand(1);
  std::string First = Scope.value(Left), Second = Scope.value(Right);
  llvm::StringRef Sign = spelling(Value.Op);
  if (Left.Ty->isPointer() && (Value.Op == Operator::Add || Value.Op == Operator::Subtract)) {
    uint64_t Size = std::max<uint64_t>(Left.Ty->Element->Size, 1);
    if (Right.Ty->isPointer())
      return llvm::formatv("(({0} - {1}) / {2})", First, Second, Size);
    return offsetBy(First, Sign, Second, Size);
  }
  if (Value.Op == Operator::Min || Value.Op == Operator::Max)
    return llvm::formatv("gangway_wide_{0}({1}, {2})", Sign, First, Second);
  if (isShift(Value.Op) && !constantValue(Right))
    Second = llvm::formatv("({0} & {1})", Second, 8 * Value.Ty->Size - 1);
  if (Value.Op == Operator::ShiftLeft)
    return converted(*Value.Ty, llvm::formatv("((gangway_size){0} << {1})", First, Second));
  if (mayOverflow(Value))
    First = "(gangway_wide)" + First;
  if ((Value.Op == Operator::Divide || Value.Op == Operator::Remainder) && Value.Ty->isInteger() &&
      constantValue(Right).value_or(0) == 0)
    return llvm::formatv("({2} ? {0} {1} {2} : 0)", First, Sign, Second);
  // The program may have asked for floating-point exceptions to trap.
  if (Value.Ty->isFloating() && Scope.IsWary)
    return converted(*Value.Ty,
                     llvm::formatv("gangway_quietly({0}, '{1}', {2})", First, Sign, Second));
  return llvm::formatv("({0} {1} {2})", First, Sign, Second);
}

std::string walkText(const Expr &Object, const std::string &Address) {
  if (Object.Ty->isPointer() && !isInHeader(Object))
    return "gangway_walk_pointer(gangway_walk, " + Address + ")";
  return llvm::formatv("gangway_walk_load(gangway_walk, {0}, {1}, {2})", Address, Object.Ty->Size,
                       isInHeader(Object) ? 1 : 0);
}

std::string loadText(const HostScope &Scope, const Expr &Object) {
  for (const auto &[Operand, Local] : Scope.Current)
    if (equal(*Operand, Object))
      return Local;
  if (Object.Kind == ExprKind::Variable)
    if (auto Found = Scope.Values.find(Object.Var); Found != Scope.Values.end())
      return converted(*Object.Ty, Found->second);
  std::string Address = Scope.address(Object);
  if (const Variable *Whole = containingVariable(Object);
      Scope.IsReadByWalk && (!Whole || Scope.IsReadByWalk(Whole)))
    return converted(*Object.Ty, walkText(Object, Address));
  if (!Scope.IsWary || containingVariable(Object)) {
    std::string Load = ("*(" + hostType(*Object.Ty) + " *)" + Address).str();
    const Variable *Whole = containingVariable(Object);
    if (!Whole || !isInMemory(Object) || Whole->Ty->Size < Object.Ty->Size)
      return Load;
    // A subscript that the region never uses may lie anywhere.
    return llvm::formatv("((gangway_size){0} - (gangway_size){1} <= {2} ? {3} : 0)", Address,
                         Scope.Addresses.lookup(Whole), Whole->Ty->Size - Object.Ty->Size, Load);
  }
  if (Object.Ty->isFloating())
    return "0";
  return converted(*Object.Ty,
                   llvm::formatv("gangway_region_peek(&gangway_compute, (void *){0}, {1})", Address,
                                 Object.Ty->Size));
}

} // namespace

llvm::StringRef hostType(const Type &Ty) {
  if (Ty.isFloating())
    return Ty.Size == 4 ? "float" : "double";
  bool Signed = Ty.Signed || Ty.isPointer();
  switch (Ty.Size) {
  case 1:
    return Signed ? "signed char" : "unsigned char";
  case 2:
    return Signed ? "short" : "unsigned short";
  case 4:
    return Signed ? "int" : "unsigned";
  default:
    return Signed ? "gangway_word" : "gangway_size";
  }
}

void HostScope::addCaptures(const Region &Region) {
  for (const Capture &Each : Region.Captures)
    (Each.IsValue ? Values : Addresses)[Each.Var] = inputWord(Each.Source);
}

std::string HostScope::address(const Expr &Object) const {
  switch (Object.Kind) {
  case ExprKind::Variable:
    assert(Addresses.contains(Object.Var) && "the plan only uses variables that the host has");
    return Addresses.lookup(Object.Var);
  case ExprKind::Dereference:
    return value(Object.operand());
  case ExprKind::Member:
    return llvm::formatv("({0} + {1})", address(Object.operand()),
                         Object.operand().Ty->Fields[Object.Value].BitOffset / 8);
  case ExprKind::Index: {
    const Expr &Base = Object.operand();
    return offsetBy(Base.Ty->isArray() ? address(Base) : value(Base), "+", value(Object.operand(1)),
                    Object.Ty->Size);
  }
  default:
    llvm_unreachable("only an lvalue has an address");
  }
}

std::string HostScope::isFlag(const Variable &Var) const {
  return "(gangway_size)" +
         loadText(*this, {.Kind = ExprKind::Variable, .Ty = Var.Ty, .Var = &Var}) + " <= 1";
}

std::string HostScope::rangeOf(llvm::StringRef Base, const InferredSection &Section,
                               uint64_t Stride, llvm::StringRef Otherwise) const {
  const std::string Range =
      llvm::formatv("gangway_range_of({0}, (gangway_wide){1} * {3}, (gangway_wide){2} * {3})", Base,
                    value(*Section.Lower), value(*Section.Length), Stride);
  return Section.Holds ? llvm::formatv("({0} ? {1} : {2})", value(*Section.Holds), Range, Otherwise)
                       : Range;
}

std::string HostScope::value(const Expr &Value) const {
  switch (Value.Kind) {
  case ExprKind::Integer:
    return integerText(Value);
  case ExprKind::Zero:
    return converted(*Value.Ty, "0");
  case ExprKind::Float:
    return converted(*Value.Ty, llvm::formatv("({0:e17})", Value.Real));
  case ExprKind::Load:
    return loadText(*this, Value.operand());
  case ExprKind::AddressOf:
    return address(Value.operand());
  case ExprKind::Unary:
    return llvm::formatv("({0}{1}{2})", spelling(Value.Op),
                         mayOverflow(Value) ? "(gangway_wide)" : "", value(Value.operand()));
  case ExprKind::Binary:
    return binaryText(*this, Value);
  case ExprKind::Conditional:
    return llvm::formatv("({0} ? {1} : {2})", value(Value.operand(0)), value(Value.operand(1)),
                         value(Value.operand(2)));
  case ExprKind::Call: {
    assert(IsReadByWalk && "only the bounds of parts scan arrays; see LoadedBounds.h");
    const Type &Element = *Value.operand().Ty->Element;
    return llvm::formatv(
        "gangway_walk_extremes(gangway_walk, {0}, (gangway_word){1}, {2}, {3}, {4}).{5}",
        value(Value.operand(0)), value(Value.operand(1)), value(Value.operand(2)), Element.Size,
        Element.Signed ? 1 : 0, Value.Callee->Name);
  }
  case ExprKind::Cast:
    if (Value.Ty->Kind == TypeKind::Bool)
      return "(" + value(Value.operand()) + " != 0)";
    if (Value.Ty->isInteger() && Value.operand().Ty->isFloating())
      return converted(*Value.Ty, "gangway_truncate(" + value(Value.operand()) + ")");
    return converted(*Value.Ty, value(Value.operand()));
  default:
    llvm_unreachable("the plan only asks for what the host can work out");
  }
}

} // namespace gangway
