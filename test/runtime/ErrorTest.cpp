// Run-time errors name the place, the variable and the cause, and exit with status 1.
#include "Fixture.h"

#include <acc_callback.h>

#define EXPECT_ERROR(Statement, Pattern) EXPECT_EXIT(Statement, testing::ExitedWithCode(1), Pattern)

namespace gangway::test {
namespace {

class Errors : public Runtime {
protected:
  int A[8] = {};
};

TEST_F(Errors, AbsentData) {
  EXPECT_ERROR(increment(GANGWAY_PRESENT, A, 8),
               "test.c:7: error: 'a.0:n.' .32 bytes at 0x[0-9a-f]+. is not present on the device\n"
               "The present table is empty");
}

TEST_F(Errors, PartlyPresentDataShowsTheTable) {
  const DataRegion Region({ints(GANGWAY_COPYIN, A, 2, 3)});
  EXPECT_ERROR(increment(GANGWAY_COPY, A, 8),
               "is only partly present.*size:12 presentcount:1.0 line:7 name:a.l:n.");
}

TEST_F(Errors, PointerWithNoExtent) {
  EXPECT_ERROR(ComputeRegion({pointer(GANGWAY_PRESENT, A)}), "'p' .* such as copy.p.0:length..");
}

TEST_F(Errors, BadSections) {
  EXPECT_ERROR(DataRegion({ints(GANGWAY_COPY, A, 0, -3)}),
               "bounds .0:-3., whose length is negative");
  EXPECT_ERROR(DataRegion({ints(GANGWAY_COPY, A, 0, INT64_MAX)}), "overflow the address space");
  EXPECT_ERROR(DataRegion({section(GANGWAY_COPY, A, {{4, 5, sizeof(int), 8}})}),
               "outside its 8 elements");
}

TEST_F(Errors, NoMemory) {
  EXPECT_ERROR(DataRegion({ints(GANGWAY_CREATE, A, 0, 1LL << 40)}),
               "out of device memory: 'a.l:n.' needs 4398046511104 bytes");
}

TEST_F(Errors, BadArguments) {
  EXPECT_ERROR(acc_wait(-9), "acc_wait: error: -9 is not a valid async queue");
  EXPECT_ERROR(acc_set_device_num(2, acc_device_nvidia), "no device number 2");
  EXPECT_ERROR(acc_init(acc_device_radeon), "no device of type 5");
  EXPECT_ERROR(acc_free(A), "did not come from acc_malloc");
  EXPECT_ERROR(acc_unmap_data(A), "was not mapped by acc_map_data");
}

/// Exits with the code that the error callback gets.
template <typename Call> void exitWithCodeOf(Call Failing) {
  acc_callback_register(
      acc_ev_error,
      [](acc_callback_info *, acc_event_info *Event, acc_api_info *) {
        std::exit(Event->error_event.implicit == 1 ? Event->error_event.error_code : 99);
      },
      acc_reg);
  Failing();
}

// The numbers are those of section 5.2.2.
#define EXPECT_CODE(Statement, Code, Pattern) EXPECT_EXIT(exitWithCodeOf([&] { Statement; }), testing::ExitedWithCode(Code), Pattern)

TEST_F(Errors, OfTheDataRoutines) {
  EXPECT_CODE(acc_create(A, std::size_t{1} << 40), 9, "out of device memory");
  EXPECT_CODE(acc_copyout(A, 4), 10, "acc_copyout: error: 'data_arg' .* is not present");
  EXPECT_CODE(acc_delete_finalize_async(A, 4, 1), 10, "is not present");
  EXPECT_CODE((acc_create(A, 4), acc_copyout(A, 8)), 11, "only partly present");
  EXPECT_CODE(acc_wait_any(-1, A), 13, "the count of queues, -1, is negative");
  EXPECT_CODE(acc_wait(-9), 14, "not a valid async queue");
  EXPECT_CODE(acc_copyin(nullptr, 4), 15, "acc_copyin: error: 'data_arg' is a null pointer");
  EXPECT_CODE(acc_delete(nullptr, 4), 15, "null pointer");
  EXPECT_CODE(acc_update_self_async(nullptr, 4, 1), 15, "null pointer");
  EXPECT_CODE(acc_memcpy_device(nullptr, nullptr, 4), 15, "null pointer");
  EXPECT_CODE(acc_wait_any(1, nullptr), 15, "null pointer");
  EXPECT_CODE(acc_copyin(A, -4), 16, "overflow the address space");
}

TEST_F(Errors, NoneForNoBytesOrForTheDirective) {
  EXPECT_EQ(acc_copyin(nullptr, 0), nullptr);
  acc_copyout(A, 0);
  execute(GANGWAY_EXIT_DATA, {object(GANGWAY_COPYOUT, A)});
}

TEST_F(Errors, OfMappedDeviceMemory) {
  char *Block = static_cast<char *>(acc_malloc(256));
  acc_map_data(A, Block + 16, 16);
  EXPECT_CODE(acc_free(Block), 12, "acc_free: error: .* is still mapped to");
  EXPECT_CODE(acc_map_data(A + 4, Block + 8, 16), 12, "is already mapped to the device memory");
  EXPECT_CODE(acc_map_data(A + 4, acc_create(A + 7, 4), 4), 12, "is already mapped");
  EXPECT_CODE(acc_map_data(A + 4, Block + 250, 16), 13, "reach beyond their block");
  EXPECT_CODE(acc_map_data(A + 4, Block, 0), 13, "the number of bytes is 0");
  EXPECT_CODE((DataRegion({ints(GANGWAY_PRESENT, A, 0, 4)}), acc_unmap_data(A)), 12,
              "still in use");
  acc_map_data(A + 4, Block, 16);
  acc_unmap_data(A);
  acc_unmap_data(A + 4);
  acc_free(Block);
}

TEST_F(Errors, ShutdownInsideARegion) {
  const DataRegion Region({});
  EXPECT_ERROR(acc_shutdown(acc_device_nvidia), "cannot be shut down inside");
}

TEST_F(Errors, OlderModule) {
  gangway_module Older{GANGWAY_ABI_VERSION - 1, 0, "old.c"};
  EXPECT_ERROR(gangway_register_module(&Older), "old.c was built for version");
}

TEST_F(Errors, DeviceCodeFromAnotherTranslation) {
  const gangway_image Older{GANGWAY_ABI_VERSION - 1};
  gangway_module Mixed{GANGWAY_ABI_VERSION, 0, "mixed.c", &Older};
  EXPECT_ERROR(gangway_register_module(&Mixed), "the .cu file of mixed.c .* translate it again");
}

TEST_F(Errors, NewerModule) {
  gangway_module Newer{GANGWAY_ABI_VERSION + 1, 0, "new.c"};
  EXPECT_ERROR(gangway_register_module(&Newer), "new.c was built for version");
}

void failWithCallbacks(int *Absent) {
  acc_callback_register(
      acc_ev_error,
      [](acc_callback_info *, acc_event_info *Event, acc_api_info *) {
        if (Event->error_event.error_code == acc_error_not_present)
          std::fputs("callback;", stderr);
      },
      acc_reg);
  acc_set_error_routine([](char *Message) { std::fprintf(stderr, "routine: %s", Message); });
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::printf("buffered;");
  acc_update_self(Absent, 4);
}

TEST_F(Errors, FlushOutputAndCallBack) {
  EXPECT_ERROR(failWithCallbacks(A), "buffered;.*callback;routine: acc_update_self: error");
}

} // namespace
} // namespace gangway::test
