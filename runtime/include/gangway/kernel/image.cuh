// The table at the end of a translated file, through which the runtime finds its kernels and the
// slots of its globals:
//
//   GANGWAY_IMAGE(gangway_image_ID, GANGWAY_KERNEL(relax_12_gpu), GANGWAY_SLOT(omega_slot))
//
// GANGWAY_LISTED is the linkage of what the table lists. NVRTC's binaries need no table, because
// the driver looks symbols up by name.
#pragma once

#ifdef __CUDACC_RTC__

#define GANGWAY_LISTED extern "C"
#define GANGWAY_IMAGE(...)

#else

#define GANGWAY_LISTED static
#define GANGWAY_SLOT(name) {#name, (const void *)&name}
#define GANGWAY_TABLE(name, kind, resolve, ...)                                                    \
  static const gangway_symbol gangway_symbols[] = {__VA_ARGS__, {nullptr, nullptr}};               \
  extern "C" const gangway_image name = {                                                          \
      GANGWAY_ABI_VERSION, kind, 0, nullptr, nullptr, nullptr, gangway_symbols, resolve};

// For a file that has only routines.
#define GANGWAY_NO_SYMBOLS {nullptr, nullptr}

#ifdef GANGWAY_EMULATED

namespace gangway {

// The runtime packs arguments with no regard to their alignment.
template <class T> inline T read_argument(const void *from) {
  T value;
  __builtin_memcpy(&value, from, sizeof(T));
  return value;
}

template <auto kernel, class... Parameters>
__forceinline__ void unpack(void (*)(Parameters...), [[maybe_unused]] void **arguments) {
  // Unlike parentheses, braces evaluate from left to right.
  struct call {
    __forceinline__ call(Parameters... values) { kernel(values...); }
  };
  call{read_argument<Parameters>(*arguments++)...};
}

template <auto kernel> void trampoline(void **arguments) { unpack<kernel>(kernel, arguments); }

} // namespace gangway

#define GANGWAY_KERNEL(name) {#name, (const void *)&gangway::trampoline<name>}
#define GANGWAY_IMAGE(name, ...) GANGWAY_TABLE(name, GANGWAY_IMAGE_EMULATED, nullptr, __VA_ARGS__)

#else

namespace gangway {

inline void *resolve_symbol(const void *symbol, int is_kernel) {
  if (is_kernel) {
    cudaFunction_t function;
    return cudaGetFuncBySymbol(&function, symbol) == cudaSuccess ? function : nullptr;
  }
  void *address;
  return cudaGetSymbolAddress(&address, symbol) == cudaSuccess ? address : nullptr;
}

} // namespace gangway

#define GANGWAY_KERNEL(name) {#name, (const void *)name}
#define GANGWAY_IMAGE(name, ...)                                                                   \
  GANGWAY_TABLE(name, GANGWAY_IMAGE_NVCC, gangway::resolve_symbol, __VA_ARGS__)

#endif
#endif
