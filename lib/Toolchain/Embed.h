// Builds the host-side data that carries device code: a gangway_image (see gangway/abi.h) and a
// link record, as an LLVM module.
#pragma once

#include "Toolchain/GpuCompile.h"
#include "Toolchain/LinkRecord.h"
#include "llvm/TargetParser/Triple.h"

namespace gangway {

/// Brings the emulated device into a program.
constexpr llvm::StringLiteral EmulatorSymbol = "gangway_emulator_platform";

/// Code that needs a device link refers to this, and the driver defines it. Another linker's
/// complaint about the name then says what to do.
constexpr llvm::StringLiteral DeviceLinkSymbol =
    "device_code_crosses_files_so_link_with_gangway_cc";

/// Bitcode to link into a file's host code, which defines the image called Symbol.
std::string embedForGpu(const llvm::Triple &Target, llvm::StringRef Symbol,
                        llvm::ArrayRef<GpuBinary> Binaries,
                        const std::optional<LinkRecord> &Record);

/// The same for the emulated device, whose image the device text defines. It asks for
/// EmulatorSymbol.
std::string embedForEmulator(const llvm::Triple &Target, const std::optional<LinkRecord> &Record);

/// Marks an object that was compiled for a memory mode in which the device can use the heap.
constexpr llvm::StringLiteral SharedHeapSymbol = "gangway_uses_shared_heap";

/// Bitcode that defines Symbol, as many objects may, for the link step to see.
std::string embedMarker(const llvm::Triple &Target, llvm::StringRef Symbol);

/// An object file that defines the image to which every module with a link record refers. The
/// image holds copies of Borrowed, from shared libraries, so it will not load with other versions.
llvm::Expected<std::string> embedLinkedImage(const llvm::Triple &Target,
                                             llvm::ArrayRef<GpuBinary> Binaries,
                                             llvm::ArrayRef<LinkRecord> Borrowed);

} // namespace gangway
