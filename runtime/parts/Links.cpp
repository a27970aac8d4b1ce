#include "parts/Links.h"

#include "parts/Containers.h"

#include <cstring>

namespace gangway::runtime {
namespace {

/// Sends the links at Slots, which all lie in Holder. The bytes between them may go along if they
/// are still as the host has them.
void uploadTo(Context &C, Queue &Q, const Mapping &Holder, std::span<const Address> Slots,
              bool IsFresh) {
  constexpr std::size_t WidestGap = 4 * KiB;
  Holder.Checked.clear();
  C.Table.forgetWalks(Holder);
  std::vector<Range> Pieces;
  for (const Address Slot : Slots) {
    if (Pieces.empty() || Pieces.back().End + (IsFresh ? WidestGap : 0) < Slot)
      Pieces.push_back({Slot, Slot});
    Pieces.back().End = Slot + sizeof Slot;
  }
  for (const Runs &Host : asRuns(Pieces)) {
    const auto Image = std::make_unique_for_overwrite<char[]>(Host.span().bytes());
    if (IsFresh)
      C.Queues.waitForWritesTo(Host.span());
    for (std::size_t Start = 0; Start < Host.span().bytes();
         Start += std::max(Host.Pitch, Host.Bytes)) {
      const Range Piece = rangeOf(pointerTo(Host.Host + Start), Host.Bytes);
      if (IsFresh)
        std::memcpy(&Image[Start], pointerTo(Piece.Begin), Piece.bytes());
      for (auto Each = C.Table.Attachments.lower_bound(Piece.Begin);
           Each != C.Table.Attachments.end() && Each->first + sizeof(Address) <= Piece.End; ++Each)
        std::memcpy(&Image[Each->first - Host.Host], static_cast<void *>(&Each->second.Target),
                    sizeof(Address));
    }
    C.Bus.uploadValue(Q, Holder.translate(Host.Host),
                      {addressOf(Image.get()), Host.Bytes, Host.Count, Host.Pitch},
                      "(runtime: attach)");
  }
}

/// Sends the links at Slots to the device for directive number Serial, in as few uploads as it can.
void upload(Context &C, Queue &Q, std::vector<Address> &Slots, std::uint64_t Serial) {
  std::ranges::sort(Slots);
  for (auto First = Slots.begin(), Last = First; First != Slots.end(); First = Last) {
    const Mapping &Holder = *C.Table.find(*First);
    Last = std::lower_bound(First, Slots.end(), Holder.Host.End);
    uploadTo(C, Q, Holder, {First, Last}, Holder.FilledIn == Serial && Holder.CreatedIn == Serial);
  }
}

class Linker {
public:
  Linker(Context &C, std::uint64_t Serial) : C(C), Serial(Serial) {}

  void add(const Link &Each) {
    const gangway_part &Part = *Each.Part;
    Mapping *Holder = Each.IsByValue
                          ? nullptr
                          : C.Table.findContaining({Each.Slot, Each.Slot + Header::bytesOf(Part)});
    if (!Holder)
      return;
    auto Next = C.Table.Attachments.lower_bound(Each.Slot);
    const bool IsMoved =
        Next != C.Table.Attachments.end() && Next->first == Each.Slot && Next->second.IsMoved;
    const Header Now(Part, IsMoved ? addressOf(&Next->second.OnHost) : Each.Slot);
    Mapping *Target = targetOf(Each, Now.begin());
    const Header::Words OnDevice = Now.movedBy(Target ? Target->OnDevice - Target->Host.Begin : 0);
    for (std::size_t Word = 0; Word * sizeof(Address) < Now.place().bytes(); ++Word, ++Next) {
      const Address Slot = Each.Slot + (Word * sizeof(Address));
      const bool IsNew = Next == C.Table.Attachments.end() || Next->first != Slot;
      if (!IsNew && !Next->second.isLink())
        return;
      // A header that is not linked goes back to the host with the region's copy of its holder.
      if ((Part.flags & GANGWAY_PART_MOVES) && !Target && Holder->CreatedIn == Serial)
        return;
      if (Part.flags & GANGWAY_PART_MOVES)
        refuseMove(Part);
      if (IsNew)
        Next = C.Table.Attachments.emplace_hint(Next, Slot, Attachment());
      if (IsNew || addressOf(Next->second.Target) != OnDevice[Word] ||
          Next->second.OnHost != Now.words()[Word]) {
        Next->second = {.Target = pointerTo(OnDevice[Word]),
                        .PointerStores = C.PointerStores,
                        .OnHost = Now.words()[Word],
                        .IsOfContainer = isContainer(Part),
                        .IsMoved = IsMoved};
        // The upload that has just filled the block has left the host's value there.
        if (Target || Holder->CreatedIn != Serial || Holder->FilledIn != Serial)
          noteChange(Slot, *Holder, Target);
      }
      Next->second.IsIdle = false;
    }
    if (Target && !isContainer(Part)) {
      Target->IsLinkedTo = true;
      // The regions that assign to pointers have had nothing to keep track of so far.
      C.Table.WalkStamp += !std::exchange(C.Table.HasLinks, true);
    }
  }

  std::vector<Address> Changed;
  bool ChangesOldBlock = false; ///< Kernels on other queues may be using it.
  bool Outlasts = false;        ///< Regions on other queues may find a link and count on it.

private:
  Mapping *targetOf(const Link &Each, Address Value) const {
    if (Each.Anchor != 0)
      return C.Table.find(Each.Anchor);
    if (Value == 0)
      return nullptr;
    if (!(Each.Part->flags & GANGWAY_PART_COMPARED))
      return C.Table.findTarget(Value);
    if (!(Each.Part->flags & GANGWAY_PART_FOLLOWS))
      return C.Table.findTargetOrEnd(Value);
    const auto Other = C.Table.Attachments.find(Each.Slot - Each.Part->offset + Each.Part->count);
    // Another region may have linked the other pointer, since it went through it.
    if (Other == C.Table.Attachments.end() ||
        addressOf(Other->second.Target) == Other->second.OnHost)
      return nullptr;
    return C.Table.findTargetOrEnd(Other->second.OnHost);
  }

  void noteChange(Address Slot, const Mapping &Holder, Mapping *Target) {
    Changed.push_back(Slot);
    const bool IsOld = Holder.CreatedIn != Serial;
    ChangesOldBlock |= IsOld;
    Outlasts |= IsOld && (!Target || Target->CreatedIn != Serial);
    if (!Target)
      return;
    Target->IsAttachedTo = true;
    if (IsOld || !Holder.IsOfOneRegion)
      Target->books().Referrers.insert(Slot);
  }

  [[noreturn]] static void refuseMove(const gangway_part &Part) {
    fail(Error::InvalidDataSection,
         format("the region may resize, swap or assign the container '%s', and the host would not "
                "see that; do it outside the region",
                Part.name));
  }

  Context &C;
  const std::uint64_t Serial;
};

} // namespace

void linkParts(Context &C, Queue &Q, Scope &S, std::uint64_t Serial) {
  Linker Work(C, Serial);
  for (const Link &Each : S.Links)
    Work.add(Each);
  S.Links.clear();
  if (Work.Changed.empty())
    return;
  if (Work.ChangesOldBlock && isCompute(thisThread().Site))
    Q.followAll();
  upload(C, Q, Work.Changed, Serial);
  if (Work.Outlasts && isCompute(thisThread().Site) && !Q.isSynchronous()) {
    C.LinkedOn = &Q;
    C.LinkedAt = Q.latest();
  }
}

void sendLinks(Context &C, Queue &Q, std::vector<Address> &Slots) {
  upload(C, Q, Slots, C.DirectiveCount + 1);
}

void awaitLinks(Context &C, Queue &Q) {
  if (C.LinkedOn && C.LinkedOn != &Q && !C.LinkedOn->hasFinished(C.LinkedAt) &&
      Q.followed() < C.LinkedAt)
    Q.followAll();
}

void resetDanglingLinks(Context &C, Queue &Q) {
  std::vector<Address> Slots = std::exchange(C.Table.Dangling, {});
  std::erase_if(Slots, [&](Address Slot) { return !C.Table.Attachments.contains(Slot); });
  sendLinks(C, Q, Slots);
}

} // namespace gangway::runtime
