// Plays the part of generated code, on two devices of 256 MiB. They are emulated, or the mock
// driver's, as the program is linked with Emulated.cpp or driver/Mocked.cpp.
#pragma once

#include "gangway/abi.h"

#include <deque>
#include <gtest/gtest.h>
#include <openacc.h>
#include <random>
#include <vector>

namespace gangway::test {

using Items = std::vector<gangway_item>;

extern gangway_module TheModule;

// The kind of device defines these.
extern const gangway_image Image;
extern const unsigned Target;
void *backing(const void *OnDevice);

/// The kernels below, and the slot "global".
extern const gangway_symbol Symbols[];

/// Adds 1 to each of n ints: (int *data, size_t n).
extern gangway_kernel Increment;
/// Adds 5 to a reduction's int: (gangway_result, gangway_finish).
extern gangway_kernel AddFive;
/// Stores the int that the slot "global" leads to: (int *out).
extern gangway_kernel ReadGlobal;

/// What a kernel would see at a device address.
template <typename T> T *onDevice(T *Address) { return static_cast<T *>(backing(Address)); }
/// The device's copy of present data.
template <typename T> T *copyOf(T *Host) {
  return onDevice(static_cast<T *>(acc_deviceptr(static_cast<void *>(Host))));
}

inline std::mt19937 repeatable(unsigned Seed) { return std::mt19937(Seed); }

class Runtime : public testing::Test {
protected:
  Runtime();
  ~Runtime() override { acc_shutdown(acc_device_nvidia); }

  gangway_item section(unsigned Action, void *Base, std::vector<gangway_bound> Bounds,
                       unsigned Modifiers = 0);
  gangway_item ints(unsigned Action, int *Base, gangway_word Lower, gangway_word Length,
                    unsigned Modifiers = 0) {
    return section(Action, Base, {{Lower, Length, sizeof(int), -1}}, Modifiers);
  }
  template <typename T>
  static gangway_item object(unsigned Action, T &Value, unsigned Modifiers = 0) {
    return {"value", Action, Modifiers, static_cast<void *>(&Value), nullptr, sizeof Value};
  }
  static gangway_item pointer(unsigned Action, void *Value) {
    return {"p", Action, GANGWAY_POINTER | GANGWAY_IMPLICIT, Value};
  }

private:
  std::deque<std::vector<gangway_bound>> KeptBounds;
};

/// The directive of that kind at test.c:7.
gangway_site *siteOf(unsigned Construct);
void execute(unsigned Construct, Items List, gangway_word Async = GANGWAY_ASYNC_SYNC);

class DataRegion {
public:
  explicit DataRegion(Items List)
      : Handle(gangway_data_begin(siteOf(GANGWAY_DATA), List.data(), List.size(), nullptr)) {}
  ~DataRegion() { gangway_data_end(&Handle); }

private:
  void *Handle;
};

constexpr gangway_shape OneThread{{1, 1, 1}, 1, 1, 0};

class ComputeRegion {
public:
  explicit ComputeRegion(Items Given, gangway_word Async = GANGWAY_ASYNC_SYNC,
                         gangway_site *Site = siteOf(GANGWAY_PARALLEL))
      : List(std::move(Given)), Clauses{Async} {
    EXPECT_TRUE(gangway_region_begin(&State, Site, List.data(), List.size(), &Clauses));
  }
  ~ComputeRegion() { gangway_region_end(&State); }

  template <typename... Types> void launch(gangway_kernel &Kernel, Types... Values) {
    void *Arguments[] = {static_cast<void *>(&Values)...};
    const unsigned Sizes[] = {sizeof Values...};
    gangway_launch_record Record{&Kernel, OneThread, Arguments, Sizes, sizeof...(Values)};
    (noteArgument(Record, Values), ...);
    gangway_launch(&State, &Record);
  }

  Items List;
  gangway_region State;

private:
  template <typename T> static void noteArgument(gangway_launch_record &Record, const T &Value) {
    if constexpr (std::is_same_v<T, gangway_finish>)
      Record.finish = &Value;
  }

  gangway_queues Clauses;
};

/// `parallel loop ACTION(data[0:count]) async(...)`, adding 1 to each element.
void increment(unsigned Action, int *Data, std::size_t Count,
               gangway_word Async = GANGWAY_ASYNC_SYNC);

/// `parallel reduction(+:sum)`, adding 5 to 0.
int reduce();

} // namespace gangway::test
