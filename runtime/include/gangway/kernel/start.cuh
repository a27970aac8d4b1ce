// What a kernel does first, unless it has a restrict parameter that it only reads.
//
// From compute capability 9.0 a kernel may be started as soon as the blocks of the one before it
// have exited, if it then waits for their stores itself. That takes about a microsecond off each
// launch, on the host and on the device; see GANGWAY_KERNEL_AWAITS_PREVIOUS.
#pragma once

namespace gangway {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
// From here on the compiler must expect any barrier to change what the pointer leads to.
__device__ __forceinline__ void let_escape(const volatile void *pointer) {
  asm volatile("" : : "l"(pointer) : "memory");
}
#endif

// The arguments are the kernel's restrict parameters, whose loads must come after the wait too.
template <typename... Types>
__device__ __forceinline__ void await_previous_kernel([[maybe_unused]] Types *...exclusive) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  (let_escape(exclusive), ...);
  // A load from read-only data ignores the memory clobber, so it could be moved above the wait. It
  // cannot pass a branch that the compilers must leave until after it, though it is never taken.
  unsigned long long time;
  asm volatile("griddepcontrol.wait;\n\tmov.u64 %0, %%clock64;" : "=l"(time) : : "memory");
  if (time == ~0ull)
    __trap();
#endif
}

} // namespace gangway
