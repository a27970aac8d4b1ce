// What an object file tells the device link. Each object whose device code crosses files has one
// record in a section of its own, so the host linker gathers those of exactly the objects that it
// takes, from archives too.
#pragma once

#include "Plan/Model/Remark.h"
#include "Toolchain/Architectures.h"

namespace gangway {

constexpr llvm::StringLiteral LinkRecordSection = "gangway_device_link";

struct LinkRecord {
  struct Import {
    std::string DeviceSymbol;
    std::string Name;
    std::string Caller;
  };

  std::string File;
  std::vector<Import> Imports;
  std::vector<std::string> Exports;

  /// The rest is empty for the emulated device, whose code the host linker links.
  std::string LtoIR;
  std::string Suffix; ///< Follows the name of each kernel in LtoIR.
  std::vector<KernelSummary> Kernels;
  Architectures Targets;
  CodeOptions Options;

  bool isEmulated() const { return LtoIR.empty(); }
};

std::string serialize(const LinkRecord &Record);

/// The records in a linked program or shared library.
llvm::Expected<std::vector<LinkRecord>> readLinkRecords(llvm::StringRef Path);

/// The imports that no record for the same kind of device exports.
std::vector<LinkRecord::Import> findMissingImports(llvm::ArrayRef<LinkRecord> Records);

} // namespace gangway
