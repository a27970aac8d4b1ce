// An edge is made for each loop that may carry a pair of accesses, in each order of the two, and
// one for the same iteration of all their loops. So the first level of an edge that is not "same"
// is "later".
#include "Analysis/Loops/DependenceGraph.h"

#include "Analysis/Loops/PairTest.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway {
using namespace ir;

namespace {

/// The accesses that iterations share. Unless the graph is to be whole, each is listed once.
std::vector<const Access *> sharedAccesses(const AccessList &List, GraphExtent Extent) {
  llvm::MapVector<const Variable *, std::vector<const Access *>> ByRoot;
  for (const Access &One : List.Accesses) {
    if (One.IsOwn || One.IsHidden || One.Guard.isFalse())
      continue;
    std::vector<const Access *> &Alike = ByRoot[One.Target.Root];
    auto Repeats = [&](const Access *Earlier) {
      return Earlier->IsWrite == One.IsWrite && Earlier->Target == One.Target &&
             Earlier->Offset == One.Offset && equal(*Earlier->Object, *One.Object) &&
             (isScalarVariable(One) || Earlier->Guard.isIdentical(One.Guard));
    };
    if (Extent == GraphExtent::Whole || llvm::none_of(Alike, Repeats))
      Alike.push_back(&One);
  }
  std::vector<const Access *> All;
  for (const auto &[Root, Alike] : ByRoot)
    llvm::append_range(All, Alike);
  return All;
}

class EdgeFinder {
public:
  EdgeFinder(PairTest &Test, DependenceGraph &Graph)
      : Test(Test), Symbols(Graph.Nodes.Symbols), Edges(Graph.Edges) {}

  /// Adds the edges from Source to Sink.
  void add(const Access &Source, const Access &Sink, const PairTest::Outcome &Found) {
    Formula Meet = Test.meeting(Source, Sink);
    std::vector<Polynomial> Gaps;
    for (const auto [Own, Other] : llvm::zip(Source.Loops, Sink.Loops)) {
      if (Own.Loop != Other.Loop)
        break;
      Gaps.push_back(Symbols.inOtherIteration(Other.Progress) - Own.Progress);
    }
    for (size_t Carrier = 0; Carrier <= Gaps.size(); ++Carrier) {
      // The accesses are listed in the order in which one iteration makes them.
      const bool IsPossible =
          Carrier == Gaps.size() ? &Source < &Sink : Carrier != 0 || Found.IsCarried;
      const Formula Carried =
          Carrier == Gaps.size() ? Meet : Meet & Formula::less(0, Gaps[Carrier]);
      if (IsPossible && Test.mayHold(Carried)) {
        Dependence &Edge = Edges.emplace_back(Dependence{&Source, &Sink, Found.Why});
        for (const auto [Depth, Gap] : llvm::enumerate(Gaps))
          Edge.Levels.push_back(Depth < Carrier
                                    ? Dependence::Level{false, true, false, 0}
                                    : levelOf(Carried, Gap, Source.Loops[Depth], Depth == Carrier));
      }
      if (Carrier < Gaps.size())
        Meet = Meet & Formula::same(Gaps[Carrier], 0);
    }
  }

private:
  Dependence::Level levelOf(const Formula &Meet, const Polynomial &Gap, const EnclosingLoop &Loop,
                            bool IsCarrier) {
    Dependence::Level Result{true, false, false};
    if (!IsCarrier)
      Result = {Test.mayHold(Meet & Formula::less(0, Gap)),
                Test.mayHold(Meet & Formula::same(Gap, 0)),
                Test.mayHold(Meet & Formula::less(Gap, 0))};
    if (const std::optional<int64_t> Only = Test.onlyValue(Gap, Meet);
        Only && Loop.Pace && *Only % *Loop.Pace == 0)
      Result.Distance = *Only / *Loop.Pace;
    return Result;
  }

  PairTest &Test;
  const SymbolTable &Symbols;
  std::vector<Dependence> &Edges;
};

} // namespace

DependenceGraph buildDependenceGraph(Module &M, UseAnalysis &Use, const DependenceQuery &Query,
                                     GraphExtent Extent) {
  const auto IsSupplied = [&](const Variable &Var, const Uses &Scope) {
    return !Scope.Stored.contains(&Var) && !M.findGlobal(&Var);
  };
  DependenceGraph Graph{listAccesses(M, Use,
                                     {.Scope = Query.Scope,
                                      .Aliases = Query.Aliases,
                                      .Focus = Query.Loop,
                                      .Shape = Query.Shape,
                                      .IsSupplied = IsSupplied,
                                      .SharedGlobals = Query.SharedGlobals,
                                      .ListsLoops = Extent == GraphExtent::Whole})};
  Graph.Conditions.Assumptions = Graph.Nodes.Assumptions;
  const std::vector<const Access *> Shared = sharedAccesses(Graph.Nodes, Extent);
  PairTest Test(M, Graph.Nodes, Query, Graph.Conditions);
  EdgeFinder Finder(Test, Graph);
  for (const auto [Position, Write] : llvm::enumerate(Shared)) {
    if (!Write->IsWrite)
      continue;
    for (const auto [OtherPosition, Other] : llvm::enumerate(Shared)) {
      const std::optional<PairTest::Outcome> Found =
          !Other->IsWrite || OtherPosition >= Position ? Test.test(*Write, *Other) : std::nullopt;
      if (Found && Extent == GraphExtent::Whole) {
        Finder.add(*Write, *Other, *Found);
        if (Other != Write)
          Finder.add(*Other, *Write, *Found);
      } else if (Found && Found->IsCarried) {
        Graph.Edges.push_back({Write, Other, Found->Why, {Dependence::Level()}});
        return Graph;
      }
    }
  }
  return Graph;
}

std::string toString(const Dependence &Edge) {
  static constexpr const char *Kinds[] = {"flow", "anti", "output"};
  std::vector<std::string> Levels;
  for (const auto &[MayBeLater, MayBeSame, MayBeEarlier, Distance] : Edge.Levels)
    Levels.push_back(Distance                     ? std::to_string(*Distance)
                     : MayBeLater && MayBeEarlier ? "*"
                                                  : std::string(MayBeLater     ? "<"
                                                                : MayBeEarlier ? ">"
                                                                               : "") +
                                                        (MayBeSame ? "=" : ""));
  return std::string(Kinds[static_cast<unsigned>(Edge.kind())]) + " " +
         toString(*Edge.Source->Object) + " -> " + toString(*Edge.Sink->Object) + " (" +
         llvm::join(Levels, ", ") + ")";
}

} // namespace gangway
