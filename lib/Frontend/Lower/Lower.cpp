// The entry points of lowering, and the list of functions that device code reaches. A function is
// declared at its first call and its body is lowered later, so recursion needs no special care.
#include "Frontend/Lower/Lower.h"
#include "Frontend/Lower/Body.h"
#include "Frontend/Lower/Captures.h"
#include "Frontend/Lower/Directives.h"
#include "Frontend/Lower/Limits.h"
#include "IR/Walk.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gangway {
namespace lowering {
namespace {

std::string functionName(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method)
    return Function.getIdentifier() ? Function.getName().str() : "operator";
  const CXXRecordDecl *Class = Method->getParent();
  if (Class->isLambda())
    return "lambda";
  std::string Prefix = Class->getIdentifier() ? Class->getName().ltrim('_').str() + "_" : "";
  if (isa<CXXConstructorDecl>(Method))
    return Prefix + "construct";
  if (isa<CXXDestructorDecl>(Method))
    return Prefix + "destroy";
  if (isa<CXXConversionDecl>(Method))
    return Prefix + "convert";
  return Prefix + (Method->getIdentifier() ? Method->getName().ltrim('_').str() : "operator");
}

/// The body, and a constructor's initialisers.
SmallVector<const Stmt *> codeOf(const FunctionDecl &Definition) {
  SmallVector<const Stmt *> Code = {Definition.getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      Code.push_back(Each->getInit());
  llvm::erase(Code, nullptr);
  return Code;
}

/// The word for an overloaded operator in a function's name: "PlusEqual".
StringRef operatorWord(OverloadedOperatorKind Operator) {
  static constexpr const char *Words[] = {
      "",
#define OVERLOADED_OPERATOR(Name, Spelling, Token, Unary, Binary, MemberOnly) #Name,
#include "clang/Basic/OperatorKinds.def"
  };
  return Words[Operator];
}

/// The outermost level that the function's own loops and its callees are known to use.
std::pair<ir::Level, unsigned> impliedParallelism(const ir::Function &Function) {
  ir::Level Outermost = ir::Level::Seq;
  unsigned Dimension = 1;
  ir::forEachStmt(*Function.Body, [&](const ir::Stmt &Each) {
    if (!Each.Acc)
      return;
    Outermost = std::min({Outermost, Each.Acc->Gang ? ir::Level::Gang : ir::Level::Seq,
                          Each.Acc->Worker ? ir::Level::Worker : ir::Level::Seq,
                          Each.Acc->Vector ? ir::Level::Vector : ir::Level::Seq});
    Dimension = std::max(Dimension, Each.Acc->GangDimension);
  });
  ir::forEachExpr(*Function.Body, [&](const ir::Expr &Each) {
    if (Each.Kind != ir::ExprKind::Call)
      return;
    Outermost = std::min(Outermost, Each.Callee->Parallelism);
    Dimension = std::max(Dimension, Each.Callee->GangDimension);
  });
  return {Outermost, Dimension};
}

bool holdsDirective(const Stmt *Code, const DirectiveTable &Directives) {
  return Code && (Directives.findMarker(*Code) ||
                  llvm::any_of(Code->children(),
                               [&](const Stmt *Part) { return holdsDirective(Part, Directives); }));
}

} // namespace

const ir::Function *ModuleLowering::hostFunction(const FunctionDecl &Callee,
                                                 ArrayRef<const ir::Expr *> Arguments) {
  const std::string Name = functionName(Callee);
  ir::Function *Lowered = M.Functions.emplace_back(M.create(ir::Function{
      Name, Name, Errors.locate(Callee.getLocation()), Types.result(Callee.getReturnType())}));
  for (const ir::Expr *Each : Arguments)
    Lowered->Parameters.push_back(M.create(ir::Variable{"unnamed", Each->Ty, Lowered->Loc}));
  return Lowered;
}

const ir::Function *ModuleLowering::function(const FunctionDecl &Callee, SourceLocation Call,
                                             const CallChain *Caller,
                                             ArrayRef<const ir::Expr *> Arguments) {
  const RoutineInfo *Routine = Directives.findRoutine(Callee);
  const FunctionDecl &Target = Routine && Routine->Bound ? *Routine->Bound : Callee;
  if (const ir::Function *Known = Functions.lookup(Target.getCanonicalDecl()))
    return Known;

  bool BoundByName = Routine && !Routine->Bound && !Routine->BoundSymbol.empty();
  const FunctionDecl *Definition = BoundByName ? nullptr : Target.getDefinition();
  ir::Function *Lowered =
      declareFunction(Definition ? *Definition : *Target.getMostRecentDecl(), Arguments);
  Functions[Target.getCanonicalDecl()] = Lowered;
  M.Functions.push_back(Lowered);

  if (const RoutineInfo *Own = Directives.findRoutine(Target)) {
    Lowered->IsRoutine = true;
    Lowered->Parallelism = Own->Parallelism;
    Lowered->GangDimension = Own->GangDimension;
  }
  Lowered->IsExported = Definition && isExported(*Definition);
  if (BoundByName)
    Lowered->Symbol = Routine->BoundSymbol;
  else if (Lowered->IsExported || !Definition)
    Lowered->Symbol = Symbols.getName(&Target);
  if (Definition)
    Bodies.push_back({Definition, Lowered,
                      Call.isValid() ? &Chains.emplace_back(Definition, Call, Caller) : nullptr});
  return Lowered;
}

ir::Function *ModuleLowering::declareFunction(const FunctionDecl &Source,
                                              ArrayRef<const ir::Expr *> Arguments) {
  ir::Function *Lowered = M.create(
      ir::Function{.Name = functionName(Source), .Loc = Errors.locate(Source.getLocation())});
  if (Source.isOverloadedOperator() && Lowered->Name != "lambda")
    Lowered->Name += "_" + operatorWord(Source.getOverloadedOperator()).lower();
  auto AddParameter = [&](StringRef Name, const ir::Type *Ty, bool Restrict = false) {
    Lowered->Parameters.push_back(
        M.create(ir::Variable{Name.empty() ? "unnamed" : Name.str(), Ty, Lowered->Loc, Restrict}));
  };

  Lowered->Result = Types.result(Source.getReturnType());
  if (isIndirect(Source.getReturnType()))
    AddParameter("result", Types.parameter(Source.getReturnType()));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Source);
      Method && Method->isImplicitObjectMemberFunction()) {
    AddParameter("self", M.pointerType(Types.record(*Method->getParent())));
    Lowered->IsMethod = true;
  }
  for (const ParmVarDecl *Each : Source.parameters())
    AddParameter(Each->getName(), Types.parameter(Each->getType()),
                 Each->getType().isRestrictQualified());
  if (!Source.hasPrototype() && !Source.hasBody())
    for (const ir::Expr *Each : Arguments)
      AddParameter("", Each->Ty);
  return Lowered;
}

bool ModuleLowering::isExported(const FunctionDecl &Function) const {
  const RoutineInfo *Routine = Directives.findRoutine(Function);
  const FunctionDecl *Definition = Function.getDefinition();
  if (!Routine || Routine->Bound || !Routine->BoundSymbol.empty() || !Definition ||
      Definition->isTemplated())
    return false;
  GVALinkage Linkage = Context.GetGVALinkageForFunction(Definition);
  return Linkage == GVA_StrongExternal || Linkage == GVA_StrongODR;
}

void ModuleLowering::lowerPendingFunctions() {
  while (LoweredBodies < Bodies.size()) {
    PendingFunction Next = Bodies[LoweredBodies++];
    const unsigned Before = Errors.count();
    // The host can call what cannot be lowered, but its directives must be understood.
    const llvm::SaveAndRestore Quietly(Errors.OnlyCounts,
                                       IsForHostAlone &&
                                           !holdsDirective(Next.Definition->getBody(), Directives));
    if (llvm::all_of(codeOf(*Next.Definition),
                     [&](const Stmt *Code) { return isFitToLower(*Code, Next.Chain, Errors); }))
      BodyLowering(*this, Next.Chain).lowerFunction(*Next.Definition, *Next.Lowered);
    // The later stages go on to look for errors in other code, and must not meet the stand-ins.
    if (Errors.count() != Before) {
      Next.Lowered->Body = nullptr;
      Next.Lowered->Symbol = Symbols.getName(Next.Definition);
    }
  }
}

void ModuleLowering::inferParallelism() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const PendingFunction &Each : Bodies) {
      ir::Function &Function = *Each.Lowered;
      if (Function.IsRoutine || !Function.Body)
        continue;
      auto Implied = impliedParallelism(Function);
      Changed |= Implied != std::pair(Function.Parallelism, Function.GangDimension);
      std::tie(Function.Parallelism, Function.GangDimension) = Implied;
    }
}

void ModuleLowering::finish() {
  for (const FunctionDecl *Routine : Directives.Routines)
    if (isExported(*Routine))
      function(*Routine, {}, nullptr);
  lowerPendingFunctions();
  listDeclaredGlobals();
  inferParallelism();
  defineCallableTest();
}

const Expr *ModuleLowering::defaultConstruction(QualType Ty, SourceLocation Loc) {
  QualType Element = Context.getBaseElementType(Ty);
  CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  CXXConstructorDecl *Constructor = Sema.LookupDefaultConstructor(Class);
  SmallVector<Expr *> Arguments;
  if (!Constructor || Constructor->isDeleted() ||
      Sema.CompleteConstructorCall(Constructor, Element, {}, Loc, Arguments))
    return nullptr;
  ExprResult Built = Sema.BuildCXXConstructExpr(
      Loc, Ty, Constructor, /*Elidable=*/false, Arguments, /*HadMultipleCandidates=*/false,
      /*IsListInitialization=*/false, /*IsStdInitListInitialization=*/false,
      /*RequiresZeroInit=*/false, CXXConstructionKind::Complete, {});
  if (CXXDestructorDecl *Destructor = Sema.LookupDestructor(Class))
    Sema.MarkFunctionReferenced(Loc, Destructor);
  Sema.PerformPendingInstantiations();
  return Built.isUsable() ? Built.get() : nullptr;
}

const Expr *ModuleLowering::copyConstruction(const Expr &Original) {
  const QualType Ty = Original.getType().getUnqualifiedType();
  const SourceLocation Loc = Original.getExprLoc();
  const auto &Name = cast<DeclRefExpr>(Original);
  // The clause's operand is not evaluated, so the constructor gets a name of its own.
  Expr *Source = DeclRefExpr::Create(Context, {}, {}, const_cast<ValueDecl *>(Name.getDecl()),
                                     Name.refersToEnclosingVariableOrCapture(), Loc, Name.getType(),
                                     VK_LValue);
  const ExprResult Built =
      Sema.PerformCopyInitialization(InitializedEntity::InitializeTemporary(Ty), Loc, Source);
  if (CXXDestructorDecl *Destructor = Sema.LookupDestructor(Ty->getAsCXXRecordDecl()))
    Sema.MarkFunctionReferenced(Loc, Destructor);
  Sema.DiscardCleanupsInEvaluationContext();
  Sema.PerformPendingInstantiations();
  return Built.isUsable() ? Built.get() : nullptr;
}

} // namespace lowering

class DeviceLowering::State : public lowering::ModuleLowering {
public:
  using ModuleLowering::ModuleLowering;

  PointerFlow Pointers;
};

DeviceLowering::DeviceLowering(Sema &Sema, const DirectiveTable &Directives, ir::Module &M,
                               bool IsForHostAlone)
    : Impl(std::make_unique<State>(Sema, Sema.getASTContext(), Directives, M)) {
  Impl->IsForHostAlone = IsForHostAlone;
}

DeviceLowering::~DeviceLowering() = default;

CaptureOrigins DeviceLowering::lowerRegion(const Marker &Construct, const FunctionDecl &Function,
                                           HostInputs &Inputs, ir::Region &Region) {
  lowering::CaptureList Captures(*Impl, Function, Inputs, Region);
  lowering::BodyLowering Body(*Impl, nullptr, &Captures);
  Body.B.Loc = locate(Construct.Source->Loc);
  const unsigned Before = Impl->Errors.count();
  if (lowering::isFitToLower(*Construct.Body, nullptr, Impl->Errors))
    Region.Body = Body.lowerBody([&] { lowering::lowerComputeConstruct(Body, Construct, Region); });
  Captures.describePointers(Impl->Pointers);
  if (Impl->Errors.count() != Before)
    Region = {};
  Impl->lowerPendingFunctions();
  return Captures.origins();
}

void DeviceLowering::finish() { Impl->finish(); }

GlobalNames DeviceLowering::nameHostGlobals() const { return Impl->HostNames; }

bool DeviceLowering::reaches(const FunctionDecl &Function) const { return Impl->reaches(Function); }

const ir::Type *DeviceLowering::lowerType(QualType Ty) { return Impl->Types.stored(Ty); }

Location DeviceLowering::locate(SourceLocation Loc) { return Impl->Errors.locate(Loc); }

} // namespace gangway
