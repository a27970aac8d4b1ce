// The ways that transfers take, and the order that queues promise.
#include "Fixture.h"
#include "core/Section.h"

#include <algorithm>
#include <sys/wait.h>

namespace gangway::test {
namespace {

constexpr std::size_t KiB = 1024, MiB = 1024 * KiB;

using Transfer = Runtime;

TEST_F(Transfer, LargeUploadsOfOneDirectiveShareTheRing) {
  std::vector<int> First(MiB, 1);
  std::vector<int> Second(MiB, 2);
  const DataRegion Region(
      {ints(GANGWAY_COPYIN, First.data(), 0, MiB), ints(GANGWAY_COPYIN, Second.data(), 0, MiB)});
  EXPECT_TRUE(std::equal(First.begin(), First.end(), copyOf(First.data())));
  EXPECT_TRUE(std::equal(Second.begin(), Second.end(), copyOf(Second.data())));
}

TEST(Runs, MembersOfRecordsMakeOneEach) {
  std::vector<runtime::Range> Pieces{{8, 12}};
  for (runtime::Address Record = 64; Record < 64 + (100 * 32); Record += 32) {
    Pieces.push_back({Record, Record + 8});
    Pieces.push_back({Record + 16, Record + 20});
  }
  Pieces.push_back({9000, 9008});
  std::vector<std::array<std::size_t, 4>> Found;
  for (const runtime::Runs &Each : runtime::asRuns(Pieces))
    Found.push_back({Each.Host, Each.Bytes, Each.Count, Each.Pitch});
  const decltype(Found) Wanted{{8, 4, 1, 0}, {64, 8, 100, 32}, {80, 4, 100, 32}, {9000, 8, 1, 0}};
  EXPECT_EQ(Found, Wanted);
}

TEST_F(Transfer, SmallItemsMayOverflowTheStagingMemory) {
  constexpr std::size_t Each = 50'000;
  std::vector<int> Values(20 * Each, 1);
  Items List;
  for (std::size_t First = 0; First < Values.size(); First += Each)
    List.push_back(ints(GANGWAY_COPY, &Values[First], 0, Each));
  {
    ComputeRegion Region(List);
    for (const gangway_item &Item : Region.List)
      Region.launch(Increment, Item.device, Each);
  }
  EXPECT_EQ(std::ranges::count(Values, 2), Values.size());
}

TEST_F(Transfer, AsyncWorkIsDeferredAndAnUploadSeesAnEarlierDownload) {
  for (const std::size_t Count : {std::size_t{4}, 2 * MiB}) {
    std::vector<int> Values(Count, 0);
    increment(GANGWAY_COPY, Values.data(), Count, 1);
    increment(GANGWAY_COPY, Values.data(), Count, 1);
    acc_wait_async(1, 2);
    increment(GANGWAY_COPY, Values.data(), Count, 2);
    EXPECT_EQ(Values.back(), 0);
    acc_wait(2);
    EXPECT_EQ(std::ranges::count(Values, 3), Count);
  }
}

TEST_F(Transfer, SmallAsyncUploadsReadTheirSourceAtOnce) {
  constexpr std::size_t Count = 10'000;
  constexpr int Rounds = 20; // More than a queue's own staging memory holds.
  int *OnDevice = static_cast<int *>(acc_malloc(Rounds * Count * sizeof(int)));
  std::vector<int> Source;
  for (int Round = 0; Round < Rounds; ++Round) {
    Source.assign(Count, Round);
    acc_memcpy_to_device_async(OnDevice + (Round * Count), Source.data(), Count * sizeof(int), 1);
  }
  acc_wait(1);
  for (int Round = 0; Round < Rounds; ++Round)
    EXPECT_EQ(onDevice(OnDevice)[(Round * Count) + 1], Round);
}

TEST_F(Transfer, BlockThatAQueueStillUsesIsNotReused) {
  int Busy = 1;
  int Other = 7;
  increment(GANGWAY_COPY, &Busy, 1, 1);
  acc_copyin(&Other, sizeof Other);
  acc_wait(1);
  acc_copyout(&Other, sizeof Other);
  EXPECT_EQ(Busy, 2);
  EXPECT_EQ(Other, 7);
}

TEST_F(Transfer, PollingAloneFinishesAQueue) {
  int Value = 1;
  increment(GANGWAY_COPY, &Value, 1, GANGWAY_ASYNC_NOVAL);
  int Queues[] = {acc_async_sync, acc_get_default_async()};
  EXPECT_EQ(acc_wait_any(2, Queues), 1);
  EXPECT_EQ(Value, 2);
  EXPECT_TRUE(acc_async_test_all());
}

TEST_F(Transfer, WorksInTheChildOfAFork) {
  std::vector<int> Values(MiB, 0);
  increment(GANGWAY_COPY, Values.data(), MiB);
  if (fork() == 0) {
    increment(GANGWAY_COPY, Values.data(), MiB);
    _exit(Values.back());
  }
  int Status = 0;
  wait(&Status);
  EXPECT_EQ(WEXITSTATUS(Status), 2);
}

} // namespace
} // namespace gangway::test
