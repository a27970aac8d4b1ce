#include "emulator/check/Copies.h"

namespace gangway::emulator {

bool Copy::isInGap(std::size_t Offset) const {
  const auto After = std::ranges::upper_bound(Gaps, Offset, {}, &Range::Begin);
  return After != Gaps.begin() && std::prev(After)->holds(Offset);
}

AsyncReads &Copy::readsOf(const WorkQueue *Queue) {
  const auto Found = std::ranges::find(Readers, Queue, &AsyncReads::Queue);
  return Found != Readers.end() ? *Found : Readers.emplace_back(Queue, Device.Bytes);
}

void AsyncReads::note(Range Offsets, std::uint32_t Reader) {
  for (std::size_t At = Offsets.Begin; At < Offsets.end();) {
    auto &Page = Pages[At / PageBytes];
    if (!Page)
      Page = std::make_unique<std::uint32_t[]>(PageBytes);
    const std::size_t Count = std::min(Offsets.end() - At, PageBytes - At % PageBytes);
    std::fill_n(&Page[At % PageBytes], Count, Reader);
    At += Count;
  }
}

Copy &CopyTable::insert(Range Device, std::uintptr_t Host) {
  for (auto Next = firstEndingAfter(ByDevice, Device.Begin, deviceRange);
       Next != ByDevice.end() && Next->first < Device.end();)
    erase(*(Next++)->second);
  const auto New = ByDevice[Device.Begin] = std::make_shared<Copy>(Device, Host);
  if (Host == 0)
    return *New;
  auto Free = std::ranges::find_if(Layers, [&](Layer &Each) {
    const auto Next = firstEndingAfter(Each, Host, hostRange);
    return Next == Each.end() || Next->first >= New->Host.end();
  });
  (Free == Layers.end() ? Layers.emplace_back() : *Free)[Host] = New;
  return *New;
}

void CopyTable::retire(Copy &Deleted) {
  const bool Haunts =
      Deleted.hasHost() && Deleted.changeSpoiled(0, [&](Cell Each, std::size_t Offset) {
        if (Each.Is == State::DeviceNewer)
          Each.Is = Deleted.deviceByte(Offset) == Each.Seen ? State::Agreed : State::Lost;
        return Each;
      });
  if (!Haunts)
    return erase(Deleted);
  forEachOnHost(Deleted.Host, [&](Copy &Older, Range /*Offsets*/) {
    if (Older.IsGhost)
      erase(Older);
  });
  Deleted.IsGhost = true;
  ByDevice.erase(Deleted.Device.Begin);
}

void CopyTable::erase(Copy &Old) {
  const auto EraseFrom = [Address = &Old](Layer &Holder, std::uintptr_t Key) {
    if (const auto Found = Holder.find(Key);
        Found != Holder.end() && Found->second.get() == Address)
      Holder.erase(Found);
  };
  const std::uintptr_t Host = Old.Host.Begin;
  EraseFrom(ByDevice, Old.Device.Begin);
  for (Layer &Each : Layers)
    EraseFrom(Each, Host);
}

Copy *CopyTable::findOnDevice(std::uintptr_t Address) {
  const auto Found = firstEndingAfter(ByDevice, Address, deviceRange);
  return Found != ByDevice.end() && Found->first <= Address ? Found->second.get() : nullptr;
}

const Copy *CopyTable::findNearest(std::uintptr_t Address) const {
  const Copy *Best = nullptr;
  std::size_t Distance = FarthestStray;
  const auto After = ByDevice.upper_bound(Address);
  if (After != ByDevice.begin()) {
    const Copy &Before = *std::prev(After)->second;
    if (const std::size_t Past = Address - std::min(Address, Before.Device.end());
        Past < Distance) {
      Best = &Before;
      Distance = Past;
    }
  }
  return After != ByDevice.end() && After->first - Address < Distance ? After->second.get() : Best;
}

std::vector<Copy *> CopyTable::findByBase(std::uintptr_t Pointer) const {
  std::vector<Copy *> Found;
  for (const Layer &Each : Layers)
    if (const auto Next = Each.upper_bound(Pointer);
        Next != Each.end() && Next->second->Base == Pointer)
      Found.push_back(Next->second.get());
  return Found;
}

} // namespace gangway::emulator
