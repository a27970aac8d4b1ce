// Prints the launch of one kernel: its arguments, the plan from which the runtime chooses its
// shape, and the call of `gangway_launch`.
#pragma once

#include "Launcher/Compute/LauncherWriter.h"
#include "Transform/KernelInterface.h"

namespace gangway {

/// The address and the size of a variable's argument.
std::pair<std::string, std::string> argumentFor(const LauncherWriter &W,
                                                const KernelInterface::Argument &Wanted);

void printLaunch(const LauncherWriter &W, const KernelVersion &Kernel,
                 const KernelInterface &Interface);

} // namespace gangway
