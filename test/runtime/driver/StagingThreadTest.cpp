// Asynchronous transfers on a driver whose queue can fill.
#include "../Fixture.h"
#include "MockDriver.h"

#include <algorithm>
#include <atomic>
#include <sys/wait.h>

namespace gangway::test {
namespace {

constexpr std::size_t MiB = std::size_t{1} << 20;

std::atomic<bool> IsOpen;

/// If the host were held back while the gate is shut, a test would never end.
class StagingThread : public Runtime {
protected:
  static void shutGate(gangway_word Async) {
    IsOpen = false;
    mock_cuda::defineKernel("gate", [](void **) { IsOpen.wait(false); }, {});
    static gangway_kernel Gate{"gate"};
    ComputeRegion({}, Async).launch(Gate, 0);
  }
  static void openGate() {
    IsOpen = true;
    IsOpen.notify_all();
  }
};

TEST_F(StagingThread, TransfersOfAnySizeNeverHoldTheHostBack) {
  constexpr int Rounds = 100;
  for (const std::size_t Count : {10, 30'000, 100'000}) {
    std::vector<int> Values(Count, 0);
    shutGate(1);
    for (int Round = 0; Round < Rounds; ++Round)
      increment(GANGWAY_COPY, Values.data(), Count, 1);
    EXPECT_FALSE(acc_async_test(1));
    EXPECT_EQ(Values.back(), 0);
    openGate();
    acc_wait(1);
    EXPECT_EQ(std::ranges::count(Values, Rounds), Count);
  }
}

TEST_F(StagingThread, OtherQueuesWaitForWorkThatIsHeldBack) {
  std::vector<int> Values(MiB, 5);
  int *OnDevice = static_cast<int *>(acc_malloc(MiB * sizeof(int)));
  shutGate(1);
  acc_memcpy_to_device_async(OnDevice, Values.data(), MiB * sizeof(int), 1);
  acc_wait_async(1, 2);
  ComputeRegion({}, 2).launch(Increment, OnDevice, MiB);
  openGate();
  acc_wait(2);
  EXPECT_EQ(std::count(OnDevice, OnDevice + MiB, 6), MiB);
}

TEST_F(StagingThread, DriverHasAllWorkOnceTheProgramMayUseCudaItself) {
  std::vector<int> Values(MiB, 0);
  increment(GANGWAY_COPY, Values.data(), MiB, 1);
  void *Stream = acc_get_cuda_stream(1);
  increment(GANGWAY_COPY, Values.data(), MiB, 1);
  mock_cuda::synchronize(Stream);
  EXPECT_EQ(std::ranges::count(Values, 2), MiB);
}

TEST_F(StagingThread, StagingMemoryStaysUnder64MiB) {
  std::vector<int> Values(10 * MiB, 0);
  increment(GANGWAY_COPY, Values.data(), Values.size());
  increment(GANGWAY_COPY, Values.data(), 100);
  increment(GANGWAY_COPY, Values.data(), MiB, 1);
  shutGate(1);
  for (int Queue = 2; Queue < 50; ++Queue) {
    acc_wait_async(1, Queue);
    increment(GANGWAY_COPY, &Values[MiB + (Queue * 40'000UL)], 10'000, Queue);
  }
  EXPECT_GT(mock_cuda::pinnedBytes(), 60 * MiB);
  EXPECT_LT(mock_cuda::pinnedBytes(), 64 * MiB);
  openGate();
  acc_wait_all();
  acc_get_cuda_stream(1);
  for (int Queue = 1; Queue < 9; ++Queue)
    increment(GANGWAY_COPY, &Values[Queue * MiB], MiB, Queue);
  EXPECT_LT(mock_cuda::pinnedBytes(), 64 * MiB);
  acc_wait_all();
}

void forkAndUseTheGpu(gangway_word Async) {
  static int Value = 0;
  increment(GANGWAY_COPY, &Value, 1, Async);
  std::fflush(nullptr);
  if (fork() == 0) {
    increment(GANGWAY_COPY, &Value, 1, Async);
    _exit(0);
  }
  int Status = 0;
  wait(&Status);
  increment(GANGWAY_COPY, &Value, 1, Async);
  acc_wait_all();
  std::exit((10 * WEXITSTATUS(Status)) + Value);
}

TEST_F(StagingThread, ChildOfAForkIsRefusedAndItsParentGoesOn) {
  for (const gangway_word Async : {gangway_word{GANGWAY_ASYNC_SYNC}, gangway_word{1}})
    EXPECT_EXIT(forkAndUseTheGpu(Async), testing::ExitedWithCode(12),
                "test.c:7: error: the child of a fork cannot use the GPU");
}

} // namespace
} // namespace gangway::test
