// Lets GANGWAY_ACC_CHECK see what host code reads and writes, in a build for the emulated device.
#pragma once

#include <string>
#include <vector>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace gangway {

/// Only functions that have line tables are instrumented, which leaves out the device's. An access
/// that was inlined from a header under SystemFolders is cited at the user's call.
void addHostChecks(llvm::PassBuilder &Passes, const std::vector<std::string> &SystemFolders);

} // namespace gangway
