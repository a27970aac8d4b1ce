#include "host/RegionData.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

std::vector<char> bytesOf(Range Host) { return {pointerTo(Host.Begin), pointerTo(Host.End)}; }

/// The host's bytes may be read-only, or in use by another thread, where they do not differ.
void overwrite(Address Host, const std::vector<char> &Bytes) {
  char *To = pointerTo(Host);
  for (auto From = Bytes.begin();; ++From, ++To) {
    std::tie(From, To) = std::mismatch(From, Bytes.end(), To);
    if (From == Bytes.end())
      return;
    *To = *From;
  }
}

bool holdsPointers(TypeRef Type) {
  bool Found = false;
  Type.forEachRun(0, 1, [&](TypeRef Part, std::size_t, std::size_t) {
    Found |= Part.row().kind == GANGWAY_TYPE_POINTER;
  });
  return Found;
}

std::string subscript(std::ptrdiff_t Index) { return format("[%td]", Index); }

} // namespace

Range wholeObjects(const View &Seen, Range Bytes) {
  const std::size_t Size = Seen.Type.size();
  if (!Seen.IsPointee)
    Bytes = {std::max(Bytes.Begin, Seen.Base), std::min(Bytes.End, Seen.Base + Size)};
  if (Size == 0 || Bytes.End <= Bytes.Begin)
    return {};
  const Address Begin = Bytes.Begin + (((Seen.Base % Size) + Size - (Bytes.Begin % Size)) % Size);
  return Begin > Bytes.End ? Range{} : Range{Begin, Bytes.End - ((Bytes.End - Begin) % Size)};
}

std::string nameAt(const View &Seen, Address Place) {
  std::string Name = Seen.Name;
  TypeRef Type = Seen.Type;
  auto Offset = static_cast<std::ptrdiff_t>(Place - Seen.Base);
  const auto EnterElement = [&] {
    const auto Size = static_cast<std::ptrdiff_t>(Type.size());
    const std::ptrdiff_t Within = ((Offset % Size) + Size) % Size;
    Name += subscript((Offset - Within) / Size);
    Offset = Within;
  };
  if (Seen.IsPointee)
    EnterElement();
  for (;;) {
    if (Type.row().kind == GANGWAY_TYPE_ARRAY) {
      Type = Type.part();
      EnterElement();
    } else if (Type.row().kind == GANGWAY_TYPE_RECORD) {
      const gangway_type *Holder = nullptr;
      for (const gangway_type &Member : Type.members())
        if (Member.size <= static_cast<std::size_t>(Offset))
          Holder = &Member;
      if (!Holder)
        return Name;
      Name += (Name == "this" ? "->" : ".") + std::string(Holder->name);
      Offset -= static_cast<std::ptrdiff_t>(Holder->size);
      Type.Number = Holder->part;
    } else {
      return Name;
    }
  }
}

RegionData::RegionData(Context &C, const gangway_comparison &Region, const gangway_item *Items)
    : C(C) {
  const std::span Variables(Region.variables, Region.variable_count);
  for (const gangway_variable &Each : Variables)
    addVariable(Each, {Region.types, Each.type}, Items);
  for (; !Leads.empty() && Obstacle.empty(); Leads.pop_front())
    followPointers(Leads.front());
  if (Region.flags & GANGWAY_COMPARE_UNSEEN)
    C.Table.forEach([&](Mapping &M) { pieceFor(*C.Table.allocated(&M)); });
  // An attached pointer that no type led to holds a device address all the same.
  for (const auto &[M, Block] : Blocks)
    for (auto Each = C.Table.Attachments.lower_bound(M->Host.Begin);
         Each != C.Table.Attachments.end() && Each->first < M->Host.End; ++Each)
      if (!Translated.contains(Each->first))
        storeTo(&Block->Before[Each->first - M->Host.Begin],
                loadFrom<Address>(pointerTo(Each->first)));
}

void RegionData::addVariable(const gangway_variable &Variable, TypeRef Type,
                             const gangway_item *Items) {
  const Range Host = rangeOf(Variable.host, Variable.bytes);
  const bool IsArray = Type.row().kind == GANGWAY_TYPE_ARRAY;
  const View Seen{Variable.name, IsArray ? Type.part() : Type, Host.Begin, IsArray};
  if (Variable.role == GANGWAY_VARIABLE_OBJECT)
    if (const Mapping *M =
            Host.empty() ? C.Table.findTarget(Host.Begin) : C.Table.findOverlapping(Host))
      return addView(pieceFor(*M), Seen);

  Piece &Own = Pieces.emplace_back(Piece{.Host = Host, .Before = bytesOf(Host)});
  if (Variable.item >= 0 && Items[Variable.item].present_bytes != 0)
    StatedTargets[Host.Begin] = C.Table.findOnDevice(addressOf(Items[Variable.item].present_begin));
  if (Variable.role == GANGWAY_VARIABLE_OBJECT)
    addView(Own, Seen);
  else if (Variable.role == GANGWAY_VARIABLE_VALUE)
    Leads.push_back({&Own, Seen});
}

Piece &RegionData::pieceFor(const Mapping &M) {
  Piece *&Known = Blocks[&M];
  if (!Known) {
    Known = &Pieces.emplace_back(Piece{M.Host, pointerTo(M.OnDevice)});
    download(*Known, Known->Before);
  }
  return *Known;
}

void RegionData::download(const Piece &From, std::vector<char> &To) {
  To.resize(From.Host.bytes());
  C.Bus.readValue(C.Queues.synchronous(), To.data(), From.OnDevice, To.size(),
                  "(runtime: autocompare)");
}

void RegionData::addView(Piece &Within, View Seen) {
  const bool IsInObject = std::ranges::any_of(Within.Views, [&](const auto &Other) {
    return !Other.second.IsPointee &&
           wholeObjects(Other.second, Within.Host).contains({Seen.Base, Seen.Base + 1});
  });
  if (Seen.IsPointee && IsInObject)
    return;
  if (Followed.emplace(&Within, Seen.Type.Number).second || !Seen.IsPointee)
    Leads.push_back({&Within, Seen});
  // Many pointers into one array of structures need only one view of it.
  else if (Within.Views.size() >= 8)
    return;
  Within.Views.try_emplace(Seen.Base, std::move(Seen));
}

void RegionData::followPointers(const Lead &Next) {
  const Range Objects = wholeObjects(Next.Seen, Next.Within->Host);
  if (Objects.empty() || !holdsPointers(Next.Seen.Type))
    return;
  Next.Seen.Type.forEachRun(
      Objects.Begin, Objects.bytes() / Next.Seen.Type.size(),
      [&](TypeRef Type, Address Slot, std::size_t Count) {
        for (; Type.row().kind == GANGWAY_TYPE_POINTER && Count != 0; --Count, Slot += Type.size())
          followPointer(*Next.Within, Slot, Type.part(), nameAt(Next.Seen, Slot));
      });
}

void RegionData::followPointer(Piece &Within, Address Slot, TypeRef Pointee,
                               const std::string &Name) {
  char *Input = &Within.Before[Slot - Within.Host.Begin];
  if (Within.OnDevice && !Translated.insert(Slot).second)
    return;
  const auto Given = loadFrom<Address>(Input);
  auto OnHost = loadFrom<Address>(pointerTo(Slot));
  const auto Stated = StatedTargets.find(Slot);
  const Mapping *Target = Stated != StatedTargets.end() && !Within.OnDevice
                              ? Stated->second
                              : C.Table.findTargetOrEnd(OnHost);
  // A pointer that marks an end is translated like its leader, and may lead into no block at all.
  const auto Attached = C.Table.Attachments.find(Slot);
  if (Within.OnDevice && Attached != C.Table.Attachments.end() &&
      addressOf(Attached->second.Target) == Given && !C.Table.findOnDevice(Given)) {
    Target = Target && addressOf(Target->translate(OnHost)) == Given ? Target : nullptr;
  } else if (Within.OnDevice && (!Target || addressOf(Target->translate(OnHost)) != Given)) {
    Target = C.Table.findOnDevice(Given);
    OnHost = Target ? Target->Host.Begin + (Given - Target->OnDevice) : Given;
  }
  storeTo(Input, OnHost);
  if (Target)
    addView(pieceFor(*Target), {Name, Pointee, OnHost, true});
  else if (OnHost != 0 && (C.isShared(pointerTo(OnHost)) ||
                           C.Dev.kindOf(pointerTo(OnHost)) != MemoryKind::Pageable))
    Obstacle = "'" + Name + "' points to memory that has no separate copies on host and device";
}

void RegionData::takeResults() {
  for (Piece &Each : Pieces)
    if (Each.OnDevice && !Each.Views.empty())
      download(Each, Each.After);
}

/// The kernels got the host's value of the variable, whatever its present copy holds.
void RegionData::keepHostValue(Range Variable) {
  for (Piece &Each : Pieces)
    if (Each.OnDevice && Each.Host.contains(Variable) && !Each.After.empty())
      std::copy(pointerTo(Variable.Begin), pointerTo(Variable.End),
                &Each.After[Variable.Begin - Each.Host.Begin]);
}

void RegionData::giveInputsToHost() {
  for (Piece &Each : Pieces) {
    Each.SetAside = bytesOf(Each.Host);
    if (!Each.OnDevice)
      Each.After = Each.SetAside;
  }
  for (const Piece &Each : Pieces)
    if (Each.OnDevice)
      overwrite(Each.Host.Begin, Each.Before);
  for (const Piece &Each : Pieces)
    if (!Each.OnDevice && !Each.Host.empty()) {
      overwrite(Each.Host.Begin, Each.Before);
      if (Each.Views.empty())
        keepHostValue(Each.Host);
    }
}

void RegionData::restoreHost() {
  for (const Piece &Each : Pieces)
    overwrite(Each.Host.Begin, Each.SetAside);
}

} // namespace gangway::runtime
