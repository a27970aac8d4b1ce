#include "Plan/Model/Launch.h"

#include "Plan/Model/Target.h"

namespace gangway {

using target::MostThreadsInBlock;
using target::WarpLanes;

unsigned mostThreads(const LaunchPlan &Launch) {
  if (!Launch.Lanes.isStated() && !Launch.Workers.isStated())
    return Launch.MayWiden ? MostThreadsInBlock : Launch.Threads;
  if ((Launch.Lanes.isStated() && !Launch.Lanes.Constant) ||
      (Launch.Workers.isStated() && !Launch.Workers.Constant))
    return 0;
  auto Bounded = [](int64_t Size) {
    return llvm::PowerOf2Ceil(std::clamp<int64_t>(Size, 1, MostThreadsInBlock));
  };
  uint64_t Threads = Bounded(Launch.Lanes.Constant.value_or(WarpLanes)) *
                     Bounded(Launch.Workers.Constant.value_or(1));
  return std::clamp<uint64_t>(Threads, Launch.Form == LaunchPlan::Block::Rows ? Launch.Threads : 1,
                              MostThreadsInBlock);
}

unsigned plannedThreads(const LaunchPlan &Launch) {
  uint64_t Lanes = std::clamp<int64_t>(Launch.Lanes.Constant.value_or(0), 0, MostThreadsInBlock);
  uint64_t Workers =
      std::clamp<int64_t>(Launch.Workers.Constant.value_or(0), 0, target::MostWorkers);
  if (Lanes == 0 && Workers == 0)
    return Launch.Threads;
  Lanes = Lanes == 0          ? WarpLanes
          : Lanes < WarpLanes ? llvm::PowerOf2Ceil(Lanes)
                              : llvm::alignTo(Lanes, WarpLanes);
  if (Workers == 0)
    Workers = Launch.Form == LaunchPlan::Block::Rows && Lanes <= WarpLanes
                  ? std::min<uint64_t>(Launch.Threads / Lanes, target::MostWorkers)
                  : 1;
  if (Lanes < WarpLanes)
    Workers = llvm::PowerOf2Ceil(Workers);
  return Lanes * std::min(Workers, MostThreadsInBlock / Lanes);
}

} // namespace gangway
