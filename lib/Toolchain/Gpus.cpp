#include "Toolchain/Gpus.h"

#include "Toolchain/Toolkit.h"
#include <array>
#include <cuda.h>

using namespace llvm;

namespace gangway {
namespace {

struct DriverApi {
  decltype(cuInit) *Init;
  decltype(cuGetErrorString) *GetErrorString;
  decltype(cuDriverGetVersion) *GetVersion;
  decltype(cuDeviceGetCount) *GetCount;
  decltype(cuDeviceGet) *GetDevice;
  decltype(cuDeviceGetName) *GetName;
  decltype(cuDeviceGetAttribute) *GetAttribute;
  decltype(cuDeviceTotalMem) *GetMemory;

  Error failure(CUresult Result) const {
    const char *Text = nullptr;
    GetErrorString(Result, &Text);
    return createStringError(Twine("the NVIDIA driver failed: ") + (Text ? Text : "unknown error"));
  }
};

Expected<DriverApi> loadDriver() {
  Expected<SharedLibrary> Library = SharedLibrary::open("libcuda.so.1");
  if (!Library)
    return Library.takeError();
  DriverApi Api{};
  Library->bind(Api.Init, "cuInit");
  Library->bind(Api.GetErrorString, "cuGetErrorString");
  Library->bind(Api.GetVersion, "cuDriverGetVersion");
  Library->bind(Api.GetCount, "cuDeviceGetCount");
  Library->bind(Api.GetDevice, "cuDeviceGet");
  Library->bind(Api.GetName, "cuDeviceGetName");
  Library->bind(Api.GetAttribute, "cuDeviceGetAttribute");
  Library->bind(Api.GetMemory, "cuDeviceTotalMem_v2");
  if (Error Problem = Library->check())
    return Problem;
  return Api;
}

Expected<Gpu> describe(const DriverApi &Api, int Number) {
  CUdevice Device = 0;
  if (CUresult Result = Api.GetDevice(&Device, Number))
    return Api.failure(Result);
  std::array<char, 256> Name{};
  int Major = 0, Minor = 0, Multiprocessors = 0;
  size_t Memory = 0;
  for (CUresult Result :
       {Api.GetName(Name.data(), Name.size() - 1, Device), Api.GetMemory(&Memory, Device),
        Api.GetAttribute(&Major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, Device),
        Api.GetAttribute(&Minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, Device),
        Api.GetAttribute(&Multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, Device)})
    if (Result != CUDA_SUCCESS)
      return Api.failure(Result);
  return Gpu{Name.data(), unsigned(Major * 10 + Minor), unsigned(Multiprocessors), Memory};
}

} // namespace

Expected<GpuInventory> findGpus() {
  Expected<DriverApi> Api = loadDriver();
  if (!Api)
    return Api.takeError();
  int Version = 0, Count = 0;
  if (CUresult Result = Api->GetVersion(&Version))
    return Api->failure(Result);
  GpuInventory Inventory{unsigned(Version)};
  CUresult Result = Api->Init(0);
  if (Result == CUDA_ERROR_NO_DEVICE)
    return Inventory;
  if (Result == CUDA_SUCCESS)
    Result = Api->GetCount(&Count);
  if (Result != CUDA_SUCCESS)
    return Api->failure(Result);
  for (int Number = 0; Number < Count; ++Number)
    if (Error Problem = describe(*Api, Number).moveInto(Inventory.Gpus.emplace_back()))
      return Problem;
  return Inventory;
}

} // namespace gangway
