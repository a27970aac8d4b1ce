// The routines of openacc_lib.h for data. All but those that attach call their namesakes in
// openacc.h.
#include "api/FortranArguments.h"
#include "core/Runtime.h"

#include <openacc.h>

using namespace gangway::runtime;

// Defines `acc_copyin(a[, bytes])`, `acc_copyin_async(a, queue)` and
// `acc_copyin_async(a, bytes, queue)`, or their like.
#define DATA_ROUTINES(Name)                                                                        \
  GANGWAY_FORTRAN_ROUTINE(void, Name, const FortranData &Data, FortranInteger Bytes) {             \
    const FortranCall Call("acc_" #Name);                                                          \
    acc_##Name(Call.address(Data), Call.size(Data, Bytes));                                        \
  }                                                                                                \
  GANGWAY_FORTRAN_ROUTINE(void, Name##_n, const FortranData &Data, FortranInteger Bytes,           \
                          FortranInteger Async) {                                                  \
    const FortranCall Call("acc_" #Name "_async");                                                 \
    acc_##Name##_async(Call.address(Data), Call.size(Data, Bytes), Call.integer(Async));           \
  }                                                                                                \
  GANGWAY_FORTRAN_ROUTINE(void, Name##_async, const FortranData &Data, FortranInteger Async) {     \
    gangway_f_##Name##_n(Data, nullptr, Async);                                                    \
  }

DATA_ROUTINES(copyin)
DATA_ROUTINES(create)
DATA_ROUTINES(copyout)
DATA_ROUTINES(copyout_finalize)
DATA_ROUTINES(delete)
DATA_ROUTINES(delete_finalize)
DATA_ROUTINES(update_device)
DATA_ROUTINES(update_self)

GANGWAY_FORTRAN_ROUTINE(int, is_present, const FortranData &Data, FortranInteger Bytes) {
  const FortranCall Call("acc_is_present");
  return acc_is_present(Call.address(Data), Call.size(Data, Bytes));
}

GANGWAY_FORTRAN_ROUTINE(void *, malloc, FortranInteger Bytes) {
  return acc_malloc(FortranCall("acc_malloc").byteCount(Bytes));
}

GANGWAY_FORTRAN_ROUTINE(void, free, void *OnDevice) { acc_free(OnDevice); }

GANGWAY_FORTRAN_ROUTINE(void, map_data, const FortranData &Data, void *OnDevice,
                        FortranInteger Bytes) {
  const FortranCall Call("acc_map_data");
  acc_map_data(Call.addressOrPointer(Data), OnDevice, Call.byteCount(Bytes));
}

GANGWAY_FORTRAN_ROUTINE(void, unmap_data, const FortranData &Data) {
  acc_unmap_data(FortranCall("acc_unmap_data").addressOrPointer(Data));
}

GANGWAY_FORTRAN_ROUTINE(void *, deviceptr, const FortranData &Data) {
  return acc_deviceptr(FortranCall("acc_deviceptr").address(Data));
}

GANGWAY_FORTRAN_ROUTINE(void *, hostptr, void *OnDevice) { return acc_hostptr(OnDevice); }

// ---- Copies ----

GANGWAY_FORTRAN_ROUTINE(void, to_device, void *To, const FortranData &From, FortranInteger Bytes,
                        FortranInteger Async) {
  const FortranCall Call(Async ? "acc_memcpy_to_device_async" : "acc_memcpy_to_device");
  if (Async)
    acc_memcpy_to_device_async(To, Call.address(From), Call.byteCount(Bytes), Call.integer(Async));
  else
    acc_memcpy_to_device(To, Call.address(From), Call.byteCount(Bytes));
}

GANGWAY_FORTRAN_ROUTINE(void, from_device, const FortranData &To, void *From, FortranInteger Bytes,
                        FortranInteger Async) {
  const FortranCall Call(Async ? "acc_memcpy_from_device_async" : "acc_memcpy_from_device");
  if (Async)
    acc_memcpy_from_device_async(Call.address(To), From, Call.byteCount(Bytes),
                                 Call.integer(Async));
  else
    acc_memcpy_from_device(Call.address(To), From, Call.byteCount(Bytes));
}

GANGWAY_FORTRAN_ROUTINE(void, memcpy, void *To, void *From, FortranInteger Bytes,
                        FortranInteger Async) {
  const FortranCall Call(Async ? "acc_memcpy_device_async" : "acc_memcpy_device");
  if (Async)
    acc_memcpy_device_async(To, From, Call.byteCount(Bytes), Call.integer(Async));
  else
    acc_memcpy_device(To, From, Call.byteCount(Bytes));
}

GANGWAY_FORTRAN_ROUTINE(void, d2d, const FortranData &To, const FortranData &From,
                        FortranInteger Bytes, FortranInteger ToNumber, FortranInteger FromNumber,
                        FortranInteger Async) {
  const FortranCall Call(Async ? "acc_memcpy_d2d_async" : "acc_memcpy_d2d");
  if (Async)
    acc_memcpy_d2d_async(Call.address(To), Call.address(From), Call.byteCount(Bytes),
                         Call.integer(ToNumber), Call.integer(FromNumber), Call.integer(Async));
  else
    acc_memcpy_d2d(Call.address(To), Call.address(From), Call.byteCount(Bytes),
                   Call.integer(ToNumber), Call.integer(FromNumber));
}

// ---- Attaching ----

/// `Array` is the descriptor in the program's own variable. Its bounds go to the device too.
static void actOnDescriptor(const char *Routine, unsigned Action, unsigned Modifiers, unsigned Rank,
                            FortranDescriptor &Array, FortranInteger Async) {
  const gangway_queues Clauses{Async ? FortranCall(Routine).integer(Async) : acc_async_sync};
  gangway_item Item{"ptr_addr", Action, Modifiers, Array.Base, &Array.Base};
  Item.descriptor_bytes =
      offsetof(FortranDescriptor, Dimensions) + (Rank * sizeof(FortranDimension));
  const unsigned Construct = Action == GANGWAY_ATTACH ? GANGWAY_ENTER_DATA : GANGWAY_EXIT_DATA;
  gangway_execute(enterRoutine(Routine, Construct), &Item, 1, &Clauses);
}

#define ATTACH_ROUTINE(Name, Rank, Action, Modifiers)                                              \
  GANGWAY_FORTRAN_ROUTINE(void, Name##_##Rank, FortranDescriptor &Array, FortranInteger Async) {   \
    actOnDescriptor(Async ? "acc_" #Name "_async" : "acc_" #Name, Action, Modifiers, Rank, Array,  \
                    Async);                                                                        \
  }
#define ATTACH_ROUTINES(Rank)                                                                      \
  ATTACH_ROUTINE(attach, Rank, GANGWAY_ATTACH, 0)                                                  \
  ATTACH_ROUTINE(detach, Rank, GANGWAY_DETACH, 0)                                                  \
  ATTACH_ROUTINE(detach_finalize, Rank, GANGWAY_DETACH, GANGWAY_FINALIZE)

ATTACH_ROUTINES(1)
ATTACH_ROUTINES(2)
ATTACH_ROUTINES(3)
ATTACH_ROUTINES(4)
ATTACH_ROUTINES(5)
ATTACH_ROUTINES(6)
ATTACH_ROUTINES(7)
