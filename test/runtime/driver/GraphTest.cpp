// A chain of launches that keeps coming back goes to the driver as one graph.
#include "../Fixture.h"
#include "MockDriver.h"

#include <array>

namespace gangway::test {
namespace {

class Graph : public Runtime {
protected:
  static constexpr int Steps = 600;

  /// Runs one stretch, whose regions take turns at the two halves of an array, with a count that
  /// keeps changing. Returns how many graphs were launched.
  long step() {
    std::array<int, 14> Values{}, Expected{};
    const long Before = mock_cuda::graphLaunches();
    {
      const DataRegion Region({object(GANGWAY_COPY, Values)});
      gangway_elision_begin();
      for (std::size_t Step = 0; Step < Steps; ++Step) {
        const std::size_t First = Step % 2 * 7, Count = Step % 7 + 1;
        increment(GANGWAY_PRESENT, &Values[First], Count);
        for (std::size_t Index = First; Index < First + Count; ++Index)
          ++Expected[Index];
      }
      gangway_elision_end(nullptr);
    }
    EXPECT_EQ(Values, Expected);
    return mock_cuda::graphLaunches() - Before;
  }
};

TEST_F(Graph, ALoopThatRunsOnceGetsNewArguments) { EXPECT_GT(step(), Steps / 30); }

TEST_F(Graph, ArgumentsThatComeBackAreNotSetAgain) {
  for (int Sweep = 0; Sweep < 20; ++Sweep)
    step();
  const long Before = mock_cuda::graphUpdates();
  EXPECT_GT(step(), Steps / 30);
  EXPECT_EQ(mock_cuda::graphUpdates(), Before);
}

TEST_F(Graph, ScratchIsLookedUpOnceUntilItsAddressMayChangeHands) {
  int Scratch = 0;
  const auto Lookups = [&] {
    const long Before = mock_cuda::addressLookups();
    const DataRegion Region({object(GANGWAY_CREATE, Scratch)});
    return mock_cuda::addressLookups() - Before;
  };
  gangway_elision_begin();
  EXPECT_GT(Lookups(), 0);
  EXPECT_EQ(Lookups(), 0);
  acc_free(acc_malloc(1));
  EXPECT_GT(Lookups(), 0);
  gangway_elision_end(nullptr);
  gangway_elision_begin();
  EXPECT_GT(Lookups(), 0);
  gangway_elision_end(nullptr);
}

class Burst : public Runtime {
protected:
  static constexpr int Steps = 203;

  /// Has the device finish what it has been given, as the program's own CUDA code might, and
  /// returns how many launches that was. The mock's memory is the host's.
  int launched() const {
    mock_cuda::synchronizeDevice();
    return *OnDevice;
  }

  void begin() {
    OnDevice = static_cast<int *>(acc_copyin(&Value, sizeof Value));
    gangway_burst_begin();
    for (int Step = 0; Step < Steps; ++Step)
      increment(GANGWAY_PRESENT, &Value, 1, /*Async=*/1);
    EXPECT_LT(launched(), Steps);
  }

  void end() {
    gangway_burst_end(nullptr);
    EXPECT_EQ(launched(), Steps);
    acc_wait_all();
    acc_delete(&Value, sizeof Value);
  }

  int Value = 0, *OnDevice = nullptr;
};

TEST_F(Burst, ItsLaunchesGoAsGraphsAndAllHaveStartedAtItsEnd) {
  const long Before = mock_cuda::graphLaunches();
  begin();
  end();
  EXPECT_GT(mock_cuda::graphLaunches(), Before);
}

TEST_F(Burst, APauseStartsWhatIsHeld) {
  begin();
  const gangway_depths Depths = gangway_elision_pause();
  EXPECT_EQ(launched(), Steps);
  gangway_elision_resume(&Depths);
  end();
}

TEST_F(Burst, ADirectiveOnAnotherQueueStartsWhatIsHeld) {
  begin();
  int Other = 0;
  increment(GANGWAY_COPY, &Other, 1);
  EXPECT_EQ(launched(), Steps);
  end();
}

TEST_F(Graph, NoneOutlivesAShutdown) {
  step();
  acc_shutdown(acc_device_nvidia);
  EXPECT_EQ(mock_cuda::liveObjects(), 0);
  EXPECT_GT(step(), 0);
}

TEST_F(Graph, NoneGoesToAStreamThatTheProgramHas) {
  acc_get_cuda_stream(acc_async_sync);
  EXPECT_EQ(step(), 0);
}

} // namespace
} // namespace gangway::test
