// Only NVIDIA's tools know how much of a GPU's fixed stores a kernel takes once it is optimised.
// When they find that it is too much, the fault is in the region and not in the generated text.
#pragma once

#include "Plan/Model/Remark.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace gangway {

/// If Log says that one of Kernels has too many arguments or too much shared memory, returns that
/// in the terms of its region. Suffix is what the device link adds to their names.
std::optional<std::string> describeOverflow(llvm::StringRef Log,
                                            llvm::ArrayRef<KernelSummary> Kernels,
                                            llvm::StringRef Suffix = "");

} // namespace gangway
