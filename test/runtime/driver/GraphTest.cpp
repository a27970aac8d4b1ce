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
