#include "api/Fusion.h"

#include "api/RegionState.h"

#include <algorithm>
#include <ranges>

namespace gangway::runtime {

namespace {

/// A long loop is cut into kernels of this many regions, which bounds the memory that it takes.
constexpr std::size_t MostOffers = 2048;
/// Only the last few regions can have used a block for scratch.
constexpr std::size_t MostOffersSearched = 64;

class Fusions final : public WithheldWork {
public:
  explicit Fusions(Context &Owner) : C(Owner), Q(Owner.Queues.synchronous()) {}

  void offer(const gangway_site *Site, const gangway_fusible &Own, const gangway_passed *Variables,
             const gangway_word *ItsWords) {
    // These come first, so that they hear of a lazy block that the earlier regions turn out to
    // need.
    Passed.insert(Passed.end(), Variables, Variables + Own.variable_count);
    if (!narrowTo(Site, Own.number)) {
      Q.issueWithheld();
      for (const gangway_fusion *const *Each = Own.starting; *Each; ++Each)
        Candidates.push_back(*Each);
    }
    Offers.push_back({Site, &Own, Passed.size() - Own.variable_count, Words.size()});
    Words.insert(Words.end(), ItsWords, ItsWords + Own.word_count);
    Q.withhold(*this);
    if (Candidates.empty())
      Q.issueWithheld();
  }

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

  void noteAllocated(Address Placeholder, Address Shift) override {
    for (gangway_passed &Each : Passed)
      if (LazyBlocks::areInOneBlock(addressOf(Each.present_begin), Placeholder)) {
        Each.bits = static_cast<gangway_word>(Each.bits + Shift);
        Each.present_begin = pointerTo(addressOf(Each.present_begin) + Shift);
      }
  }

  void issue() override {
    const gangway_site *Interrupted = thisThread().Site;
    Scope &S = C.openScope();
    std::size_t Done = 0;
    while (const std::size_t Taken = launchFused(S, Done))
      Done += Taken;
    for (; Done < Offers.size(); ++Done) {
      const Offer &Each = Offers[Done];
      gangway_region Opaque;
      new (&Opaque) Region(regionFor(S, Each.Site));
      allocateFor(variablesOf(Done, 1), nullptr);
      Each.Own->launch(&Opaque, Passed.data() + Each.FirstPassed, Words.data() + Each.FirstWord);
    }
    for (const Block &Temporary : S.Temporaries)
      C.Memory.release(Temporary, &Q);
    C.closeScope(S);
    C.Lazy.forgetDeleted();
    Passed.erase(Passed.begin(), Passed.begin() + std::ssize(variablesOf(0, Offers.size())));
    Offers.clear();
    Candidates.clear();
    Words.clear();
    thisThread().Site = Interrupted;
  }

private:
  struct Offer {
    const gangway_site *Site;
    const gangway_fusible *Own;
    std::size_t FirstPassed, FirstWord;
  };

  std::span<gangway_passed> variablesOf(std::size_t First, std::size_t Count) {
    const Offer &Last = Offers[First + Count - 1];
    return std::span(Passed)
        .first(Last.FirstPassed + Last.Own->variable_count)
        .subspan(Offers[First].FirstPassed);
  }

  /// Allocates the lazy blocks that a kernel will touch. Scratch is as in gangway_fusion.
  void allocateFor(std::span<const gangway_passed> Variables, const unsigned *Scratch) {
    for (std::size_t Slot = 0; Slot < Variables.size() && !C.Lazy.empty(); ++Slot)
      if (const Address Begin = addressOf(Variables[Slot].present_begin);
          LazyBlocks::isPlaceholder(Begin) &&
          !(Scratch && Scratch[Slot] != 0 && Variables[Scratch[Slot] - 1].is_dead))
        C.Lazy.allocate(Begin);
  }

  /// Whether the fusion has the region with this number at a position among the offers.
  static bool has(const gangway_fusion &Fusion, std::size_t Position, unsigned Number) {
    return (Fusion.repeats || Position < Fusion.member_count) &&
           Fusion.members[Position % Fusion.member_count] == Number;
  }

  /// How many offers from First on are the fusion's regions.
  std::size_t lengthOfMatch(const gangway_fusion &Fusion, std::size_t First) const {
    std::size_t Length = 0;
    while (First + Length < Offers.size() &&
           has(Fusion, Length, Offers[First + Length].Own->number))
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

  Region regionFor(Scope &S, const gangway_site *Site) {
    thisThread().Site = Site;
    // These launches were made where no wait was due, so more may follow them.
    return {.C = C, .Q = Q, .S = S, .Site = Site, .Launches = 1};
  }

  /// Launches one kernel for some offers from First on, and returns how many. The compiler lists
  /// the longest fusions first.
  std::size_t launchFused(Scope &S, std::size_t First) {
    for (const gangway_fusion *Each : Candidates) {
      const std::size_t Rounds = lengthOfMatch(*Each, First) / Each->member_count;
      if (Rounds == 0)
        continue;
      Sites.clear();
      for (const Offer &Member : std::span(Offers).subspan(First, Each->member_count))
        Sites.push_back(Member.Site);
      gangway_region Opaque;
      (new (&Opaque) Region(regionFor(S, Sites.front())))->Fused = Sites;
      allocateFor(variablesOf(First, Rounds * Each->member_count), Each->scratch);
      if (const unsigned Taken =
              Each->launch(&Opaque, Passed.data() + Offers[First].FirstPassed, Rounds))
        return std::size_t{Taken} * Each->member_count;
    }
    return 0;
  }

  Context &C;
  Queue &Q;
  std::vector<Offer> Offers;
  /// The fusions that start with the first offer, and those that match all the offers.
  std::vector<const gangway_fusion *> Candidates, Alive;
  std::vector<gangway_passed> Passed;
  std::vector<gangway_word> Words;
  std::vector<const gangway_site *> Sites;
};

} // namespace

void offerRegion(Context &C, const gangway_site *Site, const gangway_fusible &Own,
                 const gangway_passed *Variables, const gangway_word *Words) {
  if (!C.Fusions)
    C.Fusions = std::make_unique<Fusions>(C);
  static_cast<Fusions &>(*C.Fusions).offer(Site, Own, Variables, Words);
}

} // namespace gangway::runtime
