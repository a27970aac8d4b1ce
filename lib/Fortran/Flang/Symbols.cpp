#include "Fortran/Flang/Converter.h"

namespace gangway::fortran {
namespace {

using semantics::Attr;
using Flag = semantics::Symbol::Flag;

Position positionOf(const parser::AllCookedSources &Sources, const char *Letter) {
  const auto Range = Sources.GetProvenanceRange(parser::CharBlock(Letter, 1));
  const auto Place = Range ? Sources.allSources().GetSourcePosition(Range->start()) : std::nullopt;
  return Place ? Position{static_cast<unsigned>(Place->line), static_cast<unsigned>(Place->column)}
               : Position{};
}

std::optional<Scope::Kind> kindOf(const semantics::Scope &Source) {
  using Kind = semantics::Scope::Kind;
  switch (Source.kind()) {
  case Kind::Module:
    return Scope::Kind::Module;
  case Kind::MainProgram:
    return Scope::Kind::Program;
  case Kind::Subprogram: {
    const auto *Details =
        Source.symbol() ? Source.symbol()->detailsIf<semantics::SubprogramDetails>() : nullptr;
    if (Source.IsStmtFunction())
      return Scope::Kind::Construct;
    return Details && Details->isInterface() ? Scope::Kind::Interface : Scope::Kind::Procedure;
  }
  case Kind::BlockConstruct:
  case Kind::Forall:
  case Kind::OtherConstruct:
    return Scope::Kind::Construct;
  default:
    return std::nullopt;
  }
}

Symbol::Form formOf(const semantics::Symbol &Source, const semantics::ArraySpec &Shape) {
  if (Shape.empty())
    return Symbol::Form::Scalar;
  if (Shape.IsAssumedRank())
    return Symbol::Form::AssumedRank;
  if (Source.attrs().HasAny({Attr::POINTER, Attr::ALLOCATABLE}))
    return Symbol::Form::Deferred;
  if (Shape.IsExplicitShape())
    return Symbol::Form::Explicit;
  return Shape.back().ubound().isStar() ? Symbol::Form::AssumedSize : Symbol::Form::AssumedShape;
}

/// A generic name may also be that of one of its procedures.
const semantics::Symbol &entityOf(const semantics::Symbol &Named) {
  const semantics::Symbol &Own = Named.GetUltimate();
  const auto *Generic = Own.detailsIf<semantics::GenericDetails>();
  return Generic && Generic->specific() ? Generic->specific()->GetUltimate() : Own;
}

} // namespace

Position Converter::begin(parser::CharBlock Text) const {
  return Text.empty() ? Position{} : positionOf(Context.allCookedSources(), Text.begin());
}

Position Converter::end(parser::CharBlock Text) const {
  return Text.empty() ? Position{} : positionOf(Context.allCookedSources(), Text.end() - 1);
}

Type Converter::type(const std::optional<evaluate::DynamicType> &Source) {
  using Fortran::common::TypeCategory;
  if (!Source || Source->IsTypelessIntrinsicArgument())
    return {};
  switch (Source->category()) {
  case TypeCategory::Integer:
    return {Type::Category::Integer, Source->kind()};
  case TypeCategory::Real:
    return {Type::Category::Real, Source->kind()};
  case TypeCategory::Complex:
    return {Type::Category::Complex, Source->kind()};
  case TypeCategory::Logical:
    return {Type::Category::Logical, Source->kind()};
  case TypeCategory::Character:
    return {Type::Category::Character, Source->kind(), Source->knownLength()};
  case TypeCategory::Derived: {
    const bool IsNamed = !Source->IsUnlimitedPolymorphic() && !Source->IsAssumedType();
    return {Type::Category::Derived, 0, std::nullopt,
            IsNamed ? derivedType(Source->GetDerivedTypeSpec()) : nullptr, Source->IsPolymorphic()};
  }
  default:
    return {};
  }
}

const DerivedType *Converter::derivedType(const semantics::DerivedTypeSpec &Source) {
  const semantics::Symbol &Declared = Source.typeSymbol().GetUltimate();
  const semantics::Scope *Members = Declared.scope();
  const auto *Details = Declared.detailsIf<semantics::DerivedTypeDetails>();
  if (!Members || !Details)
    return nullptr;
  if (const auto Known = Types.find(Members); Known != Types.end())
    return Known->second;
  DerivedType &Own = Result.Types.emplace_back();
  Types[Members] = &Own;
  Own.Name = Declared.name().ToString();
  Own.IsAddress = Own.Name == "__builtin_c_ptr" || Own.Name == "__builtin_c_funptr";
  Own.HasParameters = Members->IsParameterizedDerivedType();
  Own.HasBindings = !Details->finals().empty();
  for (const auto &Entry : *Members)
    Own.HasBindings |= Entry.second->has<semantics::ProcBindingDetails>();
  for (const semantics::SourceName &Name : Details->componentNames()) {
    const auto Found = Members->find(Name);
    if (Found == Members->end())
      continue;
    Own.Components.push_back(symbol(*Found->second));
    if (const semantics::DerivedTypeSpec *Parent = Declared.GetParentTypeSpec();
        Parent && Found->second->test(Flag::ParentComp))
      Own.Parent = derivedType(*Parent);
  }
  Own.HasBindings |= Own.Parent && Own.Parent->HasBindings;
  return &Own;
}

void Converter::describeObject(const semantics::Symbol &Source, Symbol &Own) {
  const auto BoundOf = [&](const semantics::Bound &Each) {
    return Each.GetExplicit() ? expression(*Each.GetExplicit()) : nullptr;
  };
  if (const auto *Object = Source.detailsIf<semantics::ObjectEntityDetails>()) {
    Own.Shape = formOf(Source, Object->shape());
    if (Own.Shape != Symbol::Form::AssumedRank)
      for (const semantics::ShapeSpec &Each : Object->shape())
        Own.Dimensions.push_back({BoundOf(Each.lbound()), BoundOf(Each.ubound())});
    if (Object->init())
      Own.Initial = expression(&*Object->init());
    if (Object->commonBlock())
      Own.CommonBlock = Object->commonBlock()->name().ToString();
    Own.SharesStorage = Source.test(Flag::CrayPointee) || semantics::FindEquivalenceSet(Source);
    Own.IsSaved = semantics::IsSaved(Source);
  } else if (const auto *Association = Source.detailsIf<semantics::AssocEntityDetails>()) {
    Own.Selector = expression(Association->expr() ? &*Association->expr() : nullptr);
    Own.Dimensions.resize(std::max(Source.Rank(), 0));
    Own.Shape = Own.Dimensions.empty() ? Symbol::Form::Scalar : Symbol::Form::AssumedShape;
  }
}

void Converter::describeProcedure(const semantics::Symbol &Source, Symbol &Own) {
  Own.IsProcedure = true;
  Own.IsElemental = semantics::IsElementalProcedure(Source);
  Own.IsRecursive = Source.attrs().test(Attr::RECURSIVE);
  Own.IsPure = semantics::IsPureProcedure(Source);
  const semantics::Symbol *Interface = semantics::FindSubprogram(Source);
  const auto *Details = Interface ? Interface->detailsIf<semantics::SubprogramDetails>() : nullptr;
  if (!Details)
    return;
  Own.HasInterface = true;
  Own.IsModuleProcedure = Interface == &Source &&
                          Source.owner().kind() == semantics::Scope::Kind::Module &&
                          (!Details->isInterface() || Source.attrs().test(Attr::MODULE));
  if (Interface == &Source && Source.scope())
    Own.Inside = scope(*Source.scope());
  for (const semantics::Symbol *Each : Details->dummyArgs())
    Own.Dummies.push_back(Each ? symbol(*Each) : nullptr);
  if (Details->isFunction())
    Own.Result = symbol(Details->result());
  if (Details->stmtFunction())
    Own.Definition = expression(&*Details->stmtFunction());
}

const Symbol *Converter::symbol(const semantics::Symbol &Named) {
  const semantics::Symbol &Source = entityOf(Named);
  if (const auto Known = Symbols.find(&Source); Known != Symbols.end())
    return Known->second;
  Symbol &Own = Result.Symbols.emplace_back();
  Symbols[&Source] = &Own;
  const auto Has = [&](Attr Wanted) { return Source.attrs().test(Wanted); };
  Own.Name = Source.name().ToString();
  Own.Declared = begin(Source.name());
  Own.IsAllocatable = Has(Attr::ALLOCATABLE);
  Own.IsPointer = Has(Attr::POINTER);
  Own.IsTarget = Has(Attr::TARGET);
  Own.IsContiguous = Has(Attr::CONTIGUOUS);
  Own.IsOptional = Has(Attr::OPTIONAL);
  Own.IsValue = Has(Attr::VALUE);
  Own.IsIntentIn = Has(Attr::INTENT_IN);
  Own.IsIntentOut = Has(Attr::INTENT_OUT);
  Own.IsConstant = Has(Attr::PARAMETER);
  Own.IsVolatile = Has(Attr::VOLATILE);
  Own.IsBindC = Has(Attr::BIND_C);
  Own.IsDummy = semantics::IsDummy(Source);
  Own.IsResult = semantics::IsFunctionResult(Source);
  Own.IsInNamelist = Source.test(Flag::InNamelist);
  Own.IsInDataStatement = Source.test(Flag::InDataStmt);
  if (const std::string *Name = Own.IsBindC ? Source.GetBindName() : nullptr)
    Own.BindName = *Name;
  Own.Owner = scope(Source.owner());
  if (Source.has<semantics::DerivedTypeDetails>() || Source.has<semantics::GenericDetails>())
    return &Own;
  Own.Ty = type(evaluate::DynamicType::From(Source));
  if (semantics::IsProcedure(Source))
    describeProcedure(Source, Own);
  else
    describeObject(Source, Own);
  return &Own;
}

Scope *Converter::scope(const semantics::Scope &Source) {
  const std::optional<Scope::Kind> What = kindOf(Source);
  if (!What)
    return nullptr;
  if (const auto Known = Scopes.find(&Source); Known != Scopes.end())
    return Known->second;
  Scope &Own = Result.Scopes.emplace_back();
  Scopes[&Source] = &Own;
  Own.What = *What;
  Own.Parent = scope(Source.parent());
  if (Source.GetName())
    Own.Name = llvm::StringRef(Source.GetName()->ToString()).lower();
  if (Source.IsSubmodule())
    if (const semantics::Scope *Root = Source.symbol()->get<semantics::ModuleDetails>().ancestor())
      Own.Ancestor = Root->GetName().value_or(parser::CharBlock()).ToString();
  if (*What == Scope::Kind::Interface) {
    Own.Begin = begin(Source.sourceRange());
    Own.End = end(Source.sourceRange());
  }
  if ((*What == Scope::Kind::Procedure || *What == Scope::Kind::Interface) && Source.symbol())
    Own.Own = symbol(*Source.symbol());
  return &Own;
}

void Converter::fillScopes(const semantics::Scope &Source) {
  if (Scope *Own = scope(Source)) {
    for (const auto &[Name, Each] : Source)
      if (!Each->has<semantics::MiscDetails>() && !Each->has<semantics::UseErrorDetails>() &&
          !Each->test(Flag::CompilerCreated))
        Own->Symbols[Name.ToString()] = symbol(*Each);
    for (const auto &[Name, Each] : Source.commonBlocks())
      for (const auto &Member : Each->get<semantics::CommonBlockDetails>().objects())
        Own->CommonBlocks[Name.ToString()].push_back(symbol(*Member));
  }
  for (const semantics::Scope &Each : Source.children())
    if (!Each.IsIntrinsicModules() && !Each.IsDerivedType())
      fillScopes(Each);
}

} // namespace gangway::fortran
