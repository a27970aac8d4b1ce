// Translates a C or C++ file: Clang's front end, the shared pipeline, then the host text. A file is
// rewritten as it was written if it can be; if macros are in the way, it is preprocessed and that
// text is translated instead.
#include "Driver/Compile/Translate.h"
#include "Directive/PragmaHandler.h"
#include "Directive/Print.h"
#include "Driver/Compile/NvcDialect.h"
#include "Driver/Compile/NvcPragmas.h"
#include "Driver/Compile/TranslateSource.h"
#include "Frontend/ClangDiagnostics.h"
#include "Frontend/Frontend.h"
#include "Frontend/Host/HostCode.h"
#include "Pipeline/Pipeline.h"
#include "Rewrite/Advice/RepeatedTransfers.h"
#include "Rewrite/Rewrite.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include <sys/resource.h>

using namespace clang;

namespace gangway {
namespace {

/// Fix-its must be for the text as it was written, not as it was preprocessed.
void keepAdvice(ArrayRef<ConstructSummary> Original, std::vector<ConstructSummary> &Summaries) {
  for (const ConstructSummary &Construct : Original)
    for (const Remark &Each : Construct.Remarks)
      if (Each.Topic == Remark::Kind::Advice)
        addAdvice({Construct.File, Construct.Line}, Construct.Function, Each, Summaries);
}

class TranslateAction : public ASTFrontendAction {
public:
  explicit TranslateAction(const TranslationRequest &Asked) : Request(Asked) {}

  Translation Result;
  /// Set if the text must be preprocessed first: "a.c:12: a directive comes from a macro".
  std::optional<std::string> Hindrance;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    M.File = File;
    handleDirectives(Compiler.getPreprocessor(), Directives,
                     {Request.Options.ImplicitSections,
                      /*IsForHostAlone=*/!Request.Options.hasDeviceCode(), Request.Options.Strict});
    handleNvcPragmas(Compiler.getPreprocessor());
    acceptNvcWords(Compiler.getPreprocessor(),
                   Request.Options.Strict ? Extensions::Refused : Extensions::Warned);
    if (Request.OutputFolder)
      Standalone.emplace(Compiler.getPreprocessor(), *Request.OutputFolder);
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &Compiler = getCompilerInstance();
    if (Compiler.hasSema() && !Compiler.getDiagnostics().hasFatalErrorOccurred())
      runStages(Compiler);
  }

  void runStages(CompilerInstance &Compiler) {
    Result.Id = M.Id = identify(Compiler);
    M.TypesMayAlias = Compiler.getCodeGenOpts().RelaxedAliasing;
    M.LongDouble = {.IsQuad =
                        &Compiler.getTarget().getLongDoubleFormat() == &llvm::APFloat::IEEEquad(),
                    .AsDouble = Request.Options.LongDoubleAsDouble};
    M.HasLimitedComplexRange = !llvm::is_contained({LangOptions::CX_Full, LangOptions::CX_None},
                                                   Compiler.getLangOpts().getComplexRange());
    M.SafePointers = Request.Options.SafePointers;
    ClangDiagnostics Diags(Compiler.getDiagnostics());
    if (Request.Dump == DumpStage::Directives)
      print(Directives, Compiler.getSourceManager(), llvm::outs());
    FrontendResult Source = buildModule(Compiler.getSema(), Directives, M,
                                        /*IsForHostAlone=*/!Request.Options.hasDeviceCode());
    if (!Source.IsSound)
      return;

    const auto Spell = [&](const Location &Where) {
      return spellingOf(ClangDiagnostics::decode(Where), Compiler.getASTContext());
    };
    if (Request.Options.hasDeviceCode() && Request.Options.mayDropWaits() && !M.Sites.empty() &&
        Diags.errorCount() == 0)
      Code.emplace(lowerHostCode(Compiler.getASTContext(), Directives, Source.Occurrences));
    const std::unique_ptr<PipelineResult> Compiled = runPipeline(
        M,
        {Request.Options, Request.Dump, Request.OutputFolder ? LineMarks::Omit : LineMarks::Print,
         Request.Advises ? Speller(Spell) : nullptr, Code ? &*Code : nullptr},
        Diags);
    if (!Compiled)
      return;
    Result.Summaries = std::move(Compiled->Summaries);
    Result.DeviceText = std::move(Compiled->DeviceText);
    Result.Symbols = std::move(Compiled->Symbols);
    if (Request.Advises && Request.Options.hasDeviceCode() &&
        (Request.Options.Memory == MemoryMode::Separate ||
         Request.Options.Memory == MemoryMode::Pinned))
      adviseOnRepeatedTransfers(Compiler.getASTContext(), Source.Occurrences, Compiled->Plan,
                                Result.Summaries);
    writeHostText(Compiler, Source, *Compiled->OnHost);
  }

  void writeHostText(CompilerInstance &Compiler, FrontendResult &Source, const HostPlan &Plan) {
    std::variant<HostProgram, Obstacle> Written = writeHostProgram(
        {Compiler.getPreprocessor(), Compiler.getASTContext(), Directives, Source.Occurrences,
         Source.Globals, Request.Options, Code ? &*Code : nullptr, !Result.DeviceText.empty(),
         Standalone ? &*Standalone : nullptr},
        M, Plan);
    if (const auto *Found = std::get_if<Obstacle>(&Written)) {
      const PresumedLoc Where = Compiler.getSourceManager().getPresumedLoc(Found->Loc);
      Hindrance =
          llvm::formatv("{0}:{1}: {2}", Where.getFilename(), Where.getLine(), Found->Reason);
      return;
    }
    auto &Program = std::get<HostProgram>(Written);
    for (HostFile &Each : Program.Files)
      Result.HostFiles.push_back({std::move(Each.Path), std::move(Each.Text)});
    for (ConstructSummary &Each : Program.Summaries)
      insertInOrder(std::move(Each), Result.Summaries);
    Result.HasDirectives = !Directives.Directives.empty();
    Result.UsesOpenMP = Result.HasDirectives && Request.Options.TargetMulticore;
    if (!Program.Instances.Numbers.empty())
      Result.Instances = std::make_shared<InstanceTable>(std::move(Program.Instances));
  }

  const TranslationRequest &Request;
  DirectiveTable Directives;
  ir::Module M;
  std::optional<ir::HostCode> Code;
  std::optional<Relocation> Standalone;
};

std::optional<Translation> translatePreprocessed(const CompilerInvocation &Invocation,
                                                 TranslationRequest Request) {
  const std::shared_ptr<CompilerInvocation> Expanded = preprocess(Invocation);
  Request.Dump = DumpStage::None;
  Request.Advises = false;
  TranslateAction Action(Request);
  if (!Expanded || !runAction(*Expanded, Action))
    return std::nullopt;
  if (Action.Hindrance) {
    llvm::errs() << "error: cannot rewrite " << *Action.Hindrance << '\n';
    return std::nullopt;
  }
  Action.Result.IsPreprocessed = true;
  return std::move(Action.Result);
}

} // namespace

/// Linux leaves the main thread's stack 128 MiB to grow into.
void raiseStackLimit() {
  constexpr rlim_t Wanted = rlim_t{120} << 20;
  if (rlimit Limit{}; getrlimit(RLIMIT_STACK, &Limit) == 0 && Limit.rlim_cur < Wanted) {
    Limit.rlim_cur = std::min(Wanted, Limit.rlim_max);
    setrlimit(RLIMIT_STACK, &Limit);
  }
}

std::optional<Translation> translate(const CompilerInvocation &Invocation,
                                     const TranslationRequest &Request) {
  raiseStackLimit();
  TranslateAction Action(Request);
  if (!runAction(Invocation, Action))
    return std::nullopt;
  if (Invocation.getDiagnosticOpts().VerifyDiagnostics)
    return Translation();
  if (!Action.Hindrance)
    return std::move(Action.Result);
  std::optional<Translation> Result = translatePreprocessed(Invocation, Request);
  if (Result) {
    Result->WhyPreprocessed = *Action.Hindrance;
    keepAdvice(Action.Result.Summaries, Result->Summaries);
  }
  return Result;
}

} // namespace gangway
