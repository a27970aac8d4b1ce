#include "Plan/Optimize/Candidates.h"

#include "IR/Walk.h"
#include "Plan/Model/Cost.h"
#include "Plan/Optimize/CostModel.h"
#include "Plan/Optimize/EarlyLoads.h"
#include "Plan/Optimize/Histograms.h"
#include "Plan/Optimize/MatrixProducts.h"
#include "Plan/Optimize/OverlapTests.h"
#include "Plan/Optimize/Recurrences.h"
#include "Plan/Optimize/SharedTiles.h"
#include "Plan/Optimize/UnrollAndJam.h"
#include "Plan/Optimize/VectorAccess.h"
#include "Plan/Optimize/WideRecords.h"
#include "Plan/Schedule/Kernels.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway {

using namespace ir;

namespace {

/// Proposes what only suits the nests of a kernel that has a launcher to test its guards.
using GuardedProposer = llvm::function_ref<std::vector<NestParameters>(NestProfile &)>;

/// What is proposed for one nest, cheapest first. The plain parameters are among them.
std::vector<NestParameters> rankProposals(NestProfile &Nest, const Candidate &Base,
                                          GuardedProposer ProposeGuarded) {
  const LoopContext &Context = Nest.Context;
  std::vector<NestParameters> All{NestParameters(Nest.Loop)};
  const auto Add = [&](std::optional<NestParameters> Proposal) {
    if (Proposal)
      All.push_back(std::move(*Proposal));
  };
  if (ProposeGuarded)
    llvm::append_range(All, ProposeGuarded(Nest));
  if (Context.Options.allows(Optimization::EarlyLoads))
    Add(proposeEarlyLoads(Context, Nest.Loop));
  if (Context.Options.allows(Optimization::UnrollAndJam) && canJam(Context, Nest.Loop, Base))
    for (const NestParameters &Jammed : proposeUnrollAndJam(Nest)) {
      Add(Jammed);
      if (Context.Options.allows(Optimization::VectorAccess))
        Add(proposeVectorAccess(Nest, Jammed));
    }
  if (All.size() == 1)
    return All;
  std::multimap<double, NestParameters> ByCost;
  for (NestParameters &Each : All)
    ByCost.emplace(Each.Product                            ? -1
                   : Each.Tiles && Each.Tiles->IsRequested ? 0
                                                           : estimateCost(Nest, Each),
                   std::move(Each));
  All.clear();
  llvm::append_range(All, llvm::make_second_range(ByCost));
  return All;
}

/// Completes Base with parameters for each nest, best first.
std::vector<Candidate> rankCandidates(const LoopContext &Context, const Schedule &Loops,
                                      const Candidate &Base, GuardedProposer ProposeGuarded = {}) {
  std::vector<std::pair<const Stmt *, std::vector<NestParameters>>> Ranked;
  size_t Longest = 1;
  for (const auto &[Statement, Loop] : Loops.Loops)
    if (Loop.Spread == Split::Threads) {
      NestProfile Nest(Context, Loop);
      Ranked.emplace_back(Statement, rankProposals(Nest, Base, ProposeGuarded));
      Longest = std::max(Longest, Ranked.back().second.size());
    }
  // Which of several nests spills is not known, so they all step down together.
  std::vector<Candidate> All(Longest, Base);
  for (auto [Rank, Each] : llvm::enumerate(All))
    for (const auto &[Statement, Proposals] : Ranked) {
      const NestParameters &Own = Proposals[std::min(Rank, Proposals.size() - 1)];
      Each.Nests.insert({Statement, Own});
      Each.Conditions.add(Own.Conditions);
      if (Own.Pays)
        Each.Pays = Own.Pays;
    }
  return All;
}

/// A launch bound that gives each thread few registers for a light body and more for a heavy one.
/// Left to itself, ptxas saves registers by issuing the loads of the copies one after another.
unsigned gangsBesideCopies(const LoopPlan &Loop, unsigned Copies, const LaunchPlan &Launch) {
  const bool IsLight =
      Copies <= target::LightJamFactor && instructionsIn(*Loop.Loop->Body) <= target::LightBody;
  const unsigned Registers = IsLight ? target::LightJamRegisters : target::HeavyJamRegisters;
  const unsigned Threads = mostThreads(Launch);
  return Threads == 0 ? 1
                      : std::clamp(target::RegistersInMultiprocessor / Registers / Threads, 1U,
                                   target::MostBlocksInMultiprocessor);
}

/// Tiles are laid out by whole numbers, and move loads past the other statements of an iteration.
bool canTile(const LoopPlan &Loop) {
  return !anyExpr(*Loop.Loop, [](const Expr &E) {
    return E.Kind == ExprKind::Atomic || E.Does != Effect::None;
  }) && llvm::all_of(Loop.Nest, [](const NestedLoop &Member) {
    return Member.Shape.Counter->Ty->isInteger();
  });
}

/// Small blocks leave each thread more registers, and their warps room in shared memory.
void makeRoomForStrips(const LoopPlan &Loop, const NestParameters &Own, LaunchPlan &Launch) {
  if (Launch.SizesAreHints) {
    Launch.Lanes = Launch.Workers = {};
    Launch.Gangs.clear();
  }
  if (Launch.Lanes.isStated() || Launch.Workers.isStated())
    return;
  Launch.Threads = target::GangThreads;
  const bool IsLight = instructionsIn(Loop.body()) <= target::HeaviestJammedBody &&
                       llvm::all_of(Own.Recurrences, [](const Recurrence &Each) {
                         return Each.bytesOfTrip() * Each.StripTrips <= target::MostEarlyBytes;
                       });
  Launch.MinGangs =
      IsLight ? target::RegistersInMultiprocessor / target::HeavyJamRegisters / Launch.Threads : 1;
}

class KernelOptimizer {
public:
  KernelOptimizer(const LoopContext &Within, const HostValues &Values, const RegionPlan &Of,
                  const KernelPlan &Plain, const LaunchConditions &Holding)
      : Context(Within), Host(Values), Region(Of), Kernel(Plain), Tested(Holding.MustNotOverlap),
        B(Within.M, Plain.Loc) {}

  /// The best candidate that does not spill, with a guard if one helps.
  KernelVersion best() const {
    if (!Kernel.Loops.usesGangs())
      return bestUnguarded(/*MayJam=*/true);
    Candidate Base = withHistograms(/*MayTest=*/true);
    const VariableSet Wide = Context.Options.allows(Optimization::AlignedRecords)
                                 ? findWideRecords(Context, Region, Kernel)
                                 : VariableSet();
    if (Base.Histograms.empty() && Context.Options.allows(Optimization::OverlapTest))
      Base.Conditions.MustNotOverlap = proposeOverlapTests(Context, Region, Kernel, Tested, Wide);
    std::vector<Candidate> All = rankCandidates(
        Context, Kernel.Loops, Base, [&](NestProfile &Nest) { return proposeGuarded(Nest, Base); });
    for (Candidate &Each : All)
      if (Each.Nests.empty() || !Each.Nests.front().second.isTiled())
        Each.Conditions.Aligned = Wide;
    return firstThatFits(All);
  }

  KernelVersion bestUnguarded(bool MayJam) const {
    std::vector<Candidate> All =
        rankCandidates(Context, Kernel.Loops, withHistograms(/*MayTest=*/false));
    llvm::erase_if(All, [&](const Candidate &Each) { return !MayJam && Each.isJammed(); });
    return firstThatFits(All);
  }

private:
  std::vector<VariablePair> testedFor(const Candidate &Chosen) const {
    std::vector<VariablePair> All = Tested;
    llvm::append_range(All, Chosen.Conditions.MustNotOverlap);
    return All;
  }

  Candidate withHistograms(bool MayTest) const {
    HistogramProposal Found = proposeHistograms(Context, Region, Kernel, Tested, MayTest);
    return {.Histograms = std::move(Found.Histograms),
            .Conditions{std::move(Found.MustNotOverlap)}};
  }

  std::vector<NestParameters> proposeGuarded(NestProfile &Nest, const Candidate &Base) const {
    const TranslationOptions &Options = Context.Options;
    const std::vector<VariablePair> Apart = testedFor(Base);
    std::vector<NestParameters> Found;
    if (!Base.Histograms.empty())
      return Found;
    if (Options.allows(Optimization::Recurrences))
      Found = proposeRecurrences(Nest, Host, Region, Kernel, Apart);
    if (&Nest.Loop != soleGangLoop(Context, Kernel) || !canJam(Context, Nest.Loop, Base) ||
        !canTile(Nest.Loop))
      return Found;
    if (Options.allows(Optimization::SharedTiles))
      llvm::append_range(Found, proposeSharedTiles(Nest, Host, Kernel, Apart));
    if (Options.allows(Optimization::MatrixProducts))
      if (std::optional<NestParameters> Product = proposeMatrixProduct(Nest, Host, Kernel, Apart))
        Found.push_back(std::move(*Product));
    return Found;
  }

  /// Empty for a candidate that needs no more registers than the plain schedule.
  std::string identify(const Candidate &Each) const {
    if (!Each.isJammed() && !Each.hasRecurrences())
      return "";
    const auto IsOwn = [&](const KernelPlan &Other) { return &Other == &Kernel; };
    std::string Id = Region.Construct->Launcher + "/" +
                     std::to_string(llvm::find_if(Region.Kernels, IsOwn) - Region.Kernels.begin());
    for (const NestParameters &Own : llvm::make_second_range(Each.Nests)) {
      Id += "/" + std::to_string(Own.copies()) + (Own.Tiles ? "t" : Own.Product ? "p" : "");
      for (const Recurrence &One : Own.Recurrences)
        Id += "r" + std::to_string(One.StripTrips);
    }
    return Id;
  }

  KernelVersion firstThatFits(llvm::ArrayRef<Candidate> Ranked) const {
    const Candidate *Chosen = llvm::find_if(Ranked.drop_back(), [&](const Candidate &Each) {
      return !Context.Options.Spilled.contains(identify(Each));
    });
    KernelVersion Version(Kernel);
    Version.Parameters = *Chosen;
    Version.CandidateId = identify(*Chosen);
    Version.ReplacesSpilled = Chosen != Ranked.begin();
    Version.Exclusive = findExclusive(Context, Region, Kernel, testedFor(*Chosen));
    adjustLaunch(*Chosen, Version.Launch);
    return Version;
  }

  /// The tiles of Loop's nest or, with InThreads, the threads that they have in all.
  const Expr *countTiles(const LoopPlan &Loop, const NestParameters &Own, bool InThreads) const {
    const Expr *Count = B.integer(B.uint64(), 1);
    for (const auto [Member, Shape] : llvm::zip_equal(Loop.Nest, Own.Members)) {
      const Expr *Along = Shape.tilesIn(B, Host.estimate(*Member.Shape.TripCount));
      Along =
          B.binary(Operator::Multiply, Along, B.integer(B.uint64(), InThreads ? Shape.Threads : 1));
      Count = B.binary(Operator::Multiply, Count, Along);
    }
    return Count;
  }

  /// Tells the launcher how the accesses of a kernel's one nest bear on its shape.
  void describeAccesses(const LoopPlan &Loop, const Candidate &Chosen, LaunchPlan &Launch) const {
    const NestParameters &Own = Chosen.Nests.front().second;
    if (Own.Tiles)
      return;
    NestProfile Nest(Context, Loop);
    Launch.HasLongIterations =
        Launch.HasLongIterations || llvm::any_of(Nest.alongLanes(), [](const StridedAccess &Each) {
          return transactionCost(Each.Step) >= target::ScatteredCost;
        });
    Launch.SharesRows =
        Launch.OneWave && Chosen.Histograms.empty() && Loop.Nest.size() > 1 && Own.copies() > 1 &&
        llvm::none_of(Own.Members, [](const Unrolling &Each) { return Each.IsCyclicForShortRows; });
  }

  void adjustLaunch(const Candidate &Chosen, LaunchPlan &Launch) const {
    Launch.OneWave |= !Chosen.Histograms.empty();
    for (const auto &[Statement, Own] : Chosen.Nests) {
      const LoopPlan &Loop = Kernel.Loops.Loops.find(Statement)->second;
      if (Own.Product) {
        Launch = {.Form = LaunchPlan::Block::Flat,
                  .Threads = target::TileThreads,
                  .MinGangs = target::RegistersInMultiprocessor / target::HeavyJamRegisters /
                              target::TileThreads,
                  .Loops = {{Statement, countTiles(Loop, Own, /*InThreads=*/false)}},
                  .OneWave = Launch.OneWave};
        continue;
      }
      if (Loop.Gang && Chosen.Nests.size() == 1)
        describeAccesses(Loop, Chosen, Launch);
      if (!Own.Recurrences.empty() && Loop.Gang && Chosen.Nests.size() == 1)
        makeRoomForStrips(Loop, Own, Launch);
      if (Own.Tiles) {
        Launch.Loops = {{Statement, countTiles(Loop, Own, /*InThreads=*/false)}};
        Launch.Threads = Own.Tiles->Threads;
        if (!Own.Tiles->IsRequested)
          Launch.Lanes = Launch.Workers = {};
      }
      for (LaunchPlan::Work &Each : Launch.Loops)
        if (Each.Loop == Statement && Each.Trips && Own.copies() > 1 && !Own.Tiles)
          Each.JammedTrips = countTiles(Loop, Own, /*InThreads=*/true);
      // Tiles that only pass through shared memory do best with as many gangs as fit.
      if (Own.copies() > 1 &&
          (Own.Tiles ? Own.Tiles->StripMined != nullptr : Loop.Nest.size() > 1)) {
        Launch.MayWiden = false;
        Launch.MinGangs = gangsBesideCopies(Loop, Own.copies(), Launch);
      }
    }
  }

  const LoopContext &Context;
  const HostValues &Host;
  const RegionPlan &Region;
  const KernelPlan &Kernel;
  const std::vector<VariablePair> Tested;
  Builder B;
};

std::string purposeBehind(const Candidate &Guarded) {
  std::vector<std::string> Reasons;
  if (!Guarded.Conditions.MustNotOverlap.empty())
    Reasons.emplace_back("arrays overlap");
  else if (!Guarded.Conditions.Assumptions.empty())
    Reasons.emplace_back("parts of an array overlap");
  if (!Guarded.Conditions.Aligned.empty())
    Reasons.emplace_back("arrays are not aligned");
  if (Guarded.Pays)
    Reasons.emplace_back("the loops are too short for tiles");
  return llvm::join(Reasons, " or ");
}

} // namespace

void chooseCandidates(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan) {
  for (Step *Launch : launchesIn(Plan.Steps)) {
    std::vector<Variant> Variants;
    for (Variant &Each : Launch->Variants) {
      for (KernelVersion &Kernel : Each.Kernels) {
        LoopContext Own = Context;
        Own.Aliases = Kernel.Plain->Aliases;
        const KernelOptimizer Optimizer(Own, Host, Plan, *Kernel.Plain, Each.Conditions);
        // Only the usual schedule is worth the time to compile it twice.
        Kernel =
            Kernel.Purpose.empty() ? Optimizer.best() : Optimizer.bestUnguarded(/*MayJam=*/true);
        const Candidate Best = Kernel.Parameters;
        if (!Best.isGuarded())
          continue;
        Variants.push_back({Each.Conditions, Best.Pays, {Kernel}});
        Variants.back().Conditions.add(Best.Conditions);
        // What is too small for tiles has no use for unroll-and-jam either.
        Kernel = Optimizer.bestUnguarded(/*MayJam=*/!Best.Pays);
        Kernel.Purpose = purposeBehind(Best);
      }
      Variants.push_back(std::move(Each));
    }
    Launch->Variants = std::move(Variants);
  }
}

Candidate chooseCandidate(const LoopContext &Context, const Schedule &Loops) {
  return rankCandidates(Context, Loops, {}).front();
}

} // namespace gangway
