// Says whether the pointers that a kernel loads from present data lead to the device's own memory,
// in which the host cannot watch it work. The host's copy of such a pointer proves nothing, since
//
//   #pragma acc serial present(s) deviceptr(managed)
//   s.out = managed;
//
// changes only the device's. So unless the runtime has attached the pointer and nothing can have
// changed it since, it is read from the device. That takes a wait, and the answer is kept while it
// lasts.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// The arguments are as for gangway_leads_to_device.
bool leadsToDevice(Context &C, Address Slot, std::size_t Stride, bool IsVariable);

} // namespace gangway::runtime
