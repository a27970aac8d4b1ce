// The calls of CUDA's runtime that name a variable, for a file that has one of its own:
//
//   __device__ float taps[8];
//   cudaMemcpyToSymbol(taps, values, sizeof values);
//
// Such a variable is in the present table, and CUDA's runtime has never heard of it. So the
// compiler sends the calls here; see Driver/Compile/NvcDialect.cpp.
#include <openacc.h>

namespace {

// The values of cudaError_t and cudaMemcpyKind.
constexpr int Success = 0, InvalidValue = 1, InvalidSymbol = 13;
constexpr int DeviceToDevice = 3;

int findOnDevice(const void *Symbol, size_t Offset, size_t Bytes, void *&Found) {
  char *Start = static_cast<char *>(const_cast<void *>(Symbol));
  if (!acc_is_present(Start, 1))
    return InvalidSymbol;
  if (!acc_is_present(Start, Offset + Bytes))
    return InvalidValue;
  Found = static_cast<char *>(acc_deviceptr(Start)) + Offset;
  return Success;
}

} // namespace

extern "C" int gangway_nvc_cudaGetSymbolAddress(void **Address, const void *Symbol) {
  return findOnDevice(Symbol, 0, 1, *Address);
}

extern "C" int gangway_nvc_cudaMemcpyToSymbol(const void *Symbol, void *From, size_t Bytes,
                                              size_t Offset, int Kind) {
  void *To = nullptr;
  const int Status = findOnDevice(Symbol, Offset, Bytes, To);
  if (Status == Success)
    (Kind == DeviceToDevice ? acc_memcpy_device : acc_memcpy_to_device)(To, From, Bytes);
  return Status;
}

extern "C" int gangway_nvc_cudaMemcpyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                                size_t Offset, int Kind) {
  void *From = nullptr;
  const int Status = findOnDevice(Symbol, Offset, Bytes, From);
  if (Status == Success)
    (Kind == DeviceToDevice ? acc_memcpy_device : acc_memcpy_from_device)(To, From, Bytes);
  return Status;
}
