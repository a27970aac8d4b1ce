// What a kernel with no restrict parameter does first.
//
// From compute capability 9.0 a kernel may be started as soon as the blocks of the one before it
// have exited, if it then waits for their stores itself. That takes about a microsecond off each
// launch, on the host and on the device; see GANGWAY_KERNEL_AWAITS_PREVIOUS.
#pragma once

namespace gangway {

__device__ __forceinline__ void await_previous_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  // A load from read-only data ignores the memory clobber, so it could be moved above the wait. It
  // cannot pass a branch that the compilers must leave until after it, though it is never taken.
  unsigned long long time;
  asm volatile("griddepcontrol.wait;\n\tmov.u64 %0, %%clock64;" : "=l"(time) : : "memory");
  if (time == ~0ull)
    __trap();
#endif
}

} // namespace gangway
