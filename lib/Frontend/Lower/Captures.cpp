// A capture's input is source text that is compiled where the directive stands, once for all the
// instantiations of a template. With `double m[rows][cols]`, a region that uses `m[i][j]` needs
//
//   &m    sizeof(m)    sizeof(m[0]) / sizeof(m[0][0])
#include "Frontend/Lower/Captures.h"
#include "Frontend/Host/Steadiness.h"
#include "Frontend/Lower/NvcBuiltins.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace gangway::lowering {
namespace {

/// The place of a parameter in the pack that it was expanded from, if it was.
std::optional<unsigned> positionInPack(const ValueDecl &Named) {
  const auto *Owner = dyn_cast<FunctionDecl>(Named.getDeclContext());
  const FunctionDecl *Pattern = Owner ? Owner->getTemplateInstantiationPattern() : nullptr;
  if (!isa<ParmVarDecl>(Named) || !Pattern)
    return std::nullopt;
  auto HasSameName = [&](const ParmVarDecl *Each) {
    return Each->getDeclName() == Named.getDeclName();
  };
  auto Written = llvm::find_if(Pattern->parameters(), HasSameName);
  if (Written == Pattern->param_end() || !(*Written)->isParameterPack())
    return std::nullopt;
  return llvm::find(Owner->parameters(), &Named) - llvm::find_if(Owner->parameters(), HasSameName);
}

bool isCapturedByReference(const ValueDecl &Named, const FunctionDecl &Function) {
  const auto *Closure = dyn_cast<CXXRecordDecl>(Function.getParent());
  return Closure && Closure->isLambda() &&
         llvm::any_of(Closure->captures(), [&](const LambdaCapture &Each) {
           return Each.getCaptureKind() == LCK_ByRef && Each.getCapturedVar() == &Named;
         });
}

/// Whether Ty points to pointers, and all those on the way to the elements are restrict.
bool hasRestrictRows(QualType Ty) {
  const QualType Row = Ty->isPointerType() ? Ty->getPointeeType() : QualType();
  return !Row.isNull() && Row.isRestrictQualified() &&
         (!Row->getPointeeType()->isPointerType() || hasRestrictRows(Row));
}

/// Tells apart arrays whose extents may differ.
llvm::FoldingSetNodeID describeExtents(const VariableArrayType &Outermost,
                                       const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  llvm::FoldingSetNodeID Id;
  for (const ArrayType *Array = &Outermost; Array;
       Array = Context.getAsArrayType(Array->getElementType())) {
    const auto *Variable = dyn_cast<VariableArrayType>(Array);
    if (Variable && Variable->getSizeExpr() && isSteady(*Variable->getSizeExpr(), Function))
      Variable->getSizeExpr()->Profile(Id, Context, /*Canonical=*/false);
    else
      Id.AddPointer(Array);
  }
  return Id;
}

} // namespace

CaptureList::CaptureList(ModuleLowering &Unit, const FunctionDecl &Function, HostInputs &Inputs,
                         ir::Region &Region)
    : Unit(Unit), Function(Function), Inputs(Inputs), Region(Region) {
  // A kernel that asks for its lane needs to know how many the clause states.
  if (!Region.VectorLength || !mayAskForLane(Unit.Context))
    return;
  ir::Capture &Added =
      add({.Name = "vector_length", .Ty = Unit.M.integerType(8, true), .Temporary = true},
          Inputs.text(Region.VectorLength->Source));
  Added.IsValue = Added.IsConst = true;
  Added.MayHaveOtherNames = false;
}

ir::Capture &CaptureList::add(ir::Variable Var, StringRef Input, const ValueDecl *Named) {
  ir::Capture &Added = Region.Captures.emplace_back();
  Added.FirstUse = Var.Loc;
  ir::Variable *Created = Unit.M.create(std::move(Var));
  if (Named)
    Declared.emplace_back(Named, Created, Region.Captures.size() - 1);
  Added.Var = Created;
  Added.Source = Inputs.add(Input);
  return Added;
}

std::string CaptureList::nameOf(const ValueDecl &Named, const Expr &Use) const {
  const auto *Var = dyn_cast<VarDecl>(&Named);
  if (!Var || Var->isLocalVarDeclOrParm())
    return Named.getNameAsString();
  // Only the spelling `T::count` suits every instantiation.
  if (Function.isTemplateInstantiation() && isa<DeclRefExpr>(Use) &&
      (Var->isStaticDataMember() || isa<VarTemplateSpecializationDecl>(Var))) {
    StringRef Written =
        Lexer::getSourceText(CharSourceRange::getTokenRange(Use.getSourceRange()),
                             Unit.Context.getSourceManager(), Unit.Context.getLangOpts());
    if (Written.contains(Var->getName()) && !Written.contains('\n'))
      return Written.str();
  }
  return Unit.hostName(*Var);
}

std::string CaptureList::addressOf(const ValueDecl &Named, const std::string &Name) const {
  if (!Unit.Context.getLangOpts().CPlusPlus)
    return "&" + Name;
  if (std::optional<unsigned> Position = positionInPack(Named))
    return "gangway::address_at<" + std::to_string(*Position) + ">(" + Name + "...)";
  return "__builtin_addressof(" + Name + ")";
}

const ir::Variable *CaptureList::variable(const ValueDecl &Named, const Expr &Use) {
  Names.insert(&Use);
  const auto *Key = cast<ValueDecl>(Named.getCanonicalDecl());
  if (const ir::Variable *Known = Origins.Variables.lookup(Key))
    return Known;
  if (!Named.getIdentifier())
    Unit.Errors.error(Use.getExprLoc(), nullptr,
                      "a compute region cannot use an anonymous union from outside; name it");

  // The type of the use is const in a lambda that has its own copy.
  QualType Ty = Use.getType();
  std::string Name = nameOf(Named, Use);
  const ir::Type *Stored = Unit.Types.stored(Ty);
  const auto *Var = dyn_cast<VarDecl>(&Named);
  ir::Capture &Added = add({.Name = Named.getNameAsString(),
                            .Ty = isVariableLength(Ty) ? Unit.M.arrayType(Stored, 0) : Stored,
                            .Loc = Unit.Errors.locate(Named.getLocation()),
                            .Restrict = Ty.isRestrictQualified(),
                            .Alignment = statedAlignment(Named, *Stored),
                            .IsParameter = isa<ParmVarDecl>(Named),
                            .IsStatic = Var && Var->hasGlobalStorage() &&
                                        (Var->isStaticLocal() || !Var->isExternallyVisible()),
                            .IsReference = namesOtherObject(Named) || isa<BindingDecl>(Named),
                            .RestrictRows = hasRestrictRows(Ty),
                            .Identity = Var && Var->hasGlobalStorage() && !Var->isStaticLocal()
                                            ? Var->getCanonicalDecl()
                                            : nullptr},
                           addressOf(Named, Name), &Named);
  Added.FirstUse = Unit.Errors.locate(Use.getExprLoc());
  Added.OnHost = Key;
  Added.IsConst = isImmutable(Ty, Unit.Context);
  Added.IsReference = namesOtherObject(Named) || isCapturedByReference(Named, Function);
  if (isVariableLength(Ty))
    Added.Bytes = Inputs.add("sizeof(" + Name + ")");
  offerExtents(Ty, Name);
  return Origins.Variables[Key] = Added.Var;
}

const ir::Variable *CaptureList::thisObject(const Expr &Use) {
  if (Origins.This)
    return Origins.This;
  QualType Ty = Use.getType()->getPointeeType();
  ir::Capture &Added = add({.Name = "this",
                            .Ty = Unit.Types.stored(Ty),
                            .Loc = Unit.Errors.locate(Use.getExprLoc()),
                            .IsReference = true,
                            .Copies = ir::Variable::Copied::ToMemory},
                           "this");
  Added.IsThis = true;
  Added.IsConst = isImmutable(Ty, Unit.Context);
  return Origins.This = Added.Var;
}

void CaptureList::offerExtents(QualType Ty, std::string Text) {
  // A type that is deduced by `auto` does not show that it is variably modified.
  for (Ty = Ty.getCanonicalType(); !Ty.isNull() && Ty->isVariablyModifiedType(); Text += "[0]") {
    const ArrayType *Array = Unit.Context.getAsArrayType(Ty);
    Ty = Array ? Array->getElementType() : Ty->getPointeeType();
    const auto *Variable = dyn_cast_if_present<VariableArrayType>(Array);
    if (!Variable)
      continue;
    // An inner extent of 0 must not make the host divide by zero.
    const char *Form = isVariableLength(Ty) ? "(sizeof({0}[0]) ? sizeof({0}) / sizeof({0}[0]) : 0)"
                                            : "sizeof({0}) / sizeof({0}[0])";
    OfferedExtents.try_emplace(Variable->getSizeExpr(), llvm::formatv(Form, Text).str());
  }
}

const ir::Variable *CaptureList::extent(const VariableArrayType &Array, StringRef Name) {
  auto Offered = OfferedExtents.find(Array.getSizeExpr());
  if (Offered == OfferedExtents.end())
    return nullptr;
  const ir::Variable *&Shared = Extents[describeExtents(Array, Function)];
  if (Shared)
    return Shared;
  ir::Capture &Added = add({.Name = Name.str(),
                            .Ty = Unit.M.integerType(8, true),
                            .Loc = Unit.Errors.locate(Array.getSizeExpr()->getExprLoc()),
                            .Temporary = true},
                           Offered->second);
  const auto *Size = dyn_cast<DeclRefExpr>(Array.getSizeExpr()->IgnoreParenImpCasts());
  Added.OnHost =
      Size ? static_cast<const void *>(Size->getDecl()->getCanonicalDecl()) : Array.getSizeExpr();
  Added.IsValue = Added.IsConst = true;
  Added.MayHaveOtherNames = false;
  return Shared = Added.Var;
}

const ir::Variable *CaptureList::sizeOf(const DeclRefExpr &Container) {
  ir::Capture &Added = add({.Name = Container.getDecl()->getNameAsString() + "_size",
                            .Ty = Unit.M.integerType(8, true),
                            .Temporary = true},
                           nameOf(*Container.getDecl(), Container) + ".size()");
  Added.IsValue = Added.IsConst = true;
  Added.MayHaveOtherNames = false;
  return Added.Var;
}

void CaptureList::describePointers(PointerFlow &Flow) {
  const auto IsCaptured = [&](const ValueDecl &Other) {
    return Origins.Variables.contains(&Other);
  };
  for (const auto &[Named, Var, Number] : Declared) {
    // A promise about what a variable leads to holds from the start of its block (C11 6.7.3.1).
    if (Var->Restrict)
      Var->Copies = Flow.copiesOf(*Named, Function, IsCaptured);
    else if (Named->getDeclContext() == &Function)
      Var->Copies = ir::Variable::Copied::ToMemory;
    // Nothing writes to a constant, and only a lambda itself can name its captures.
    ir::Capture &Own = Region.Captures[Number];
    const bool IsConstant = !Var->IsReference && isImmutable(Named->getType(), Unit.Context);
    Own.MayHaveOtherNames =
        !IsConstant && !Var->Ty->IsClosure && Flow.isAddressTaken(*Named, Names);
  }
}

bool CaptureList::contains(const ir::Variable *Var) const {
  return llvm::any_of(Region.Captures, [&](const ir::Capture &Each) { return Each.Var == Var; });
}

} // namespace gangway::lowering
