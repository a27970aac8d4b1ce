// The callback interface of acc_callback.h, fed from the stream of activities.
#include "core/Activity.h"
#include "core/Settings.h"
#include "reports/Reports.h"

#include <acc_callback.h>
#include <algorithm>
#include <array>
#include <dlfcn.h>
#include <mutex>
#include <sstream>
#include <vector>

#pragma weak acc_register_library

namespace gangway::runtime {
namespace {

constexpr int OpenAccVersion = 202506;

// Error::Other and the rest have the standard's values.
static_assert(static_cast<int>(Error::InvalidDataSection) == acc_error_invalid_data_section);
static_assert(int{GANGWAY_ASYNC_SYNC} == acc_async_sync);

/// The number of dimensions, and then the gangs along each.
using GangCounts = std::array<std::size_t, 4>;

acc_event_t eventOf(const Activity &A, Phase At) {
  // In the standard's list each end follows its start.
  const auto Paired = [&](acc_event_t Start) {
    return static_cast<acc_event_t>(Start + (At == Phase::End ? 1 : 0));
  };
  switch (A.Kind) {
  case ActivityKind::OpenDevice:
    return Paired(acc_ev_device_init_start);
  case ActivityKind::CloseDevice:
    return Paired(acc_ev_device_shutdown_start);
  case ActivityKind::EnterData:
    return Paired(acc_ev_enter_data_start);
  case ActivityKind::ExitData:
    return Paired(acc_ev_exit_data_start);
  case ActivityKind::Update:
    return Paired(acc_ev_update_start);
  case ActivityKind::Compute:
    return Paired(acc_ev_compute_construct_start);
  case ActivityKind::Launch:
    return Paired(acc_ev_enqueue_launch_start);
  case ActivityKind::Upload:
    return Paired(acc_ev_enqueue_upload_start);
  case ActivityKind::Download:
    return Paired(acc_ev_enqueue_download_start);
  case ActivityKind::Wait:
    return Paired(acc_ev_wait_start);
  case ActivityKind::Allocate:
    return At == Phase::End && A.OnDevice ? acc_ev_alloc : acc_ev_none;
  case ActivityKind::Free:
    return At == Phase::Start ? acc_ev_free : acc_ev_none;
  case ActivityKind::Create:
    return acc_ev_create;
  case ActivityKind::Delete:
    return acc_ev_delete;
  case ActivityKind::Failure:
    return acc_ev_error;
  case ActivityKind::Exit:
    return acc_ev_runtime_shutdown;
  default:
    return acc_ev_none;
  }
}

acc_construct_t constructOf(const gangway_site *Site) {
  // In the order of gangway_construct.
  constexpr std::array Constructs{
      acc_construct_runtime_api, acc_construct_parallel, acc_construct_serial,
      acc_construct_kernels,     acc_construct_data,     acc_construct_enter_data,
      acc_construct_exit_data,   acc_construct_update,   acc_construct_host_data,
      acc_construct_declare,     acc_construct_wait,     acc_construct_init,
      acc_construct_shutdown,    acc_construct_set};
  return Constructs.at(isRoutine(Site) ? 0 : Site->construct);
}

acc_callback_info describePlace(acc_event_t Event, const Activity &A, const Occasion &O) {
  const int Line = O.Site ? static_cast<int>(O.Site->line) : 0;
  return {.event_type = Event,
          .valid_bytes = sizeof(acc_callback_info),
          .version = OpenAccVersion,
          .device_type = acc_device_nvidia,
          .device_number = static_cast<int>(O.DeviceNumber),
          .thread_id = static_cast<int>(O.ThreadId),
          .async = A.Queue,
          .async_queue = A.Queue,
          .src_file = O.Site ? O.Site->file : nullptr,
          .func_name = O.Site ? O.Site->function : nullptr,
          .line_no = Line,
          .end_line_no = Line};
}

template <typename Info> Info startInfo(acc_event_t Event, const Activity &A, const Occasion &O) {
  return {Event, sizeof(Info), constructOf(O.Site), A.IsImplicit};
}

acc_event_info describeEvent(acc_event_t Event, const Activity &A, const Occasion &O,
                             GangCounts &Gangs) {
  if (A.Shape) {
    const auto [X, Y, Z] = A.Shape->grid;
    Gangs = {Z > 1 ? 3U : Y > 1 ? 2U : 1U, X, Y, Z};
    auto Info = startInfo<acc_launch_event_info>(Event, A, O);
    Info.kernel_name = A.Name;
    Info.num_gangs = Gangs[1] * Gangs[2] * Gangs[3];
    Info.num_workers = A.Shape->workers;
    Info.vector_length = A.Shape->lanes;
    Info.num_gangs_per_dim = Gangs.data();
    return {.launch_event = Info};
  }
  if (Event == acc_ev_error) {
    auto Info = startInfo<acc_error_event_info>(Event, A, O);
    Info.error_code = static_cast<acc_error_t>(A.Code);
    Info.error_message = A.Name;
    Info.runtime_info = A.DriverCode;
    return {.error_event = Info};
  }
  if (A.Bytes == 0 && !A.OnDevice)
    return {.other_event = startInfo<acc_other_event_info>(Event, A, O)};
  auto Info = startInfo<acc_data_event_info>(Event, A, O);
  Info.var_name = A.Name;
  Info.bytes = A.Bytes;
  Info.host_ptr = A.Host;
  Info.device_ptr = A.OnDevice;
  return {.data_event = Info};
}

struct ThreadCallbacks {
  bool IsEnabled = true;
  bool IsCalling = false; ///< What a callback does itself is not reported, but for errors.
  /// What a tool left in a start event, for the matching end.
  std::array<void *, acc_ev_last> ToolInfo{};
};

constinit thread_local ThreadCallbacks ThisThread;

class Dispatcher final : public Observer {
public:
  /// Registers or enables if `IsOn`, and otherwise unregisters or disables.
  void change(acc_event_t Event, acc_callback Function, acc_register_t How, bool IsOn) {
    const std::lock_guard Guard(Lock);
    if (How == acc_toggle_per_thread) {
      ThisThread.IsEnabled = IsOn;
      return;
    }
    if (static_cast<std::size_t>(Event) >= Events.size())
      return;
    EventState &State = Events[Event];
    const auto Found = std::ranges::find(State.Entries, Function, &Entry::Function);
    const bool IsKnown = Found != State.Entries.end();
    if (How == acc_toggle && !Function)
      State.IsEnabled = IsOn;
    else if (How == acc_toggle && IsKnown)
      Found->IsEnabled = IsOn;
    else if (How == acc_reg && IsKnown && IsOn)
      ++Found->Count;
    else if (How == acc_reg && IsKnown && --Found->Count == 0)
      State.Entries.erase(Found);
    else if (How == acc_reg && !IsKnown && IsOn && Function)
      State.Entries.push_back({Function});
  }

  void observe(const Activity &A, const Occasion &O) override {
    const acc_event_t Event = eventOf(A, O.At);
    if (Event == acc_ev_none || !ThisThread.IsEnabled ||
        (ThisThread.IsCalling && Event != acc_ev_error))
      return;
    std::vector<acc_callback> Functions = listenersOf(Event);
    acc_callback_info Place = describePlace(Event, A, O);
    GangCounts Gangs{};
    acc_event_info Details = describeEvent(Event, A, O, Gangs);
    acc_api_info Api{.device_api = acc_device_api_cuda,
                     .valid_bytes = sizeof(acc_api_info),
                     .device_type = acc_device_nvidia,
                     .async_handle = A.OnStream};
    if (O.At == Phase::End && Event != acc_ev_alloc) {
      std::ranges::reverse(Functions);
      Details.other_event.tool_info = ThisThread.ToolInfo[Event - 1];
    }
    ThisThread.IsCalling = true;
    for (const acc_callback Function : Functions)
      Function(&Place, &Details, &Api);
    ThisThread.IsCalling = false;
    ThisThread.ToolInfo[Event] = Details.other_event.tool_info;
  }

private:
  struct Entry {
    acc_callback Function;
    unsigned Count = 1;
    bool IsEnabled = true;
  };
  struct EventState {
    std::vector<Entry> Entries;
    bool IsEnabled = true;
  };

  /// A copy, since a callback may register and unregister.
  std::vector<acc_callback> listenersOf(acc_event_t Event) {
    const std::lock_guard Guard(Lock);
    std::vector<acc_callback> Functions;
    // Toggling acc_ev_none toggles every event.
    if (Events[acc_ev_none].IsEnabled && Events[Event].IsEnabled)
      for (const Entry &E : Events[Event].Entries)
        if (E.IsEnabled)
          Functions.push_back(E.Function);
    return Functions;
  }

  std::mutex Lock;
  std::array<EventState, acc_ev_last> Events;
};

Dispatcher &dispatcher() {
  const InsideRuntime Inside;
  static Dispatcher &Instance = []() -> Dispatcher & {
    auto *New = new Dispatcher;
    addObserver(*New, Interest::Details);
    return *New;
  }();
  return Instance;
}

} // namespace

void loadTools() {
  if (acc_register_library)
    acc_register_library(acc_callback_register, acc_callback_unregister, acc_prof_lookup);
  std::istringstream Names(settings().ProfilingLibraries);
  for (std::string Name; std::getline(Names, Name, ';');) {
    if (Name.empty())
      continue;
    void *Library = dlopen(Name.c_str(), RTLD_NOW);
    auto *Register = reinterpret_cast<decltype(&acc_register_library)>(
        Library ? dlsym(Library, "acc_register_library") : nullptr);
    if (!Register)
      warn(format("ignoring %s in ACC_PROFLIB: %s", Name.c_str(), dlerror()));
    else if (Register != &acc_register_library)
      Register(acc_callback_register, acc_callback_unregister, acc_prof_lookup);
  }
}

} // namespace gangway::runtime

void acc_callback_register(acc_event_t Event, acc_callback Function, acc_register_t How) {
  gangway::runtime::dispatcher().change(Event, Function, How, /*IsOn=*/true);
}

void acc_callback_unregister(acc_event_t Event, acc_callback Function, acc_register_t How) {
  gangway::runtime::dispatcher().change(Event, Function, How, /*IsOn=*/false);
}

void acc_prof_register(acc_event_t Event, acc_callback Function, acc_register_t How) {
  acc_callback_register(Event, Function, How);
}

void acc_prof_unregister(acc_event_t Event, acc_callback Function, acc_register_t How) {
  acc_callback_unregister(Event, Function, How);
}

// The standard defines no inquiry routine for this to find.
acc_query_fn acc_prof_lookup(const char * /*Name*/) { return nullptr; }
