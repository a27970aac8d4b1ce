// Reads the variables in the bounds of inferred sections as the device has them.
#include "core/Runtime.h"

#include <algorithm>
#include <cstring>

using namespace gangway::runtime;

unsigned gangway_read_extents(gangway_site *Site, const gangway_queues *Clauses,
                              const gangway_operand *List, unsigned Count,
                              const gangway_word *Arrays, unsigned ArrayCount) {
  const std::span Operands(List, Count);
  const auto HostOf = [](const gangway_operand &Each) {
    return rangeOf(pointerTo(Each.host), Each.bytes);
  };
  Context *C = contextFor(Site);
  if (!C)
    return 0;
  DeviceLock Lock(C->Lock);
  bool IsAnyPresent = false;
  for (const gangway_operand &Each : Operands) {
    IsAnyPresent |= C->Table.find(Each.host) != nullptr;
    C->Queues.waitForWritesTo(HostOf(Each));
    std::memcpy(Each.value, pointerTo(Each.host), Each.bytes);
  }
  if (!IsAnyPresent)
    return 0;
  if (std::ranges::all_of(std::span(Arrays, ArrayCount), [&](Address Array) {
        return Array == 0 || C->Table.findTarget(Array) || C->isShared(pointerTo(Array));
      }))
    return GANGWAY_LOOSE | GANGWAY_STALE;
  Lock.unlock();
  const Operation Op(*C, Site, Clauses);
  for (const gangway_operand &Each : Operands)
    if (const Mapping *M = C->Table.findContaining(HostOf(Each)))
      C->Bus.readValue(Op.Q, Each.value, M->translate(Each.host), Each.bytes,
                       "(runtime: value for a launch)");
  return 0;
}
