// The one stream of events from which NOTIFY, DEBUG, TIME, TRACE and the standard callbacks are
// fed. With no observer, an event costs one load and one branch.
#pragma once

#include "core/Device.h"
#include "core/Failure.h"

#include <atomic>
#include <optional>

namespace gangway::runtime {

enum class ActivityKind : std::uint8_t {
  // These have a start and an end, and nest properly on each thread.
  LoadDriver,
  OpenDevice,
  CloseDevice,
  LoadModule,
  EnterData,
  ExitData,
  Update,
  Compute,
  Launch,
  Upload,
  Download,
  Wait,
  Allocate, ///< From the device itself, not from the cache.
  Free,
  AllocatePinned, ///< The runtime's own host memory, for staging.
  // These are moments.
  Create, ///< Host data gets a device copy.
  Delete,
  Lookup,
  Chunk,
  Failure,
  Exit,
};

enum class Phase : std::uint8_t { Start, End, Moment };

/// How errors and reports refer to data.
struct Label {
  Label(const char *Name, bool IsImplicit = true) : Name(Name), IsImplicit(IsImplicit) {}
  explicit Label(const gangway_item &Item)
      : Label(Item.name, (Item.modifiers & GANGWAY_IMPLICIT) != 0) {}

  const char *Name;
  bool IsImplicit; ///< No clause or routine of the program names it.
};

struct Activity {
  ActivityKind Kind;
  gangway_word Queue = GANGWAY_ASYNC_SYNC;
  bool IsImplicit = false;
  const char *Name = nullptr; ///< Of a variable, kernel or file; or the message of a failure.
  std::size_t Bytes = 0;
  const void *Host = nullptr;
  const void *OnDevice = nullptr;
  unsigned Chunks = 0; ///< Known at the end of a transfer.
  const gangway_shape *Shape = nullptr;
  unsigned Registers = 0;
  double Occupancy = 0;
  unsigned Capacity = 0; ///< How many of the kernel's threads the device can run at once.
  std::span<const gangway_site *const> Fused; ///< The regions whose work a fused kernel does.
  /// Of launches, transfers and CloseDevice, for observers that time the device's side.
  Device *Dev = nullptr;
  Stream OnStream = nullptr;
  Error Code = Error::Other;
  std::size_t DriverCode = 0;
};

/// Where and when an activity happens.
struct Occasion {
  Phase At;
  const gangway_site *Site;
  unsigned DeviceNumber, ThreadId;
};

/// Called by any thread, maybe with a device locked. Never destroyed.
class Observer {
public:
  virtual void observe(const Activity &A, const Occasion &O) = 0;

protected:
  ~Observer() = default;
};

/// Lookups and a compute region's implicit data actions are details: announcing them slows every
/// launch, so it is only done if some observer asks.
enum class Interest : std::uint8_t { Outline, Details };

void addObserver(Observer &O, Interest Wanted = Interest::Outline);

inline constinit std::atomic<unsigned> ObserverCount = 0;
inline bool isObserved() { return ObserverCount.load(std::memory_order_acquire) != 0; }
inline constinit std::atomic<bool> HasDetailObserver = false;
inline bool areDetailsObserved() { return HasDetailObserver.load(std::memory_order_acquire); }

void announce(const Activity &A, Phase At = Phase::Moment);

/// Announces the start and the end of an activity, which is only described if someone listens.
class Span {
public:
  template <typename Describe> explicit Span(Describe Description, bool IsWanted = isObserved()) {
    if (IsWanted) [[unlikely]]
      announce(Current.emplace(Description()), Phase::Start);
  }
  ~Span() {
    if (Current) [[unlikely]]
      announce(*Current, Phase::End);
  }
  Span(const Span &) = delete;
  Span &operator=(const Span &) = delete;

  void setChunks(unsigned Chunks) {
    if (Current)
      Current->Chunks = Chunks;
  }
  void setDeviceAddress(const void *OnDevice) {
    if (Current)
      Current->OnDevice = OnDevice;
  }

private:
  std::optional<Activity> Current;
};

} // namespace gangway::runtime
