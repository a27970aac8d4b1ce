// The entry points of compare.h:
//
//   wind.c:12: warning: autocompare: 'speed[17]' is 2.5 on the device and 3 on the host
#include "host/Comparison.h"

#include "core/Audit.h"
#include "core/Runtime.h"
#include "host/Differences.h"

#include <algorithm>
#include <cstdio>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

using namespace gangway::runtime;

namespace {

/// Discards standard output for as long as it lives: the device has printed it all once.
class Muted {
public:
  Muted() {
    std::fflush(stdout);
    if (const int Nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); Nowhere >= 0) {
      Kept = dup(STDOUT_FILENO);
      if (Kept >= 0)
        dup2(Nowhere, STDOUT_FILENO);
      close(Nowhere);
    }
  }
  ~Muted() {
    std::fflush(stdout);
    if (Kept >= 0) {
      dup2(Kept, STDOUT_FILENO);
      close(Kept);
    }
  }
  Muted(const Muted &) = delete;
  Muted &operator=(const Muted &) = delete;

private:
  int Kept = -1;
};

struct Comparison {
  Context &C;
  const gangway_site *Site;
  bool Prints;
  RegionData Data;
  Sums Terms;
  std::optional<Muted> Output;
};

/// What the whole process has found. Never destroyed, since static destructors may run regions.
struct Findings {
  std::mutex Lock;
  std::size_t Compared = 0, Differed = 0, Skipped = 0, Reports = 0;
  std::set<const gangway_site *> Excused;
};

constinit thread_local const gangway_comparison *Announced = nullptr;
constinit thread_local Comparison *Active = nullptr;

Findings &findings() {
  static auto *All = [] {
    if (compareSettings().Summarizes)
      std::atexit([] {
        const Findings &Found = findings();
        std::fprintf(stderr,
                     "gangway: autocompare: %zu runs of regions were compared, and %zu differed; "
                     "%zu could not be compared\n",
                     Found.Compared, Found.Differed, Found.Skipped);
      });
    return new Findings;
  }();
  return *All;
}

void excuse(const gangway_site *Site, const char *Obstacle) {
  Findings &All = findings();
  const std::lock_guard Guard(All.Lock);
  ++All.Skipped;
  if (All.Excused.insert(Site).second)
    std::fprintf(stderr, "%s: note: autocompare: this region is not compared, because %s\n",
                 locationOf(Site).c_str(), Obstacle);
}

void report(const gangway_site *Site, const std::vector<std::string> &Differences) {
  const CompareSettings &Given = compareSettings();
  if (Given.Stops && !Differences.empty()) {
    thisThread().Site = Site;
    fail(Error::Execution, "autocompare: " + Differences.front());
  }
  Findings &All = findings();
  const std::lock_guard Guard(All.Lock);
  ++All.Compared;
  All.Differed += !Differences.empty();
  for (const std::string &Each : Differences) {
    if (++All.Reports <= Given.MostReports)
      std::fprintf(stderr, "%s: warning: autocompare: %s\n", locationOf(Site).c_str(),
                   Each.c_str());
    else if (All.Reports == Given.MostReports + 1)
      std::fprintf(stderr, "gangway: autocompare: further differences are not shown; "
                           "PCAST_COMPARE=report=N shows N\n");
  }
}

} // namespace

void gangway::runtime::noteTerm(Range Sum, double Magnitude) {
  if (!Active)
    return;
  const auto Known = std::ranges::find(Active->Terms, Sum, &Sums::value_type::first);
  if (Known == Active->Terms.end())
    Active->Terms.emplace_back(Sum, Magnitude);
  else
    Known->second += Magnitude;
}

void gangway_compare_begin(const gangway_comparison *Region) { Announced = Region; }

void gangway_compare_inputs(const gangway_item *Items) {
  const InsideRuntime Inside;
  const gangway_site *Site = thisThread().Site;
  if (compareSettings().IsDisabled)
    return;
  // The checker would take the replay for the program's own use of stale data.
  if (ActiveAuditor)
    return excuse(Site, "GANGWAY_ACC_CHECK is set");
  if (Announced->obstacle)
    return excuse(Site, Announced->obstacle);
  Context &C = *currentContext();
  DeviceLock Lock(C.Lock);
  if (C.hasAssemblies())
    return excuse(Site, "it uses data that is only partly present");
  if (C.hasWidenedSections())
    return excuse(Site, "it uses an array whose bounds are not known");
  C.Queues.waitForAll(&Lock);
  Active = new Comparison{C, Site, (Announced->flags & GANGWAY_COMPARE_PRINTS) != 0,
                          RegionData(C, *Announced, Items)};
  if (Active->Data.Obstacle.empty())
    return;
  excuse(Site, Active->Data.Obstacle.c_str());
  delete std::exchange(Active, nullptr);
}

void gangway_compare_outputs() {
  if (!Active)
    return;
  DeviceLock Lock(Active->C.Lock);
  Active->C.Queues.waitForAll(&Lock);
  Active->Data.takeResults();
}

int gangway_compare_replay() {
  if (!Active)
    return 0;
  // What an asynchronous region copies out must have arrived before it is set aside.
  DeviceLock Lock(Active->C.Lock);
  Active->C.Queues.waitForAll(&Lock);
  Active->Data.giveInputsToHost();
  if (Active->Prints)
    Active->Output.emplace();
  return 1;
}

void gangway_compare_end() {
  const InsideRuntime Inside;
  const std::unique_ptr<Comparison> Done(std::exchange(Active, nullptr));
  if (!Done)
    return;
  Done->Output.reset();
  std::vector<std::string> Differences;
  for (const Piece &Each : Done->Data.Pieces)
    for (std::string &Text : findDifferences(Each, Done->Terms))
      Differences.push_back(std::move(Text));
  Done->Data.restoreHost();
  report(Done->Site, Differences);
}
