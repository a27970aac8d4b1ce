// The contents page of the compiler: each stage is one call, in order.
#include "Pipeline/Pipeline.h"
#include "Checks/Checks.h"
#include "IR/Printer.h"
#include "IR/Verifier.h"
#include "Loops/Loops.h"
#include "Normalize/Normalize.h"
#include "Plan/Plan.h"
#include "Transform/Transform.h"

namespace gangway {
namespace {

/// Verifies the IR after each stage that changes it, and prints it if `--dump` names that stage.
class Checkpoints {
public:
  Checkpoints(const ir::Module &M, DumpStage Wanted, Diagnostics &Diags)
      : M(M), Wanted(Wanted), Diags(Diags) {}

  /// Activity completes "Gangway made a mistake in ...". Returns whether later stages may run.
  bool passes(llvm::StringRef Activity, std::optional<DumpStage> Stage = std::nullopt) const {
    if (llvm::Error Fault = ir::verify(M)) {
      const std::string Details = toString(std::move(Fault));
      // The user's own error may be the cause.
      if (Diags.errorCount() == 0)
        Diags.error({}, "Gangway made a mistake in " + Activity + " '" + M.File +
                            "'; please report it: " + Details);
      return false;
    }
    if (Stage == Wanted)
      ir::print(M, llvm::outs());
    return true;
  }

private:
  const ir::Module &M;
  DumpStage Wanted;
  Diagnostics &Diags;
};

bool hasEntryPoints(const ir::Module &M) {
  return llvm::any_of(M.Functions,
                      [](const ir::Function *Each) { return Each->IsKernel || Each->IsExported; });
}

} // namespace

std::unique_ptr<PipelineResult> runPipeline(ir::Module &M, const PipelineRequest &Request,
                                            Diagnostics &Diags) {
  const TranslationOptions &Options = Request.Options;
  const Checkpoints After(M, Request.Dump, Diags);
  auto Result = std::make_unique<PipelineResult>();
  ModulePlan &Plan = Result->Plan;
  if (!After.passes("lowering"))
    return nullptr;

  normalize(M);
  if (!After.passes("normalizing", DumpStage::IR))
    return nullptr;

  // The host runs the user's own text, so it could not follow a plan for other loops.
  if (Options.hasDeviceCode())
    restructureLoops(M);
  if (!After.passes("restructuring the loops of", DumpStage::Loops))
    return nullptr;
  if (Request.Dump == DumpStage::Loops)
    printDependences(M, llvm::outs());

  // Planning goes ahead after the front end's errors, so that one run reports those of every
  // region.
  Plan = planModule(M, Request.Code, Options, Diags);
  checkProgram(M, Plan, Options, Diags);
  if (Diags.errorCount() > 0)
    return nullptr;
  if (Request.Dump == DumpStage::Plan)
    print(Plan, llvm::outs());

  // These read the bodies of the regions, which buildKernels takes away.
  Result->OnHost.emplace(planHost(M, Plan, Options));
  if (!Options.hasDeviceCode())
    return Result;
  Result->Summaries = summarize(M, Plan);
  if (Request.Spell)
    advise(M, Plan, Options, Request.Spell, Result->Summaries);

  Result->OnHost->Interfaces = buildKernels(M, Plan);
  if (!After.passes("building the kernels of", DumpStage::Kernels))
    return nullptr;

  if (hasEntryPoints(M)) {
    Result->DeviceText = emitCuda(M, Request.Marks);
    Result->Symbols = listSymbols(M);
  }
  return Result;
}

} // namespace gangway
