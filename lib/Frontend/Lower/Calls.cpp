// Calls. A reference is passed as a pointer, a method gets its object as `self`, and a class that
// cannot be copied byte by byte travels in a temporary that the caller owns:
//
//   Text t = name.join(Text(x));
//   Text t, tmp; Text_construct(&tmp, x); Text_join(&t, &name, &tmp); Text_destroy(&tmp);
#include "Frontend/Lower/Body.h"
#include "Frontend/Lower/Captures.h"
#include "Frontend/Lower/Library.h"
#include "IR/Effects.h"

using namespace clang;

namespace gangway::lowering {
namespace {

bool isStream(QualType Ty) {
  const CXXRecordDecl *Class = Ty.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  if (Class->isInStdNamespace() && Class->getIdentifier() && Class->getName() == "ios_base")
    return true;
  return llvm::any_of(Class->bases(),
                      [](const CXXBaseSpecifier &Base) { return isStream(Base.getType()); });
}

bool takesSelf(const FunctionDecl &Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  return Method && Method->isImplicitObjectMemberFunction();
}

bool usesStream(const FunctionDecl &Callee) {
  if (takesSelf(Callee))
    return isStream(cast<CXXMethodDecl>(Callee).getFunctionObjectParameterType());
  return Callee.getNumParams() && isStream(Callee.getParamDecl(0)->getType());
}

bool isStdFunctionCall(const FunctionDecl &Callee) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Callee.getParent());
  return Callee.getOverloadedOperator() == OO_Call && Class && Class->isInStdNamespace() &&
         Class->getIdentifier() && Class->getName() == "function";
}

/// Also finds the method in `(object.*method)()`, if that is a constant.
const FunctionDecl *calleeOf(const CallExpr &Source, const ASTContext &Context) {
  const auto *Through = dyn_cast<BinaryOperator>(Source.getCallee()->IgnoreParens());
  if (!Through || !Through->isPtrMemOp())
    return Source.getDirectCallee();
  Expr::EvalResult Known;
  if (!Through->getRHS()->EvaluateAsRValue(Known, Context) || Known.HasSideEffects ||
      !Known.Val.isMemberPointer() || !Known.Val.getMemberPointerPath().empty())
    return nullptr;
  return dyn_cast_if_present<FunctionDecl>(Known.Val.getMemberPointerDecl());
}

ArrayRef<const Expr *> argumentsOf(const CallExpr &Source) {
  return {Source.getArgs(), Source.getNumArgs()};
}

} // namespace

const ir::Expr *BodyLowering::failedCall(const CallExpr &Source) {
  const ir::Type *Ty = Source.isGLValue() ? B.M.pointerType(Types.stored(Source.getType()))
                                          : Types.result(Source.getType());
  return Ty->Kind == ir::TypeKind::Void ? nullptr : B.zero(Ty);
}

bool BodyLowering::checkCallable(const FunctionDecl &Callee, SourceLocation Loc) {
  if (Unit.IsForHostAlone)
    return true;
  const FunctionDecl &First = *Callee.getFirstDecl();
  bool IsLibrary = Unit.Errors.isInLibrary(First.getLocation()) || Callee.getBuiltinID();
  const RoutineInfo *Routine = Unit.Directives.findRoutine(Callee);
  if (IsLibrary && usesStream(Callee))
    error(Loc, "device code cannot use streams such as std::cout; use printf instead of " +
                   quoted(Callee));
  else if (isStdFunctionCall(Callee))
    error(Loc, "device code cannot call a std::function, which holds a host address; make the "
               "callable a template parameter");
  else if (Callee.hasBody() || Callee.isTrivial())
    return true;
  else if (IsLibrary && (!Routine || Callee.getBuiltinID()))
    error(Loc, quoted(Callee) + " has no device version");
  else if (Callee.isVariadic() && Callee.hasPrototype())
    error(Loc, "device code cannot pass variable arguments to " + quoted(Callee));
  else
    return true;
  return false;
}

const ir::Expr *BodyLowering::callFunction(const FunctionDecl &Callee, Arguments Lowered) {
  const ir::Type *Result = Types.result(Callee.getReturnType());
  const ir::Expr *Failed = Result->Kind == ir::TypeKind::Void ? nullptr : B.zero(Result);
  if (!checkCallable(Callee, here()))
    return Failed;
  if (Unit.IsForHostAlone && (Callee.isVariadic() || usesStream(Callee) ||
                              isStdFunctionCall(Callee) || isLibraryFunction(Unit, Callee)))
    return B.call(Unit.hostFunction(Callee, Lowered), Lowered);
  const ir::Function *Target = Unit.function(Callee, here(), Chain, Lowered);
  // A routine may bind a function to a lambda, or a lambda to a function.
  if (const RoutineInfo *Routine = Unit.Directives.findRoutine(Callee);
      Routine && Routine->Bound && takesSelf(Callee) != takesSelf(*Routine->Bound)) {
    size_t Position = isIndirect(Callee.getReturnType());
    if (takesSelf(Callee))
      Lowered.erase(Lowered.begin() + Position);
    else
      Lowered.insert(Lowered.begin() + Position, B.zero(Target->Parameters[Position]->Ty));
  }
  // Without a prototype, nothing has checked the arguments yet.
  bool Fits = Lowered.size() >= Target->Parameters.size();
  for (auto [Argument, Parameter] : llvm::zip(Lowered, Target->Parameters))
    Fits &=
        Argument->Ty == Parameter->Ty || (Argument->Ty->isScalar() && Parameter->Ty->isScalar());
  if (!Fits) {
    error(here(), "these arguments do not fit the parameters of " + quoted(Callee));
    return Failed;
  }
  for (const ir::Expr *Extra : llvm::drop_begin(Lowered, Target->Parameters.size()))
    evaluate(Extra);
  Lowered.truncate(Target->Parameters.size());
  return B.call(Target, Lowered);
}

const ir::Expr *BodyLowering::functionObject(const FunctionDecl &Callee, const Expr &Use) {
  if (isLibraryFunction(Unit, Callee) && !Unit.IsForHostAlone)
    return refuse(Use, "device code cannot take the address of " + quoted(Callee) +
                           "; wrap it in a function of your own");
  const ir::Type *Pointer = B.M.pointerType(Types.stored(Use.getType()));
  if (!checkCallable(Callee, here()))
    return B.dereference(B.zero(Pointer));
  return B.dereference(B.cast(Pointer, Unit.functionAddress(Callee, here(), Chain)));
}

void BodyLowering::lowerArguments(const FunctionProtoType *Prototype,
                                  ArrayRef<const Expr *> Sources, Arguments &Lowered,
                                  bool InOrder) {
  auto MayAct = [&](const Expr *Each) { return Each->HasSideEffects(Context); };
  InOrder &= llvm::any_of(Sources, MayAct);
  for (auto [Number, Source] : llvm::enumerate(Sources)) {
    QualType Ty = Prototype && Number < Prototype->getNumParams() ? Prototype->getParamType(Number)
                                                                  : Source->getType();
    Fragment Argument = fragment([&] {
      if (Ty->isReferenceType())
        return bindReference(Source, Ty);
      return isIndirect(Ty) ? B.addressOf(materialize(*Source)) : value(Source);
    });
    // Statements must not overtake earlier arguments, or `f(next(), T(next()))` would differ from
    // the host's.
    if (!Argument.isPlain() && MayAct(Source))
      for (const ir::Expr *&Earlier : Lowered)
        if (ir::may(*Earlier, ir::May::Act | ir::May::Read))
          Earlier = snapshot(Earlier);
    append(*Argument.Before);
    Lowered.push_back(InOrder && Number + 1 < Sources.size() ? snapshot(Argument.Value)
                                                             : Argument.Value);
  }
}

const ir::Expr *BodyLowering::call(const CallExpr &Source, const ir::Expr *Result) {
  Arguments Lowered;
  if (Result)
    Lowered.push_back(B.addressOf(Result));
  if (const auto *Pseudo = dyn_cast<CXXPseudoDestructorExpr>(Source.getCallee()->IgnoreParens())) {
    discard(Pseudo->getBase());
    return nullptr;
  }
  const FunctionDecl *Callee = calleeOf(Source, Context);
  if (!Callee)
    return indirectCall(Source, Lowered);
  if (isLibraryFunction(Unit, *Callee)) {
    std::optional<const ir::Expr *> Known = lowerLibraryCall(*this, Source);
    if (Known || !Unit.IsForHostAlone)
      return Known ? *Known : failedCall(Source);
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (takesSelf(*Callee))
    return methodCall(Source, *Method, Lowered);
  if (!checkCallable(*Callee, here()))
    return failedCall(Source);

  ArrayRef<const Expr *> Sources = argumentsOf(Source);
  if (const auto *Member = dyn_cast<MemberExpr>(Source.getCallee()->IgnoreParenImpCasts()))
    discard(Member->getBase());
  else if (Method && Method->isStatic() && isa<CXXOperatorCallExpr>(Source))
    discard(Sources.consume_front());
  // An overloaded operator keeps the order of the built-in one.
  bool InOrder =
      isa<CXXOperatorCallExpr>(Source) &&
      llvm::is_contained({OO_LessLess, OO_GreaterGreater, OO_Comma, OO_AmpAmp, OO_PipePipe},
                         Callee->getOverloadedOperator());
  lowerArguments(Callee->getType()->getAs<FunctionProtoType>(), Sources, Lowered, InOrder);
  return callFunction(*Callee, Lowered);
}

const ir::Expr *BodyLowering::selfPointer(const Expr &Object) {
  return Object.getType()->isPointerType() ? value(&Object) : B.addressOf(lvalue(&Object));
}

const ir::Expr *BodyLowering::methodCall(const CallExpr &Source, const CXXMethodDecl &Method,
                                         Arguments Lowered) {
  ArrayRef<const Expr *> Sources = argumentsOf(Source);
  const auto *Member = dyn_cast<MemberExpr>(Source.getCallee()->IgnoreParens());
  const auto *Through = dyn_cast<BinaryOperator>(Source.getCallee()->IgnoreParens());
  const Expr &Object = Member    ? *Member->getBase()
                       : Through ? *Through->getLHS()
                                 : *Sources.consume_front();
  if (Method.isTrivial() && isa<CXXDestructorDecl>(Method)) {
    discard(&Object);
    return nullptr;
  }
  if (Method.isTrivial())
    return trivialAssignment(Object, *Sources.front(), Method.getFunctionObjectParameterType());
  bool IsVirtual = Method.isVirtual() && !(Member && Member->hasQualifier());
  if (!IsVirtual && !checkCallable(Method, here()))
    return failedCall(Source);

  const ir::Expr *Self = nullptr;
  const CXXMethodDecl *Callee = IsVirtual ? devirtualize(Method, Object, Self) : &Method;
  if (!Callee && Unit.IsForHostAlone) {
    Lowered.push_back(selfPointer(Object));
    lowerArguments(Method.getType()->castAs<FunctionProtoType>(), Sources, Lowered);
    return B.call(Unit.hostFunction(Method, Lowered), Lowered);
  }
  if (!Callee)
    return failedCall(Source);
  const auto *Prototype = Callee->getType()->castAs<FunctionProtoType>();
  auto LowerSelf = [&] {
    return readOnlyIfConst(Self ? Self : selfPointer(Object),
                           Callee->getFunctionObjectParameterType());
  };
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Source);
      Operator && Operator->isAssignmentOp()) {
    // An assignment evaluates its right side first.
    Arguments Right;
    lowerArguments(Prototype, Sources, Right);
    if (ir::may(*Right.front(), ir::May::Act | ir::May::Read) && Object.HasSideEffects(Context))
      Right.front() = snapshot(Right.front());
    Lowered.append({LowerSelf(), Right.front()});
    return callFunction(*Callee, Lowered);
  }
  // In `a.f().g(x)`, f runs before x is read.
  Lowered.push_back(LowerSelf());
  if (hasEffects(*Lowered.back()) &&
      llvm::any_of(Sources, [&](const Expr *Each) { return !Each->isEvaluatable(Context); }))
    Lowered.back() = snapshot(Lowered.back(), "object");
  lowerArguments(Prototype, Sources, Lowered);
  return callFunction(*Callee, Lowered);
}

const ir::Expr *BodyLowering::trivialAssignment(const Expr &Target, const Expr &Value,
                                                QualType Ty) {
  const ir::Expr *Copied = value(&Value);
  const ir::Expr *Object =
      after(Copied, [&] { return stable(B.dereference(selfPointer(Target))); });
  // A base class and a [[no_unique_address]] member may have other members in their padding.
  const auto *Member = dyn_cast<MemberExpr>(Target.IgnoreParenImpCasts());
  const bool IsWhole = Object->Var ? !Object->Var->IsReference
                                   : Object->Kind == ir::ExprKind::Member && Member &&
                                         !Member->getMemberDecl()->hasAttr<NoUniqueAddressAttr>();
  store({Object, !IsWhole}, Ty, Copied);
  return B.addressOf(Object);
}

const CXXMethodDecl *BodyLowering::devirtualize(const CXXMethodDecl &Method, const Expr &Object,
                                                const ir::Expr *&Self) {
  const CXXMethodDecl *Final = Method.getDevirtualizedMethod(&Object, /*IsAppleKext=*/false);
  // While an object is built or destroyed, it is of the class whose code is running.
  if (isa_and_present<CXXConstructorDecl, CXXDestructorDecl>(Function) &&
      isa<CXXThisExpr>(Object.IgnoreParenBaseCasts()))
    Final = Method.getCorrespondingMethodInClass(cast<CXXMethodDecl>(Function)->getParent());
  if (Final && Final->getCanonicalDecl() == Method.getCanonicalDecl())
    return Final;
  if (!Final || !Context.hasSameType(Final->getReturnType(), Method.getReturnType())) {
    if (!Unit.IsForHostAlone)
      error(here(), "device code cannot make a virtual call to " + quoted(Method) +
                        ", whose object's class is not known here; mark the class or the method "
                        "'final'");
    return nullptr;
  }
  const Expr *Whole = Object.getBestDynamicClassTypeExpr();
  Self = B.addressOf(baseObject(B.dereference(selfPointer(*Whole)),
                                *Object.getBestDynamicClassType(), *Final->getParent()));
  return Final;
}

const ir::Expr *BodyLowering::indirectCall(const CallExpr &Source, Arguments Lowered) {
  QualType Pointee = Source.getCallee()->getType()->getPointeeType();
  if (Pointee.isNull()) {
    error(
        here(),
        "device code cannot call through a pointer to a member function unless that is a constant");
    return failedCall(Source);
  }
  const ir::Expr *Pointer = value(Source.getCallee());
  const ir::Expr *Origin = Pointer->Operands.empty() ? nullptr : &Pointer->operand();
  if (const ir::Variable *Holder =
          Origin && Origin->isLValue() ? ir::containingVariable(*Origin) : nullptr) {
    const ir::Global *Global = B.M.findGlobal(Holder);
    if (!Unit.IsForHostAlone && ((Captures && Captures->contains(Holder)) ||
                                 (Global && Global->Mode == ir::Global::Kind::Undeclared)))
      error(here(), "'" + Holder->Name + "' holds the address of a host function, which the " +
                        "device cannot call; call the function by name, or pass a lambda");
  }
  Pointer = snapshot(Pointer, "callee");
  const ir::Expr *IsCallable =
      B.call(Unit.callableTest(B.Loc), {B.cast(B.M.pointerType(B.M.voidType()), Pointer)});
  emit(B.ifThen(B.unary(ir::Operator::Not, IsCallable), collect([&] {
                  evaluate(stop(
                      B.string("the function pointer is null or holds a host address; call the "
                               "function by name, or take its address in device code")));
                })));
  lowerArguments(Pointee->getAs<FunctionProtoType>(), argumentsOf(Source), Lowered);

  SmallVector<const ir::Type *> Parameters;
  for (const ir::Expr *Each : Lowered)
    Parameters.push_back(Each->Ty);
  const ir::Type *Result = Pointer->Ty->Element->Element;
  ir::Expr Call = {.Kind = ir::ExprKind::IndirectCall, .Ty = Result, .Loc = B.Loc};
  Call.Operands.push_back(B.cast(B.M.pointerType(B.M.functionType(Result, Parameters)), Pointer));
  llvm::append_range(Call.Operands, Lowered);
  return B.M.create(std::move(Call));
}

} // namespace gangway::lowering
