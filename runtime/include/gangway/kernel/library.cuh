// The functions of the C library, and GCC's builtins, that CUDA lacks.
#pragma once

#include "library_math.cuh"
#include "library_string.cuh"

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#include <assert.h>
extern "C" __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);
#endif

namespace gangway {

// Ends the kernel. Unlike a bare trap, a failed assertion gets its message to the host.
[[noreturn]] __device__ inline void stop(const char *file, int line, const char *message) {
  __assertfail(message, file, line, "device code", sizeof(char));
  __builtin_unreachable();
}

// C++'s new, which never gives a null pointer.
__device__ inline void *allocate(size_t bytes) {
  void *storage = malloc(bytes ? bytes : 1);
  if (!storage)
    stop("operator new", 0, "the device's heap is full; raise NV_ACC_CUDA_HEAPSIZE");
  return storage;
}

__device__ inline void *calloc(size_t count, size_t size) {
  if (size && count > ~size_t(0) / size)
    return nullptr;
  void *storage = malloc(count * size);
  return storage ? memset(storage, 0, count * size) : nullptr;
}

#ifdef GANGWAY_EMULATED
int print_to_file(int descriptor, const char *format, ...) __asm__("dprintf");
#endif

// fprintf to stderr. A GPU can print only to standard output.
template <class... Values>
__device__ __forceinline__ int print_error(const char *format, Values... values) {
#ifdef GANGWAY_EMULATED
  gangway_emulated::check_strings(format, values...);
  return print_to_file(2, gangway_emulated::printable(format),
                       gangway_emulated::printable(values)...);
#else
  return printf(format, values...);
#endif
}

__device__ inline int puts(const char *text) { return printf("%s\n", text); }

__device__ inline int putchar(int letter) {
  printf("%c", letter);
  return static_cast<unsigned char>(letter);
}

} // namespace gangway
