#include "api/Fusion.h"

#include "core/Audit.h"

#include <algorithm>
#include <ranges>

extern "C" [[gnu::weak]] int omp_in_parallel(); // NOLINT(readability-identifier-naming)

namespace gangway::runtime {

namespace {

/// A long loop is cut into kernels of this many regions, which bounds the memory that it takes.
constexpr std::size_t MostOffers = 2048;
/// Only the last few regions can have used a block for scratch.
constexpr std::size_t MostOffersSearched = 64;

class Fusions final : public WithheldWork {
public:
  explicit Fusions(Context &Owner) : C(Owner), Q(Owner.Queues.synchronous()) {}

  /// Returns whether the region's launches are to be withheld.
  bool offer(const gangway_site *Site, unsigned Number, const gangway_fusion *const *Starting,
             std::span<const gangway_passed> Variables) {
    if (!narrowTo(Site, Number)) {
      Q.issueWithheld();
      for (; *Starting; ++Starting)
        Candidates.push_back(*Starting);
      if (Candidates.empty())
        return false;
    }
    Offers.push_back({Site, Number, Passed.size(), Launches.size()});
    Passed.insert(Passed.end(), Variables.begin(), Variables.end());
    IsOpen = true;
    Q.withhold(*this);
    return true;
  }

  bool add(const gangway_kernel &K, const Launch &Call) {
    if (IsOpen) {
      Launches.add(Call);
      Kernels.push_back(&K);
    }
    return IsOpen;
  }

  void close() { IsOpen = false; }

  /// Only the last region that has the block is told, since it may read what earlier ones store.
  void noteDeleted(Range OnDevice) override {
    std::size_t End = Passed.size();
    for (const Offer &Each : Offers | std::views::reverse | std::views::take(MostOffersSearched)) {
      bool IsUsed = false;
      for (gangway_passed &Variable : std::span(Passed).first(End).subspan(Each.FirstPassed))
        if (addressOf(Variable.present_begin) == OnDevice.Begin)
          IsUsed = (Variable.is_dead = 1);
      if (IsUsed)
        return;
      End = Each.FirstPassed;
    }
  }

  void issue() override {
    const gangway_site *Interrupted = thisThread().Site;
    std::size_t Done = 0;
    while (const std::size_t Taken = launchFused(Done))
      Done += Taken;
    const std::span<const Launch> All = Launches.all();
    for (; Done < Offers.size(); ++Done) {
      Region R = regionFor(Offers[Done].Site);
      const std::size_t End = Done + 1 < Offers.size() ? Offers[Done + 1].FirstLaunch : All.size();
      for (std::size_t Index = Offers[Done].FirstLaunch; Index < End; ++Index)
        enqueue(R, *Kernels[Index], All[Index], /*MayHold=*/true);
    }
    Offers.clear();
    Candidates.clear();
    Passed.clear();
    Launches.clear();
    Kernels.clear();
    IsOpen = false;
    thisThread().Site = Interrupted;
  }

private:
  struct Offer {
    const gangway_site *Site;
    unsigned Number;
    std::size_t FirstPassed, FirstLaunch;
  };

  /// Whether the fusion has the region with this number at a position among the offers.
  static bool has(const gangway_fusion &Fusion, std::size_t Position, unsigned Number) {
    return (Fusion.repeats || Position < Fusion.member_count) &&
           Fusion.members[Position % Fusion.member_count] == Number;
  }

  /// How many offers from First on are the fusion's regions.
  std::size_t lengthOfMatch(const gangway_fusion &Fusion, std::size_t First) const {
    std::size_t Length = 0;
    while (First + Length < Offers.size() - IsOpen &&
           has(Fusion, Length, Offers[First + Length].Number))
      ++Length;
    return Length;
  }

  /// Whether a fusion goes on with this region after all those that are withheld.
  bool narrowTo(const gangway_site *Site, unsigned Number) {
    if (Offers.empty() || Offers.front().Site->module != Site->module)
      return false;
    if (Offers.size() == 1)
      Alive = Candidates;
    std::erase_if(Alive, [&](const gangway_fusion *Each) {
      return !has(*Each, Offers.size(), Number) ||
             (Offers.size() >= MostOffers && Offers.size() % Each->member_count == 0);
    });
    return !Alive.empty();
  }

  Region regionFor(const gangway_site *Site) {
    thisThread().Site = Site;
    // These launches were made where no wait was due, so more may follow them.
    return {.C = C, .Q = Q, .S = Unused, .Site = Site, .Launches = 1};
  }

  /// Launches one kernel for some offers from First on, and returns how many. The compiler lists
  /// the longest fusions first.
  std::size_t launchFused(std::size_t First) {
    for (const gangway_fusion *Each : Candidates) {
      const std::size_t Rounds = lengthOfMatch(*Each, First) / Each->member_count;
      if (Rounds == 0)
        continue;
      Sites.clear();
      for (const Offer &Member : std::span(Offers).subspan(First, Each->member_count))
        Sites.push_back(Member.Site);
      gangway_region Opaque;
      (new (&Opaque) Region(regionFor(Sites.front())))->Fused = Sites;
      if (const unsigned Taken =
              Each->launch(&Opaque, Passed.data() + Offers[First].FirstPassed, Rounds))
        return std::size_t{Taken} * Each->member_count;
    }
    return 0;
  }

  Context &C;
  Queue &Q;
  Scope Unused; ///< A fused kernel has no data actions and no scratch memory.
  std::vector<Offer> Offers;
  bool IsOpen = false; ///< The last of them may have more launches to make.
  /// The fusions that start with the first offer, and those that match all the offers.
  std::vector<const gangway_fusion *> Candidates, Alive;
  std::vector<gangway_passed> Passed;
  KeptLaunches Launches;
  std::vector<const gangway_kernel *> Kernels; ///< One for each of Launches.
  std::vector<const gangway_site *> Sites;
};

Fusions &fusionsOf(Context &C) {
  if (!C.Fusions)
    C.Fusions = std::make_unique<Fusions>(C);
  return static_cast<Fusions &>(*C.Fusions);
}

/// Another thread's work would cut a run of regions short at a different place each time. Callbacks
/// and the checker expect each region to launch its own kernels.
bool mayFuse(const Region &R) {
  return thisThread().ElisionDepth > 0 && R.Q.isSynchronous() && !R.C.hasSeveralThreads() &&
         !(omp_in_parallel && omp_in_parallel()) && !ActiveAuditor && !areDetailsObserved();
}

} // namespace

bool withholdLaunch(Region &R, const gangway_kernel &K, const Launch &Call) {
  return R.IsOffered = fusionsOf(R.C).add(K, Call);
}

void closeOffer(const Region &R) { fusionsOf(R.C).close(); }

} // namespace gangway::runtime

void gangway_region_offer(gangway_region *Opaque, unsigned Number,
                          const gangway_fusion *const *Starting, const gangway_passed *Passed,
                          unsigned Count) {
  using namespace gangway::runtime;
  Region &R = stateOf(Opaque);
  DeviceLock Lock(R.C.Lock);
  R.IsOffered = mayFuse(R) && fusionsOf(R.C).offer(R.Site, Number, Starting, {Passed, Count});
  // The rest of such a region neither waits nor runs the program's code. Taking the lock again
  // costs its thread far less than taking it afresh.
  if (R.IsOffered) {
    R.KeepsLock = true;
    Lock.release();
  }
}
