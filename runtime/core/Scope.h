// What a data construct or a compute region holds between its start and its end. Scopes are kept
// for reuse along with their vectors, so that entering one allocates nothing.
#pragma once

#include "core/PresentTable.h"

#include <array>
#include <forward_list>
#include <utility>
#include <vector>

namespace gangway::runtime {

class Context;

/// One reference to a mapping, and what is to happen when it is dropped.
struct Hold {
  enum class Return : std::uint8_t { Never, IfPointedInto, IfWritable, IfLast, Always };

  Mapping *Held;
  Section Data;
  const char *Name;
  Return CopyOut;
  bool IsImplicit = false; ///< Not set on the fast path, which no callback sees.
};

/// Pinned memory in which a kernel leaves its totals for the host, so that they need no transfer.
struct Mailbox {
  using Slot = std::array<unsigned char, 16>;

  unsigned Done;
  alignas(16) std::array<Slot, 63> Slots;
};

/// A block that is put together for one region; see Assembly.h and Gathering.h.
struct Assembly {
  const gangway_item *Item;
  Range Host;
  char *OnDevice;

  char *placeOf(Address A) const { return pointerTo(addressOf(OnDevice) + (A - Host.Begin)); }
};

/// Bytes of which only those that kernels change go back to the host; see Changes.h.
struct WatchedBytes {
  const char *Name;
  Range Host;
  const char *Now, *Before; ///< On the device.
  unsigned Unit;
};

/// A pointer, or a container's header, whose device copy is to lead to its data; see Links.h.
struct Link {
  const gangway_part *Part;
  Address Slot;
  Address Anchor = 0; ///< A byte of the data; 0 if only the pointer's value can tell.
  bool IsByValue = false;
};

/// Elements of a part, whose element 0 is at Base, with pointers that may need idle links.
struct PointerRecords {
  const gangway_part *Part;
  Address Base;
  Range Elements;
  Mapping::PointerStores Stores; ///< Of the region.
};

struct Scope {
  std::vector<Hold> Holds;
  std::vector<void **> Attached;
  std::vector<Block> Temporaries;
  std::vector<Link> Links;
  std::vector<PointerRecords> Records; ///< See MovedLinks.h.
  std::vector<Link> Returned;          ///< The containers whose elements its end may copy back.

  // For a data construct.
  Context *Owner = nullptr;
  const gangway_site *Site = nullptr;
  gangway_word QueueNumber = GANGWAY_ASYNC_SYNC;
  std::vector<gangway_bound> KeptBounds;

  // For a compute region.
  bool SharesMemory = false; ///< Its kernels may reach memory that the host can; see ElisionDepth.
  Mailbox *Mail = nullptr;
  unsigned Epoch = 0; ///< The last value given out for Mail->Done.

  /// Each item was present and needed only a reference, so all that follows is unused.
  bool IsPlain = true;
  std::vector<const gangway_item *> Results; ///< The owner of each slot in use.
  std::vector<Assembly> Assemblies, Gathered;
  // These are for its inferred sections; see InferredSections.h.
  std::forward_list<gangway_bound> FittedBounds;
  std::vector<gangway_item *> Scattered;
  std::vector<WatchedBytes> Watched;
  bool IsWidened = false;
  bool HoldsLock = false;      ///< It keeps the device's lock until its end.
  std::vector<void **> Moving; ///< Pointers that kernels may move; see MovedPointers.h.
};

} // namespace gangway::runtime
