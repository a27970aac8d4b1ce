// Devices, their memory, and shutting them down.
#include "Fixture.h"

namespace gangway::test {
namespace {

constexpr std::size_t MiB = std::size_t{1} << 20;

using Devices = Runtime;

TEST_F(Devices, EachHasItsOwnTable) {
  ASSERT_EQ(acc_get_num_devices(acc_device_nvidia), 2);
  int Value = 1;
  acc_set_device_num(1, acc_device_nvidia);
  acc_copyin(&Value, sizeof Value);
  increment(GANGWAY_PRESENT, &Value, 1, 3);
  acc_set_device_num(0, acc_device_nvidia);
  EXPECT_FALSE(acc_is_present(&Value, sizeof Value));
  acc_create(&Value, sizeof Value);
  acc_wait_device(3, 1);
  acc_memcpy_d2d(&Value, &Value, sizeof Value, 0, 1);
  acc_copyout(&Value, sizeof Value);
  EXPECT_EQ(Value, 2);
}

TEST_F(Devices, HostSharesItsMemory) {
  int Value = 1;
  acc_set_device_type(acc_device_host);
  gangway_region Region;
  EXPECT_FALSE(gangway_region_begin(&Region, siteOf(GANGWAY_PARALLEL), nullptr, 0, nullptr));
  EXPECT_EQ(acc_copyin(&Value, sizeof Value), &Value);
  acc_set_device_type(acc_device_default);
  EXPECT_EQ(acc_get_device_type(), acc_device_nvidia);
  EXPECT_FALSE(acc_is_present(&Value, sizeof Value));
}

TEST_F(Devices, FreeMemoryIgnoresTheCache) {
  const std::size_t Before = acc_get_free_memory();
  void *Memory = acc_malloc(1000);
  EXPECT_LE(acc_get_free_memory(), Before - 1000);
  acc_free(Memory);
  EXPECT_EQ(acc_get_free_memory(), Before);
  EXPECT_EQ(acc_malloc(1000), Memory);
}

TEST_F(Devices, CacheIsGivenBackBeforeAnAllocationFails) {
  acc_free(acc_malloc(60 * MiB));
  EXPECT_NE(acc_malloc(200 * MiB), nullptr);
  EXPECT_EQ(acc_malloc(200 * MiB), nullptr);
}

TEST_F(Devices, ShutdownFinishesWorkAndForgetsData) {
  int Value = 1;
  int Kept = 0;
  const std::size_t Before = acc_get_free_memory();
  acc_copyin(&Kept, sizeof Kept);
  increment(GANGWAY_COPY, &Value, 1, 1);
  acc_shutdown(acc_device_nvidia);
  EXPECT_EQ(Value, 2);
  acc_init(acc_device_nvidia);
  EXPECT_FALSE(acc_is_present(&Kept, sizeof Kept));
  EXPECT_EQ(acc_get_free_memory(), Before);
  increment(GANGWAY_COPY, &Value, 1);
  EXPECT_EQ(Value, 3);
}

void exitWithFreedMemoryInFlight() {
  {
    std::vector<int> Freed(MiB);
    increment(GANGWAY_COPY, Freed.data(), MiB, 1);
  }
  std::exit(0);
}

TEST_F(Devices, ExitDropsCopiesInFlight) {
  EXPECT_EXIT(exitWithFreedMemoryInFlight(), testing::ExitedWithCode(0), "^$");
}

} // namespace
} // namespace gangway::test
