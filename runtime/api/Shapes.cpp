// Chooses the grid and block of a launch from what the compiler planned and the trip counts that
// the launcher found. Kernels are right for any shape that this gives; it only decides their speed.
// The one exception is a tiled kernel, whose wish leaves no choice of block.
#include "api/RegionState.h"
#include "gangway/launch.h"

#include <algorithm>
#include <bit>
#include <span>

using namespace gangway::runtime;

namespace {

using Size = gangway_size;

constexpr Size ScratchBudget = Size{512} << 20;

unsigned powerOfTwo(Size AtLeast) { return std::bit_ceil(std::min<Size>(AtLeast, 1024)); }

class ShapeChooser {
public:
  ShapeChooser(Context &Device, LoadedKernel &Code, const gangway_wish &Planned)
      : C(Device), Kernel(Code), Wish(Planned), Loops(Planned.work, Planned.work_count) {}

  gangway_shape run() {
    if (Wish.form != GANGWAY_BLOCK_SINGLE)
      chooseBlock(Wish.max_threads ? Wish.max_threads : Kernel.Properties.MaxThreads / 32 * 32);
    spreadFewThreads();
    while (gangScratch() > ScratchBudget && threads() > 1) {
      unsigned &Larger = Shape.workers > 1 ? Shape.workers : Shape.lanes;
      Larger = powerOfTwo(Larger) / 2;
    }
    Size MostGangs = ~Size{0};
    const Size Scratch = gangScratch();
    if (Scratch || (Wish.flags & GANGWAY_ONE_WAVE))
      MostGangs = residentBlocks(threads()) * waves();
    chooseGrid(Scratch ? std::min(MostGangs, ScratchBudget / Scratch) : MostGangs);
    return Shape;
  }

private:
  unsigned threads() const { return Shape.lanes * Shape.workers; }
  /// On the whole device.
  unsigned residentBlocks(unsigned Threads) const {
    return C.Properties.Multiprocessors * C.Code.residentBlocks(Kernel, Threads);
  }
  Size gangScratch() const {
    return Wish.scratch[0] + (Wish.scratch[1] + Wish.scratch[2] * Shape.lanes) * Shape.workers;
  }

  /// For a kernel whose gangs each have a cost at their end. Several trips of a thread hide it.
  Size waves() const {
    constexpr Size MostWaves = 8, FewestTrips = 8;
    if (!(Wish.flags & GANGWAY_SHARES_ROWS) || Loops.size() != 1)
      return 1;
    const Size Threads = Size{residentBlocks(threads())} * threads();
    return std::clamp<Size>(Loops[0].jammed / std::max<Size>(Threads * FewestTrips, 1), 1,
                            MostWaves);
  }

  /// Each lane gets a few iterations of a row, since adding up across lanes costs as much as
  /// several. Long rows get a block each, and sooner if they are few.
  unsigned lanesForRows() const {
    const bool TakesWorkers = !Loops.empty() && Loops[0].owner == GANGWAY_EACH_WORKER;
    const Size Rows = TakesWorkers ? Loops[0].trips : 0, Length = Wish.lane_trips;
    const Size FewRows = Length >= 512 ? 8192 : Length ? 0 : 2048;
    if ((TakesWorkers && Length >= 4096) || (Rows != 0 && Rows < FewRows))
      return Wish.threads;
    return Length == 0 ? 32 : std::clamp(powerOfTwo(Length / 6), 4U, 32U);
  }

  /// More lanes for rows that are very long, or long and too few to fill the device.
  unsigned widened(unsigned Lanes) const {
    const Size Rows = Loops.empty() ? 0 : Loops[0].trips;
    while (Lanes < Wish.max_threads &&
           Wish.lane_trips >= Size{Lanes} * (Rows != 0 && Rows * Lanes < 1 << 17 ? 8 : 128))
      Lanes *= 2;
    return Lanes;
  }

  unsigned chooseLanes() const {
    if (Wish.lanes)
      return Wish.lanes < 32 ? powerOfTwo(Wish.lanes)
                             : (std::min<Size>(Wish.lanes, 1024) + 31) / 32 * 32;
    if (Wish.workers)
      return 32;
    unsigned Lanes = Wish.threads;
    if (Wish.form == GANGWAY_BLOCK_ROWS)
      Lanes = lanesForRows();
    else if (Wish.lane_trips)
      Lanes = std::min<Size>(Lanes, (Wish.lane_trips + 31) / 32 * 32);
    return Lanes == Wish.threads ? widened(Lanes) : Lanes;
  }

  void chooseBlock(unsigned Limit) {
    unsigned Lanes = chooseLanes(), Workers = std::min<Size>(Wish.workers, 1024);
    if (Workers > 1 && Lanes > 32 && (Wish.flags & GANGWAY_WORKERS_SYNC))
      Lanes = 32;
    if (!Workers)
      Workers = Wish.form == GANGWAY_BLOCK_ROWS && Lanes <= 32 ? Wish.threads / Lanes : 1;
    Shape.lanes = std::min(Lanes, Limit);
    if (Shape.lanes < 32)
      Workers = powerOfTwo(Workers);
    Shape.workers = std::max(1U, std::min({Workers, Wish.max_workers, Limit / Shape.lanes}));
  }

  /// 10,000 threads in blocks of 256 would leave two thirds of the multiprocessors with none.
  void spreadFewThreads() {
    const bool IsStated = Wish.lanes || Wish.workers || Wish.gangs[0];
    if (!(Wish.flags & GANGWAY_LONG_ITERATIONS) || Loops.size() != 1 || Loops[0].trips == 0 ||
        Loops[0].owner != GANGWAY_EACH_THREAD || (IsStated && !areHints()))
      return;
    while (threads() >= 64 && Loops[0].trips < Size{2} * C.Properties.Multiprocessors * threads()) {
      unsigned &Larger = Shape.workers > 1 ? Shape.workers : Shape.lanes;
      Larger = powerOfTwo(Larger) / 2;
    }
  }

  bool areHints() const { return Wish.flags & GANGWAY_SIZES_ARE_HINTS; }

  /// Unroll-and-jam pays once it leaves enough trips to keep half of the device's threads busy.
  Size gangsFor(const gangway_work &Loop) const {
    if (!Loop.trips)
      return Loop.dimension ? 16 : residentBlocks(threads());
    const Size Owners = gangway_owners(&Shape, Loop.owner);
    const Size Gangs = (Loop.jammed + Owners - 1) / Owners;
    return Gangs > 1 && 2 * Gangs >= residentBlocks(Owners) ? Gangs : (Loop.trips - 1) / Owners + 1;
  }

  void chooseGrid(Size MostGangs) {
    // Kernels step through their loops in 32 bits, several threads' worth at a time.
    Size Room = (Size{1} << 28) / threads();
    for (unsigned Dimension = 3; Dimension-- > 0;) {
      Size Gangs = Wish.gangs[Dimension];
      if (!Gangs || (areHints() && Gangs < residentBlocks(threads())))
        for (const gangway_work &Loop : Loops)
          if (Loop.dimension == Dimension)
            Gangs = std::max(Gangs, std::min(gangsFor(Loop), MostGangs));
      if (Gangs <= 1)
        continue;
      Gangs = std::max<Size>(1, std::min({Gangs, Room, Dimension ? 65535 : Room}));
      Shape.grid[Dimension] = Gangs;
      if (Dimension == 0)
        return;
      Room /= Gangs;
      MostGangs /= Gangs;
    }
  }

  Context &C;
  LoadedKernel &Kernel;
  const gangway_wish &Wish;
  std::span<const gangway_work> Loops;
  gangway_shape Shape{{1, 1, 1}, 1, 1, 0};
};

/// Passes Use all that a wish with one loop says.
template <typename Function> auto withNumbers(const gangway_wish &Wish, Function Use) {
  const gangway_work &Loop = *Wish.work;
  return Use(Loop.trips, Loop.jammed, Loop.owner, Loop.dimension, Wish.form, Wish.flags,
             Wish.threads, Wish.max_threads, Wish.max_workers, Wish.lanes, Wish.workers,
             Wish.gangs[0], Wish.gangs[1], Wish.gangs[2], Wish.lane_trips, Wish.scratch[0],
             Wish.scratch[1], Wish.scratch[2]);
}

} // namespace

gangway_shape gangway_choose_shape(gangway_region *Opaque, const gangway_kernel *Kernel,
                                   const gangway_wish *Wish) {
  const Region &R = stateOf(Opaque);
  if (Wish->lanes < 0 || Wish->workers < 0 || Wish->gangs[0] < 0 || Wish->gangs[1] < 0 ||
      Wish->gangs[2] < 0)
    fail(Error::InvalidArgument, "a number of gangs, workers or vector lanes is negative");
  const DeviceLock Lock(R.C.Lock);
  LoadedKernel &Code = R.C.Code.kernel(*R.Site->module, *Kernel);
  if (Wish->work_count != 1)
    return ShapeChooser(R.C, Code, *Wish).run();
  // A loop of small regions asks the same again and again, and choosing is a fifth of their cost.
  const auto IsAsBefore = [&](auto... Numbers) {
    const Size *Old = Code.Last->Wish.data();
    return ((*Old++ == static_cast<Size>(Numbers)) && ...);
  };
  if (!Code.Last || !withNumbers(*Wish, IsAsBefore))
    Code.Last = {
        withNumbers(*Wish,
                    [](auto... Numbers) { return std::array{static_cast<Size>(Numbers)...}; }),
        ShapeChooser(R.C, Code, *Wish).run()};
  return Code.Last->Shape;
}
