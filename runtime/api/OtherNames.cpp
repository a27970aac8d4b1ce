// Tells a launcher whether its region may reach a variable under another name, as
//
//   double x = 1, *p = &x;
//   #pragma acc kernels
//   { *p = 5; a[0] = x; }
//
// does. A wrong yes only costs speed, since the launcher then takes kernels that keep it in memory.
#include "core/Runtime.h"

#include <algorithm>

using namespace gangway::runtime;

namespace {

class NameSearch {
public:
  NameSearch(Context &C, Range Variable)
      : C(C), Host(Variable), Own(C.Table.findOverlapping(Variable)) {}

  bool leadsHere(const gangway_way &Way) {
    const auto Start = static_cast<Address>(Way.address);
    if (Way.kind == GANGWAY_WAY_OBJECT)
      return Way.bytes == 0 ? Start <= Host.Begin && Own && Own == C.Table.find(Start)
                            : Host.overlaps({Start, Start + Way.bytes});
    const bool HasBounds = Way.item && Way.item->rank != 0 && addressOf(Way.item->base) == Start;
    if (Start == 0 || (HasBounds && Level(*Way.item).Data.Span.overlaps(Host)))
      return Start != 0;
    if (Host.Begin <= Start && Start < Host.End + (HasBounds ? 0 : 1))
      return true;
    // A kernel may use all of a present block, whatever section a clause names.
    if (Own)
      return Own == C.Table.findTarget(Start) || Own == C.Table.findOnDevice(Start);
    return Way.kind == GANGWAY_WAY_ENCLOSING && !HasBounds && isShared();
  }

  bool mayBeLoaded(unsigned Loads) {
    if (Loads == GANGWAY_LOADS_NONE)
      return false;
    if (Own)
      return Own->HasEscaped || (Loads == GANGWAY_LOADS_ANY && Own->IsAttachedTo);
    return Loads == GANGWAY_LOADS_ANY && isShared();
  }

private:
  bool isShared() {
    if (!IsShared)
      IsShared = C.isShared(pointerTo(Host.Begin));
    return *IsShared;
  }

  Context &C;
  const Range Host;
  const Mapping *const Own;
  std::optional<bool> IsShared;
};

} // namespace

int gangway_has_other_name(gangway_site *Site, gangway_word Host, gangway_size Bytes,
                           const gangway_way *Ways, unsigned Count, unsigned Loads) {
  Context *C = contextFor(Site);
  if (!C || Bytes == 0)
    return 0;
  const DeviceLock Lock(C->Lock);
  NameSearch Search(*C, rangeOf(pointerTo(Host), Bytes));
  return Search.mayBeLoaded(Loads) ||
         std::ranges::any_of(std::span(Ways, Count),
                             [&](const gangway_way &Each) { return Search.leadsHere(Each); });
}
