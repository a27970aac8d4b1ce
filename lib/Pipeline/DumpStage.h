// The intermediate results that `--dump=STAGE` prints to standard output.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <utility>

namespace gangway {

enum class DumpStage { None, Directives, IR, Loops, Plan, Kernels };

/// The names that `--dump` takes, in the order of the pipeline.
inline constexpr std::pair<llvm::StringLiteral, DumpStage> DumpStageNames[] = {
    {"directives", DumpStage::Directives}, {"ir", DumpStage::IR},
    {"loops", DumpStage::Loops},           {"plan", DumpStage::Plan},
    {"kernels", DumpStage::Kernels},
};

} // namespace gangway
