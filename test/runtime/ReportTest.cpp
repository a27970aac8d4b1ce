// The environment, and what the runtime reports.
#include "Fixture.h"
#include "core/Settings.h"

#include <acc_callback.h>
#include <array>

namespace gangway::test {
namespace {

using runtime::MiB;

using Reports = Runtime;

/// Runs in a death test's new process, which has not read the environment yet.
void copyWith(const char *Variable, const char *Value, std::size_t Bytes, int Times = 1) {
  setenv(Variable, Value, /*overwrite=*/1);
  std::vector<int> Values(Bytes / sizeof(int));
  while (Times-- > 0)
    increment(GANGWAY_COPY, Values.data(), Values.size());
  std::exit(0);
}

#define EXPECT_REPORT(Statement, Pattern)                                                          \
  EXPECT_EXIT(Statement, testing::ExitedWithCode(0), Pattern)
#define PLACE "  file=test.c function=work line=7 device=0 threadid=1"

TEST_F(Reports, LargeTransferIsOneLine) {
  EXPECT_REPORT(copyWith("PGI_ACC_NOTIFY", "3", 64 * MiB),
                "^upload CUDA data" PLACE " variable=a.0:n. bytes=67108864 chunks=16\n"
                "launch CUDA kernel" PLACE
                " num_gangs=1 num_workers=1 vector_length=1 grid=1 block=1\n"
                "download CUDA data" PLACE " variable=a.0:n. bytes=67108864 chunks=16\n$");
}

void updateAroundAnAttachedPointer() {
  setenv("GANGWAY_ACC_NOTIFY", "2", /*overwrite=*/1);
  int Target = 0;
  std::array<void *, 5> Holder{nullptr, &Target};
  acc_create(&Target, sizeof Target);
  acc_create(&Holder, sizeof Holder);
  acc_attach(&Holder[1]);
  acc_update_device(&Holder, sizeof Holder);
  std::exit(0);
}

TEST_F(Reports, BytesAreThoseThatCrossTheBus) {
  EXPECT_REPORT(updateAroundAnAttachedPointer(),
                "variable=.runtime: attach. bytes=8\n[^\n]* bytes=32 chunks=2\n$");
}

TEST_F(Reports, SynchronousRegionWaitsOnce) {
  EXPECT_REPORT(copyWith("NV_ACC_NOTIFY", "12", 64),
                "^Enter compute region" PLACE "\nImplicit wait" PLACE "\nLeave compute region" PLACE
                "\n$");
}

void runRegionsWithoutWaits() {
  setenv("GANGWAY_ACC_NOTIFY", "9", /*overwrite=*/1);
  int Value = 0;
  acc_create(&Value, sizeof Value);
  int Elision = gangway_elision_begin();
  increment(GANGWAY_PRESENT, &Value, 1);
  increment(GANGWAY_PRESENT, &Value, 1);
  gangway_elision_end(&Elision);
  std::exit(0);
}

TEST_F(Reports, DoNotBringDroppedWaitsBack) {
  EXPECT_REPORT(runRegionsWithoutWaits(), "^launch[^\n]*\nlaunch[^\n]*\nImplicit wait[^\n]*\n$");
}

TEST_F(Reports, DebugShowsLookupsAllocationsAndChunks) {
  EXPECT_REPORT(copyWith("NVCOMPILER_ACC_DEBUG", "1", MiB),
                "lookup" PLACE "[^\n]* absent\nalloc CUDA data.*chunk" PLACE " bytes=262144");
}

TEST_F(Reports, TimeSumsUpEachConstruct) {
  EXPECT_REPORT(copyWith("GANGWAY_ACC_TIME", "1", 400, 100),
                "Accelerator Kernel Timing data\ntest.c\n  work  NVIDIA  devicenum=0\n"
                "    7: compute region reached 100 times\n.*"
                "7: kernel increment launched 100 times\n +grid: .1.  block: .1..*"
                "7: data copyin transfers: 100  bytes: 40000.*"
                "7: data copyout transfers: 100  bytes: 40000.*"
                "initialisation.*waiting.*outside the runtime");
}

TEST_F(Reports, TraceHasHostAndQueueTracks) {
  EXPECT_REPORT(copyWith("GANGWAY_ACC_TRACE", "/dev/stderr", 400),
                R"("ph":"B","pid":0,"tid":1,[^}]*"name":"compute region".*)"
                R"("ph":"X","pid":1,"tid":0,[^}]*"name":"kernel increment".*\]\s$)");
}

TEST_F(Reports, MalformedValueIsNamedAndIgnored) {
  EXPECT_REPORT(copyWith("NV_ACC_BUFFERSIZE", "lots", MiB),
                "^gangway: warning: ignoring NV_ACC_BUFFERSIZE=lots: expected a size");
}

void updateAfterAWait() {
  setenv("GANGWAY_ACC_NOTIFY", "12", /*overwrite=*/1);
  int Value = 0;
  increment(GANGWAY_COPY, &Value, 1, 1);
  const gangway_queues Clauses{GANGWAY_ASYNC_SYNC, GANGWAY_WAIT_ALL};
  gangway_execute(siteOf(GANGWAY_UPDATE), nullptr, 0, &Clauses);
  std::exit(0);
}

TEST_F(Reports, DirectiveStartsBeforeItsWaitClause) {
  EXPECT_REPORT(updateAfterAWait(), "Enter update[^\n]*\nWait[^\n]*\nLeave update");
}

TEST_F(Reports, UnknownVariableGetsOneWarning) {
  EXPECT_REPORT(copyWith("PGI_ACC_NOTIFFY", "1", 64, 3),
                "^gangway: warning: ignoring PGI_ACC_NOTIFFY, which Gangway does not know\n$");
}

TEST_F(Reports, StagingBuffersAreNotDeviceAllocations) {
  EXPECT_REPORT(copyWith("NV_ACC_NOTIFY", "16", 8 * MiB),
                "^alloc CUDA data[^\n]*\ncreate CUDA data[^\n]*\ndelete CUDA data[^\n]*\n$");
}

TEST(Settings, Sizes) {
  EXPECT_EQ(runtime::parseSize("12B"), 12U);
  EXPECT_EQ(runtime::parseSize(" 3 mb"), 3 * MiB);
  for (const char *Bad : {"", "MB", "-1", "1.5GB", "1kk", "99999999999999GB"})
    EXPECT_FALSE(runtime::parseSize(Bad)) << Bad;
}

std::vector<acc_event_t> Heard;

void listen(acc_callback_info *Place, acc_event_info *Event, acc_api_info * /*Api*/) {
  Heard.push_back(Place->event_type);
  EXPECT_EQ(Place->line_no, 7);
  if (Place->event_type == acc_ev_enqueue_launch_start)
    Event->launch_event.tool_info = &Heard;
  if (Place->event_type == acc_ev_enqueue_launch_end)
    EXPECT_EQ(Event->launch_event.tool_info, &Heard);
}

TEST_F(Reports, CallbacksComeInOrderUntilToggledOff) {
  const std::vector Events{acc_ev_compute_construct_start,
                           acc_ev_create,
                           acc_ev_enqueue_upload_start,
                           acc_ev_enqueue_launch_start,
                           acc_ev_enqueue_launch_end,
                           acc_ev_enqueue_download_end,
                           acc_ev_delete,
                           acc_ev_wait_end,
                           acc_ev_compute_construct_end};
  for (const acc_event_t Event : Events)
    acc_callback_register(Event, listen, acc_reg);
  int Value = 0;
  increment(GANGWAY_COPY, &Value, 1);
  acc_callback_unregister(acc_ev_none, nullptr, acc_toggle);
  increment(GANGWAY_COPY, &Value, 1);
  acc_callback_register(acc_ev_none, nullptr, acc_toggle);
  for (const acc_event_t Event : Events)
    acc_callback_unregister(Event, listen, acc_reg);
  increment(GANGWAY_COPY, &Value, 1);
  EXPECT_EQ(Heard, Events);
}

} // namespace
} // namespace gangway::test
