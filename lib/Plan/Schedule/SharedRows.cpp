#include "Plan/Schedule/SharedRows.h"

#include "Analysis/Memory/Accesses.h"
#include "IR/Walk.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace gangway {

using namespace ir;

namespace {

/// An access inside a gang loop. Its address has the symbol 0 for that loop's counter, 1 for the
/// counter of the next loop in, and so on, so that those of different nests can be compared.
struct GangAccess {
  const LoopPlan *Loop;
  bool IsWrite;
  bool IsRepeated; ///< Every gang runs a loop around the gang loop.
  llvm::SmallVector<Polynomial, 2> Address;

  bool operator==(const GangAccess &) const = default;
};

std::optional<GangAccess> inGangLoop(const Access &One, const Schedule &Proposed) {
  for (const auto [Depth, Around] : llvm::enumerate(One.Loops)) {
    const auto *Entry = Proposed.Loops.find(Around.Loop);
    if (Entry == Proposed.Loops.end() || !Entry->second.Gang)
      continue;
    const auto Inner = llvm::ArrayRef(One.Loops).drop_front(Depth);
    const auto ByDepth = [&](SymbolId Id) -> SymbolId {
      const auto *Owner = llvm::find_if(Inner, [&](const EnclosingLoop &Each) {
        return Each.Progress.anySymbol([&](SymbolId Own) { return Own == Id; });
      });
      constexpr SymbolId FirstOther = 1024;
      return Owner != Inner.end() ? Owner - Inner.begin() : FirstOther + Id;
    };
    GangAccess Found{&Entry->second, One.IsWrite, Depth > 0, {One.Offset.renamed(ByDepth)}};
    for (const Polynomial &Hop : One.Target.Hops)
      Found.Address.push_back(Hop.renamed(ByDepth));
    return Found;
  }
  return std::nullopt;
}

bool haveOneLength(const NestedLoop &One, const NestedLoop &Other) {
  return equal(*One.Shape.TripCount, *Other.Shape.TripCount);
}

size_t statedDepth(const LoopPlan &Plan) {
  const LoopClauses *Acc = Plan.Loop->Acc;
  return Acc ? std::max<size_t>(Acc->Collapse, Acc->Tile.size()) : 1;
}

/// Whether the program may count on the two loops to give a gang the same iterations. It cannot if
/// it shares them among workers or lanes too.
bool areWrittenAlike(const LoopPlan &One, const LoopPlan &Other) {
  const auto IsOfGangsAlone = [](const LoopPlan &Plan) {
    const LoopClauses *Acc = Plan.Loop->Acc;
    return Acc && !Acc->Worker && !Acc->Vector && Acc->Tile.empty();
  };
  const size_t Depth = statedDepth(One);
  return IsOfGangsAlone(One) && IsOfGangsAlone(Other) && Depth == statedDepth(Other) &&
         llvm::equal(llvm::ArrayRef(One.Nest).take_front(Depth),
                     llvm::ArrayRef(Other.Nest).take_front(Depth), haveOneLength);
}

bool stayInOneGang(const GangAccess &One, const GangAccess &Other) {
  const LoopPlan &Left = *One.Loop, &Right = *Other.Loop;
  return Left.Spread == Right.Spread && Left.Fastest == Right.Fastest &&
         llvm::equal(Left.Nest, Right.Nest, haveOneLength) &&
         (Left.Nest.size() == statedDepth(Left) || One.Address == Other.Address);
}

/// Whether there are two runs of gang loops, of which one is shared out further than it says.
bool maySplitRows(const Stmt &Code, const Schedule &Proposed) {
  unsigned Runs = 0;
  bool Splits = false;
  for (const LoopPlan &Each : llvm::make_second_range(Proposed.Loops)) {
    if (!Each.Gang)
      continue;
    Runs += llvm::is_contained(Code.Children, Each.Loop) ? 1 : 2;
    Splits |= Each.Spread != Split::None || Each.Nest.size() > statedDepth(Each);
  }
  return Runs > 1 && Splits;
}

} // namespace

GangLoopSet findLoopsThatShareRows(const LoopContext &Context, const Stmt &Code,
                                   const Schedule &Proposed) {
  if (Context.is(ConstructKind::Kernels) || !maySplitRows(Code, Proposed))
    return {};
  const auto IsSupplied = [&](const Variable &Var, const Uses &) {
    return !Context.M.findGlobal(&Var);
  };
  const AccessList List = listAccesses(Context.M, Context.Use,
                                       {.Scope = &Code,
                                        .Aliases = Context.Aliases,
                                        .Focus = &Code,
                                        .IsSupplied = IsSupplied,
                                        .ListsLoops = true});
  llvm::MapVector<std::pair<const Variable *, unsigned>, std::vector<GangAccess>> ByArray;
  for (const Access &One : List.Accesses) {
    const Base &Block = One.Target;
    if (!Block.Root || One.IsOwn || One.IsHidden ||
        (Block.isVariable() && Block.Root->Ty->isScalar()))
      continue;
    std::vector<GangAccess> &Alike = ByArray[{Block.Root, Block.Hops.size()}];
    if (const std::optional<GangAccess> Found = inGangLoop(One, Proposed);
        Found && !llvm::is_contained(Alike, *Found))
      Alike.push_back(*Found);
  }

  // A loop that changes takes with it all those that it shares data with.
  llvm::EquivalenceClasses<const Stmt *> Partners;
  GangLoopSet Split;
  for (const std::vector<GangAccess> &Alike : llvm::make_second_range(ByArray))
    for (const GangAccess &Write :
         llvm::make_filter_range(Alike, std::mem_fn(&GangAccess::IsWrite)))
      for (const GangAccess &Other : Alike) {
        if ((Write.Loop == Other.Loop && !Write.IsRepeated) || &Write == &Other ||
            !areWrittenAlike(*Write.Loop, *Other.Loop))
          continue;
        Partners.unionSets(Write.Loop->Loop, Other.Loop->Loop);
        if (!stayInOneGang(Write, Other))
          Split.insert(Write.Loop->Loop);
      }
  GangLoopSet Found;
  for (const Stmt *Loop : Split)
    Found.insert_range(Partners.members(Loop));
  return Found;
}

} // namespace gangway
