#include "Rewrite/Multicore/Binding.h"
#include "Rewrite/Multicore/LoopText.h"
#include "Rewrite/Text/Mentions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace gangway {
namespace {

CopyKind kindOf(PrivatePlan::Kind How) {
  if (How == PrivatePlan::Kind::LastValue)
    return CopyKind::LastValue;
  return How == PrivatePlan::Kind::WriteThrough ? CopyKind::WriteThrough : CopyKind::Temporary;
}

/// Whether the runtime can work on each number in a value of type Ty.
bool isMadeOfNumbers(const ir::Type &Ty) {
  if (Ty.isRecord())
    return !Ty.IsUnion && llvm::all_of(Ty.Fields, [](const ir::Field &Each) {
      return Each.BitWidth == 0 && isMadeOfNumbers(*Each.Ty);
    });
  if (Ty.Kind == ir::TypeKind::Complex)
    return Ty.Element->isFloating();
  if (Ty.isArray())
    return isMadeOfNumbers(*Ty.Element);
  return Ty.isInteger() || (Ty.isFloating() && Ty.Kind != ir::TypeKind::Half);
}

/// What Node stores to, if it is an assignment or an increment.
const Expr *targetOf(const Stmt &Node) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node); Binary && Binary->isAssignmentOp())
    return Binary->getLHS()->IgnoreParens();
  const auto *Unary = dyn_cast<UnaryOperator>(&Node);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()->IgnoreParens() : nullptr;
}

/// The loop that Node applies a pragma to, if that is what it does.
const Stmt *underPragma(const Stmt &Node) {
  if (const auto *OpenMP = dyn_cast<OMPLoopDirective>(&Node))
    return OpenMP->getRawStmt();
  const auto *Marked = dyn_cast<AttributedStmt>(&Node);
  return Marked && hasSpecificAttr<LoopHintAttr>(Marked->getAttrs()) ? Marked->getSubStmt()
                                                                     : nullptr;
}

bool differsOnHost(const Stmt &Code, const DirectiveTable &Directives,
                   llvm::SmallPtrSetImpl<const Stmt *> &Seen) {
  bool Differs = false;
  forEachNode(Code, Directives, [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr) {
      const RoutineInfo *Routine = Directives.findRoutine(*Callee);
      const Stmt *Body = Callee->getBody();
      Differs |= (Callee->getIdentifier() && (Callee->getName() == "acc_on_device" ||
                                              Callee->getName().starts_with("gangway_nvc___"))) ||
                 (Routine && (Routine->Bound || !Routine->BoundSymbol.empty())) ||
                 (Body && Seen.insert(Body).second && differsOnHost(*Body, Directives, Seen));
    }
    return !Differs;
  });
  return Differs;
}

/// Each thread of a team would see a variable of its own in place of the caller's.
const VarDecl *findThreadLocal(const Stmt &Code, const DirectiveTable &Directives) {
  const VarDecl *Found = nullptr;
  forEachNode(Code, Directives, [&](const Stmt &Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    const auto *Member = dyn_cast<MemberExpr>(&Node);
    const auto *Var = dyn_cast_or_null<VarDecl>(Name     ? Name->getDecl()
                                                : Member ? Member->getMemberDecl()
                                                         : nullptr);
    if (Var && Var->getTLSKind() != VarDecl::TLS_None)
      Found = Var;
    return !Found;
  });
  return Found;
}

class TeamBinder {
public:
  TeamBinder(const TeamPlan &Team, ArrayRef<Occurrence *> Found, const DirectiveTable &Table)
      : Plan(Team), Inside(Found), Directives(Table), Region(*Found.front()->Found.Body),
        Context(Found.front()->Function->getASTContext()), Result{&Team} {}

  BoundTeam run() {
    for (const auto [Number, Each] : llvm::enumerate(Plan.Reductions))
      if (Each.OfConstruct)
        addReduction(Number, Region, {}, Result.Copies);
    for (const SharedLoop &Each : Plan.Loops)
      addLoop(Each);
    if (Plan.Proved && differsOnHost(Region, Directives))
      refuse("only the device's version of its code was found to be parallel");
    if (const VarDecl *Var = findThreadLocal(Region, Directives))
      refuse("it names the thread-local variable '" + Var->getName() + "'");
    return std::move(Result);
  }

private:
  void refuse(const Twine &Why) {
    if (Result.Obstacle.empty())
      Result.Obstacle = Why.str();
  }

  void addLoop(const SharedLoop &Loop) {
    BoundLoop Bound = bindLoop(Loop, Region, Directives, Context);
    if (Bound.Nest.empty())
      return refuse("its parallel loop is in a function that it calls");
    const Stmt &Code = *Bound.Nest.front();
    Result.Signature +=
        llvm::formatv("loop {0} {1};", Code.getBeginLoc().getRawEncoding(), Loop.Dimension);
    for (const PrivatePlan &Each : Loop.Copies)
      if (const Expr *Name = nameOf(*Each.Item.Object->Var, Code, Loop.Forwarded)) {
        Bound.Copies.push_back(
            {Name,
             nullptr,
             {.Kind = kindOf(Each.How), .MayHaveOtherName = isTested(*Each.Item.Object)}});
        Result.Signature += llvm::formatv("{0} {1};", Each.Item.Text, static_cast<int>(Each.How));
      }
    for (const unsigned Number : Loop.Reductions)
      addReduction(Number, Code, Loop.Forwarded, Bound.Copies);
    Result.Loops.push_back(std::move(Bound));
  }

  /// Whether Object is a variable that the team's tests compare with other memory. A gang that is
  /// alone uses the original of an array in any case.
  bool isTested(const ir::Expr &Object) const {
    return Object.Var && !Object.Ty->isArray() && Plan.Conditions.testsStorageOf(*Object.Var);
  }

  /// Null, after refusing, unless Loop reaches Var by its name alone.
  const Expr *nameOf(const ir::Variable &Var, const Stmt &Loop,
                     ArrayRef<ir::ForwardedAddress> Forwarded) {
    const DeclRefExpr *Name = NameIndex(Loop, Directives).findMention(Var);
    // What a range-based loop declares for itself lies before the loop in the plan.
    if (Context.getSourceManager().isPointWithin(locationOf(Var.Loc), Loop.getBeginLoc(),
                                                 Loop.getEndLoc()))
      return nullptr;
    const auto *Other = llvm::find_if(
        Forwarded, [&](const ir::ForwardedAddress &Each) { return Each.Var == &Var; });
    if (Name && Other == Forwarded.end())
      return Name;
    refuse("each gang needs its own '" + Var.Name + "', which it reaches " +
           (Other == Forwarded.end()
                ? "under another name"
                : "through a pointer or reference from line " + llvm::utostr(Other->TakenAt.Line)));
    return nullptr;
  }

  void addReduction(unsigned Number, const Stmt &Scope, ArrayRef<ir::ForwardedAddress> Forwarded,
                    std::vector<BoundCopy> &Copies) {
    const TeamReduction &Reduction = Plan.Reductions[Number];
    const ir::PrivateItem &Item = Reduction.Reduction.Item;
    if (!isMadeOfNumbers(Item.Length ? *Item.Object->Ty->Element : *Item.Object->Ty))
      return refuse("'" + Item.Text + "' is not made of plain numbers");
    BoundCopy Copy = statedItem(Item);
    if (!Copy.Item)
      Copy.Object = Item.Object->Var ? nameOf(*Item.Object->Var, Scope, Forwarded)
                                     : updated(Reduction, Scope);
    if (!Copy.Object)
      return refuse("no clause names its reduction, which is in a function that it calls");
    Copy.Role = {CopyKind::Reduction, Number, isTested(*Item.Object)};
    Copies.push_back(Copy);
    Result.Signature += llvm::formatv("reduce {0};", Copy.Object->getExprLoc().getRawEncoding());
  }

  BoundCopy statedItem(const ir::PrivateItem &Wanted) const {
    for (const Occurrence *Where : Inside)
      for (const Clause &Each : Where->directive().Clauses)
        for (const ClauseItem &Item : Each.Items)
          if (Each.Kind == ClauseKind::Reduction && Item.Base.Loc == locationOf(Wanted.Loc))
            return {&Where->Found[Item.Base], &Item};
    return {};
  }

  /// The object of an inferred reduction, if Loop spells it the same way each time that it uses it.
  const Expr *updated(const TeamReduction &Reduction, const Stmt &Loop) const {
    const Expr *Object = nullptr;
    forEachNode(Loop, Directives, [&](const Stmt &Node) {
      if (!Object && targetOf(Node) &&
          cast<Expr>(Node).getExprLoc() == locationOf(Reduction.Update))
        Object = targetOf(Node);
      return !Object;
    });
    if (!Object || Object->refersToBitField() ||
        usesOf(*Object, Loop, Directives, Context).size() != Reduction.Mentions)
      return nullptr;
    bool IsInScope = true;
    forEachNode(*Object, Directives, [&](const Stmt &Node) {
      const auto *Name = dyn_cast<DeclRefExpr>(&Node);
      IsInScope &= !Name || Name->getDecl()->getLocation().isInvalid() ||
                   !Context.getSourceManager().isPointWithin(Name->getDecl()->getLocation(),
                                                             Loop.getBeginLoc(), Loop.getEndLoc());
      return true;
    });
    return IsInScope ? Object : nullptr;
  }

  const TeamPlan &Plan;
  ArrayRef<Occurrence *> Inside;
  const DirectiveTable &Directives;
  const Stmt &Region;
  const ASTContext &Context;
  BoundTeam Result;
};

} // namespace

BoundTeam bindTeam(const TeamPlan &Team, ArrayRef<Occurrence *> Inside,
                   const DirectiveTable &Directives) {
  return TeamBinder(Team, Inside, Directives).run();
}

BoundLoop bindLoop(const SharedLoop &Loop, const Stmt &Scope, const DirectiveTable &Directives,
                   const ASTContext &Context) {
  BoundLoop Bound{&Loop};
  const auto IsNext = [&](const Stmt &Node) {
    return isa<ForStmt, CXXForRangeStmt>(Node) && Bound.Nest.size() < Loop.Nest.size() &&
           Node.getBeginLoc() == locationOf(Loop.Nest[Bound.Nest.size()]);
  };
  forEachNode(Scope, Directives, [&](const Stmt &Node) {
    if (const Stmt *Marked = underPragma(Node); Marked && IsNext(*Marked))
      Bound.WithPragma.push_back(Marked);
    else if (IsNext(Node))
      Bound.Nest.push_back(&Node);
    return !isa<Expr>(Node);
  });
  if (Bound.Nest.empty())
    return Bound;
  const size_t Depth = Loop.HasSteadyBounds ? countableDepth(Bound.Nest, Directives, Context) : 0;
  Bound.IsCounted = Depth != 0;
  Bound.Nest.resize(std::max<size_t>(Depth, 1));
  return Bound;
}

bool differsOnHost(const Stmt &Code, const DirectiveTable &Directives) {
  llvm::SmallPtrSet<const Stmt *, 16> Seen;
  return differsOnHost(Code, Directives, Seen);
}

} // namespace gangway
