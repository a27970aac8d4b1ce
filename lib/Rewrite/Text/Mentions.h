// Finds in the user's text what a clause or the plan speaks of.
#pragma once

#include "Directive/Marker.h"
#include "IR/Expr.h"

namespace clang {
class ASTContext;
class Decl;
class DeclRefExpr;
} // namespace clang

namespace gangway {

clang::SourceLocation locationOf(const Location &Where);

/// Visits Root and what is in it, parents first: the statements of directives but not their
/// clauses, and the bodies of lambdas. Visit returns whether to look inside its node.
void forEachNode(const clang::Stmt &Root, const DirectiveTable &Directives,
                 llvm::function_ref<bool(const clang::Stmt &)> Visit);

/// Whether Use is one word, which a declaration of that name would hide.
bool isPlainName(const clang::Expr &Use);

/// `values`, `this->values` and `(*this).values` do.
bool namesSameObject(const clang::Expr &Left, const clang::Expr &Right,
                     const clang::ASTContext &Context);

/// The expressions in Scope that name Object, and could name a local variable instead.
std::vector<const clang::Expr *> usesOf(const clang::Expr &Object, const clang::Stmt &Scope,
                                        const DirectiveTable &Directives,
                                        const clang::ASTContext &Context);

/// The names of variables in one statement, found in one walk.
class NameIndex {
public:
  NameIndex(const clang::Stmt &Scope, const DirectiveTable &Directives);

  /// The first expression that names Var; null if there is none.
  const clang::DeclRefExpr *findMention(const ir::Variable &Var) const {
    return First.lookup(locationOf(Var.Loc));
  }
  /// Whether the statement names something else of the same plain name.
  bool hasNamesake(const clang::DeclRefExpr &Name) const;
  /// Whether the statement declares the variable again with `extern`, which would hide a copy.
  bool declaresAgain(const clang::DeclRefExpr &Name) const {
    return Redeclared.contains(Name.getDecl()->getCanonicalDecl());
  }
  /// What usesOf gives for Name.
  std::vector<const clang::Expr *> usesOf(const clang::DeclRefExpr &Name) const;

private:
  llvm::DenseMap<clang::SourceLocation, const clang::DeclRefExpr *> First;
  llvm::DenseMap<const clang::Decl *, std::vector<const clang::Expr *>> Uses;
  llvm::SmallPtrSet<const clang::Decl *, 2> Redeclared;
};

} // namespace gangway
