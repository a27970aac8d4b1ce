// A GPU behind the Device interface. It works in the GPU's primary context, as CUDA's libraries do.
#pragma once

#include "cuda/Driver.h"

namespace gangway::runtime {

std::unique_ptr<Device> openCudaDevice(const Driver &Api, CUdevice Gpu);

} // namespace gangway::runtime
