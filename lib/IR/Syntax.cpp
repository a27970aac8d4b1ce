#include "IR/Syntax.h"
#include "IR/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>

namespace gangway::ir {

Precedence precedence(Operator Op) {
  switch (Op) {
  case Operator::None:
    return Precedence::Assignment;
  case Operator::Negate:
  case Operator::Not:
  case Operator::Complement:
    return Precedence::Prefix;
  case Operator::Min:
  case Operator::Max:
    return Precedence::Postfix;
  case Operator::Add:
  case Operator::Subtract:
    return Precedence::Sum;
  case Operator::Multiply:
  case Operator::Divide:
  case Operator::Remainder:
    return Precedence::Product;
  case Operator::ShiftLeft:
  case Operator::ShiftRight:
    return Precedence::Shift;
  case Operator::And:
    return Precedence::And;
  case Operator::Or:
    return Precedence::Or;
  case Operator::Xor:
    return Precedence::Xor;
  case Operator::LogicalAnd:
    return Precedence::LogicalAnd;
  case Operator::LogicalOr:
    return Precedence::LogicalOr;
  case Operator::Less:
  case Operator::LessEqual:
  case Operator::Greater:
  case Operator::GreaterEqual:
    return Precedence::Relation;
  case Operator::Equal:
  case Operator::NotEqual:
    return Precedence::Equality;
  case Operator::Comma:
    return Precedence::Comma;
  }
  llvm_unreachable("unknown operator");
}

Precedence tighter(Precedence Binding) {
  return static_cast<Precedence>(static_cast<int>(Binding) + 1);
}

bool isComparison(Operator Op) {
  return precedence(Op) == Precedence::Relation || precedence(Op) == Precedence::Equality;
}

bool isShift(Operator Op) { return precedence(Op) == Precedence::Shift; }

/// How tightly an operand of another operator must bind for a reader to need no parentheses.
static Precedence plainlyTighter(Precedence Binding) {
  switch (Binding) {
  case Precedence::LogicalOr:
  case Precedence::LogicalAnd:
    return Precedence::Equality;
  case Precedence::Or:
  case Precedence::Xor:
  case Precedence::And:
  case Precedence::Shift:
    return Precedence::Prefix;
  case Precedence::Equality:
    return Precedence::Shift;
  default:
    return tighter(Binding);
  }
}

Phrase prefixPhrase(llvm::StringRef Symbol, const Phrase &Operand) {
  bool WouldMerge = Symbol == "-" && Operand.Text.starts_with('-');
  return {Symbol.str() + Operand.at(WouldMerge ? Precedence::Postfix : Precedence::Prefix),
          Precedence::Prefix};
}

Phrase binaryPhrase(Operator Op, const Phrase &Left, const Phrase &Right) {
  Precedence Binding = precedence(Op);
  if (Op == Operator::Comma)
    return {Left.Text + ", " + Right.Text, Binding};
  if (Op == Operator::Min || Op == Operator::Max)
    return callPhrase({spelling(Op).str()}, {Left, Right});
  bool Chains = Left.Binding == Binding && !isComparison(Op);
  return {Left.at(Chains ? Binding : plainlyTighter(Binding)) + " " + spelling(Op).str() + " " +
              Right.at(plainlyTighter(Binding)),
          Binding};
}

Phrase conditionalPhrase(const Phrase &Condition, const Phrase &Then, const Phrase &Else) {
  return {Condition.at(Precedence::LogicalOr) + " ? " + Then.at(Precedence::LogicalOr) + " : " +
              Else.at(Precedence::LogicalOr),
          Precedence::Assignment};
}

std::string listText(llvm::ArrayRef<Phrase> Items) {
  std::string Text;
  llvm::ListSeparator Separator;
  for (const Phrase &Item : Items)
    Text += llvm::StringRef(Separator).str() + Item.at(Precedence::Assignment);
  return Text;
}

Phrase callPhrase(const Phrase &Callee, llvm::ArrayRef<Phrase> Arguments) {
  return {Callee.at(Precedence::Postfix) + "(" + listText(Arguments) + ")"};
}

std::string floatText(const Type &Ty, double Value) {
  std::array<char, 32> Digits{};
  char *First = Digits.data(), *Last = First + Digits.size();
  bool IsSingle = Ty.Size == 4;
  Last = IsSingle ? std::to_chars(First, Last, static_cast<float>(Value)).ptr
                  : std::to_chars(First, Last, Value).ptr;
  std::string Text(First, Last);
  if (!std::isfinite(Value))
    return Text;
  if (Text.find_first_of(".e") == std::string::npos)
    Text += ".0";
  return IsSingle ? Text + "f" : Text;
}

std::string stringText(llvm::StringRef Text) {
  std::string Literal;
  llvm::raw_string_ostream Out(Literal);
  Out << '"';
  for (char C : Text) {
    // The second of two question marks is escaped so that it cannot start a trigraph.
    if (C == '?' && Literal.back() == '?')
      Out << '\\';
    Out.write_escaped(llvm::StringRef(&C, 1));
  }
  Out << '"';
  return Literal;
}

bool isIncrement(const Expr &Assignment) {
  if (Assignment.Op != Operator::Add && Assignment.Op != Operator::Subtract)
    return false;
  const Expr &Step = Assignment.operand(1);
  const Type &Target = *Assignment.operand().Ty;
  if (Step.Kind == ExprKind::Float)
    return Step.Real == 1 && Step.Ty == &Target;
  return Step.Kind == ExprKind::Integer && Step.Value == 1 &&
         (Target.Kind == TypeKind::Integer || Target.Kind == TypeKind::Float ||
          (Target.isPointer() && Target.Element->Size != 0));
}

} // namespace gangway::ir
