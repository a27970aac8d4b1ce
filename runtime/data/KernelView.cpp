#include "data/KernelView.h"

#include "core/HostAccess.h"
#include "core/Pages.h"

#include <cstring>

namespace gangway::runtime {

Address KernelView::readDevice(Address At, unsigned Bytes) {
  constexpr std::size_t ChunkBytes = 64 * KiB;
  const Mapping &M = *C.Table.find(At);
  const Address Begin = At - ((At - M.Host.Begin) % ChunkBytes);
  const auto [Chunk, IsNew] = Downloaded.try_emplace(Begin);
  std::vector<char> &Copy = Chunk->second;
  if (IsNew) {
    Copy.resize(std::min(M.Host.End - Begin, ChunkBytes + sizeof(Address)));
    C.Bus.readValue(Q, Copy.data(), M.translate(Begin), Copy.size(),
                    "(runtime: value for a launch)");
  }
  Address Value = 0;
  std::memcpy(&Value, &Copy[At - Begin], Bytes);
  return Value;
}

Address KernelView::readHost(Address At, unsigned Bytes) {
  const Range Host{At, At + Bytes};
  const Address Page = At & -PageBytes;
  const bool IsKnown = Page == ReadablePage && Host.End <= Page + PageBytes;
  // What is present has been read before, which saves asking the system.
  if (!IsKnown && !C.Table.findContaining(Host) && !hasReadableEnds(Host))
    return 0;
  ReadablePage = Page;
  C.Queues.waitForWritesTo(Host);
  Address Value = 0;
  copyGuarded("(a bound of an inferred section)", Direction::ToDevice, &Value, pointerTo(At),
              Bytes);
  return Value;
}

Address KernelView::read(Address At, unsigned Bytes, bool IsLink) {
  if (At + Bytes < At)
    return 0;
  const Mapping *M = C.Table.findContaining({At, At + Bytes});
  if (M && IsLink) {
    const auto Known = C.Table.Attachments.find(At);
    if (Known != C.Table.Attachments.end() && !Known->second.isLink())
      return Known->second.OnHost;
  }
  if (M && !IsLink && !IsEstimate && M->CreatedIn != Serial)
    return readDevice(At, Bytes);
  if (M || IsLink || IsEstimate || C.Dev.kindOf(pointerTo(At)) == MemoryKind::Pageable)
    return readHost(At, Bytes);
  Address Value = 0;
  Q.wait(nullptr);
  if (C.Dev.kindOf(pointerTo(At)) == MemoryKind::Device)
    C.Bus.readValue(Q, &Value, pointerTo(At), Bytes, "(runtime: value for a launch)");
  else
    std::memcpy(&Value, pointerTo(At), Bytes);
  return Value;
}

gangway_extremes KernelView::scan(Address First, std::size_t Count, std::size_t Stride,
                                  unsigned Bytes, bool IsSigned) {
  const auto [Known, IsNew] = Scanned.try_emplace({First, Count, Stride, IsEstimate});
  gangway_extremes &Found = Known->second;
  if (!IsNew || Count == 0)
    return Found;
  // Asking what kind of memory each integer lies in would take far longer than reading it.
  const Range Host{First, First + ((Count - 1) * Stride) + Bytes};
  const bool IsOnHost =
      !C.Table.findOverlapping(Host) && C.Dev.kindOf(pointerTo(First)) == MemoryKind::Pageable;
  const unsigned Unused = 64 - (8 * Bytes);
  for (Address At = First; At < Host.End; At += Stride) {
    const Address Bits = IsOnHost ? readHost(At, Bytes) : read(At, Bytes, /*IsLink=*/false);
    const gangway_word Value = IsSigned ? static_cast<gangway_word>(Bits << Unused) >> Unused
                                        : static_cast<gangway_word>(Bits);
    Found.minval = At == First ? Value : std::min(Found.minval, Value);
    Found.maxval = At == First ? Value : std::max(Found.maxval, Value);
  }
  return Found;
}

bool KernelView::misses(Address Pointer, Range Read) {
  if (const Mapping *Target = C.Table.peekTarget(Pointer))
    return !Target->Host.overlaps(Read);
  Trusted.emplace_back(Pointer, Read);
  return !Read.contains({Pointer, Pointer + 1});
}

} // namespace gangway::runtime

gangway_extremes gangway_walk_extremes(void *Walk, gangway_word First, gangway_word Count,
                                       gangway_word Stride, unsigned Bytes, int IsSigned) {
  return static_cast<gangway::runtime::KernelView *>(Walk)->scan(
      First, std::max<gangway_word>(Count, 0), Stride, Bytes, IsSigned != 0);
}

gangway_word gangway_walk_load(void *Walk, gangway_word At, unsigned Bytes, int IsLink) {
  return static_cast<gangway_word>(
      static_cast<gangway::runtime::KernelView *>(Walk)->read(At, Bytes, IsLink != 0));
}

int gangway_walk_misses(void *Walk, gangway_word Pointer, gangway_word Begin, gangway_word End) {
  using namespace gangway::runtime;
  return static_cast<KernelView *>(Walk)->misses(
      Pointer, {static_cast<Address>(Begin), static_cast<Address>(End)});
}
