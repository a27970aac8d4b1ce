#include "Fortran/Lower/Module.h"

#include "Fortran/Lower/Body.h"
#include "Fortran/Walk.h"
#include "Launcher/Launchers.h"

namespace gangway::fortran {
namespace {

ir::Global::Kind modeOf(const Program &Read, const Symbol &Var) {
  using enum ir::Global::Kind;
  const auto Found = Read.Declared.find(&Var);
  // Only a module's directive is sure to be carried out before any kernel runs.
  if (Found == Read.Declared.end() || Var.CommonBlock)
    return Undeclared;
  if (Var.isIndirect() || Found->second == ClauseKind::Copyin || Var.Initial || hasDefaults(Var.Ty))
    return Copyin;
  return Found->second == ClauseKind::Link ? Link : Create;
}

} // namespace

bool isPassedByValue(const Symbol &Procedure, const Symbol &Dummy) {
  if (Dummy.rank() != 0 || Dummy.IsOptional || Dummy.isIndirect())
    return false;
  // An external procedure may be called where its interface is not known.
  return Dummy.IsValue || (Procedure.IsModuleProcedure && !Procedure.IsBindC && Dummy.IsIntentIn &&
                           !Dummy.IsTarget && !Dummy.Ty.is(Type::Category::Derived));
}

ir::Function *ModuleLowering::declareFunction(const Symbol &Procedure, const Symbol *Interface,
                                              const Expr *Call) {
  ir::Function *&Known = Functions[Procedure.LinkName];
  if (Known)
    return Known;
  const auto Routine = Read.Routines.find(Procedure.LinkName);
  const bool IsDefined = Read.Definitions.contains(Procedure.LinkName);
  ir::Function *Own = Known = M.create(ir::Function{.Name = Procedure.Name,
                                                    .Symbol = Procedure.LinkName,
                                                    .Result = M.voidType(),
                                                    .IsRoutine = Routine != Read.Routines.end()});
  Own->Loc = Read.Places.locate(IsDefined ? Interface->Inside->Begin : Procedure.Declared);
  Own->IsExported = Own->IsRoutine && IsDefined;
  if (Own->IsRoutine) {
    Own->Parallelism = Routine->second.Parallelism;
    Own->GangDimension = Routine->second.GangDimension;
  }
  const auto Add = [&](const llvm::Twine &Name, const ir::Type *Ty, bool IsRestrict = false) {
    Own->Parameters.push_back(M.create(
        ir::Variable{.Name = Name.str(), .Ty = Ty, .Loc = Own->Loc, .Restrict = IsRestrict}));
  };
  if (const Symbol *Result = Interface ? Interface->Result : nullptr; Result && Result->rank() > 0)
    Add(Result->Name, M.pointerType(Layout.of(Result->Ty)), /*IsRestrict=*/true);
  else if (const Type &Ty = Result      ? Result->Ty
                            : Interface ? Type()
                                        : Call->Ty;
           !Ty.is(Type::Category::None))
    Own->Result = Layout.of(Ty);
  for (const Expr *Actual :
       Interface ? llvm::ArrayRef<const Expr *>() : llvm::ArrayRef(Call->Operands))
    Add("argument", M.pointerType(Layout.of(Actual->Ty)));
  for (const Symbol *Dummy :
       Interface ? llvm::ArrayRef(Interface->Dummies) : llvm::ArrayRef<const Symbol *>()) {
    if (!Dummy)
      continue;
    const ir::Type *Ty = Dummy->isIndirect() ? Layout.storageOf(*Dummy) : Layout.of(Dummy->Ty);
    const bool IsValue = isPassedByValue(*Interface, *Dummy);
    Add(Dummy->Name, IsValue ? Ty : M.pointerType(Ty),
        !IsValue && !Dummy->IsTarget && !Dummy->IsPointer);
    for (int Number = 1; Dummy->Shape == Symbol::Form::AssumedShape && Number <= Dummy->rank();
         ++Number)
      for (const char *What : {"_extent", "_stride"})
        Add(Dummy->Name + What + llvm::Twine(Number), M.integerType(8, /*Signed=*/true));
  }
  M.Functions.push_back(Own);
  if (IsDefined)
    Pending.emplace_back(Interface, Own);
  return Own;
}

std::optional<ModuleLowering::Callee> ModuleLowering::callee(const Expr &Call,
                                                             const Location &Where) {
  const Symbol *Target = Call.Sym;
  const auto Routine = Read.Routines.find(Target->LinkName);
  if (Routine != Read.Routines.end() && !Routine->second.BoundTo.empty()) {
    Symbol &Bound = Read.Syntax->Symbols.emplace_back(*Target);
    Bound.LinkName = Routine->second.BoundTo;
    Target = &Bound;
  }
  const auto Defined = Read.Definitions.find(Target->LinkName);
  const Symbol *Interface = Defined != Read.Definitions.end() ? Defined->second
                            : Target->HasInterface            ? Target
                                                              : nullptr;
  if (Defined == Read.Definitions.end() && Routine == Read.Routines.end()) {
    Diags.error(Where, "device code cannot call '" + Target->Name +
                           "', which is not defined in this file and has no 'routine' directive; "
                           "add '!$acc routine seq' to it" +
                           (Target->IsModuleProcedure
                                ? ""
                                : ", and '!$acc routine(" + Target->Name + ") seq' here"));
    return std::nullopt;
  }
  const ir::Function *Own = declareFunction(*Target, Interface, &Call);
  if (Interface ? Call.Operands.size() > Interface->Dummies.size() ||
                      (!Call.Sym->HasInterface && Call.Operands.size() != Interface->Dummies.size())
                : Call.Operands.size() != Own->Parameters.size()) {
    Diags.error(Where, "this call of '" + Target->Name + "' has the wrong number of arguments");
    return std::nullopt;
  }
  for (const auto [Actual, Dummy] :
       llvm::zip(Call.Operands,
                 Interface ? llvm::ArrayRef(Interface->Dummies) : llvm::ArrayRef<const Symbol *>()))
    if (!Actual && Dummy && !Dummy->IsOptional) {
      Diags.error(Where,
                  "this call of '" + Target->Name + "' lacks the argument '" + Dummy->Name + "'");
      return std::nullopt;
    }
  return Callee{Own, Interface};
}

const ir::Expr *ModuleLowering::arrayConstant(llvm::ArrayRef<const Expr *> &Elements,
                                              const ir::Type *Ty, const Location &Where) {
  if (!Ty->isArray() || (!Elements.empty() && Elements.front()->What == Expr::Kind::String &&
                         !Ty->Element->isArray() && Elements.front()->Text.size() != 1))
    return Elements.empty() ? nullptr : constant(*Elements.consume_front(), Ty, Where);
  std::vector<const ir::Expr *> Parts;
  while (Parts.size() < Ty->Count)
    if (!Parts.emplace_back(arrayConstant(Elements, Ty->Element, Where)))
      return nullptr;
  return ir::Builder(M, Where).aggregate(Ty, Parts);
}

const ir::Expr *ModuleLowering::defaults(const Type &Of, const ir::Type *Ty,
                                         const Location &Where) {
  if (!Ty->isArray())
    return recordConstant({}, *Of.Derived, Where);
  const ir::Expr *Element = defaults(Of, Ty->Element, Where);
  return Element ? ir::Builder(M, Where).aggregate(
                       Ty, std::vector<const ir::Expr *>(Ty->Count, Element))
                 : nullptr;
}

const ir::Expr *ModuleLowering::recordConstant(const Expr &Value, const DerivedType &Of,
                                               const Location &Where) {
  const ir::Builder B(M, Where);
  const ir::Type *Ty = Layout.of({.What = Type::Category::Derived, .Derived = &Of});
  std::vector<const ir::Expr *> Parts;
  for (const auto [Component, Field] : llvm::zip(Of.Components, Ty->Fields)) {
    const auto Given = llvm::find(Value.Components, Component);
    if (Given != Value.Components.end())
      Parts.push_back(constant(*Value.Operands[Given - Value.Components.begin()], Field.Ty, Where));
    else if (Parts.empty() && Of.Parent)
      Parts.push_back(recordConstant(Value, *Of.Parent, Where));
    else if (Component->isIndirect() || Component->IsProcedure ||
             !(Component->Initial || hasDefaults(Component->Ty)))
      Parts.push_back(B.zero(Field.Ty));
    else
      Parts.push_back(Component->Initial ? constant(*Component->Initial, Field.Ty, Where)
                                         : defaults(Component->Ty, Field.Ty, Where));
  }
  return llvm::is_contained(Parts, nullptr) ? nullptr : B.aggregate(Ty, Parts);
}

const ir::Expr *ModuleLowering::constant(const Expr &Value, const ir::Type *Ty,
                                         const Location &Where) {
  const ir::Builder B(M, Where);
  if (Value.What == Expr::Kind::Array || (Ty->isArray() && Value.What != Expr::Kind::String)) {
    uint64_t Count = 1;
    for (const ir::Type *Part = Ty; Part->isArray(); Part = Part->Element)
      Count *= Part->Count;
    const std::vector<const Expr *> Repeated(Value.Rank == 0 ? Count : 0, &Value);
    llvm::ArrayRef<const Expr *> Elements = Value.Rank == 0 ? Repeated : Value.Operands;
    return arrayConstant(Elements, Ty, Where);
  }
  switch (Value.What) {
  case Expr::Kind::Integer:
  case Expr::Kind::Logical:
    return B.integer(Ty, Value.Value);
  case Expr::Kind::Real:
    return B.floating(Ty, Value.Number);
  case Expr::Kind::String: {
    std::vector<const ir::Expr *> Letters;
    for (const unsigned char Each : Value.Text)
      Letters.push_back(B.integer(Ty->isArray() ? Ty->Element : Ty, Each));
    return Ty->isArray() ? B.aggregate(Ty, Letters) : Letters.empty() ? nullptr : Letters.front();
  }
  case Expr::Kind::Complex: {
    const ir::Expr *Real = constant(Value.operand(), Ty->Element, Where),
                   *Imaginary = constant(Value.operand(1), Ty->Element, Where);
    return Real && Imaginary ? B.aggregate(Ty, {Real, Imaginary}) : nullptr;
  }
  case Expr::Kind::Structure:
    return recordConstant(Value, *Value.Ty.Derived, Where);
  case Expr::Kind::Null:
    return B.zero(Ty);
  default:
    return Value.What == Expr::Kind::Intrinsic && Value.Text == "null" ? B.zero(Ty) : nullptr;
  }
}

const ir::Variable *ModuleLowering::residentConstant(const Expr &Value, const ir::Type *Ty,
                                                     const Location &Where) {
  const ir::Expr *Initializer = constant(Value, Ty, Where);
  if (!Initializer)
    return nullptr;
  return M.Globals
      .emplace_back(ir::Global{.Var = ir::Builder(M, Where).temporary("constants", Ty),
                               .Initializer = Initializer,
                               .IsConst = true})
      .Var;
}

const ir::Variable *ModuleLowering::resident(const Symbol &Var, const Location &Where) {
  const ir::Variable *&Known = Residents[&Var];
  if (Known)
    return Known;
  const ir::Type *Ty = Layout.storageOf(Var);
  Known = M.create(ir::Variable{
      .Name = Var.Name, .Ty = Ty, .Loc = Where, .Rank = static_cast<unsigned>(Var.rank())});
  const ir::Expr *Initializer = Var.Initial ? constant(*Var.Initial, Ty, Where)
                                : hasDefaults(Var.Ty) && !Var.isIndirect()
                                    ? defaults(Var.Ty, Ty, Where)
                                    : nullptr;
  if (!Initializer && (Var.Initial || Var.IsInDataStatement))
    Diags.error(Where, "device code cannot have the initial value of '" + Var.Name + "'");
  M.Globals.push_back({.Var = Known, .Initializer = Initializer, .IsConst = Var.IsConstant});
  return Known;
}

std::string ModuleLowering::symbolText(const Symbol &Var) {
  const auto [Entry, IsNew] =
      Symbols.try_emplace(Var.LinkName, "gangway_symbol_" + std::to_string(Symbols.size()));
  if (IsNew)
    SymbolDeclarations +=
        "extern char " + Entry->second + "[] __asm__(" + quoteForC(Var.LinkName) + ");\n";
  return Var.CommonBlock
             ? llvm::formatv("({0} + {1})", Entry->second, Layout.offsetInCommonBlock(Var))
             : Entry->second;
}

ir::Global &ModuleLowering::hostGlobal(const Symbol &Var) {
  ir::Global *&Known =
      Globals[{Var.LinkName, Var.CommonBlock ? Layout.offsetInCommonBlock(Var) : 0}];
  if (Known && Known->Var->Ty == Layout.storageOf(Var))
    return *Known;
  // Each procedure may declare a common block in its own way.
  const ir::Variable *Own = M.create(ir::Variable{.Name = Var.Name,
                                                  .Ty = Layout.storageOf(Var),
                                                  .Loc = Read.Places.locate(Var.Declared),
                                                  .IsReference = Var.CommonBlock.has_value(),
                                                  .Identity = &Var,
                                                  .Rank = static_cast<unsigned>(Var.rank())});
  Known = &M.Globals.emplace_back(ir::Global{.Var = Own, .Mode = modeOf(Read, Var)});
  HostAddresses[Own] = symbolText(Var);
  return *Known;
}

const ir::Variable *ModuleLowering::global(const Symbol &Var, const Location &Where) {
  if (Var.LinkName.empty() || Var.SharesStorage) {
    Diags.error(Where, "a procedure on the device cannot reach '" + Var.Name +
                           "'; pass it as an argument");
    return nullptr;
  }
  if (Var.isIndirect() && !Read.Declared.contains(&Var)) {
    Diags.error(Where, "a procedure on the device uses '" + Var.Name +
                           "', whose bounds the device does not have; add '!$acc declare create(" +
                           Var.Name + ")' to its module");
    return nullptr;
  }
  ir::Global &Own = hostGlobal(Var);
  if (Own.Slot.empty())
    Own.Slot = llvm::formatv("slot{0}_{1}_{2}", M.Globals.size(),
                             llvm::StringRef(Var.Name).split('$').first, M.Id);
  return Own.Var;
}

void ModuleLowering::finish() {
  for (const auto &[Name, Procedure] : Read.Definitions)
    if (const auto Found = Read.Routines.find(Name);
        Found != Read.Routines.end() && Found->second.BoundTo.empty())
      declareFunction(*Procedure, Procedure, nullptr);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    const auto [Procedure, Own] = Pending[Next];
    const unsigned Before = Diags.errorCount();
    BodyLowering(*this, nullptr).lowerFunction(*Procedure, *Own);
    // The later stages go on to look for errors in other code, and must not meet the stand-ins.
    if (Diags.errorCount() != Before)
      Own->Body = nullptr;
  }
  for (const Declaration &Each : Read.Declarations)
    if (Each.Where->What == Scope::Kind::Module && !Each.Var->LinkName.empty() &&
        !Each.Var->CommonBlock)
      hostGlobal(*Each.Var);
}

} // namespace gangway::fortran
