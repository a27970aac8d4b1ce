// The contents page of the translator. A file is rewritten as it was written if it can be; if
// macros are in the way, it is preprocessed and that text is translated instead.
#include "Driver/Translate.h"
#include "Checks/Checks.h"
#include "Directive/PragmaHandler.h"
#include "Directive/Print.h"
#include "Driver/TranslateSource.h"
#include "Emit/Emit.h"
#include "Frontend/ClangDiagnostics.h"
#include "Frontend/Frontend.h"
#include "IR/Printer.h"
#include "IR/Verifier.h"
#include "IR/Walk.h"
#include "Launcher/HostPlan.h"
#include "Normalize/Normalize.h"
#include "Plan/Plan.h"
#include "Rewrite/Rewrite.h"
#include "Rewrite/Waits/RepeatedTransfers.h"
#include "Transform/Transform.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include <sys/resource.h>

using namespace clang;

namespace gangway {
namespace {

/// "relax (a.c:12)"
std::string firstCallerOf(const ir::Function &Callee, const ir::Module &M) {
  std::string Caller;
  for (const ir::Function *Each : M.Functions)
    if (Each->Body)
      ir::forEachExpr(*Each->Body, [&](const ir::Expr &Node) {
        if (Node.Callee == &Callee && Caller.empty())
          Caller = llvm::formatv("{0} ({1}:{2})", Each->Name, Node.Loc.File, Node.Loc.Line);
      });
  return Caller;
}

void listSymbols(const ir::Module &M, Translation &Result) {
  for (const ir::Function *Each : M.Functions) {
    if (Each->IsKernel)
      Result.LocalSymbols.push_back(Each->Name);
    else if (Each->Body && Each->IsExported)
      Result.Exports.push_back(deviceSymbol(Each->Symbol));
    else if (std::string Caller; !Each->Body && !(Caller = firstCallerOf(*Each, M)).empty())
      Result.Imports.push_back({deviceSymbol(Each->Symbol), Each->Name, Caller});
  }
  for (const ir::Global &Each : M.Globals)
    if (!Each.Slot.empty())
      Result.LocalSymbols.push_back(Each.Slot);
}

void insertInOrder(ConstructSummary Added, std::vector<ConstructSummary> &Summaries) {
  const auto Later = llvm::find_if(Summaries, [&](const ConstructSummary &Each) {
    return Each.File == Added.File && Each.Line >= Added.Line;
  });
  Summaries.insert(Later, std::move(Added));
}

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
    handleDirectives(
        Compiler.getPreprocessor(), Directives,
        {Request.Options.ImplicitSections, /*IsForHostAlone=*/!Request.Options.hasDeviceCode()});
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
    ClangDiagnostics Diags(Compiler.getDiagnostics());
    if (Request.Dump == DumpStage::Directives)
      print(Directives, Compiler.getSourceManager(), llvm::outs());
    FrontendResult Source = buildModule(Compiler.getSema(), Directives, M,
                                        /*IsForHostAlone=*/!Request.Options.hasDeviceCode());
    if (!Source.IsSound || !verify("lowering", Diags))
      return;
    normalize(M);
    if (!verify("normalizing", Diags))
      return;
    if (Request.Dump == DumpStage::IR)
      ir::print(M, llvm::outs());

    // Even after errors, so that one run reports those of every region.
    ModulePlan Plan = planModule(M, Request.Options, Diags);
    checkProgram(M, Plan, Request.Options, Diags);
    if (Diags.errorCount() > 0)
      return;
    if (Request.Dump == DumpStage::Plan)
      print(Plan, llvm::outs());
    const HostPlan OnHost = planHost(M, Plan, Request.Options);
    if (Request.Options.hasDeviceCode()) {
      describePlan(Compiler.getASTContext(), Source, Plan);
      writeDeviceText(Plan, Diags);
    }
    if (Diags.errorCount() == 0)
      writeHostText(Compiler, Source, OnHost);
  }

  bool verify(StringRef Stage, Diagnostics &Diags) const {
    llvm::Error Fault = ir::verify(M);
    if (!Fault)
      return true;
    // The user's own error may be the cause.
    if (const std::string Details = toString(std::move(Fault)); Diags.errorCount() == 0)
      Diags.error({}, "Gangway made a mistake in " + Stage + " '" + M.File +
                          "'; please report it: " + Details);
    return false;
  }

  void describePlan(ASTContext &Context, const FrontendResult &Source, const ModulePlan &Plan) {
    Result.Summaries = summarize(M, Plan);
    if (!Request.Advises)
      return;
    if (Request.Options.Memory == MemoryMode::Separate ||
        Request.Options.Memory == MemoryMode::Pinned)
      adviseOnRepeatedTransfers(Context, Source.Occurrences, Plan, Result.Summaries);
    const auto Spell = [&](const Location &Where) {
      return spellingOf(ClangDiagnostics::decode(Where), Context);
    };
    advise(M, Plan, Request.Options, Spell, Result.Summaries);
  }

  void writeDeviceText(ModulePlan &Plan, Diagnostics &Diags) {
    buildKernels(M, Plan);
    const auto IsEntry = [](const ir::Function *Each) {
      return Each->IsKernel || Each->IsExported;
    };
    if (!verify("building the kernels of", Diags) || llvm::none_of(M.Functions, IsEntry))
      return;
    Result.DeviceText = emitCuda(M, Request.OutputFolder ? LineMarks::Omit : LineMarks::Print);
    listSymbols(M, Result);
  }

  void writeHostText(CompilerInstance &Compiler, FrontendResult &Source, const HostPlan &Plan) {
    std::variant<HostProgram, Obstacle> Written = writeHostProgram(
        {Compiler.getPreprocessor(), Compiler.getASTContext(), Directives, Source.Occurrences,
         Request.Options, !Result.DeviceText.empty(), Standalone ? &*Standalone : nullptr},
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

/// Clang, the stages and the tools after them all recurse once for each term of a long sum. Linux
/// leaves the main thread's stack 128 MiB to grow into.
void raiseStackLimit() {
  constexpr rlim_t Wanted = rlim_t{120} << 20;
  if (rlimit Limit{}; getrlimit(RLIMIT_STACK, &Limit) == 0 && Limit.rlim_cur < Wanted) {
    Limit.rlim_cur = std::min(Wanted, Limit.rlim_max);
    setrlimit(RLIMIT_STACK, &Limit);
  }
}

} // namespace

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
