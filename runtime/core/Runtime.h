// The state of the whole process: which modules there are, which devices are open, and which one
// each thread uses. It is made on first use and never destroyed, so static constructors and
// destructors may run directives.
#pragma once

#include "core/Context.h"
#include "core/Thread.h"

#include <atomic>
#include <optional>

namespace gangway::runtime {

/// Advances when a module or a device comes or goes, so that each thread looks again.
inline constinit std::atomic<std::uint64_t> RuntimeGeneration = 1;

Context *chooseContext();

/// This thread's device, opened if need be; null if that is the host.
inline Context *currentContext() {
  const ThreadState &Thread = thisThread();
  return Thread.Generation == RuntimeGeneration.load(std::memory_order_acquire) ? Thread.Current
                                                                                : chooseContext();
}

/// For a program that calls CUDA itself, and so may have switched to another GPU or reset this one.
Context *rejoin(Context &C);

/// The device on which a directive or routine acts; null for the host.
inline Context *contextFor(const gangway_site *Site) {
  thisThread().Site = Site;
  if (gangway_module *Module = Site->module) {
    if (!std::atomic_ref(Module->state).load(std::memory_order_acquire))
      gangway_register_module(Module);
    if (!(Module->flags & (GANGWAY_TARGET_GPU | GANGWAY_TARGET_EMULATOR)))
      return nullptr;
  }
  Context *C = currentContext();
  return C && C->isBesideCuda() ? rejoin(*C) : C;
}

/// Surrounds work on a GPU that may not be the thread's current one, as in
/// `acc_get_property(1, ...)`. At its end the program's own CUDA calls go where they should again.
class DeviceVisit {
public:
  explicit DeviceVisit(gangway_word Number);
  ~DeviceVisit();
  DeviceVisit(const DeviceVisit &) = delete;
  DeviceVisit &operator=(const DeviceVisit &) = delete;

private:
  const std::optional<unsigned> OuterNumber;
  void *const EarlierContext;
};

/// A GPU by its number, opened if need be. Stops the program if there is no such device.
Context &contextOf(gangway_word Number);

// These open no device, and take no lock once the driver has started.
unsigned gpuCount();
DeviceProperties describeGpu(unsigned Number);
/// Empty if the program needs a GPU and there is none.
std::optional<DeviceType> currentDeviceType();
std::optional<DeviceType> defaultDeviceType();
unsigned currentDeviceNumber();
/// The gangway_module_flags of all modules together.
unsigned programFlags();

/// Which devices an init, shutdown or set names. What is empty stays as it is.
struct DeviceChoice {
  std::optional<DeviceType> Type;
  std::optional<gangway_word> Number; ///< The default one if it is negative.
};

/// Makes the device this thread's current one, and opens it.
void selectDevice(const DeviceChoice &Choice);
/// With no number, closes every device of the type.
void shutDown(const DeviceChoice &Choice);
void setDefaultQueue(gangway_word Async);

} // namespace gangway::runtime
