// Checks that asynchronous work is waited for before another queue reads what it writes, or changes
// what it uses. The checker runs work at once, and would otherwise hide a missing wait.
#include "emulator/check/Checker.h"

#include <utility>

namespace gangway::emulator {

std::string Checker::waitFor(gangway_word Queue) { return "'wait(" + std::to_string(Queue) + ")'"; }

void Checker::noteAsyncWork(std::uint64_t First, const Step &Writer) {
  while (!AsyncWork.empty() && AsyncWork.begin()->second.By.Position.At.isReached())
    AsyncWork.erase(AsyncWork.begin());
  if (Writer.isAsync() && First <= Stretch::Last)
    AsyncWork[Stretch::Last] = {First, Writer};
}

void Checker::announceStep(const Step &New) {
  std::erase_if(LatestOnQueue, [](const auto &Each) { return Each.second.isReached(); });
  if (New.isAsync())
    LatestOnQueue[New.Position.At.Queue.get()] = New.Position.At;
}

bool Checker::mayOverlapOtherWork(const Step &Own) const {
  return std::ranges::any_of(
      LatestOnQueue, [&](const auto &Each) { return !Own.Position.comesAfter(Each.second); });
}

std::uint32_t Checker::numberAsyncReader(const Step &Reader) {
  while (!AsyncReaders.empty() && AsyncReaders.begin()->second.Position.At.isReached())
    AsyncReaders.erase(AsyncReaders.begin());
  AsyncReaders[++LastAsyncReader] = Reader;
  return LastAsyncReader;
}

const Checker::Step *Checker::findUnawaitedWriter(const Copy &Source, Range Offsets,
                                                  const Step &Own) const {
  std::uint64_t Cleared = 0;
  for (std::size_t At = Offsets.Begin; At < Offsets.end() && !AsyncWork.empty(); ++At) {
    const std::uint64_t Writer = Source[At].Writer;
    if (Writer == Cleared)
      continue;
    const auto Work = AsyncWork.lower_bound(Writer);
    if (Work != AsyncWork.end() && Work->second.First <= Writer &&
        !Own.Position.comesAfter(Work->second.By.Position.At))
      return &Work->second.By;
    Cleared = Writer;
  }
  return nullptr;
}

const Checker::Step *Checker::findUnawaitedReader(const Copy &Target, Range Offsets,
                                                  const Step &Own) const {
  for (const AsyncReads &OfQueue : Target.Readers) {
    if (OfQueue.Queue == Own.Position.At.Queue.get())
      continue;
    std::uint32_t Cleared = 0;
    for (std::size_t At = Offsets.Begin; At < Offsets.end(); ++At) {
      const std::uint32_t Number = OfQueue.readerOf(At);
      if (Number == 0 || Number == Cleared)
        continue;
      const auto Reader = AsyncReaders.find(Number);
      if (Reader != AsyncReaders.end() && !Own.Position.comesAfter(Reader->second.Position.At))
        return &Reader->second;
      Cleared = Number;
    }
  }
  return nullptr;
}

/// Only a byte that the upload changes can make the other work read something else.
void Checker::checkUpload(const Copy &Target, Range Offsets, const Step &Own) {
  if (Target.Readers.empty() || !mayOverlapOtherWork(Own))
    return;
  for (std::size_t At = Offsets.Begin; At < Offsets.end(); ++At) {
    const Cell Old = Target[At];
    if (Old.Is != State::DeviceNewer && Old.Seen == Target.hostByte(At))
      continue;
    if (const Step *Reader = findUnawaitedReader(Target, {At, 1}, Own))
      return reportUnawaited(Target, Own.Where, "this overwrites '" + Target.Name + "'", *Reader,
                             "reads");
  }
}

/// Atomic updates from several queues are in order, so only a plain write conflicts with another.
void Checker::checkOverwrite(const Copy &Target, Range Offsets, Place Where, bool IsPlain) {
  const Step *Reader = findUnawaitedReader(Target, Offsets, Launched);
  const Step *Other = Reader || !IsPlain ? Reader : findUnawaitedWriter(Target, Offsets, Launched);
  if (!Other || !Found.isUnreported(Mistake::WorkUnfinished, Where, Target.Name))
    return;
  const auto *Bytes = static_cast<const char *>(backing(toPointer(Target.Device.Begin)));
  Unordered = {&Target,
               Offsets.Begin,
               Where,
               Other,
               Reader ? "reads" : "writes",
               std::string(Bytes + Offsets.Begin, Offsets.Bytes)};
}

void Checker::settleOverwrite() {
  const Overwrite Done = *std::exchange(Unordered, std::nullopt);
  const Copy &Target = *Done.Target;
  if (std::memcmp(backing(toPointer(Target.Device.Begin + Done.Offset)), Done.Before.data(),
                  Done.Before.size()) != 0)
    reportUnawaited(Target, Done.Where, kernelDoes("overwrites", Target, Done.Offset), *Done.Other,
                    Done.OtherVerb);
}

void Checker::reportUnawaited(const Copy &Data, Place Where, const std::string &Does,
                              const Step &Other, const char *OtherVerb) {
  if (Found.isNew(Mistake::WorkUnfinished, Where, Data.Name))
    Found.report(Where, Does + ", which unfinished async work on another queue " + OtherVerb,
                 {{Other.Where, "that work was started here; add " + waitFor(Other.Queue) +
                                    " before the data is used, or use the same queue"}});
}

} // namespace gangway::emulator
