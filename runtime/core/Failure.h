// Run-time errors and warnings:
//
//   wind.c:7: error: 'speed[0:n]' (800 bytes at 0x4052a0) is not present on the device
#pragma once

#include "gangway/abi.h"

#include <cstdint>
#include <string>

namespace gangway::runtime {

/// The error conditions of OpenACC 3.4, with the values of acc_error_t.
enum class Error : std::uint8_t {
  Other = 1,
  System,
  Execution,
  DeviceInit,
  DeviceUnavailable = 6,
  DeviceTypeUnavailable,
  WrongDeviceType,
  OutOfMemory,
  NotPresent,
  PartlyPresent,
  Present,
  InvalidArgument,
  InvalidAsync,
  InvalidNullPointer,
  InvalidDataSection,
};

[[gnu::format(printf, 1, 2)]] std::string format(const char *Format, ...);

/// "wind.c:7" for a directive, "acc_copyin" for a routine and "gangway" for neither.
std::string locationOf(const gangway_site *Site);

/// Stops the program at the directive that this thread is executing. `Notes` are whole lines, and
/// `DriverCode` is the CUresult behind the error.
[[noreturn]] void fail(Error Code, const std::string &Message, const std::string &Notes = {},
                       std::size_t DriverCode = 0);
/// For an operation that needs what cudaDeviceReset has destroyed.
[[noreturn]] void failAfterReset();
/// Notes on what may have caused a kernel's fault at that address, which may be null.
std::string explainFault(const void *FaultAddress);

/// Whether this thread is in an error callback. The runtime may then be in the middle of anything,
/// so it must take no lock and wait for no device.
bool isReportingFailure();
/// If that callback has called `exit`, ends the process before a destructor's directive can run.
void finishCallbacksExit();

void warn(const std::string &Message);
/// About the directive that this thread is executing, unless it has had that warning.
void warnOnce(const std::string &Message);

/// The CUDA driver does not survive a fork. After the first of these, the second stops a child.
void noteDriverStarted();
void refuseInheritedDriver();

/// The routine hears the message of an error before the program stops.
void setErrorRoutine(void (*Routine)(char *));

} // namespace gangway::runtime
