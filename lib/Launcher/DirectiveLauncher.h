// The launchers of the directives that start no kernel.
#pragma once

#include "IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// `static int NAME(const gangway_word *gangway_in)`. A compute construct's launcher returns
/// whether the region ran, and a data construct's returns its handle. That of host_data also takes
/// an array for the device addresses.
std::string declareLauncher(ir::ConstructKind Kind, llvm::StringRef Name);

/// For a compute construct, this prints the launcher of a program with no device code.
void printDirectiveLauncher(const ir::Construct &Construct, llvm::raw_ostream &Out);

/// The launcher of `host_data` fills a table with an address for each item, and after those a copy
/// of each container. Returns its length in words, up to the copies for the first Count items.
size_t deviceTableWords(const ir::Construct &HostData, size_t Count);

} // namespace gangway
