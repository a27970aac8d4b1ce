// Copies Flang's symbols and typed expressions into a Tree. Each symbol, scope and type is copied
// once, when it is first asked for.
#pragma once

#include "Fortran/Flang/Headers.h"
#include "Fortran/Tree.h"

namespace gangway::fortran {

namespace evaluate = Fortran::evaluate;
namespace parser = Fortran::parser;
namespace semantics = Fortran::semantics;

class Converter {
public:
  Converter(semantics::SemanticsContext &Analysed, Tree &Into) : Context(Analysed), Result(Into) {}

  semantics::SemanticsContext &Context;
  Tree &Result;

  // Symbols.cpp has these.
  Position begin(parser::CharBlock Text) const;
  Position end(parser::CharBlock Text) const;
  const Symbol *symbol(const semantics::Symbol &Named);
  /// Null for a scope that the Tree does not have, such as the global one.
  Scope *scope(const semantics::Scope &Source);
  /// Copies all the scopes in Source too, with all their symbols.
  void fillScopes(const semantics::Scope &Source);
  Type type(const std::optional<evaluate::DynamicType> &Source);

  // Expressions.cpp has these.
  const Expr *make(Expr Node) { return &Result.Exprs.emplace_back(std::move(Node)); }
  /// Null gives an Unsupported expression.
  const Expr *expression(const semantics::SomeExpr *Source);
  const Expr *expression(const semantics::SubscriptIntExpr &Source);
  const Expr *call(const evaluate::ProcedureRef &Source);
  const Expr *name(const semantics::Symbol &Named);

  // Statements.cpp has this.
  void fillBodies(const parser::Program &Source);

private:
  const DerivedType *derivedType(const semantics::DerivedTypeSpec &Source);
  void describeObject(const semantics::Symbol &Source, Symbol &Own);
  void describeProcedure(const semantics::Symbol &Source, Symbol &Own);

  std::map<const semantics::Symbol *, const Symbol *> Symbols;
  std::map<const semantics::Scope *, Scope *> Scopes;
  std::map<const semantics::Scope *, const DerivedType *> Types;
};

} // namespace gangway::fortran
