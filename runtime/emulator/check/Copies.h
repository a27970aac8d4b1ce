// What the checker knows about each byte of each device copy.
//
// Code that Gangway did not compile may change the host's bytes at any time. So a cell remembers
// the host's value, and a write is found by comparing; instrumented code only makes that sharper.
#pragma once

#include "emulator/Memory.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string>

namespace gangway::emulator {

/// A line of the program, as Findings numbers them; 0 if it is not known.
using Place = std::uint32_t;
constexpr unsigned PlaceBits = 17;

enum class State : std::uint8_t {
  Unwritten,   ///< The device's byte has no value.
  Agreed,      ///< Neither side is known to have a newer value than the other.
  HostNewer,   ///< Instrumented host code has written it since.
  DeviceNewer, ///< A kernel has written it since.
  Lost,        ///< A kernel's value went with a device copy that was deleted.
  Garbage,     ///< The host was given an Unwritten byte.
};

struct Cell {
  State Is : 3 = State::Unwritten;
  std::uint64_t Seen : 8 = 0;          ///< The host's value when the state was set.
  std::uint64_t Cause : PlaceBits = 0; ///< The access or directive that set it.
  std::uint64_t Writer : 35 = 0;       ///< The Stretch that last wrote the device's byte.
  bool IsPlain : 1 = false; ///< That was a kernel's write, and nothing orders it with others.

  /// Whether the host must not use its byte, as long as that is still Seen.
  bool spoilsHost() const { return Is >= State::DeviceNewer; }
};

static_assert(sizeof(Cell) == 8);

/// "a" for "a[0:n]".
inline std::string rootOf(const std::string &Item) { return Item.substr(0, Item.find('[')); }

struct WorkQueue;

/// For each byte of a copy, the last step of one asynchronous queue that has read it.
class AsyncReads {
public:
  AsyncReads(const WorkQueue *Queue, std::size_t Bytes)
      : Queue(Queue), Pages((Bytes + PageBytes - 1) / PageBytes) {}

  /// The number that the checker gave the step, or 0 if there was none.
  std::uint32_t readerOf(std::size_t Offset) const {
    const auto &Page = Pages[Offset / PageBytes];
    return Page ? Page[Offset % PageBytes] : 0;
  }
  void note(Range Offsets, std::uint32_t Reader);

  const WorkQueue *Queue;

private:
  static constexpr std::size_t PageBytes = 1024;

  std::vector<std::unique_ptr<std::uint32_t[]>> Pages;
};

/// One device copy. It stays as a ghost after it is deleted, if the host has missed something.
class Copy {
public:
  enum class Life : std::uint8_t {
    Live,
    Freed,   ///< The host's memory must not be looked at.
    Reused,  ///< It belongs to another object now.
    Adopted, ///< A clause for that other object has found this copy present.
  };

  Copy(Range Device, std::uintptr_t Host)
      : Device(Device), Host{Host, Device.Bytes},
        Pages((Device.Bytes + PageCells - 1) / PageCells) {}

  const Range Device;
  const Range Host; ///< Begins at 0 if there is only the device's side.
  std::uintptr_t Base = 0;
  std::string Name;
  bool HasSourceName = false; ///< A routine of the API has none to give.
  Place CreatedAt = 0;
  Life HostLife = Life::Live;
  bool IsGhost = false;
  std::vector<Range> Gaps;    ///< Offsets that no section names, in order.
  std::uint64_t ProbedIn = 0; ///< The last launch that asked whether the host's memory is there.
  std::vector<AsyncReads> Readers;

  bool hasHost() const {
    return Host.Begin != 0 && (HostLife == Life::Live || HostLife == Life::Adopted);
  }
  std::uint8_t hostByte(std::size_t Offset) const { return hostBytes()[Offset]; }
  std::uint8_t deviceByte(std::size_t Offset) const { return deviceBytes()[Offset]; }
  /// For a loop over many bytes, which the compiler can then vectorise.
  const std::uint8_t *hostBytes() const { return bytesAt(Host.Begin); }
  const std::uint8_t *deviceBytes() const { return bytesAt(Device.Begin); }
  bool isInGap(std::size_t Offset) const;
  AsyncReads &readsOf(const WorkQueue *Queue);

  Cell operator[](std::size_t Offset) const {
    const Page &Holder = Pages[Offset / PageCells];
    return Holder.Cells ? Holder.Cells[Offset % PageCells] : Cell();
  }
  void set(std::size_t Offset, Cell Value) {
    change({Offset, 1}, [&](Cell /*Old*/, std::size_t /*Offset*/) { return Value; });
  }

  /// Replaces each of these cells by `Change(cell, offset)`.
  template <typename Function> void change(Range Offsets, Function Change) {
    for (std::size_t At = Offsets.Begin; At < Offsets.end();) {
      Page &Holder = Pages[At / PageCells];
      if (!Holder.Cells)
        Holder.Cells = std::make_unique<Cell[]>(std::min(PageCells, Device.Bytes));
      const std::size_t End = std::min(Offsets.end(), (At / PageCells + 1) * PageCells);
      unsigned Spoiled = Holder.Spoiled;
      for (Cell *Stored = &Holder.Cells[At % PageCells]; At < End; ++At, ++Stored) {
        const Cell Old = *Stored, New = Change(Old, At);
        Spoiled += int{New.spoilsHost()} - int{Old.spoilsHost()};
        *Stored = New;
      }
      Holder.Spoiled = Spoiled;
      Holder.IsLent = false;
    }
  }

  /// Whether these bytes all have a value, and the host has surely not changed them. This is the
  /// quick test for the commonest read; false means that the cells must be looked at.
  bool isPlainlyCurrent(Range Offsets) const {
    const Page &Holder = Pages[Offsets.Begin / PageCells];
    if (!Holder.Cells || Offsets.Begin % PageCells + Offsets.Bytes > PageCells)
      return false;
    const Cell *Cells = &Holder.Cells[Offsets.Begin % PageCells];
    for (std::size_t Number = 0; Number < Offsets.Bytes; ++Number)
      if (const Cell Byte = Cells[Number];
          (Byte.Is != State::Agreed && Byte.Is != State::DeviceNewer) ||
          Byte.Seen != hostByte(Offsets.Begin + Number))
        return false;
    return true;
  }

  /// False if none of these cells spoils the host. True may be for a neighbour's sake.
  bool maySpoilHost(Range Offsets) const {
    return std::ranges::any_of(pagesOf(Offsets),
                               [](const Page &Each) { return Each.Spoiled != 0; });
  }
  /// False if all of these cells are Unwritten.
  bool mayHaveValues(Range Offsets) const {
    return std::ranges::any_of(pagesOf(Offsets), [](const Page &Each) { return !!Each.Cells; });
  }

  /// Like `change` from Offset to the end, but it skips the pages that are as it last left them.
  template <typename Function> void lend(std::size_t Offset, Function Change) {
    for (std::size_t Number = Offset / PageCells; Number < Pages.size(); ++Number) {
      const std::size_t Start = Number * PageCells, Begin = std::max(Offset, Start);
      if (Pages[Number].IsLent)
        continue;
      change({Begin, std::min(Start + PageCells, Device.Bytes) - Begin}, Change);
      Pages[Number].IsLent = Begin == Start;
    }
  }

  /// Replaces each cell from Offset on that spoils the host by `Change(cell, offset)`. Returns
  /// whether any still does.
  template <typename Function> bool changeSpoiled(std::size_t Offset, Function Change) {
    bool Remains = false;
    for (std::size_t Number = Offset / PageCells; Number < Pages.size(); ++Number) {
      const std::size_t Begin = std::max(Offset, Number * PageCells);
      if (Pages[Number].Spoiled != 0)
        change({Begin, std::min((Number + 1) * PageCells, Device.Bytes) - Begin},
               [&](Cell Old, std::size_t At) { return Old.spoilsHost() ? Change(Old, At) : Old; });
      Remains |= Pages[Number].Spoiled != 0;
    }
    return Remains;
  }

private:
  static constexpr std::size_t PageCells = 4096;

  /// Made when first needed, since a program may create far more than it touches.
  struct Page {
    std::unique_ptr<Cell[]> Cells;
    unsigned Spoiled = 0;
    bool IsLent = false;
  };

  std::span<const Page> pagesOf(Range Offsets) const {
    return {Pages.data() + Offsets.Begin / PageCells,
            Pages.data() + (Offsets.end() + PageCells - 1) / PageCells};
  }

  static const std::uint8_t *bytesAt(std::uintptr_t Address) {
    return static_cast<const std::uint8_t *>(backing(toPointer(Address)));
  }

  std::vector<Page> Pages;
};

/// The first of Ranges, which are apart and keyed by their beginnings, that ends after Address.
template <typename Map, typename RangeOf>
auto firstEndingAfter(Map &Ranges, std::uintptr_t Address, RangeOf Of) {
  auto Next = Ranges.upper_bound(Address);
  if (Next != Ranges.begin() && Of(std::prev(Next)->second).end() > Address)
    --Next;
  return Next;
}

/// The copies of all devices, and the ghosts.
class CopyTable {
public:
  /// Replaces the copies that share device memory with it.
  Copy &insert(Range Device, std::uintptr_t Host);
  /// Keeps it as a ghost if the host has missed something.
  void retire(Copy &Deleted);
  void erase(Copy &Old);

  Copy *findOnDevice(std::uintptr_t Address);
  /// The copy that a pointer which leads to Address most likely came from.
  const Copy *findNearest(std::uintptr_t Address) const;
  /// The first copy of each layer that was mapped through Pointer, though it begins after it.
  std::vector<Copy *> findByBase(std::uintptr_t Pointer) const;

  /// Calls `Visit(copy, offsets)` for each copy or ghost that has some of the host's bytes. Visit
  /// may erase the copy.
  template <typename Visitor> void forEachOnHost(Range Host, Visitor Visit) {
    for (Layer &Each : Layers)
      for (auto Next = firstEndingAfter(Each, Host.Begin, hostRange);
           Next != Each.end() && Next->first < Host.end();) {
        Copy &Found = *(Next++)->second;
        const std::uintptr_t Begin = std::max(Host.Begin, Found.Host.Begin);
        Visit(Found,
              Range{Begin - Found.Host.Begin, std::min(Host.end(), Found.Host.end()) - Begin});
      }
  }

private:
  /// Copies that do not overlap on the host. Several devices and ghosts need several layers.
  using Layer = std::map<std::uintptr_t, std::shared_ptr<Copy>>;

  static Range hostRange(const std::shared_ptr<Copy> &Each) { return Each->Host; }
  static Range deviceRange(const std::shared_ptr<Copy> &Each) { return Each->Device; }

  Layer ByDevice;
  std::vector<Layer> Layers;
};

} // namespace gangway::emulator
