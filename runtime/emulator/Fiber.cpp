#include "emulator/Fiber.h"

#include "core/Device.h"

#include <sys/mman.h>

namespace gangway::emulator {

Fiber::Fiber(void (*Body)()) : Body(Body) {
  constexpr std::size_t GuardBytes = std::size_t{64} << 10;
  void *Start = mmap(nullptr, GuardBytes + StackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (Start == MAP_FAILED || mprotect(Start, GuardBytes, PROT_NONE) != 0)
    runtime::reportDeviceFailure("the host has no memory for the stack of an emulated thread");

  // Stacks that all began at the same offset in a page would compete for the same cache sets.
  constexpr std::size_t Stagger = 320, PageBytes = 4096;
  static std::size_t Created = 0;
  Stack = {toInteger(Start) + GuardBytes, StackBytes - Created++ * Stagger % PageBytes};
  Context = boost::context::detail::make_fcontext(toPointer(Stack.end()), Stack.Bytes, enter);
}

void Fiber::enter(boost::context::detail::transfer_t From) {
  auto *Self = static_cast<Fiber *>(From.data);
  Self->Context = From.fctx;
  while (true) {
    Self->Body();
    Self->leave(Self);
  }
}

} // namespace gangway::emulator
