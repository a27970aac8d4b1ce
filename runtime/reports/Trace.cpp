// TRACE: a timeline in the Trace Event format, which Perfetto and chrome://tracing open. The host
// is one process with a track for each thread, and each device another with a track for each queue.
#include "core/Settings.h"
#include "reports/DeviceTimer.h"
#include "reports/Reports.h"

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <pthread.h>
#include <set>
#include <sstream>
#include <stdio_ext.h>
#include <utility>

namespace gangway::runtime {
namespace {

std::string jsonString(std::string_view Text) {
  std::string Result = "\"";
  for (const char C : Text)
    if (C == '"' || C == '\\' || static_cast<unsigned char>(C) < ' ')
      Result += format("\\u%04x", C);
    else
      Result += C;
  return Result + '"';
}

/// The members of an event's object that say what happened.
std::string describe(const Activity &A, const Occasion &O) {
  return R"("name":)" + jsonString(titleOf(A)) + R"(,"args":{"at":)" +
         jsonString(locationOf(O.Site)) +
         (A.Bytes ? R"(,"bytes":)" + std::to_string(A.Bytes) : "") + "}";
}

bool holdsNumber(const std::string &Name, unsigned Number) {
  std::istringstream Text(Name);
  for (unsigned long Found = 0; Text; Text.ignore())
    if (std::isdigit(Text.peek()) && Text >> Found && Found == Number)
      return true;
  return false;
}

/// Ranks must not share a file: the third writes "trace.json" as "trace.2.json". A name that holds
/// the rank already is left alone, and so is a device or a pipe.
std::string pathForThisRank(std::filesystem::path Path) {
  const std::optional<unsigned> Rank = rankAmongSeveral();
  std::error_code Ignored;
  if (!Rank || holdsNumber(Path.filename(), *Rank) || std::filesystem::is_other(Path, Ignored))
    return Path;
  return Path.replace_extension(std::to_string(*Rank) + Path.extension().string());
}

struct Track {
  unsigned Process;
  gangway_word Thread;
  auto operator<=>(const Track &) const = default;
};

class Trace final : public Observer {
public:
  Trace(std::FILE *File, std::string Path) : File(File), Path(std::move(Path)) {
    std::fputs(R"([{"ph":"M","pid":0,"name":"process_name","args":{"name":"host"}})", File);
  }

  /// For the child of a fork, which must not write what its parent has buffered.
  void disown() {
    if (File)
      __fpurge(std::exchange(File, nullptr));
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
    if (!isOnTimeline(A))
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
      warn(format("the trace %s is incomplete: %s", Path.c_str(), std::strerror(errno)));
    File = nullptr;
  }

  std::mutex Lock;
  std::FILE *File;
  const std::string Path;
  DeviceTimer Timer;
  std::set<Track> Named;
  const double Started = hostTime();
};

} // namespace

void startTracing() {
  const std::string Path = pathForThisRank(settings().TraceFile);
  std::FILE *File = std::fopen(Path.c_str(), "we");
  if (!File) {
    warn(format("the trace %s cannot be written: %s", Path.c_str(), std::strerror(errno)));
    return;
  }
  static auto *Instance = new Trace(File, Path);
  pthread_atfork(nullptr, nullptr, [] { Instance->disown(); });
  addObserver(*Instance);
}

} // namespace gangway::runtime
