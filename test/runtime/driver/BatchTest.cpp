// The small items of one directive share a call to the driver.
#include "../Fixture.h"
#include "MockDriver.h"

#include <algorithm>
#include <array>
#include <cuda.h>

namespace gangway::test {
namespace {

using Batch = Runtime;

TEST_F(Batch, OneCallEachWay) {
  if (CUDA_VERSION < 13000)
    GTEST_SKIP() << "the toolkit has no batches";
  std::array<int, 8> Values{};
  Items List;
  for (int &Value : Values)
    List.push_back(object(GANGWAY_COPY, Value));
  const long Before = mock_cuda::copyCalls();
  {
    ComputeRegion Region(List);
    for (const gangway_item &Item : Region.List)
      Region.launch(Increment, Item.device, std::size_t{1});
  }
  EXPECT_EQ(mock_cuda::copyCalls() - Before, 2);
  EXPECT_EQ(std::ranges::count(Values, 1), Values.size());
}

TEST_F(Batch, AnAttachmentComesAfterTheUploadThatItOverwrites) {
  int Target = 0;
  int *Holder = &Target;
  gangway_item Attached = object(GANGWAY_COPYIN, Target);
  Attached.pointer = reinterpret_cast<void **>(&Holder);
  const DataRegion Region({object(GANGWAY_COPYIN, Holder), Attached});
  EXPECT_EQ(*copyOf(&Holder), copyOf(&Target));
}

} // namespace
} // namespace gangway::test
