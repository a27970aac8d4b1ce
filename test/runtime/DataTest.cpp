// Data clauses: counts, modifiers, sections and attached pointers.
#include "Fixture.h"

#include <array>

namespace gangway::test {
namespace {

class Data : public Runtime {
protected:
  std::array<int, 8> Values{0, 1, 2, 3, 4, 5, 6, 7};
  int *A = Values.data();
};

TEST_F(Data, CopiesOutOnlyWhenBothCountsAreZero) {
  acc_copyin(A, sizeof Values);
  increment(GANGWAY_COPY, A, 8);
  EXPECT_EQ(A[3], 3);
  {
    const DataRegion Region({ints(GANGWAY_COPY, A, 0, 8)});
    acc_copyout(A, sizeof Values);
    EXPECT_EQ(A[3], 3);
  }
  EXPECT_EQ(A[3], 4);
  EXPECT_FALSE(acc_is_present(A, 1));
}

TEST_F(Data, FinalizeDropsEveryDynamicReference) {
  for (int Times = 0; Times < 3; ++Times)
    acc_create(A, sizeof Values);
  acc_delete(A, sizeof Values);
  EXPECT_TRUE(acc_is_present(A, sizeof Values));
  acc_delete_finalize(A, sizeof Values);
  EXPECT_FALSE(acc_is_present(A, sizeof Values));
}

TEST_F(Data, CopyinAndCopyoutMakeCopyInEitherOrder) {
  {
    const DataRegion Region({ints(GANGWAY_COPYOUT, A, 0, 8), ints(GANGWAY_COPYIN, A, 0, 8)});
    increment(GANGWAY_PRESENT, A, 8);
  }
  EXPECT_EQ(A[7], 8);
}

TEST_F(Data, OverlappingItemsShareABlockAndWriteBackTheirOwnBytes) {
  {
    ComputeRegion Region({ints(GANGWAY_COPYIN, A, 0, 6, GANGWAY_IMPLICIT),
                          ints(GANGWAY_COPY, A + 4, 0, 4, GANGWAY_IMPLICIT)});
    EXPECT_EQ(static_cast<int *>(Region.List[0].device) + 4, Region.List[1].device);
    Region.launch(Increment, Region.List[0].device, std::size_t{8});
  }
  EXPECT_EQ(Values, (std::array{0, 1, 2, 3, 5, 6, 7, 8}));
}

TEST_F(Data, ZeroAndAlways) {
  const DataRegion Outer({ints(GANGWAY_CREATE, A, 0, 8, GANGWAY_ZERO)});
  EXPECT_EQ(copyOf(A)[5], 0);
  {
    const DataRegion Inner({ints(GANGWAY_COPY, A, 4, 2, GANGWAY_ALWAYS_IN | GANGWAY_ALWAYS_OUT)});
    increment(GANGWAY_PRESENT, A, 8);
  }
  EXPECT_EQ(Values, (std::array{0, 1, 2, 3, 5, 6, 6, 7}));
}

TEST_F(Data, NullAndEmptySectionsMapNothing) {
  const ComputeRegion Region({ints(GANGWAY_COPY, nullptr, 0, 8), ints(GANGWAY_PRESENT, A, 2, 0)});
  EXPECT_EQ(Region.List[0].device, nullptr);
  EXPECT_FALSE(acc_is_present(A + 2, 0));
}

TEST_F(Data, BarePointerFindsASectionThatStartsLater) {
  const DataRegion Outer({ints(GANGWAY_COPYIN, A, 5, 3)});
  const ComputeRegion Region({pointer(GANGWAY_PRESENT, A), pointer(GANGWAY_PRESENT, A + 8)});
  EXPECT_EQ(onDevice(static_cast<int *>(Region.List[0].device))[6], 6);
  EXPECT_EQ(onDevice(static_cast<int *>(Region.List[1].device))[-1], 7);
  EXPECT_EQ(Region.List[0].present_bytes, 3 * sizeof(int));
}

TEST_F(Data, BarePointerTakesTheSectionNamedLast) {
  const auto Target = [&] {
    return ComputeRegion({pointer(GANGWAY_PRESENT, A)}).List[0].present_begin;
  };
  const DataRegion First({ints(GANGWAY_COPYIN, A, 0, 4)});
  const DataRegion Second({ints(GANGWAY_COPYIN, A, 4, 4)});
  EXPECT_EQ(Target(), acc_deviceptr(A + 4));
  const DataRegion Again({ints(GANGWAY_PRESENT, A, 0, 4)});
  EXPECT_EQ(Target(), acc_deviceptr(A));
}

TEST_F(Data, InferredSectionNextToPresentDataIsMappedItself) {
  const DataRegion Outer({ints(GANGWAY_COPYIN, A, 0, 4)});
  const ComputeRegion Region(
      {ints(GANGWAY_COPYIN, A + 4, 0, 4, GANGWAY_POINTER | GANGWAY_IMPLICIT)});
  EXPECT_TRUE(acc_is_present(A + 4, 4 * sizeof(int)));
}

TEST_F(Data, DeviceAddressPassesThrough) {
  void *Memory = acc_malloc(64);
  EXPECT_EQ(ComputeRegion({pointer(GANGWAY_PRESENT, Memory)}).List[0].device, Memory);
  acc_free(Memory);
}

TEST_F(Data, MappedMemoryOutlivesExitData) {
  void *Memory = acc_malloc(sizeof Values);
  acc_map_data(A, Memory, sizeof Values);
  acc_delete_finalize(A, sizeof Values);
  EXPECT_EQ(acc_deviceptr(A), Memory);
  EXPECT_EQ(acc_hostptr(static_cast<int *>(Memory) + 3), A + 3);
  acc_unmap_data(A);
  EXPECT_FALSE(acc_is_present(A, 1));
  acc_free(Memory);
}

TEST_F(Data, BoxMovesOnlyItsOwnBytes) {
  for (const gangway_word Async : {gangway_word{GANGWAY_ASYNC_SYNC}, gangway_word{1}}) {
    int Cube[4][5][6] = {};
    const DataRegion Region({object(GANGWAY_COPYIN, Cube)});
    increment(GANGWAY_PRESENT, Cube[0][0], std::size_t{4} * 5 * 6);
    const std::vector<gangway_bound> Box{
        {1, 2, sizeof Cube[0], 4}, {2, 3, sizeof Cube[0][0], 5}, {3, 2, sizeof(int), 6}};
    execute(GANGWAY_UPDATE, {section(GANGWAY_UPDATE_SELF, Cube, Box)}, Async);
    acc_wait_all();
    for (int I = 0; I < 4; ++I)
      for (int J = 0; J < 5; ++J)
        for (int K = 0; K < 6; ++K)
          ASSERT_EQ(Cube[I][J][K], I >= 1 && I < 3 && J >= 2 && K >= 3 && K < 5);
    Cube[2][4][4] = Cube[2][4][5] = 9;
    execute(GANGWAY_UPDATE, {section(GANGWAY_UPDATE_DEVICE, Cube, Box)}, Async);
    acc_wait_all();
    EXPECT_EQ(*copyOf(&Cube[2][4][4]), 9);
    EXPECT_EQ(*copyOf(&Cube[2][4][5]), 1);
  }
}

TEST_F(Data, RowsAreMappedAndAttached) {
  std::array<int *, 3> Rows{A + 4, nullptr, A};
  {
    const DataRegion Region({section(GANGWAY_COPY, static_cast<void *>(Rows.data()),
                                     {{0, 3, sizeof(int *), -1}, {1, 2, sizeof(int), -1, 1}})});
    int **OnDevice = copyOf(Rows.data());
    EXPECT_EQ(OnDevice[1], nullptr);
    onDevice(OnDevice[0])[2] = 60;
    onDevice(OnDevice[2])[1] = 10;
  }
  EXPECT_EQ(Values, (std::array{0, 10, 2, 3, 4, 5, 60, 7}));
  EXPECT_EQ(Rows[0], A + 4);
}

struct Vector {
  long Size;
  int *Elements;
  long Capacity;
};

TEST_F(Data, AttachmentsAreCounted) {
  Vector V{8, A, 8};
  auto **Member = reinterpret_cast<void **>(&V.Elements);
  const DataRegion Region({object(GANGWAY_COPYIN, V), ints(GANGWAY_COPYIN, A, 0, 8)});
  acc_attach(Member);
  acc_attach(Member);
  acc_detach(Member);
  EXPECT_EQ(copyOf(&V)->Elements, acc_deviceptr(A));
  acc_detach(Member);
  EXPECT_EQ(copyOf(&V)->Elements, A);
}

TEST_F(Data, UpdatesLeaveAttachedPointersAlone) {
  Vector V{8, A, 8};
  gangway_item Elements = ints(GANGWAY_COPYIN, A, 0, 8);
  Elements.pointer = reinterpret_cast<void **>(&V.Elements);
  const DataRegion Region({Elements, object(GANGWAY_COPY, V)});
  V.Capacity = 9;
  acc_update_device(&V, sizeof V);
  EXPECT_EQ(copyOf(&V)->Elements, acc_deviceptr(A));
  EXPECT_EQ(copyOf(&V)->Capacity, 9);
  acc_update_self(&V, sizeof V);
  EXPECT_EQ(V.Elements, A);
}

TEST_F(Data, AttachingADescriptorAlsoCopiesItsBounds) {
  struct {
    int *Elements;
    long Lower, Extent;
  } Array{A, 0, 0};
  acc_create(A, sizeof A);
  acc_copyin(&Array, sizeof Array);
  gangway_item Item{.name = "array",
                    .action = GANGWAY_ATTACH,
                    .base = A,
                    .pointer = reinterpret_cast<void **>(&Array),
                    .descriptor_bytes = sizeof Array};
  for (const long Extent : {8, 4}) {
    Array.Extent = Extent;
    execute(GANGWAY_ENTER_DATA, {Item});
    EXPECT_EQ(copyOf(&Array)->Elements, acc_deviceptr(A));
    EXPECT_EQ(copyOf(&Array)->Extent, Extent);
  }
  Item.action = GANGWAY_DETACH;
  Array.Extent = 2;
  execute(GANGWAY_EXIT_DATA, {Item});
  EXPECT_EQ(copyOf(&Array)->Extent, 4);
  execute(GANGWAY_EXIT_DATA, {Item});
  EXPECT_EQ(copyOf(&Array)->Elements, A);
  EXPECT_EQ(copyOf(&Array)->Extent, 2);
}

TEST_F(Data, MembersOfAnImplicitCopyAreTranslated) {
  Vector V{8, A, 8};
  const gangway_member Member{offsetof(Vector, Elements), GANGWAY_MEMBER_ANY_WAY};
  const gangway_layout Layout{1, &Member};
  gangway_item Object = object(GANGWAY_COPY, V, GANGWAY_IMPLICIT);
  Object.layout = &Layout;
  {
    const ComputeRegion Region({Object, ints(GANGWAY_COPYIN, A, 0, 8)});
    acc_wait_all();
    EXPECT_EQ(copyOf(&V)->Elements, acc_deviceptr(A));
  }
  EXPECT_EQ(V.Elements, A);
}

} // namespace
} // namespace gangway::test
