// A kernel with at least twice as many lanes, workers or gangs as its loops have iterations:
//
//   #pragma acc parallel loop gang vector_length(256)
//   for (...)
//     #pragma acc loop vector
//     for (int k = 0; k < 8; k++) ...
//
// Only trip counts that are bounded at compile time count.
#include "Checks/Advice/Checks.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace gangway {

using namespace ir;

namespace {

constexpr uint64_t WarpSize = 32, MostLanes = 1024;

struct LevelNames {
  llvm::StringLiteral Units, OnConstruct, OnLoop;
};

constexpr LevelNames Lanes{"vector lanes", "vector_length", "vector"};
constexpr LevelNames Workers{"workers", "num_workers", "worker"};
constexpr LevelNames Gangs{"gangs", "num_gangs", "gang"};

struct Longest {
  const LoopPlan *Loop = nullptr;
  uint64_t Trips = 0;
};

Longest longestOf(const Schedule &Loops, llvm::function_ref<bool(const LoopPlan &)> UsesLevel) {
  Longest Result;
  for (const LoopPlan &Loop : llvm::make_second_range(Loops.Loops)) {
    uint64_t Trips = 1;
    for (const NestedLoop &Member : Loop.Nest)
      Trips = llvm::SaturatingMultiply(Trips, Member.Shape.MostTrips);
    if (Loop.isPartitioned() && UsesLevel(Loop) && Trips > Result.Trips)
      Result = {&Loop, Trips};
  }
  return Result;
}

/// Replaces the clause's argument, if that is a plain number or name.
std::vector<FixIt> resize(const Spelling &Directive, llvm::StringRef Clause, uint64_t Size) {
  size_t End = 0;
  do
    End = Directive.Rest.find('\n', End + 1);
  while (End != llvm::StringRef::npos && Directive.Rest.take_front(End).rtrim().ends_with("\\"));
  llvm::SmallVector<llvm::StringRef, 3> Groups;
  if (!llvm::Regex("[ ,)]" + Clause.str() + " *\\( *([a-z]+ *: *)?([[:alnum:]_]+) *\\)")
           .match(Directive.Rest.take_front(End), &Groups))
    return {};
  return {Directive.replace(Groups[2].data() - Directive.Rest.data(), Groups[2].size(),
                            std::to_string(Size))};
}

class WidthChecker {
public:
  WidthChecker(const Construct &Owner, const KernelPlan &Kernel, Speller Spell, Remarks &Out)
      : Owner(Owner), Launch(Kernel.Launch), Loops(Kernel.Loops), Spell(Spell), Out(Out) {}

  void checkLanes() const {
    const Longest Most =
        longestOf(Loops, [](const LoopPlan &Loop) { return Loop.Spread == Split::Threads; });
    if (!Most.Loop || Most.Trips > MostLanes)
      return;
    if (isWider(Launch.Lanes, Most.Trips) && Launch.Lanes.Constant > int64_t{WarpSize})
      return report(Lanes, Launch.Lanes, Most, llvm::alignTo(Most.Trips, WarpSize));
    // With no size stated, the launcher takes no more warps than it needs, but at least one.
    const bool TakesWarp = Launch.Lanes.isStated() ? Launch.Lanes.Constant == int64_t{WarpSize}
                                                   : Launch.Form == LaunchPlan::Block::Flat;
    if (TakesWarp && !Most.Loop->Gang && 2 * Most.Trips <= WarpSize)
      Out.push_back(adviceAt(
          Most.Loop->Loop->Loc,
          llvm::formatv("the schedule is wider than this loop: {0} vector lanes share {1} "
                        "iterations, so most are idle; collapse it with the loop around it, or "
                        "make it seq and that one the vector loop",
                        WarpSize, Most.Trips)));
  }

  /// Workers share a vector loop too, unless a worker loop is around it.
  void checkWorkers() const {
    const Longest Most = longestOf(
        Loops, [](const LoopPlan &Loop) { return Loop.Spread != Split::None && !Loop.InWorker; });
    if (isWider(Launch.Workers, Most.Trips))
      report(Workers, Launch.Workers, Most, Most.Trips);
  }

  void checkGangs() const {
    const Longest Most = longestOf(Loops, [](const LoopPlan &Loop) { return Loop.Gang; });
    if (Launch.Gangs.size() == 1 && isWider(Launch.Gangs[0], Most.Trips))
      report(Gangs, Launch.Gangs[0], Most, Most.Trips);
  }

private:
  static bool isWider(const SizeSource &Size, uint64_t Trips) {
    return Trips != 0 && Size.Constant > 0 && static_cast<uint64_t>(*Size.Constant) / 2 >= Trips;
  }

  void report(const LevelNames &Level, const SizeSource &Size, const Longest &Most,
              uint64_t Better) const {
    const LoopClauses *Acc = Most.Loop->Loop->Acc;
    const bool IsOnLoop = !Size.Input && Acc;
    const llvm::StringRef Clause = IsOnLoop ? Level.OnLoop : Level.OnConstruct;
    Out.push_back(adviceAt(
        Most.Loop->Loop->Loc,
        llvm::formatv("the schedule is wider than this loop: {0} {1} share {2} iterations, so most "
                      "are idle; use {3}({4})",
                      *Size.Constant, Level.Units, Most.Trips, Clause, Better),
        resize(Spell(IsOnLoop ? Acc->Loc : Owner.Loc), Clause, Better)));
  }

  const Construct &Owner;
  const LaunchPlan &Launch;
  const Schedule &Loops;
  Speller Spell;
  Remarks &Out;
};

} // namespace

void findWideSchedule(const Construct &Owner, const KernelPlan &Kernel, Speller Spell,
                      Remarks &Out) {
  // A routine's loops may be of any length.
  if (Kernel.Loops.OutermostCall != Level::Seq)
    return;
  const WidthChecker Checker(Owner, Kernel, Spell, Out);
  Checker.checkGangs();
  Checker.checkWorkers();
  Checker.checkLanes();
}

} // namespace gangway
