// The entry points of abi.h for every directive but the compute constructs.
#include "core/Runtime.h"
#include "data/Lookup.h"
#include "data/Mapper.h"
#include "parts/Containers.h"

#include <cstring>
#include <string_view>
#include <utility>

using namespace gangway::runtime;

namespace {

/// The caller's bounds are gone by the end of the construct.
void keepBounds(Scope &S) {
  std::size_t Count = 0;
  for (const Hold &H : S.Holds)
    Count += H.Data.Outer.size();
  S.KeptBounds.reserve(Count);
  for (Hold &H : S.Holds) {
    const Bounds Outer = H.Data.Outer;
    const auto Kept = S.KeptBounds.insert(S.KeptBounds.end(), Outer.begin(), Outer.end());
    H.Data.Outer = Bounds(Kept, Outer.size());
  }
}

ActivityKind activityOf(const gangway_site &Site) {
  if (Site.construct == GANGWAY_ENTER_DATA)
    return ActivityKind::EnterData;
  return Site.construct == GANGWAY_EXIT_DATA ? ActivityKind::ExitData : ActivityKind::Update;
}

std::optional<DeviceType> deviceTypeNamed(const char *Name) {
  if (!Name || std::string_view(Name) == "*")
    return std::nullopt;
  if (std::string_view(Name) == "default")
    return defaultDeviceType().value_or(DeviceType::Nvidia);
  if (const auto Type = parseDeviceType(Name))
    return Type;
  fail(Error::DeviceTypeUnavailable,
       format("there is no device of type '%s'; the types are nvidia and host", Name));
}

} // namespace

void *gangway_data_begin(gangway_site *Site, gangway_item *List, unsigned Count,
                         const gangway_queues *Clauses) {
  Context *C = contextFor(Site);
  if (!C)
    return nullptr;
  Operation Op(*C, Site, asyncOf(Clauses));
  const Span Entering([&] { return Activity{ActivityKind::EnterData, Op.Q.Number}; });
  Op.await(Clauses);
  Scope &S = C->openScope();
  S.Owner = C;
  S.Site = Site;
  S.QueueNumber = Op.Q.Number;
  Mapper(*C, Op.Q, S).enterScope({List, Count});
  keepBounds(S);
  Op.finish();
  return &S;
}

void gangway_data_end(void **Handle) {
  auto *S = static_cast<Scope *>(std::exchange(*Handle, nullptr));
  if (!S)
    return;
  // The program may have chosen another device since the construct began, or reset this one.
  std::optional<DeviceVisit> Visit;
  if (S->Owner != thisThread().Current || S->Owner->isBesideCuda()) {
    Visit.emplace(S->Owner->Number);
    S->Owner->noticeReset();
  }
  Operation Op(*S->Owner, S->Site, S->QueueNumber);
  const Span Leaving([&] { return Activity{ActivityKind::ExitData, Op.Q.Number}; });
  Mapper(Op.C, Op.Q, *S).leaveScope();
  Op.C.closeScope(*S);
  Op.finish();
}

void gangway_execute(gangway_site *Site, gangway_item *List, unsigned Count,
                     const gangway_queues *Clauses) {
  Context *C = contextFor(Site);
  if (!C)
    return;
  Operation Op(*C, Site, asyncOf(Clauses));
  if (Site->construct == GANGWAY_WAIT) {
    const gangway_queues WaitForAll{GANGWAY_ASYNC_SYNC, GANGWAY_WAIT_ALL};
    return Op.await(Clauses ? Clauses : &WaitForAll);
  }
  const Span Executing([&] { return Activity{activityOf(*Site), Op.Q.Number}; });
  Op.await(Clauses);
  Scope &S = C->openScope();
  Mapper Actions(*C, Op.Q, S);
  if (Site->construct == GANGWAY_ENTER_DATA)
    Actions.enterData({List, Count});
  else if (Site->construct == GANGWAY_EXIT_DATA)
    Actions.exitData({List, Count});
  else
    Actions.update({List, Count});
  C->closeScope(S);
  Op.finish();
}

void *gangway_use_device(gangway_site *Site, const gangway_item *Item) {
  Context *C = contextFor(Site);
  if (!C || !Item->base)
    return Item->base;
  const DeviceLock Lock(C->Lock);
  C->shareWithCuda();
  // The clause names a whole array even if only a section of it is present.
  gangway_item Loose = *Item;
  Loose.modifiers |= GANGWAY_IMPLICIT;
  const Level L(Loose);
  if (Mapping *M = findMapping(*C, L)) {
    M->HasEscaped = true;
    return M->translate(addressOf(Item->base));
  }
  if (!(Item->modifiers & GANGWAY_IF_PRESENT) && !C->isShared(Item->base))
    C->failAbout(Error::NotPresent, Item->name, L.Data.Span, "is not present on the device");
  return Item->base;
}

void *gangway_use_container(gangway_site *Site, const gangway_item *Item, void *Object,
                            gangway_size Bytes, void *Copy) {
  const gangway_containers &Own = *Item->layout->containers;
  if (Context *C = contextFor(Site)) {
    const DeviceLock Lock(C->Lock);
    refuseResized(*C, *Item, /*MayBeAnother=*/false);
  }
  const Header OnHost(*Own.own, addressOf(Own.header));
  const void *OnDevice = OnHost.elements().empty() ? Item->base : gangway_use_device(Site, Item);
  const Header::Words Moved = OnHost.movedBy(addressOf(OnDevice) - addressOf(Item->base));
  std::memcpy(Copy, Object, Bytes);
  std::memcpy(pointerTo(addressOf(Copy) + addressOf(Own.header) - addressOf(Object)), Moved.data(),
              OnHost.place().bytes());
  return Copy;
}

gangway_elements gangway_elements_of(const gangway_part *Container, void *At) {
  const Range Host = Header(*Container, addressOf(At)).elements();
  return {pointerTo(Host.Begin), static_cast<gangway_word>(Host.bytes() / Container->stride)};
}

void gangway_control(gangway_site *Site, const char *TypeName, const gangway_word *Number,
                     const gangway_word *DefaultAsync) {
  thisThread().Site = Site;
  if (Site->module)
    gangway_register_module(Site->module);
  const DeviceChoice Choice{deviceTypeNamed(TypeName),
                            Number ? std::optional(*Number) : std::nullopt};
  if (Site->construct == GANGWAY_SHUTDOWN)
    shutDown(Choice);
  else if (Site->construct == GANGWAY_INIT || TypeName || Number)
    selectDevice(Choice);
  if (DefaultAsync)
    setDefaultQueue(*DefaultAsync);
}
