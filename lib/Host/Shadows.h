// The host version of a region runs the user's own statement. What is private on the device gets a
// declaration of the same name in a block around it, so that the original keeps its value.
#pragma once

#include "Frontend/Occurrences.h"

namespace gangway {

struct ModulePlan;

/// The declarations for a compute construct or a loop directive, to suit all its Instances.
std::vector<std::string> declareShadows(llvm::ArrayRef<Occurrence *> Instances,
                                        const ModulePlan &Plan);

} // namespace gangway
