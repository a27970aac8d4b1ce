#include "parts/WatchedBounds.h"

#include "heap/Heap.h"
#include "parts/PartSlots.h"

namespace gangway::runtime {
namespace {

/// Sorts the ranges, and joins those that overlap.
std::vector<Range> disjoint(std::vector<Range> All) {
  std::ranges::sort(All, {}, &Range::Begin);
  std::vector<Range> Runs;
  for (const Range &Each : All) {
    if (!Runs.empty() && Each.Begin <= Runs.back().End)
      Runs.back() = hull(Runs.back(), Each);
    else if (Each.Begin < Each.End)
      Runs.push_back(Each);
  }
  return Runs;
}

/// Works out the host addresses of the data that a region's stores can reach.
class StoreReach {
public:
  StoreReach(Context &C, const gangway_reach &Reach, KernelView &View)
      : C(C), Reach(Reach), View(View) {}

  bool meets(const BoundWatch &Watch) {
    Copied = Watch.Copied;
    const auto [Known, IsNew] = Reached.try_emplace({Watch.Kind, Watch.Where});
    if (IsNew)
      Known->second = disjoint(rangesOf(Watch.Kind, Watch.Where));
    const auto Next = std::ranges::upper_bound(Known->second, Watch.Read.Begin, {}, &Range::End);
    if (Next != Known->second.end() && Next->overlaps(Watch.Read))
      return true;
    // The program may have stored a device address behind any pointer that is not followed.
    const Mapping *Holder = C.Table.peek(Watch.Read.Begin);
    return (Watch.Kind == GANGWAY_STORES_BEHIND_ARRAY ||
            Watch.Kind == GANGWAY_STORES_BEHIND_PART) &&
           (Holder ? Holder->HasEscaped : C.isShared(pointerTo(Watch.Read.Begin)));
  }

private:
  std::vector<Range> rangesOf(unsigned Kind, Address Where) {
    switch (Kind) {
    case GANGWAY_STORES_IN_ARRAY:
      return {arrayAt(Where)};
    case GANGWAY_STORES_BEHIND_ARRAY:
      return behind({arrayAt(Where)});
    case GANGWAY_STORES_IN_PART:
      return elementsOf(Where, /*WithInner=*/false);
    case GANGWAY_STORES_BEHIND_PART: {
      std::vector<Range> Found = elementsOf(Where, /*WithInner=*/true);
      append(Found, behind(elementsOf(Where, /*WithInner=*/false)));
      if (Reach.table[Where].flags & GANGWAY_PART_BY_VALUE)
        append(Found, targetsOfWords(Elements[&Reach.table[Where]].front()));
      append(Found, behind(Found));
      return Found;
    }
    default: {
      std::vector<Range> Globals;
      C.Table.forEach([&](const Mapping &Each) {
        if (Each.From == Mapping::Origin::Declared)
          Globals.push_back(Each.Host);
      });
      append(Globals, behind(Globals));
      return Globals;
    }
    }
  }

  static void append(std::vector<Range> &To, const std::vector<Range> &More) {
    To.insert(To.end(), More.begin(), More.end());
  }

  /// All that a kernel can reach through the pointer, whatever its subscripts.
  Range arrayAt(Address Pointer) {
    if (const Mapping *Target = C.Table.findTargetOrEnd(Pointer))
      return Target->Host;
    if (gangway_heap_owns(pointerTo(Pointer)))
      return heapBlockAround(Pointer);
    const std::span<char> Block = C.Dev.allocationAround(pointerTo(Pointer));
    return rangeOf(Block.data(), Block.size());
  }

  /// Nothing is attached in a variable that kernels get by value, so any word may be a pointer.
  std::vector<Range> targetsOfWords(Range Variable) {
    std::vector<Range> Found;
    for (Address Word = Variable.Begin; Word + sizeof Word <= Variable.End; Word += sizeof Word)
      Found.push_back(arrayAt(View.readPointer(Word)));
    return Found;
  }

  /// What the attached pointers in Holders lead to, at any depth.
  std::vector<Range> behind(std::vector<Range> Holders) {
    const std::size_t Given = Holders.size();
    std::set<const Mapping *> Seen;
    for (std::size_t Next = 0; Next < Holders.size(); ++Next)
      for (auto Each = C.Table.Attachments.lower_bound(Holders[Next].Begin);
           Each != C.Table.Attachments.end() && Each->first < Holders[Next].End; ++Each)
        if (const Mapping *Target = C.Table.peekTarget(Each->second.OnHost);
            Target && Seen.insert(Target).second)
          Holders.push_back(Target->Host);
    Holders.erase(Holders.begin(), Holders.begin() + static_cast<std::ptrdiff_t>(Given));
    return Holders;
  }

  /// The elements of part Number in all its rows, or those of the parts within it.
  std::vector<Range> elementsOf(unsigned Number, bool WithInner) {
    if (std::exchange(IsUnwalked, false))
      forEachRoot(Reach, [&](const gangway_part &Root, Range Host) {
        visitElements(Root, Host.Begin, Host, 0);
      });
    if (!WithInner)
      return Elements[&Reach.table[Number]];
    std::vector<Range> Found;
    for (unsigned Inner = Reach.table[Number].inner; Inner > Number;
         Inner = Reach.table[Inner].next) {
      if (Reach.table[Inner].kind != GANGWAY_PART_ARRAY)
        append(Found, elementsOf(Inner, /*WithInner=*/false));
      append(Found, elementsOf(Inner, /*WithInner=*/true));
    }
    return Found;
  }

  /// Host holds some of the elements of Holder, whose element 0 is at Base.
  void visitElements(const gangway_part &Holder, Address Base, Range Host, unsigned Depth) {
    Elements[&Holder].push_back(Host);
    for (unsigned Number = Holder.inner; Number != 0; Number = Reach.table[Number].next) {
      const gangway_part &Part = Reach.table[Number];
      PartSlots(Holder, Part, Base, Host).forEach([&](gangway_word Row, Address Slot) {
        View.setRow(Depth, Row);
        visit(Part, Slot, Depth + 1);
      });
    }
  }

  void visit(const gangway_part &Part, Address Slot, unsigned Depth) {
    if (Part.kind == GANGWAY_PART_ARRAY)
      return visitElements(Part, Slot, {Slot, Slot + (Part.count * Part.stride)}, Depth);
    const Address Base = isContainer(Part) ? Header(Part, Slot).begin() : View.readPointer(Slot);
    const Range Array = Base != 0 ? arrayAt(Base) : Range{};
    const Range Used = isContainer(Part) ? Header(Part, Slot).elements()
                                         : View.boundsOf(Part, Base, Copied).value_or(Array);
    // A section may start beyond its pointer, where that pointer finds no block.
    const Range Block = Used.overlaps(Array) ? Array : arrayAt(Used.Begin);
    if (Used.overlaps(Block))
      visitElements(Part, Base, common(Used, Block), Depth);
  }

  Context &C;
  const gangway_reach &Reach;
  KernelView &View;
  const gangway_part *Copied = nullptr; ///< Of the watch at hand.
  bool IsUnwalked = true;
  std::map<const gangway_part *, std::vector<Range>> Elements;
  std::map<std::pair<unsigned, Address>, std::vector<Range>> Reached;
};

} // namespace

void refuseChangedBounds(Context &C, const gangway_reach &Reach, KernelView &View) {
  StoreReach Stores(C, Reach, View);
  // The bounds of the parts that are stored to add watches of their own.
  for (std::size_t Next = 0; Next < View.Watches.size(); ++Next) {
    const BoundWatch Watch = View.Watches[Next];
    if (Stores.meets(Watch))
      fail(Error::NotPresent,
           format("'%1$s' is not present on the device, and its extent is not known, since the "
                  "region may "
                  "write to the bound of the loop that goes through it; add a clause such as "
                  "copy(%1$s[0:length])",
                  Watch.Copied->name));
  }
}

} // namespace gangway::runtime
