// Functions are summarised from the leaves of the call graph up. Those in a cycle of calls are
// summarised again until nothing more is learned.
#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Memory/PointsTo.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// A summary only ever grows, so it has changed exactly when this number has.
size_t weightOf(const MemorySummary &Summary) {
  size_t Sum = Summary.Read.size() + Summary.Written.size() + Summary.Returned.size() +
               Summary.Rest.AddressTaken.size() + Summary.Ends.size() + Summary.SteppedBack.size();
  for (const Places &Targets : llvm::make_second_range(Summary.Holds))
    Sum += Targets.size();
  return Sum + llvm::count_if(UseFlags, [&](bool Uses::*Flag) { return Summary.Rest.*Flag; });
}

} // namespace

const MemorySummary &FunctionSummaries::of(const Function &Callee) {
  if (auto Found = Known.find(&Callee); Found != Known.end())
    return Found->second;
  std::vector<const Function *> Fresh;
  discover(Callee, Fresh);
  const bool HasCycle =
      llvm::any_of(Fresh, [&](const Function *F) { return Known[F].Rest.Recursive; });
  bool Changed = false;
  do {
    Changed = false;
    for (const Function *F : Fresh) {
      MemorySummary Next = summarize(*F);
      Next.Rest.Recursive |= Known[F].Rest.Recursive;
      Changed |= weightOf(Next) != weightOf(Known[F]);
      Known[F] = std::move(Next);
    }
  } while (HasCycle && Changed);
  return Known[&Callee];
}

void FunctionSummaries::discover(const Function &F, std::vector<const Function *> &CalleesFirst) {
  auto [Entry, IsNew] = Known.try_emplace(&F);
  Entry->second.Rest.Recursive |= Open.contains(&F);
  if (!IsNew)
    return;
  Open.insert(&F);
  forEachExpr(*F.Body, [&](const Expr &Node) {
    if (Node.Kind == ExprKind::Call && Node.Callee->Body)
      discover(*Node.Callee, CalleesFirst);
  });
  Open.erase(&F);
  CalleesFirst.push_back(&F);
}

MemorySummary FunctionSummaries::summarize(const Function &F) {
  PointsTo Body(*this, PointsTo::Detail::Full);
  Body.collect(*F.Body);
  const MemorySummary &Inside = Body.Found;

  const auto IsLocal = [&](const Place &One) {
    if (llvm::is_contained(F.Parameters, One.Root))
      return One.Hops == 0;
    return Inside.Rest.Declared.contains(One.Root) && !M.findGlobal(One.Root);
  };
  const auto VisiblePlaces = [&](Places All) {
    All.remove_if(IsLocal);
    return All;
  };
  const auto VisibleReferences = [&](References All) {
    All.remove_if([&](const Reference &Each) { return IsLocal(Each.Where); });
    return withoutRepeats(All);
  };
  MemorySummary Result{VisibleReferences(Inside.Read), VisibleReferences(Inside.Written),
                       VisiblePlaces(Inside.Returned)};
  Result.Ends = VisiblePlaces(Inside.Ends);
  Result.SteppedBack = VisiblePlaces(Inside.SteppedBack);
  // What a local holds can be found by whoever has been given the local's address.
  for (const auto &[Holder, Targets] : Inside.Holds) {
    if (IsLocal(Holder))
      continue;
    Places Locals = Targets;
    Locals.remove_if([&](const Place &Each) { return Each.Hops != 0 || !IsLocal(Each); });
    Result.Holds[Holder].insert_range(VisiblePlaces(Targets));
    if (!Locals.empty())
      Result.Holds[Place::anywhere()].insert_range(VisiblePlaces(Body.reachableFrom(Locals)));
  }
  for (const Variable *Var : Inside.Rest.AddressTaken)
    if (!IsLocal({Var}))
      Result.Rest.AddressTaken.insert(Var);
  for (bool Uses::*Flag : UseFlags)
    Result.Rest.*Flag = Inside.Rest.*Flag;

  const auto NoteUseOf = [&](const Variable *Var) {
    if (const Global *Used = Var ? M.findGlobal(Var) : nullptr)
      Result.Rest.UsesSlots |= Used->Mode != Global::Kind::Resident;
  };
  for (const Reference &Each : llvm::concat<const Reference>(Result.Read, Result.Written))
    NoteUseOf(Each.Where.Root);
  llvm::for_each(Result.Rest.AddressTaken, NoteUseOf);
  return Result;
}

} // namespace gangway
