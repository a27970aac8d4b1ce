#include "Checks/Advice/Advice.h"

#include "Checks/Advice/Checks.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

using FunctionSet = llvm::SmallPtrSet<const Function *, 16>;

class Adviser {
public:
  Adviser(Module &M, const ModulePlan &Plan, const TranslationOptions &Options, Speller Spell)
      : M(M), Plan(Plan), Options(Options), Spell(Spell), Use(M) {}

  Remarks onRegion(const RegionPlan &Region) {
    Remarks Found;
    // A kernel that stands in for another runs only in special cases.
    for (const KernelPlan &Kernel : Region.Kernels)
      if (Kernel.Purpose.empty()) {
        findWideSchedule(*Region.Construct, Kernel, Spell, Found);
        findScatteredLanes(M, Use, Kernel.Loops, Found);
      }
    // Another variant may give a long loop to the lanes.
    for (const Step *Launch : launchesIn(Region.Steps))
      if (const KernelPlan &Kernel = Region.Kernels[Launch->Kernel];
          Kernel.Purpose.empty() && Launch->Variants.front().Kernels.front().Plain == &Kernel)
        findFewThreads(M, Use, Kernel, Found);
    if (!Options.Synchronous && Options.Memory != MemoryMode::Unified)
      findBlockedAsync(Region, Found);
    onCode(*Region.Construct->Compute->Body, Found);
    return Found;
  }

  /// A function is looked at once, for the first region or routine that reaches it.
  void onFunction(const Function &Callee, Remarks &Out) {
    if (!Callee.Body || !Seen.insert(&Callee).second)
      return;
    for (const RoutinePlan &Routine : Plan.Routines)
      if (Routine.Function == &Callee)
        findScatteredLanes(M, Use, Routine.Loops, Out);
    onCode(*Callee.Body, Out);
  }

private:
  void onCode(const Stmt &Code, Remarks &Out) {
    findDoubleLiterals(Code, Spell, Out);
    forEachExpr(Code, [&](const Expr &Node) {
      if (Node.Callee)
        onFunction(*Node.Callee, Out);
    });
  }

  Module &M;
  const ModulePlan &Plan;
  const TranslationOptions &Options;
  Speller Spell;
  UseAnalysis Use;
  FunctionSet Seen;
};

} // namespace

FixIt Spelling::replace(size_t Offset, size_t Length, std::string Text) const {
  const llvm::StringRef Skipped = Rest.take_front(Offset);
  const size_t Break = Skipped.rfind('\n');
  return {File, static_cast<unsigned>(Line + Skipped.count('\n')),
          static_cast<unsigned>(Break == llvm::StringRef::npos ? Column + Offset : Offset - Break),
          Rest.substr(Offset, Length).str(), std::move(Text)};
}

Remark adviceAt(const Location &Where, std::string Text, std::vector<FixIt> Fixes) {
  return {.Topic = Remark::Kind::Advice,
          .Line = Where.Line,
          .Text = std::move(Text),
          .File = Where.File.str(),
          .Fixes = std::move(Fixes)};
}

void addAdvice(const Location &Owner, llvm::StringRef Function, const Remark &Advice,
               std::vector<ConstructSummary> &Summaries) {
  const auto Summary = llvm::find_if(Summaries, [&](const ConstructSummary &Each) {
    return Each.File == Owner.File && Each.Line == Owner.Line && Each.Function == Function;
  });
  if (Summary != Summaries.end() && llvm::none_of(Summary->Remarks, [&](const Remark &Each) {
        return Each.Line == Advice.Line && Each.Text == Advice.Text;
      }))
    Summary->Remarks.insert(llvm::find_if(Summary->Remarks,
                                          [&](const Remark &Each) {
                                            return Each.Topic == Remark::Kind::Advice &&
                                                   Each.File == Advice.File &&
                                                   Each.Line > Advice.Line;
                                          }),
                            Advice);
}

void addAdvice(const Construct &Owner, const Remark &Advice,
               std::vector<ConstructSummary> &Summaries) {
  addAdvice(Owner.Loc, Owner.FullFunction.empty() ? Owner.Function : Owner.FullFunction, Advice,
            Summaries);
}

void advise(Module &M, const ModulePlan &Plan, const TranslationOptions &Options, Speller Spell,
            std::vector<ConstructSummary> &Summaries) {
  Adviser Finder(M, Plan, Options, Spell);
  for (const RegionPlan &Region : Plan.Regions)
    for (const Remark &Each : Finder.onRegion(Region))
      addAdvice(*Region.Construct, Each, Summaries);
  for (const Function *Routine : M.Functions) {
    Remarks Found;
    if (Routine->IsRoutine)
      Finder.onFunction(*Routine, Found);
    for (const Remark &Each : Found)
      addAdvice(Routine->Loc, Routine->Name, Each, Summaries);
  }
}

} // namespace gangway
