// A program that is linked as -gpu=managed links it.
#include "gangway/abi.h"

#include <cstring>
#include <gtest/gtest.h>
#include <openacc.h>
#include <thread>

// NOLINTBEGIN(clang-analyzer-unix.Malloc, cppcoreguidelines-no-malloc): malloc is under test.
namespace {

gangway_module Managed{GANGWAY_ABI_VERSION, GANGWAY_TARGET_EMULATOR | GANGWAY_MEMORY_MANAGED,
                       "heap.c"};

class Heap : public testing::Test {
protected:
  Heap() { gangway_register_module(&Managed); }

  static bool isShared(void *Pointer) { return Pointer && acc_deviceptr(Pointer) == Pointer; }
};

TEST_F(Heap, MallocAndNewAreSharedButTheStackIsNot) {
  std::vector<std::vector<int>> Nested(3, std::vector<int>(100));
  EXPECT_TRUE(isShared(Nested[2].data()));
  EXPECT_FALSE(isShared(&Nested));
  void *Aligned = std::aligned_alloc(4096, 4096);
  EXPECT_TRUE(isShared(Aligned));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(Aligned) % 4096, 0U);
  EXPECT_EQ(acc_copyin(Aligned, 4096), Aligned);
  std::free(Aligned);
}

TEST_F(Heap, FreedMemoryComesBackAndCallocClearsIt) {
  auto *First = static_cast<char *>(std::malloc(1 << 20));
  First[77] = 1;
  std::free(First);
  auto *Second = static_cast<char *>(std::calloc(1 << 10, 1 << 10));
  EXPECT_EQ(Second, First);
  EXPECT_EQ(Second[77], 0);
  std::free(Second);
  EXPECT_EQ(std::malloc(SIZE_MAX), nullptr);
}

TEST_F(Heap, BlocksPassBetweenTheProgramAndTheCLibrary) {
  char *Foreign = strdup("a line that is longer than its first buffer\n");
  EXPECT_FALSE(isShared(Foreign));
  auto *Text = static_cast<char *>(std::realloc(Foreign, 100));
  EXPECT_TRUE(isShared(Text));
  std::FILE *File = fmemopen(Text, std::strlen(Text), "r");
  std::size_t Capacity = 4;
  auto *Line = static_cast<char *>(std::malloc(Capacity));
  EXPECT_GT(getline(&Line, &Capacity, File), 16);
  EXPECT_STREQ(Line, Text);
  std::fclose(File);
  std::free(Line);
  std::free(Text);
}

TEST_F(Heap, SurvivesShutdown) {
  std::vector<int> Values(1000, 5);
  acc_shutdown(acc_device_nvidia);
  EXPECT_TRUE(isShared(Values.data()));
  EXPECT_EQ(Values.back(), 5);
}

TEST_F(Heap, GrowsWhileThreadsAllocateAndTransfer) {
  const auto Work = [] {
    for (std::size_t Bytes = 1; Bytes < (40 << 20); Bytes *= 3) {
      int OnStack = 0;
      acc_copyin_async(&OnStack, sizeof OnStack, 1);
      void *Block = std::malloc(Bytes);
      EXPECT_TRUE(isShared(Block));
      acc_copyout_async(&OnStack, sizeof OnStack, 1);
      acc_wait(1);
      std::free(Block);
    }
  };
  const std::jthread First(Work);
  const std::jthread Second(Work);
}

} // namespace
// NOLINTEND(clang-analyzer-unix.Malloc, cppcoreguidelines-no-malloc)
