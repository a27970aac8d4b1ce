// Launchers fill tables and pass them to the runtime, so most of LLVM's optimiser finds nothing to
// do in them, yet its work grows faster than the tables. They get a short list of passes instead.
#pragma once

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace gangway {

/// Has the pipelines that Builder makes skip their costly passes on launchers. The program's own
/// functions get every pass, as they do from Clang.
void spareLaunchers(llvm::PassBuilder &Builder);

} // namespace gangway
