// TIME: at exit, what each construct did, and where the host's time went.
//
//   Accelerator Kernel Timing data
//   wave.c
//     step  NVIDIA  devicenum=0
//       12: compute region reached 100 times
//           12: kernel step_12_gpu launched 100 times
//               grid: [512]  block: [128]  registers: 24  occupancy: 100%
//                device time(us): total=1520 max=21 min=14 avg=15
#include "core/Settings.h"
#include "reports/DeviceTimer.h"
#include "reports/Reports.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <utility>

namespace gangway::runtime {
namespace {

// Two events cost as much as a short kernel, so after the first few only a sample is timed.
constexpr std::size_t AlwaysTimed = 32, SamplePeriod = 251, LatePeriod = 1021;
constexpr double ShortSeconds = 100e-6;

struct Durations {
  std::size_t Count = 0;
  double First = 0, Total = 0, Min = 0, Max = 0;

  void add(double Seconds) {
    if (Count++ == 0)
      First = Min = Seconds;
    Total += Seconds;
    Min = std::min(Min, Seconds);
    Max = std::max(Max, Seconds);
  }

  /// Of the later ones, since the first is often unlike them.
  double typical() const {
    return Count > 1 ? (Total - First) / static_cast<double>(Count - 1) : First;
  }
  double totalOf(std::size_t Times) const {
    return Total + (typical() * static_cast<double>(Times - Count));
  }

  std::string describe(std::size_t Times) const {
    const double Sum = totalOf(Times);
    return format("total=%.0f max=%.0f min=%.0f avg=%.0f", Sum * 1e6, Max * 1e6, Min * 1e6,
                  Sum * 1e6 / static_cast<double>(Times)) +
           (Count < Times ? format(" (estimated from %zu)", Count) : "");
  }
};

/// The launches of one kernel, or the transfers in one direction.
struct Work {
  std::size_t Times = 0, Bytes = 0;
  Durations OnDevice;
  Activity Last{};
  gangway_shape Shape{};

  bool isTimed() const {
    const bool IsSample = Times < LatePeriod ? Times % SamplePeriod == 0 : Times % LatePeriod == 0;
    return Times <= AlwaysTimed || IsSample || OnDevice.typical() > ShortSeconds;
  }
};

struct Construct {
  unsigned Kind = 0, Device = 0;
  Durations Elapsed;
  double Leaving = 0; ///< The time at the ends of a data construct.
  Work Uploads, Downloads;
  std::map<std::string, Work> Kernels;
  std::map<std::string, std::size_t> FusedInto; ///< The launches of kernels that others list.
  const char *LastKernelName = nullptr;
  Work *LastKernel = nullptr;
};

struct Place {
  std::string File, Function;
  unsigned Device, Line;
  auto operator<=>(const Place &) const = default;
};

enum Part : std::uint8_t {
  Program,
  Initialisation,
  Allocation,
  Staging,
  Launching,
  Waiting,
  Bookkeeping,
  PartCount
};

Part partOf(ActivityKind Kind) {
  switch (Kind) {
  case ActivityKind::LoadDriver:
  case ActivityKind::OpenDevice:
  case ActivityKind::CloseDevice:
  case ActivityKind::LoadModule:
    return Initialisation;
  case ActivityKind::Allocate:
  case ActivityKind::Free:
  case ActivityKind::AllocatePinned:
    return Allocation;
  case ActivityKind::Upload:
  case ActivityKind::Download:
    return Staging;
  case ActivityKind::Launch:
    return Launching;
  case ActivityKind::Wait:
    return Waiting;
  default:
    return Bookkeeping;
  }
}

/// The activities that a thread is inside. Time is charged to the innermost.
struct Nesting {
  struct Entry {
    Part Charged;
    double Start;
    Work *Timed; ///< Null unless the device's side is being timed.
  };
  std::array<Entry, 32> Open{};
  std::size_t Depth = 0;
};

constinit thread_local Nesting ThisThread;

const char *nameOf(const Place &P, unsigned Kind) {
  if (P.File.empty())
    return "routine";
  switch (Kind) {
  case GANGWAY_DATA:
  case GANGWAY_DECLARE:
    return "data region";
  case GANGWAY_ENTER_DATA:
    return "enter data directive";
  case GANGWAY_EXIT_DATA:
    return "exit data directive";
  case GANGWAY_UPDATE:
    return "update directive";
  default:
    return "compute region";
  }
}

const char *plural(std::size_t Count) { return Count == 1 ? "" : "s"; }

std::string describeTransfers(unsigned Line, const char *Way, const Work &W) {
  if (W.Times == 0)
    return {};
  const double Seconds = W.OnDevice.totalOf(W.Times);
  return format("        %u: data %s transfers: %zu  bytes: %zu  GB/s: %.2f\n"
                "             device time(us): %s\n",
                Line, Way, W.Times, W.Bytes,
                Seconds > 0 ? static_cast<double>(W.Bytes) / Seconds / 1e9 : 0,
                W.OnDevice.describe(W.Times).c_str());
}

std::string describeKernel(unsigned Line, const std::string &Name, const Work &W) {
  const gangway_shape &S = W.Shape;
  return format("        %u: kernel %s launched %zu time%s\n"
                "            grid: [%s]  block: [%s]  registers: %u  occupancy: %.0f%%\n"
                "             device time(us): %s\n",
                Line, Name.c_str(), W.Times, plural(W.Times),
                describeExtents(S.grid[0], S.grid[1], S.grid[2]).c_str(),
                describeExtents(S.lanes, S.workers, 1).c_str(), W.Last.Registers,
                W.Last.Occupancy * 100, W.OnDevice.describe(W.Times).c_str());
}

/// Empty unless the kernel takes long and leaves most of the device idle.
std::string adviseOn(const Work &W) {
  constexpr unsigned StarvedBelowOneIn = 8;
  const gangway_shape &S = W.Shape;
  const double Threads = 1.0 * S.grid[0] * S.grid[1] * S.grid[2] * S.lanes * S.workers;
  if (W.OnDevice.typical() < ShortSeconds || Threads * StarvedBelowOneIn >= W.Last.Capacity)
    return {};
  return format("            it has %.0f thread%s, and the device could run %u; -Minfo=accel says "
                "which loops are parallel\n",
                Threads, plural(static_cast<std::size_t>(Threads)), W.Last.Capacity);
}

std::string describeConstruct(const Place &P, const Construct &C) {
  const Durations &Elapsed = C.Elapsed;
  std::string Text = format("    %u: %s reached %zu time%s\n", P.Line, nameOf(P, C.Kind),
                            Elapsed.Count, plural(Elapsed.Count));
  if (Elapsed.Count != 0)
    Text += "        elapsed time(us): " + Elapsed.describe(Elapsed.Count) +
            (C.Leaving > 0 ? format(" at entry; total=%.0f at exit\n", C.Leaving * 1e6) : "\n");
  if (Elapsed.Count > 1 && Elapsed.First > ShortSeconds && Elapsed.First > 10 * Elapsed.typical())
    Text += format("        the first took %.0f us and the others %.0f us each; a first call loads "
                   "code and allocates\n",
                   Elapsed.First * 1e6, Elapsed.typical() * 1e6);
  for (const auto &[Name, Launches] : C.Kernels)
    Text += describeKernel(P.Line, Name, Launches) + adviseOn(Launches);
  for (const auto &[Name, Times] : C.FusedInto)
    Text += format("        %u: fused into kernel %s %zu time%s\n", P.Line, Name.c_str(), Times,
                   plural(Times));
  return Text + describeTransfers(P.Line, "copyin", C.Uploads) +
         describeTransfers(P.Line, "copyout", C.Downloads);
}

class Timing final : public Observer {
public:
  void observe(const Activity &A, const Occasion &O) override {
    const bool IsInsideCompute = A.IsImplicit && partOf(A.Kind) == Bookkeeping;
    if (A.Kind == ActivityKind::Exit)
      print();
    else if (O.At == Phase::Start && !IsInsideCompute)
      enter(A, O);
    else if (O.At == Phase::End && !IsInsideCompute)
      leave(A, O);
  }

private:
  /// Only the first thread writes these, so they need no lock.
  double charge(const Occasion &O) {
    const double Now = hostTime();
    if (O.ThreadId == 1) {
      const Nesting &N = ThisThread;
      Parts[N.Depth == 0 ? Program : N.Open[N.Depth - 1].Charged] += Now - ChargedUntil;
      ChargedUntil = Now;
    }
    return Now;
  }

  void enter(const Activity &A, const Occasion &O) {
    const double Now = charge(O);
    Nesting::Entry &New = ThisThread.Open.at(ThisThread.Depth++) = {partOf(A.Kind), Now};
    if (!A.Dev)
      return;
    const std::lock_guard Guard(Lock);
    if (A.Kind == ActivityKind::CloseDevice)
      Timer.finish(A.Dev);
    else if (O.Site)
      New.Timed = begin(workOf(A, O), A);
  }

  Work *begin(Work &W, const Activity &A) {
    ++W.Times;
    W.Bytes += A.Bytes;
    if (!W.isTimed())
      return nullptr;
    W.Last = A;
    W.Shape = A.Shape ? *A.Shape : gangway_shape{};
    Timer.start(A);
    return &W;
  }

  void leave(const Activity &A, const Occasion &O) {
    Nesting &N = ThisThread;
    const Nesting::Entry &Ending = N.Open[N.Depth - 1];
    if (Work *W = Ending.Timed) {
      const std::lock_guard Guard(Lock);
      Timer.stop(A, [W](double /*Start*/, double Seconds) { W->OnDevice.add(Seconds); });
    }
    const double Seconds = charge(O) - Ending.Start;
    --N.Depth;
    if (Ending.Charged == Bookkeeping)
      addElapsed(A, O, Seconds);
    // A first transfer begins by allocating its buffers, which is no time on the device.
    if (A.Kind == ActivityKind::AllocatePinned && N.Depth != 0 && N.Open[N.Depth - 1].Timed) {
      const std::lock_guard Guard(Lock);
      Timer.restart(*N.Open[N.Depth - 1].Timed->Last.Dev);
    }
  }

  void addElapsed(const Activity &A, const Occasion &O, double Seconds) {
    const std::lock_guard Guard(Lock);
    Construct &C = constructAt(O);
    if (A.Kind == ActivityKind::ExitData && C.Kind != GANGWAY_EXIT_DATA)
      C.Leaving += Seconds;
    else
      C.Elapsed.add(Seconds);
  }

  Work &workOf(const Activity &A, const Occasion &O) {
    Construct &C = constructAt(O);
    if (A.Kind != ActivityKind::Launch)
      return A.Kind == ActivityKind::Upload ? C.Uploads : C.Downloads;
    for (const gangway_site *Other : A.Fused.subspan(!A.Fused.empty()))
      ++constructAt({O.At, Other, O.DeviceNumber, O.ThreadId}).FusedInto[A.Name];
    if (std::exchange(C.LastKernelName, A.Name) != A.Name)
      C.LastKernel = &C.Kernels[A.Name];
    return *C.LastKernel;
  }

  /// A site remembers its construct. That of a routine is new with each call.
  Construct &constructAt(const Occasion &O) {
    auto &Site = const_cast<gangway_site &>(*O.Site);
    auto *Known = static_cast<Construct *>(Site.state);
    if (Known && Known->Device == O.DeviceNumber)
      return *Known;
    Known = &Constructs[{Site.file ? Site.file : "", Site.function, O.DeviceNumber, Site.line}];
    Known->Kind = Site.construct;
    Known->Device = O.DeviceNumber;
    Site.state = Known;
    return *Known;
  }

  void print() {
    const std::lock_guard Guard(Lock);
    Timer.finish(nullptr);
    const std::optional<unsigned> Rank = rankAmongSeveral();
    std::string Text =
        (Rank ? format("\nRank %u", *Rank) : "") + "\nAccelerator Kernel Timing data\n";
    const Place *Previous = nullptr;
    for (const auto &[P, C] : Constructs) {
      const bool IsNewFile = !Previous || Previous->File != P.File;
      if (IsNewFile)
        Text += (P.File.empty() ? "(runtime library)" : P.File) + "\n";
      if (IsNewFile || Previous->Function != P.Function || Previous->Device != P.Device)
        Text += format("  %s  NVIDIA  devicenum=%u\n", P.Function.c_str(), P.Device);
      Text += describeConstruct(P, C);
      Previous = &P;
    }
    std::fputs((Text + describeParts()).c_str(), stderr);
  }

  std::string describeParts() {
    const double Now = hostTime();
    Parts[Program] += Now - ChargedUntil;
    std::string Text =
        format("Host time(us) of the first thread since it first asked for a device: %.0f\n",
               (Now - Started) * 1e6);
    for (const auto &[Which, Name] : {std::pair{Initialisation, "initialisation"},
                                      {Allocation, "allocation"},
                                      {Staging, "staging"},
                                      {Launching, "launching"},
                                      {Waiting, "waiting"},
                                      {Bookkeeping, "rest of the runtime"},
                                      {Program, "outside the runtime"}})
      Text += format("  %-20s%12.0f\n", Name, Parts[Which] * 1e6);
    return Text + "Waiting and staging overlap the device times above: do not add them together.\n";
  }

  std::mutex Lock;
  DeviceTimer Timer;
  std::map<Place, Construct> Constructs;
  const double Started = hostTime();
  double ChargedUntil = Started;
  std::array<double, PartCount> Parts{};
};

} // namespace

void startTiming() { addObserver(*new Timing); }

} // namespace gangway::runtime
