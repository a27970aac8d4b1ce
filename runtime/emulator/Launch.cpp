// The running kernel: its blocks, its shared memory, and the calls that its code makes.
//
// A kernel may touch its thread's stack, its block's shared memory, its arguments, and the regions
// of the AddressSpace that are not another device's.
#include "emulator/Launch.h"

#include "emulator/Block.h"
#include "emulator/Format.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>

namespace gangway::emulator {
namespace {

alignas(1024) char DynamicShared[MaxDynamicSharedBytes];

class RunningKernel {
public:
  explicit RunningKernel(const Launch &L)
      : L(L), Turns(L.Seed), Threads(L, Turns),
        Shared{{toInteger(DynamicShared), L.Shape.shared_bytes}} {
    restartCountdown();
  }

  void run() {
    const auto &Grid = L.Shape.grid;
    std::uint64_t Count = std::uint64_t{Grid[0]} * Grid[1] * Grid[2];
    Permutation Blocks = Turns.permute(Count, 0);
    for (std::uint64_t Turn = 0; Turn < Count; ++Turn) {
      for (Range Variable : Shared)
        poison(toPointer(Variable.Begin), Variable.Bytes);
      std::uint64_t Number = Blocks[Turn], Row = Number / Grid[0];
      Threads.run({static_cast<unsigned>(Number % Grid[0]), static_cast<unsigned>(Row % Grid[1]),
                   static_cast<unsigned>(Row / Grid[1])},
                  Turn);
    }
  }

  Block &threads() { return Threads; }

  void *access(const Site *Where, gangway_emulated_use Use, void *Pointer, std::size_t Bytes) {
    std::uintptr_t Address = toInteger(Pointer);
    bool Known = recent(Where).holds(Address, Bytes) || Threads.stack().holds(Address, Bytes);
    if (!Known || (Address & (Where->alignment - 1)) != 0 || --Countdown == 0) [[unlikely]]
      accessSlowly(Where, Pointer, Bytes);
    if (Checks && recent(Where).IsChecked) [[unlikely]]
      check(Where, Use, {Address, Bytes});
    return backing(Pointer);
  }

  /// Stops the program unless the thread may read the string, which the host's printf is about to.
  void checkString(const Site *Where, PrintedString Text) {
    static constexpr Site InPrelude = {nullptr, 0, 1, 0};
    const Site *Cited = Where ? Where : &InPrelude;
    for (std::size_t Number = 0; Number < Text.MostBytes; ++Number) {
      const std::uintptr_t Address = Text.Address + Number;
      if (Number == 0 && !Threads.stack().holds(Address) && !findReachable(Address))
        Threads.fail(Where,
                     "prints a string that is outside device memory" + explain(Address) +
                         "; name its characters in a data clause, as in copyin(text[0:length + 1])",
                     toPointer(Address));
      if (!*static_cast<char *>(access(Cited, gangway_emulated_read, toPointer(Address), 1)))
        return;
    }
  }

  void useShared(Range Variable) {
    if (std::ranges::find(Shared, Variable.Begin, &Range::Begin) != Shared.end())
      return;
    Shared.push_back(Variable);
    poison(toPointer(Variable.Begin), Variable.Bytes);
  }

  gangway_emulated_space spaceOf(std::uintptr_t Address) const {
    if (Threads.stack().holds(Address))
      return gangway_emulated_local;
    return findShared(Address) ? gangway_emulated_shared : gangway_emulated_global;
  }

  void *allocate(std::size_t Bytes) const {
    if (Bytes > std::max<std::size_t>(L.Heap->Limit, DeviceHeap::LeastLimit) - L.Heap->Used)
      return nullptr;
    void *Address = AddressSpace::get().allocate(Space::Heap, L.Device, Bytes);
    L.Heap->Used += Address ? Bytes : 0;
    return Address;
  }

  void deallocate(const Site *Where, void *Address) {
    if (!Address)
      return;
    std::optional<Region> Found = AddressSpace::get().findNear(toInteger(Address));
    if (!Found || Found->Owner != L.Device || !AddressSpace::get().deallocate(Space::Heap, Address))
      Threads.fail(Where, "frees a pointer that malloc on this device did not return", Address);
    L.Heap->Used -= Found->Bytes;
    Recent.fill({});
  }

private:
  /// A variable or a block that the kernel may touch.
  struct Reachable : Range {
    bool IsChecked = false; ///< The checker follows it, as it does not arguments or shared memory.
    Copy *RecentCopy = nullptr;
  };

  /// The range that the latest access from Where fell in. Sites that collide only cost time.
  Reachable &recent(const Site *Where) {
    return Recent[toInteger(Where) / sizeof(Site) % Recent.size()];
  }

  /// With a seed, threads are interrupted between accesses, so that races within a block show.
  void restartCountdown() {
    constexpr unsigned LongestRun = 64;
    Countdown = Turns.isRandom() ? 1 + Turns.pick(LongestRun) : UINT64_MAX;
  }

  std::optional<Range> findShared(std::uintptr_t Address) const {
    auto Found = std::ranges::find_if(Shared, [&](Range R) { return R.holds(Address); });
    return Found == Shared.end() ? std::nullopt : std::optional(*Found);
  }

  std::optional<Reachable> findReachable(std::uintptr_t Address) const {
    if (L.Arguments.holds(Address))
      return Reachable{L.Arguments};
    if (std::optional<Range> Variable = findShared(Address))
      return Reachable{*Variable};
    // The optimiser may turn a choice of their values into a load from a choice of addresses.
    for (const Range Variable : Block::builtInVariables())
      if (Variable.holds(Address))
        return Reachable{Variable};
    std::optional<Region> Found = AddressSpace::get().find(Address);
    if (!Found || (Found->isOnDevice() && Found->Owner != L.Device))
      return std::nullopt;
    return Reachable{*Found, Found->Kind != Space::Module};
  }

  /// A function of the prelude has no line of the user's, but its caller has.
  static Site cite(const Site &Where) {
    const Site &Known = Where.file || !gangway_emulated_caller ? Where : *gangway_emulated_caller;
    return {Known.file, Known.line, Where.alignment, Where.writes};
  }

  [[gnu::noinline]] void check(const Site *Where, gangway_emulated_use Use, Range Bytes) {
    if (Bytes.Bytes != 0 && !Threads.stack().holds(Bytes.Begin))
      Checks->onKernelAccess({cite(*Where), Use, Bytes, recent(Where).RecentCopy},
                             Threads.stretch());
  }

  [[gnu::noinline]] void accessSlowly(const Site *Where, void *Pointer, std::size_t Bytes) {
    if (Countdown == 0) {
      restartCountdown();
      Threads.pause();
    }
    std::uintptr_t Address = toInteger(Pointer);
    if (Bytes == 0)
      return;
    if (!Threads.stack().holds(Address, Bytes)) {
      std::optional<Reachable> Found = findReachable(Address);
      if (!Found || !Found->holds(Address, Bytes)) {
        if (Checks)
          Checks->onStrayAccess({cite(*Where),
                                 gangway_emulated_unknown_use,
                                 {Address, Bytes},
                                 recent(Where).RecentCopy});
        failAccess(Where, Pointer, Bytes, "outside device memory" + explain(Address));
      }
      recent(Where) = *Found;
    }
    if (Address % Where->alignment != 0)
      failAccess(Where, Pointer, Bytes,
                 "which is misaligned: it needs a multiple of " + std::to_string(Where->alignment));
  }

  std::string explain(std::uintptr_t Address) const {
    if (Block::isInAStack(Address))
      return ": that is a local variable of another thread";
    for (Range Variable : Shared)
      if (Variable.Bytes != 0 && Variable.holds(Address, 0))
        return ": that runs past the end of " + std::to_string(Variable.Bytes) +
               " bytes of shared memory";
    std::optional<Region> Near = AddressSpace::get().findNear(Address);
    if (!Near || !Near->isOnDevice())
      return "";
    if (Near->Owner != L.Device)
      return ": that belongs to device " + std::to_string(Near->Owner);
    return ": that is offset " + std::to_string(static_cast<std::intptr_t>(Address - Near->Begin)) +
           " in a block of " + std::to_string(Near->Bytes) + " bytes";
  }

  [[noreturn]] void failAccess(const Site *Where, void *Pointer, std::size_t Bytes,
                               const std::string &Problem) const {
    char Access[80];
    std::snprintf(Access, sizeof Access, "%s %zu byte%s at 0x%zx, ",
                  Where->writes ? "writes" : "reads", Bytes, Bytes == 1 ? "" : "s",
                  toInteger(Pointer));
    Threads.fail(Where->file ? Where : nullptr, Access + Problem, Pointer);
  }

  const Launch &L;
  Checker *const Checks = Checker::get();
  Order Turns;
  Block Threads;
  std::vector<Range> Shared;
  std::array<Reachable, 256> Recent;
  std::uint64_t Countdown = 0;
};

RunningKernel *Current = nullptr;

} // namespace

void runKernel(const Launch &L) {
  RunningKernel Kernel(L);
  Current = &Kernel;
  if (Checker *Checks = Checker::get()) {
    const Checker::Guard Held(*Checks);
    Checks->beginKernel(L.Kernel->name);
    Kernel.run();
    Checks->endKernel();
  } else {
    Kernel.run();
  }
  Current = nullptr;
}

} // namespace gangway::emulator

using namespace gangway::emulator;

unsigned gangway_emulated_barrier(const Site *Where, bool Vote) {
  return Current->threads().barrier(Where, Vote);
}

unsigned long long gangway_emulated_shuffle(const Site *Where, unsigned Mask,
                                            unsigned long long Value, unsigned Source) {
  return Current->threads().shuffle(Where, Mask, Value, Source);
}

unsigned gangway_emulated_ballot(const Site *Where, unsigned Mask, bool Vote) {
  return Current->threads().ballot(Where, Mask, Vote);
}

void gangway_emulated_trap(const Site *Where, const char *Message) {
  if (!Message)
    Current->threads().fail(Where, "stops");
  Site Cited = *Where;
  Cited.file = gangway_emulated_string(Cited.file);
  Current->threads().fail(&Cited, std::string("stops: assertion `") +
                                      gangway_emulated_string(Message) + "` failed");
}

void *gangway_emulated_malloc(unsigned long Bytes) { return Current->allocate(Bytes); }

void gangway_emulated_free(const Site *Where, void *Pointer) {
  Current->deallocate(Where, Pointer);
}

void *gangway_emulated_dynamic_shared() { return DynamicShared; }

gangway_emulated_space gangway_emulated_space_of(const void *Pointer) {
  return Current->spaceOf(toInteger(Pointer));
}

const char *gangway_emulated_string(const char *Text) {
  return static_cast<const char *>(backing(Text));
}

void gangway_emulated_check_strings(const Site *Where, const char *Format,
                                    const unsigned long long *Arguments, unsigned Count) {
  Current->checkString(Where, {toInteger(Format), SIZE_MAX});
  for (const PrintedString &Each :
       findPrintedStrings(gangway_emulated_string(Format), {Arguments, Count}))
    Current->checkString(Where, Each);
}

void *gangway_emulated_touch(const gangway_emulated_touch_site *Where, void *Pointer,
                             unsigned long Bytes) {
  return Current->access(&Where->site, Where->use, Pointer, Bytes);
}

void gangway_emulated_use_shared(void *Address, unsigned long Bytes) {
  Current->useShared({toInteger(Address), Bytes});
}

void gangway_emulated_load(const gangway_emulated_variable *Variables, unsigned long Count) {
  for (const auto &Variable : std::span(Variables, Count))
    AddressSpace::get().addModuleVariable({toInteger(Variable.address), Variable.bytes});
}

void gangway_emulated_unload(const gangway_emulated_variable *Variables, unsigned long Count) {
  for (const auto &Variable : std::span(Variables, Count))
    AddressSpace::get().removeModuleVariable({toInteger(Variable.address), Variable.bytes});
}
