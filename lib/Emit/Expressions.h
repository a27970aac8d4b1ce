// Expressions as CUDA spells them. The IR states every conversion; the text leaves out those that
// C++ makes by itself, so how an expression is printed depends on where it stands.
#pragma once

#include "Emit/Constness.h"
#include "Emit/Names.h"
#include "IR/Syntax.h"

namespace gangway::emit {

class Expressions {
public:
  Expressions(const ir::Module &M, const Names &Ids, const Constness &Consts)
      : M(M), Ids(Ids), Consts(Consts) {}

  /// Text of exactly Node's type.
  ir::Phrase exact(const ir::Expr &Node) const;
  /// For a place that converts to Node's type: an initializer, an argument, a returned value.
  ir::Phrase converted(const ir::Expr &Node) const;
  /// The same, for the initial value of a local or a parameter.
  ir::Phrase boundTo(const ir::Variable &Var, const ir::Expr &Node) const;
  /// For a place that ignores the value.
  ir::Phrase discarded(const ir::Expr &Node) const;
  /// For a place that wants only an integer's value: a shift, a count, a case.
  ir::Phrase number(const ir::Expr &Node) const;

private:
  enum class Result { Used, Ignored };

  ir::Phrase castTo(const ir::Type &Ty, const ir::Phrase &Value) const;
  ir::Phrase constant(const ir::Expr &Node) const;
  ir::Phrase variable(const ir::Variable &Var) const;
  ir::Phrase element(const ir::Expr &Node) const;
  ir::Phrase member(const ir::Expr &Node) const;
  ir::Phrase address(const ir::Expr &Object) const;
  ir::Phrase omittedAddress(const ir::Expr &Member, const ir::Type &Pointee) const;
  ir::Phrase accessed(const ir::Expr &Access) const;
  ir::Phrase valueRead(const ir::Expr &Access, const ir::Phrase &Text) const;
  ir::Phrase offset(const ir::Expr &Node) const;
  ir::Phrase promoted(const ir::Expr &Node) const;
  std::pair<ir::Phrase, ir::Phrase> balanced(const ir::Expr &Left, const ir::Expr &Right) const;
  ir::Phrase binary(const ir::Expr &Node) const;
  ir::Phrase pointerBinary(const ir::Expr &Node) const;
  ir::Phrase conditional(const ir::Expr &Node) const;
  ir::Phrase cast(const ir::Expr &Node) const;
  ir::Phrase assignment(const ir::Expr &Node, Result Use) const;
  ir::Phrase compoundOperand(const ir::Expr &Node) const;
  ir::Phrase atomic(const ir::Expr &Node, Result Use) const;
  ir::Phrase call(const ir::Expr &Node) const;

  const ir::Module &M;
  const Names &Ids;
  const Constness &Consts;
};

} // namespace gangway::emit
