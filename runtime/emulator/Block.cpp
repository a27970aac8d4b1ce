#include "emulator/Block.h"

#include "core/Device.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>

// The shim calls these threadIdx, blockIdx, blockDim and gridDim.
#pragma GCC visibility push(default)
extern "C" {
gangway_emulated_index gangway_emulated_thread_index, gangway_emulated_block_index,
    gangway_emulated_block_size, gangway_emulated_grid_size;
const gangway_emulated_site *gangway_emulated_caller;
}
#pragma GCC visibility pop

namespace gangway::emulator {
namespace {

struct FiberPool {
  std::deque<Fiber> All;
  std::vector<Fiber *> Idle;
};

/// Never destroyed, since static destructors may launch kernels.
FiberPool &fibers() {
  static auto *Pool = new FiberPool;
  return *Pool;
}

Block *Active = nullptr;

std::string describe(Index I) {
  return "(" + std::to_string(I.x) + "," + std::to_string(I.y) + "," + std::to_string(I.z) + ")";
}

std::string describe(const Site &Where) {
  return std::string(Where.file) + ":" + std::to_string(Where.line);
}

bool areKnownToDiffer(const Site *A, const Site *B) {
  return A != B && A && B && (A->line != B->line || std::strcmp(A->file, B->file) != 0);
}

} // namespace

Block::Block(const Launch &L, Order &Turns)
    : L(L), Turns(Turns), Threads(std::size_t{L.Shape.lanes} * L.Shape.workers),
      WaitingLanes((Threads.size() + WarpSize - 1) / WarpSize) {
  for (unsigned Number = 0; Number < Threads.size(); ++Number)
    Threads[Number] = {{Number % L.Shape.lanes, Number / L.Shape.lanes, 0}, Number};
  gangway_emulated_block_size = {L.Shape.lanes, L.Shape.workers, 1};
  gangway_emulated_grid_size = {L.Shape.grid[0], L.Shape.grid[1], L.Shape.grid[2]};
  Active = this;
}

Block::~Block() { Active = nullptr; }

void Block::run(Index Position, std::uint64_t FirstRound) {
  gangway_emulated_block_index = Position;
  Round = FirstRound;
  Started = Finished = 0;
  FirstStretch = Stretch::Last + 1;
  arrange();
  FiberPool &Pool = fibers();
  while (true) {
    if (!Ready.empty()) {
      Thread &T = *Ready.back();
      Ready.pop_back();
      enter(T);
      resume(*T.Carrier);
    } else if (Started < Threads.size()) {
      if (Pool.Idle.empty())
        Pool.Idle.push_back(&Pool.All.emplace_back(runNewThreads));
      Fiber &F = *Pool.Idle.back();
      Pool.Idle.pop_back();
      resume(F);
    } else if (!Paused.empty()) {
      std::swap(Paused[Turns.pick(Paused.size())], Paused.back());
      Ready.push_back(Paused.back());
      Paused.pop_back();
    } else {
      return checkAllFinished();
    }
  }
}

void Block::runNewThreads() {
  Block &B = *Active;
  while (B.Ready.empty() && B.Started < B.Threads.size()) {
    Thread &T = *B.Sequence[B.Started++];
    T.Carrier = B.RunningFiber;
    T.Caller = nullptr;
    release(T, 0);
    B.enter(T);
    auto *Kernel = reinterpret_cast<void (*)(void **)>(const_cast<void *>(B.L.Kernel->address));
    Kernel(static_cast<void **>(toPointer(B.L.Arguments.Begin)));
    ++B.Finished;
  }
}

void Block::release(Thread &T, std::uint64_t LastBefore) {
  T.WaitsFor = Wait::None;
  T.LastBefore = LastBefore;
  T.StretchNumber = ++Stretch::Last;
}

/// A warp's lanes stay together, so that one warp can run far ahead of another.
void Block::arrange() {
  Sequence.clear();
  Permutation Warps = Turns.permute(WaitingLanes.size(), Round);
  for (std::size_t Turn = 0; Turn < WaitingLanes.size(); ++Turn) {
    std::size_t First = Warps[Turn] * WarpSize;
    std::size_t Count = std::min<std::size_t>(WarpSize, Threads.size() - First);
    Permutation Lanes = Turns.permute(Count, Round);
    for (std::size_t Lane = 0; Lane < Count; ++Lane)
      Sequence.push_back(&Threads[First + Lanes[Lane]]);
  }
  ++Round;
}

void Block::enter(Thread &T) {
  Running = &T;
  gangway_emulated_thread_index = T.Position;
  gangway_emulated_caller = T.Caller;
}

void Block::resume(Fiber &F) {
  RunningFiber = &F;
  Stack = F.stack();
  if (F.resume())
    fibers().Idle.push_back(&F);
}

void Block::suspend() {
  Running->Caller = gangway_emulated_caller;
  RunningFiber->suspend();
}

void Block::pause() {
  Paused.push_back(Running);
  suspend();
}

unsigned Block::barrier(const Site *Where, bool Vote) {
  if (AtBarrier != 0 && areKnownToDiffer(Where, BarrierSite))
    fail(Where, "has a barrier that not all threads reach: others wait at the one at " +
                    describe(*BarrierSite));
  Thread &Self = *Running;
  Self.WaitsFor = Wait::Barrier;
  Self.Where = BarrierSite = Where;
  Votes += Vote ? 1 : 0;
  if (++AtBarrier == Threads.size()) {
    arrange();
    Ready.assign(Sequence.rbegin(), Sequence.rend());
    const std::uint64_t LastBefore = Stretch::Last;
    for (Thread &T : Threads) {
      release(T, LastBefore);
      T.Result = Votes;
    }
    AtBarrier = Votes = 0;
  }
  suspend();
  return static_cast<unsigned>(Self.Result);
}

std::uint64_t Block::shuffle(const Site *Where, unsigned Mask, std::uint64_t Value,
                             unsigned Source) {
  Running->Value = Value;
  Running->Source = Source % WarpSize;
  return meetWarp(Wait::Shuffle, Where, Mask);
}

unsigned Block::ballot(const Site *Where, unsigned Mask, bool Vote) {
  Running->Value = Vote ? 1 : 0;
  return static_cast<unsigned>(meetWarp(Wait::Ballot, Where, Mask));
}

std::uint64_t Block::meetWarp(Wait Kind, const Site *Where, unsigned Mask) {
  Thread &Self = *Running;
  unsigned Lane = Self.Number % WarpSize, First = Self.Number - Lane;
  if ((Mask >> Lane & 1) == 0)
    fail(Where, "has a warp operation whose mask leaves out the lane that executes it");
  if (std::size_t Lanes = Threads.size() - First; Lanes < WarpSize)
    Mask &= (1U << Lanes) - 1;
  Self.WaitsFor = Kind;
  Self.Where = Where;
  Self.Mask = Mask;
  unsigned &Waiting = WaitingLanes[Self.Number / WarpSize];
  Waiting |= 1U << Lane;

  // A lane of the mask may be waiting for another group first.
  bool Complete = (Waiting & Mask) == Mask;
  for (unsigned Rest = Mask; Complete && Rest != 0; Rest &= Rest - 1) {
    const Thread &Other = Threads[First + std::countr_zero(Rest)];
    Complete = Other.WaitsFor == Kind && Other.Mask == Mask;
  }
  if (Complete) {
    Waiting &= ~Mask;
    releaseLanes(&Threads[First], Mask, Kind);
  }
  suspend();
  return Self.Result;
}

void Block::releaseLanes(Thread *Warp, unsigned Mask, Wait Kind) {
  constexpr std::uint64_t Poison = UINT64_MAX / 0xFF * PoisonByte;
  Thread *Group[WarpSize];
  unsigned Count = 0, Ballot = 0;
  for (unsigned Rest = Mask; Rest != 0; Rest &= Rest - 1) {
    int Lane = std::countr_zero(Rest);
    Group[Count++] = &Warp[Lane];
    Ballot |= static_cast<unsigned>(Warp[Lane].Value & 1) << Lane;
  }
  Permutation Lanes = Turns.permute(Count, Round++);
  const std::uint64_t LastBefore = Stretch::Last;
  for (unsigned Turn = 0; Turn < Count; ++Turn) {
    Thread &T = *Group[Lanes[Turn]];
    if (Kind == Wait::Ballot)
      T.Result = Ballot;
    else
      T.Result = (Mask >> T.Source & 1) != 0 ? Warp[T.Source].Value : Poison;
    release(T, LastBefore);
    Ready.push_back(&T);
  }
}

void Block::checkAllFinished() {
  if (Finished == Threads.size())
    return;
  // Lanes that are stuck in a warp operation explain a barrier that the others wait at.
  Thread &Stuck = *std::ranges::max_element(Threads, {}, &Thread::WaitsFor);
  enter(Stuck);
  if (Stuck.WaitsFor == Wait::Barrier)
    fail(Stuck.Where, "has a barrier that not all threads reach: " + std::to_string(AtBarrier) +
                          " of " + std::to_string(Threads.size()) + " do");
  int Arrived = std::popcount(WaitingLanes[Stuck.Number / WarpSize] & Stuck.Mask);
  std::string Wanted = std::to_string(std::popcount(Stuck.Mask));
  fail(Stuck.Where,
       std::string(Stuck.WaitsFor == Wait::Shuffle ? "has a shuffle" : "has a warp barrier") +
           " that not all lanes of its mask reach: " +
           (Arrived < std::popcount(Stuck.Mask) ? std::to_string(Arrived) + " of " + Wanted + " do"
                                                : "some wait with another mask or operation"));
}

std::array<Range, 4> Block::builtInVariables() {
  const auto Of = [](const Index &Variable) { return Range{toInteger(&Variable), sizeof(Index)}; };
  return {Of(gangway_emulated_thread_index), Of(gangway_emulated_block_index),
          Of(gangway_emulated_block_size), Of(gangway_emulated_grid_size)};
}

bool Block::isInAStack(std::uintptr_t Address) {
  return std::ranges::any_of(fibers().All,
                             [&](const Fiber &F) { return F.stack().holds(Address); });
}

void Block::fail(const Site *Where, const std::string &Problem, const void *Address) const {
  if (!Where)
    Where = gangway_emulated_caller;
  runtime::reportDeviceFailure((Where ? describe(*Where) + ": " : "") + "kernel " + L.Kernel->name +
                                   " " + Problem + " (thread " + describe(Running->Position) +
                                   " of block " + describe(gangway_emulated_block_index) + ")",
                               Address);
}

} // namespace gangway::emulator
