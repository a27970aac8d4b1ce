// NVIDIA GPUs, through the driver alone. Each device uses its primary context, which it shares with
// the CUDA runtime and libraries, so their pointers and streams are valid here too.
#pragma once

#include "core/Device.h"

namespace gangway::runtime {

/// Loads the driver on the first call.
Platform &cudaPlatform();

} // namespace gangway::runtime
