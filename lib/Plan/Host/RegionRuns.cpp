#include "Plan/Host/RegionRuns.h"

#include "IR/Construct.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {

using namespace ir;

namespace {

using Kind = HostStep::Kind;

/// Calls are followed, so a small program can reach very many regions.
constexpr unsigned MostVisits = 4000;

class RunFinder {
public:
  std::vector<RegionRun> run(const HostCode &Code) {
    for (const HostFunction *Each : Code.Defined)
      contentsOf(*Each->Body);
    for (const bool TakesCalled : {false, true})
      for (const HostFunction *Each : Code.Defined)
        if (Called.contains(Each) == TakesCalled && !Visited.contains(Each)) {
          visit(*Each->Body);
          endRun();
        }
    return std::move(Found);
  }

private:
  struct Contents {
    bool HasRegions = false;
    bool Interrupts = false; ///< Whenever it runs, the kernels before it have to be launched.
  };

  Contents contentsOf(const HostStep &Step) {
    if (const auto [Entry, IsNew] = Known.try_emplace(&Step); !IsNew)
      return Entry->second;
    Contents Own{Step.Construct && Step.Construct->Compute, interrupts(Step)};
    if (Step.Callee) {
      Called.insert(Step.Callee);
      Own = contentsOf(*Step.Callee->Body);
    }
    for (const HostStep *Part : Step.Parts) {
      const Contents Inner = contentsOf(*Part);
      Own.HasRegions |= Inner.HasRegions;
      Own.Interrupts |= Inner.Interrupts && !Part->IsArm;
    }
    return Known[&Step] = Own;
  }

  static bool interrupts(const HostStep &Step) {
    using enum ConstructKind;
    return Step.What == Kind::Opaque || Step.What == Kind::ForeignCall ||
           (Step.Construct && !Step.Construct->Compute &&
            !llvm::is_contained({Data, EnterData, ExitData}, Step.Construct->Kind));
  }

  RegionRun::ValueNumber valueOf(HostVariable Var) {
    return Var ? Values.try_emplace(Var, ++Numbered).first->second : ++Numbered;
  }

  void assign(const HostStep &Step, bool IsSure) {
    for (const auto &[Target, Source] : Step.Assignments) {
      const RegionRun::ValueNumber Value = valueOf(IsSure ? Source : nullptr);
      Values[Target] = Value;
      if (!IsSure || !Source)
        Computed.push_back(Value);
    }
  }

  void endRun() {
    if (Current.size() > 1)
      Found.push_back({Current});
    Current.clear();
    ++Breaks;
  }

  /// For code with no regions, whose calls need not be followed.
  void skip(const HostStep &Step, bool IsSure) {
    for (const HostStep *Part : Step.Parts)
      skip(*Part, IsSure && Step.What != Kind::Loop && !Part->IsArm);
    if (!Step.Callee)
      assign(Step, IsSure);
  }

  void visitLoop(const HostStep &Loop) {
    endRun();
    const auto HasRegions = [&](const HostStep *Part) { return contentsOf(*Part).HasRegions; };
    for (const HostStep *Part : llvm::make_filter_range(Loop.Parts, std::not_fn(HasRegions)))
      skip(*Part, /*IsSure=*/false);
    const RegionRun::ValueNumber Counter = Values[Loop.Counter] = ++Numbered;
    const unsigned Before = Breaks;
    for (const HostStep *Part : llvm::make_filter_range(Loop.Parts, HasRegions))
      visit(*Part);
    if (!Loop.Counter || Breaks != Before || Current.empty())
      return endRun();
    Found.push_back({std::exchange(Current, {}),
                     RegionRun::Loop{Loop.Loc,
                                     Counter,
                                     Loop.CounterStep,
                                     {llvm::upper_bound(Computed, Counter), Computed.end()}}});
    endRun();
  }

  void visit(const HostStep &Step) {
    const Contents Own = contentsOf(Step);
    if (!Own.HasRegions) {
      if (Own.Interrupts)
        endRun();
      return skip(Step, /*IsSure=*/true);
    }
    if (Step.What == Kind::Loop)
      return visitLoop(Step);
    if (Step.Construct && Step.Construct->Compute)
      return add(*Step.Construct);
    if (Step.Callee) {
      assign(Step, /*IsSure=*/true);
      Visited.insert(Step.Callee);
      if (Visits < MostVisits && Open.insert(Step.Callee).second) {
        visit(*Step.Callee->Body);
        Open.erase(Step.Callee);
      } else {
        endRun();
      }
      return;
    }
    for (const HostStep *Part : Step.Parts) {
      const bool IsChoice = Part->IsArm && contentsOf(*Part).HasRegions;
      if (IsChoice)
        endRun();
      if (IsChoice || !Part->IsArm)
        visit(*Part);
      else
        skip(*Part, /*IsSure=*/false);
      if (IsChoice)
        endRun();
    }
    assign(Step, /*IsSure=*/true);
  }

  void add(const Construct &Source) {
    ++Visits;
    RegionRun::Member &New = Current.emplace_back(&Source);
    for (const Capture &Each : Source.Compute->Captures)
      New.Values[Each.Var] = valueOf(Each.OnHost);
  }

  llvm::DenseMap<const HostStep *, Contents> Known;
  llvm::DenseSet<const HostFunction *> Called, Visited, Open;
  llvm::DenseMap<HostVariable, RegionRun::ValueNumber> Values;
  RegionRun::ValueNumber Numbered = 0;
  std::vector<RegionRun::ValueNumber>
      Computed; ///< The values that assignments have made, in order.
  unsigned Visits = 0, Breaks = 0;
  std::vector<RegionRun::Member> Current;
  std::vector<RegionRun> Found;
};

} // namespace

std::vector<RegionRun> findRegionRuns(const HostCode &Code) { return RunFinder().run(Code); }

} // namespace gangway
