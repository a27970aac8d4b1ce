#include "Plan/Host/WaitElision.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {

using namespace ir;
using Kind = HostStep::Kind;
using Steps = llvm::ArrayRef<const HostStep *>;

namespace {

constexpr unsigned Many = 2;

struct Summary {
  unsigned Regions = 0; ///< The synchronous compute constructs that it may reach, up to Many.
  llvm::SmallSetVector<const HostStep *, 2> Pauses;
  std::set<std::string> Callees; ///< As in Stretch. Each counts as a region.
  bool IsSure = false;           ///< As in Stretch.
  bool LaunchesAsync = false;    ///< It surely reaches an asynchronous compute construct.
  bool Lingers = false;          ///< It has a loop that may go round with no such construct.
};
/// Nothing for a step that could tell whether a kernel has finished.
using Verdict = std::optional<Summary>;

Verdict add(Verdict Left, const Verdict &Right) {
  if (!Left || !Right)
    return std::nullopt;
  Left->Regions = std::min(Left->Regions + Right->Regions, Many);
  Left->Pauses.insert_range(Right->Pauses);
  Left->Callees.insert(Right->Callees.begin(), Right->Callees.end());
  Left->IsSure |= Right->IsSure;
  Left->LaunchesAsync |= Right->LaunchesAsync;
  Left->Lingers |= Right->Lingers;
  return Left;
}

class StretchFinder {
public:
  /// With Crosses it finds the stretches that call into other files, and otherwise the rest.
  StretchFinder(const StretchLimits &Given, bool Crosses) : Limits(Given), CrossesFiles(Crosses) {}

  std::vector<Stretch> find(const HostFunction &Function) {
    searchWithin(*Function.Body);
    return std::exchange(Found, {});
  }

  void findBursts(const HostStep &Step, std::vector<Stretch> &Bursts) {
    for (const HostStep *Part : Step.Parts) {
      const bool MayBeBurst = Part->What == Kind::Loop && !Part->IsEnteredByJump &&
                              (Step.What == Kind::Sequence || Part->IsBody);
      if (const Verdict Own = MayBeBurst ? judge(*Part) : std::nullopt; Own && !Own->Lingers)
        if (const Stretch New{Part, Part, nullptr, Own->Pauses}; Limits.CanMark(New)) {
          Bursts.push_back(New);
          continue;
        }
      findBursts(*Part, Bursts);
    }
  }

  /// A function that only computes is not worth editing for its pauses.
  std::optional<Stretch> whole(const HostFunction &Function) {
    const Verdict Own = Function.Symbol.empty() ? std::nullopt : judge(*Function.Body);
    if (!Own || (Own->Regions == 0 && !Own->Pauses.empty()))
      return std::nullopt;
    const Stretch All{.Pauses = Own->Pauses, .Callees = Own->Callees};
    return Limits.CanMark(All) ? std::optional(All) : std::nullopt;
  }

private:
  Verdict judge(const HostStep &Step) {
    // Until the answer is in, a recursive call finds that the body could tell.
    if (const auto [Entry, IsNew] = Known.try_emplace(&Step); !IsNew)
      return Entry->second;
    Verdict Whole = judgeItself(Step);
    unsigned LaunchingArms = 0;
    for (const HostStep *Part : Step.Parts) {
      Verdict Own = Whole ? judge(*Part) : std::nullopt;
      // An arm that calls into another file most often reads a timer or prints.
      if (Whole && (!Own || !Own->Callees.empty()) && Part->IsArm && !Part->IsEnteredByJump &&
          Limits.CanPause(*Part))
        Own.emplace().Pauses.insert(Part);
      if (Own && Own->LaunchesAsync && Part->IsArm)
        Own->LaunchesAsync = ++LaunchingArms == 2;
      Whole = add(std::move(Whole), Own);
    }
    if (Whole && Step.What == Kind::Loop)
      Whole->Lingers |= !Whole->LaunchesAsync;
    return Known[&Step] = Step.What == Kind::Loop ? add(Whole, Whole) : Whole;
  }

  Verdict judgeItself(const HostStep &Step) {
    using enum ConstructKind;
    if (Step.What == Kind::Call) {
      const Verdict Body = judge(*Step.Callee->Body);
      return Body && !Body->Pauses.empty() && !Step.Callee->MayPause ? std::nullopt : Body;
    }
    if (Step.What == Kind::ForeignCall)
      return CrossesFiles ? Verdict(Summary{.Regions = 1, .Callees{Step.Symbol}}) : std::nullopt;
    if (Step.What == Kind::Directive && Step.Construct->Compute)
      return Step.Construct->Queues.Async ? Summary{.LaunchesAsync = true}
                                          : Summary{.Regions = 1, .IsSure = true};
    if (Step.What == Kind::Opaque ||
        (Step.What == Kind::Directive &&
         !llvm::is_contained({Data, EnterData, ExitData, Update, Wait}, Step.Construct->Kind)))
      return std::nullopt;
    return Summary();
  }

  /// Nothing if Step cannot be part of a stretch.
  std::optional<unsigned> regionsIn(const HostStep &Step) {
    const Verdict Own = Step.IsEnteredByJump ? std::nullopt : judge(Step);
    return Own ? std::optional(Own->Regions) : std::nullopt;
  }

  void searchWithin(const HostStep &Step) {
    if (Step.What == Kind::Sequence)
      return searchSequence(Step.Parts, &Step);
    for (const HostStep *Part : Step.Parts) {
      if (Part->IsBody)
        searchSequence(Part, nullptr);
      else
        searchWithin(*Part);
    }
  }

  /// A loop inside a stretch is one by itself if only its own callees turn out to be fit.
  void searchBelow(const HostStep &Step) {
    const Verdict Own = judge(Step);
    if (!Own || Own->Callees.empty())
      return searchPauses(Step);
    searchWithin(Step);
  }

  /// A pause may hold stretches of its own.
  void searchPauses(const HostStep &Step) {
    const Verdict Own = judge(Step);
    if (!Own)
      return searchWithin(Step);
    if (!Own->Pauses.empty())
      for (const HostStep *Part : Step.Parts)
        searchPauses(*Part);
  }

  /// The longest run at the front of Rest that can become a block, up to its last region. A block
  /// would hide a declaration from the steps after it.
  Steps leadingRun(Steps Rest, bool EndsScope) {
    const auto Declares = [](const HostStep *Each) { return Each->Declares; };
    Steps Run = Rest.take_while([&](const HostStep *Each) { return regionsIn(*Each).has_value(); });
    if (EndsScope && Run.size() == Rest.size() && llvm::any_of(Run, Declares))
      return Run;
    Run = Run.take_until(Declares);
    while (!Run.empty() && regionsIn(*Run.back()) == 0U)
      Run = Run.drop_back();
    return Run;
  }

  void searchSequence(Steps Rest, const HostStep *Block) {
    while (!Rest.empty()) {
      const bool IsIdle = regionsIn(*Rest.front()) == 0U;
      const Steps Run = IsIdle ? Rest.take_front() : leadingRun(Rest, Block != nullptr);
      if (IsIdle || note(Run, Run.size() == Rest.size() ? Block : nullptr)) {
        for (const HostStep *Each : Run)
          searchBelow(*Each);
        Rest = Rest.drop_front(Run.size());
      } else {
        searchWithin(*Rest.consume_front());
      }
    }
  }

  bool note(Steps Run, const HostStep *Block) {
    Verdict Whole = Summary();
    for (const HostStep *Each : Run)
      Whole = add(std::move(Whole), judge(*Each));
    // A callee or a block that repeats a region has a stretch inside it.
    if (Whole->Regions < Many ||
        (Run.size() == 1 && llvm::is_contained({Kind::Compute, Kind::Sequence}, Run.front()->What)))
      return false;
    if (CrossesFiles && Whole->Callees.empty())
      return true;
    const Stretch New{Run.front(), Run.back(), Block, Whole->Pauses, Whole->Callees, Whole->IsSure};
    if (!Limits.CanMark(New))
      return false;
    Found.push_back(New);
    for (const HostStep *Each : Run)
      if (CrossesFiles && Run.size() > 1 && Each->What == Kind::Loop)
        note(Each, nullptr);
    return true;
  }

  const StretchLimits &Limits;
  const bool CrossesFiles;
  llvm::DenseMap<const HostStep *, Verdict> Known;
  std::vector<Stretch> Found;
};

} // namespace

std::vector<Stretches> findStretches(const HostCode &Code, const StretchLimits &Limits) {
  StretchFinder InFile(Limits, /*Crosses=*/false), AcrossFiles(Limits, /*Crosses=*/true);
  std::vector<Stretches> All;
  for (const HostFunction *Each : Code.Defined) {
    Stretches &Own = All.emplace_back();
    if (Limits.CrossesFiles)
      Own = {.Within = AcrossFiles.find(*Each), .Whole = AcrossFiles.whole(*Each)};
    InFile.findBursts(*Each->Body, Own.Bursts);
    llvm::append_range(Own.Within, InFile.find(*Each));
  }
  return All;
}

ConstructSummary describeStretch(const LineSpan &Lines, bool CrossesFiles) {
  return {Lines.File,
          Lines.Function,
          Lines.First,
          {{Remark::Kind::Schedule, Lines.First,
            llvm::formatv(
                "Dropping waits between regions up to line {0} [unless they transfer data{1}]",
                Lines.Last, CrossesFiles ? ", or a function of another file could tell" : ""),
            "the host does nothing there that could tell whether a kernel has finished"}}};
}

ConstructSummary describeBurst(const LineSpan &Lines) {
  return {Lines.File,
          Lines.Function,
          Lines.First,
          {{Remark::Kind::Schedule, Lines.First,
            llvm::formatv("Gathering asynchronous launches into graphs up to line {0}", Lines.Last),
            "the host does little there but launch them"}}};
}

} // namespace gangway
