// TRACE: a timeline in the Trace Event format, which Perfetto and chrome://tracing open. The host
// is one process with a track for each thread, and each device another with a track for each queue.
#include "core/Settings.h"
#include "reports/DeviceTimer.h"
#include "reports/Reports.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <set>

namespace gangway::runtime {
namespace {

std::string quoted(std::string_view Text) {
  std::string Result = "\"";
  for (const char C : Text)
    if (C == '"' || C == '\\' || static_cast<unsigned char>(C) < ' ')
      Result += format("\\u%04x", C);
    else
      Result += C;
  return Result + '"';
}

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
    return "allocate";
  case ActivityKind::Free:
    return "free";
  case ActivityKind::Chunk:
    return "chunk";
  default:
    return nullptr;
  }
}

/// The members of an event's object that say what happened.
std::string describe(const Activity &A, const Occasion &O) {
  const std::string Name = nameOf(A.Kind) + (A.Name ? " " + std::string(A.Name) : "");
  return format(R"("name":%s,"args":{"at":%s%s})", quoted(Name).c_str(),
                quoted(locationOf(O.Site)).c_str(),
                A.Bytes ? format(R"(,"bytes":%zu)", A.Bytes).c_str() : "");
}

struct Track {
  unsigned Process;
  gangway_word Thread;
  auto operator<=>(const Track &) const = default;
};

class Trace final : public Observer {
public:
  explicit Trace(std::FILE *File) : File(File) {
    std::fputs(R"([{"ph":"M","pid":0,"name":"process_name","args":{"name":"host"}})", File);
  }

  void observe(const Activity &A, const Occasion &O) override {
    // A failure may come from the device while the lock is held. Viewers accept an unclosed list.
    if (A.Kind == ActivityKind::Failure)
      return;
    const std::lock_guard Guard(Lock);
    if (!File)
      return;
    if (A.Kind == ActivityKind::Exit)
      close();
    if (!nameOf(A.Kind))
      return;
    const char *Type = O.At == Phase::Start ? "B" : "E";
    write(O.At == Phase::Moment ? "i" : Type, {0, O.ThreadId}, hostTime(), describe(A, O));
    if (A.Kind == ActivityKind::CloseDevice && O.At == Phase::Start)
      Timer.finish(A.Dev);
    else if (A.Kind != ActivityKind::CloseDevice && A.Dev)
      timeOnDevice(A, O);
  }

private:
  void timeOnDevice(const Activity &A, const Occasion &O) {
    if (O.At == Phase::Start) {
      Timer.start(A);
      return;
    }
    const Track Queue{O.DeviceNumber + 1, A.Queue == GANGWAY_ASYNC_SYNC ? 0 : A.Queue + 1};
    if (Named.insert(Queue).second) {
      name("process_name", Queue, format("device %u", O.DeviceNumber));
      name("thread_name", Queue, Queue.Thread ? format("queue %lld", A.Queue) : "synchronous");
    }
    Timer.stop(A, [this, Queue, What = describe(A, O)](double Start, double Seconds) {
      write("X", Queue, Start, format(R"("dur":%.3f,)", Seconds * 1e6) + What);
    });
  }

  void name(const char *Key, Track T, const std::string &Name) {
    write("M", T, Started, format(R"("name":"%s","args":{"name":"%s"})", Key, Name.c_str()));
  }

  void write(const char *Type, Track T, double Time, const std::string &Members) {
    std::fprintf(File, ",\n{\"ph\":\"%s\",\"pid\":%u,\"tid\":%lld,\"ts\":%.3f,%s}", Type, T.Process,
                 T.Thread, (Time - Started) * 1e6, Members.c_str());
  }

  void close() {
    Timer.finish(nullptr);
    std::fputs("]\n", File);
    if (std::fclose(File) != 0)
      warn(format("the trace %s is incomplete: %s", settings().TraceFile.c_str(),
                  std::strerror(errno)));
    File = nullptr;
  }

  std::mutex Lock;
  std::FILE *File;
  DeviceTimer Timer;
  std::set<Track> Named;
  const double Started = hostTime();
};

} // namespace

void startTracing() {
  const char *Path = settings().TraceFile.c_str();
  if (std::FILE *File = std::fopen(Path, "we"))
    addObserver(*new Trace(File));
  else
    warn(format("the trace %s cannot be written: %s", Path, std::strerror(errno)));
}

} // namespace gangway::runtime
