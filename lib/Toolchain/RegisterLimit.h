// Writes -gpu=maxregcount into PTX. With a limit of 40,
//
//   .visible .entry relax(...)
//   .maxntid 128, 1, 1
//
// gets `.maxnreg 40` too. ptxas's own flag gives way to such launch bounds, unless another flag
// says otherwise that CUDA has only from 12.4, and the driver's compiler takes no flags at all.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace gangway {

/// A kernel gets less than Limit if its largest block would not fit otherwise. 0 is no limit.
std::string limitRegisters(llvm::StringRef Ptx, unsigned Limit);

} // namespace gangway
