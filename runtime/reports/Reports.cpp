#include "reports/Reports.h"

#include "core/Failure.h"
#include "core/Settings.h"

#include <cstdlib>

namespace gangway::runtime {
namespace {

/// Null for what the timeline leaves out.
const char *nameOf(ActivityKind Kind) {
  switch (Kind) {
  case ActivityKind::LoadDriver:
    return "load driver";
  case ActivityKind::OpenDevice:
    return "open device";
  case ActivityKind::CloseDevice:
    return "close device";
  case ActivityKind::LoadModule:
    return "load";
  case ActivityKind::EnterData:
    return "enter data";
  case ActivityKind::ExitData:
    return "exit data";
  case ActivityKind::Update:
    return "update";
  case ActivityKind::Compute:
    return "compute region";
  case ActivityKind::Launch:
    return "kernel";
  case ActivityKind::Upload:
    return "upload";
  case ActivityKind::Download:
    return "download";
  case ActivityKind::Wait:
    return "wait";
  case ActivityKind::Allocate:
  case ActivityKind::AllocatePinned:
    return "allocate";
  case ActivityKind::Free:
    return "free";
  case ActivityKind::Chunk:
    return "chunk";
  default:
    return nullptr;
  }
}

std::optional<std::size_t> numberIn(const char *Variable) {
  const char *Text = Variable ? std::getenv(Variable) : nullptr;
  return Text ? parseNumber(Text) : std::nullopt;
}

} // namespace

void startReports() {
  if (settings().Notify != 0 || settings().Debug)
    startNotifying();
  if (settings().Time)
    startTiming();
  if (!settings().TraceFile.empty())
    startTracing();
  startNvtx();
  loadTools();
}

bool isOnTimeline(const Activity &A) {
  // What a compute region does for its data shows by itself, inside the region.
  const bool IsEntryOrExit = A.Kind == ActivityKind::EnterData || A.Kind == ActivityKind::ExitData;
  return nameOf(A.Kind) && !(A.IsImplicit && IsEntryOrExit);
}

std::string titleOf(const Activity &A) {
  std::string Title = nameOf(A.Kind) + (A.Name ? " " + std::string(A.Name) : "");
  for (const gangway_site *Each : A.Fused)
    Title += format(Each == A.Fused.front() ? " for lines %u" : ", %u", Each->line);
  return Title;
}

std::optional<unsigned> rankAmongSeveral() {
  // An MPI launcher inside a Slurm job leaves Slurm's variables behind, so those come last.
  constexpr std::pair<const char *, const char *> RankAndCount[] = {
      {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
      {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
      {"PMI_RANK", "PMI_SIZE"},
      {"PALS_RANKID", nullptr},
      {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
  for (const auto &[RankVariable, CountVariable] : RankAndCount)
    if (const auto Rank = numberIn(RankVariable))
      return *Rank > 0 || numberIn(CountVariable) > 1U ? std::optional<unsigned>(*Rank)
                                                       : std::nullopt;
  return std::nullopt;
}

std::string describeExtents(unsigned X, unsigned Y, unsigned Z) {
  if (Z != 1)
    return format("%ux%ux%u", X, Y, Z);
  return Y != 1 ? format("%ux%u", X, Y) : format("%u", X);
}

} // namespace gangway::runtime
