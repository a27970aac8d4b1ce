// The entry points of multicore.h. The program's own text starts the threads, through OpenMP, so
// this library needs no OpenMP runtime itself.
#include "core/Failure.h"
#include "core/Settings.h"
#include "gangway/launch.h"
#include "host/Comparison.h"
#include "host/Reductions.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <openacc.h>
#include <utility>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): from OpenMP.
extern "C" [[gnu::weak]] int omp_get_max_threads();

using namespace gangway::runtime;

namespace {

constexpr std::size_t CacheLineBytes = 64;

/// Memory of which no other thread has any cache line.
class OwnBytes {
public:
  OwnBytes() = default;
  explicit OwnBytes(std::size_t Size) : Lines((Size / CacheLineBytes) + 1), Bytes(Size) {}

  bool exists() const { return !Lines.empty(); }
  std::span<char> span() { return {reinterpret_cast<char *>(Lines.data()), Bytes}; }

private:
  struct alignas(CacheLineBytes) Line {
    std::array<char, CacheLineBytes> Bytes;
  };

  std::vector<Line> Lines;
  std::size_t Bytes = 0;
};

/// What one thread has of a reduction.
struct Share {
  char *Original = nullptr;
  OwnBytes OfGang, OfEarlierGangs;
};

struct Team;

struct alignas(CacheLineBytes) Member {
  const Team *Owner = nullptr;
  std::size_t Gang = 0, End = 0;
  bool HasStarted = false;
  Member *Outer = nullptr; ///< What the thread was before, if a gang reached another region.
  std::vector<Share> Shares;
};

struct Team {
  const gangway_team &Given;
  std::array<std::size_t, 3> Gangs;
  std::vector<Member> Members;

  Reduction reduction(unsigned Number) const {
    const gangway_reduction &Row = Given.reductions[Number];
    return {static_cast<gangway_operator>(Row.op), {Given.types, Row.type}};
  }
};

/// Null for a gang that is alone.
constinit thread_local Member *Current = nullptr;

constinit std::atomic<int> ChosenCores = 0;

int coreCount() {
  if (const int Chosen = ChosenCores.load(std::memory_order_relaxed))
    return Chosen;
  if (settings().Cores != 0)
    return static_cast<int>(settings().Cores);
  return omp_get_max_threads ? omp_get_max_threads() : 1;
}

/// In a program that has both targets, `host` names the one with a single thread.
bool asksForOneThread(const gangway_module &Module) {
  return settings().HasOneHostThread && (Module.flags & GANGWAY_TARGET_HOST);
}

std::array<std::size_t, 3> gangsOf(const gangway_team &Given, std::size_t Threads) {
  std::array<std::size_t, 3> Gangs{1, 1, 1};
  if (Given.form == GANGWAY_TEAM_ALONE)
    return Gangs;
  Gangs[Given.dimension] = Threads;
  for (std::size_t Dimension = 0; Dimension < Gangs.size(); ++Dimension) {
    if (Given.gangs[Dimension] < 0) {
      thisThread().Site = Given.site;
      fail(Error::InvalidArgument, "a number of gangs is negative");
    }
    if (Given.gangs[Dimension] > 0)
      Gangs[Dimension] = Given.gangs[Dimension];
  }
  return Gangs;
}

void finishGang(Member &Self) {
  for (unsigned Number = 0; Number < Self.Shares.size(); ++Number) {
    Share &Each = Self.Shares[Number];
    if (!Each.OfGang.exists())
      continue;
    const Reduction How = Self.Owner->reduction(Number);
    OwnBytes Part = std::exchange(Each.OfGang, {});
    if (Self.Owner->Given.form == GANGWAY_TEAM_IN_TURN && How.Op == GANGWAY_ADD)
      noteTerm(rangeOf(Each.Original, Part.span().size()), How.magnitudeOf(Part.span()));
    if (Each.OfEarlierGangs.exists())
      How.combine(Each.OfEarlierGangs.span().data(), Part.span());
    else
      Each.OfEarlierGangs = std::move(Part);
  }
}

/// A team of one needs no state but the gang that its thread belonged to, which is why an exception
/// may leave it.
bool runAlone(gangway_team &Given) {
  if (std::exchange(Given.has_started, 1)) {
    Current = static_cast<Member *>(std::exchange(Given.state, nullptr));
    return false;
  }
  Given.state = std::exchange(Current, nullptr);
  return true;
}

} // namespace

int gangway_team_begin(gangway_team *Given) {
  const bool UsesCores =
      Given->form == GANGWAY_TEAM_CORES && !asksForOneThread(*Given->site->module);
  const std::size_t Cores = UsesCores ? coreCount() : 1;
  const std::array<std::size_t, 3> Gangs = gangsOf(*Given, Cores);
  const std::size_t Count = Gangs[0] * Gangs[1] * Gangs[2], Threads = std::min(Cores, Count);
  if (Count == 1) {
    *Given = {};
    return 1;
  }
  const InsideRuntime Inside;
  auto *State = new Team{*Given, Gangs, std::vector<Member>(Threads)};
  for (std::size_t Thread = 0; Thread < Threads; ++Thread)
    State->Members[Thread] = {State, Count * Thread / Threads, Count * (Thread + 1) / Threads};
  Given->state = State;
  return static_cast<int>(Threads);
}

int gangway_next_gang(gangway_team *Given, int Thread) {
  if (Given->form == GANGWAY_TEAM_ALONE)
    return runAlone(*Given);
  Member &Self = static_cast<Team *>(Given->state)->Members[Thread];
  if (!std::exchange(Self.HasStarted, true)) {
    Self.Outer = std::exchange(Current, &Self);
    return 1;
  }
  const InsideRuntime Inside;
  finishGang(Self);
  if (++Self.Gang < Self.End)
    return 1;
  Current = Self.Outer;
  return 0;
}

void gangway_team_end(gangway_team *Given) {
  const InsideRuntime Inside;
  const std::unique_ptr<Team> State(static_cast<Team *>(std::exchange(Given->state, nullptr)));
  if (!State)
    return;
  for (Member &Each : State->Members)
    for (unsigned Number = 0; Number < Each.Shares.size(); ++Number)
      State->reduction(Number).combine(Each.Shares[Number].Original,
                                       Each.Shares[Number].OfEarlierGangs.span());
}

gangway_gang gangway_this_gang(unsigned Dimension) {
  if (!Current)
    return {0, 1};
  const std::array<std::size_t, 3> &Gangs = Current->Owner->Gangs;
  std::size_t Number = Current->Gang;
  for (unsigned Lower = 0; Lower < Dimension; ++Lower)
    Number /= Gangs[Lower];
  return {Number % Gangs[Dimension], Gangs[Dimension]};
}

extern "C" int gangway_host_gang() { return Current ? static_cast<int>(Current->Gang) : 0; }

int gangway_gang_is_alone() { return !Current; }

void *gangway_gang_part(unsigned Number, void *Original, gangway_size Bytes) {
  if (!Current)
    return Original;
  const InsideRuntime Inside;
  Current->Shares.resize(Current->Owner->Given.reduction_count);
  Share &Own = Current->Shares[Number];
  if (!Own.OfGang.exists()) {
    Own.Original = static_cast<char *>(Original);
    Own.OfGang = OwnBytes(gangway_positive(static_cast<gangway_word>(Bytes)));
    Current->Owner->reduction(Number).fillWithIdentity(Own.OfGang.span());
  }
  return Own.OfGang.span().data();
}

int gangway_locked_exchange(void *Object, void *Expected, const void *Desired, gangway_size Bytes) {
  static std::array<std::mutex, 61> Locks;
  const std::lock_guard Guard(Locks[addressOf(Object) % Locks.size()]);
  if (Desired && std::memcmp(Object, Expected, Bytes) == 0) {
    std::memcpy(Object, Desired, Bytes);
    return 1;
  }
  std::memcpy(Expected, Object, Bytes);
  return 0;
}

void acc_set_num_cores(int Cores) { ChosenCores = std::clamp<int>(Cores, 0, MostCores); }
