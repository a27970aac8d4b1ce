// Random operations, checked against models too simple to be wrong.
#include "Fixture.h"
#include "core/PresentTable.h"
#include "heap/Pool.h"

#include <algorithm>
#include <random>

namespace gangway::test {
namespace {

using namespace runtime;

std::mt19937 repeatable(unsigned Seed) { return std::mt19937(Seed); }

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

/// Each array belongs to one queue at a time, and changes hands only across a wait.
TEST_F(Runtime, RandomWorkOnQueuesMatchesACount) {
  struct Array {
    std::vector<int> Values;
    int Queue = acc_async_sync, Count = 0, References = 0;
  };
  std::mt19937 Random = repeatable(3);
  std::vector<Array> Arrays(12);
  for (Array &A : Arrays)
    A.Values.resize(Random() % 3 == 0 ? 20'000 : 50);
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
    acc_copyout_finalize(A.Values.data(), A.Values.size() * sizeof(int));
    EXPECT_EQ(std::ranges::count(A.Values, A.Count), A.Values.size());
  }
}

} // namespace
} // namespace gangway::test
