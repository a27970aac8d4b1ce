#include "Fixture.h"

#include <array>
#include <cstdlib>

namespace gangway::test {
namespace {

int *GlobalSlot;

template <typename T> T argument(void **Arguments, int Index) {
  return *static_cast<T *>(Arguments[Index]);
}

void incrementKernel(void **Arguments) {
  int *Data = onDevice(argument<int *>(Arguments, 0));
  for (std::size_t Index = 0, Count = argument<std::size_t>(Arguments, 1); Index < Count; ++Index)
    ++Data[Index];
}

void addFiveKernel(void **Arguments) {
  const auto Result = argument<gangway_result>(Arguments, 0);
  const auto Finish = argument<gangway_finish>(Arguments, 1);
  int *Target = onDevice(static_cast<int *>(Result.target));
  *Target = 5 + (Result.has_initial ? static_cast<int>(Result.initial[0]) : *Target) +
            static_cast<int>(*onDevice(Finish.counter));
  if (Finish.done)
    *Finish.done = Finish.epoch;
}

void readGlobalKernel(void **Arguments) {
  *onDevice(argument<int *>(Arguments, 0)) = *onDevice(GlobalSlot);
}

} // namespace

const gangway_symbol Symbols[] = {{"increment", reinterpret_cast<void *>(incrementKernel)},
                                  {"add_five", reinterpret_cast<void *>(addFiveKernel)},
                                  {"read_global", reinterpret_cast<void *>(readGlobalKernel)},
                                  {"global", static_cast<void *>(&GlobalSlot)},
                                  {}};

gangway_module TheModule{GANGWAY_ABI_VERSION, Target, "test.c", &Image};
gangway_kernel Increment{"increment"};
gangway_kernel AddFive{"add_five"};
gangway_kernel ReadGlobal{"read_global", GANGWAY_KERNEL_USES_SLOTS};

Runtime::Runtime() {
  // A death test then starts a new process, which reads the environment afresh.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  setenv("GANGWAY_EMULATOR_DEVICES", "2", /*overwrite=*/1);
  setenv("GANGWAY_EMULATOR_MEMORY", "256MB", /*overwrite=*/1);
  gangway_register_module(&TheModule);
}

gangway_item Runtime::section(unsigned Action, void *Base, std::vector<gangway_bound> Bounds,
                              unsigned Modifiers) {
  const std::vector<gangway_bound> &Kept = KeptBounds.emplace_back(std::move(Bounds));
  return {.name = "a[l:n]",
          .action = Action,
          .modifiers = Modifiers,
          .base = Base,
          .bounds = Kept.data(),
          .rank = static_cast<unsigned>(Kept.size())};
}

gangway_site *siteOf(unsigned Construct) {
  static auto Sites = [] {
    std::array<gangway_site, GANGWAY_SET + 1> All{};
    for (unsigned Kind = 0; Kind < All.size(); ++Kind)
      All[Kind] = {&TheModule, "test.c", "work", 7, Kind};
    return All;
  }();
  return &Sites.at(Construct);
}

void execute(unsigned Construct, Items List, gangway_word Async) {
  const gangway_queues Clauses{Async};
  gangway_execute(siteOf(Construct), List.data(), List.size(), &Clauses);
}

void increment(unsigned Action, int *Data, std::size_t Count, gangway_word Async) {
  const gangway_bound Bound{0, static_cast<gangway_word>(Count), sizeof(int), -1};
  ComputeRegion Region(
      {{.name = "a[0:n]", .action = Action, .base = Data, .bounds = &Bound, .rank = 1}}, Async);
  Region.launch(Increment, Region.List[0].device, Count);
}

int reduce() {
  int Sum = 0;
  {
    ComputeRegion Region({{"sum", GANGWAY_COPY, GANGWAY_RESULT, &Sum, nullptr, sizeof Sum}});
    Region.launch(AddFive, gangway_region_result(&Region.State, 0),
                  gangway_region_finish(&Region.State));
  }
  return Sum;
}

} // namespace gangway::test
