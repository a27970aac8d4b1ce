// Random operations, checked against models too simple to be wrong.
#include "Fixture.h"
#include "core/PresentTable.h"
#include "heap/Pool.h"

#include <algorithm>
#include <random>

namespace gangway::test {
namespace {

using namespace runtime;

TEST(Model, PresentTableAgreesWithAnArrayOfOwners) {
  std::mt19937 Random = repeatable(1);
  const auto Table = std::make_unique<PresentTable>();
  std::vector<Mapping *> Owners(600);
  for (int Step = 0; Step < 20'000; ++Step) {
    const Address Begin = 1 + (Random() % 500);
    const Range R{Begin, Begin + 1 + (Random() % 20)};
    const std::span Covered(&Owners[R.Begin], R.bytes());
    const auto First = std::ranges::find_if(Covered, [](Mapping *M) { return M != nullptr; });
    Mapping *Lowest = First == Covered.end() ? nullptr : *First;
    ASSERT_EQ(Table->findOverlapping(R), Lowest);
    ASSERT_EQ(Table->findContaining(R), Covered.front() == Covered.back() ? Covered[0] : nullptr);
    if (!Lowest) {
      std::ranges::fill(Covered, &Table->insert({.Host = R, .OnDevice = R.Begin, .Base = R.Begin}));
    } else if (Random() % 3 == 0) {
      std::fill_n(&Owners[Lowest->Host.Begin], Lowest->Host.bytes(), nullptr);
      Table->erase(*Lowest);
    }
  }
}

TEST(Model, PoolBlocksAreAlignedAndDisjoint) {
  std::mt19937 Random = repeatable(2);
  const Range Slab{0x10100, 0x10100 + (std::size_t{1} << 30)};
  Pool Blocks;
  Blocks.addSlab(Slab);
  std::vector<Range> Live;
  for (int Step = 0; Step < 20'000; ++Step) {
    if (Live.size() > Random() % 200) {
      std::swap(Live[Random() % Live.size()], Live.back());
      ASSERT_TRUE(Blocks.release(Live.back().Begin));
      Live.pop_back();
      continue;
    }
    const std::size_t Bytes = 1 + (Random() % (std::size_t{4} << (Random() % 20)));
    const std::size_t Alignment = std::size_t{16} << (Random() % 9);
    const Address Start = Blocks.allocate(Bytes, Alignment);
    const Range New{Start, Start + Blocks.sizeOf(Start)};
    ASSERT_TRUE(Slab.contains(New) && New.bytes() >= Bytes && Start % Alignment == 0);
    ASSERT_TRUE(std::ranges::none_of(Live, [&](Range Old) { return Old.overlaps(New); }));
    Live.push_back(New);
  }
}

TEST(Model, PoolJoinsFreedNeighbours) {
  Pool Blocks;
  Blocks.addSlab({4096, Address{4} * 4096});
  const std::array Starts{Blocks.allocate(4096, 16), Blocks.allocate(4096, 16),
                          Blocks.allocate(4096, 16)};
  EXPECT_EQ(Blocks.allocate(4096, 16), 0U);
  for (const int Index : {0, 2, 1})
    EXPECT_TRUE(Blocks.release(Starts[Index]));
  EXPECT_FALSE(Blocks.release(Starts[1]));
  EXPECT_EQ(Blocks.allocate(std::size_t{3} * 4096, 16), 4096U);
}

using Blocks = Runtime;

/// More is asked for in all than the device has, so the cache must be given back on the way.
TEST_F(Blocks, AreDisjointAndFailOnlyWhenLiveOnesFillTheDevice) {
  std::mt19937 Random = repeatable(4);
  const std::size_t Total = acc_get_free_memory();
  std::vector<Range> Live;
  std::size_t LiveBytes = 0;
  for (int Step = 0; Step < 400; ++Step) {
    if (Live.size() > Random() % 40) {
      std::swap(Live[Random() % Live.size()], Live.back());
      acc_free(pointerTo(Live.back().Begin));
      LiveBytes -= Live.back().bytes();
      Live.pop_back();
      continue;
    }
    const std::size_t Bytes = Random() % 8 == 0 ? (Total / 4) + (Random() % 3) : 1 + (Random() % 9);
    const Range New = rangeOf(acc_malloc(Bytes), Bytes);
    ASSERT_EQ(New.Begin != 0, Bytes <= Total - LiveBytes);
    if (New.Begin == 0)
      continue;
    ASSERT_TRUE(std::ranges::none_of(Live, [&](Range Old) { return Old.overlaps(New); }));
    Live.push_back(New);
    LiveBytes += Bytes;
    ASSERT_EQ(acc_get_free_memory(), Total - LiveBytes);
  }
}

} // namespace
} // namespace gangway::test
