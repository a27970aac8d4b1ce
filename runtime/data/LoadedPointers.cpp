#include "data/LoadedPointers.h"

#include <cstring>

namespace gangway::runtime {
namespace {

/// Testing more pointers than this takes longer than a wait.
constexpr std::size_t MostPointers = 256;

bool isDevicesOwn(Context &C, const void *Pointer) {
  return !Pointer || C.Table.findOnDevice(addressOf(Pointer)) || !C.bothSidesReach(Pointer);
}

void *pointerAt(const char *Slot) {
  void *Value = nullptr;
  std::memcpy(static_cast<void *>(&Value), Slot, sizeof Value);
  return Value;
}

/// The places of the pointers in Holder.
std::vector<Address> slotsIn(const Mapping &Holder, Address Slot, std::size_t Stride) {
  if (Stride == 0)
    return {Slot};
  std::vector<Address> Slots;
  const auto [Begin, End] = Holder.Host;
  for (Address Each = Begin + (((Slot % Stride) + Stride - (Begin % Stride)) % Stride);
       Each + sizeof(void *) <= End; Each += Stride)
    Slots.push_back(Each);
  return Slots;
}

/// What the device's copy of the pointer surely holds; null if that is not known.
void *attachedValue(Context &C, const Mapping &Holder, Address Slot) {
  const auto Found = C.Table.Attachments.find(Slot);
  const bool IsKnown = Found != C.Table.Attachments.end() && !Holder.HasEscaped &&
                       Found->second.PointerStores == C.PointerStores;
  return IsKnown ? Found->second.Target : nullptr;
}

/// The launcher goes on from a lone pointer by the host's value, so the two must match.
bool leadsWhereHostDoes(Context &C, Address Slot, const void *OnDevice) {
  const Address OnHost = addressOf(pointerAt(pointerTo(Slot)));
  const Mapping *Target = C.Table.findTargetOrEnd(OnHost);
  return !OnDevice || addressOf(OnDevice) == OnHost ||
         (Target && Target->translate(OnHost) == OnDevice);
}

bool examine(Context &C, const Mapping &Holder, Address Slot, std::size_t Stride) {
  const std::vector<Address> Slots = slotsIn(Holder, Slot, Stride);
  std::vector<char> Read;
  return std::ranges::all_of(Slots, [&](Address Each) {
    void *Value = attachedValue(C, Holder, Each);
    if (!Value && Read.empty()) {
      Read.resize(Slots.back() + sizeof Value - Slots.front());
      C.Bus.readValue(C.Queues.synchronous(), Read.data(), Holder.translate(Slots.front()),
                      Read.size(), "(runtime: pointers)");
    }
    Value = Value ? Value : pointerAt(&Read[Each - Slots.front()]);
    return isDevicesOwn(C, Value) && (Stride != 0 || leadsWhereHostDoes(C, Each, Value));
  });
}

} // namespace

bool leadsToDevice(Context &C, Address Slot, std::size_t Stride, bool IsVariable) {
  const Mapping *Holder = Stride ? C.Table.findTarget(Slot)
                                 : C.Table.findContaining(rangeOf(pointerTo(Slot), sizeof(void *)));
  if (!Holder) {
    // The kernel got a copy, in which a pointer to present data was translated.
    const void *Value = IsVariable && Stride == 0 ? pointerAt(pointerTo(Slot)) : nullptr;
    return IsVariable && Stride == 0 &&
           (C.Table.findTargetOrEnd(addressOf(Value)) || isDevicesOwn(C, Value));
  }
  if (Stride != 0 && Holder->Host.bytes() / Stride > MostPointers)
    return false;
  // Outside a stretch the program may write to a block whose device address it has had.
  const std::uint64_t Stamp =
      C.PointerStores + (Holder->HasEscaped ? thisThread().Stretches << 32 : 0);
  auto Known = std::ranges::find_if(Holder->Checked, [&](const CheckedPointers &Each) {
    return Each.Slot == Slot && Each.Stride == Stride;
  });
  if (Known == Holder->Checked.end())
    Known = Holder->Checked.insert(Known, {Slot, Stride, Stamp + 1});
  if (std::exchange(Known->Stamp, Stamp) != Stamp)
    Known->LeadToDevice = examine(C, *Holder, Slot, Stride);
  return Known->LeadToDevice;
}

} // namespace gangway::runtime
