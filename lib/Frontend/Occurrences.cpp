// A construct is a structured block: control enters at the top and leaves at the bottom. The walk
// remembers which construct each loop, switch and label is in, and so sees any jump that crosses.
#include "Frontend/Occurrences.h"
#include "Directive/Grammar.h"
#include "Directive/Limits.h"
#include "Directive/Report.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

std::string quotedName(const Occurrence &Named) {
  return ("'" + spelling(Named.directive().Kind) + "'").str();
}

bool encloses(const Occurrence *Outer, const Occurrence *Inner) {
  while (Inner && Inner != Outer)
    Inner = Inner->Enclosing;
  return Inner == Outer;
}

class FunctionWalker {
public:
  FunctionWalker(const FunctionDecl &Walked, const DirectiveTable &Table,
                 std::deque<Occurrence> &Results)
      : Function(Walked), Directives(Table), Occurrences(Results),
        Report(Walked.getASTContext().getDiagnostics()) {}

  void run() {
    walk(*Function.getBody());
    for (const auto &[Goto, From] : Gotos)
      for (const LabelDecl *Target : targetsOf(*Goto))
        if (!checkGoto(Goto->getBeginLoc(), From, Labels.lookup(Target)))
          break;
  }

private:
  /// Where the walk is. Each is the innermost structured block, around what its name says.
  struct Place {
    Occurrence *Statement = nullptr;
    Occurrence *BreakTarget = nullptr;
    Occurrence *ContinueTarget = nullptr;
    Occurrence *Switch = nullptr;
    Occurrence *Innermost = nullptr; ///< Like Statement, but it may be a `loop` construct.
    unsigned Depth = 0;
  };

  llvm::SmallVector<const LabelDecl *> targetsOf(const Stmt &Goto) const {
    if (const auto *Plain = dyn_cast<GotoStmt>(&Goto))
      return {Plain->getLabel()};
    if (const auto *Assembly = dyn_cast<GCCAsmStmt>(&Goto))
      return llvm::map_to_vector<6>(Assembly->labels(), [](const AddrLabelExpr *Each) {
        return static_cast<const LabelDecl *>(Each->getLabel());
      });
    return Addressed;
  }

  /// A sequential loop may be left, but no loop that has a directive may be entered.
  bool checkGoto(SourceLocation Loc, const Place &From, const Place &To) {
    if (From.Statement != To.Statement)
      return checkJump("goto", Loc, From.Statement, To.Statement);
    return encloses(To.Innermost, From.Innermost) || checkJump("goto", Loc, nullptr, To.Innermost);
  }

  void walk(const Stmt &Node) {
    if (std::optional<Marker> Found = Directives.findMarker(Node))
      return walkDirective(*Found);
    checkStatement(Node);
    const llvm::SaveAndRestore RestorePlace(Here);
    const llvm::SaveAndRestore RestoreDeclares(Enclosing);
    if (isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Node))
      Here.BreakTarget = Here.ContinueTarget = Here.Statement;
    if (isa<SwitchStmt>(Node))
      Here.BreakTarget = Here.Switch = Here.Statement;
    for (const Stmt *Part : partsOf(Node))
      walk(*Part);
  }

  void checkStatement(const Stmt &Node) {
    const SourceLocation Loc = isa<Expr>(Node) ? SourceLocation() : Node.getBeginLoc();
    if (isa<ReturnStmt>(Node) && Here.Statement && !Here.Statement->region())
      checkReturn(cast<ReturnStmt>(Node));
    else if (isa<ReturnStmt, CoreturnStmt>(Node))
      checkJump("return", Loc, Here.Statement, nullptr);
    else if (isa<BreakStmt>(Node))
      checkJump("break", Loc, Here.Statement, Here.BreakTarget);
    else if (isa<ContinueStmt>(Node))
      checkJump("continue", Loc, Here.Statement, Here.ContinueTarget);
    else if (isa<SwitchCase>(Node))
      checkJump("switch", Loc, Here.Switch, Here.Statement);
    else if (isa<GotoStmt, IndirectGotoStmt, GCCAsmStmt>(Node))
      Gotos.emplace_back(&Node, Here);
    else if (const auto *Address = dyn_cast<AddrLabelExpr>(&Node))
      Addressed.push_back(Address->getLabel());
    else if (const auto *Label = dyn_cast<LabelStmt>(&Node))
      Labels[Label->getDecl()] = Here;
    else if (const auto *Value = dyn_cast<Expr>(&Node);
             Value && Value->containsErrors() && Enclosing)
      Enclosing->invalidate();
  }

  /// The host's code ends a `data` or `host_data` construct in whatever way control leaves it.
  void checkReturn(const ReturnStmt &Return) {
    Occurrence &Left = *Here.Statement;
    if (!Report.extension(Directives.IsStrict, Return.getBeginLoc(),
                          "'return' cannot jump out of the " + quotedName(Left) + " construct",
                          Return.getRetValue()
                              ? "the construct ends, and copies its data back, only after this "
                                "value has been worked out"
                              : "the construct ends here"))
      Left.invalidate();
  }

  bool checkJump(StringRef Keyword, SourceLocation Loc, Occurrence *From, Occurrence *To) {
    if (From == To)
      return true;
    const bool Enters = encloses(From, To);
    Occurrence &Crossed = Enters ? *To : *From;
    Report.error(Loc, "'" + Keyword + "' cannot jump " + (Enters ? "into" : "out of") + " the " +
                          quotedName(Crossed) + " construct");
    Report.note(Crossed.directive().Loc, "the construct starts here");
    Crossed.invalidate();
    return false;
  }

  void walkDirective(const Marker &Found) {
    Occurrence &Added = Occurrences.emplace_back(Occurrence{Found, &Function, Enclosing});
    if (!checkNesting(Added) || !checkBody(Added))
      Added.invalidate();
    const DirectiveKind Kind = Found.Source->Kind;
    if (Kind == DirectiveKind::Declare)
      Enclosing = &Added;
    if (!Found.Body)
      return;
    const llvm::SaveAndRestore RestorePlace(Here);
    const llvm::SaveAndRestore RestoreEnclosing(Enclosing, &Added);
    if (Kind != DirectiveKind::Loop && Kind != DirectiveKind::Atomic)
      Here.Statement = &Added;
    Here.Innermost = &Added;
    if (++Here.Depth > limits::NestedConstructs) {
      Report.error(Found.Source->Loc,
                   "constructs may nest at most " + Twine(limits::NestedConstructs) + " deep");
      return Added.invalidate();
    }
    walk(*Found.Body);
  }

  bool checkNesting(const Occurrence &Checked) const {
    using enum DirectiveKind;
    const Directive &Written = Checked.directive();
    if (llvm::is_contained({Loop, Atomic, Cache}, Written.Kind))
      return true;
    const Occurrence *Region = Enclosing ? Enclosing->region() : nullptr;
    if (!Region)
      return true;
    Report.error(Written.Loc, "the " + quotedName(Checked) + " directive cannot be inside a " +
                                  quotedName(*Region) + " construct");
    Report.note(Region->directive().Loc, "the construct starts here");
    Enclosing->invalidate();
    return false;
  }

  bool checkBody(const Occurrence &Checked) const {
    const Stmt *Body = Checked.Found.Body;
    if (!Body)
      return true;
    const std::string Subject = "the " + quotedName(Checked) + " directive must be followed by ";
    if (isLoop(Checked.directive().Kind) && !isa<ForStmt, CXXForRangeStmt>(unwrap(*Body)))
      return Report.error(Body->getBeginLoc(), Subject + "a 'for' loop");
    if (isa<DeclStmt>(Body))
      return Report.error(Body->getBeginLoc(), Subject + "a statement, not a declaration");
    return true;
  }

  const FunctionDecl &Function;
  const DirectiveTable &Directives;
  std::deque<Occurrence> &Occurrences;
  Reporter Report;
  Occurrence *Enclosing = nullptr;
  Place Here;
  std::vector<std::pair<const Stmt *, Place>> Gotos;
  llvm::DenseMap<const LabelDecl *, Place> Labels;
  llvm::SmallVector<const LabelDecl *> Addressed; ///< Where a computed goto may lead.
};

class FunctionFinder : public DynamicRecursiveASTVisitor {
public:
  FunctionFinder(const DirectiveTable &Table, OccurrenceSearch &Results)
      : Directives(Table), Search(Results) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true; // For the call operators of lambdas.
  }

  bool VisitDecl(Decl *Node) override {
    Search.HasInvalidDeclarations |= Node->isInvalidDecl();
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
        !Function->isDependentContext() && Seen.insert(Function).second)
      FunctionWalker(*Function, Directives, Search.Occurrences).run();
    return true;
  }

private:
  const DirectiveTable &Directives;
  OccurrenceSearch &Search;
  llvm::DenseSet<const FunctionDecl *> Seen;
};

} // namespace

Occurrence *Occurrence::region() {
  Occurrence *Each = this;
  while (Each && !isCompute(Each->directive().Kind))
    Each = Each->Enclosing;
  return Each;
}

void Occurrence::invalidate() {
  IsValid = false;
  if (Occurrence *Region = region())
    Region->IsValid = false;
}

OccurrenceSearch findOccurrences(ASTContext &Context, const DirectiveTable &Directives) {
  OccurrenceSearch Search;
  FunctionFinder(Directives, Search).TraverseAST(Context);
  return Search;
}

const Stmt &unwrap(const Stmt &Statement) { return *Statement.IgnoreContainers(); }

llvm::SmallVector<const Stmt *, 4> partsOf(const Stmt &Statement) {
  llvm::SmallVector<const Stmt *, 4> Parts;
  if (const auto *Captured = dyn_cast<CapturedStmt>(&Statement))
    Parts.push_back(Captured->getCapturedStmt());
  else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Statement))
    llvm::append_range(Parts, Lambda->capture_inits());
  else
    llvm::append_range(Parts, Statement.children());
  llvm::erase(Parts, nullptr);
  return Parts;
}

} // namespace gangway
