// Checks that what asynchronous work writes on the device is waited for before another queue reads
// it. The checker runs work at once, and would otherwise hide a missing wait.
#include "emulator/check/Checker.h"

namespace gangway::emulator {

std::string Checker::waitFor(gangway_word Queue) { return "'wait(" + std::to_string(Queue) + ")'"; }

void Checker::noteAsyncWork(std::uint64_t First, const Step &Writer) {
  while (!AsyncWork.empty() && AsyncWork.begin()->second.By.Position.At.isReached())
    AsyncWork.erase(AsyncWork.begin());
  if (Writer.Queue != GANGWAY_ASYNC_SYNC && First <= Stretch::Last)
    AsyncWork[Stretch::Last] = {First, Writer};
}

const Checker::Step *Checker::findUnawaited(const Copy &Source, Range Offsets,
                                            const Step &Reader) const {
  std::uint64_t Cleared = 0;
  for (std::size_t At = Offsets.Begin; At < Offsets.end() && !AsyncWork.empty(); ++At) {
    const std::uint64_t Writer = Source[At].Writer;
    if (Writer == Cleared)
      continue;
    const auto Work = AsyncWork.lower_bound(Writer);
    if (Work != AsyncWork.end() && Work->second.First <= Writer &&
        !Reader.Position.comesAfter(Work->second.By.Position.At))
      return &Work->second.By;
    Cleared = Writer;
  }
  return nullptr;
}

void Checker::reportUnawaited(const Copy &Source, Place Where, const std::string &Reads,
                              const Step &Writer) {
  if (Found.isNew(Mistake::WorkUnfinished, Where, Source.Name))
    Found.report(Where, Reads + ", which unfinished async work on another queue writes",
                 {{Writer.Where, "that work was started here; add " + waitFor(Writer.Queue) +
                                     " before the data is used, or use the same queue"}});
}

} // namespace gangway::emulator
