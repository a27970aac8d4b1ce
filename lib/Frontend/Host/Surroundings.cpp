#include "Frontend/Host/Surroundings.h"
#include "Directive/Grammar.h"
#include "Directive/Report.h"
#include "Frontend/Clauses/ItemForms.h"
#include "Frontend/Lower/Privates.h"
#include "IR/Printer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gangway {
namespace {

using enum ClauseKind;

/// The variable whose element Object is, through any number of subscripts.
const ValueDecl *subscriptedVariable(const Expr &Object) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Object.IgnoreParenImpCasts());
  if (!Element)
    return nullptr;
  const auto *Name = dyn_cast<DeclRefExpr>(Element->getBase()->IgnoreParenImpCasts());
  return Name ? Name->getDecl() : subscriptedVariable(*Element->getBase());
}

const Expr *findStoreToElement(const Stmt &Code, const ValueDecl &Array) {
  if (const auto *Store = dyn_cast<BinaryOperator>(&Code);
      Store && Store->isAssignmentOp() &&
      declaresSameEntity(subscriptedVariable(*Store->getLHS()), &Array))
    return Store;
  for (const Stmt *Part : partsOf(Code))
    if (const Expr *Store = findStoreToElement(*Part, Array))
      return Store;
  return nullptr;
}

/// The member of `*this` that Node names; null if it is anything else.
const ValueDecl *ownMember(const Stmt &Node) {
  const auto *Member = dyn_cast<MemberExpr>(&Node);
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? Member->getMemberDecl()
             : nullptr;
}

/// Where Code names Field, if it is InMethod; otherwise, where a method that it calls on `this`
/// does.
const Stmt *findUseInMethod(const Stmt &Code, const ValueDecl &Field, bool InMethod,
                            llvm::SmallPtrSetImpl<const Stmt *> &Seen) {
  const ValueDecl *Member = ownMember(Code);
  if (InMethod && Member == &Field)
    return &Code;
  if (const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Member);
      Method && Method->getBody() && Seen.insert(Method->getBody()).second)
    return findUseInMethod(*Method->getBody(), Field, /*InMethod=*/true, Seen);
  for (const Stmt *Part : partsOf(Code))
    if (const Stmt *Use = findUseInMethod(*Part, Field, InMethod, Seen))
      return Use;
  return nullptr;
}

class SurroundingsChecker {
public:
  explicit SurroundingsChecker(const Occurrence &Checked)
      : Here(Checked), Report(Checked.Function->getASTContext().getDiagnostics()) {}

  bool run() {
    const unsigned Before = Report.errorCount();
    for (const Clause &Each : Here.directive().Clauses)
      for (const ClauseItem &Item : Each.Items) {
        if (Each.Kind == Private || Each.Kind == Reduction)
          checkMember(Each, Item);
        const ValueDecl *Var = findRoot(Here.Found, Each, Item).Var;
        if (Var && Each.Kind == Reduction)
          checkReduction(Each, Item, *Var);
        else if (Var && Here.directive().Kind == DirectiveKind::Declare)
          checkDeclare(Each, Item, *Var);
        else if (Var && Each.Modifiers.ReadOnly && isCompute(Here.directive().Kind))
          checkReadOnly(Item, *Var);
      }
    return Report.errorCount() == Before;
  }

private:
  /// The first clause of Other that is one of Kinds and has an item like Item, but not Item itself.
  static const Clause *findClause(const Occurrence &Other, ClauseSet Kinds, const ClauseItem &Item,
                                  const ValueDecl &Var) {
    for (const Clause &Each : Other.directive().Clauses)
      for (const ClauseItem &Candidate : Each.Items) {
        if (&Candidate == &Item)
          return nullptr;
        if (Kinds.contains(Each.Kind) && Candidate.Text == Item.Text &&
            findRoot(Other.Found, Each, Candidate).Var == &Var)
          return &Each;
      }
    return nullptr;
  }

  void checkReduction(const Clause &Owner, const ClauseItem &Item, const ValueDecl &Var) const {
    if (isLoop(Here.directive().Kind) && Var.getName() == Item.Text &&
        lowering::LoopNest(*Here.Found.Body, 1).advances(Var))
      Report.error(Item.Base.Loc, "cannot reduce '" + Item.Text + "', which counts the loop");
    for (const Occurrence *Outer = Here.Enclosing; Outer; Outer = Outer->Enclosing) {
      const Clause *Other = findClause(*Outer, {Private, Firstprivate, Reduction}, Item, Var);
      if (!Other)
        continue;
      if (Other->Kind == Reduction && Other->Op != Owner.Op) {
        Report.error(Item.Base.Loc, "'" + Item.Text + "' is reduced with '" +
                                        ir::spelling(Owner.Op) + "' inside a reduction with '" +
                                        ir::spelling(Other->Op) + "'");
        Report.note(Other->Loc, "the outer reduction is here");
      }
      return;
    }
  }

  void checkDeclare(const Clause &Owner, const ClauseItem &Item, const ValueDecl &Var) const {
    constexpr ClauseSet Allocating{Copy, Copyin, Copyout, Create, DeviceResident};
    for (const Occurrence *Other = &Here; Other && Allocating.contains(Owner.Kind);
         Other = Other->Enclosing) {
      const Clause *Earlier = Other->directive().Kind == DirectiveKind::Declare
                                  ? findClause(*Other, Allocating, Item, Var)
                                  : nullptr;
      if (!Earlier)
        continue;
      Report.error(Item.Base.Loc, "'" + Item.Text + "' is already declared with clause '" +
                                      spelling(Earlier->Kind) + "'");
      return Report.note(Earlier->Loc, "the earlier clause is here");
    }
    const auto *Global = dyn_cast<VarDecl>(&Var);
    if (Global && Global->hasGlobalStorage() && !Global->isStaticLocal() &&
        (Owner.Kind == Copy || Owner.Kind == Copyout))
      Report.warning(Item.Base.Loc,
                     "'" + Var.getName() + "' is not declared in this function, so clause '" +
                         spelling(Owner.Kind) + "' belongs on a 'data' construct; it acts as one");
  }

  void checkMember(const Clause &Owner, const ClauseItem &Item) const {
    const ValueDecl *Field = ownMember(*Here.Found[Item.Base].IgnoreParenImpCasts());
    if (!isa_and_nonnull<FieldDecl>(Field))
      return;
    llvm::SmallPtrSet<const Stmt *, 8> Seen;
    if (const Stmt *Use = findUseInMethod(*Here.Found.Body, *Field, /*InMethod=*/false, Seen)) {
      Report.warning(Item.Base.Loc, "a method that is called here uses the member '" + Item.Text +
                                        "' itself, which need not be the copy that clause '" +
                                        spelling(Owner.Kind) + "' makes; pass it as an argument");
      Report.note(Use->getBeginLoc(), "the method uses it here");
    }
  }

  /// Only a warning, since the element may lie outside the section.
  void checkReadOnly(const ClauseItem &Item, const ValueDecl &Var) const {
    if (const Expr *Store = findStoreToElement(*Here.Found.Body, Var)) {
      Report.warning(Store->getExprLoc(),
                     "this assigns to '" + Var.getName() + "', which is 'readonly'");
      Report.note(Item.Base.Loc, "the clause is here");
    }
  }

  const Occurrence &Here;
  Reporter Report;
};

} // namespace

bool checkSurroundings(const Occurrence &Checked) { return SurroundingsChecker(Checked).run(); }

void warnOfIdleLoop(Occurrence &Checked, bool IsOnDevice, const DirectiveTable &Directives) {
  const FunctionDecl &Function = *Checked.Function;
  const ASTContext &Context = Function.getASTContext();
  // Another file may call a header's function from device code.
  const bool IsOwn = Context.getSourceManager().isInMainFile(Function.getLocation()) &&
                     !Function.isTemplateInstantiation() && !Function.isInlined();
  const bool IsOutermost =
      !Checked.Enclosing || Checked.Enclosing->directive().Kind != DirectiveKind::Loop;
  if (Checked.directive().Kind == DirectiveKind::Loop && !Checked.region() && IsOutermost &&
      IsOwn && !IsOnDevice && !Directives.findRoutine(Function) && !Checked.directive().find(Seq))
    Reporter(Context.getDiagnostics())
        .warning(Checked.directive().Loc,
                 "this 'loop' directive is in no compute construct or routine, so the loop runs on "
                 "the host; did you mean 'parallel loop'?");
}

} // namespace gangway
