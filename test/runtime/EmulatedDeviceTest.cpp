// The emulated device's memory and streams, without the core above them.
#include "core/Device.h"
#include "core/Failure.h"

#include <gtest/gtest.h>
#include <thread>

using namespace gangway::runtime;

void gangway::runtime::warn(const std::string &Message) {
  std::fprintf(stderr, "%s\n", Message.c_str());
}

void gangway::runtime::reportDeviceFailure(const std::string &Message, const void * /*Address*/) {
  std::fprintf(stderr, "%s\n", Message.c_str());
  std::_Exit(1);
}

namespace {

class EmulatedDevice : public testing::Test {
protected:
  template <class T> T *allocate(MemoryKind Kind, std::size_t Count = 1) {
    return static_cast<T *>(D->allocate(Kind, Count * sizeof(T)));
  }

  void increment(int &Counter, Stream S) {
    D->callHost([](void *Argument) { ++*static_cast<int *>(Argument); }, &Counter, S);
  }

  double read(const double *Address) {
    D->copy(Direction::ToHost, Pinned, Address, sizeof *Address, First);
    D->synchronize(First);
    return *Pinned;
  }

  std::unique_ptr<Device> D = gangway_emulator_platform()->open(0);
  Stream First = D->createStream(Device::StreamUse::UserWork);
  Stream Second = D->createStream(Device::StreamUse::UserWork);
  double *Pinned = allocate<double>(MemoryKind::Pinned);
};

TEST_F(EmulatedDevice, RunsOnlyTheWorkThatIsWaitedFor) {
  int A = 0, B = 0;
  increment(A, First);
  increment(B, Second);
  EXPECT_EQ(A, 0);
  D->synchronize(Second);
  EXPECT_EQ(A, 0);
  EXPECT_EQ(B, 1);
  D->synchronize(First);
  EXPECT_EQ(A, 1);
}

TEST_F(EmulatedDevice, WaitsForTheRecordThatWasLatestAtTheTime) {
  int Counter = 0;
  Event E = D->createEvent(Device::EventUse::Ordering);
  increment(Counter, First);
  D->record(E, First);
  D->waitFor(E, Second);
  increment(Counter, First);
  D->record(E, First);
  D->destroyEvent(E);
  D->synchronize(Second);
  EXPECT_EQ(Counter, 1);
  D->destroyStream(First);
  EXPECT_EQ(Counter, 2);
}

TEST_F(EmulatedDevice, PollsAloneFinishTheWork) {
  int Counter = 0;
  Event E = D->createEvent(Device::EventUse::Ordering);
  EXPECT_TRUE(D->isDone(E));
  increment(Counter, First);
  D->record(E, First);
  D->waitFor(E, Second);
  increment(Counter, Second);
  EXPECT_FALSE(D->isIdle(Second));
  while (!D->isIdle(Second)) {
  }
  EXPECT_EQ(Counter, 2);
  D->destroyEvent(E);
}

TEST_F(EmulatedDevice, ServesSeveralHostThreads) {
  int Counter = 0;
  auto Work = [&] {
    for (int Round = 0; Round < 1000; ++Round) {
      increment(Counter, First);
      D->isIdle(First);
    }
  };
  std::thread Other(Work);
  Work();
  Other.join();
  D->synchronize(First);
  EXPECT_EQ(Counter, 2000);
}

TEST_F(EmulatedDevice, MemoryIsFinite) {
  std::size_t Free = D->freeMemory();
  EXPECT_EQ(D->allocate(MemoryKind::Device, Free + 1), nullptr);
  void *Block = D->allocate(MemoryKind::Device, 1000);
  EXPECT_EQ(D->freeMemory(), Free - 1000);
  D->deallocate(MemoryKind::Device, Block);
  EXPECT_EQ(D->freeMemory(), Free);
}

TEST_F(EmulatedDevice, NewAndDiscardedMemoryIsPoison) {
  for (std::size_t Count : {std::size_t{10}, std::size_t{600} << 20}) {
    auto *Block = allocate<double>(MemoryKind::Device, Count);
    double *Last = Block + Count - 1;
    EXPECT_GT(read(Last), 1e127);
    D->zero(Last, sizeof *Last, First);
    EXPECT_EQ(read(Last), 0);
    D->discard(Block, Count * sizeof *Block, First);
    EXPECT_GT(read(Last), 1e127);
  }
}

TEST_F(EmulatedDevice, KnowsTheKindOfAnInnerAddress) {
  for (MemoryKind Kind : {MemoryKind::Device, MemoryKind::Pinned, MemoryKind::Managed})
    EXPECT_EQ(D->kindOf(allocate<int>(Kind, 10) + 9), Kind);
  EXPECT_EQ(D->kindOf(&First), MemoryKind::Pageable);
}

TEST_F(EmulatedDevice, TheHostCannotTouchDeviceMemory) {
  volatile int *Block = allocate<int>(MemoryKind::Device);
  EXPECT_DEATH(*Block = 1, "");
}

TEST_F(EmulatedDevice, RefusesACopyPastTheEnd) {
  auto *Block = allocate<float>(MemoryKind::Device);
  EXPECT_DEATH(D->copy(Direction::ToDevice, Block, Pinned, 8, First), "within device memory");
}

} // namespace
