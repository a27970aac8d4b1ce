// What a function does besides its statements: a constructor builds bases and members first, a
// destructor destroys them last, and a lambda finds its captures in its closure.
#include "Frontend/Lower/Body.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace gangway::lowering {

void BodyLowering::lowerFunction(const FunctionDecl &Source, ir::Function &Target) {
  Function = &Source;
  B.Loc = Target.Loc;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Source);
  Target.Body = lowerBody([&] {
    bindParameters(Source, Target);
    if (Method && Method->isLambdaStaticInvoker())
      return forwardToLambda(*Method);
    if (Method && isLambdaCallOperator(Method) && !Method->isStatic())
      bindLambdaCaptures(*Method);
    else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Source))
      constructMembers(*Constructor);
    else if (isa<CXXDestructorDecl>(Source))
      destroyMembersLater(*Method->getParent());
    append(*nested(Source.getBody()));
  });
}

void BodyLowering::bindParameters(const FunctionDecl &Source, const ir::Function &Target) {
  ArrayRef<const ir::Variable *> Lowered = Target.Parameters;
  if (isIndirect(Source.getReturnType()))
    ResultObject = B.dereference(B.load(Lowered.consume_front()));
  if (Lowered.size() > Source.getNumParams())
    This = B.load(Lowered.consume_front());

  for (auto [Parameter, Var] : llvm::zip(Source.parameters(), Lowered)) {
    QualType Ty = Parameter->getType();
    OwnArguments.push_back(B.load(Var));
    const ir::Expr *Object = B.variable(Var);
    if (Ty->isReferenceType() || isIndirect(Ty))
      Object = B.dereference(B.load(Var));
    else if (Var->Ty != Types.stored(Ty)) // A long double may arrive as a double.
      Object = temporary(Types.stored(Ty), Var->Name,
                         [&](const ir::Expr *Copy) { evaluate(B.assign(Copy, B.load(Var))); });
    Objects[Parameter] = Object;
    bindExtents(Ty);
  }
}

void BodyLowering::bindLambdaCaptures(const CXXMethodDecl &Operator) {
  const CXXRecordDecl *Class = Operator.getParent();
  const ir::Expr *Closure = nullptr;
  if (This) {
    Closure = B.dereference(std::exchange(This, nullptr));
  } else {
    const ParmVarDecl *Self = Operator.getParamDecl(0);
    Closure = baseObject(Objects[Self],
                         *Self->getType().getNonReferenceType()->getAsCXXRecordDecl(), *Class);
  }
  for (auto [Capture, Member] : llvm::zip(Class->captures(), Class->fields())) {
    const ir::Expr *Object = field(Closure, *Member);
    if (Capture.capturesVLAType())
      defineExtent(*Member->getCapturedVLAType(), B.load(Object));
    else if (Capture.capturesThis())
      This = Capture.getCaptureKind() == LCK_StarThis ? B.addressOf(Object) : B.load(Object);
    else
      Objects[Capture.getCapturedVar()] =
          Member->getType()->isReferenceType() ? B.dereference(B.load(Object)) : Object;
  }
}

void BodyLowering::constructMembers(const CXXConstructorDecl &Constructor) {
  const ir::Expr *Self = B.dereference(This);
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    auto Here = at(Each->getSourceLocation());
    if (Each->isDelegatingInitializer()) {
      initialize({Self, true}, Each->getInit());
    } else if (Each->isBaseInitializer()) {
      const CXXRecordDecl *Base = Each->getBaseClass()->getAsCXXRecordDecl();
      initialize({baseObject(Self, *Constructor.getParent(), *Base), true}, Each->getInit());
    } else {
      // A member of an anonymous union is reached through the union.
      const ir::Expr *Whole = Self;
      if (const IndirectFieldDecl *Path = Each->getIndirectMember())
        for (const NamedDecl *Step : Path->chain().drop_back())
          Whole = field(Whole, *cast<FieldDecl>(Step));
      initializeField({Whole}, *Each->getAnyMember(), Each->getInit());
    }
  }
}

void BodyLowering::destroyMembersLater(const CXXRecordDecl &Class) {
  if (Class.isUnion())
    return;
  const ir::Expr *Self = B.dereference(This);
  for (const CXXBaseSpecifier &Base : Class.bases())
    destroyLater(Cleanups, objectAt(Self, baseOffset(Class, Base), Types.stored(Base.getType())),
                 Base.getType());
  for (const FieldDecl *Member : Class.fields())
    if (!Member->isAnonymousStructOrUnion())
      destroyLater(Cleanups, field(Self, *Member), Member->getType());
}

/// The function that a lambda without captures gives when it is converted to a pointer.
void BodyLowering::forwardToLambda(const CXXMethodDecl &Invoker) {
  const FunctionDecl *Operator = Invoker.getParent()->getLambdaCallOperator();
  if (const TemplateArgumentList *Given = Invoker.getTemplateSpecializationArgs()) {
    void *Position = nullptr;
    Operator =
        Operator->getDescribedFunctionTemplate()->findSpecialization(Given->asArray(), Position);
  }
  Arguments Forwarded;
  if (ResultObject)
    Forwarded.push_back(B.addressOf(ResultObject));
  Forwarded.push_back(B.addressOf(
      temporary(Types.record(*Invoker.getParent()), "closure", [](const ir::Expr *) {})));
  llvm::append_range(Forwarded, OwnArguments);
  const ir::Expr *Call = callFunction(*Operator, Forwarded);
  if (Call && Call->Ty->Kind != ir::TypeKind::Void)
    emit(B.returnValue(Call));
  else
    evaluate(Call);
}

} // namespace gangway::lowering
