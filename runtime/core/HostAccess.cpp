#include "core/HostAccess.h"

#include "core/Pages.h"
#include "core/Settings.h"

#include <cinttypes>
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <ucontext.h>

namespace gangway::runtime {
namespace {

struct sigaction FormerSegv, FormerBus;

bool isCausedBy(const HostAccess &Access, const siginfo_t &Fault) {
  // The processor does not tell an address that is too large for any page to have.
  return Fault.si_code == SI_KERNEL ||
         (Fault.si_code > 0 && Access.Host.overlaps(rangeOf(Fault.si_addr, 1)));
}

/// The handler may be on the program's stack for signals, which is too small for error callbacks.
void refuseOnNewStack(Address Fault) {
  static constinit thread_local Address Pending = 0;
  constexpr std::size_t StackBytes = 8 * MiB;
  Pending = Fault;
  ucontext_t Next;
  getcontext(&Next);
  Next.uc_stack = {.ss_sp = mmap(nullptr, StackBytes, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0),
                   .ss_size = StackBytes};
  makecontext(&Next, [] { thisThread().Access->refuse(Pending); }, 0);
  setcontext(&Next);
}

void onFault(int Signal, siginfo_t *Fault, void *State) {
  // The program's own handler may mend a fault on a protected page, as a garbage collector's does.
  // So unless it is for one use only, it sees such a fault first, even in one of our copies.
  const struct sigaction &Former = Signal == SIGBUS ? FormerBus : FormerSegv;
  const bool Stays = Former.sa_handler != SIG_DFL && Former.sa_handler != SIG_IGN &&
                     !(Former.sa_flags & SA_RESETHAND);
  const HostAccess *Access = thisThread().Access;
  const bool IsOurs = Access && isCausedBy(*Access, *Fault);
  if (IsOurs && !(Stays && Signal == SIGSEGV && Fault->si_code == SEGV_ACCERR))
    refuseOnNewStack(addressOf(Fault->si_addr));
  if (Stays) {
    if (Former.sa_flags & SA_SIGINFO)
      Former.sa_sigaction(Signal, Fault, State);
    else
      Former.sa_handler(Signal);
    const Address At = addressOf(Fault->si_addr);
    if (IsOurs && !(Access->Going == Direction::ToHost ? isWritable(At) : isReadable(At)))
      refuseOnNewStack(At);
    return;
  }
  // The instruction faults again when it is resumed. A signal that was sent must be sent again.
  sigaction(Signal, &Former, nullptr);
  if (Fault->si_code <= 0)
    raise(Signal);
}

} // namespace

void HostAccess::refuse(Address Fault) const {
  const InsideRuntime Inside;
  thisThread().Site = &Site;
  const char *Problem = "reaches outside the program's memory";
  if (Going == Direction::ToHost)
    Problem = isReadable(Fault) ? "reaches into read-only memory, so it cannot be copied back"
                                : "reaches outside the program's memory, or has been freed";
  fail(Error::InvalidDataSection,
       format("'%s' (%zu bytes at %#" PRIxPTR ") %s%s", Data.Name, Host.bytes(), Host.Begin,
              Problem,
              Data.IsImplicit ? "; no clause names it, so give its true bounds in one" : ""));
}

void copyGuarded(Label Data, Direction Going, void *To, const void *From, std::size_t Bytes) {
  const HostAccess Access(Data, rangeOf(Going == Direction::ToHost ? To : From, Bytes), Going);
  const AccessGuard Guard(&Access);
  std::memcpy(To, From, Bytes);
}

void *readPointer(Label Data, const void *Place) {
  void *Value = nullptr;
  copyGuarded(Data, Direction::ToDevice, static_cast<void *>(&Value), Place, sizeof Value);
  return Value;
}

void touchEachPage(Range Host) {
  for (Address Byte = Host.Begin; Byte < Host.End; Byte = (Byte | (PageBytes - 1)) + 1)
    static_cast<void>(*static_cast<const volatile char *>(pointerTo(Byte)));
}

void catchHostFaults() {
  struct sigaction Ours = {};
  Ours.sa_sigaction = onFault;
  Ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(SIGSEGV, &Ours, &FormerSegv);
  sigaction(SIGBUS, &Ours, &FormerBus);
}

void unblockFaults() {
  static constinit thread_local bool IsDone = false;
  if (std::exchange(IsDone, true))
    return;
  sigset_t Faults;
  sigemptyset(&Faults);
  sigaddset(&Faults, SIGSEGV);
  sigaddset(&Faults, SIGBUS);
  pthread_sigmask(SIG_UNBLOCK, &Faults, nullptr);
}

} // namespace gangway::runtime
