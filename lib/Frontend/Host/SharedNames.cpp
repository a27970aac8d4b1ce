#include "Frontend/Host/SharedNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gangway {
namespace {

bool isDistant(const Decl &Name) {
  const auto *Var = dyn_cast<VarDecl>(&Name);
  return !Var || Var->hasGlobalStorage();
}

bool isInLibrary(const Decl &Node) {
  return Node.getASTContext().getSourceManager().isInSystemHeader(Node.getLocation());
}

void collectNames(const Expr &Value, NameSet &Names, unsigned Depth);

/// An accessor such as `double *x() { return m_x; }` gives the memory of its member.
void collectReturned(const Stmt &Code, NameSet &Names, unsigned Depth) {
  if (const auto *Return = dyn_cast<ReturnStmt>(&Code); Return && Return->getRetValue())
    collectNames(*Return->getRetValue(), Names, Depth);
  for (const Stmt *Child : Code.children())
    if (Child && !isa<Expr>(Child))
      collectReturned(*Child, Names, Depth);
}

void collectNames(const Expr &Value, NameSet &Names, unsigned Depth) {
  constexpr unsigned DeepestCall = 2;
  if (Value.isPRValue() && Value.getType()->isArithmeticType())
    return;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Value); Name && !isa<FunctionDecl>(Name->getDecl()))
    Names.insert(Name->getDecl()->getCanonicalDecl());
  if (isa<CXXThisExpr>(Value))
    Names.insert(Value.getType()->getPointeeCXXRecordDecl()->getCanonicalDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&Value);
      Member && !isa<FunctionDecl>(Member->getMemberDecl())) {
    Names.insert(Member->getMemberDecl()->getCanonicalDecl());
    if (Value.getType()->isPointerType())
      return;
  }
  const auto *Call = dyn_cast<CallExpr>(&Value);
  if (const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      Callee && Callee->getBody() && !isInLibrary(*Callee) && Depth < DeepestCall) {
    NameSet Returned;
    collectReturned(*Callee->getBody(), Returned, Depth + 1);
    const bool IsAccessor = !Returned.empty() && llvm::all_of(Returned, [](const Decl *Each) {
      return isDistant(*Each);
    });
    for (const Decl *Each : Returned)
      if (isDistant(*Each))
        Names.insert(Each);
    if (IsAccessor)
      return;
  }
  for (const Stmt *Child : Value.children())
    if (const auto *Operand = dyn_cast_if_present<Expr>(Child))
      collectNames(*Operand, Names, Depth);
}

} // namespace

NameSet namesOfMemory(const Expr &Value) {
  NameSet Names;
  collectNames(Value, Names, 0);
  return Names;
}

class SharedNames::Collector : public DynamicRecursiveASTVisitor {
public:
  explicit Collector(SharedNames &Result) : Result(Result) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *Node) override {
    const auto *Own = dyn_cast_if_present<FunctionDecl>(Node);
    if (!Node || isInLibrary(*Node) || (Own && Own->isDependentContext()))
      return true;
    llvm::SaveAndRestore Outer(Function, Own ? Own : Function);
    return DynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  bool TraverseConstructorInitializer(CXXCtorInitializer *Init) override {
    if (const FieldDecl *Member = Init->getAnyMember())
      flow(*Member, Init->getInit());
    return DynamicRecursiveASTVisitor::TraverseConstructorInitializer(Init);
  }

  bool VisitVarDecl(VarDecl *Var) override {
    flow(*Var, Var->getInit());
    return true;
  }

  bool VisitInitListExpr(InitListExpr *Written) override {
    const InitListExpr *List = Written->isSemanticForm() ? Written : Written->getSemanticForm();
    if (const RecordDecl *Record =
            List->getType().isNull() ? nullptr : List->getType()->getAsRecordDecl())
      for (const auto [Member, Value] : llvm::zip(Record->fields(), List->inits()))
        flow(*Member, Value);
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *Node) override {
    if (Node->getOpcode() == BO_Assign && Node->getType()->isPointerType())
      for (const Decl *Target : namesOfMemory(*Node->getLHS()))
        Result.Direct[Target].insert_range(namesOfMemory(*Node->getRHS()));
    return true;
  }

  bool VisitCallExpr(CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee)
      return true;
    if (Callee->getIdentifier() && Callee->getName().starts_with("acc_"))
      Result.RoutineCalls.push_back({Call, Function});
    const ArrayRef<Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
    if (Callee->getIdentifier() && Callee->getName() == "swap" && Arguments.size() == 2)
      for (const Decl *Target : namesOfMemory(*Arguments[0]))
        Result.Direct[Target].insert_range(namesOfMemory(*Arguments[1]));
    pass(*Callee,
         Arguments.drop_front(isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee)));
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr *Call) override {
    pass(*Call->getConstructor(), {Call->getArgs(), Call->getNumArgs()});
    return true;
  }

private:
  void pass(const FunctionDecl &Callee, ArrayRef<Expr *> Arguments) {
    if (const FunctionDecl *Definition = Callee.getDefinition();
        Definition && !isInLibrary(*Definition))
      for (const auto [Parameter, Argument] : llvm::zip(Definition->parameters(), Arguments))
        flow(*Parameter, Argument);
  }

  void flow(const ValueDecl &Target, const Expr *Value) {
    if (Value && !Value->isInstantiationDependent() && !Target.getType()->isArithmeticType())
      Result.Direct[Target.getCanonicalDecl()].insert_range(namesOfMemory(*Value));
  }

  SharedNames &Result;
  const FunctionDecl *Function = nullptr;
};

SharedNames::SharedNames(ASTContext &Context) { Collector(*this).TraverseAST(Context); }

const NameSet &SharedNames::sourcesOf(const Decl &Name) {
  std::unique_ptr<NameSet> &Known = Closed[&Name];
  if (Known)
    return *Known;
  Known = std::make_unique<NameSet>();
  Known->insert(&Name);
  for (size_t Next = 0; Next < Known->size(); ++Next)
    if (const auto Found = Direct.find((*Known)[Next]); Found != Direct.end())
      Known->insert_range(Found->second);
  return *Known;
}

bool SharedNames::mayShare(const NameSet &One, const NameSet &Other) {
  for (const Decl *Left : One)
    for (const Decl *Right : Other)
      if (const NameSet &Sources = sourcesOf(*Left);
          llvm::any_of(sourcesOf(*Right), [&](const Decl *Each) { return Sources.contains(Each); }))
        return true;
  return false;
}

bool SharedNames::hasDistantName(const NameSet &Own) {
  const auto IsOther = [&](const Decl *Name) { return isDistant(*Name) && !Own.contains(Name); };
  return llvm::any_of(Own,
                      [&](const Decl *Name) { return llvm::any_of(sourcesOf(*Name), IsOther); }) ||
         llvm::any_of(llvm::make_first_range(Direct), [&](const Decl *Name) {
           return IsOther(Name) && mayShare(Own, NameSet(llvm::from_range, std::array{Name}));
         });
}

} // namespace gangway
