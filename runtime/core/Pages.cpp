// A futex operation touches one word, and fails with EFAULT where the program would fault.
#include "core/Pages.h"

#include <cerrno>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace gangway::runtime {
namespace {

Address wordAround(Address Byte) { return Byte & -alignof(std::uint32_t); }

/// Compares the word with 0, and then wakes and moves no waiters.
bool isReadable(Address Byte) {
  std::uint32_t Unused = 0;
  return syscall(SYS_futex, wordAround(Byte), FUTEX_CMP_REQUEUE_PRIVATE, 0, nullptr, &Unused, 0) >=
             0 ||
         errno != EFAULT;
}

/// ORs the word with 0, which is atomic.
bool isWritable(Address Byte) {
  std::uint32_t Unused = 0;
  return syscall(SYS_futex, &Unused, FUTEX_WAKE_OP_PRIVATE, 0, nullptr, wordAround(Byte),
                 FUTEX_OP(FUTEX_OP_OR, 0, FUTEX_OP_CMP_EQ, 0)) >= 0 ||
         errno != EFAULT;
}

} // namespace

bool hasReadableEnds(Range Host) { return isReadable(Host.Begin) && isReadable(Host.End - 1); }

unsigned writableEnds(Range Host) {
  return (isWritable(Host.Begin) ? 1 : 0) + (isWritable(Host.End - 1) ? 1 : 0);
}

} // namespace gangway::runtime
