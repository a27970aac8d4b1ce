#include "core/PresentTable.h"

#include "core/Audit.h"
#include "core/Failure.h"

#include <cinttypes>

namespace gangway::runtime {
namespace {

Mapping *lastAtOrBefore(const std::pmr::map<Address, Mapping *> &Index, Address A) {
  const auto After = Index.upper_bound(A);
  return After == Index.begin() ? nullptr : std::prev(After)->second;
}

std::string describeRow(const Mapping &M) {
  return format("  host:%#" PRIxPTR " device:%#" PRIxPTR " size:%zu presentcount:%zu+%zu line:%u "
                "name:%s\n",
                M.Host.Begin, M.IsLazy ? 0 : M.OnDevice, M.Host.bytes(), M.StructuredCount,
                M.DynamicCount, M.Line, M.Name);
}

} // namespace

Mapping *PresentTable::search(Address A) {
  Mapping *M = lastAtOrBefore(ByHost, A);
  if (M && A >= M->Host.End)
    M = nullptr;
  Cache[cacheIndex(A)] = {A, M, Insertions};
  return M;
}

Mapping *PresentTable::findOverlapping(Range R) {
  if (!mayHold(R.Begin))
    return nullptr;
  if (Mapping *M = find(R.Begin))
    return M;
  const auto Next = ByHost.upper_bound(R.Begin);
  return Next != ByHost.end() && Next->first < R.End ? allocated(Next->second) : nullptr;
}

Mapping *PresentTable::peekTarget(Address Pointer) {
  Mapping *Holder = peek(Pointer);
  Mapping *Latest = Holder && Holder->Base == Pointer ? Holder : nullptr;
  for (auto Entry = ByBase.lower_bound(Pointer); Entry != ByBase.end() && Entry->first == Pointer;
       ++Entry)
    if (!Latest || Entry->second->NamedIn > Latest->NamedIn)
      Latest = Entry->second;
  return Latest ? Latest : Holder;
}

Mapping *PresentTable::findTargetOrEnd(Address Pointer) {
  Mapping *M = findTarget(Pointer);
  return M ? M : find(Pointer - 1);
}

Mapping *PresentTable::findOnDevice(Address OnDevice) {
  return findOnDevice({OnDevice, OnDevice + 1});
}

Mapping *PresentTable::findOnDevice(Range OnDevice) {
  Mapping *M = lastAtOrBefore(ByDevice, OnDevice.End - 1);
  return M && OnDevice.Begin < M->OnDevice + M->Host.bytes() ? M : nullptr;
}

void PresentTable::addTo(Index &Into, Address Key, Mapping &M) {
  if (SpareNodes.empty()) {
    Into.insert_or_assign(Key, &M);
    return;
  }
  SpareNodes.back().key() = Key;
  Into.insert(std::move(SpareNodes.back())).position->second = &M;
  SpareNodes.pop_back();
}

void PresentTable::removeFrom(Index &From, Address Key) {
  if (Index::node_type Old = From.extract(Key))
    SpareNodes.push_back(std::move(Old));
}

Mapping &PresentTable::insert(const Mapping &New) {
  if (Spare.empty())
    Spare.push_back(&Storage.emplace_back());
  Mapping &M = *Spare.back();
  Spare.pop_back();
  M = New;
  addTo(ByHost, M.Host.Begin, M);
  if (!M.IsLazy)
    addTo(ByDevice, M.OnDevice, M);
  if (!M.Host.contains({M.Base, M.Base + 1}))
    ByBase.emplace(M.Base, &M);
  ++Insertions;
  Ceiling = std::max(Ceiling, M.Host.End);
  if (ActiveAuditor) [[unlikely]]
    auditCreation(M);
  return M;
}

void PresentTable::place(Mapping &M, Block Memory, Address OnDevice) {
  M.Memory = Memory;
  M.OnDevice = OnDevice;
  M.IsLazy = false;
  addTo(ByDevice, OnDevice, M);
}

void PresentTable::addBase(Mapping &M, Address Pointer) {
  if (Pointer == M.Base || M.Host.contains({Pointer, Pointer + 1}))
    return;
  M.books().OtherBases.push_back(Pointer);
  ByBase.emplace(Pointer, &M);
}

void PresentTable::eraseBase(const Mapping &M, Address Pointer) {
  for (auto [Entry, End] = ByBase.equal_range(Pointer); Entry != End; ++Entry)
    if (Entry->second == &M) {
      ByBase.erase(Entry);
      break;
    }
}

void PresentTable::closeBooks(Mapping &M) {
  forgetWalks(M);
  for (const Address Pointer : M.Books->OtherBases)
    eraseBase(M, Pointer);
  if (const auto Known = Containers.find(M.Books->Header);
      Known != Containers.end() && Known->second.Elements == &M)
    Containers.erase(Known);
  for (const Address Slot : M.Books->Ways)
    if (const auto Way = Ways.find(Slot); --Way->second.Count == 0) {
      if (const auto Key = WaysByValue.find(Way->second.Value);
          Key != WaysByValue.end() && Key->second == Slot)
        WaysByValue.erase(Key);
      Ways.erase(Way);
    }
  for (const Address Slot : M.Books->Referrers) {
    const auto Link = Attachments.find(Slot);
    if (Link == Attachments.end() || !Link->second.isLink() ||
        addressOf(Link->second.Target) - Link->second.OnHost != M.OnDevice - M.Host.Begin)
      continue;
    Link->second.Target = pointerTo(Link->second.OnHost);
    Dangling.push_back(Slot);
  }
  M.Books.reset();
}

void PresentTable::erase(Mapping &M) {
  if (ActiveAuditor) [[unlikely]]
    ActiveAuditor->deleted(pointerTo(M.OnDevice));
  removeFrom(ByHost, M.Host.Begin);
  if (M.Host.End == Ceiling)
    Ceiling = ByHost.empty() ? 0 : ByHost.rbegin()->second->Host.End;
  if (!std::exchange(M.IsLazy, false))
    removeFrom(ByDevice, M.OnDevice);
  eraseBase(M, M.Base);
  Attachments.erase(Attachments.lower_bound(M.Host.Begin), Attachments.lower_bound(M.Host.End));
  if (M.Stores != Mapping::PointerStores::None)
    Repointed.erase(&M);
  if (M.Books)
    closeBooks(M);
  M.Host = {};
  Spare.push_back(&M);
}

std::string PresentTable::describe(Address Near, std::size_t MaxRows) const {
  if (ByHost.empty())
    return "The present table is empty.\n";
  auto First = ByHost.lower_bound(Near);
  auto Last = First;
  std::size_t Shown = 0;
  while (Shown < MaxRows && Shown < ByHost.size()) {
    if (First != ByHost.begin() && (Shown % 2 == 0 || Last == ByHost.end()))
      --First;
    else if (Last != ByHost.end())
      ++Last;
    ++Shown;
  }
  std::string Text = "Present table (presentcount is structured+dynamic)";
  if (Shown < ByHost.size())
    Text += format(", the nearest %zu of %zu rows", Shown, ByHost.size());
  Text += ":\n";
  for (; First != Last; ++First)
    Text += describeRow(*First->second);
  return Text;
}

} // namespace gangway::runtime
