#include "parts/PartWalk.h"

#include "data/Assembly.h"
#include "data/InferredSections.h"
#include "data/Lookup.h"
#include "parts/Containers.h"
#include "parts/MovedLinks.h"
#include "parts/PartSlots.h"
#include "parts/WalkMemory.h"
#include "parts/Ways.h"

namespace gangway::runtime {
namespace {

/// Whether a later region can take some pointers for granted.
enum class Outcome : std::uint8_t {
  Settled,
  Open, ///< Some lead to absent data.
};

/// What a part inherits from those around it.
struct Way {
  unsigned Depth = 0;
  bool IsByValue = false;
  bool IsLoose = false;   ///< It may lie beyond the end of an array, and hold anything.
  bool IsInRoot = true;   ///< It lies in a variable.
  bool IsByHand = false;  ///< The program has attached other pointers of its block.
  bool HasByHand = false; ///< It has attached this very member in other elements.
  bool IsInRows = false;  ///< Some part around it may have several elements.

  Way behindPointer(bool Loose) const {
    return {.Depth = Depth, .IsLoose = IsLoose || Loose, .IsInRoot = false, .IsInRows = IsInRows};
  }
};

class PartWalker {
public:
  PartWalker(Context &C, Scope &S, const gangway_reach &Reach, KernelView &View,
             std::span<const gangway_item> All, std::uint64_t Serial)
      : C(C), S(S), Reach(Reach), Items(All), Serial(Serial), View(View) {}

  std::vector<AbsentPart> run() {
    forEachRoot(Reach, [&](const gangway_part &Root, Range Host) {
      const std::size_t Before = S.Links.size();
      visitElements(Root, Host.Begin, Host, {.IsByValue = has(Root, GANGWAY_PART_BY_VALUE)});
      if (has(Root, GANGWAY_PART_COPIED) && S.Links.size() != Before &&
          !C.Table.findOverlapping(Host) && !C.isShared(pointerTo(Host.Begin)))
        Absent.push_back({&Root, Host.Begin, Host, false});
    });
    return std::move(Absent);
  }

private:
  static bool has(const gangway_part &Part, unsigned Flag) { return (Part.flags & Flag) != 0; }

  static bool hasExactBounds(const gangway_part &Part) {
    return has(Part, GANGWAY_PART_BOUNDED) && !has(Part, GANGWAY_PART_LOOSE);
  }

  bool leadsOn(const gangway_part &Part) const {
    return Part.inner != 0 || storesIn(Part) != Mapping::PointerStores::None ||
           (has(Part, GANGWAY_PART_OPAQUE) && !C.Table.Ways.empty());
  }

  Mapping::PointerStores storesIn(const gangway_part &Part) const {
    using enum Mapping::PointerStores;
    return has(Part, GANGWAY_PART_REPOINTED)                       ? Seen
           : has(Part, GANGWAY_PART_OPAQUE) && Reach.writes_unseen ? Unseen
                                                                   : None;
  }

  Mapping *oldBlock(Range Host, const Way &From) const {
    Mapping *M =
        From.IsByValue || !C.Table.mayHold(Host.Begin) ? nullptr : C.Table.findContaining(Host);
    return M && M->CreatedIn != Serial ? M : nullptr;
  }

  const Attachment *attachmentAt(Address Slot) const {
    const auto Found = C.Table.Attachments.find(Slot);
    return Found == C.Table.Attachments.end() ? nullptr : &Found->second;
  }

  /// Whether the program has attached a pointer in Host that lies a multiple of Stride into it.
  bool hasAttached(Range Host, std::size_t Stride) const {
    for (auto Each = C.Table.Attachments.lower_bound(Host.Begin);
         Each != C.Table.Attachments.end() && Each->first < Host.End; ++Each)
      if (!Each->second.isLink() && (Each->first - Host.Begin) % Stride == 0)
        return true;
    return false;
  }

  /// Elements are some of those of Holder, whose element 0 is at Base.
  Outcome visitElements(const gangway_part &Holder, Address Base, Range Elements, Way From) {
    if (Elements.End <= Elements.Begin)
      return Outcome::Settled;
    Outcome Result =
        has(Holder, GANGWAY_PART_OPAQUE) ? followWays(Elements, From) : Outcome::Settled;
    const std::size_t Before = S.Links.size();
    if (Holder.inner != 0)
      Result = std::max(Result, visitInner(Holder, Base, Elements, From));
    const bool GetsLinks =
        S.Links.size() != Before && Holder.pointer_count != 0 && oldBlock(Elements, From);
    if (!From.IsByValue && (GetsLinks || storesIn(Holder) != Mapping::PointerStores::None))
      S.Records.push_back({&Holder, Base, Elements, storesIn(Holder)});
    return has(Holder, GANGWAY_PART_REPOINTED) && C.Table.HasLinks ? Outcome::Open : Result;
  }

  /// Goes on from the pointers in Host that clauses have named on the way to their data.
  Outcome followWays(Range Host, const Way &From) {
    Outcome Result = Outcome::Settled;
    for (auto Each = C.Table.Ways.lower_bound(Host.Begin);
         Each != C.Table.Ways.end() && Each->first < Host.End; ++Each) {
      const auto &[Slot, Point] = *Each;
      const Attachment *Known = attachmentAt(Slot);
      if (Header(Point.Part, Slot).begin() != Point.Value || !Followed.insert(Slot).second)
        continue;
      const bool IsAttached = Known && !Known->isLink();
      Result = std::max(Result, IsAttached ? Outcome::Settled : Outcome::Open);
      if (!IsAttached)
        S.Links.push_back({&Point.Part, Slot, 0, From.IsByValue});
      if (Point.Records.empty())
        continue;
      if (!IsAttached && !C.Table.findOverlapping(Point.Records))
        Absent.push_back({&Point.Part, Point.Value, Point.Records, false});
      Result = std::max(Result, followWays(Point.Records, From.behindPointer(false)));
    }
    return Result;
  }

  Outcome visitInner(const gangway_part &Holder, Address Base, Range Elements, Way From) {
    Mapping *Block = oldBlock(Elements, From);
    if (Block && Memory.recall(*Block, Holder, Elements))
      return Outcome::Settled;
    if (!Block)
      C.Queues.waitForWritesTo(Elements);
    const WalkMemory::Mark Start = Block ? Memory.begin() : WalkMemory::Mark();
    const unsigned Depth = From.Depth++;
    From.IsInRows |= !has(Holder, GANGWAY_PART_SINGLE);
    From.IsByHand = From.IsByHand || (Block && hasAttached(Elements, 1));
    Outcome Result = Outcome::Settled;
    for (unsigned Number = Holder.inner; Number != 0; Number = Reach.table[Number].next) {
      const gangway_part &Part = Reach.table[Number];
      const PartSlots Slots(Holder, Part, Base, Elements);
      From.HasByHand = From.IsByHand && Elements.bytes() > Holder.stride &&
                       hasAttached({Slots.First, Elements.End}, Holder.stride);
      Slots.forEach([&](gangway_word Row, Address Slot) {
        View.setRow(Depth, Row);
        Result = std::max(Result, visit(Part, Slot, From));
      });
    }
    if (!Block)
      return Outcome::Open;
    Memory.end(Start, *Block, Holder, Elements, Result == Outcome::Settled);
    return Result;
  }

  Outcome visit(const gangway_part &Part, Address Slot, const Way &From) {
    if (Part.kind == GANGWAY_PART_ARRAY)
      return visitElements(Part, Slot, {Slot, Slot + (Part.count * Part.stride)}, From);
    return isContainer(Part) ? visitContainer(Part, Slot, From) : visitPointer(Part, Slot, From);
  }

  /// No link can be made in memory that the host and the device share.
  bool isInSharedVariable(Address Slot, const Way &From) const {
    return From.IsInRoot && !From.IsByValue && !C.Table.find(Slot) && C.isShared(pointerTo(Slot));
  }

  /// Of a container that is present only in part. Last is the piece that a clause has named last.
  Mapping &pieceInUse(const gangway_part &Part, const Header &Now, Mapping &Last, const Way &From) {
    const std::optional<Range> Bounds =
        From.IsInRows ? std::nullopt : View.likelyBoundsOf(Part, Now.begin());
    if (!Bounds || Bounds->empty() || !Bounds->overlaps(Now.elements()))
      return Last;
    const Range Used = common(*Bounds, Now.elements());
    if (Last.Host.contains(Used) || (!hasExactBounds(Part) && Last.NamedIn == Serial))
      return Last;
    const std::vector<Mapping *> Pieces = piecesIn(C, Used);
    if (Pieces.size() > 1)
      C.failAbout(Error::PartlyPresent, Part.name, Used,
                  format("is present on the device in separate pieces, but a kernel needs it in "
                         "one; make all of it present first, with a clause such as copyin(%s), or "
                         "give the region a reference to each element that it uses",
                         Part.name));
    Mapping &Piece = Pieces.empty() ? Last : *Pieces.front();
    if (hasExactBounds(Part) && !Piece.Host.contains(Used))
      warnOfExcess(Part.name, Piece);
    // The copy of the header that a kernel gets by value is translated by the piece named last.
    Piece.NamedIn = Serial;
    if (C.Table.findTarget(Now.begin()) != &Piece)
      C.Table.addBase(Piece, Now.begin());
    return Piece;
  }

  Outcome visitContainer(const gangway_part &Part, Address Slot, const Way &From) {
    if (ownsElements(Part) && (C.ProgramFlags & GANGWAY_MEMORY_MANAGED))
      return Outcome::Settled;
    if (Mapping *Holder = oldBlock({Slot, Slot + 1}, From))
      Holder->books().RestsOnHost = true;
    const Header Now(Part, Slot);
    Memory.restOn(Now.place());
    Range Host = Now.elements();
    if (Host.End < Host.Begin)
      return Outcome::Open;
    Mapping *Target = findElements(C, Now);
    const bool IsInPieces = Target && !Host.empty() && !Target->Host.contains(Host);
    if (IsInPieces)
      Target = &pieceInUse(Part, Now, *Target, From);
    const std::size_t Own = S.Links.size();
    S.Links.push_back({&Part, Slot, Target ? Target->Host.Begin : 0, From.IsByValue});
    if (Target) {
      Target->IsPointedInto |= Target->InnerCount != 0;
      const Range Present = Target->Host.overlaps(Host) ? common(Target->Host, Host) : Range{};
      const Outcome Inner = visitElements(Part, Now.begin(), Present, From.behindPointer(false));
      // Another region may use another piece.
      return IsInPieces && !From.IsInRows && piecesIn(C, Host).size() > 1 ? Outcome::Open : Inner;
    }
    if (Host.empty())
      return Outcome::Settled;
    if (has(Part, GANGWAY_PART_ONLY_SIZE))
      return Outcome::Open;
    if (C.isShared(pointerTo(Host.Begin)))
      return Outcome::Settled;
    if (const std::optional<Range> Used =
            From.IsInRows ? View.boundsOf(Part, Host.Begin) : std::nullopt;
        (Used && Used->End <= Used->Begin) || isInSharedVariable(Slot, From))
      return Outcome::Open;
    if (has(Part, GANGWAY_PART_MUST_BE_PRESENT))
      C.failAbout(Error::NotPresent, Part.name, Host, "is not present on the device");
    if (From.IsLoose)
      Host = readableNear(Host.Begin, Host);
    if (!Host.empty()) {
      S.Links[Own].Anchor = Host.Begin;
      Absent.push_back({&Part, Now.begin(), Host, From.IsLoose});
    }
    visitElements(Part, Now.begin(), Host, From.behindPointer(false));
    return Outcome::Open;
  }

  /// The parts behind a pointer whose target is present.
  Outcome visitPresent(const gangway_part &Part, Address Value, const Mapping &Target,
                       const Way &From) {
    if (!leadsOn(Part))
      return Outcome::Settled;
    std::optional<Range> Used;
    if (!has(Part, GANGWAY_PART_SINGLE))
      Used = Target.CreatedIn == Serial ? View.boundsOf(Part, Value)
                                        : View.likelyBoundsOf(Part, Value);
    // The block may hold other things too, unless it was mapped as an array of these.
    if (!Used && !has(Part, GANGWAY_PART_SINGLE) && Target.Base == Value &&
        Target.Host.bytes() % Part.stride == 0)
      Used = Target.Host;
    const Range Host = Used.value_or(Range{Value, Value + Part.stride});
    const Outcome Inner =
        Host.Begin < Host.End && Host.overlaps(Target.Host)
            ? visitElements(Part, Value, common(Host, Target.Host), From.behindPointer(false))
            : Outcome::Settled;
    // Another region may have wider bounds.
    const bool IsAll = has(Part, GANGWAY_PART_SINGLE) || Host.contains(Target.Host);
    return IsAll ? Inner : std::max(Inner, Outcome::Open);
  }

  /// Whether a clause of the region itself names the pointer, alone or as one of its rows.
  bool isAboutToBeAttached(Address Slot) const {
    return std::ranges::any_of(Items, [&](const gangway_item &Each) {
      return addressOf(Each.pointer) == Slot ||
             (Each.rank > 1 && Level(Each).holdsPointers() &&
              (Each.rank > 2 || Level(Each).Data.Span.contains({Slot, Slot + 1})));
    });
  }

  /// For a pointer in present data that the program has not attached. Nothing if it needs a link.
  std::optional<Outcome> leaveAlone(const gangway_part &Part, Address Slot, const Mapping &Holder,
                                    const Way &From) {
    const Attachment *Known = attachmentAt(Slot);
    const Address Value = pointerValue(C, Part, Slot);
    const bool IsPresent = Value != 0 && C.Table.findTarget(Value);
    if (IsPresent && isAboutToBeAttached(Slot))
      return std::nullopt;
    if (!Known || (Known->IsIdle && !Known->IsMoved)) {
      // A kernel may have brought another value to a pointer that is null on the host.
      const bool IsNull =
          Value == 0 && (Holder.Stores != Mapping::PointerStores::Seen || From.IsByHand);
      const bool IsLeftOut =
          (From.HasByHand || (From.IsByHand && !IsPresent)) && !hasExactBounds(Part);
      if (Value != 0 && IsLeftOut && !IsPresent)
        noteUnbounded(Part, Value);
      if (IsNull || IsLeftOut)
        return Outcome::Settled;
      // An optional member that is switched off must not cost a wait.
      if (const auto Likely = IsPresent ? std::nullopt : View.likelyBoundsOf(Part, Value);
          Likely && Likely->empty())
        return Outcome::Open;
    }
    if (hasOwnValue(C, View.OnDevice, Slot, IsPresent || hasExactBounds(Part)))
      return Outcome::Settled;
    return std::nullopt;
  }

  Outcome visitPointer(const gangway_part &Part, Address Slot, const Way &From) {
    Mapping *Holder = oldBlock({Slot, Slot + sizeof(Address)}, From);
    const Attachment *Known = Holder ? attachmentAt(Slot) : nullptr;
    if (Known && !Known->isLink()) {
      const Mapping *Target = leadsOn(Part) ? C.Table.findTarget(Known->OnHost) : nullptr;
      return Target ? visitPresent(Part, Known->OnHost, *Target, From) : Outcome::Settled;
    }
    if (Holder)
      Holder->books().RestsOnHost = true;
    const bool HasItem = has(Part, GANGWAY_PART_HAS_ITEM);
    if (Holder && !HasItem)
      if (const std::optional<Outcome> Left = leaveAlone(Part, Slot, *Holder, From))
        return *Left;
    const Address Value = Holder ? pointerValue(C, Part, Slot) : Header(Part, Slot).begin();
    const Mapping *Target = Value != 0 ? C.Table.findTarget(Value) : nullptr;
    Memory.restOn({Slot, Slot + sizeof Value});
    if (!HasItem || (has(Part, GANGWAY_PART_COMPARED) &&
                     !(Holder && hasOwnValue(C, View.OnDevice, Slot, /*IsUsed=*/true))))
      S.Links.push_back({&Part, Slot, 0, From.IsByValue});
    if (Target)
      return visitPresent(Part, Value, *Target, From);
    if (Value == 0 || C.isShared(pointerTo(Value)))
      return Outcome::Settled;
    if (!isInSharedVariable(Slot, From))
      visitAbsent(Part, Value, From);
    return Outcome::Open;
  }

  /// If a kernel faults on the pointer, the message will name it.
  void noteUnbounded(const gangway_part &Part, Address Value) {
    if (std::exchange(LastUnbounded, &Part) != &Part)
      C.Absent.addressFor(Part.name, pointerTo(Value), /*IsPart=*/true);
  }

  void visitAbsent(const gangway_part &Part, Address Value, const Way &From) {
    const Range Records = recordsOnWay(C, Value);
    // The item of a pointer variable may only look for its data.
    const bool HasItem =
        has(Part, GANGWAY_PART_HAS_ITEM) &&
        (Records.empty() || !From.IsInRoot || !From.IsByValue || C.Table.findOverlapping(Records));
    std::optional<Range> Used = View.boundsOf(Part, Value, HasItem ? nullptr : &Part);
    if (!Used && !Records.empty())
      Used = Records;
    if (!Used) {
      Absent.push_back({&Part, Value, {}, false});
      if (!HasItem)
        noteUnbounded(Part, Value);
      return;
    }
    Range Host = *Used;
    if (Host.End <= Host.Begin)
      return;
    if (!HasItem && has(Part, GANGWAY_PART_HAS_ITEM))
      S.Links.push_back({&Part, 0, 0, /*IsByValue=*/true});
    const bool IsLoose = From.IsLoose || has(Part, GANGWAY_PART_LOOSE);
    // The pointer may lie just outside its array, as one that counts from 1 does.
    if (const Mapping *Near = C.Table.findOverlapping(Host);
        Near && !HasItem && (!IsLoose || 2 * common(Near->Host, Host).bytes() > Host.bytes())) {
      if (!IsLoose && !Near->Host.contains(Host))
        C.failAbout(Error::PartlyPresent, Part.name, Host, "is only partly present on the device");
      S.Links.back().Anchor = Near->Host.Begin;
      visitPresent(Part, Value, *Near, From);
      return;
    }
    if (IsLoose) {
      const Address Anchor = std::clamp(Value, Host.Begin, Host.End - 1);
      Host = readableNear(Anchor, HasItem ? Host : gapAround(C, Anchor, Host));
    }
    if (!HasItem && !Host.empty()) {
      S.Links.back().Anchor = Host.Begin;
      Absent.push_back({&Part, Value, Host, IsLoose});
    }
    visitElements(Part, Value, Host, From.behindPointer(IsLoose && Host.bytes() > Part.stride));
  }

  Context &C;
  Scope &S;
  const gangway_reach &Reach;
  const std::span<const gangway_item> Items;
  const std::uint64_t Serial;
  KernelView &View;
  std::vector<AbsentPart> Absent;
  WalkMemory Memory{C.Table};
  std::set<Address> Followed; ///< By followWays.
  const gangway_part *LastUnbounded = nullptr;
};

} // namespace

std::vector<AbsentPart> walkParts(Context &C, Scope &S, const gangway_reach &Reach,
                                  KernelView &View, std::span<const gangway_item> All,
                                  std::uint64_t Serial) {
  if (C.ProgramFlags & GANGWAY_MEMORY_UNIFIED)
    return {};
  return PartWalker(C, S, Reach, View, All, Serial).run();
}

} // namespace gangway::runtime
