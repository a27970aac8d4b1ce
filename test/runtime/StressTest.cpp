// What must hold however the device times its work. These run on the emulated device, and also on
// the mock driver under ThreadSanitizer.
#include "Fixture.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <thread>

namespace gangway::test {
namespace {

constexpr std::size_t KiB = 1024, MiB = 1024 * KiB;

using Stress = Runtime;

/// With a prime period, so that a misplaced chunk shows.
std::vector<char> pattern(std::size_t Bytes) {
  std::vector<char> Result(251);
  std::iota(Result.begin(), Result.end(), 1);
  while (Result.size() < Bytes) {
    const std::vector<char> Copy = Result;
    Result.insert(Result.end(), Copy.begin(), Copy.end());
  }
  return Result;
}

void checkRoundTrip(char *Source, std::size_t Bytes, int Async) {
  SCOPED_TRACE(std::to_string(Bytes) + " bytes on queue " + std::to_string(Async));
  char *OnDevice = static_cast<char *>(acc_malloc(Bytes + 5));
  std::vector<char> Back(Bytes + 2, '#');
  acc_memcpy_to_device_async(OnDevice + 5, Source, Bytes, Async);
  acc_memcpy_from_device_async(Back.data() + 1, OnDevice + 5, Bytes, Async);
  if (Async != acc_async_sync)
    acc_wait(Async);
  EXPECT_TRUE(std::equal(Source, Source + Bytes, onDevice(OnDevice) + 5));
  EXPECT_TRUE(std::equal(Source, Source + Bytes, Back.data() + 1));
  EXPECT_EQ(Back.front(), '#');
  EXPECT_EQ(Back.back(), '#');
  acc_free(OnDevice);
}

TEST_F(Stress, SizesAroundEveryThresholdAtOddAlignments) {
  std::vector<char> Source = pattern(41 * MiB);
  for (const int Async : {int{acc_async_sync}, 1}) {
    for (const std::size_t Size :
         {std::size_t{2}, 16 * KiB, 64 * KiB, 128 * KiB, 256 * KiB, 512 * KiB, 4 * MiB})
      for (std::size_t Bytes = Size - 1; Bytes <= Size + 1; ++Bytes)
        checkRoundTrip(Source.data() + 3, Bytes, Async);
    checkRoundTrip(Source.data() + 3, (40 * MiB) + 77, Async);
  }
}

TEST_F(Stress, ManyQueuesShareBuffersAndBlocksSafely) {
  constexpr int Queues = 40;
  constexpr std::size_t Count = 30'000;
  std::vector<int> Values(Queues * Count);
  std::iota(Values.begin(), Values.end(), 0);
  for (int Queue = 0; Queue < Queues; ++Queue)
    increment(GANGWAY_COPY, &Values[Queue * Count], Count, gangway_word{Queue} * 100);
  for (int Queue = Queues - 1; Queue >= 0; --Queue)
    acc_wait(Queue * 100);
  for (std::size_t Index = 0; Index < Values.size(); ++Index)
    ASSERT_EQ(Values[Index], Index + 1);
}

/// Each array belongs to one queue at a time, and changes hands only across a wait.
TEST_F(Stress, RandomWorkOnQueuesMatchesACount) {
  struct Array {
    std::vector<int> Values;
    int Queue = acc_async_sync, Count = 0, References = 0;
  };
  std::mt19937 Random = repeatable(3);
  std::vector<Array> Arrays(12);
  // One size for each way that a transfer can take.
  constexpr std::array Sizes{50, 50, 5'000, 20'000, 50, 70'000};
  for (std::size_t Index = 0; Index < Arrays.size(); ++Index)
    Arrays[Index].Values.resize(Sizes[Index % Sizes.size()]);
  for (int Step = 0; Step < 3000; ++Step) {
    Array &A = Arrays[Random() % Arrays.size()];
    const std::size_t Bytes = A.Values.size() * sizeof(int);
    const unsigned Choice = Random() % 5;
    if (Choice == 0) {
      const int Next = Random() % 7 == 0 ? int{acc_async_sync} : static_cast<int>(Random() % 6);
      acc_wait_async(A.Queue, Next);
      A.Queue = Next;
    } else if (Choice == 1 && A.References < 2) {
      acc_copyin_async(A.Values.data(), Bytes, A.Queue);
      ++A.References;
    } else if (Choice <= 3 && A.References > 0) {
      acc_copyout_async(A.Values.data(), Bytes, A.Queue);
      --A.References;
    } else {
      increment(GANGWAY_COPY, A.Values.data(), A.Values.size(), A.Queue);
      ++A.Count;
    }
  }
  acc_wait_all();
  for (Array &A : Arrays) {
    if (A.References > 0)
      acc_copyout_finalize(A.Values.data(), A.Values.size() * sizeof(int));
    EXPECT_EQ(std::ranges::count(A.Values, A.Count), A.Values.size());
  }
}

TEST_F(Stress, SixteenThreadsShareDataAndDevices) {
  constexpr int Rounds = 30;
  int Shared = 42;
  const auto Work = [&](int Id) {
    acc_set_device_num(Id % 2, acc_device_nvidia);
    std::vector<int> Own(Id < 4 ? 100'000 : 100, 0);
    for (int Round = 0; Round < Rounds; ++Round) {
      const DataRegion Region({object(GANGWAY_COPYIN, Shared)});
      EXPECT_EQ(*copyOf(&Shared), 42);
      increment(GANGWAY_COPY, Own.data(), Own.size());
      increment(GANGWAY_COPY, Own.data(), Own.size(), Id % 3);
      acc_wait(Id % 3);
    }
    EXPECT_EQ(Own.back(), 2 * Rounds);
  };
  std::vector<std::thread> Threads(16);
  for (int Id = 0; std::thread &Thread : Threads)
    Thread = std::thread(Work, Id++);
  for (std::thread &Thread : Threads)
    Thread.join();
  EXPECT_FALSE(acc_is_present(&Shared, sizeof Shared));
}

TEST_F(Stress, ShutdownAndInitAgainWithWorkInFlight) {
  std::vector<int> Values(100'000, 0);
  for (int Round = 1; Round <= 10; ++Round) {
    acc_init(acc_device_nvidia);
    increment(GANGWAY_COPY, Values.data(), Values.size(), Round);
    acc_shutdown(acc_device_nvidia);
    EXPECT_EQ(std::ranges::count(Values, Round), Values.size());
  }
}

void exitWithWorkInFlight() {
  siteOf(GANGWAY_PARALLEL);
  static const struct Last {
    ~Last() {
      int Value = 1;
      increment(GANGWAY_COPY, &Value, 1);
      std::fprintf(stderr, "destructor saw %d\n", Value);
    }
  } ConstructedBeforeTheDeviceOpens;
  static std::array<int, MiB> Values;
  increment(GANGWAY_COPY, Values.data(), MiB, 1);
  std::exit(0);
}

TEST_F(Stress, ExitWithWorkInFlightLetsDestructorsRunDirectives) {
  EXPECT_EXIT(exitWithWorkInFlight(), testing::ExitedWithCode(0), "^destructor saw 2\n$");
}

} // namespace
} // namespace gangway::test
