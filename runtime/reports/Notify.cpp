// NOTIFY and DEBUG, in the shape that scripts written for nvc parse:
//
//   upload CUDA data  file=a.c function=main line=7 device=0 threadid=1 variable=a[0:n] bytes=800
//
// One transfer is one line with its true size, however it was split.
#include "core/Activity.h"
#include "core/Settings.h"
#include "reports/Reports.h"

#include <cstdio>

namespace gangway::runtime {
namespace {

enum Topic : std::uint8_t {
  Launches = 1,
  DataTransfers = 2,
  Regions = 4,
  Waits = 8,
  Allocations = 16,
  Details = 32, ///< Only DEBUG shows these.
};

struct Line {
  Topic About;
  const char *Heading;
  std::string Fields;
};

std::string launchFields(const gangway_shape &S) {
  std::string Text = format(" num_gangs=%llu num_workers=%u vector_length=%u grid=%s block=%s",
                            1ULL * S.grid[0] * S.grid[1] * S.grid[2], S.workers, S.lanes,
                            describeExtents(S.grid[0], S.grid[1], S.grid[2]).c_str(),
                            describeExtents(S.lanes, S.workers, 1).c_str());
  return S.shared_bytes ? Text + format(" shared memory=%u", S.shared_bytes) : Text;
}

std::string fusedField(const Activity &A) {
  std::string Text;
  for (const gangway_site *Each : A.Fused)
    Text += format(Text.empty() ? " fused=%u" : ",%u", Each->line);
  return Text;
}

std::string dataFields(const Activity &A) {
  return (A.Name ? format(" variable=%s", A.Name) : "") + format(" bytes=%zu", A.Bytes) +
         (A.Chunks > 1 ? format(" chunks=%u", A.Chunks) : "");
}

std::string addressFields(const Activity &A) {
  return dataFields(A) + (A.Host ? format(" host=%p", A.Host) : "") +
         (A.OnDevice ? format(" devaddr=%p", A.OnDevice) : " absent");
}

std::optional<Line> regionLine(const Activity &A, bool IsStart, const char *Entering,
                               const char *Leaving) {
  if (A.IsImplicit)
    return std::nullopt;
  return Line{Regions, IsStart ? Entering : Leaving, {}};
}

std::optional<Line> lineFor(const Activity &A, Phase At) {
  const bool IsStart = At == Phase::Start;
  // Only a transfer's end knows its chunks. The rest show at their start, in case they never end.
  const bool IsTransfer = A.Kind == ActivityKind::Upload || A.Kind == ActivityKind::Download;
  switch (A.Kind) {
  case ActivityKind::EnterData:
    return regionLine(A, IsStart, "Enter enter data construct", "Leave enter data construct");
  case ActivityKind::ExitData:
    return regionLine(A, IsStart, "Enter exit data construct", "Leave exit data construct");
  case ActivityKind::Update:
    return regionLine(A, IsStart, "Enter update construct", "Leave update construct");
  case ActivityKind::Compute:
    return regionLine(A, IsStart, "Enter compute region", "Leave compute region");
  default:
    if (At == (IsTransfer ? Phase::Start : Phase::End))
      return std::nullopt;
  }
  switch (A.Kind) {
  case ActivityKind::Launch:
    return Line{Launches, "launch CUDA kernel", launchFields(*A.Shape) + fusedField(A)};
  case ActivityKind::Upload:
    return Line{DataTransfers, "upload CUDA data", dataFields(A)};
  case ActivityKind::Download:
    return Line{DataTransfers, "download CUDA data", dataFields(A)};
  case ActivityKind::Wait:
    return Line{Waits, A.IsImplicit ? "Implicit wait" : "Wait", {}};
  case ActivityKind::Create:
    return Line{Allocations, "create CUDA data", dataFields(A)};
  case ActivityKind::Delete:
    return Line{Allocations, "delete CUDA data", dataFields(A)};
  case ActivityKind::Allocate:
    return Line{Allocations, "alloc CUDA data", dataFields(A)};
  case ActivityKind::Free:
    return Line{Allocations, "free CUDA data", dataFields(A)};
  case ActivityKind::AllocatePinned:
    return Line{Details, "alloc pinned buffer", dataFields(A)};
  case ActivityKind::Lookup:
    return Line{Details, "lookup", addressFields(A)};
  case ActivityKind::Chunk:
    return Line{Details, "chunk", addressFields(A)};
  case ActivityKind::LoadModule:
    return Line{Details, "load module", format(" module=%s", A.Name)};
  case ActivityKind::OpenDevice:
    return Line{Details, "open device", {}};
  case ActivityKind::CloseDevice:
    return Line{Details, "close device", {}};
  default:
    return std::nullopt;
  }
}

std::string placeFields(const gangway_site *Site) {
  if (!Site)
    return {};
  if (!Site->file)
    return format(" function=%s", Site->function);
  return format(" file=%s function=%s line=%u", Site->file, Site->function, Site->line);
}

class Notifier final : public Observer {
public:
  void observe(const Activity &A, const Occasion &O) override {
    const std::optional<Line> L = lineFor(A, O.At);
    if (!L || !(Topics & L->About))
      return;
    const std::string Queue = A.Queue == GANGWAY_ASYNC_SYNC ? "" : format(" queue=%lld", A.Queue);
    std::fprintf(stderr, "%s %s device=%u threadid=%u%s%s\n", L->Heading,
                 placeFields(O.Site).c_str(), O.DeviceNumber, O.ThreadId, Queue.c_str(),
                 L->Fields.c_str());
  }

private:
  const std::size_t Topics = settings().Debug ? SIZE_MAX : settings().Notify & (Details - 1);
};

} // namespace

void startNotifying() {
  addObserver(*new Notifier, settings().Debug ? Interest::Details : Interest::Outline);
}

} // namespace gangway::runtime
