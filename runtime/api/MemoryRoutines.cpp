// The routines of openacc.h for device memory that the program manages itself.
#include "api/Arguments.h"
#include "core/Audit.h"
#include "core/Runtime.h"
#include "parts/Links.h"

#include <cstdlib>
#include <openacc.h>

using namespace gangway::runtime;

namespace {

/// Stops the program unless the device memory can stand for new host data.
void checkMappable(Context &C, Range OnDevice) {
  void *Start = pointerTo(OnDevice.Begin);
  if (const Mapping *M = C.Table.findOnDevice(OnDevice))
    C.failAbout(Error::Present, M->Name, M->Host,
                format("is already mapped to the device memory at %p", Start));
  const auto After = C.UserBlocks.upper_bound(OnDevice.Begin);
  if (After == C.UserBlocks.begin())
    return;
  const Block &Nearest = std::prev(After)->second;
  if (const Range Own = rangeOf(Nearest.Start, Nearest.Bytes);
      Own.overlaps(OnDevice) && !Own.contains(OnDevice))
    fail(Error::InvalidArgument,
         format("the %zu bytes at %p reach beyond their block from acc_malloc", OnDevice.bytes(),
                Start));
}

} // namespace

void *acc_malloc(size_t Bytes) {
  const gangway_site *Site = enterRoutine(__func__);
  if (Bytes == 0)
    return nullptr;
  Context *C = contextFor(Site);
  if (!C)
    return std::malloc(Bytes);
  Operation Op(*C, Site, GANGWAY_ASYNC_SYNC);
  const Block B = C->Memory.allocate(Bytes, Op.Q, /*IsImplicit=*/false);
  if (B.Start)
    C->UserBlocks.emplace(addressOf(B.Start), B);
  ++C->UserAllocations;
  if (B.Start && ActiveAuditor)
    ActiveAuditor->created({.OnDevice = B.Start, .Bytes = Bytes, .Name = __func__, .Site = Site});
  Op.finish();
  return B.Start;
}

void acc_free(void *OnDevice) {
  if (!OnDevice)
    return;
  Context *C = contextFor(enterRoutine(__func__));
  if (!C) {
    std::free(OnDevice);
    return;
  }
  const DeviceLock Lock(C->Lock);
  const auto Found = C->UserBlocks.find(addressOf(OnDevice));
  if (Found == C->UserBlocks.end())
    fail(Error::InvalidArgument,
         format("%p did not come from acc_malloc on this device, or is already free", OnDevice));
  if (const Mapping *M = C->Table.findOnDevice(rangeOf(OnDevice, Found->second.Bytes)))
    C->failAbout(Error::Present, Unnamed, M->Host,
                 format("is still mapped to %p; call acc_unmap_data first", OnDevice));
  if (ActiveAuditor)
    ActiveAuditor->deleted(OnDevice);
  C->Queues.presumeProgramsWork();
  C->Memory.release(Found->second);
  C->UserBlocks.erase(Found);
}

void acc_map_data(void *Data, void *OnDevice, size_t Bytes) {
  Context *C = contextFor(enterRoutine(__func__));
  checkNotNull(Data, Unnamed);
  checkNotNull(OnDevice, "data_dev");
  if (Bytes == 0)
    fail(Error::InvalidArgument, "the number of bytes is 0");
  if (!C)
    return;
  const DeviceLock Lock(C->Lock);
  const Range Host = rangeOf(Data, Bytes);
  if (Host.End < Host.Begin)
    fail(Error::InvalidArgument, format("%zu bytes overflow the address space", Bytes));
  if (C->Table.findOverlapping(Host))
    C->failAbout(Error::Present, Unnamed, Host, "is already present on the device");
  checkMappable(*C, rangeOf(OnDevice, Bytes));
  C->Table.insert({.Host = Host,
                   .OnDevice = addressOf(OnDevice),
                   .Base = Host.Begin,
                   .From = Mapping::Origin::User,
                   .DynamicCount = 1,
                   .Name = "(acc_map_data)"});
}

void acc_unmap_data(void *Data) {
  Context *C = contextFor(enterRoutine(__func__));
  checkNotNull(Data, Unnamed);
  if (!C)
    return;
  const DeviceLock Lock(C->Lock);
  Mapping *M = C->Table.find(addressOf(Data));
  if (!M || M->From != Mapping::Origin::User || M->Host.Begin != addressOf(Data))
    C->failAbout(Error::InvalidArgument, Unnamed, rangeOf(Data, 0),
                 "was not mapped by acc_map_data");
  if (M->StructuredCount != 0)
    C->failAbout(Error::Present, Unnamed, M->Host, "is still in use by a data construct");
  C->Table.erase(*M);
  if (!C->Table.Dangling.empty()) {
    Operation Op(*C, thisThread().Site, GANGWAY_ASYNC_SYNC);
    resetDanglingLinks(*C, Op.Q);
    Op.Q.wait(nullptr);
  }
}
