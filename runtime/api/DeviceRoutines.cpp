// The routines of openacc.h that count, choose and describe devices.
#include "core/Runtime.h"

#include <openacc.h>
#include <set>
#include <unistd.h>

using namespace gangway::runtime;

namespace {

/// Empty if there is no device of the type.
std::optional<DeviceType> typeOf(acc_device_t Type) {
  switch (Type) {
  case acc_device_default:
    return defaultDeviceType();
  case acc_device_current:
    return currentDeviceType();
  case acc_device_host:
    return DeviceType::Host;
  case acc_device_not_host:
  case acc_device_nvidia:
    return DeviceType::Nvidia;
  default:
    return std::nullopt;
  }
}

DeviceChoice choiceOf(acc_device_t Type, std::optional<gangway_word> Number = std::nullopt) {
  if (Type == acc_device_none || Type == acc_device_current)
    return {std::nullopt, Number};
  // If the default is a GPU that is not there, opening it says why.
  if (Type == acc_device_default)
    return {defaultDeviceType().value_or(DeviceType::Nvidia), Number};
  if (!typeOf(Type))
    fail(Error::DeviceTypeUnavailable,
         format("there is no device of type %d; the types are acc_device_nvidia and "
                "acc_device_host",
                Type));
  return {typeOf(Type), Number};
}

std::size_t hostBytes(int Pages) {
  return static_cast<std::size_t>(sysconf(Pages)) * sysconf(_SC_PAGESIZE);
}

bool namesHost(int Number, acc_device_t Type) {
  return typeOf(Type) == DeviceType::Host && (Number == 0 || Type == acc_device_current);
}

/// The number of the GPU that the arguments name; empty if they name none.
std::optional<unsigned> gpuNamed(int Number, acc_device_t Type) {
  if (Type == acc_device_current)
    Number = static_cast<int>(currentDeviceNumber());
  if (typeOf(Type) != DeviceType::Nvidia || Number < 0 || Number >= static_cast<int>(gpuCount()))
    return std::nullopt;
  return Number;
}

std::size_t freeMemoryOf(unsigned Gpu) {
  if (isReportingFailure()) {
    const ThreadState &Thread = thisThread();
    const bool IsOpen = Thread.Current && Thread.Generation == RuntimeGeneration;
    return IsOpen && Thread.Current->Number == Gpu ? Thread.Current->Dev.freeMemory() : 0;
  }
  const DeviceVisit Visit(Gpu);
  Context &C = contextOf(Gpu);
  const DeviceLock Lock(C.Lock);
  return C.Memory.freeMemory();
}

/// Text that lasts until the program ends.
const char *keep(const std::string &Text) {
  static std::mutex Lock;
  static auto *Kept = new std::set<std::string>;
  const std::lock_guard Guard(Lock);
  return Kept->insert(Text).first->c_str();
}

} // namespace

int acc_get_num_devices(acc_device_t Type) {
  enterRoutine(__func__);
  const auto Resolved = typeOf(Type);
  if (!Resolved)
    return 0;
  return Resolved == DeviceType::Host ? 1 : static_cast<int>(gpuCount());
}

void acc_set_device_type(acc_device_t Type) {
  enterRoutine(__func__);
  selectDevice(choiceOf(Type));
}

acc_device_t acc_get_device_type() {
  const auto Type = currentDeviceType();
  if (!Type)
    return acc_device_none;
  return Type == DeviceType::Host ? acc_device_host : acc_device_nvidia;
}

void acc_set_device_num(int Number, acc_device_t Type) {
  enterRoutine(__func__);
  selectDevice(choiceOf(Type, Number));
}

int acc_get_device_num(acc_device_t Type) {
  const auto Resolved = typeOf(Type);
  if (!Resolved || (Resolved == DeviceType::Nvidia && gpuCount() == 0))
    return -1;
  return Resolved == DeviceType::Host ? 0 : static_cast<int>(currentDeviceNumber());
}

size_t acc_get_property(int Number, acc_device_t Type, acc_device_property_t Property) {
  enterRoutine(__func__);
  const bool IsHost = namesHost(Number, Type);
  const auto Gpu = gpuNamed(Number, Type);
  if (!IsHost && !Gpu)
    return 0;
  switch (Property) {
  case acc_property_memory:
    return Gpu ? describeGpu(*Gpu).TotalMemory : hostBytes(_SC_PHYS_PAGES);
  case acc_property_free_memory:
    // Programs take a figure other than 0 to mean that data clauses change it.
    return Gpu ? freeMemoryOf(*Gpu) : 0;
  case acc_property_shared_memory_support:
    return IsHost || (programFlags() & GANGWAY_MEMORY_UNIFIED);
  default:
    return 0;
  }
}

const char *acc_get_property_string(int Number, acc_device_t Type, acc_device_property_t Property) {
  enterRoutine(__func__);
  DeviceProperties Properties{"host", "Gangway", "Gangway " GANGWAY_VERSION};
  if (const auto Gpu = gpuNamed(Number, Type))
    Properties = describeGpu(*Gpu);
  else if (!namesHost(Number, Type))
    return nullptr;
  switch (Property) {
  case acc_property_name:
    return keep(Properties.Name);
  case acc_property_vendor:
    return keep(Properties.Vendor);
  case acc_property_driver:
    return keep(Properties.Driver);
  default:
    return nullptr;
  }
}

void acc_init(acc_device_t Type) {
  enterRoutine(__func__, GANGWAY_INIT);
  selectDevice(choiceOf(Type));
}

void acc_init_device(int Number, acc_device_t Type) {
  enterRoutine(__func__, GANGWAY_INIT);
  selectDevice(choiceOf(Type, Number));
}

void acc_shutdown(acc_device_t Type) {
  enterRoutine(__func__);
  shutDown(choiceOf(Type));
}

void acc_shutdown_device(int Number, acc_device_t Type) {
  enterRoutine(__func__);
  shutDown(choiceOf(Type, Number));
}

// In device code the compiler answers the call itself.
int acc_on_device(acc_device_t Type) { return Type == acc_device_host; }

void *acc_get_current_cuda_device() {
  // A CUdevice is the device's number.
  return contextFor(enterRoutine(__func__)) ? pointerTo(currentDeviceNumber()) : nullptr;
}

void *acc_get_current_cuda_context() {
  Context *C = contextFor(enterRoutine(__func__));
  if (!C)
    return nullptr;
  C->shareWithCuda();
  return C->Dev.nativeContext();
}

size_t acc_get_memory() { return acc_get_property(0, acc_device_current, acc_property_memory); }

size_t acc_get_free_memory() {
  return acc_get_property(0, acc_device_current, acc_property_free_memory);
}

void acc_set_error_routine(void (*Routine)(char *)) { setErrorRoutine(Routine); }
