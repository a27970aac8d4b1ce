#include "Rewrite/Multicore/FoldedNames.h"
#include "Rewrite/Text/Mentions.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

/// The name at the start of Object: `s` for `s.a[i]` and for `*s.p`.
const DeclRefExpr *rootOf(const Expr &Object) {
  const Expr *Inner = Object.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Inner))
    return rootOf(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Inner))
    return rootOf(*Element->getBase());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Inner))
    return rootOf(*Unary->getSubExpr());
  return dyn_cast<DeclRefExpr>(Inner);
}

class NameFinder {
public:
  NameFinder(const ValueDecl &Var, const DirectiveTable &Directives)
      : Var(Var), Directives(Directives) {}

  void note(const Stmt &Node) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Node))
      for (const Decl *Each : Declarations->decls())
        if (const auto *Holder = dyn_cast<VarDecl>(Each); Holder && Holder->hasInit())
          noteStore(*Holder, Holder->getType(), *Holder->getInit());
    const auto *Store = dyn_cast<BinaryOperator>(&Node);
    if (Store && Store->isAssignmentOp())
      if (const DeclRefExpr *Root = rootOf(*Store->getLHS()))
        noteStore(*Root->getDecl(), Store->getType(), *Store->getRHS());
    if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
      for (const Expr *Argument : Call->arguments())
        noteArgument(*Argument, *Call);
      if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Call))
        noteArgument(*Method->getImplicitObjectArgument(), *Call);
    }
  }

  const ValueDecl *firstIn(const Stmt &Code) const {
    const ValueDecl *Found = nullptr;
    forEachNode(Code, Directives, [&](const Stmt &Node) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(&Node); Name && Names.contains(Name->getDecl()))
        Found = Name->getDecl();
      return !Found;
    });
    return Found;
  }

private:
  /// A callee such as `operator=` may store one of its arguments in what another refers to.
  void noteArgument(const Expr &Argument, const CallExpr &Call) {
    const QualType Target =
        Argument.isGLValue() ? Argument.getType() : Argument.getType()->getPointeeType();
    if (const DeclRefExpr *Root = rootOf(Argument);
        Root && !Target.isNull() && !Target.isConstQualified())
      noteStore(*Root->getDecl(), Target, Call);
  }

  void noteStore(const ValueDecl &Holder, QualType Stored, const Expr &Value) {
    if (Stored->isArithmeticType() || &Holder == &Var || !(firstIn(Value) || takesAddress(Value)))
      return;
    Names.insert(&Holder);
    if (const auto *Whole = dyn_cast<DecompositionDecl>(&Holder))
      Names.insert_range(Whole->bindings());
  }

  /// Whether Value names Var for anything but to read it.
  bool takesAddress(const Expr &Value) const {
    llvm::SmallPtrSet<const Expr *, 8> Read;
    bool Takes = false;
    forEachNode(Value, Directives, [&](const Stmt &Node) {
      if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node);
          Cast && Cast->getCastKind() == CK_LValueToRValue)
        Read.insert(rootOf(*Cast->getSubExpr()));
      const auto *Name = dyn_cast<DeclRefExpr>(&Node);
      Takes |= Name && declaresSameEntity(Name->getDecl(), &Var) && !Read.contains(Name);
      return true;
    });
    return Takes;
  }

  const ValueDecl &Var;
  const DirectiveTable &Directives;
  llvm::SmallPtrSet<const ValueDecl *, 8> Names;
};

} // namespace

const ValueDecl *findOtherName(const ValueDecl &Var, const Stmt &Region, const Stmt &Loop,
                               const DirectiveTable &Directives) {
  NameFinder Finder(Var, Directives);
  forEachNode(Region, Directives, [&](const Stmt &Node) {
    Finder.note(Node);
    return &Node != &Loop;
  });
  return Finder.firstIn(Loop);
}

} // namespace gangway
