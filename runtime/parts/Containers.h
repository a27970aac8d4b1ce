// The standard containers in data clauses. With `std::vector<std::vector<double>> rows`,
//
//   #pragma acc enter data copyin(rows)
//
// maps the outer vector's elements as a section, and then each row's. The object `rows` itself,
// its header, is not made present, so the program may swap or move it freely. A region gets a copy
// of the header with the device's addresses.
#pragma once

#include "core/Context.h"

#include <optional>

namespace gangway::runtime {

inline bool isContainer(const gangway_part &Part) { return Part.kind >= GANGWAY_PART_VECTOR; }
inline bool ownsElements(const gangway_part &Part) {
  return isContainer(Part) && Part.kind < GANGWAY_PART_SPAN;
}

/// The host's value of a container's header, or of a pointer.
class Header {
public:
  using Words = std::array<Address, 5>;

  /// Stops the program if it lies outside its memory.
  Header(const gangway_part &Part, Address At);

  static std::size_t bytesOf(const gangway_part &Part);
  Range place() const { return {At, At + bytesOf(Part)}; }
  const Words &words() const { return Value; }
  Address begin() const { return Value[Part.kind == GANGWAY_PART_VALARRAY ? 1 : 0]; }
  Range elements() const;
  /// The bytes that the elements can grow to in place.
  std::size_t capacity() const;
  /// The words with Distance added to each pointer that is not null.
  Words movedBy(Address Distance) const;

  const gangway_part &Part;
  const Address At;

private:
  Words Value{};
};

/// The block that holds the container's elements, or some of them; null if there is none. Stops the
/// program if the container was resized while it was present. If MayBeAnother, new storage only
/// earns a warning, since a new container may lie where one that was never deleted did.
Mapping *findElements(Context &C, const Header &Now, bool MayBeAnother = false);
/// The same check for the container that an item names, if it names one.
void refuseResized(Context &C, const gangway_item &Item, bool MayBeAnother);
/// Before elements are copied back to where the container at Slot had them.
void refuseFreedElements(Context &C, const gangway_part &Part, Address Slot);

/// Once the item is mapped: remembers its container, and adds the header to the links of S.
void noteContainer(Context &C, Scope &S, const gangway_item &Item);
/// If the item names a container that has been emptied while it was present, an item that deletes
/// what it held.
std::optional<gangway_item> leftByClearing(Context &C, const gangway_item &Item);

/// An item for each container within the elements of another item, at any depth, by address.
class InnerItems {
public:
  explicit InnerItems(const gangway_item &Outer);

  std::span<gangway_item> items() { return List; }
  /// The items after Each, which is one of them, that must share its block. Spans may overlap.
  std::span<gangway_item> overlapping(const gangway_item &Each);

  /// The containers in a record are no items. The host may resize one that the device does not use,
  /// so their headers become links, which no download can overwrite.
  std::vector<Link> Headers;

private:
  struct Piece {
    gangway_bound Bound;
    gangway_containers Own;
    gangway_layout Layout;
  };

  void search(const Level &L);
  void search(const gangway_part &Holder, Range Elements, Bounds Rest);
  void add(const gangway_part &Part, Address At, Bounds Rest);

  const gangway_item &Outer;
  const gangway_containers &Nest;
  std::deque<Piece> Pieces;
  std::vector<gangway_item> List;
  std::size_t RunEnd = 0; ///< Where the items that overlapping() last found end.
};

} // namespace gangway::runtime
