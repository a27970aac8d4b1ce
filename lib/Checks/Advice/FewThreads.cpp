// A kernel in which a few threads each have much to do, while most of the device has nothing:
//
//   #pragma acc parallel loop
//   for (int i = 0; i < 64; i++)
//     for (int t = 1; t < 100000; t++) x[i][t] += x[i][t - 1];
//
// Only trip counts that are known at compile time count. The runtime's TIME report has the others.
#include "Checks/Advice/Checks.h"

#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;

void findFewThreads(Module &M, UseAnalysis &Use, const KernelPlan &Kernel, Remarks &Out) {
  const Schedule &Loops = Kernel.Loops;
  if (!Loops.usesGangs() || Loops.OutermostCall != Level::Seq)
    return;
  uint64_t Threads = 1;
  const LoopPlan *Longest = nullptr;
  int64_t MostTrips = target::LongSerialLoop - 1;
  for (const LoopPlan &Loop : llvm::make_second_range(Loops.Loops)) {
    for (const NestedLoop &Member : Loop.Nest)
      Threads = llvm::SaturatingMultiply(Threads, Member.Shape.MostTrips);
    const std::optional<LoopShape> Shape =
        llvm::expectedToOptional(analyzeLoopShape(M, Use, *Loop.Loop));
    if (const int64_t Trips = Shape ? constantValue(*Shape->TripCount).value_or(0) : 0;
        !Loop.isPartitioned() && Trips > MostTrips)
      Longest = &Loop, MostTrips = Trips;
  }
  if (Longest && Threads < target::FewestAdvisedThreads)
    Out.push_back(adviceAt(
        Longest->Loop->Loc,
        llvm::formatv("most of the device is idle: only {0} threads run the {1} trips of this loop "
                      "in order; give the kernel more independent iterations",
                      Threads, MostTrips)));
}

} // namespace gangway
