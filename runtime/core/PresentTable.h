// Which host bytes have a copy on one device, and which pointers in those copies are attached.
// It only keeps the books: it moves no data, and its owner locks it.
#pragma once

#include "core/Allocator.h"
#include "core/LazyBlocks.h"
#include "core/Section.h"

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <memory_resource>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gangway::runtime {

/// The outcome of reading some of a block's pointers from the device; see LoadedPointers.h.
struct CheckedPointers {
  Address Slot = 0;
  std::size_t Stride = 0;
  std::uint64_t Stamp = 0; ///< It is out of date once this would be another.
  bool LeadToDevice = false;
};

/// What deep copies remember of a block; see parts/Links.h and parts/WalkMemory.h.
struct PartBooks {
  /// The pointers of Part in these elements need nothing more, for as long as Stamp is the table's.
  struct Walk {
    const gangway_part *Part;
    Range Elements;
    std::uint64_t Stamp;
    std::vector<Range> Slots; ///< It also needs the host's bytes there to stay as in Values.
    std::vector<char> Values;
  };

  std::vector<Walk> Walks;
  bool IsBelowWalk = false; ///< A walk of another block counts on this one staying as it is.
  bool RestsOnHost = false; ///< Some pointer in it is not attached, so an upload outdates a walk.
  std::set<Address> Referrers;     ///< The pointers that may be linked to it.
  std::vector<Address> OtherBases; ///< Pointers outside it through which it was mapped, too.
  std::set<Address> Ways;          ///< The pointers on the way to it; see parts/Ways.h.
  Address Header = 0;              ///< Of the container whose elements it holds.
  bool IsOrphan = false;           ///< That container had lost them by the time of its `exit data`.
  Range Updated;                   ///< Holds all the sections that updates have sent.
};

struct Mapping {
  enum class Origin : std::uint8_t {
    Clause,   ///< Goes when both counts are zero.
    Declared, ///< A global in a declare directive.
    User,     ///< From acc_map_data.
  };

  /// Whether kernels may have assigned to pointers in a block, and whether the compiler saw that.
  enum class PointerStores : std::uint8_t { None, Unseen, Seen };

  Range Host;
  Address OnDevice = 0;
  Address Base = 0; ///< The pointer through which it was mapped, which may lie outside it.
  Block Memory;
  bool IsLazy = false; ///< It has no memory yet, and OnDevice is a placeholder.
  Gaps Unnamed;        ///< These have device memory, but are not present.
  Origin From = Origin::Clause;
  std::size_t StructuredCount = 0, DynamicCount = 0;
  std::size_t InnerCount = 0; ///< How much of DynamicCount is from clauses on an outer container.
  const char *Name = nullptr;
  const gangway_module *Creator = nullptr; ///< Whose text Name is part of.
  unsigned Line = 0;
  /// A compute region has made it, so the program cannot have given it to a CUDA library.
  bool IsOfOneRegion = false;
  bool IsWholeContainer = false; ///< A clause has made it for all the elements of a container.
  // Serial numbers of directives, by which one that names the data twice moves it once.
  std::uint64_t CreatedIn = 0, FilledIn = 0, ReturnedIn = 0, ExitedIn = 0;
  std::uint64_t NamedIn = 0;  ///< The last directive that gave bounds inside it.
  bool IsPointedInto = false; ///< A kernel has been given a pointer into it that has no bounds.
  bool IsAttachedTo = false;  ///< A pointer in device memory has been attached to it.
  bool IsLinkedTo = false;    ///< The runtime has linked a pointer to it.
  PointerStores Stores = PointerStores::None; ///< Since the last transfer of all of it.
  /// The program or a kernel has had its device address, and may have stored that anywhere.
  bool HasEscaped = false;
  /// What is known of the pointers that the device's copy holds. Each upload empties it.
  mutable std::vector<CheckedPointers> Checked;
  std::shared_ptr<PartBooks> Books; ///< Null for most blocks.

  PartBooks &books() { return *(Books ? Books : Books = std::make_shared<PartBooks>()); }
  /// Also for addresses outside the mapping, such as the base of `a[5:n]`.
  char *translate(Address A) const { return pointerTo(OnDevice + (A - Host.Begin)); }
  /// False if `create` has made it, and no upload has reached that byte.
  bool mayBeFilledAt(Address A) const {
    return FilledIn != 0 || From != Origin::Clause || HasEscaped ||
           (Books && Books->Updated.overlaps({A, A + 1}));
  }
  bool isUnused() const {
    return StructuredCount == 0 && DynamicCount == 0 && From == Origin::Clause;
  }
};

struct Attachment {
  std::size_t Count = 0;           ///< 0 for a link, which the runtime has made by itself.
  void *Target = nullptr;          ///< What the device's copy of the pointer was given.
  std::uint64_t PointerStores = 0; ///< That of the Context at the time.
  std::vector<char> Bounds;        ///< What followed the pointer in its descriptor, if it has one.
  Address OnHost = 0;              ///< The host's value, for which Target stands.
  bool IsOfContainer = false;
  // These two are for links; see parts/MovedLinks.h.
  bool IsIdle = false;  ///< No region has gone through it, so Target is just what it held.
  bool IsMoved = false; ///< A kernel has given it its value, which the host does not have yet.

  bool isLink() const { return Count == 0; }
};

/// A container whose elements are present, as it was when the runtime last saw it.
struct KnownContainer {
  Mapping *Elements;
  std::size_t Bytes, Capacity;
};

/// A pointer on the way to present data.
struct WayPoint {
  gangway_part Part{};
  Address Value = 0;
  Range Records;         ///< Empty for the last pointer.
  std::size_t Count = 0; ///< How many blocks it is on the way to.
};

class PresentTable {
public:
  /// Only a table that is given Lazy may hold lazy mappings.
  explicit PresentTable(LazyBlocks *Lazy = nullptr) : Lazy(Lazy) {}

  bool empty() const { return ByHost.empty(); }
  /// False for most local variables, since the stack lies above all else. It costs no search.
  bool mayHold(Address A) const { return A < Ceiling; }

  // Each `peek` may give a lazy mapping. Each `find` allocates that first.

  /// The mapping that holds the byte. Asking again costs no search, whatever the table's size.
  Mapping *peek(Address A) {
    const CacheLine &Line = Cache[cacheIndex(A)];
    if (Line.Found ? Line.Found->Host.Begin <= A && A < Line.Found->Host.End
                   : Line.Key == A && Line.Insertions == Insertions)
      return Line.Found;
    return search(A);
  }
  Mapping *find(Address A) { return allocated(peek(A)); }
  /// The mapping that holds all of the range, which is not empty.
  Mapping *peekContaining(Range R) {
    Mapping *M = peek(R.Begin);
    return M && R.End <= M->Host.End ? M : nullptr;
  }
  Mapping *findContaining(Range R) { return allocated(peekContaining(R)); }
  /// The lowest mapping that holds any of the range, which is not empty.
  Mapping *findOverlapping(Range R);
  /// What a pointer leads to: of the mappings made through it the one named last, else the one
  /// that holds it.
  Mapping *peekTarget(Address Pointer);
  Mapping *findTarget(Address Pointer) { return allocated(peekTarget(Pointer)); }
  /// The same, or else the mapping that the pointer is just past.
  Mapping *findTargetOrEnd(Address Pointer);
  Mapping *findOnDevice(Address OnDevice);
  /// A mapping that holds any of that device memory.
  Mapping *findOnDevice(Range OnDevice);

  /// M, which may be null, with memory.
  Mapping *allocated(Mapping *M) {
    if (M && M->IsLazy) [[unlikely]]
      Lazy->allocate(M->OnDevice);
    return M;
  }

  /// The range is not empty and overlaps no other. The result stays put until it is erased.
  Mapping &insert(const Mapping &New);
  /// Gives a lazy mapping its memory.
  void place(Mapping &M, Block Memory, Address OnDevice);
  /// Lets findTarget get from Pointer to M.
  void addBase(Mapping &M, Address Pointer);
  /// Also forgets the attachments inside it, and adds the links that lead to it to Dangling.
  void erase(Mapping &M);
  /// After a change to a pointer in the device's copy of M.
  void forgetWalks(const Mapping &M) {
    if (!M.Books)
      return;
    M.Books->Walks.clear();
    WalkStamp += std::exchange(M.Books->IsBelowWalk, false);
  }

  /// By the host address of the pointer.
  std::map<Address, Attachment> Attachments;
  std::vector<Address> Dangling;                ///< Links whose device copies are yet to be reset.
  std::map<Address, KnownContainer> Containers; ///< By the address of the header.
  std::map<Address, WayPoint> Ways;             ///< By the address of the pointer.
  std::map<Address, Address> WaysByValue;       ///< Keys of Ways.
  std::set<Mapping *> Repointed;                ///< The mappings whose Stores are not None.
  std::uint64_t SearchedAt = 0; ///< The Context's PointerStores when their links were last read.
  std::uint64_t WalkStamp = 0;
  bool HasLinks = false;       ///< Some mapping has been IsLinkedTo.
  bool HasInnerCounts = false; ///< Some mapping has had an InnerCount.

  template <typename Visitor> void forEach(Visitor Visit) {
    for (const auto &Entry : ByHost)
      Visit(*Entry.second);
  }

  /// The table as lines of text: at most `MaxRows` rows, those nearest to `Near`.
  std::string describe(Address Near, std::size_t MaxRows) const;

private:
  static constexpr unsigned CacheBits = 12;

  /// Erased mappings are emptied and kept, so a line that finds one needs no invalidating. A line
  /// that found nothing holds until the next insertion.
  struct CacheLine {
    Address Key = 0;
    Mapping *Found = nullptr;
    std::uint64_t Insertions = 0;
  };

  using Index = std::pmr::map<Address, Mapping *>;

  static std::size_t cacheIndex(Address A) { return (A * 0x9E3779B97F4A7C15) >> (64 - CacheBits); }
  Mapping *search(Address A);
  void addTo(Index &Into, Address Key, Mapping &M);
  void removeFrom(Index &From, Address Key);
  void eraseBase(const Mapping &M, Address Pointer);
  void closeBooks(Mapping &M);

  LazyBlocks *Lazy;
  std::pmr::unsynchronized_pool_resource Nodes;
  Index ByHost{&Nodes}, ByDevice{&Nodes};
  std::vector<Index::node_type> SpareNodes; ///< Reusing one costs a quarter of what the pool does.
  /// Only the mappings whose base is outside them.
  std::pmr::multimap<Address, Mapping *> ByBase{&Nodes};
  std::deque<Mapping> Storage;
  std::vector<Mapping *> Spare;
  std::array<CacheLine, std::size_t{1} << CacheBits> Cache;
  std::uint64_t Insertions = 0;
  Address Ceiling = 0; ///< The end of the highest mapping.
};

} // namespace gangway::runtime
