// Addresses for data that is absent but that a kernel may never touch. If it does, it faults, and
// the address tells which variable it wanted.
#pragma once

#include "core/Device.h"

namespace gangway::runtime {

class Traps {
public:
  explicit Traps(Device &Dev) : Dev(Dev) {}

  /// `Name` is copied, and belongs to the directive that this thread is executing. `Host` is
  /// where the data is on the host. A part is what a pointer in other data leads to.
  void *addressFor(const char *Name, const void *Host, bool IsPart = false);

private:
  Device &Dev;
  char *Range = nullptr;
};

/// Notes that name the variable behind a fault. With no address, they name every candidate.
std::string explainTraps(const void *FaultAddress);

} // namespace gangway::runtime
