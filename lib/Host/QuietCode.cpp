// Only what is listed here is quiet, so a kind of statement that nobody thought of keeps its waits.
#include "Host/QuietCode.h"
#include "Frontend/Occurrences.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace gangway {
namespace {

QuietCode::Regions add(QuietCode::Regions Left, QuietCode::Regions Right) {
  return Left && Right ? std::optional(std::min(*Left + *Right, QuietCode::Many)) : std::nullopt;
}

bool isQuietDeclaration(const Decl *Declared) {
  const auto *Var = dyn_cast<VarDecl>(Declared);
  return !Var || (!Var->hasAttr<CleanupAttr>() && !Var->getType().isDestructedType());
}

bool isQuietName(const ValueDecl &Named) {
  return !Named.getType()->isReferenceType() && !isa<BindingDecl>(Named);
}

/// Whether Node is quiet if its parts, and the function that it calls, are.
bool isQuietItself(const Stmt &Node) {
  if (const auto *Value = dyn_cast<Expr>(&Node))
    if (Value->getType().isVolatileQualified() || Value->getType()->isAtomicType() ||
        Value->getType().isDestructedType())
      return false;
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Node))
    return llvm::all_of(Declaration->decls(), isQuietDeclaration);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    return isQuietName(*Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    return isa<CXXMethodDecl>(Member->getMemberDecl()) ||
           (!Member->isArrow() && isQuietName(*Member->getMemberDecl()));
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node))
    return Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->getOpcode() != UO_Deref && Unary->getOpcode() != UO_Coawait;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return !Binary->isPtrMemOp();
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return !Call->isGLValue();
  if (const auto *Creation = dyn_cast<CXXConstructExpr>(&Node))
    return Creation->getConstructor()->isTrivial();
  return isa<CompoundStmt, NullStmt, IfStmt, ForStmt, WhileStmt, DoStmt, SwitchStmt, SwitchCase,
             BreakStmt, ContinueStmt, ReturnStmt, AttributedStmt>(Node) ||
         isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr, CXXThisExpr, ImplicitValueInitExpr>(Node) ||
         isa<ParenExpr, ConditionalOperator, UnaryExprOrTypeTraitExpr, InitListExpr, FullExpr,
             LambdaExpr, MaterializeTemporaryExpr, SubstNonTypeTemplateParmExpr>(Node) ||
         (isa<CastExpr>(Node) && !isa<CXXDynamicCastExpr>(Node));
}

/// `sqrt`, but not a function of that name that the program defines.
bool isArithmetic(const FunctionDecl &Callee) {
  const Builtin::Context &Builtins = Callee.getASTContext().BuiltinInfo;
  const unsigned Id = Callee.getBuiltinID();
  return Id != 0 && !Callee.hasBody() &&
         (Builtins.isConst(Id) || Builtins.isConstWithoutErrnoAndExceptions(Id));
}

/// Whether a call may reach another body than the one in this file.
bool isReplaceable(const FunctionDecl &Callee) {
  const LangOptions &Language = Callee.getASTContext().getLangOpts();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if ((Method && Method->isVirtual()) || Callee.isWeak() || Callee.isMultiVersion())
    return true;
  const bool IsInLibrary = Language.PICLevel != 0 && !Language.PIE;
  const bool HasOneMeaning =
      Language.CPlusPlus && (Callee.isInlined() || Callee.isTemplateInstantiation());
  if (!Callee.isExternallyVisible() || HasOneMeaning)
    return false;
  return Callee.isInlined() || (IsInLibrary && Callee.getVisibility() == DefaultVisibility);
}

} // namespace

QuietCode::Regions QuietCode::regionsIn(const Stmt &Node) {
  // Until the answer is in, a recursive call finds that the body is not quiet.
  if (const auto [Entry, IsNew] = Known.try_emplace(&Node); !IsNew)
    return Entry->second;
  const Regions Count = examine(Node);
  return Known[&Node] = Count;
}

QuietCode::Regions QuietCode::examine(const Stmt &Node) {
  if (const std::optional<Marker> Found = Directives.findMarker(Node))
    return examineDirective(*Found);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node))
    return regionsIn(*Default->getExpr());
  if (!isQuietItself(Node))
    return std::nullopt;
  Regions Count = 0;
  for (const Stmt *Part : partsOf(Node))
    if (Count)
      Count = add(Count, regionsIn(*Part));
  if (const auto *Call = dyn_cast<CallExpr>(&Node); Call && Count)
    return add(Count, examineCallee(Call->getDirectCallee()));
  return isa<ForStmt, WhileStmt, DoStmt>(Node) ? add(Count, Count) : Count;
}

/// A region's own statement does not matter: if the host runs it, it does what the device would.
QuietCode::Regions QuietCode::examineDirective(const Marker &Found) {
  using enum DirectiveKind;
  const Directive &Written = *Found.Source;
  if (!isCompute(Written.Kind) &&
      !llvm::is_contained({Data, EnterData, ExitData, Update, Wait}, Written.Kind))
    return std::nullopt;
  Regions Count = isCompute(Written.Kind) && !Written.find(ClauseKind::Async) ? 1 : 0;
  for (const Expr *Each : Found.Expressions)
    Count = add(Count, regionsIn(*Each));
  return Written.Kind == Data ? add(Count, regionsIn(*Found.Body)) : Count;
}

QuietCode::Regions QuietCode::examineCallee(const FunctionDecl *Callee) {
  if (Callee && (isArithmetic(*Callee) || Callee->isTrivial()))
    return 0;
  const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
  if (!Definition || !Definition->getBody() || isReplaceable(*Definition))
    return std::nullopt;
  return regionsIn(*Definition->getBody());
}

} // namespace gangway
