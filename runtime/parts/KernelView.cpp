#include "parts/KernelView.h"

#include "core/HostAccess.h"
#include "core/Pages.h"
#include "data/InferredSections.h"
#include "parts/MovedLinks.h"

#include <cstring>

namespace gangway::runtime {

std::optional<Range> KernelView::callBounds(const gangway_part &Part, Address Base,
                                            const gangway_part *Copied, bool Estimates) {
  std::array<gangway_word, 2> Section{};
  Purpose = Copied;
  IsEstimate = Estimates;
  const bool IsKnown =
      (Part.flags & GANGWAY_PART_BOUNDED) &&
      Reach.bounds(this, Reach.inputs, &Part - Reach.table, Rows.data(), Section.data());
  IsEstimate = false;
  if (!IsKnown)
    return std::nullopt;
  return boundedSpan(Base, {Section[0], Section[1], Part.stride, -1, 0});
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

Address KernelView::read(Address At, unsigned Bytes, bool IsInHeader) {
  if (At + Bytes < At)
    return 0;
  const Mapping *M = C.Table.findContaining({At, At + Bytes});
  if (M && !IsInHeader && !IsEstimate && M->CreatedIn != Serial)
    return OnDevice.read(At, Bytes);
  if (M || IsInHeader || IsEstimate || C.Dev.kindOf(pointerTo(At)) == MemoryKind::Pageable)
    return readHost(At, Bytes);
  Address Value = 0;
  Q.wait(nullptr);
  if (C.Dev.kindOf(pointerTo(At)) == MemoryKind::Device)
    C.Bus.readValue(Q, &Value, pointerTo(At), Bytes, "(runtime: value for a launch)");
  else
    std::memcpy(&Value, pointerTo(At), Bytes);
  return Value;
}

Address KernelView::readPointer(Address Slot) {
  const Address OnHost = read(Slot, sizeof Slot, /*IsInHeader=*/true);
  const Mapping *Holder =
      Slot + sizeof Slot < Slot ? nullptr : C.Table.findContaining({Slot, Slot + sizeof Slot});
  // The host cannot read a table that is in device memory.
  if (!Holder)
    return OnHost != 0 ? OnHost : read(Slot, sizeof Slot, /*IsInHeader=*/false);
  const auto Usual = [&] {
    const auto Known = C.Table.Attachments.find(Slot);
    const bool IsSet =
        Known != C.Table.Attachments.end() && (!Known->second.isLink() || Known->second.IsMoved);
    return IsSet ? Known->second.OnHost : OnHost;
  };
  if (IsEstimate || Holder->CreatedIn == Serial || !C.mayHaveOwnValue(*Holder, Slot))
    return Usual();
  const auto Known = C.Table.Attachments.find(Slot);
  const bool IsOwn = Known == C.Table.Attachments.end() || Known->second.isLink()
                         ? hasOwnValue(C, OnDevice, Slot, /*IsUsed=*/true)
                         : OnDevice.read(Slot) != addressOf(Known->second.Target);
  if (!IsOwn)
    return Usual();
  const Address Value = OnDevice.read(Slot);
  const Mapping *Target = C.Table.findOnDevice(Value);
  return Target ? Target->Host.Begin + (Value - Target->OnDevice) : Value;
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
    const Address Bits = IsOnHost ? readHost(At, Bytes) : read(At, Bytes, /*IsInHeader=*/false);
    const gangway_word Value = IsSigned ? static_cast<gangway_word>(Bits << Unused) >> Unused
                                        : static_cast<gangway_word>(Bits);
    Found.minval = At == First ? Value : std::min(Found.minval, Value);
    Found.maxval = At == First ? Value : std::max(Found.maxval, Value);
  }
  return Found;
}

void KernelView::watch(unsigned Kind, Address Where, Range Read) {
  if (Purpose && !Read.empty())
    Watches.push_back({Purpose, Kind, Where, Read});
}

} // namespace gangway::runtime

gangway_extremes gangway_walk_extremes(void *Walk, gangway_word First, gangway_word Count,
                                       gangway_word Stride, unsigned Bytes, int IsSigned) {
  return static_cast<gangway::runtime::KernelView *>(Walk)->scan(
      First, std::max<gangway_word>(Count, 0), Stride, Bytes, IsSigned != 0);
}

gangway_word gangway_walk_load(void *Walk, gangway_word At, unsigned Bytes, int IsInHeader) {
  return static_cast<gangway_word>(
      static_cast<gangway::runtime::KernelView *>(Walk)->read(At, Bytes, IsInHeader != 0));
}

gangway_word gangway_walk_pointer(void *Walk, gangway_word At) {
  return static_cast<gangway_word>(
      static_cast<gangway::runtime::KernelView *>(Walk)->readPointer(At));
}

void gangway_walk_watch(void *Walk, unsigned Stores, gangway_word Where, gangway_word Begin,
                        gangway_word End) {
  using namespace gangway::runtime;
  static_cast<KernelView *>(Walk)->watch(Stores, Where,
                                         {static_cast<Address>(Begin), static_cast<Address>(End)});
}
