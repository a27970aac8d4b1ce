#include "Frontend/Host/SeparateStatics.h"

#include "Directive/Report.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gangway {
namespace {

/// A static variable of its function that a `return` in Code names, and that can be changed.
const VarDecl *returnedStatic(const Stmt &Code, bool IsReturned = false) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Code);
  const auto *Var = Name && IsReturned ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Var && Var->isStaticLocal() && !Var->getType().isConstant(Var->getASTContext()))
    return Var;
  for (const Stmt *Part : partsOf(Code))
    if (const VarDecl *Found = returnedStatic(*Part, IsReturned || isa<ReturnStmt>(Code)))
      return Found;
  return nullptr;
}

class HostCallFinder : public DynamicRecursiveASTVisitor {
public:
  HostCallFinder(ASTContext &AST, const DirectiveTable &Table, FunctionTest Test)
      : Context(AST), Directives(Table), RunsOnDevice(Test) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *Node) override {
    const auto *Function = dyn_cast_if_present<FunctionDecl>(Node);
    return !Node || Context.getSourceManager().isInSystemHeader(Node->getLocation()) ||
           (Function && !isOfHost(*Function)) || DynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  bool TraverseStmt(Stmt *Node) override {
    const std::optional<Marker> Found = Node ? Directives.findMarker(*Node) : std::nullopt;
    const auto *Lambda = dyn_cast_if_present<LambdaExpr>(Node);
    return (Found && isCompute(Found->Source->Kind)) ||
           (Lambda && !isOfHost(*Lambda->getCallOperator())) ||
           DynamicRecursiveASTVisitor::TraverseStmt(Node);
  }

  bool VisitCallExpr(CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || !Callee->hasBody() || !RunsOnDevice(*Callee) ||
        !Seen.insert(Callee->getCanonicalDecl()).second)
      return true;
    const QualType Target = Callee->getReturnType()->getPointeeType();
    if (Target.isNull() || Target.isConstant(Context))
      return true;
    if (const VarDecl *Var = returnedStatic(*Callee->getBody())) {
      const Reporter Report(Context.getDiagnostics());
      Report.warning(Call->getExprLoc(),
                     "this call gives the host's '" + Var->getName() +
                         "', while device code has a separate one that starts from the "
                         "initialiser; make it a global, or call the function before the region");
      Report.note(Var->getLocation(), "it is a static variable of the function");
    }
    return true;
  }

private:
  bool isOfHost(const FunctionDecl &Function) const {
    return !Function.isTemplated() && !RunsOnDevice(Function);
  }

  ASTContext &Context;
  const DirectiveTable &Directives;
  const FunctionTest RunsOnDevice;
  llvm::DenseSet<const FunctionDecl *> Seen;
};

} // namespace

void warnOfSeparateStatics(ASTContext &Context, const DirectiveTable &Directives,
                           FunctionTest RunsOnDevice) {
  HostCallFinder(Context, Directives, RunsOnDevice).TraverseAST(Context);
}

} // namespace gangway
