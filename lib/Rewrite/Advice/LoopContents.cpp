#include "Rewrite/Advice/LoopContents.h"
#include "IR/Walk.h"
#include "Plan/Plan.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

/// Calls nest no deeper, and no more of them are followed, so that the search stays short.
constexpr unsigned DeepestCall = 4, MostCalls = 200;

std::optional<ir::DataAction> copyingAction(ClauseKind Kind) {
  if (Kind == ClauseKind::Copy)
    return ir::DataAction::Copy;
  if (Kind == ClauseKind::Copyin)
    return ir::DataAction::Copyin;
  return Kind == ClauseKind::Copyout ? std::optional(ir::DataAction::Copyout) : std::nullopt;
}

const ValueDecl *findNamed(const Stmt &Code, StringRef Name, SourceLocation Start) {
  if (const auto *Use = dyn_cast<DeclRefExpr>(&Code)) {
    const ValueDecl *Named = Use->getDecl();
    return Named->getIdentifier() && Named->getName() == Name &&
                   Named->getASTContext().getSourceManager().isBeforeInTranslationUnit(
                       Named->getLocation(), Start)
               ? Named
               : nullptr;
  }
  for (const Stmt *Part : partsOf(Code))
    if (const ValueDecl *Named = findNamed(*Part, Name, Start))
      return Named;
  return nullptr;
}

bool isInLibrary(const FunctionDecl &Callee) {
  return Callee.getBuiltinID() != 0 ||
         Callee.getASTContext().getSourceManager().isInSystemHeader(Callee.getLocation());
}

class Examiner {
public:
  Examiner(const OccurrenceMap &Occurrences, const ModulePlan &Plan)
      : Occurrences(Occurrences), Plan(Plan) {}

  void visit(const Stmt &Node) {
    if (const Occurrence *Directive = Occurrences.lookup(&Node))
      return visitDirective(*Directive);
    if (const auto *Value = dyn_cast<Expr>(&Node); Value && !resolve(*Value).empty())
      return Result.Touched.push_back(resolve(*Value));
    if (const auto *Call = dyn_cast<CallExpr>(&Node); Call && follow(*Call))
      return;
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Node); Binary && Binary->isAssignmentOp()) {
      if (Binary->getOpcode() == BO_Assign && link(resolve(*Binary->getLHS()), *Binary->getRHS()))
        return;
      Result.Assigned.push_back(resolve(*Binary->getLHS()));
    }
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Node);
        Unary && (Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf))
      Result.Assigned.push_back(resolve(*Unary->getSubExpr()));
    if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
      return visitDeclaration(*Declaration);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
      visit(*Lambda->getBody());
    Result.HasJumpOut |= Depth == 0 && isa<ReturnStmt, GotoStmt, IndirectGotoStmt>(Node);
    for (const Stmt *Part : partsOf(Node))
      visit(*Part);
  }

  LoopContents Result;

private:
  Path resolve(Path Own) const {
    const auto Bound = Own.empty() ? Arguments.end() : Arguments.find(Own.front());
    if (Bound == Arguments.end())
      return Own;
    Path Outer = Bound->second;
    llvm::append_range(Outer, llvm::drop_begin(Own));
    return Outer;
  }
  Path resolve(const Expr &Node) const { return resolve(pathOf(Node)); }

  bool link(const Path &Target, const Expr &Value) {
    if (Target.empty() || !Target.back()->getType()->isPointerType() || resolve(Value).empty())
      return false;
    Result.Swapped.emplace_back(Target, resolve(Value));
    return true;
  }

  void visitDeclaration(const DeclStmt &Declaration) {
    for (const Decl *Each : Declaration.decls())
      if (const auto *Var = dyn_cast<VarDecl>(Each)) {
        Result.Assigned.push_back({Var});
        if (Var->getInit() && !link({Var}, *Var->getInit()))
          visit(*Var->getInit());
      }
  }

  /// Returns whether that has accounted for the arguments.
  bool follow(const CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (Callee && isInLibrary(*Callee))
      return Callee->getIdentifier() && Callee->getName() == "swap" && Call.getNumArgs() == 2 &&
             link(resolve(*Call.getArg(0)), *Call.getArg(1));
    const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
    const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
    const bool IsOnThis =
        Method && Method->getImplicitObjectArgument() &&
        isa<CXXThisExpr>(Method->getImplicitObjectArgument()->IgnoreParenImpCasts());
    if (!Definition || !Definition->getBody() || Definition->getNumParams() != Call.getNumArgs() ||
        (isa<CXXMethodDecl>(Definition) && !IsOnThis) || Depth == DeepestCall ||
        ++Calls > MostCalls) {
      Result.CallsUnseen = true;
      return false;
    }
    auto Inner = Arguments;
    for (auto [Parameter, Argument] : llvm::zip(Definition->parameters(), Call.arguments())) {
      Inner[Parameter] = resolve(*Argument);
      if (!Inner[Parameter].empty())
        continue;
      Inner.erase(Parameter);
      visit(*Argument);
      if (!Argument->isEvaluatable(Definition->getASTContext()) ||
          Argument->getType()->isPointerType())
        Result.Assigned.push_back({Parameter});
    }
    const llvm::SaveAndRestore Bindings(Arguments, Inner);
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    visit(*Definition->getBody());
    return true;
  }

  void collectPaths(const Stmt &Node, std::vector<Path> &Paths) const {
    if (const auto *Value = dyn_cast<Expr>(&Node); Value && !resolve(*Value).empty())
      return Paths.push_back(resolve(*Value));
    for (const Stmt *Part : partsOf(Node))
      collectPaths(*Part, Paths);
  }

  void visitDirective(const Occurrence &Found) {
    const Directive &Written = Found.directive();
    const bool HoldsData = isCompute(Written.Kind) || Written.Kind == DirectiveKind::Data;
    if (!HoldsData || !Found.Construct || Written.find(ClauseKind::If)) {
      for (const Expr *Each : Found.Found.Expressions)
        visit(*Each);
      if (Found.Found.Body)
        visit(*Found.Found.Body);
      return;
    }
    const size_t HeldBefore = Held.size();
    for (const Clause &Each : Written.Clauses)
      for (const ClauseItem &Item : Each.Items)
        visitItem(Found, Each, Item);
    if (const RegionPlan *Region = Plan.RegionOf.lookup(Found.Construct))
      visitImplicitItems(Found, *Region);
    else if (Written.Kind == DirectiveKind::Data)
      visit(*Found.Found.Body);
    Held.resize(HeldBefore);
  }

  void visitItem(const Occurrence &Found, const Clause &Owner, const ClauseItem &Item) {
    const Expr &Base = Found.Found[Item.Base];
    const std::optional<ir::DataAction> Action = copyingAction(Owner.Kind);
    // A firstprivate array is read on the host.
    if (!Action || Owner.Modifiers.AlwaysIn || Owner.Modifiers.AlwaysOut) {
      if (Action || Owner.Kind == ClauseKind::Firstprivate)
        visit(Base);
      return Held.push_back(resolve(Base));
    }
    LoopContents::Transfer New{Found.Construct, resolve(Base), Item.Text, *Action, {}, Depth != 0};
    for (const Subscript &Each : Item.Subscripts)
      for (const std::optional<ClauseExpr> &Bound : {Each.Lower, Each.Length})
        if (Bound)
          collectPaths(Found.Found[*Bound], New.Bounds);
    if (!Item.Subscripts.empty() || Base.getType()->isArrayType())
      add(std::move(New));
  }

  void visitImplicitItems(const Occurrence &Found, const RegionPlan &Region) {
    const auto PathOf = [&](const ir::Variable &Var) {
      const ValueDecl *Named = findNamed(*Found.Found.Body, Var.Name, Found.directive().Loc);
      return Named ? resolve(Path{cast<ValueDecl>(Named->getCanonicalDecl())}) : Path();
    };
    for (const ItemPlan &Item : Region.Items) {
      if (Item.Clause || Item.Silent || !Item.Object->Var ||
          !(Item.Length || Item.Object->Ty->isArray()) ||
          (Item.Action != ir::DataAction::Copy && Item.Action != ir::DataAction::Copyin))
        continue;
      LoopContents::Transfer New{Found.Construct,
                                 PathOf(*Item.Object->Var),
                                 Item.Length ? Item.Text : Item.Object->Var->Name,
                                 Item.Action,
                                 {},
                                 Depth != 0};
      for (const ir::Expr *Bound : {Item.Lower, Item.Length})
        if (Bound)
          ir::forEachExpr(*Bound, [&](const ir::Expr &Node) {
            if (Node.Var)
              New.Bounds.push_back(PathOf(*Node.Var));
          });
      add(std::move(New));
    }
  }

  void add(LoopContents::Transfer New) {
    if (New.Array.empty() || llvm::is_contained(Held, New.Array))
      return;
    Held.push_back(New.Array);
    Result.Transfers.push_back(std::move(New));
  }

  const OccurrenceMap &Occurrences;
  const ModulePlan &Plan;
  std::map<const ValueDecl *, Path> Arguments;
  std::vector<Path> Held; ///< By the constructs around the statement at hand.
  unsigned Depth = 0, Calls = 0;
};

} // namespace

Path pathOf(const Expr &Node) {
  const Expr *Plain = Node.IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Plain); Name && isa<VarDecl>(Name->getDecl()))
    return {cast<ValueDecl>(Name->getDecl()->getCanonicalDecl())};
  const auto *Member = dyn_cast<MemberExpr>(Plain);
  if (!Member || !isa<FieldDecl>(Member->getMemberDecl()))
    return {};
  Path Result = pathOf(*Member->getBase());
  if (!Result.empty() || isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    Result.push_back(Member->getMemberDecl());
  return Result;
}

LoopContents examineLoop(const Stmt &Loop, const OccurrenceMap &Occurrences,
                         const ModulePlan &Plan) {
  Examiner Finder(Occurrences, Plan);
  Finder.visit(Loop);
  return std::move(Finder.Result);
}

} // namespace gangway
