#include "cuda/CudaPlatform.h"

#include "cuda/CudaDevice.h"

#include <array>

namespace gangway::runtime {
namespace {

class CudaPlatform final : public Platform {
public:
  CudaPlatform() : Problem(Api.load()) {
    if (Problem.empty())
      Api.check(Api.cuDeviceGetCount(&Count), "counting the GPUs");
  }

  unsigned deviceCount() override { return Count; }
  std::string whyEmpty() override {
    return Problem.empty() ? "the NVIDIA driver found no GPU" : Problem;
  }

  DeviceProperties describe(unsigned Number) override {
    const CUdevice Gpu = find(Number);
    std::array<char, 256> Name{};
    Api.check(Api.cuDeviceGetName(Name.data(), Name.size() - 1, Gpu), "describing the GPU");
    DeviceProperties Result{Name.data(), "NVIDIA", "CUDA " + Api.version()};
    Api.check(Api.cuDeviceTotalMem(&Result.TotalMemory, Gpu), "describing the GPU");
    Result.Multiprocessors = Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    Result.ThreadsPerMultiprocessor =
        Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
    Result.ReadsPageableMemory = Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
    Result.HasConcurrentManagedAccess =
        Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS);
    Result.IsBesideCuda = isProgramLinkedWithCuda();
    Result.WantsStagingThread = !Result.IsBesideCuda;
    return Result;
  }

  std::unique_ptr<Device> open(unsigned Number) override {
    return openCudaDevice(Api, find(Number));
  }

  void *currentContext() override {
    CUcontext Current = nullptr;
    if (Count != 0)
      Api.checkUnlessGone(Api.cuCtxGetCurrent(&Current), "selecting the GPU");
    return Current;
  }

  // The earlier context may be one that has just been closed, so a failure is no error.
  void restoreContext(void *Earlier) override {
    if (currentContext() != Earlier)
      Api.cuCtxSetCurrent(static_cast<CUcontext>(Earlier));
  }

private:
  CUdevice find(unsigned Number) const {
    CUdevice Gpu = 0;
    Api.check(Api.cuDeviceGet(&Gpu, static_cast<int>(Number)), "finding the GPU");
    return Gpu;
  }

  Driver Api;
  std::string Problem;
  int Count = 0;
};

} // namespace

Platform &cudaPlatform() {
  static auto *Gpus = new CudaPlatform;
  return *Gpus;
}

} // namespace gangway::runtime
