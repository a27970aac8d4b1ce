// The routines of openacc_lib.h for devices and queues. Each calls its namesake in openacc.h.
#include "api/FortranArguments.h"

#include <algorithm>
#include <openacc.h>
#include <string_view>
#include <vector>

using namespace gangway::runtime;

namespace {

/// Calls a routine of openacc.h whose parameters are all integers or enumerations.
template <typename Result, typename... Parameters, typename... Arguments>
Result callWithIntegers(const char *Name, Result (*Routine)(Parameters...), Arguments... Values) {
  return Routine(static_cast<Parameters>(FortranCall(Name).integer(Values))...);
}

std::vector<int> readQueues(const FortranCall &Call, FortranInteger Count, FortranInteger Queues) {
  std::vector<int> Numbers;
  for (int Position = 0; Position < Call.integer(Count); ++Position)
    Numbers.push_back(Call.element(Queues, Position));
  return Numbers;
}

int countFromOne(int Position) { return Position < 0 ? Position : Position + 1; }

} // namespace

// These define a routine with no, one, two or three integers. A logical result is a 0 or a 1.
#define FORWARD_0(Result, Name)                                                                    \
  GANGWAY_FORTRAN_ROUTINE(Result, Name) { return acc_##Name(); }
#define FORWARD_1(Result, Name)                                                                    \
  GANGWAY_FORTRAN_ROUTINE(Result, Name, FortranInteger A) {                                        \
    return callWithIntegers("acc_" #Name, acc_##Name, A);                                          \
  }
#define FORWARD_2(Result, Name)                                                                    \
  GANGWAY_FORTRAN_ROUTINE(Result, Name, FortranInteger A, FortranInteger B) {                      \
    return callWithIntegers("acc_" #Name, acc_##Name, A, B);                                       \
  }
#define FORWARD_3(Result, Name)                                                                    \
  GANGWAY_FORTRAN_ROUTINE(Result, Name, FortranInteger A, FortranInteger B, FortranInteger C) {    \
    return callWithIntegers("acc_" #Name, acc_##Name, A, B, C);                                    \
  }

// ---- Devices ----

FORWARD_1(int, get_num_devices)
FORWARD_1(void, set_device_type)
FORWARD_0(int, get_device_type)
FORWARD_2(void, set_device_num)
FORWARD_1(int, get_device_num)
FORWARD_3(std::size_t, get_property)
FORWARD_1(void, init)
FORWARD_2(void, init_device)
FORWARD_1(void, shutdown)
FORWARD_2(void, shutdown_device)

GANGWAY_FORTRAN_ROUTINE(void, text, FortranInteger Number, FortranInteger Type,
                        FortranInteger Property, char *String, std::size_t Length) {
  std::fill_n(String, Length, ' ');
  if (const char *Value = callWithIntegers("acc_get_property_string", acc_get_property_string,
                                           Number, Type, Property))
    std::string_view(Value).copy(String, Length);
}

GANGWAY_FORTRAN_ROUTINE(int, on_device, int Type) {
  return acc_on_device(static_cast<acc_device_t>(Type));
}
GANGWAY_FORTRAN_ROUTINE(int, on_device_8, std::int64_t Type) {
  return acc_on_device(static_cast<acc_device_t>(Type));
}

// ---- Queues ----

FORWARD_1(int, async_test)
FORWARD_2(int, async_test_device)
FORWARD_0(int, async_test_all)
FORWARD_1(int, async_test_all_device)
FORWARD_1(void, wait)
FORWARD_2(void, wait_device)
FORWARD_2(void, wait_async)
FORWARD_3(void, wait_device_async)
FORWARD_0(void, wait_all)
FORWARD_1(void, wait_all_device)
FORWARD_1(void, wait_all_async)
FORWARD_2(void, wait_all_device_async)
FORWARD_0(int, get_default_async)
FORWARD_1(void, set_default_async)

GANGWAY_FORTRAN_ROUTINE(int, wait_any, FortranInteger Count, FortranInteger Queues) {
  const FortranCall Call("acc_wait_any");
  return countFromOne(acc_wait_any(Call.integer(Count), readQueues(Call, Count, Queues).data()));
}

GANGWAY_FORTRAN_ROUTINE(int, wait_any_device, FortranInteger Count, FortranInteger Queues,
                        FortranInteger Number) {
  const FortranCall Call("acc_wait_any_device");
  return countFromOne(acc_wait_any_device(
      Call.integer(Count), readQueues(Call, Count, Queues).data(), Call.integer(Number)));
}

// ---- Extensions ----

FORWARD_1(void *, get_cuda_stream)
FORWARD_0(void *, get_current_cuda_device)
FORWARD_0(void *, get_current_cuda_context)
FORWARD_0(void, present_dump)
FORWARD_0(std::size_t, get_memory)
FORWARD_0(std::size_t, get_free_memory)
FORWARD_0(void, clear_freelists)
FORWARD_1(void, set_num_cores)

GANGWAY_FORTRAN_ROUTINE(void, set_cuda_stream, FortranInteger Async, FortranInteger Stream) {
  const FortranCall Call("acc_set_cuda_stream");
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Fortran keeps a stream in an integer.
  acc_set_cuda_stream(Call.integer(Async), reinterpret_cast<void *>(Call.wideInteger(Stream)));
}
