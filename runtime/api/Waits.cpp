// The entry points of abi.h for waits that are dropped, and for those of a directive that the
// device does not carry out.
#include "core/Runtime.h"

#include <cstring>
#include <utility>

using namespace gangway::runtime;

namespace {

/// Testing more pointers than this takes longer than a wait.
constexpr std::size_t MostPointers = 256;

bool isDevicesOwn(Context &C, const void *Pointer) {
  return !Pointer || C.Table.findOnDevice(addressOf(Pointer)) || !C.bothSidesReach(Pointer);
}

void *pointerAt(Address Slot) {
  void *Value = nullptr;
  std::memcpy(static_cast<void *>(&Value), pointerTo(Slot), sizeof Value);
  return Value;
}

/// What the device's copy of a present pointer holds.
void *deviceValueAt(Context &C, Address Slot) {
  const auto Found = C.Table.Attachments.find(Slot);
  return Found == C.Table.Attachments.end() ? pointerAt(Slot) : Found->second.Target;
}

bool allLeadToDevice(Context &C, Address Slot, std::size_t Stride) {
  const Mapping *Holder = C.Table.findTarget(Slot);
  if (!Holder || Holder->Host.bytes() / Stride > MostPointers)
    return false;
  const auto [Begin, End] = Holder->Host;
  for (Address Each = Begin + ((Slot % Stride) + Stride - (Begin % Stride)) % Stride;
       Each + sizeof(void *) <= End; Each += Stride)
    if (!isDevicesOwn(C, deviceValueAt(C, Each)))
      return false;
  return true;
}

} // namespace

int gangway_quiet_begin() {
  ++thisThread().QuietDepth;
  return 0;
}

void gangway_quiet_end(int * /*Unused*/) {
  if (--thisThread().QuietDepth == 0)
    gangway_settle();
}

unsigned gangway_quiet_pause() {
  gangway_settle();
  return std::exchange(thisThread().QuietDepth, 0);
}

void gangway_quiet_resume(const unsigned *Depth) { thisThread().QuietDepth = *Depth; }

int gangway_has_dropped_wait() { return thisThread().HasDroppedWait; }

void gangway_settle() {
  ThreadState &Thread = thisThread();
  if (!std::exchange(Thread.HasDroppedWait, false))
    return;
  // A fault that shows now may be that of any kernel since the last wait.
  enterRoutine("gangway");
  if (Context *C = currentContext()) {
    DeviceLock Lock(C->Lock);
    C->Queues.synchronous().wait(&Lock);
  }
}

int gangway_leads_to_device(gangway_word Slot, gangway_size Stride, int IsVariable) {
  Context *C = currentContext();
  if (!C)
    return 0;
  const DeviceLock Lock(C->Lock);
  if (Stride != 0)
    return allLeadToDevice(*C, Slot, Stride);
  const bool IsPresent = C->Table.findContaining(rangeOf(pointerTo(Slot), sizeof(void *)));
  if (IsPresent)
    return isDevicesOwn(*C, deviceValueAt(*C, Slot));
  // The kernel got a copy, in which a pointer to present data was translated.
  return IsVariable && (C->Table.findTargetOrEnd(addressOf(pointerAt(Slot))) ||
                        isDevicesOwn(*C, pointerAt(Slot)));
}

void gangway_skip(const char *File, unsigned Line, const gangway_queues *Clauses, int RunsOnHost) {
  // A program may say `if(has_gpu)`, so this must not be what opens a device.
  Context *C = thisThread().Current ? currentContext() : nullptr;
  if (!C)
    return;
  gangway_settle();
  if (!Clauses)
    return;
  gangway_site *Site = enterRoutine("gangway", GANGWAY_WAIT);
  Site->file = File;
  Site->line = Line;
  // Work on the host can follow a queue only by waiting for it.
  const auto Await = [&](gangway_queues Order) {
    if (RunsOnHost)
      Order.async = GANGWAY_ASYNC_SYNC;
    const Operation Waiting(*C, Site, &Order);
  };
  Await(*Clauses);
  if (RunsOnHost && Clauses->async != GANGWAY_ASYNC_SYNC)
    Await({GANGWAY_ASYNC_SYNC, 1, &Clauses->async});
}
