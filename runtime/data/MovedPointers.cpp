#include "data/MovedPointers.h"

#include "data/Members.h"
#include "parts/MovedLinks.h"

namespace gangway::runtime {
namespace {

/// A pointer may also be just past its block, or be the base of a section that starts later.
Mapping *mappingAt(Context &C, const Scope &S, Address OnDevice) {
  for (const Hold &H : S.Holds)
    if (addressOf(H.Held->translate(H.Held->Base)) == OnDevice)
      return H.Held;
  Mapping *M = C.Table.findOnDevice(OnDevice);
  return M ? M : C.Table.findOnDevice(OnDevice - 1);
}

} // namespace

void noteMovingPointers(Context &C, Scope &S, std::span<const gangway_item> All,
                        std::uint64_t Serial) {
  for (const gangway_item &Item : All)
    if (Item.modifiers & GANGWAY_MOVES_POINTERS)
      for (void **Member : pointersIn(Item))
        if (const Mapping *Holder = C.Table.find(addressOf(Member));
            Holder && Holder->CreatedIn == Serial)
          S.Moving.push_back(Member);
}

void MovedPointers::read(Context &C, Queue &Q, const Scope &S) {
  const auto Linked = hostValuesOfLinks(C);
  for (void **Pointer : S.Moving) {
    void *Value = nullptr;
    C.Bus.readValue(Q, static_cast<void *>(&Value),
                    C.Table.find(addressOf(Pointer))->translate(addressOf(Pointer)), sizeof Value,
                    "(runtime: a pointer that the region assigns to)");
    const auto Attached = C.Table.Attachments.find(addressOf(Pointer));
    if (Attached != C.Table.Attachments.end() && Attached->second.Target == Value)
      continue;
    if (const auto Known = Linked.find(addressOf(Value)); Known != Linked.end())
      Value = pointerTo(Known->second);
    else if (const Mapping *M = Value ? mappingAt(C, S, addressOf(Value)) : nullptr)
      Value = pointerTo(M->Host.Begin + (addressOf(Value) - M->OnDevice));
    Values.emplace_back(Pointer, Value);
  }
}

} // namespace gangway::runtime
