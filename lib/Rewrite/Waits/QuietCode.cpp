// Only what is listed here is quiet, so a kind of statement that nobody thought of keeps its waits.
#include "Rewrite/Waits/QuietCode.h"
#include "Frontend/Occurrences.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace gangway {
namespace {

using Verdict = QuietCode::Verdict;

Verdict add(Verdict Left, const Verdict &Right) {
  if (!Left || !Right)
    return std::nullopt;
  Left->Regions = std::min(Left->Regions + Right->Regions, QuietCode::Many);
  Left->Pauses.insert_range(Right->Pauses);
  return Left;
}

Verdict idle() { return QuietCode::Facts(); }

/// Whether Node is quiet if its parts, and the functions that it calls, are.
bool isQuietItself(const Stmt &Node) {
  if (const auto *Value = dyn_cast<Expr>(&Node))
    if (Value->getType().isVolatileQualified() || Value->getType()->isAtomicType())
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
             CompoundLiteralExpr, StmtExpr, CXXStdInitializerListExpr>(Node) ||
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
  return (Id != 0 && llvm::is_contained(Others, Name)) || Name == "__assert_fail";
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

} // namespace

Verdict QuietCode::judge(const Stmt &Node) {
  // Until the answer is in, a recursive call finds that the body is not quiet.
  if (const auto [Entry, IsNew] = Known.try_emplace(&Node); !IsNew)
    return Entry->second;
  const Verdict Found = examine(Node);
  return Known[&Node] = Found;
}

Verdict QuietCode::examine(const Stmt &Node) {
  if (const std::optional<Marker> Found = Directives.findMarker(Node))
    return examineDirective(*Found);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node))
    return judge(*Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Node))
    return judge(*Default->getExpr());
  Verdict Whole = isQuietItself(Node) ? examineHiddenCalls(Node) : std::nullopt;
  for (const Stmt *Part : partsOf(Node))
    if (Whole)
      Whole = add(std::move(Whole), examinePart(*Part, Node));
  return isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Node) ? add(Whole, Whole) : Whole;
}

Verdict QuietCode::examinePart(const Stmt &Part, const Stmt &Whole) {
  Verdict Found = judge(Part);
  const auto *If = dyn_cast<IfStmt>(&Whole);
  const bool IsBranch = If && (&Part == If->getThen() || &Part == If->getElse());
  if (!Found && IsBranch && MayPause(Part))
    Found.emplace().Pauses.insert(&Part);
  return Found;
}

/// What Node runs besides its parts.
Verdict QuietCode::examineHiddenCalls(const Stmt &Node) {
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return examineCallee(calleeOf(*Call));
  if (const auto *Creation = dyn_cast<CXXConstructExpr>(&Node))
    return examineCallee(Creation->getConstructor());
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&Node))
    return examineDestruction(Temporary->getType());
  if (const auto *List = dyn_cast<InitListExpr>(&Node); List && List->hasArrayFiller())
    return judge(*List->getArrayFiller());
  Verdict Found = idle();
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
    for (const Decl *Each : Declaration->decls())
      if (const auto *Var = dyn_cast<VarDecl>(Each))
        Found = isa<DecompositionDecl>(Var) ? std::nullopt
                                            : add(Found, examineDestruction(Var->getType()));
  return Found;
}

/// A region's own statement does not matter: the host waits before it runs that.
Verdict QuietCode::examineDirective(const Marker &Found) {
  using enum DirectiveKind;
  const Directive &Written = *Found.Source;
  if (!isCompute(Written.Kind) &&
      !llvm::is_contained({Data, EnterData, ExitData, Update, Wait}, Written.Kind))
    return std::nullopt;
  Verdict Whole = Facts{isCompute(Written.Kind) && !Written.find(ClauseKind::Async) ? 1U : 0U};
  for (const Expr *Each : Found.Expressions)
    Whole = add(std::move(Whole), judge(*Each));
  return Written.Kind == Data ? add(Whole, judge(*Found.Body)) : Whole;
}

Verdict QuietCode::examineCallee(const FunctionDecl *Callee) {
  if (Callee && (onlyComputes(*Callee) || Callee->isTrivial()))
    return idle();
  const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
  if (!Definition || !Definition->getBody() || isReplaceable(*Definition))
    return std::nullopt;
  Verdict Whole = judge(*Definition->getBody());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      Whole = add(std::move(Whole), judge(*Each->getInit()));
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Definition)) {
    for (const FieldDecl *Member : Destructor->getParent()->fields())
      Whole = add(std::move(Whole), examineDestruction(Member->getType()));
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      Whole = add(std::move(Whole), examineDestruction(Base.getType()));
  }
  // Another file's copy may have no pauses.
  return Whole && !Whole->Pauses.empty() && hasCopies(*Definition) ? std::nullopt : Whole;
}

Verdict QuietCode::examineDestruction(QualType Type) {
  if (!Type.isDestructedType())
    return idle();
  const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return examineCallee(Class ? Class->getDestructor() : nullptr);
}

} // namespace gangway
