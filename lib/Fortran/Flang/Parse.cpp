#include "Fortran/Flang/Parse.h"

#include "Fortran/Flang/Converter.h"

namespace gangway::fortran {
namespace {

namespace common = Fortran::common;

common::LanguageFeatureControl featuresOf(const Dialect &Language) {
  using common::LanguageFeature;
  common::LanguageFeatureControl Features;
  Features.Enable(LanguageFeature::BackslashEscapes, Language.HasBackslashEscapes);
  Features.Enable(LanguageFeature::OldDebugLines, Language.HasDebugLines);
  Features.Enable(LanguageFeature::DefaultSave, Language.SavesLocals);
  Features.Enable(LanguageFeature::XOROperator);
  Features.Enable(LanguageFeature::Coarray);
  return Features;
}

void keepErrors(parser::Messages &All, const parser::AllCookedSources &Sources, Tree &Result) {
  for (const parser::Message &Each : All.messages()) {
    if (!Each.IsFatal())
      continue;
    Position Where;
    if (const auto Range = Each.GetProvenanceRange(Sources))
      if (const auto Place = Sources.allSources().GetSourcePosition(Range->start()))
        Where = {static_cast<unsigned>(Place->line), static_cast<unsigned>(Place->column)};
    Result.Errors.push_back({Where, Each.ToString()});
  }
}

} // namespace

std::unique_ptr<Tree> parseWithFlang(const ParseRequest &Request) {
  auto Result = std::make_unique<Tree>();
  parser::Options Options;
  Options.isFixedForm = Request.Language.IsFixedForm;
  Options.fixedFormColumns = Request.Language.FixedColumns;
  Options.features = featuresOf(Request.Language);
  Options.intrinsicModuleDirectories = {Request.IntrinsicModules};

  parser::AllSources Files;
  parser::AllCookedSources Sources(Files);
  parser::Parsing Parsing(Sources);
  Parsing.Prescan(Request.File, Options);
  if (!Parsing.messages().AnyFatalError())
    Parsing.Parse(llvm::nulls());
  keepErrors(Parsing.messages(), Sources, *Result);
  std::optional<parser::Program> &Program = Parsing.parseTree();
  if (!Program || !Result->Errors.empty() || !Parsing.consumedWholeFile())
    return Result;

  common::IntrinsicTypeDefaultKinds Kinds;
  Kinds.set_defaultIntegerKind(Request.Language.IntegerKind)
      .set_defaultLogicalKind(Request.Language.IntegerKind)
      .set_sizeIntegerKind(Request.Language.IntegerKind)
      .set_defaultRealKind(Request.Language.RealKind)
      .set_doublePrecisionKind(Request.Language.DoubleKind);
  const common::LangOptions Language;
  semantics::SemanticsContext Context(Kinds, Options.features, Language, Sources);
  Context.set_intrinsicModuleDirectories(Options.intrinsicModuleDirectories)
      .set_moduleDirectory(Request.Scratch);
  semantics::Semantics(Context, *Program).Perform();
  keepErrors(Context.messages(), Sources, *Result);
  // After a fault in the labels, Flang resolves no names.
  if (Context.globalScope().children().size() <= 1 && !Result->Errors.empty())
    return Result;

  Converter Copy(Context, *Result);
  Copy.fillScopes(Context.globalScope());
  Copy.fillBodies(*Program);
  Result->IsParsed = true;
  return Result;
}

} // namespace gangway::fortran
