#include "Plan/Host/Fusion.h"

#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Loops/Loops.h"
#include "Loops/MergeGuards.h"
#include "Loops/ScratchArrays.h"
#include "Plan/Data/Captures.h"
#include "Plan/Host/RegionRuns.h"
#include "Plan/Model/Target.h"

#include <map>
#include <set>

namespace gangway {

using namespace ir;

namespace {

using Members = llvm::ArrayRef<RegionRun::Member>;
using Operand = FusionPlan::Operand;

/// The one statement in Code besides blocks and comments; or null.
const Stmt *soleStatement(const Stmt &Code) {
  if (Code.Kind != StmtKind::Block)
    return &Code;
  const auto Others = llvm::to_vector(llvm::make_filter_range(
      Code.Children, [](const Stmt *Each) { return Each->Kind != StmtKind::Comment; }));
  return Others.size() == 1 ? soleStatement(*Others.front()) : nullptr;
}

bool isPassable(const VariablePlan &Each, const Uses &All) {
  const Type &Ty = *Each.Var->Ty;
  if (Each.Mode == Passing::Local)
    return Ty.isScalar();
  if (Each.Mode == Passing::Mapped)
    return Ty.isArray() && !holdsPointer(Ty);
  return (Each.Mode == Passing::Value || Each.Mode == Passing::Pointer) && Ty.isScalar() &&
         Ty.Size <= 8 && !(Ty.isPointer() && holdsPointer(*Ty.Element)) &&
         !All.Written.contains(Each.Var);
}

/// Whether the region is one launch of one nest, which needs nothing but scalars and arrays.
bool canBeMember(UseAnalysis &Use, const RegionPlan &Plan) {
  const Construct &Source = *Plan.Construct;
  const Region &Code = *Source.Compute;
  const Stmt *Nest = soleStatement(*Code.Body);
  if (!Nest || Nest->Kind != StmtKind::For || Source.Queues.Async || !Code.Privates.empty() ||
      Plan.Kernels.empty() || !Plan.Privates.empty() || !Plan.ConditionOperands.empty() ||
      !Plan.Parts.Table.empty())
    return false;
  const Uses &All = Use.ofFinal(*Code.Body);
  const KernelPlan &Usual = Plan.Kernels.front();
  const auto NeedsStorage = [](const Stmt &Each) {
    return Each.Count || !Each.Cached.empty() ||
           (Each.Var && Each.Var->Ty->Size > target::LargestFusedLocal);
  };
  return Usual.Loops.Sizes != StatedSizes::Exact && Usual.Reductions.empty() &&
         llvm::all_of(Plan.Steps,
                      [](const Step &Each) {
                        return Each.What == Step::Kind::Launch || !Each.Guard.empty();
                      }) &&
         !(All.Prints || All.UsesHeap || All.Atomic || All.Volatile || All.CallsUnseen ||
           All.UsesSlots || All.Recursive || All.ReadsUnknown || All.WritesUnknown) &&
         !anyStmt(*Nest, NeedsStorage) &&
         llvm::all_of(llvm::make_second_range(Plan.Variables),
                      [&](const VariablePlan &Each) { return isPassable(Each, All); });
}

bool hasLikelyValues(const RegionRun::Member &Each) {
  return llvm::any_of(Each.Construct->Compute->Captures,
                      [](const Capture &Own) { return Own.Likely.has_value(); });
}

/// Writes the fused region of some members.
class FusedRegionBuilder {
public:
  /// With Guesses, the region takes each capture that has a likely value to have it.
  FusedRegionBuilder(Module &Owner, const ModulePlan &Planned, FusionPlan &Into, bool Guesses)
      : M(Owner), Plan(Planned), Result(Into), TakesLikely(Guesses) {}

  /// Returns the conditions under which the region is right, or nothing if it cannot be made.
  std::optional<LaunchConditions> build(Members List, const RegionRun::Loop *Around) {
    const Construct &First = *List.front().Construct;
    Result.Source = {.Loc = First.Loc,
                     .Function = First.Function + "_fused",
                     .FullFunction = First.FullFunction};
    Region &Code = Result.Source.Compute.emplace();
    Code.Body = Builder(M, First.Loc).block();
    std::vector<std::string> Lines;
    for (const RegionRun::Member &Each : List) {
      Lines.push_back(std::to_string(Each.Construct->Loc.Line));
      Result.Source.Launcher += Each.Construct->Launcher + "_";
      if (!add(Each))
        return std::nullopt;
    }
    Result.Source.Launcher += std::to_string(Plan.Fusions.size());
    Result.Source.Text = "parallel, for the regions at lines " + llvm::join(Lines, ", ");
    if (Around && !encloseInLoop(*Around))
      return std::nullopt;
    std::optional<Restructuring> Fused =
        fuseNests(M, {.Body = Code.Body,
                      .IsKernels = true,
                      .MayParallelize = true,
                      .Facts = aliasFactsOf(Result.Source),
                      .IsTestable = [](const Expr &) { return true; }});
    if (!Fused)
      return std::nullopt;
    Code.Body = Fused->Body;
    mergeGuards(M, *Code.Body);
    LaunchConditions Needed;
    Needed.add({Fused->Conditions.MustNotOverlap, Fused->Conditions.Assumptions});
    for (const auto &[Var, Value] : Guessed) {
      const Builder B(M, Var->Loc);
      Needed.add({{}, {B.binary(Operator::Equal, B.load(Var), B.integer(Var->Ty, Value))}});
    }
    if (!Around)
      holdScratch(Needed);
    return Needed;
  }

private:
  const Variable *capture(const llvm::Twine &Name, const Type *Ty, const Location &Where,
                          Operand Origin) {
    const Variable *Var = M.create(Variable{.Name = Name.str(), .Ty = Ty, .Loc = Where});
    Result.Source.Compute->Captures.push_back({.Var = Var,
                                               .FirstUse = Where,
                                               .Source = static_cast<Input>(Result.Operands.size()),
                                               .LiveAfter = false,
                                               .MayHaveOtherNames = false});
    Result.Operands.push_back(std::move(Origin));
    return Var;
  }

  /// An array becomes a pointer, so that nothing is taken to lie apart without a test. The memory
  /// of one region's array may be that of the next one's.
  const Variable *share(const Variable &Old, RegionRun::ValueNumber Value) {
    const Type *Ty = Old.Ty->isArray() ? M.pointerType(Old.Ty->Element) : Old.Ty;
    const auto [Entry, IsNew] = Shared.try_emplace({Value, Ty}, Result.Operands.size());
    if (IsNew)
      capture(Old.Name, Ty, Old.Loc, {});
    Result.Operands[Entry->second].Slots.push_back(Result.SlotCount++);
    return Result.Source.Compute->Captures[Entry->second].Var;
  }

  /// The levels and sizes of the members need not agree, as none of them can tell what it gets.
  void loosenDirectives(Stmt &Code, bool IsKernels) {
    if (Code.Acc) {
      LoopClauses *Own = M.create(*Code.Acc);
      Own->Gang = Own->Worker = Own->Vector = false;
      Own->NumGangs = Own->NumWorkers = Own->VectorLength = nullptr;
      if (Own->Mode == LoopClauses::Order::Unstated)
        Own->Mode = IsKernels ? LoopClauses::Order::Auto : LoopClauses::Order::Independent;
      Code.Acc = Own;
    }
    for (Stmt *Child : childrenOf(Code))
      loosenDirectives(*Child, IsKernels);
  }

  bool add(const RegionRun::Member &Member) {
    const RegionPlan &Own = *Result.Members.emplace_back(Plan.RegionOf.lookup(Member.Construct));
    Stmt *Nest = clone(M, *soleStatement(*Member.Construct->Compute->Body));
    loosenDirectives(*Nest, Member.Construct->Kind == ConstructKind::Kernels);
    llvm::DenseMap<const Variable *, const Variable *> Renamed;
    for (const VariablePlan *Each : passedVariables(Own)) {
      Renamed[Each->Var] = share(*Each->Var, Member.Values.lookup(Each->Var));
      if (TakesLikely && Each->Source && Each->Source->Likely)
        Guessed.try_emplace(Renamed[Each->Var], *Each->Source->Likely);
    }
    for (const auto &[Var, Each] : Own.Variables)
      if (Each.Source && Each.Mode == Passing::Local)
        Renamed[Var] = capture(Var->Name, Var->Ty, Var->Loc, {});
    // A region may be a member twice.
    renameLocals(M, *Nest);
    bool UsesWholeArray = false;
    const std::function<const Expr *(const Expr &)> Rename = [&](const Expr &E) -> const Expr * {
      const Builder B(M, E.Loc);
      if (E.Kind == ExprKind::Index && E.operand().Ty->isArray())
        if (const Variable *Pointer = Renamed.lookup(E.operand().Var))
          return B.index(B.load(Pointer), rewrite(M, E.operand(1), Rename));
      if (const auto *Known = Guessed.find(Renamed.lookup(loadedVariable(E)));
          Known != Guessed.end())
        return B.integer(E.Ty, Known->second);
      const Variable *New = Renamed.lookup(E.Var);
      UsesWholeArray |= New && E.Ty->isArray();
      return New && !E.Ty->isArray() ? B.variable(New) : nullptr;
    };
    rewrite(M, *Nest, Rename);
    Result.Source.Compute->Body->Children.push_back(Nest);
    return !UsesWholeArray;
  }

  /// The members must use the loop's counter, and nothing else that the loop works out.
  bool encloseInLoop(const RegionRun::Loop &Around) {
    std::vector<unsigned> Counters;
    for (const auto &[Key, Number] : Shared) {
      if (llvm::is_contained(Around.Computed, Key.first))
        return false;
      if (Key.first == Around.Counter)
        Counters.push_back(Number);
    }
    Region &Code = *Result.Source.Compute;
    if (Counters.size() != 1 || Around.Step == 0)
      return false;
    const Variable &First = *Code.Captures[Counters.front()].Var;
    if (First.Ty->Kind != TypeKind::Integer || !First.Ty->Signed || First.Ty->Size < 4)
      return false;
    Result.Loop = Around.Loc;
    Result.Step = Around.Step;
    Result.Operands[Counters.front()].What = Operand::Kind::Counter;
    const Variable *Last = capture(First.Name + "_last", First.Ty, Around.Loc,
                                   {Operand::Kind::Last, Result.Operands[Counters.front()].Slots});
    const Variable *Counter = M.create(First);
    renameVariable(M, *Code.Body, First, *Counter);
    const Builder B(M, Around.Loc);
    Stmt *Loop = B.forLoop(
        B.declare(Counter, B.load(&First)),
        B.binary(Around.Step > 0 ? Operator::LessEqual : Operator::GreaterEqual, B.load(Counter),
                 B.load(Last)),
        B.assign(B.variable(Counter), B.integer(First.Ty, Around.Step), Operator::Add), Code.Body);
    Loop->Acc = M.create(LoopClauses{Around.Loc, "loop seq", LoopClauses::Order::Seq});
    Code.Body = B.block({Loop});
    return true;
  }

  void holdScratch(const LaunchConditions &Tested) {
    Region &Code = *Result.Source.Compute;
    UseAnalysis Use(M);
    const AliasOracle Aliases(Use, *Code.Body, aliasFactsOf(Result.Source));
    VariableSet Apart;
    for (const Variable *Var : Use.of(*Code.Body).WrittenThrough)
      if (Aliases.mayReachOtherwise(*Var, *Code.Body).isNoGiven(Tested.MustNotOverlap))
        Apart.insert(Var);
    const auto Flags = holdScratchArrays(M, *Code.Body->Children.front(), Apart);
    for (size_t Number = 0, Count = Code.Captures.size(); Number < Count; ++Number) {
      const Variable &Array = *Code.Captures[Number].Var;
      if (const Variable *Flag = Flags.lookup(&Array)) {
        renameVariable(M, *Code.Body, *Flag,
                       *capture(Flag->Name, Flag->Ty, Flag->Loc,
                                {Operand::Kind::Keeps, Result.Operands[Number].Slots}));
        Result.Scratch.push_back(Array.Name);
      }
    }
  }

  Module &M;
  const ModulePlan &Plan;
  FusionPlan &Result;
  bool TakesLikely;
  llvm::MapVector<const Variable *, int64_t> Guessed;
  /// The number of the capture that has each value.
  llvm::MapVector<std::pair<RegionRun::ValueNumber, const Type *>, unsigned> Shared;
};

class FusionFinder {
public:
  FusionFinder(Module &Owner, FusedPlanner Planner, ModulePlan &Result)
      : M(Owner), Use(Owner), PlanFused(Planner), Plan(Result) {}

  void search(const RegionRun &Run) {
    Members Rest = Run.Members;
    if (Run.Around && llvm::all_of(Rest, [&](const auto &Each) { return isFit(Each); }) &&
        fuse(Rest, &*Run.Around, /*Keeps=*/true))
      return;
    while (!Rest.empty()) {
      const Members Fit =
          Rest.take_front(target::MostFusedRegions).take_while([&](const RegionRun::Member &Each) {
            return isFit(Each);
          });
      const size_t Length = longestFusion(Fit);
      if (Length > 1)
        fuse(Fit.take_front(Length), nullptr, /*Keeps=*/true);
      Rest = Rest.drop_front(std::max<size_t>(Length, 1));
    }
  }

private:
  using Signature = std::vector<uintptr_t>;

  bool isFit(const RegionRun::Member &Each) {
    const RegionPlan *Own = Plan.RegionOf.lookup(Each.Construct);
    return Own && canBeMember(Use, *Own);
  }

  /// If some regions cannot be fused, more of them cannot either. So this doubles, and then halves.
  size_t longestFusion(Members List) {
    size_t Good = 1, Bad = List.size() + 1;
    while (Good + 1 < Bad) {
      const size_t Next = Bad > List.size() ? std::min(2 * Good, List.size()) : (Good + Bad) / 2;
      (fuse(List.take_front(Next), nullptr, /*Keeps=*/false) ? Good : Bad) = Next;
    }
    return std::min(Good, List.size());
  }

  /// The same for runs that differ only in how their values are numbered.
  Signature signatureOf(Members List, const RegionRun::Loop *Around) const {
    Signature Own{Around ? static_cast<uintptr_t>(Around->Step) : 0};
    llvm::DenseMap<RegionRun::ValueNumber, uintptr_t> Numbers;
    if (Around)
      Numbers[Around->Counter] = 0;
    for (const RegionRun::Member &Each : List) {
      Own.push_back(reinterpret_cast<uintptr_t>(Each.Construct));
      for (const VariablePlan *Passed : passedVariables(*Plan.RegionOf.lookup(Each.Construct)))
        Own.push_back(
            Numbers.try_emplace(Each.Values.lookup(Passed->Var), Numbers.size()).first->second);
    }
    return Own;
  }

  /// Whether List can be fused. With Keeps, the fusion is planned too.
  bool fuse(Members List, const RegionRun::Loop *Around, bool Keeps) {
    const Signature Key = signatureOf(List, Around);
    if (const auto Found = Verdicts.find(Key);
        Found != Verdicts.end() && (!Found->second || !Keeps || Kept.contains(Key)))
      return Found->second;

    std::optional<LaunchConditions> Needed =
        FusedRegionBuilder(M, Plan, Plan.Fusions.emplace_back(), /*Guesses=*/false)
            .build(List, Around);
    if (!Needed && llvm::any_of(List, hasLikelyValues)) {
      Plan.Fusions.pop_back();
      Needed = FusedRegionBuilder(M, Plan, Plan.Fusions.emplace_back(), /*Guesses=*/true)
                   .build(List, Around);
    }
    const bool Works = Needed && (!Keeps || PlanFused(Plan.Fusions.back(), *Needed));
    if (Works && Keeps)
      Kept.insert(Key);
    else
      Plan.Fusions.pop_back();
    return Verdicts[Key] = Works;
  }

  Module &M;
  UseAnalysis Use;
  FusedPlanner PlanFused;
  ModulePlan &Plan;
  std::map<Signature, bool> Verdicts;
  std::set<Signature> Kept;
};

} // namespace

void planFusions(Module &M, const HostCode &Code, FusedPlanner PlanFused, ModulePlan &Plan) {
  FusionFinder Finder(M, PlanFused, Plan);
  for (const RegionRun &Each : findRegionRuns(Code))
    Finder.search(Each);
}

} // namespace gangway
