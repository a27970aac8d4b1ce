// Asks isl, for each write and each access to the same block, whether two different iterations can
// make them meet. What comes back is the set of entry values for which they can. If that is empty
// the pair is independent; if it leaves room for loops of a useful size, its complement becomes an
// assumption that the host tests; otherwise the pair is an obstacle.
//
// isl knows only linear arithmetic, so `a[j * n + i]` is split into rows. Two such subscripts
// differ by `dj * n + di`, which is linear for each of dj = -1, 0 and 1; and for any greater dj it
// can only be zero if di spans two rows.
#include "Analysis/Loops/Dependences.h"
#include "Analysis/Memory/Aliasing.h"
#include "Analysis/Symbolic/IntegerSets.h"
#include "Analysis/Syntax.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

constexpr unsigned MostQuestions = 4000;
constexpr unsigned MostDimensions = 5;
/// Each loop of a nest adds two unknowns to every question about any of them.
constexpr unsigned DeepestNest = 12;
/// An assumption is only worth testing if it allows the loop this many iterations.
constexpr int64_t UsefulTrips = 256;

const char *const IndependentRemedy = "if the iterations are independent, say so with "
                                      "'#pragma acc loop independent'";

std::string aliasRemedy() {
  return std::string("declare the pointers 'restrict', compile with -Msafeptr, or ") +
         IndependentRemedy;
}

std::string obstacleAmong(const Uses &Effects) {
  if (Effects.CallsUnseen)
    return "it calls a function whose body is not visible";
  if (Effects.Prints)
    return "it prints";
  if (Effects.Volatile)
    return "it uses a volatile object";
  if (Effects.Atomic)
    return "it holds an atomic operation, whose order may matter";
  return Effects.UsesHeap ? "it allocates or frees memory" : "";
}

std::string describe(const Access &One) {
  return std::string(One.IsWrite ? "the write" : "the read") +
         (One.Object->isLValue() ? (One.IsWrite ? " to '" : " of '") : " by '") +
         toString(*One.Object) + "'" +
         (One.Object->Loc.Line ? " at line " + std::to_string(One.Object->Loc.Line) : "");
}

bool isPartOf(const Expr &Part, const Expr &Whole) {
  return equal(Part, Whole) || (Part.isLValue() && Part.Kind != ExprKind::Variable &&
                                Part.operand().isLValue() && isPartOf(Part.operand(), Whole));
}

unsigned countAddresses(const Stmt &Code, const Variable &Var) {
  unsigned Count = 0;
  forEachExpr(Code, [&](const Expr &Node) {
    Count += Node.Kind == ExprKind::AddressOf && containingVariable(Node.operand()) == &Var;
  });
  return Count;
}

unsigned depthOfLoops(const Stmt &Code) {
  unsigned Deepest = 0;
  for (const Stmt *Child : childrenOf(Code))
    Deepest = std::max(Deepest, depthOfLoops(*Child));
  return Deepest + (Code.Kind == StmtKind::For);
}

/// Of the deepest nest in Code that the query's loop is part of; 0 if Code does not hold it.
unsigned depthThrough(Outline &Blocks, const Stmt &Code, const DependenceQuery &Query) {
  if (&Code == Query.Loop)
    return depthOfLoops(Code);
  for (const Stmt *Child : Blocks.childrenFor(Code, *Query.Shape->Counter, Query.Loop))
    if (const unsigned Depth = depthThrough(Blocks, *Child, Query))
      return Depth + (Code.Kind == StmtKind::For);
  return 0;
}

class DependenceTest {
public:
  DependenceTest(Module &M, AccessList &List, const DependenceQuery &Query)
      : M(M), List(List), Symbols(List.Symbols), Query(Query), Isl(M, List.Symbols) {}

  Dependences run() {
    Result.Assumptions = List.Assumptions;
    std::vector<const Access *> Shared = distinctAccesses();
    for (const Access *One : Shared)
      Walks[One] = walkOf(One->Offset);
    for (auto [Position, Write] : llvm::enumerate(Shared)) {
      if (!Write->IsWrite)
        continue;
      for (auto [OtherPosition, Other] : llvm::enumerate(Shared))
        if ((!Other->IsWrite || OtherPosition >= Position) && !separate(*Write, *Other))
          return {.Obstacle = Result.Obstacle, .Remedy = Result.Remedy};
    }
    return Result;
  }

private:
  struct Question {
    const Access *One, *Other;
    Polynomial Gap;
  };

  /// An offset as a constant Start, and a Moving part that takes steps of Pace bytes.
  struct Walk {
    Polynomial Moving;
    int64_t Start = 0;
    int64_t Pace = 0; ///< 0 unless only the loop's counter moves it, and by a constant.
  };

  Walk walkOf(const Polynomial &Offset) const {
    auto [Pace, Rest] = Offset.divide(List.Counter);
    if (!Pace.constant() || Symbols.varies(Rest))
      return {};
    return {Offset - Offset.constantTerm(), Offset.constantTerm(), std::abs(*Pace.constant())};
  }

  std::vector<const Access *> distinctAccesses() const {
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
      if (llvm::none_of(Alike, Repeats))
        Alike.push_back(&One);
    }
    std::vector<const Access *> All;
    for (const auto &[Root, Alike] : ByRoot)
      llvm::append_range(All, Alike);
    return All;
  }

  static bool isScalarVariable(const Access &One) {
    return One.Target.isVariable() && One.Target.Root->Ty->isScalar();
  }

  /// Whether the access goes to the iteration's own copy of something in Query.Privatized.
  bool isPrivatized(const Access &One) const {
    return llvm::any_of(Query.Privatized, [&](const Expr *Object) {
      if (!One.Call && isPartOf(*One.Object, *Object))
        return true;
      // A pointer that was taken before the loop still leads to the original.
      const Variable *Var = Object->Kind == ExprKind::Variable ? Object->Var : nullptr;
      return Var && One.Target == Base{Var} && !M.findGlobal(Var) &&
             countAddresses(*Query.Scope, *Var) == countAddresses(*Query.Loop, *Var);
    });
  }

  bool refuse(const std::string &Obstacle, const std::string &Remedy) {
    Result.Obstacle = Obstacle;
    Result.Remedy = Remedy;
    return false;
  }

  bool refuseConflict(const Access &Write, const Access &Other) {
    if (&Write == &Other)
      return refuse(describe(Write) + " may touch the same place in different iterations",
                    IndependentRemedy);
    return refuse(describe(Write) + " and " + describe(Other) +
                      " may touch the same place in different iterations",
                  IndependentRemedy);
  }

  /// Returns whether the two can be kept apart, noting what that takes.
  bool separate(const Access &Write, const Access &Other) {
    const AccessRelation Relation = relateAccesses(Write, Other, List, *Query.Aliases);
    if (Relation.Blocks.isNo() || (isPrivatized(Write) && isPrivatized(Other)))
      return true;
    // Accesses to a private copy do not see the others even in their own iteration.
    if (Relation.StartAlike && !isScalarVariable(Write) && !isPrivatized(Write) &&
        !isPrivatized(Other) && separateInBlock(Write, Other, Relation))
      return true;
    if (!Relation.Blocks.isMaybe()) {
      for (const auto &[One, Another] : Relation.Blocks.conditions())
        if (Tested.insert(std::minmax(One, Another)).second)
          Result.MustNotOverlap.emplace_back(One, Another);
      return Tested.size() <= MostOverlapTests ||
             refuse("more than " + std::to_string(MostOverlapTests) +
                        " pairs of its arrays may overlap",
                    aliasRemedy());
    }
    if (Relation.ApartUnlessZero &&
        assume(Isl.whenPossible(Formula::different(*Relation.ApartUnlessZero, 0))))
      return true;
    if (isScalarVariable(Write) && isScalarVariable(Other) && Write.Target != Other.Target &&
        Write.Target.Root->Identity && Write.Target.Root->Identity == Other.Target.Root->Identity)
      return refuse("it shares the global '" + Write.Target.Root->Name +
                        "' with a function that it calls",
                    "pass it as an argument");
    if (!Relation.StartAlike)
      return refuse(describe(Write) + " may alias " +
                        (&Write == &Other ? "itself in another iteration" : describe(Other)),
                    aliasRemedy());
    if (isScalarVariable(Write))
      return refuse("all iterations share '" + Write.Target.Root->Name +
                        "', which the loop assigns",
                    "name it in a 'private' or 'reduction' clause");
    return refuseConflict(Write, Other);
  }

  /// Necessary for Gap to lie from Low to High.
  Formula within(const Polynomial &Gap, int64_t Low, int64_t High, unsigned Dimensions) const {
    auto IsIndex = [](const Symbol &Candidate) { return Candidate.Varies || Candidate.IsCounter; };
    std::optional<Rows> Split = Dimensions > 1 ? Symbols.splitRows(Gap, IsIndex) : std::nullopt;
    if (!Split)
      return Formula::atMost(Low, Gap) & Formula::atMost(Gap, High);
    const auto &[Apart, Extent, Rest] = *Split;
    Formula Cases = Formula::never();
    for (int64_t Count : {0, 1, -1})
      Cases = Cases | (within(Apart, Count, Count, Dimensions - 1) &
                       within(Extent * Count + Rest, Low, High, Dimensions - 1));
    for (int64_t Sign : {1, -1}) {
      Polynomial Pace = Extent * Sign, Nearest = Pace * 2 + Rest;
      Cases = Cases | (Formula::atMost(2, Apart * Sign) &
                       ((Formula::atMost(0, Pace) & Formula::atMost(Nearest, High)) |
                        (Formula::less(Pace, 0) & Formula::atMost(Low, Nearest))));
    }
    return Cases;
  }

  Formula meeting(const Polynomial &Offset, uint64_t Size, const Polynomial &OtherOffset,
                  uint64_t OtherSize) const {
    Polynomial Gap = Offset - Symbols.inOtherIteration(OtherOffset);
    int64_t Low = 1 - static_cast<int64_t>(Size), High = static_cast<int64_t>(OtherSize) - 1;
    Formula Whole = within(Gap, Low, High, 1);
    return Gap.degree() > 1 ? Whole & within(Gap, Low, High, MostDimensions) : Whole;
  }

  /// Settles the commonest pairs without isl: both stay inside element number `i`.
  bool areInOwnElement(const Access &One, const Access &Other) const {
    const Walk &Left = Walks.at(&One), &Right = Walks.at(&Other);
    int64_t Gap = 0;
    return Left.Pace != 0 && Right.Pace != 0 && !llvm::SubOverflow(Left.Start, Right.Start, Gap) &&
           Left.Moving == Right.Moving && Gap <= Left.Pace - static_cast<int64_t>(One.Size) &&
           Gap >= static_cast<int64_t>(Other.Size) - Left.Pace;
  }

  Polynomial gap(const Access &One, const Access &Other) const {
    return One.Offset - Symbols.inOtherIteration(Other.Offset);
  }

  /// The accesses of a stencil make many pairs that are the same question.
  bool wasAsked(const Access &One, const Access &Other) const {
    auto AreAlike = [](const Access &Left, const Access &Right) {
      return Left.Size == Right.Size && Left.Target == Right.Target &&
             Left.Guard.isIdentical(Right.Guard) && Left.InBounds.isIdentical(Right.InBounds);
    };
    Polynomial Gap = gap(One, Other);
    return llvm::any_of(Asked, [&](const Question &Old) {
      return AreAlike(*Old.One, One) && AreAlike(*Old.Other, Other) && Old.Gap == Gap;
    });
  }

  bool separateInBlock(const Access &One, const Access &Other, const AccessRelation &Relation) {
    if (areInOwnElement(One, Other) ||
        (One.Target == Other.Target && Relation.ComparedHops == 0 && wasAsked(One, Other)))
      return true;
    if (Questions == MostQuestions)
      return false;
    ++Questions;
    Polynomial Distance = Symbols.inOtherIteration(List.Counter) - List.Counter;
    Formula BothRun =
        One.Guard & Symbols.inOtherIteration(Other.Guard) & One.InBounds &
        Symbols.inOtherIteration(Other.InBounds) &
        (&One == &Other ? Formula::less(0, Distance) : Formula::different(Distance, 0));
    Formula Meet = meeting(One.Offset, One.Size, Other.Offset, Other.Size);
    llvm::ArrayRef<Polynomial> Hops = One.Target.Hops, OtherHops = Other.Target.Hops;
    const size_t Compared = Relation.ComparedHops;

    for (auto [Hop, OtherHop] : llvm::zip(Hops.take_back(Compared), OtherHops.take_back(Compared)))
      Meet = Meet & meeting(Hop, 1, OtherHop, 1);

    Isl.refresh();
    IslSet Conflict = Isl.whenPossible(BothRun & Meet);
    if (!isCertainlyEmpty(Conflict) && !assumeNot(Conflict, One, BothRun, Distance))
      return false;
    Asked.push_back({&One, &Other, gap(One, Other)});
    return true;
  }

  Formula extentsArePositive(const Polynomial &Offset) const {
    Formula All;
    for (const Monomial &Factors : llvm::make_first_range(Offset.terms()))
      if (Symbols.varies(Polynomial::term(Factors)))
        for (SymbolId Id : Factors)
          if (Symbols[Id].AtEntry)
            All = All & Formula::less(0, Polynomial::symbol(Id));
    return All;
  }

  /// A simple set that holds all of Set, and little more of Known.
  static IslSet widened(const IslSet &Set, const IslSet &Known) {
    if (isCertainlyEmpty(Set))
      return Set;
    return isl_set_remove_divs(
        isl_set_gist(isl_set_remove_divs(Set.copy()), isl_set_remove_divs(Known.copy())));
  }

  bool assumeNot(const IslSet &Conflict, const Access &One, const Formula &BothRun,
                 const Polynomial &Distance) {
    IslSet Runs = Isl.background(Isl.whenPossible(BothRun));
    if (isCertainlyEmpty(Conflict & Runs))
      return true;
    // Leaving negative extents to the serial version keeps the test short enough to read.
    IslSet Usual = Runs & Isl.whenPossible(extentsArePositive(One.Offset));
    IslSet Excluded = widened(Conflict & Usual, Usual) | widened(Runs - Usual, Runs);

    Formula Typical = BothRun;
    llvm::SmallVector<Formula, 2> Wishes = One.LaterTrips;
    Wishes.push_back(Formula::atMost(UsefulTrips, Distance) |
                     Formula::atMost(Distance, -UsefulTrips));
    for (const Formula &Wish : Wishes)
      if (!isCertainlyEmpty(Isl.whenPossible(Typical & Wish)))
        Typical = Typical & Wish;
    IslSet Useful = Isl.whenPossible(Typical) - Excluded;
    constexpr int MostCases = 6;
    if (!Useful || isCertainlyEmpty(Useful) || isl_set_n_basic_set(Excluded.get()) > MostCases)
      return false;

    return assume(isl_set_coalesce(isl_set_complement(Excluded.copy())));
  }

  bool assume(const IslSet &Holds) {
    const Expr *Test = Isl.toCondition(Holds);
    if (Test &&
        llvm::none_of(Result.Assumptions, [&](const Expr *Old) { return equal(*Old, *Test); }))
      Result.Assumptions.push_back(Test);
    return Test != nullptr;
  }

  Module &M;
  const AccessList &List;
  const SymbolTable &Symbols;
  const DependenceQuery &Query;
  Solver Isl;
  Dependences Result;
  std::vector<Question> Asked; ///< Those that were answered with no.
  unsigned Questions = 0;
  llvm::DenseSet<std::pair<const Variable *, const Variable *>> Tested;
  llvm::DenseMap<const Access *, Walk> Walks;
};

} // namespace

Dependences analyzeDependences(Module &M, UseAnalysis &Use, const DependenceQuery &Query) {
  if (std::string Obstacle = obstacleAmong(Use.ofFinal(*Query.Loop)); !Obstacle.empty())
    return {.Obstacle = Obstacle, .Remedy = IndependentRemedy};
  if (depthThrough(Use.Blocks, *Query.Scope, Query) > DeepestNest)
    return {.Obstacle = "it is in a nest of more than " + std::to_string(DeepestNest) + " loops",
            .Remedy = IndependentRemedy};
  auto IsSupplied = [&](const Variable &Var, const Uses &Scope) {
    return !Scope.Stored.contains(&Var) && !M.findGlobal(&Var);
  };
  AccessList List = listAccesses(M, Use,
                                 {.Scope = Query.Scope,
                                  .Aliases = Query.Aliases,
                                  .Focus = Query.Loop,
                                  .Shape = Query.Shape,
                                  .IsSupplied = IsSupplied,
                                  .SharedGlobals = Query.SharedGlobals});
  return DependenceTest(M, List, Query).run();
}

} // namespace gangway
