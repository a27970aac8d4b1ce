// A futex operation touches one word, and fails with EFAULT where the program would fault.
#include "core/Pages.h"

#include <cerrno>
#include <fstream>
#include <linux/futex.h>
#include <sstream>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace gangway::runtime {
namespace {

Address wordAround(Address Byte) { return Byte & -alignof(std::uint32_t); }

void append(std::vector<Range> &Parts, Range Next, bool Continues) {
  if (Continues && !Parts.empty() && Parts.back().End == Next.Begin)
    Parts.back().End = Next.End;
  else if (Next.Begin < Next.End)
    Parts.push_back(Next);
}

/// The end of the readable start of Part. A mapped file has no pages beyond its own end.
Address endOfReadable(Range Part) {
  if (isReadable(Part.End - 1))
    return Part.End;
  while (Part.Begin < Part.End) {
    const Address Middle = Part.Begin + (Part.bytes() / 2);
    if (isReadable(Middle))
      Part.Begin = (Middle | (PageBytes - 1)) + 1;
    else
      Part.End = Middle & -PageBytes;
  }
  return Part.Begin;
}

/// The kernel's list of mappings takes about as long to read as 64 pages take to try.
std::vector<Range> listedParts(Range Host) {
  std::vector<Range> Parts;
  std::ifstream Maps("/proc/self/maps");
  bool WasDevice = false;
  for (std::string Line; std::getline(Maps, Line);) {
    Range Mapped;
    char Dash = 0, Readable = 0;
    std::istringstream(Line) >> std::hex >> Mapped.Begin >> Dash >> Mapped.End >> Readable;
    if (Readable != 'r' || !Mapped.overlaps(Host) || Line.find(" [v") != std::string::npos)
      continue;
    const bool IsDevice = Line.find(" /dev/") != std::string::npos;
    const Range Part = common(Mapped, Host);
    append(Parts, {Part.Begin, endOfReadable(Part)}, !IsDevice && !WasDevice);
    WasDevice = IsDevice;
  }
  return Parts;
}

} // namespace

bool isMapped(Address Byte) {
  return msync(pointerTo(Byte & -PageBytes), 1, MS_ASYNC) == 0 || errno != ENOMEM;
}

// Compares the word with 0, and then wakes and moves no waiters.
bool isReadable(Address Byte) {
  std::uint32_t Unused = 0;
  return syscall(SYS_futex, wordAround(Byte), FUTEX_CMP_REQUEUE_PRIVATE, 0, nullptr, &Unused, 0) >=
             0 ||
         errno != EFAULT;
}

// ORs the word with 0, which is atomic.
bool isWritable(Address Byte) {
  std::uint32_t Unused = 0;
  return syscall(SYS_futex, &Unused, FUTEX_WAKE_OP_PRIVATE, 0, nullptr, wordAround(Byte),
                 FUTEX_OP(FUTEX_OP_OR, 0, FUTEX_OP_CMP_EQ, 0)) >= 0 ||
         errno != EFAULT;
}

std::vector<Range> readableParts(Range Host) {
  constexpr Address MostTried = 64;
  if (Host.bytes() > MostTried * PageBytes)
    return listedParts(Host);
  std::vector<Range> Parts;
  for (Address Page = Host.Begin & -PageBytes; Page < Host.End; Page += PageBytes)
    if (isReadable(Page))
      append(Parts, common({Page, Page + PageBytes}, Host), /*Continues=*/true);
  return Parts;
}

bool hasReadableEnds(Range Host) { return isReadable(Host.Begin) && isReadable(Host.End - 1); }

unsigned writableEnds(Range Host) {
  return (isWritable(Host.Begin) ? 1 : 0) + (isWritable(Host.End - 1) ? 1 : 0);
}

} // namespace gangway::runtime
