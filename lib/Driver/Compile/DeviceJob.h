// Compiles a file's device text, for the GPU or for the emulated device.
#pragma once

#include "Driver/Build.h"
#include "clang/Basic/CodeGenOptions.h"
#include "llvm/TargetParser/Triple.h"

namespace gangway {

using BitcodeFiles = std::vector<clang::CodeGenOptions::BitcodeFileToLink>;

enum class BitcodeContents {
  Data,       ///< Nothing but constants.
  LinkerHints ///< Also directives for the assembler, or sections that the linker must keep.
};

/// Says ahead of compileDeviceText what its result may hold.
BitcodeContents contentsOfDeviceCode(const Build &Session, const Translation &Translated);

/// Returns the bitcode, which defines the file's image, to link into its host code. Reports
/// gets what ptxas said of each kernel.
llvm::Expected<BitcodeFiles> compileDeviceText(Build &Session, llvm::StringRef Source,
                                               const Translation &Translated,
                                               const llvm::Triple &Host,
                                               std::vector<KernelReport> &Reports);

} // namespace gangway
