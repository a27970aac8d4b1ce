// The runtime in a program that has CUDA work, streams and contexts of its own.
#include "../Fixture.h"
#include "MockDriver.h"

#include <future>
#include <thread>

#define EXPECT_NORMAL_END(Statement) EXPECT_EXIT((Statement, std::exit(0)), testing::ExitedWithCode(0), "^$")

namespace gangway::test {
namespace {

class BesideCuda : public Runtime {
protected:
  ~BesideCuda() override { acc_set_device_num(0, acc_device_nvidia); }

  int A[64] = {}, B[64] = {};
};

/// Stands for a library call that goes on until this ends.
class LongCall {
public:
  explicit LongCall(void *Stream) {
    mock_cuda::enqueue(Stream, [Ended = End.get_future().share()] { Ended.wait(); });
  }
  ~LongCall() { End.set_value(); }

private:
  std::promise<void> End;
};

TEST_F(BesideCuda, DeletedBlockIsNotReusedWhileAnExposedStreamIsAtWork) {
  void *Own = mock_cuda::createStream();
  acc_set_cuda_stream(3, Own);
  for (const int Queue : {1, 3}) {
    void *Stream = acc_get_cuda_stream(Queue);
    acc_clear_freelists();
    void *Block = acc_create(A, sizeof A);
    acc_wait_all();
    {
      const LongCall Reading(Stream);
      acc_delete_async(A, sizeof A, Queue);
      acc_create_async(B, sizeof B, 2);
      EXPECT_NE(acc_deviceptr(B), Block);
    }
    acc_wait_all();
    EXPECT_EQ(acc_create(A, sizeof A), Block);
    acc_delete(A, sizeof A);
    acc_delete(B, sizeof B);
  }
  mock_cuda::destroyStream(Own);
}

TEST_F(BesideCuda, FreedBlockIsNotReusedEither) {
  void *Block = acc_malloc(256);
  const LongCall Reading(acc_get_cuda_stream(1));
  acc_free(Block);
  EXPECT_NE(acc_malloc(256), Block);
}

TEST_F(BesideCuda, BlockIsReusedOnceTheProgramHasWaitedForTheStreamItself) {
  void *Stream = acc_get_cuda_stream(1);
  void *Block = acc_create(A, sizeof A);
  acc_delete_async(A, sizeof A, 1);
  mock_cuda::synchronize(Stream);
  EXPECT_EQ(acc_create(B, sizeof B), Block);
}

TEST_F(BesideCuda, WorkOnTheProgramsStreamNeverHoldsTheHostBack) {
  void *Own = mock_cuda::createStream();
  acc_set_cuda_stream(1, Own);
  void *Block = acc_create(A, sizeof A);
  acc_delete(A, sizeof A);
  EXPECT_EQ(acc_create(A, sizeof A), Block);
  const LongCall Held(Own);
  for (int Round = 0; Round < 20; ++Round) {
    acc_create_async(B, sizeof B, 2);
    acc_delete_async(B, sizeof B, 2);
  }
  acc_wait_all_async(2);
  EXPECT_FALSE(acc_async_test(2));
  mock_cuda::destroyStream(Own);
}

/// The program may wait with CUDA's call, which the runtime does not see.
void useStreamAndDestroyIt(int *Data, int Queue) {
  void *Own = mock_cuda::createStream();
  acc_set_cuda_stream(Queue, Own);
  increment(GANGWAY_PRESENT, Data, 64, Queue);
  mock_cuda::synchronize(Own);
  mock_cuda::destroyStream(Own);
}

TEST_F(BesideCuda, DestroyedStreamIsNeverTouched) {
  acc_copyin(A, sizeof A);
  const std::vector<std::function<void()>> Sequels = {
      [] { acc_wait_all(); }, [] { acc_wait_all_async(2); },
      [&] { increment(GANGWAY_COPY, B, 64, 1 + 256); },
      [&] {
        for (int Round = 0; Round < 20; ++Round) {
          acc_create(B, sizeof B);
          acc_delete(B, sizeof B);
        }
        acc_clear_freelists();
      },
      [] {}};
  for (const auto &Next : Sequels) {
    useStreamAndDestroyIt(A, 1);
    Next();
  }
  acc_copyout(A, sizeof A);
  EXPECT_EQ(A[63], Sequels.size());
  EXPECT_NORMAL_END((acc_copyin(A, sizeof A), useStreamAndDestroyIt(A, 1)));
}

TEST_F(BesideCuda, DataCanBeDeletedOnceTheSynchronousQueuesStreamIsDestroyed) {
  acc_copyin(A, sizeof A);
  useStreamAndDestroyIt(A, acc_async_sync);
  acc_delete(A, sizeof A);
  EXPECT_FALSE(acc_is_present(A, sizeof A));
}

void enqueueSlowStore(void *Stream, int &Flag) {
  mock_cuda::enqueue(Stream, [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    Flag = 1;
  });
}

TEST_F(BesideCuda, WaitForAllCoversTheProgramsWorkOnItsStream) {
  void *Own = mock_cuda::createStream();
  acc_set_cuda_stream(1, Own);
  enqueueSlowStore(Own, A[0]);
  acc_wait_all();
  EXPECT_EQ(A[0], 1);
  mock_cuda::destroyStream(Own);
}

void waitWithAsyncIgnored() {
  setenv("GANGWAY_ACC_SYNCHRONOUS", "1", /*overwrite=*/1);
  int Flag = 0;
  enqueueSlowStore(acc_get_cuda_stream(1), Flag);
  acc_wait(1);
  std::exit(Flag == 1 ? 0 : 2);
}

TEST_F(BesideCuda, WaitCoversTheProgramsWorkWhereAsyncIsIgnored) {
  EXPECT_NORMAL_END(waitWithAsyncIgnored());
}

void workAndReset(int *Data) {
  acc_get_cuda_stream(1);
  increment(GANGWAY_COPY, Data, 64, 1);
  acc_wait(1);
  mock_cuda::resetDevice();
}

TEST_F(BesideCuda, ResetMayBeFollowedByTheEnd) {
  EXPECT_NORMAL_END(workAndReset(A));
  EXPECT_NORMAL_END((workAndReset(A), acc_shutdown(acc_device_nvidia)));
  EXPECT_NORMAL_END((acc_copyin(B, sizeof B), workAndReset(A), acc_delete(B, sizeof B)));
  EXPECT_NORMAL_END((DataRegion({object(GANGWAY_COPYIN, B)}), workAndReset(A)));
}

TEST_F(BesideCuda, ResetLeavesTheReports) {
  EXPECT_EXIT((setenv("GANGWAY_ACC_TIME", "1", 1), workAndReset(A), std::exit(0)),
              testing::ExitedWithCode(0), "kernel increment launched 1 time");
}

TEST_F(BesideCuda, DeviceWithNoDataIsOpenedAgainAfterAReset) {
  EXPECT_EXIT((workAndReset(A), workAndReset(A), std::exit(A[0])), testing::ExitedWithCode(2),
              "^$");
}

TEST_F(BesideCuda, DataThatAResetHasDestroyedIsNamedAsGone) {
  const auto Reset = [&] { acc_copyin(B, sizeof B), workAndReset(A); };
  const char *Gone = "error: the program has reset the GPU";
  EXPECT_EXIT((Reset(), acc_copyout(B, sizeof B)), testing::ExitedWithCode(1), Gone);
  EXPECT_EXIT((Reset(), increment(GANGWAY_PRESENT, B, 64)), testing::ExitedWithCode(1), Gone);
  EXPECT_EXIT((DataRegion({object(GANGWAY_COPY, B)}), workAndReset(A)), testing::ExitedWithCode(1),
              Gone);
  EXPECT_NORMAL_END((Reset(), acc_shutdown(acc_device_nvidia), increment(GANGWAY_COPY, B, 64)));
}

TEST_F(BesideCuda, WorkOnAnotherGpuLeavesTheContextOnTheCurrentOne) {
  acc_set_device_num(0, acc_device_nvidia);
  acc_create(A, sizeof A);
  std::optional<DataRegion> OnTheOther(std::in_place, Items{object(GANGWAY_COPY, B)});
  acc_set_device_num(1, acc_device_nvidia);
  acc_create(A, sizeof A);
  const gangway_queues OtherQueues{GANGWAY_ASYNC_SYNC, GANGWAY_WAIT_ALL, nullptr, 1, 0};
  const std::vector<std::function<void()>> Calls = {
      [&] { OnTheOther.reset(); },
      [] { acc_get_property(0, acc_device_nvidia, acc_property_free_memory); },
      [&] { acc_memcpy_d2d_async(A, A, sizeof A, 1, 0, 1); },
      [] { acc_async_test_device(1, 0); },
      [&] { gangway_execute(siteOf(GANGWAY_WAIT), nullptr, 0, &OtherQueues); },
      [&] { acc_memcpy_d2d_async(A, A, sizeof A, 1, 0, 1), acc_wait_all_device(0); },
      [] { acc_shutdown_device(0, acc_device_nvidia); }};
  for (const auto &Call : Calls) {
    Call();
    EXPECT_EQ(mock_cuda::currentDevice(), 1) << "after call " << &Call - Calls.data();
  }
}

TEST_F(BesideCuda, AskingAboutAnotherGpuChoosesNone) {
  std::thread([] {
    EXPECT_NE(acc_get_property(1, acc_device_nvidia, acc_property_free_memory), 0U);
    EXPECT_EQ(mock_cuda::currentDevice(), -1);
  }).join();
}

TEST_F(BesideCuda, EntryPointWithNoWorkStillSetsTheContext) {
  acc_create(A, sizeof A);
  acc_deviceptr(A);
  mock_cuda::setDevice(1);
  acc_is_present(A, sizeof A);
  EXPECT_EQ(mock_cuda::currentDevice(), 0);
  std::thread([&] {
    acc_is_present(A, sizeof A);
    EXPECT_EQ(mock_cuda::currentDevice(), 0);
  }).join();
}

/// Exits with the number of waits that a reduction and a region in a stretch have made.
void countWaitsWithNoConcurrentAccess(int *Data) {
  setenv("MOCK_CUDA_NO_CONCURRENT_MANAGED", "1", /*overwrite=*/1);
  acc_create(Data, sizeof *Data);
  const long Before = mock_cuda::waitCalls();
  if (reduce() != 5)
    std::exit(100);
  gangway_elision_begin();
  increment(GANGWAY_PRESENT, Data, 1);
  std::exit(static_cast<int>(mock_cuda::waitCalls() - Before));
}

TEST_F(BesideCuda, DriverSeesEachKernelEndWhereManagedMemoryNeedsThat) {
  EXPECT_EXIT(countWaitsWithNoConcurrentAccess(A), testing::ExitedWithCode(2), "");
}

} // namespace
} // namespace gangway::test
