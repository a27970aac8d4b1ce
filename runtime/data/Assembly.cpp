#include "data/Assembly.h"

#include "data/Members.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

/// The alignment that a kernel may count on.
constexpr std::size_t KeptAlignment = 256;

/// The parts of the copy that no mapping holds, but for its pointers.
Gaps absentValuesOf(Context &C, const Assembly &Copy) {
  Gaps Absent(Copy.Host);
  for (const Mapping *Piece : piecesIn(C, Copy.Host))
    Absent.remove(Section::contiguous(Piece->Host));
  for (void **Member : pointersIn(*Copy.Item))
    Absent.remove(Section::contiguous(rangeOf(Member, sizeof *Member)));
  return Absent;
}

/// The copy would hide what kernels do to a block under another name, and then undo it.
void refuseOtherNames(Context &C, const Assembly &Copy, std::span<const gangway_item> All) {
  for (const Mapping *Piece : piecesIn(C, Copy.Host))
    for (const gangway_item &Other : All)
      if (&Other != Copy.Item && (Other.modifiers & GANGWAY_POINTER) &&
          (Other.modifiers & GANGWAY_IMPLICIT) && addressOf(Other.present_begin) == Piece->OnDevice)
        C.failAbout(Error::PartlyPresent, Copy.Item->name, Copy.Host,
                    format("is only partly present on the device, and '%s' leads into it; name "
                           "all of it in a data clause",
                           Other.name));
}

} // namespace

std::vector<Mapping *> piecesIn(Context &C, Range Host) {
  std::vector<Mapping *> Pieces;
  while (Mapping *Next = Host.Begin < Host.End ? C.Table.findOverlapping(Host) : nullptr) {
    Pieces.push_back(Next);
    Host.Begin = Next->Host.End;
  }
  return Pieces;
}

Assembly allocateAssembly(Context &C, Queue &Q, Scope &S, const gangway_item &Item, Range Host) {
  const std::size_t Padding = Host.Begin % KeptAlignment;
  const Block Memory = S.Temporaries.emplace_back(C.allocate(Padding + Host.bytes(), Q, Item.name));
  return {&Item, Host, static_cast<char *>(Memory.Start) + Padding};
}

void pointAt(gangway_item &Item, const Assembly &Copy) {
  Item.device = Copy.placeOf(addressOf(Item.base));
  Item.present_begin = Copy.OnDevice;
  Item.present_bytes = Copy.Host.bytes();
}

void assemble(Context &C, Queue &Q, const Assembly &Copy, std::span<const gangway_item> All) {
  const char *Name = Copy.Item->name;
  if (Copy.Item->modifiers & GANGWAY_WRITTEN)
    refuseOtherNames(C, Copy, All);
  // Other queues may be at work on members that this region leaves alone.
  Q.followAll();
  const Gaps Absent = absentValuesOf(C, Copy);
  for (const Range &Gap : Absent.ranges())
    C.Bus.move(Direction::ToDevice, Q, Gap, Copy.placeOf(Gap.Begin), Name);
  for (const gangway_member &Each : membersOf(*Copy.Item)) {
    void **Member = placeOf(*Copy.Item, Each);
    if (!Copy.Host.contains(rangeOf(Member, sizeof *Member)) || C.Table.find(addressOf(Member)))
      continue;
    void *Value = *Member;
    if (Mapping *Target = targetOf(C.Table, *Copy.Item, Each)) {
      Target->IsPointedInto = true;
      Value = Target->translate(addressOf(Value));
    }
    C.Bus.uploadValue(Q, Copy.placeOf(addressOf(Member)), static_cast<const void *>(&Value),
                      sizeof Value, Name);
  }
  for (const Mapping *Piece : piecesIn(C, Copy.Host)) {
    const Range Part = common(Piece->Host, Copy.Host);
    C.Dev.copy(Direction::OnDevice, Copy.placeOf(Part.Begin), Piece->translate(Part.Begin),
               Part.bytes(), Q.use());
  }
}

void takeApart(Context &C, Queue &Q, const Assembly &Copy) {
  if (!(Copy.Item->modifiers & GANGWAY_WRITTEN))
    return;
  for (const Mapping *Piece : piecesIn(C, Copy.Host)) {
    const Range Part = common(Piece->Host, Copy.Host);
    C.Dev.copy(Direction::OnDevice, Piece->translate(Part.Begin), Copy.placeOf(Part.Begin),
               Part.bytes(), Q.use());
  }
  const Gaps Absent = absentValuesOf(C, Copy);
  for (const Range &Gap : Absent.ranges())
    C.Bus.move(Direction::ToHost, Q, Gap, Copy.placeOf(Gap.Begin), Copy.Item->name);
}

} // namespace gangway::runtime
