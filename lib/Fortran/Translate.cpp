#include "Fortran/Translate.h"

#include "Frontend/ClangDiagnostics.h"
#include "Pipeline/Pipeline.h"

#include "clang/Basic/FileManager.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace gangway::fortran {
namespace {

/// Says each thing once, though a region may be lowered twice. With no Next, it only counts errors.
class SayOnce : public Diagnostics {
public:
  explicit SayOnce(Diagnostics *All) : Next(All) {}

  void error(const Location &Where, const llvm::Twine &Message) override {
    ++Errors;
    if ((Shows = isNew(Where, Message)))
      Next->error(Where, Message);
  }
  void warning(const Location &Where, const llvm::Twine &Message) override {
    if ((Shows = isNew(Where, Message)))
      Next->warning(Where, Message);
  }
  void note(const Location &Where, const llvm::Twine &Message) override {
    if (Shows)
      Next->note(Where, Message);
  }
  unsigned errorCount() const override { return std::max(Errors, Next ? Next->errorCount() : 0); }

private:
  bool isNew(const Location &Where, const llvm::Twine &Message) {
    return Next && Said.emplace(Where.Handle, Message.str()).second;
  }

  Diagnostics *Next;
  std::set<std::pair<uint64_t, std::string>> Said;
  unsigned Errors = 0;
  bool Shows = false;
};

/// As for C, the identity does not depend on the folder in which the build happens to run.
std::string identify(const SourceText &Source) {
  std::string Facts = llvm::formatv("{0} {1} {2}", Source.Files.front(), Source.Language.RealKind,
                                    Source.Language.IntegerKind);
  for (const SourceLine &Each : Source.Lines)
    Facts += "\n" + Each.Text;
  std::string Stem = llvm::sys::path::stem(Source.Files.front()).str();
  llvm::erase_if(Stem, [](char Letter) { return !llvm::isAlnum(Letter); });
  return Stem + "_" + llvm::utohexstr(llvm::xxh3_64bits(Facts), /*LowerCase=*/true);
}

/// The second instance of a region only adds its kernels to the report of the first.
std::vector<ConstructSummary> merged(std::vector<ConstructSummary> All,
                                     llvm::ArrayRef<ConstructSummary> OfHost) {
  std::vector<ConstructSummary> Result;
  for (ConstructSummary &Each : All)
    if (!Result.empty() && !Each.Kernels.empty() && Result.back().Line == Each.Line &&
        Result.back().File == Each.File && Result.back().Function == Each.Function)
      llvm::append_range(Result.back().Kernels, Each.Kernels);
    else
      Result.push_back(std::move(Each));
  for (const ConstructSummary &Each : OfHost)
    insertInOrder(Each, Result);
  return Result;
}

std::optional<Result> runStages(const Request &Asked, clang::DiagnosticsEngine &Engine,
                                clang::SourceManager &Sources) {
  const TranslationOptions &Options = Asked.Options;
  ir::Module M;
  M.File = Asked.Source.Files.front();
  M.Id = identify(Asked.Source);
  M.IsFortran = true;
  M.SafePointers = Options.SafePointers;
  // Fortran does not ask complex products and quotients to keep their infinities.
  M.HasLimitedComplexRange = true;
  M.TypesMayAlias = llvm::any_of(Asked.Source.Lines, [](const SourceLine &Each) {
    return llvm::StringRef(Each.Text).contains_insensitive("equivalence");
  });
  Locator Places(Asked.Source, Sources, M);
  Program Read{Asked.Source, Places};
  if (!readProgram(Read, Asked.Paths, Asked.Files, Reporter(Engine),
                   {!Options.hasDeviceCode(), Options.Strict, Asked.OffloadsConcurrentLoops,
                    Asked.CopiesDeeply}))
    return std::nullopt;

  ClangDiagnostics ToClang(Engine);
  // The host runs the user's own text, so without a device a region need not be one that lowers.
  SayOnce Diags(&ToClang), Unheard(nullptr);
  ModuleLowering Unit(Read, M, Diags, Options.hasDeviceCode() ? Diags : Unheard);
  std::deque<HostSite> Sites = buildSites(Unit);
  Unit.finish();
  std::optional<LoweredHost> Host;
  if (Options.hasDeviceCode() && Options.mayDropWaits() && Diags.errorCount() == 0)
    Host.emplace(lowerHostCode(Unit, Sites));
  const ir::HostCode *Code = Host ? &Host->Code : nullptr;
  const auto Spell = [](const Location &Where) {
    return Spelling{Where.File.str(), Where.Line, Where.Column};
  };
  const std::unique_ptr<PipelineResult> Compiled =
      runPipeline(M,
                  {Options, Asked.Dump, Asked.IsForPeople ? LineMarks::Omit : LineMarks::Print,
                   Asked.Advises ? Speller(Spell) : nullptr, Code},
                  Diags);
  if (!Compiled)
    return std::nullopt;
  Result Own{M.Id,
             writeHostText({Unit, Sites, *Compiled->OnHost, Options, Code,
                            !Compiled->DeviceText.empty(), Asked.IsForPeople}),
             std::move(Compiled->DeviceText), std::move(Compiled->Symbols)};
  Own.Summaries = merged(std::move(Compiled->Summaries), Own.Host.Summaries);
  return Diags.errorCount() == 0 ? std::optional(std::move(Own)) : std::nullopt;
}

} // namespace

std::optional<Result> translate(const Request &Asked, llvm::raw_ostream &Messages) {
  clang::DiagnosticOptions Choices;
  Choices.ShowColors = Messages.colors_enabled();
  clang::TextDiagnosticPrinter Printer(Messages, Choices);
  clang::DiagnosticsEngine Engine(clang::DiagnosticIDs::create(), Choices, &Printer,
                                  /*ShouldOwnClient=*/false);
  Engine.setIgnoreAllWarnings(Asked.IgnoresWarnings);
  Engine.setWarningsAsErrors(Asked.WarningsAreErrors);
  clang::FileManager Files({});
  clang::SourceManager Sources(Engine, Files);
  const clang::LangOptions Language;
  Printer.BeginSourceFile(Language, nullptr);
  return runStages(Asked, Engine, Sources);
}

} // namespace gangway::fortran
