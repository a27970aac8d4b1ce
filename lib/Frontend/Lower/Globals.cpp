// Variables with static storage, and the constants that Clang has evaluated.
//
//   const int width = 8;             is folded where it is read
//   const float taps[] = {1, 2, 1};  is Resident: the device image has its own copy
//   double scale;                    stays the host's; functions reach it through a slot
#include "Frontend/Lower/Module.h"
#include "IR/Builder.h"
#include "IR/Intrinsics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace gangway::lowering {
namespace {

const APValue *initialValue(const ValueDecl &Named) {
  if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(&Named))
    return &Object->getValue();
  const auto *Var = dyn_cast<VarDecl>(&Named);
  if (!Var || isa<ParmVarDecl>(Var) || Var->isWeak())
    return nullptr;
  const VarDecl *Definition = nullptr;
  const Expr *Initializer = Var->getAnyInitializer(Definition);
  return Initializer && !Initializer->isValueDependent() ? Definition->evaluateValue() : nullptr;
}

const ir::Expr *integerConstant(const ir::Builder &B, const ir::Type *Ty,
                                const llvm::APSInt &Value) {
  if (Ty->Size <= 8 || Value.isRepresentableByInt64())
    return B.integer(Ty, Value.extOrTrunc(64).getSExtValue());
  auto Half = [&](unsigned Bit) {
    return B.cast(Ty, B.integer(B.uint64(), Value.extractBits(64, Bit).getSExtValue()));
  };
  return B.binary(ir::Operator::Or,
                  B.binary(ir::Operator::ShiftLeft, Half(64), B.integer(B.int32(), 64)), Half(0));
}

const ir::Expr *floatConstant(const ir::Builder &B, const ir::Type *Ty, llvm::APFloat Value) {
  const llvm::APInt Bits = Value.bitcastToAPInt().zext(128);
  bool Inexact = false;
  Value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &Inexact);
  if (!Inexact || Value.isNaN() || B.M.valueType(Ty)->Kind != ir::TypeKind::LongDouble)
    return B.floating(Ty, Value.convertToDouble());
  const auto Half = [&](unsigned First) {
    return B.integer(B.uint64(), static_cast<int64_t>(Bits.extractBitsAsZExtValue(64, First)));
  };
  return B.intrinsic(ir::Intrinsic::LongDoubleFromBits, Ty, {Half(0), Half(64)});
}

bool isAllZero(const ir::Expr &Value) {
  switch (Value.Kind) {
  case ir::ExprKind::Zero:
    return true;
  case ir::ExprKind::Integer:
    return Value.Value == 0;
  case ir::ExprKind::Float:
    return Value.Real == 0 && !std::signbit(Value.Real);
  case ir::ExprKind::Aggregate:
    return llvm::all_of(Value.Operands, [](const ir::Expr *Part) { return isAllZero(*Part); });
  default:
    return false;
  }
}

ir::Global::Kind declaredMode(const DeclareInfo *Declared) {
  if (!Declared)
    return ir::Global::Kind::Undeclared;
  switch (Declared->Kind) {
  case ClauseKind::Copyin:
    return ir::Global::Kind::Copyin;
  case ClauseKind::Deviceptr:
    return ir::Global::Kind::Deviceptr;
  case ClauseKind::Link:
    return ir::Global::Kind::Link;
  default:
    return ir::Global::Kind::Create;
  }
}

} // namespace

const ir::Expr *ModuleLowering::scalarConstant(const ValueDecl &Named) {
  QualType Ty = Named.getType();
  if (!isImmutable(Ty, Context) || !Ty->isScalarType())
    return nullptr;
  const APValue *Value = initialValue(Named);
  return Value ? constant(*Value, Ty, Named.getLocation(), nullptr) : nullptr;
}

const ir::Expr *ModuleLowering::constant(const APValue &Value, QualType Ty, SourceLocation Loc,
                                         const CallChain *Chain) {
  if (isHostOnly(Ty))
    return nullptr;
  ir::Builder B(M, Errors.locate(Loc));
  const ir::Type *Lowered = Types.value(Ty);
  switch (Value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return B.zero(Lowered);
  case APValue::Int:
    return integerConstant(B, Lowered, Value.getInt());
  case APValue::Float:
    return floatConstant(B, Lowered, Value.getFloat());
  case APValue::ComplexInt:
    return B.aggregate(Lowered, {integerConstant(B, Lowered->Element, Value.getComplexIntReal()),
                                 integerConstant(B, Lowered->Element, Value.getComplexIntImag())});
  case APValue::ComplexFloat:
    return B.aggregate(Lowered, {floatConstant(B, Lowered->Element, Value.getComplexFloatReal()),
                                 floatConstant(B, Lowered->Element, Value.getComplexFloatImag())});
  case APValue::LValue:
    return constantAddress(Value, Lowered, Loc, Chain);
  case APValue::MemberPointer:
    if (!Value.getMemberPointerDecl())
      return B.integer(Lowered, -1);
    return B.integer(Lowered, Context.getFieldOffset(Value.getMemberPointerDecl()) / 8 +
                                  Context.getMemberPointerPathAdjustment(Value).getQuantity());
  case APValue::Array:
    return constantArray(Value, Ty, Loc, Chain);
  case APValue::Struct: {
    SmallVector<const ir::Expr *> Parts;
    for (const ir::Field &Each : Lowered->Fields)
      Parts.push_back(B.zero(M.valueType(Each.Ty)));
    if (!fillConstantFields(Value, *Ty->getAsRecordDecl(), *Lowered, 0, Parts, Chain))
      return nullptr;
    return B.aggregate(Lowered, Parts);
  }
  case APValue::Union: {
    const FieldDecl *Active = Value.getUnionField();
    std::optional<unsigned> Number = Active ? Types.findField(*Lowered, *Active, 0) : std::nullopt;
    if (!Number)
      return B.zero(Lowered);
    const ir::Expr *Part = constant(Value.getUnionValue(), Active->getType(), Loc, Chain);
    if (!Part)
      return nullptr;
    return M.create(ir::Expr{.Kind = ir::ExprKind::Aggregate,
                             .Ty = Lowered,
                             .Loc = B.Loc,
                             .Operands = {Part},
                             .Value = *Number});
  }
  default:
    return nullptr;
  }
}

const ir::Expr *ModuleLowering::constantAddress(const APValue &Value, const ir::Type *Ty,
                                                SourceLocation Loc, const CallChain *Chain) {
  ir::Builder B(M, Errors.locate(Loc));
  APValue::LValueBase Base = Value.getLValueBase();
  int64_t Offset = Value.getLValueOffset().getQuantity();
  if (!Base)
    return Offset ? B.cast(Ty, B.integer(B.int64(), Offset)) : B.zero(Ty);

  const ir::Expr *Start = nullptr;
  if (const auto *Text = dyn_cast_if_present<StringLiteral>(Base.dyn_cast<const Expr *>())) {
    if (Text->getCharByteWidth() == 1)
      Start = B.string(Text->getBytes());
  } else if (const auto *Named = Base.dyn_cast<const ValueDecl *>()) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Named)) {
      if (Function->hasBody() || Directives.findRoutine(*Function))
        Start = functionAddress(*Function, Loc, Chain);
    } else if (UnfinishedConstants.contains(Named->getCanonicalDecl())) {
      Errors.error(
          Named->getLocation(), Chain,
          "device code cannot use the constant " + quoted(*Named) +
              ", whose initialiser leads back to its own address; link by indices instead");
    } else if (const ir::Variable *Object = residentConstant(*Named, Chain)) {
      Start = B.addressOf(B.variable(Object));
    }
  }
  if (Start && Offset)
    Start = B.binary(ir::Operator::Add,
                     B.cast(Types.stored(Context.getPointerType(Context.CharTy)), Start),
                     B.integer(B.int64(), Offset));
  return Start ? B.cast(Ty, Start) : nullptr;
}

const ir::Expr *ModuleLowering::constantArray(const APValue &Value, QualType Ty, SourceLocation Loc,
                                              const CallChain *Chain) {
  QualType Element = Context.getAsArrayType(Ty)->getElementType();
  SmallVector<const ir::Expr *> Parts;
  for (unsigned Number = 0; Number < Value.getArrayInitializedElts(); ++Number)
    Parts.push_back(constant(Value.getArrayInitializedElt(Number), Element, Loc, Chain));
  if (Value.hasArrayFiller())
    if (const ir::Expr *Filler = constant(Value.getArrayFiller(), Element, Loc, Chain);
        !Filler || !isAllZero(*Filler))
      Parts.resize(Value.getArraySize(), Filler);
  if (llvm::is_contained(Parts, nullptr))
    return nullptr;
  return ir::Builder(M, Errors.locate(Loc)).aggregate(Types.stored(Ty), Parts);
}

bool ModuleLowering::fillConstantFields(const APValue &Value, const RecordDecl &Record,
                                        const ir::Type &Whole, uint64_t BitOffset,
                                        MutableArrayRef<const ir::Expr *> Parts,
                                        const CallChain *Chain) {
  if (!Value.isStruct())
    return true;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (auto [Number, Specifier] : llvm::enumerate(Class->bases())) {
      const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
      if (Specifier.isVirtual() ||
          !fillConstantFields(Value.getStructBase(Number), *Base, Whole,
                              BitOffset + Context.toBits(Layout.getBaseClassOffset(Base)), Parts,
                              Chain))
        return false;
    }
  for (const FieldDecl *Member : Record.fields()) {
    const APValue &Part = Value.getStructField(Member->getFieldIndex());
    uint64_t Offset = BitOffset + Layout.getFieldOffset(Member->getFieldIndex());
    if (std::optional<unsigned> Number = Types.findField(Whole, *Member, Offset)) {
      Parts[*Number] = constant(Part, Member->getType(), Member->getLocation(), Chain);
      if (!Parts[*Number])
        return false;
    } else if (const RecordDecl *Inner = Member->getType()->getAsRecordDecl();
               Inner && !fillConstantFields(Part, *Inner, Whole, Offset, Parts, Chain)) {
      return false;
    }
  }
  return true;
}

ir::Global &ModuleLowering::addResident(StringRef Name, QualType Ty, SourceLocation Loc,
                                        const ir::Expr *Initializer) {
  ir::Global &Added = M.Globals.emplace_back();
  Added.Var = M.create(ir::Variable{Name.str(), Types.stored(Ty), Errors.locate(Loc)});
  Added.Initializer = Initializer && !isAllZero(*Initializer) ? Initializer : nullptr;
  Added.IsConst = isImmutable(Ty, Context);
  return Added;
}

const ir::Variable *ModuleLowering::residentValue(StringRef Name, const APValue &Value, QualType Ty,
                                                  SourceLocation Loc, const CallChain *Chain) {
  const ir::Expr *Initializer = constant(Value, Ty, Loc, Chain);
  return Initializer ? addResident(Name, Ty, Loc, Initializer).Var : nullptr;
}

const ir::Variable *ModuleLowering::residentConstant(const ValueDecl &Named,
                                                     const CallChain *Chain) {
  auto [Entry, IsNew] = Residents.try_emplace(Named.getCanonicalDecl(), nullptr);
  if (!IsNew)
    return Entry->second;
  const auto *Var = dyn_cast<VarDecl>(&Named);
  if (!isImmutable(Named.getType(), Context) || (Var && Directives.findDeclared(*Var)))
    return nullptr;
  const APValue *Value = initialValue(Named);
  if (!Value)
    return nullptr;
  QualType Ty = Var ? Var->getInitializingDeclaration()->getType() : Named.getType();
  UnfinishedConstants.insert(Named.getCanonicalDecl());
  const ir::Variable *Made =
      residentValue(Var ? Var->getName() : "constant", *Value, Ty, Named.getLocation(), Chain);
  UnfinishedConstants.erase(Named.getCanonicalDecl());
  return Residents[Named.getCanonicalDecl()] = Made;
}

const ir::Variable *ModuleLowering::staticLocal(const VarDecl &Var, const CallChain *Chain) {
  if (const ir::Variable *Known = residentConstant(Var, Chain))
    return Known;
  const ir::Expr *Initializer = nullptr;
  if (const APValue *Value = initialValue(Var))
    Initializer = constant(*Value, Var.getType(), Var.getLocation(), Chain);
  if (Var.getTLSKind() != VarDecl::TLS_None)
    Errors.error(Var.getLocation(), Chain, "device code cannot have thread-local variables");
  else if ((Var.hasInit() || holdsMemberPointer(Var.getType())) && !Initializer &&
           !isEmptyClass(Var.getType()))
    Errors.error(Var.getLocation(), Chain,
                 "static variable " + quoted(Var) + " needs a constant initialiser in device code");
  return Residents[Var.getCanonicalDecl()] =
             addResident(Var.getName(), Var.getType(), Var.getLocation(), Initializer).Var;
}

std::string ModuleLowering::hostName(const VarDecl &Var) const {
  if (!Context.getLangOpts().CPlusPlus)
    return Var.getName().str();
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.FullyQualifiedName = true;
  std::string Name = "::";
  llvm::raw_string_ostream Out(Name);
  Var.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  return Name;
}

ir::Global &ModuleLowering::addHostGlobal(const VarDecl &Var) {
  ir::Global *&Entry = HostGlobals[Var.getCanonicalDecl()];
  if (Entry)
    return *Entry;
  // Only the last declaration is sure to have the length of `extern double a[];`.
  QualType Ty = Var.getMostRecentDecl()->getType().getNonReferenceType();
  const DeclareInfo *Declared = Directives.findDeclared(Var);
  Entry = &M.Globals.emplace_back();
  Entry->Var = M.create(ir::Variable{.Name = Var.getName().str(),
                                     .Ty = Types.stored(Ty),
                                     .Loc = Errors.locate(Var.getLocation()),
                                     .Restrict = Ty.isRestrictQualified(),
                                     .IsStatic = Var.isStaticLocal() || !Var.isExternallyVisible(),
                                     .IsReference = namesOtherObject(Var),
                                     .Identity = Var.getCanonicalDecl()});
  Entry->Mode = declaredMode(Declared);
  Entry->IsConst = isImmutable(Ty, Context);
  HostNames[Entry->Var] = hostName(Var);
  if (Declared)
    Entry->Section = Declared->Section;
  return *Entry;
}

const ir::Variable *ModuleLowering::hostGlobal(const VarDecl &Var, SourceLocation Use,
                                               const CallChain *Chain) {
  if (Var.isStaticLocal()) {
    Errors.error(Use, Chain,
                 quoted(Var) + " is a static variable of a host function, which a device function "
                               "cannot reach; pass or capture a pointer to it");
    return nullptr;
  }
  if (Var.getTLSKind() != VarDecl::TLS_None) {
    Errors.error(Use, Chain, "a device function cannot use thread-local variable " + quoted(Var));
    return nullptr;
  }
  ir::Global &Entry = addHostGlobal(Var);
  if (Entry.Slot.empty())
    Entry.Slot = ("slot" + Twine(HostGlobals.size()) + "_" + Var.getName() + "_" + M.Id).str();
  return Entry.Var;
}

void ModuleLowering::listDeclaredGlobals() {
  for (const DeclareInfo &Each : Directives.Declared)
    if (!Each.Var->isStaticLocal())
      addHostGlobal(*Each.Var);
}

} // namespace gangway::lowering
