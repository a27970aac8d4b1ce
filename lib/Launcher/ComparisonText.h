// Tells the runtime which variables a region uses, for -gpu=autocompare; see gangway/abi.h.
#pragma once

#include "Launcher/HostPlan.h"
#include "Launcher/TypeTable.h"

namespace gangway {

/// The lines that come before the call of the launcher.
std::string announceComparison(const ir::Module &M, const RegionPlan &OnDevice,
                               const HostRegion &OnHost, bool DiffersOnHost, TypeTable &Types);

} // namespace gangway
