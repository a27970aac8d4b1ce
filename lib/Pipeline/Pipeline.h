// The stages that every source language shares, from the IR to the CUDA text. A front end fills in
// a Module, calls runPipeline, and then writes its host program from the result.
#pragma once

#include "Checks/Advice/Advice.h"
#include "Emit/Emit.h"
#include "Launcher/HostPlan.h"
#include "Pipeline/DumpStage.h"
#include "Pipeline/Symbols.h"
#include <memory>

namespace gangway {

struct PipelineRequest {
  const TranslationOptions &Options;
  DumpStage Dump = DumpStage::None;
  LineMarks Marks = LineMarks::Print;
  /// Finds the source text for the fix-its of advice. If it is null, no advice is looked for.
  Speller Spell;
  const ir::HostCode *Code = nullptr; ///< If it is null, no regions are fused.
};

struct PipelineResult {
  ModulePlan Plan;
  std::optional<HostPlan> OnHost; ///< It refers to Plan, and is set in every finished result.
  std::vector<ConstructSummary> Summaries;
  std::string DeviceText; ///< Empty if the file has no kernel and exports no routine.
  DeviceSymbols Symbols;
};

/// Returns null if Diags has errors afterwards, those of the front end included.
std::unique_ptr<PipelineResult> runPipeline(ir::Module &M, const PipelineRequest &Request,
                                            Diagnostics &Diags);

} // namespace gangway
