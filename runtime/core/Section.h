// The host bytes that a data clause names. For `double a[8][10]`, `a[2:3][1:4]` spans 192 bytes
// from &a[2][1], of which three runs of 32 bytes, 80 apart, are its own.
#pragma once

#include "gangway/abi.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gangway::runtime {

using Address = std::uintptr_t;
using Bounds = std::span<const gangway_bound>;

inline Address addressOf(const void *Pointer) { return reinterpret_cast<Address>(Pointer); }
inline char *pointerTo(Address A) {
  return reinterpret_cast<char *>(A); // NOLINT(performance-no-int-to-ptr)
}

struct Range {
  Address Begin = 0, End = 0;

  std::size_t bytes() const { return End - Begin; }
  bool empty() const { return Begin == End; }
  bool contains(const Range &Other) const { return Begin <= Other.Begin && Other.End <= End; }
  bool overlaps(const Range &Other) const { return Begin < Other.End && Other.Begin < End; }
  bool operator==(const Range &) const = default;
};

/// The bytes that are in both, which must overlap.
inline Range common(Range One, Range Other) {
  return {std::max(One.Begin, Other.Begin), std::min(One.End, Other.End)};
}

/// The least range that holds both.
inline Range hull(Range One, Range Other) {
  return {std::min(One.Begin, Other.Begin), std::max(One.End, Other.End)};
}

inline Range rangeOf(const void *Begin, std::size_t Bytes) {
  return {addressOf(Begin), addressOf(Begin) + Bytes};
}

/// A pointer that stands for whatever present data it leads to.
inline bool isBarePointer(const gangway_item &Item) {
  return (Item.modifiers & GANGWAY_POINTER) && Item.rank == 0;
}

/// A pointer whose bounds the compiler has worked out.
inline bool isInferred(const gangway_item &Item) {
  constexpr unsigned Both = GANGWAY_IMPLICIT | GANGWAY_POINTER;
  return (Item.modifiers & Both) == Both && Item.rank != 0;
}

inline bool copiesIn(unsigned Action) { return Action == GANGWAY_COPY || Action == GANGWAY_COPYIN; }

inline bool copiesOut(unsigned Action) {
  return Action == GANGWAY_COPY || Action == GANGWAY_COPYOUT;
}

inline bool creates(unsigned Action) {
  return copiesIn(Action) || copiesOut(Action) || Action == GANGWAY_CREATE;
}

inline bool maps(unsigned Action) {
  return creates(Action) || Action == GANGWAY_PRESENT || Action == GANGWAY_NO_CREATE;
}

/// `Count` runs of `Bytes` bytes, `Pitch` apart on the host and on the device alike.
struct Runs {
  Address Host;
  std::size_t Bytes;
  std::size_t Count = 1, Pitch = 0;

  Range span() const { return {Host, Host + ((Count - 1) * Pitch) + Bytes}; }
};

/// The same bytes as Pieces, which are in order, in few runs. The members of an array of records
/// make one for each member.
std::vector<Runs> asRuns(std::span<const Range> Pieces);

struct Section {
  Range Span;
  std::size_t RunBytes = 0;
  Bounds Outer; ///< The dimensions that repeat the run; empty if the section is contiguous.

  static Section contiguous(Range R) { return {R, R.bytes(), {}}; }

  std::size_t ownBytes() const {
    std::size_t Bytes = RunBytes;
    for (const gangway_bound &Bound : Outer)
      Bytes *= Bound.length;
    return Bytes;
  }

  template <typename Visitor> void forEachRuns(Visitor Visit) const {
    visitRuns(Span.Begin, Outer, Visit);
  }

private:
  template <typename Visitor> void visitRuns(Address First, Bounds Rest, Visitor &Visit) const {
    if (Rest.empty())
      Visit(Runs{First, RunBytes});
    else if (Rest.size() == 1)
      Visit(Runs{First, RunBytes, static_cast<std::size_t>(Rest[0].length), Rest[0].stride});
    else
      for (gangway_word Index = 0; Index < Rest[0].length; ++Index)
        visitRuns(First + (Index * Rest[0].stride), Rest.subspan(1), Visit);
  }
};

/// The bytes of a block that no clause has named: what `a[0:n][0:m/2]` leaves between its rows.
class Gaps {
public:
  Gaps() = default;
  explicit Gaps(Range All) : Ranges{All} {}

  bool empty() const { return Ranges.empty(); }
  std::span<const Range> ranges() const { return Ranges; }
  bool overlaps(const Section &Data) const;
  void remove(const Section &Data);

private:
  std::vector<Range> Ranges; ///< In order, and apart.
};

/// One step of an item that may lead through pointers: `rows[0:n][0:m]` is a level for the array
/// of pointers, and below it one for each row.
class Level {
public:
  explicit Level(const gangway_item &Item)
      : Level(Item, Item.base, Item.pointer, {Item.bounds, Item.rank}) {}

  const gangway_item &Item;
  void *const Base;
  void **const Pointer; ///< Where Base was read from, or null.
  Section Data;         ///< Empty if Base is null.

  bool holdsPointers() const { return !Below.empty(); }

  template <typename Visitor> void forEachRow(Visitor Visit) const {
    if (!holdsPointers() || Data.Span.empty())
      return;
    Data.forEachRuns([&](const Runs &R) {
      for (std::size_t Run = 0; Run < R.Count; ++Run)
        for (std::size_t Offset = 0; Offset < R.Bytes; Offset += sizeof(void *)) {
          auto **Row = reinterpret_cast<void **>(pointerTo(R.Host + (Run * R.Pitch) + Offset));
          Visit(Level(Item, pointerAt(Row), Row, Below));
        }
    });
  }

private:
  /// Stops the program if the bounds are negative, too large or outside their array.
  Level(const gangway_item &Item, void *Base, void **Pointer, Bounds Dimensions);
  /// Stops it if the pointer lies outside its memory.
  void *pointerAt(void *const *Row) const;

  Bounds Below;
};

} // namespace gangway::runtime
