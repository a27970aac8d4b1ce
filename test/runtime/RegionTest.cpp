// What compute regions get from the runtime: values, results, scratch and globals.
#include "Fixture.h"

#include <malloc.h>

namespace gangway::test {
namespace {

class Compute : public Runtime {
protected:
  ~Compute() override { gangway_unregister_module(&WithGlobal); }

  static void reduce(ComputeRegion &Region) {
    Region.launch(AddFive, gangway_region_result(&Region.State, 0),
                  gangway_region_finish(&Region.State));
  }

  void declare(unsigned Kind) {
    Global = {"Variable", Kind, 0, &Variable, 0, sizeof Variable, "global"};
    gangway_register_module(&WithGlobal);
  }

  void readGlobal(int &Seen, gangway_word Async = GANGWAY_ASYNC_SYNC) {
    ComputeRegion Region({object(GANGWAY_COPYOUT, Seen)}, Async, &Site);
    Region.launch(Reader, Region.List[0].device);
  }

  int Variable = 3;
  gangway_global Global{};
  gangway_module WithGlobal{GANGWAY_ABI_VERSION, TheModule.flags, "global.c",
                            TheModule.image,     &Global,         1};
  gangway_site Site{&WithGlobal, "global.c", "work", 1, GANGWAY_PARALLEL};
  gangway_kernel Reader = ReadGlobal;
};

TEST_F(Compute, ResultsOfSeveralKernelsAddUpInMappedMemory) {
  int Sum = 100;
  {
    ComputeRegion Region({object(GANGWAY_COPY, Sum, GANGWAY_RESULT)});
    EXPECT_FALSE(acc_is_present(&Sum, sizeof Sum));
    reduce(Region);
    reduce(Region);
  }
  EXPECT_EQ(Sum, 110);
}

TEST_F(Compute, LaunchRecordCanBeIssuedAgainInALaterRegion) {
  std::size_t Count = 1;
  void *OnDevice = acc_copyin(&Variable, sizeof Variable);
  void *Arguments[] = {static_cast<void *>(&OnDevice), &Count};
  const unsigned Sizes[] = {sizeof OnDevice, sizeof Count};
  const gangway_launch_record Record{&Increment, OneThread, Arguments, Sizes, 2};
  for (int Round = 0; Round < 2; ++Round) {
    ComputeRegion Region({});
    gangway_launch(&Region.State, &Record);
  }
  EXPECT_EQ(*copyOf(&Variable), 5);
}

TEST_F(Compute, ResultKeepsItsValueIfNothingIsLaunched) {
  int Sum = 100;
  {
    const ComputeRegion Empty({object(GANGWAY_COPY, Sum, GANGWAY_RESULT)});
  }
  EXPECT_EQ(Sum, 100);
}

TEST_F(Compute, PresentResultStaysOnTheDevice) {
  int Sum = 100;
  const DataRegion Outer({object(GANGWAY_COPYIN, Sum)});
  {
    ComputeRegion Region({object(GANGWAY_COPY, Sum, GANGWAY_RESULT)});
    reduce(Region);
  }
  EXPECT_EQ(Sum, 100);
  EXPECT_EQ(*copyOf(&Sum), 105);
}

TEST_F(Compute, AsyncResultsDoNotBlock) {
  int Sum = 100;
  for (int Times = 0; Times < 2; ++Times) {
    ComputeRegion Region({object(GANGWAY_COPY, Sum, GANGWAY_RESULT)}, 1);
    reduce(Region);
  }
  EXPECT_EQ(Sum, 100);
  acc_wait(1);
  EXPECT_EQ(Sum, 110);
}

TEST_F(Compute, FirstprivateIsCopiedAtOnceAndNotPresent) {
  std::vector<int> Source(100'000, 4);
  ComputeRegion Region({ints(GANGWAY_FIRSTPRIVATE, Source.data(), 10, 90'000)}, 1);
  Source.assign(Source.size(), 0);
  EXPECT_FALSE(acc_is_present(&Source[10], 1));
  int Seen = 0;
  gangway_region_read(&Region.State, &Seen, static_cast<int *>(Region.List[0].device) + 90'009,
                      sizeof Seen);
  EXPECT_EQ(Seen, 4);
}

TEST_F(Compute, ValueMayComeFromTheDevice) {
  int Bound = 1;
  const DataRegion Outer({object(GANGWAY_COPYIN, Bound)});
  increment(GANGWAY_PRESENT, &Bound, 1, 1);
  int FromHost = 0;
  int FromDevice = 0;
  Items List{object(GANGWAY_VALUE, Bound), object(GANGWAY_VALUE, Bound, GANGWAY_PREFER_DEVICE)};
  List[0].device = &FromHost;
  List[1].device = &FromDevice;
  const ComputeRegion Region(List, 1);
  EXPECT_EQ(FromHost, 1);
  EXPECT_EQ(FromDevice, 2);
}

TEST_F(Compute, ScratchIsSharedWithinAQueueButNotAcrossQueues) {
  const auto ScratchOn = [](gangway_word Async) {
    ComputeRegion Region({}, Async);
    void *Scratch = gangway_region_scratch(&Region.State, 1000);
    Region.launch(Increment, Scratch, std::size_t{1});
    return Scratch;
  };
  void *First = ScratchOn(1);
  EXPECT_EQ(ScratchOn(1), First);
  EXPECT_NE(ScratchOn(2), First);
}

TEST_F(Compute, UndeclaredGlobalHasTheHostsValueAtEachLaunch) {
  declare(GANGWAY_GLOBAL_UNDECLARED);
  int Before = 0;
  int After = 0;
  readGlobal(Before, 1);
  Variable = 4;
  readGlobal(After, 2);
  acc_wait(2);
  acc_wait(1);
  EXPECT_EQ(Before, 3);
  EXPECT_EQ(After, 4);
}

TEST_F(Compute, DeclaredGlobalIsPresentUntilItsModuleGoes) {
  declare(GANGWAY_GLOBAL_COPYIN);
  increment(GANGWAY_COPY, &Variable, 1);
  int Seen = 0;
  readGlobal(Seen);
  EXPECT_EQ(Seen, 4);
  EXPECT_EQ(Variable, 3);
  gangway_unregister_module(&WithGlobal);
  EXPECT_FALSE(acc_is_present(&Variable, 1));
}

TEST_F(Compute, LinkedGlobalFollowsItsDataClause) {
  declare(GANGWAY_GLOBAL_LINK);
  EXPECT_FALSE(acc_is_present(&Variable, 1));
  const DataRegion Outer({object(GANGWAY_COPYIN, Variable)});
  Variable = 0;
  int Seen = 0;
  readGlobal(Seen);
  EXPECT_EQ(Seen, 3);
}

TEST_F(Compute, AMillionRegionsTakeNoMoreMemory) {
  int Value = 0;
  const auto Run = [&](int Times) {
    while (Times-- > 0)
      increment(GANGWAY_COPY, &Value, 1);
    return mallinfo2().uordblks;
  };
  const std::size_t Before = Run(1000);
  EXPECT_LT(Run(1'000'000), Before + 20'000);
  EXPECT_EQ(Value, 1'001'000);
}

} // namespace
} // namespace gangway::test
