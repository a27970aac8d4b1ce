// C's rules for operators, shared by those who build expressions and those who print them.
#pragma once

#include "IR/Module.h"

namespace gangway::ir {

/// From the loosest binding to the tightest.
enum class Precedence {
  Comma,
  Assignment, ///< And the conditional operator.
  LogicalOr,
  LogicalAnd,
  Or,
  Xor,
  And,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Prefix,
  Postfix,
};

Precedence precedence(Operator Op);
Precedence tighter(Precedence Binding);
bool isComparison(Operator Op);
bool isShift(Operator Op);

/// The text of an expression, and how tightly its outermost operator binds.
struct Phrase {
  std::string Text;
  Precedence Binding = Precedence::Postfix;

  /// In parentheses if it binds more loosely than Needed.
  std::string at(Precedence Needed) const { return Binding < Needed ? "(" + Text + ")" : Text; }
};

Phrase prefixPhrase(llvm::StringRef Symbol, const Phrase &Operand);
/// Adds the parentheses that C needs, and those that compilers warn about: `(a & b) | c`.
Phrase binaryPhrase(Operator Op, const Phrase &Left, const Phrase &Right);
Phrase conditionalPhrase(const Phrase &Condition, const Phrase &Then, const Phrase &Else);
Phrase callPhrase(const Phrase &Callee, llvm::ArrayRef<Phrase> Arguments);
/// `a, b, c`
std::string listText(llvm::ArrayRef<Phrase> Items);

/// The shortest decimal text that reads back as the finite Value in the floating type Ty.
std::string floatText(const Type &Ty, double Value);
/// A string literal.
std::string stringText(llvm::StringRef Text);
/// Whether the Assign is `x++`, `++x`, `x--` or `--x`.
bool isIncrement(const Expr &Assignment);

} // namespace gangway::ir
