// The routines of openacc.h for data. Those that match a directive go down the directive's path.
// The host shares its memory with itself, so there most of them have nothing to do.
#include "api/Arguments.h"
#include "core/Runtime.h"

#include <cstdio>
#include <cstring>
#include <openacc.h>

using namespace gangway::runtime;

namespace {

unsigned constructOf(unsigned Action) {
  if (Action == GANGWAY_COPYIN || Action == GANGWAY_CREATE || Action == GANGWAY_ATTACH)
    return GANGWAY_ENTER_DATA;
  if (Action == GANGWAY_UPDATE_SELF || Action == GANGWAY_UPDATE_DEVICE)
    return GANGWAY_UPDATE;
  return GANGWAY_EXIT_DATA;
}

void execute(gangway_site *Site, gangway_item &Item, int Async) {
  const gangway_queues Clauses{Async};
  gangway_execute(Site, &Item, 1, &Clauses);
}

/// Returns the device address.
void *act(const char *Routine, unsigned Action, void *Data, std::size_t Bytes,
          int Async = acc_async_sync, unsigned Modifiers = 0) {
  gangway_site *Site = enterRoutine(Routine, constructOf(Action));
  if (Bytes != 0)
    checkNotNull(Data, Unnamed);
  gangway_item Item{.name = Unnamed,
                    .action = Action,
                    .modifiers = Modifiers,
                    .base = Data,
                    .bytes = Bytes,
                    .device = Data};
  execute(Site, Item, Async);
  return Item.device;
}

void actOnPointer(const char *Routine, unsigned Action, void **Pointer, int Async = acc_async_sync,
                  unsigned Modifiers = 0) {
  gangway_site *Site = enterRoutine(Routine, constructOf(Action));
  checkNotNull(static_cast<const void *>(Pointer), "ptr_addr");
  gangway_item Item{"ptr_addr", Action, Modifiers, *Pointer, Pointer};
  execute(Site, Item, Async);
}

void copyOnDevice(Operation &Op, void *To, const void *From, std::size_t Bytes) {
  Op.C.Dev.copy(Direction::OnDevice, To, From, Bytes, Op.Q.use());
}

void copy(const char *Routine, Direction D, void *To, void *From, std::size_t Bytes,
          int Async = acc_async_sync) {
  const gangway_site *Site = enterRoutine(Routine, GANGWAY_UPDATE);
  if (Bytes == 0)
    return;
  checkNotNull(To, "destination");
  checkNotNull(From, "source");
  if (To == From)
    return;
  Context *C = contextFor(Site);
  if (!C) {
    std::memmove(To, From, Bytes);
    return;
  }
  Operation Op(*C, Site, Async);
  const Label Source("data_host_src", /*IsImplicit=*/false);
  // Programs attach pointers by hand in this way.
  if (D == Direction::ToDevice && Bytes == sizeof(void *))
    if (Mapping *Target = C->Table.findOnDevice(addressOf(readPointer(Source, From))))
      Target->HasEscaped = true;
  if (D == Direction::OnDevice)
    copyOnDevice(Op, To, From, Bytes);
  else if (D == Direction::ToDevice)
    C->Bus.move(D, Op.Q, rangeOf(From, Bytes), static_cast<char *>(To), Source);
  else
    C->Bus.move(D, Op.Q, rangeOf(To, Bytes), static_cast<char *>(From),
                {"data_host_dest", /*IsImplicit=*/false});
  Op.finish();
}

void *requirePresent(int Number, void *Data, std::size_t Bytes, const char *Parameter) {
  const DeviceVisit Visit(Number);
  Context &C = contextOf(Number);
  const DeviceLock Lock(C.Lock);
  const Range Host = rangeOf(Data, Bytes);
  if (const Mapping *M = C.Table.findContaining(Host))
    return M->translate(Host.Begin);
  if (C.Table.findOverlapping(Host))
    C.failAbout(Error::PartlyPresent, Parameter, Host, "is only partly present on the device");
  if (!C.isShared(Data))
    C.failAbout(Error::NotPresent, Parameter, Host, "is not present on the device");
  return Data;
}

void copyBetweenDevices(const char *Routine, void *To, void *From, std::size_t Bytes, int ToNumber,
                        int FromNumber, int Async) {
  const gangway_site *Site = enterRoutine(Routine, GANGWAY_UPDATE);
  if (Bytes == 0)
    return;
  checkNotNull(To, "data_arg_dest");
  checkNotNull(From, "data_arg_src");
  if (currentDeviceType() == DeviceType::Host) {
    std::memmove(To, From, Bytes);
    return;
  }
  To = requirePresent(ToNumber, To, Bytes, "data_arg_dest");
  From = requirePresent(FromNumber, From, Bytes, "data_arg_src");
  const DeviceVisit Visit(FromNumber);
  Operation Op(contextOf(FromNumber), Site, Async);
  if (To != From)
    copyOnDevice(Op, To, From, Bytes);
  Op.finish();
}

} // namespace

void *acc_copyin(void *Data, size_t Bytes) { return act(__func__, GANGWAY_COPYIN, Data, Bytes); }
void acc_copyin_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_COPYIN, Data, Bytes, Async);
}
void *acc_create(void *Data, size_t Bytes) { return act(__func__, GANGWAY_CREATE, Data, Bytes); }
void acc_create_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_CREATE, Data, Bytes, Async);
}
void *acc_pcopyin(void *Data, size_t Bytes) { return acc_copyin(Data, Bytes); }
void *acc_present_or_copyin(void *Data, size_t Bytes) { return acc_copyin(Data, Bytes); }
void *acc_pcreate(void *Data, size_t Bytes) { return acc_create(Data, Bytes); }
void *acc_present_or_create(void *Data, size_t Bytes) { return acc_create(Data, Bytes); }

void acc_copyout(void *Data, size_t Bytes) { act(__func__, GANGWAY_COPYOUT, Data, Bytes); }
void acc_copyout_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_COPYOUT, Data, Bytes, Async);
}
void acc_copyout_finalize(void *Data, size_t Bytes) {
  act(__func__, GANGWAY_COPYOUT, Data, Bytes, acc_async_sync, GANGWAY_FINALIZE);
}
void acc_copyout_finalize_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_COPYOUT, Data, Bytes, Async, GANGWAY_FINALIZE);
}
void acc_delete(void *Data, size_t Bytes) { act(__func__, GANGWAY_DELETE, Data, Bytes); }
void acc_delete_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_DELETE, Data, Bytes, Async);
}
void acc_delete_finalize(void *Data, size_t Bytes) {
  act(__func__, GANGWAY_DELETE, Data, Bytes, acc_async_sync, GANGWAY_FINALIZE);
}
void acc_delete_finalize_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_DELETE, Data, Bytes, Async, GANGWAY_FINALIZE);
}

void acc_update_device(void *Data, size_t Bytes) {
  act(__func__, GANGWAY_UPDATE_DEVICE, Data, Bytes);
}
void acc_update_device_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_UPDATE_DEVICE, Data, Bytes, Async);
}
void acc_update_self(void *Data, size_t Bytes) { act(__func__, GANGWAY_UPDATE_SELF, Data, Bytes); }
void acc_update_self_async(void *Data, size_t Bytes, int Async) {
  act(__func__, GANGWAY_UPDATE_SELF, Data, Bytes, Async);
}

void acc_attach(void **Pointer) { actOnPointer(__func__, GANGWAY_ATTACH, Pointer); }
void acc_attach_async(void **Pointer, int Async) {
  actOnPointer(__func__, GANGWAY_ATTACH, Pointer, Async);
}
void acc_detach(void **Pointer) { actOnPointer(__func__, GANGWAY_DETACH, Pointer); }
void acc_detach_async(void **Pointer, int Async) {
  actOnPointer(__func__, GANGWAY_DETACH, Pointer, Async);
}
void acc_detach_finalize(void **Pointer) {
  actOnPointer(__func__, GANGWAY_DETACH, Pointer, acc_async_sync, GANGWAY_FINALIZE);
}
void acc_detach_finalize_async(void **Pointer, int Async) {
  actOnPointer(__func__, GANGWAY_DETACH, Pointer, Async, GANGWAY_FINALIZE);
}

void acc_memcpy_to_device(void *To, void *From, size_t Bytes) {
  copy(__func__, Direction::ToDevice, To, From, Bytes);
}
void acc_memcpy_to_device_async(void *To, void *From, size_t Bytes, int Async) {
  copy(__func__, Direction::ToDevice, To, From, Bytes, Async);
}
void acc_memcpy_from_device(void *To, void *From, size_t Bytes) {
  copy(__func__, Direction::ToHost, To, From, Bytes);
}
void acc_memcpy_from_device_async(void *To, void *From, size_t Bytes, int Async) {
  copy(__func__, Direction::ToHost, To, From, Bytes, Async);
}
void acc_memcpy_device(void *To, void *From, size_t Bytes) {
  copy(__func__, Direction::OnDevice, To, From, Bytes);
}
void acc_memcpy_device_async(void *To, void *From, size_t Bytes, int Async) {
  copy(__func__, Direction::OnDevice, To, From, Bytes, Async);
}
void acc_memcpy_d2d(void *To, void *From, size_t Bytes, int ToNumber, int FromNumber) {
  copyBetweenDevices(__func__, To, From, Bytes, ToNumber, FromNumber, acc_async_sync);
}
void acc_memcpy_d2d_async(void *To, void *From, size_t Bytes, int ToNumber, int FromNumber,
                          int Async) {
  copyBetweenDevices(__func__, To, From, Bytes, ToNumber, FromNumber, Async);
}

void *acc_deviceptr(void *Data) {
  Context *C = contextFor(enterRoutine(__func__));
  if (!C || !Data)
    return Data;
  const DeviceLock Lock(C->Lock);
  C->shareWithCuda();
  if (Mapping *M = C->Table.find(addressOf(Data))) {
    M->HasEscaped = true;
    return M->translate(addressOf(Data));
  }
  return C->isShared(Data) ? Data : nullptr;
}

void *acc_hostptr(void *OnDevice) {
  Context *C = contextFor(enterRoutine(__func__));
  if (!C || !OnDevice)
    return OnDevice;
  const DeviceLock Lock(C->Lock);
  if (const Mapping *M = C->Table.findOnDevice(addressOf(OnDevice)))
    return pointerTo(M->Host.Begin + (addressOf(OnDevice) - M->OnDevice));
  return C->Dev.kindOf(OnDevice) != MemoryKind::Device && C->isShared(OnDevice) ? OnDevice
                                                                                : nullptr;
}

int acc_is_present(void *Data, size_t Bytes) {
  Context *C = contextFor(enterRoutine(__func__));
  if (!C)
    return 1;
  const Range Host = rangeOf(Data, std::max<size_t>(Bytes, 1));
  if (!Data || Host.End < Host.Begin)
    return 0;
  const DeviceLock Lock(C->Lock);
  const Mapping *M = C->Table.findContaining(Host);
  return M ? !M->Unnamed.overlaps(Section::contiguous(Host)) : C->isShared(Data);
}

void acc_present_dump() {
  if (Context *C = contextFor(enterRoutine(__func__))) {
    const DeviceLock Lock(C->Lock);
    std::fputs(C->Table.describe(0, SIZE_MAX).c_str(), stderr);
  }
}

void acc_clear_freelists() {
  if (Context *C = contextFor(enterRoutine(__func__))) {
    const DeviceLock Lock(C->Lock);
    C->Memory.emptyCache();
  }
}
