// Constructors, destructors, new and delete. The heap is the device's malloc, and an array from
// `new[]` that needs destructors keeps its length just before its first element, as on the host.
#include "Frontend/Lower/Body.h"
#include "IR/Intrinsics.h"

using namespace clang;

namespace gangway::lowering {
namespace {

bool hasDestructor(QualType Ty) { return Ty.isDestructedType() == QualType::DK_cxx_destructor; }

/// The bytes before the first element of an array that keeps its length.
int64_t cookieSize(const ir::Type &Element) { return std::max<int64_t>(8, Element.Alignment); }

bool hasUserDefinition(const FunctionDecl &Allocator) {
  return isa<CXXMethodDecl>(Allocator) || !Allocator.isReplaceableGlobalAllocationFunction();
}

} // namespace

void BodyLowering::construct(Destination Place, const CXXConstructExpr &Source, QualType Ty) {
  const CXXConstructorDecl *Constructor = Source.getConstructor();
  if (Source.requiresZeroInitialization()) {
    zeroFill(Place, Ty);
    nullMemberPointers(Place.Object, Ty);
  }
  if (Constructor->isTrivial() && Source.getNumArgs() == 0)
    return;
  if (Source.isElidable() &&
      Source.getArg(0)->isTemporaryObject(Context, Constructor->getParent())) {
    const Expr *Temporary = Source.getArg(0)->IgnoreParenNoopCasts(Context);
    if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(Temporary))
      return initialize(Place, Made->getSubExpr());
  }
  if (Constructor->isTrivial())
    return store({Place.Object, Place.Overlaps}, Ty, value(Source.getArg(0)));

  if (!checkCallable(*Constructor, here()))
    return;
  if (Constructor->getParent()->getNumVBases())
    return error(here(), "device code cannot construct " + quoted(*Constructor->getParent()) +
                             ", which has a virtual base class");
  Arguments Lowered = {B.addressOf(Place.Object)};
  lowerArguments(Constructor->getType()->castAs<FunctionProtoType>(),
                 {Source.getArgs(), Source.getNumArgs()}, Lowered, Source.isListInitialization());
  evaluate(callFunction(*Constructor, Lowered));
}

void BodyLowering::forEachInnermost(const ir::Expr *First, const ir::Expr *Count,
                                    llvm::function_ref<void(const ir::Expr *)> Visit,
                                    bool Backwards) {
  const ir::Expr *Last = B.binary(ir::Operator::Subtract, Count, B.integer(B.int32(), 1));
  repeat(B.integer(B.int32(), 0), Count, [&](const ir::Expr *K) {
    const ir::Expr *Object =
        element(B.addressOf(First), Backwards ? B.binary(ir::Operator::Subtract, Last, K) : K);
    if (!Object->Ty->isArray())
      return Visit(Object);
    forEachInnermost(B.index(Object, B.integer(B.int32(), 0)),
                     B.integer(B.int64(), Object->Ty->Count), Visit, Backwards);
  });
}

void BodyLowering::destroyElements(const ir::Expr *First, const ir::Expr *Count, QualType Element) {
  Element = Context.getBaseElementType(Element);
  forEachInnermost(
      First, Count, [&](const ir::Expr *Object) { destroy(Object, Element); },
      /*Backwards=*/true);
}

void BodyLowering::destroy(const ir::Expr *Object, QualType Ty) {
  if (!hasDestructor(Ty))
    return;
  if (isVariableLength(Ty))
    return destroyElements(Object, flatCount(Ty), Ty);
  if (Ty->isArrayType())
    return destroyElements(B.index(Object, B.integer(B.int32(), 0)),
                           B.integer(B.int64(), Object->Ty->Count), Ty);
  evaluate(callFunction(*Ty->getAsCXXRecordDecl()->getDestructor(), {B.addressOf(Object)}));
}

const ir::Expr *BodyLowering::cookieOf(const ir::Expr *Elements) {
  return B.dereference(displace(Elements, B.integer(B.int64(), -8), B.int64()));
}

const ir::Expr *BodyLowering::allocate(const CXXNewExpr &Source, const ir::Expr *Bytes) {
  const FunctionDecl *Allocator = Source.getOperatorNew();
  if (Allocator->isReservedGlobalPlacementOperator())
    return value(Source.getPlacementArg(0));
  if (!hasUserDefinition(*Allocator) && !Source.passAlignment())
    return B.intrinsic(Source.shouldNullCheckAllocation() ? ir::Intrinsic::Malloc
                                                          : ir::Intrinsic::Allocate,
                       B.M.pointerType(B.M.voidType()), {B.cast(B.uint64(), Bytes)});
  if (!hasUserDefinition(*Allocator))
    return refuse(Source, "the device's heap cannot align a type to more than 16 bytes");

  Arguments Lowered = {Bytes};
  if (Source.passAlignment())
    Lowered.push_back(B.integer(B.uint64(), Types.stored(Source.getAllocatedType())->Alignment));
  for (const Expr *Each : Source.placement_arguments())
    Lowered.push_back(Each->isGLValue() ? B.addressOf(lvalue(Each)) : value(Each));
  return callFunction(*Allocator, Lowered);
}

const ir::Expr *BodyLowering::newExpression(const CXXNewExpr &Source) {
  QualType Ty = Source.getAllocatedType();
  // The storage may be mapped, and the host would get back an object with no virtual table.
  if (holdsVirtualTable(Ty) &&
      (Source.getOperatorNew()->isReservedGlobalPlacementOperator() ||
       (Source.getNumPlacementArgs() && hasUserDefinition(*Source.getOperatorNew()))))
    return refuse(Source,
                  "device code cannot use placement 'new' for '" +
                      Ty.getAsString(Context.getPrintingPolicy()) +
                      "', which has virtual functions; construct it on the host and assign to it");
  const ir::Type *Element = Types.stored(Ty);
  const ir::Expr *Count = B.integer(B.int64(), 1);
  if (std::optional<const Expr *> Size = Source.getArraySize())
    Count = snapshot(B.cast(B.int64(), value(*Size)), "count");
  bool HasCookie = Source.isArray() && hasDestructor(Ty) &&
                   !Source.getOperatorNew()->isReservedGlobalPlacementOperator();
  const ir::Expr *Header = B.integer(B.int64(), HasCookie ? cookieSize(*Element) : 0);
  const ir::Expr *Bytes = B.binary(
      ir::Operator::Add,
      B.binary(ir::Operator::Multiply, Count, B.integer(B.int64(), Element->Size)), Header);

  const ir::Expr *Storage = B.cast(B.M.pointerType(Element), allocate(Source, Bytes));
  const ir::Expr *Pointer = temporary(
      Storage->Ty, "created", [&](const ir::Expr *Result) { evaluate(B.assign(Result, Storage)); });
  auto Build = [&] {
    if (HasCookie) {
      evaluate(B.assign(Pointer, displace(B.load(Pointer), Header, Element)));
      evaluate(B.assign(cookieOf(B.load(Pointer)), Count));
    }
    Destination First = {B.dereference(B.load(Pointer))};
    if (Source.hasInitializer() && Source.isArray())
      initializeElements(First, Count, unwrap(Source.getInitializer()));
    else if (Source.hasInitializer())
      initialize(First, Source.getInitializer());
    return nullptr;
  };
  if (Source.shouldNullCheckAllocation())
    emit(B.ifThen(B.load(Pointer), branch(Build).Before));
  else
    Build();
  return B.load(Pointer);
}

void BodyLowering::deallocate(const CXXDeleteExpr &Source, const ir::Expr *Storage,
                              const ir::Expr *Bytes) {
  const FunctionDecl *Deallocator = Source.getOperatorDelete();
  if (hasUserDefinition(*Deallocator))
    return evaluate(callFunction(*Deallocator, {Storage, Bytes}));
  evaluate(B.intrinsic(ir::Intrinsic::Free, B.M.voidType(),
                       {B.cast(B.M.pointerType(B.M.voidType()), Storage)}));
}

void BodyLowering::deleteExpression(const CXXDeleteExpr &Source) {
  QualType Ty = Source.getDestroyedType();
  const ir::Type *Element = Types.stored(Ty);
  const ir::Expr *Bytes = B.integer(B.int64(), Element->Size);
  const ir::Expr *Pointer = value(Source.getArgument());
  if (!hasDestructor(Ty) && !hasUserDefinition(*Source.getOperatorDelete()))
    return deallocate(Source, Pointer, Bytes);
  if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
      hasDestructor(Ty) && Class && !Source.isArrayForm() && Class->getDestructor()->isVirtual() &&
      !Class->isEffectivelyFinal())
    return error(here(), "device code cannot call the virtual destructor of " + quoted(*Class) +
                             " here; mark the class 'final'");

  Pointer = snapshot(Pointer, "deleted");
  emit(B.ifThen(Pointer, scope([&] {
                  if (!Source.isArrayForm() || !hasDestructor(Ty)) {
                    destroy(B.dereference(Pointer), Ty);
                    return deallocate(Source, Pointer, Bytes);
                  }
                  const ir::Expr *Count = snapshot(B.load(cookieOf(Pointer)), "count");
                  const ir::Expr *Header = B.integer(B.int64(), cookieSize(*Element));
                  destroyElements(B.dereference(Pointer), Count, Ty);
                  deallocate(Source,
                             displace(Pointer, B.unary(ir::Operator::Negate, Header), Element),
                             B.binary(ir::Operator::Add,
                                      B.binary(ir::Operator::Multiply, Count, Bytes), Header));
                })));
}

} // namespace gangway::lowering
