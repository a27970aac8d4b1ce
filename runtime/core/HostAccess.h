// Turns a segmentation fault in a copy of the program's data into an error that names the data:
//
//   free(a);
//   #pragma acc update self(a[0:n])    // error: 'a[0:n]' (...) reaches outside the program's
//   memory
//
// No test beforehand could do that: it would cost a system call for each page, and the program may
// free the memory while a copy is queued. So each thread says what it is copying, and a signal
// handler looks there. Any other fault goes to the handler that the program had before.
#pragma once

#include "core/Activity.h"
#include "core/Section.h"
#include "core/Thread.h"

#include <utility>

namespace gangway::runtime {

/// Work that copies later keeps one of these.
struct HostAccess {
  /// For the directive that this thread is executing.
  HostAccess(Label Data, Range Host, Direction Going)
      : Data(Data), Host(Host), Going(Going), Site(copyOf(thisThread().Site)) {}

  /// Stops the program. The byte at `Fault` could not be read, or written.
  [[noreturn]] void refuse(Address Fault) const;

  Label Data;
  Range Host;
  Direction Going;
  gangway_site Site;
};

/// While this lives, the thread's faults in that range are the access's.
class AccessGuard {
public:
  explicit AccessGuard(const HostAccess *Access)
      : Outer(std::exchange(thisThread().Access, Access)) {
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  ~AccessGuard() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    thisThread().Access = Outer;
  }
  AccessGuard(const AccessGuard &) = delete;
  AccessGuard &operator=(const AccessGuard &) = delete;

private:
  const HostAccess *Outer;
};

/// memcpy, where the side that `Going` makes the host's is the program's data.
void copyGuarded(Label Data, Direction Going, void *To, const void *From, std::size_t Bytes);
void *readPointer(Label Data, const void *Place);

/// Reads a byte of each page.
void touchEachPage(Range Host);

/// Installs the handler. This is done once, when a device is first opened.
void catchHostFaults();
/// For a thread that may have all signals blocked, where a fault would end the process at once.
void unblockFaults();

} // namespace gangway::runtime
