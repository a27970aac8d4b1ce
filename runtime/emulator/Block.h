// Takes the threads of a block through their barriers and shuffles.
//
// A fiber calls one thread after another for as long as each runs to its end. When a thread has to
// wait, it keeps that fiber and the next thread gets another, so a kernel without barriers never
// switches stacks within a block.
#pragma once

#include "emulator/Fiber.h"
#include "emulator/Launch.h"
#include "emulator/Order.h"
#include "emulator/check/Checker.h"
#include "gangway/emulator/calls.h"

#include <string>

/// The user's line that made the latest call, for faults in functions of the prelude.
extern "C" [[gnu::visibility("default")]] const gangway_emulated_site *gangway_emulated_caller;

namespace gangway::emulator {

using Site = gangway_emulated_site;
using Index = gangway_emulated_index;

class Block {
public:
  Block(const Launch &L, Order &Turns);
  Block(const Block &) = delete;
  Block &operator=(const Block &) = delete;
  ~Block();

  /// Runs all threads of the block at Position. Consecutive Rounds use different orders.
  void run(Index Position, std::uint64_t Round);

  // The rest is for the running thread to call.

  unsigned barrier(const Site *Where, bool Vote);
  std::uint64_t shuffle(const Site *Where, unsigned Mask, std::uint64_t Value, unsigned Source);
  unsigned ballot(const Site *Where, unsigned Mask, bool Vote);
  /// Lets the other threads run first.
  void pause();

  Stretch stretch() const { return {Running->StretchNumber, FirstStretch, Running->LastBefore}; }

  Range stack() const { return Stack; }
  /// Whether Address is in the stack of any thread.
  static bool isInAStack(std::uintptr_t Address);
  /// Where threadIdx, blockIdx, blockDim and gridDim lie.
  static std::array<Range, 4> builtInVariables();

  /// Stops the program with "FILE:LINE: kernel NAME Problem", and says which thread this is.
  [[noreturn]] void fail(const Site *Where, const std::string &Problem,
                         const void *Address = nullptr) const;

private:
  static constexpr unsigned WarpSize = 32;

  enum class Wait : std::uint8_t { None, Barrier, Shuffle, Ballot };

  struct Thread {
    Index Position = {};
    unsigned Number = 0;
    Fiber *Carrier = nullptr;
    const Site *Caller = nullptr; ///< Its gangway_emulated_caller, while another thread runs.
    Wait WaitsFor = Wait::None;
    const Site *Where = nullptr;
    unsigned Mask = 0, Source = 0;
    std::uint64_t Value = 0, Result = 0;
    std::uint64_t StretchNumber = 0, LastBefore = 0; ///< See Stretch.
  };

  static void runNewThreads();
  static void release(Thread &T, std::uint64_t LastBefore);
  void arrange();
  void enter(Thread &T);
  void resume(Fiber &F);
  void suspend();
  std::uint64_t meetWarp(Wait Kind, const Site *Where, unsigned Mask);
  void releaseLanes(Thread *Warp, unsigned Mask, Wait Kind);
  void checkAllFinished();

  const Launch &L;
  Order &Turns;
  std::uint64_t Round = 0, FirstStretch = 0;
  std::vector<Thread> Threads;
  std::vector<Thread *> Sequence; ///< All threads, in the order of their next turn.
  std::vector<Thread *> Ready;    ///< Those whose wait is over; the last goes first.
  std::vector<Thread *> Paused;
  std::vector<unsigned> WaitingLanes; ///< For each warp.
  std::size_t Started = 0, Finished = 0;

  const Site *BarrierSite = nullptr;
  unsigned AtBarrier = 0, Votes = 0;

  Thread *Running = nullptr;
  Fiber *RunningFiber = nullptr;
  Range Stack;
};

} // namespace gangway::emulator
