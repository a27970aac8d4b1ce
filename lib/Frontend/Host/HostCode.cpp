// Only what is listed here is plain, so a kind of statement that nobody thought of is opaque.
#include "Frontend/Host/HostCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

using ir::HostStep;
using Kind = HostStep::Kind;

/// The variable that Value names, but for conversions; or null.
const VarDecl *variableIn(const Expr *Value) {
  const auto *Name = Value ? dyn_cast<DeclRefExpr>(Value->IgnoreParenCasts()) : nullptr;
  const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Var ? Var->getCanonicalDecl() : nullptr;
}

/// Whether Code does more with Var than read it, assign to it, or name it in a directive's clause.
bool letsOut(const Stmt &Code, const VarDecl &Var) {
  const auto *Address = dyn_cast<UnaryOperator>(&Code);
  const bool Binds = (Address && Address->getOpcode() == UO_AddrOf) ||
                     isa<CallExpr, CXXConstructExpr, InitListExpr, DeclStmt, LambdaExpr, ReturnStmt,
                         CapturedStmt, AsmStmt, ConditionalOperator>(Code);
  return llvm::any_of(Code.children(), [&](const Stmt *Part) {
    const auto *Value = dyn_cast_if_present<Expr>(Part);
    return Part && ((Binds && Value && Value->isGLValue() && variableIn(Value) == &Var) ||
                    letsOut(*Part, Var));
  });
}

/// Programs make a local variable volatile to keep a compiler from dropping it. Nothing outside its
/// function can watch it.
bool isUnsharedLocal(const Expr &Value) {
  const VarDecl *Var = variableIn(&Value);
  const auto *Owner = Var ? dyn_cast<FunctionDecl>(Var->getDeclContext()) : nullptr;
  return Owner && Var->hasLocalStorage() && Var->getType()->isScalarType() &&
         Var->getType().isVolatileQualified() && !letsOut(*Owner->getBody(), *Var);
}

/// Whether Node does nothing opaque, apart from its parts and from the functions that it calls.
bool isPlain(const Stmt &Node) {
  if (const auto *Value = dyn_cast<Expr>(&Node))
    if ((Value->getType().isVolatileQualified() && !isUnsharedLocal(*Value)) ||
        Value->getType()->isAtomicType())
      return false;
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
    return llvm::none_of(Declaration->decls(),
                         [](const Decl *Each) { return Each->hasAttr<CleanupAttr>(); });
  // The first use of a thread's own variable may run its constructor.
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node)) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    return !Var || Var->getTLSKind() != VarDecl::TLS_Dynamic;
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->getOpcode() != UO_Coawait;
  return isa<CompoundStmt, NullStmt, IfStmt, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt,
             SwitchStmt, SwitchCase, BreakStmt, ContinueStmt, ReturnStmt, AttributedStmt>(Node) ||
         isa<IntegerLiteral, FloatingLiteral, ImaginaryLiteral, CharacterLiteral, StringLiteral,
             CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr, CXXThisExpr, PredefinedExpr,
             SourceLocExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr, SizeOfPackExpr,
             TypeTraitExpr>(Node) ||
         isa<ParenExpr, ConditionalOperator, UnaryExprOrTypeTraitExpr, InitListExpr, FullExpr,
             LambdaExpr, MaterializeTemporaryExpr, SubstNonTypeTemplateParmExpr, MemberExpr,
             ArraySubscriptExpr, BinaryOperator, CallExpr, CXXConstructExpr, CXXBindTemporaryExpr,
             CompoundLiteralExpr, StmtExpr, CXXStdInitializerListExpr, CXXNewExpr>(Node) ||
         (isa<CXXDeleteExpr>(Node) &&
          !cast<CXXDeleteExpr>(Node).getDestroyedType().isDestructedType()) ||
         (isa<CastExpr>(Node) && !isa<CXXDynamicCastExpr>(Node));
}

/// `sqrt` and `memcpy`, but not a function of that name that the program defines. A failed
/// assertion counts, since nothing runs after it.
bool onlyComputes(const FunctionDecl &Callee) {
  if (Callee.hasBody())
    return false;
  const Builtin::Context &Builtins = Callee.getASTContext().BuiltinInfo;
  const unsigned Id = Callee.getBuiltinID();
  if (Id != 0 && (Builtins.isConst(Id) || Builtins.isConstWithoutErrnoAndExceptions(Id)))
    return true;
  StringRef Name = Callee.getIdentifier() ? Callee.getName() : "";
  Name.consume_front("__builtin_");
  constexpr llvm::StringLiteral Others[] = {"memcpy", "memmove", "memset",     "memcmp",
                                            "modf",   "frexp",   "unreachable"};
  // Where waits are dropped, no kernel can reach the host's heap.
  constexpr llvm::StringLiteral Allocators[] = {"malloc",        "calloc",         "free",
                                                "aligned_alloc", "acc_malloc",     "acc_free",
                                                "operator_new",  "operator_delete"};
  return (Id != 0 && llvm::is_contained(Others, Name)) || Name == "__assert_fail" ||
         (Callee.isExternC() && llvm::is_contained(Allocators, Name)) ||
         Callee.isReplaceableGlobalAllocationFunction();
}

/// Whether other files may have a copy of Function, of which the linker keeps any one.
bool hasCopies(const FunctionDecl &Function) {
  return Function.getASTContext().getLangOpts().CPlusPlus && Function.isExternallyVisible() &&
         (Function.isInlined() || Function.isTemplateInstantiation());
}

/// Whether a call may reach another body than the one in this file.
bool isReplaceable(const FunctionDecl &Callee) {
  const LangOptions &Language = Callee.getASTContext().getLangOpts();
  if (Callee.isWeak() || Callee.isMultiVersion())
    return true;
  if (!Callee.isExternallyVisible() || hasCopies(Callee))
    return false;
  const bool IsInLibrary = Language.PICLevel != 0 && !Language.PIE;
  return Callee.isInlined() || (IsInLibrary && Callee.getVisibility() == DefaultVisibility);
}

/// Null if that is not known.
const FunctionDecl *calleeOf(const CallExpr &Call) {
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Call.getDirectCallee());
  if (!Method || !Method->isVirtual())
    return Call.getDirectCallee();
  const auto *OnObject = dyn_cast<CXXMemberCallExpr>(&Call);
  return OnObject ? Method->getDevirtualizedMethod(OnObject->getImplicitObjectArgument(),
                                                   /*IsAppleKext=*/false)
                  : nullptr;
}

/// Whether a switch or a goto outside Node may jump into it.
bool hasOuterLabel(const Stmt &Node, bool InSwitch = false) {
  if (isa<LabelStmt>(Node) || (isa<SwitchCase>(Node) && !InSwitch))
    return true;
  return !isa<Expr>(Node) && llvm::any_of(partsOf(Node), [&](const Stmt *Part) {
    return hasOuterLabel(*Part, InSwitch || isa<SwitchStmt>(Node));
  });
}

Kind kindOf(const Stmt &Node) {
  if (!isPlain(Node))
    return Kind::Opaque;
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Node))
    return Kind::Loop;
  if (isa<IfStmt, SwitchStmt, SwitchCase>(Node))
    return Kind::Branch;
  return isa<CompoundStmt>(Node) ? Kind::Sequence : Kind::Compute;
}

/// Whether the linker knows Function by one name, and its definition may be in a file of the
/// user's.
bool isLinkedByName(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return Function.isExternallyVisible() && !Function.isInlined() && !Function.isWeak() &&
         !Function.isMultiVersion() && !Function.isTemplateInstantiation() && !Function.isMain() &&
         !Function.hasAttr<AsmLabelAttr>() && Function.getBuiltinID() == 0 &&
         !(Function.getIdentifier() && Function.getName().starts_with("acc_")) &&
         !isa<CXXConstructorDecl, CXXDestructorDecl>(Function) &&
         !Sources.isInSystemHeader(Function.getFirstDecl()->getLocation());
}

/// Whether Node is an expression of C that makes an object, or may define a tag, for the rest of
/// its block: `(int[]){1, 2}` or `sizeof(enum {A})`.
bool addsToBlock(const Stmt &Node) {
  QualType Named;
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(&Node))
    Named = Cast->getType();
  else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node))
    Named = Size->getTypeOfArgument();
  if (!Named.isNull() && Named->isPointerType())
    Named = Named->getPointeeType();
  const TagDecl *Tag = Named.isNull() ? nullptr : Named->getAsTagDecl();
  return isa<CompoundLiteralExpr>(Node) ||
         (Tag && Node.getSourceRange().fullyContains(Tag->getSourceRange())) ||
         (isa<Expr>(Node) && llvm::any_of(Node.children(), [](const Stmt *Part) {
            return Part && addsToBlock(*Part);
          }));
}

/// Notes the variable to which Node assigns.
void addAssignments(const Stmt &Node, HostStep &Step) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  const auto *Unary = dyn_cast<UnaryOperator>(&Node);
  if (Binary && Binary->isAssignmentOp())
    Step.Assignments.push_back({variableIn(Binary->getLHS()), Binary->isCompoundAssignmentOp()
                                                                  ? nullptr
                                                                  : variableIn(Binary->getRHS())});
  if (Unary && Unary->isIncrementDecrementOp())
    Step.Assignments.push_back({variableIn(Unary->getSubExpr())});
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
    for (const Decl *Each : Declaration->decls())
      if (const auto *Var = dyn_cast<VarDecl>(Each); Var && Var->hasLocalStorage())
        Step.Assignments.push_back({Var, variableIn(Var->getInit())});
}

/// Notes what a header such as `for (...; ...; k--)` counts with.
void addCounter(const ForStmt &Loop, const ASTContext &Context, HostStep &Step) {
  const auto *Unary = dyn_cast_if_present<UnaryOperator>(Loop.getInc());
  const auto *Binary = dyn_cast_if_present<CompoundAssignOperator>(Loop.getInc());
  Expr::EvalResult Amount;
  if (Unary && Unary->isIncrementDecrementOp()) {
    Step.Counter = variableIn(Unary->getSubExpr());
    Step.CounterStep = Unary->isIncrementOp() ? 1 : -1;
  } else if (Binary && llvm::is_contained({BO_AddAssign, BO_SubAssign}, Binary->getOpcode()) &&
             Binary->getRHS()->EvaluateAsInt(Amount, Context) &&
             Amount.Val.getInt().isSignedIntN(16)) {
    Step.Counter = variableIn(Binary->getLHS());
    Step.CounterStep =
        Amount.Val.getInt().getExtValue() * (Binary->getOpcode() == BO_AddAssign ? 1 : -1);
  }
}

class HostLowering : public ConstDynamicRecursiveASTVisitor {
public:
  HostLowering(ASTContext &AST, const DirectiveTable &Table,
               const std::deque<Occurrence> &Occurrences)
      : Context(AST), Directives(Table), Symbols(AST) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
    for (const Occurrence &Each : Occurrences)
      Constructs[Each.Found.Statement] = Each.Construct;
  }

  bool VisitFunctionDecl(const FunctionDecl *Function) override {
    const Stmt *Body = Function->doesThisDeclarationHaveABody() ? Function->getBody() : nullptr;
    if (Body && !Function->isDependentContext() && Body->getBeginLoc().isValid() &&
        !Context.getSourceManager().isInSystemHeader(Body->getBeginLoc()) &&
        Listed.insert(Function).second)
      Result.Defined.push_back(&function(*Function));
    return true;
  }

  /// Calls lead to more functions, whose bodies are lowered in turn.
  void lowerBodies() {
    for (size_t Next = 0; Next < Pending.size(); ++Next) {
      const FunctionDecl &Source = *Pending[Next];
      const HostStep *Body = bodyOf(Source);
      Functions[&Source]->Body = Body;
    }
  }

  ir::HostCode Result;

private:
  const ir::HostFunction &function(const FunctionDecl &Definition) {
    ir::HostFunction *&Known = Functions[&Definition];
    if (!Known) {
      Known = &Result.Functions.emplace_back(
          ir::HostFunction{.MayPause = !hasCopies(Definition) && !Definition.isConstexpr(),
                           .MayRunInCompiler = Definition.isConstexpr()});
      llvm::raw_string_ostream Name(Known->Name);
      Definition.getNameForDiagnostic(Name, Context.getPrintingPolicy(), /*Qualified=*/true);
      if (isLinkedByName(Definition))
        Known->Symbol = Symbols.getName(&Definition);
      Pending.push_back(&Definition);
    }
    return *Known;
  }

  /// That of a constructor or a destructor also holds what is done for the members.
  const HostStep *bodyOf(const FunctionDecl &Definition) {
    HostStep &Written = statement(*Definition.getBody());
    HostStep &Whole = Result.Steps.emplace_back(
        HostStep{.What = Kind::Branch, .Loc = Written.Loc, .Parts{&Written}});
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        addExpression(*Each->getInit(), Whole);
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition)) {
      for (const FieldDecl *Member : Destructor->getParent()->fields())
        addDestruction(Member->getType(), Whole);
      for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
        addDestruction(Base.getType(), Whole);
    }
    return &Whole;
  }

  Location locate(SourceLocation Loc) const {
    const PresumedLoc Where = Context.getSourceManager().getPresumedLoc(Loc);
    return Where.isValid() ? Location{Where.getFilename(), Where.getLine(), Where.getColumn(),
                                      Loc.getRawEncoding()}
                           : Location{};
  }

  HostStep &statement(const Stmt &Node) {
    HostStep &Step = Result.Steps.emplace_back(HostStep{
        .Loc = locate(Node.getBeginLoc()),
        .Origin = &Node,
        .Declares = isa<DeclStmt>(Node) || (!Context.getLangOpts().CPlusPlus && addsToBlock(Node)),
        .IsEnteredByJump = hasOuterLabel(Node)});
    if (const std::optional<Marker> Found = Directives.findMarker(Node)) {
      describeDirective(*Found, Step);
    } else if (isa<Expr, DeclStmt>(Node)) {
      addExpression(Node, Step);
    } else {
      Step.What = kindOf(Node);
      addParts(Node, Step);
      if (const auto *Loop = dyn_cast<ForStmt>(&Node))
        addCounter(*Loop, Context, Step);
    }
    return Step;
  }

  void addParts(const Stmt &Node, HostStep &Step) {
    const auto *If = dyn_cast<IfStmt>(&Node);
    // An OpenMP directive needs its loop as it is.
    const bool TakesBlocks =
        !IsInOpenMP &&
        isa<IfStmt, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchCase, LabelStmt>(Node);
    const llvm::SaveAndRestore Outer(IsInOpenMP, IsInOpenMP || isa<CapturedStmt>(Node));
    for (const Stmt *Part : partsOf(Node)) {
      HostStep &Own = statement(*Part);
      Own.IsArm = If && (Part == If->getThen() || Part == If->getElse());
      Own.IsBody = TakesBlocks && !isa<Expr, DeclStmt, CompoundStmt>(Part);
      Step.Parts.push_back(&Own);
    }
  }

  /// A region's own statement does not matter, since the host waits before it runs that.
  void describeDirective(const Marker &Found, HostStep &Step) {
    Step.Construct = Constructs.lookup(Found.Statement);
    Step.What = Step.Construct ? Kind::Directive : Kind::Opaque;
    HostStep &Clauses = Result.Steps.emplace_back();
    for (const Expr *Each : Found.Expressions)
      addExpression(*Each, Clauses);
    Step.Parts.push_back(&Clauses);
    if (Found.Source->Kind == DirectiveKind::Data) {
      HostStep &Body = statement(*Found.Body);
      Body.IsBody = !isa<CompoundStmt>(Found.Body);
      Step.Parts.push_back(&Body);
    }
  }

  /// An expression has no steps of its own but for its calls, which become parts of Step.
  void addExpression(const Stmt &Node, HostStep &Step) {
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node))
      return addExpression(*Default->getExpr(), Step);
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Node))
      return addExpression(*Default->getExpr(), Step);
    if (!isPlain(Node) || Directives.findMarker(Node))
      return addOpaque(Step);
    addHiddenCalls(Node, Step);
    for (const Stmt *Part : partsOf(Node))
      addExpression(*Part, Step);
    addAssignments(Node, Step);
  }

  void addOpaque(HostStep &Step) {
    Step.Parts.push_back(&Result.Steps.emplace_back(HostStep{Kind::Opaque}));
  }

  /// What Node runs besides its parts.
  void addHiddenCalls(const Stmt &Node, HostStep &Step) {
    if (const auto *Call = dyn_cast<CallExpr>(&Node))
      addCall(calleeOf(*Call), Step, Call);
    else if (const auto *New = dyn_cast<CXXNewExpr>(&Node))
      addCall(New->getOperatorNew(), Step);
    else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Node))
      addCall(Delete->getOperatorDelete(), Step);
    else if (const auto *Creation = dyn_cast<CXXConstructExpr>(&Node))
      addCall(Creation->getConstructor(), Step);
    else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Node))
      addDestruction(Temporary->getType(), Step);
    else if (const auto *List = dyn_cast<InitListExpr>(&Node); List && List->hasArrayFiller())
      addExpression(*List->getArrayFiller(), Step);
    else if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
      for (const Decl *Each : Declaration->decls()) {
        if (isa<DecompositionDecl>(Each))
          addOpaque(Step);
        else if (const auto *Var = dyn_cast<VarDecl>(Each))
          addDestruction(Var->getType(), Step);
      }
  }

  void addCall(const FunctionDecl *Callee, HostStep &Step, const CallExpr *Call = nullptr) {
    if (Callee && (onlyComputes(*Callee) || Callee->isTrivial())) {
      // `memcpy` and its kin take as long as a loop over their bytes.
      if (Callee->getMemoryFunctionKind() != 0)
        Step.Parts.push_back(&Result.Steps.emplace_back(HostStep{Kind::Loop}));
      return;
    }
    const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
    const bool IsSeen = Definition && Definition->getBody() && !isReplaceable(*Definition);
    if (!IsSeen && !(Callee && isLinkedByName(*Callee->getMostRecentDecl())))
      return addOpaque(Step);
    HostStep &Own = Result.Steps.emplace_back(
        IsSeen ? HostStep{.What = Kind::Call, .Callee = &function(*Definition)}
               : HostStep{.What = Kind::ForeignCall, .Symbol = Symbols.getName(Callee)});
    Step.Parts.push_back(&Own);
    if (IsSeen && Call && !isa<CXXOperatorCallExpr>(Call))
      for (const auto [Parameter, Argument] :
           llvm::zip(Definition->parameters(), Call->arguments()))
        Own.Assignments.push_back({Parameter, valueOf(*Argument)});
  }

  /// Arguments that are spelled alike, such as `N` or `grid->size`, are likely to be equal.
  ir::HostVariable valueOf(const Expr &Argument) {
    if (const VarDecl *Var = variableIn(&Argument))
      return Var;
    if (Argument.HasSideEffects(Context))
      return nullptr;
    llvm::FoldingSetNodeID Spelling;
    Argument.Profile(Spelling, Context, /*Canonical=*/true);
    return Spellings.try_emplace(Spelling, &Argument).first->second;
  }

  void addDestruction(QualType Type, HostStep &Step) {
    if (!Type.isDestructedType())
      return;
    const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    addCall(Class ? Class->getDestructor() : nullptr, Step);
  }

  const ASTContext &Context;
  const DirectiveTable &Directives;
  ASTNameGenerator Symbols;
  llvm::DenseMap<const Stmt *, const ir::Construct *> Constructs; ///< By their markers.
  llvm::DenseMap<const FunctionDecl *, ir::HostFunction *> Functions;
  llvm::DenseSet<const FunctionDecl *> Listed;
  std::map<llvm::FoldingSetNodeID, const Expr *> Spellings;
  std::vector<const FunctionDecl *> Pending;
  bool IsInOpenMP = false;
};

} // namespace

ir::HostCode lowerHostCode(ASTContext &Context, const DirectiveTable &Directives,
                           const std::deque<Occurrence> &Occurrences) {
  HostLowering Lowering(Context, Directives, Occurrences);
  Lowering.TraverseAST(Context);
  Lowering.lowerBodies();
  return std::move(Lowering.Result);
}

} // namespace gangway
