// The runtime knows where the pointers that it gives a kernel lead, but not those that the kernel
// loads. They may lead to managed or mapped memory, in which the host could watch the kernel work.
// So after a region that uses `grid->u[i]`, its wait stays dropped only if
//
//   gangway_leads_to_device(*(gangway_word *)gangway_in[0] + 8, 0, 0)
#pragma once

#include "Plan/Plan.h"

namespace gangway {

/// A condition in C for Region's launcher. It is empty if the kernels load no pointer, and "0" if
/// the host cannot find all those that they do.
std::string storedPointersLeadToDevice(const ir::Module &M, const RegionPlan &Region);

} // namespace gangway
