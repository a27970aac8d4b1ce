// A search of Clang's control-flow graph for a read that no assignment comes before.
//
// The graph keeps the markers' impossible edges. The one through the clauses makes them reads, and
// the one around the body stands for the device, whose assignments need not reach the host.
#include "Frontend/Host/HostLiveness.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CFG.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

/// The operand that Node loads, stores, measures or discards.
const Expr *plainOperand(const Stmt &Node) {
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    if (Cast->getCastKind() == CK_LValueToRValue || Cast->getCastKind() == CK_ToVoid)
      return Cast->getSubExpr();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node); Binary && Binary->isAssignmentOp())
    return Binary->getLHS();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node); Unary && Unary->isIncrementDecrementOp())
    return Unary->getSubExpr();
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node); Size && !Size->isArgumentType())
    return Size->getArgumentExpr();
  return nullptr;
}

const Expr *assignedBy(const Stmt &Node) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  return Binary && Binary->getOpcode() == BO_Assign ? Binary->getLHS()->IgnoreParens() : nullptr;
}

bool names(const Stmt *Node, const ValueDecl &Var) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Node);
  return Name && Name->getDecl() == &Var;
}

bool overwrites(const Stmt &Node, const ValueDecl &Var) {
  const auto *Declaration = dyn_cast<DeclStmt>(&Node);
  return names(assignedBy(Node), Var) ||
         (Declaration && llvm::is_contained(Declaration->decls(), &Var));
}

void collectNames(const Stmt &Node, llvm::DenseSet<const ValueDecl *> &Named) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    Named.insert(Name->getDecl());
  for (const Stmt *Child : Node.children())
    if (Child)
      collectNames(*Child, Named);
}

/// The graph does not show the extents in a type such as `int (*)[n]`.
struct ExtentFinder : ConstDynamicRecursiveASTVisitor {
  explicit ExtentFinder(llvm::DenseSet<const ValueDecl *> &Found) : Named(Found) {}

  bool VisitVariableArrayType(const VariableArrayType *Array) override {
    if (Array->getSizeExpr())
      collectNames(*Array->getSizeExpr(), Named);
    return true;
  }

  llvm::DenseSet<const ValueDecl *> &Named;
};

} // namespace

HostLiveness::HostLiveness(const FunctionDecl &Analysed, const DirectiveTable &Table)
    : Function(Analysed), Directives(Table) {
  classify(*Function.getBody());
  ExtentFinder(Escaped).TraverseStmt(Function.getBody());
  CFG::BuildOptions Options;
  Options.PruneTriviallyFalseEdges = false;
  Options.setAllAlwaysAdd();
  Graph = CFG::buildCFG(&Function, Function.getBody(), &Function.getASTContext(), Options);
}

HostLiveness::~HostLiveness() = default;

void HostLiveness::classify(const Stmt &Node) {
  const std::optional<Marker> Found = Directives.findMarker(Node);
  if (Found)
    classifyMarker(*Found);
  llvm::SaveAndRestore Outer(IsInRegion, IsInRegion || (Found && isCompute(Found->Source->Kind)));
  if (const auto *Test = dyn_cast<BinaryOperator>(&Node); Test && Test->isEqualityOp())
    classifyComparison(*Test);
  if (const auto *Load = dyn_cast<ImplicitCastExpr>(&Node);
      Load && Load->getCastKind() == CK_LValueToRValue && !IsInRegion &&
      !Compared.contains(Load->getSubExpr()->IgnoreParens()))
    HostReads.insert(Load->getSubExpr()->IgnoreParens());
  HasHandlers |= isa<CXXTryStmt>(Node);
  if (const Expr *Operand = plainOperand(Node))
    PlainUses.insert(Operand->IgnoreParens());
  if (const Expr *Target = assignedBy(Node))
    NotReads.insert(Target);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node); Name && !PlainUses.contains(Name))
    Escaped.insert(Name->getDecl());
  for (const Stmt *Child : Node.children())
    if (Child)
      classify(*Child);
}

/// After `int kept = 42`, a program that tests `kept == 42` expects it to stay. With 0, 1 or -1, it
/// is more likely to be a flag.
void HostLiveness::classifyComparison(const BinaryOperator &Test) {
  const ASTContext &Context = Function.getASTContext();
  const auto NumberOf = [&](const Expr *Value) -> std::optional<double> {
    const Expr *Bare = Value ? Value->IgnoreParenCasts() : nullptr;
    if (const auto *Real = dyn_cast_if_present<FloatingLiteral>(Bare))
      return Real->getValueAsApproximateDouble();
    Expr::EvalResult Result;
    if (Bare && !Bare->isValueDependent() && Bare->EvaluateAsInt(Result, Context))
      return Result.Val.getInt().signedRoundToDouble();
    return std::nullopt;
  };
  const Expr *Name = Test.getLHS()->IgnoreParenCasts();
  Compared.insert(Name);
  Compared.insert(Test.getRHS()->IgnoreParenCasts());
  const auto *Named = dyn_cast<DeclRefExpr>(Name);
  const auto *Var = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  const std::optional<double> Initial = Var ? NumberOf(Var->getInit()) : std::nullopt;
  if (Initial && *Initial != 0 && std::abs(*Initial) != 1 && Initial == NumberOf(Test.getRHS()))
    TestsOfInitialValue.insert(Name);
}

void HostLiveness::classifyMarker(const Marker &Found) {
  for (const Clause &Each : Found.Source->Clauses) {
    if (Each.Kind == ClauseKind::Private)
      for (const ClauseItem &Item : Each.Items)
        NotReads.insert(Found[Item.Base].IgnoreParens());
    // These are unevaluated operands, which the graph does not show.
    if (!isCompute(Found.Source->Kind) && Found.Source->Kind != DirectiveKind::Data && Found.Body)
      for (const ClauseArgument &Argument : Each.Arguments)
        if (Argument.Value)
          collectNames(Found[*Argument.Value], Escaped);
  }
}

bool HostLiveness::isLiveAfter(const ValueDecl &Named, const Marker &Construct) const {
  const auto *Var = dyn_cast<VarDecl>(&Named);
  if (!Graph || HasHandlers || !Var || !Var->hasLocalStorage() || Escaped.contains(Var) ||
      Var->getDeclContext() != &Function || Var->isInitCapture() || Var->hasAttr<CleanupAttr>() ||
      !Var->getType()->isScalarType() || Var->getType().isVolatileQualified())
    return true;
  const CFGBlock *Test = blockOf(Construct);
  return !Test || findMention(*Var, *Test, [](const Stmt &) { return true; });
}

const Stmt *HostLiveness::findNextUse(const ValueDecl &Var, const Marker &Construct) const {
  const CFGBlock *Test =
      Graph && Var.getType().getNonReferenceType()->isScalarType() ? blockOf(Construct) : nullptr;
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  const auto Counts = [&](const Stmt &Name) {
    return !TestsOfInitialValue.contains(&Name) &&
           !Sources.isPointWithin(Sources.getFileLoc(Name.getBeginLoc()),
                                  Sources.getFileLoc(Construct.Source->Loc),
                                  Sources.getExpansionRange(Construct.Body->getEndLoc()).getEnd());
  };
  return Test ? findMention(Var, *Test, Counts) : nullptr;
}

const CFGBlock *HostLiveness::blockOf(const Marker &Construct) const {
  const auto *Test = llvm::find_if(*Graph, [&](const CFGBlock *Block) {
    return Block->getTerminatorStmt() == Construct.Statement;
  });
  return Test == Graph->end() ? nullptr : *Test;
}

const Stmt *HostLiveness::findMention(const ValueDecl &Var, const CFGBlock &Test,
                                      llvm::function_ref<bool(const Stmt &)> Counts) const {
  // The marker's empty branch leads to what follows the construct.
  llvm::SetVector<const CFGBlock *> Reached;
  Reached.insert(*Test.succ_begin());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const CFGBlock *Block = Reached[Next];
    if (!Block)
      continue;
    const auto First = llvm::find_if(*Block, [&](const CFGElement &Element) {
      const std::optional<CFGStmt> Step = Element.getAs<CFGStmt>();
      return Step &&
             (overwrites(*Step->getStmt(), Var) ||
              (names(Step->getStmt(), Var) && !NotReads.contains(cast<Expr>(Step->getStmt())) &&
               Counts(*Step->getStmt())));
    });
    if (First == Block->end())
      Reached.insert(Block->succ_begin(), Block->succ_end());
    else if (isa<DeclRefExpr>(First->castAs<CFGStmt>().getStmt()))
      return First->castAs<CFGStmt>().getStmt();
  }
  return nullptr;
}

} // namespace gangway
