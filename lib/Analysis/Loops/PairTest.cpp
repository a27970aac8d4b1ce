#include "Analysis/Loops/PairTest.h"

#include "Analysis/Memory/Paths.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

constexpr unsigned MostQuestions = 4000;
constexpr unsigned MostDimensions = 5;
/// An assumption is only worth testing if it allows the loop this many iterations.
constexpr int64_t UsefulTrips = 256;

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

Polynomial offsetInElement(const Access &One) {
  Polynomial Rest = One.Offset - One.Element.Start;
  for (const auto [Subscript, Stride] :
       llvm::zip_equal(One.Element.Subscripts, One.Element.Strides))
    Rest = Rest - Subscript * Stride;
  return Rest;
}

/// A simple set that holds all of Set, and little more of Known.
IslSet widened(const IslSet &Set, const IslSet &Known) {
  if (isCertainlyEmpty(Set))
    return Set;
  return isl_set_remove_divs(
      isl_set_gist(isl_set_remove_divs(Set.copy()), isl_set_remove_divs(Known.copy())));
}

} // namespace

std::optional<PairTest::Outcome> PairTest::test(const Access &Write, const Access &Other) {
  using enum Dependence::Cause;
  const AccessRelation Relation = relateAccesses(Write, Other, List, *Query.Aliases);
  const Expr *WriteCopy = privatizedAs(Write), *OtherCopy = privatizedAs(Other);
  const auto Misses = [&](const Expr *Copy, const Access &One) {
    return llvm::is_contained(Query.MissSiblings, Copy) && !One.Call &&
           areSiblings(*Copy, *One.Object);
  };
  if (Relation.Blocks.isNo() || (WriteCopy && WriteCopy == OtherCopy) || Misses(WriteCopy, Other) ||
      Misses(OtherCopy, Write))
    return std::nullopt;
  // Accesses to a private copy do not see the others even in their own iteration.
  if (Relation.StartAlike && !isScalarVariable(Write) && !WriteCopy && !OtherCopy &&
      separateInBlock(Write, Other, Relation))
    return Outcome{.IsCarried = false};
  if (!Relation.Blocks.isMaybe())
    return addOverlapTests(Relation.Blocks) ? std::nullopt
                                            : std::optional(Outcome{.Why = TooManyTests});
  if (Relation.ApartUnlessZero &&
      assume(Isl.whenPossible(Formula::different(*Relation.ApartUnlessZero, 0))))
    return Outcome{false, Aliasing};
  return Outcome{.Why = Relation.StartAlike ? Subscripts : Aliasing};
}

bool PairTest::addOverlapTests(const AliasAnswer &Blocks) {
  for (const auto &[One, Other] : Blocks.conditions())
    if (Tested.insert(std::minmax(One, Other)).second)
      Assumed.MustNotOverlap.emplace_back(One, Other);
  return Tested.size() <= MostOverlapTests;
}

PairTest::Walk PairTest::walkOf(const Access &One) {
  const auto [Known, IsNew] = Walks.try_emplace(&One);
  if (!IsNew)
    return Known->second;
  const Polynomial &Offset = One.Offset;
  if (const auto [Pace, Rest] = Offset.divide(List.Counter);
      Pace.constant() && !Symbols.varies(Rest))
    Known->second = {Offset - Offset.constantTerm(), Offset.constantTerm(),
                     std::abs(*Pace.constant())};
  return Known->second;
}

/// The object in Query.Privatized to whose copy the access goes, or null.
const Expr *PairTest::privatizedAs(const Access &One) const {
  const auto Found = llvm::find_if(Query.Privatized, [&](const Expr *Object) {
    if (!One.Call && isPartOf(*One.Object, *Object))
      return true;
    // A pointer that was taken before the loop still leads to the original.
    const Variable *Var = Object->Kind == ExprKind::Variable ? Object->Var : nullptr;
    return Var && One.Target == Base{Var} && !M.findGlobal(Var) &&
           countAddresses(*Query.Scope, *Var) == countAddresses(*Query.Loop, *Var);
  });
  return Found == Query.Privatized.end() ? nullptr : *Found;
}

/// Necessary for Gap to lie from Low to High.
Formula PairTest::within(const Polynomial &Gap, int64_t Low, int64_t High,
                         unsigned Dimensions) const {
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

Formula PairTest::meeting(const Polynomial &Offset, uint64_t Size, const Polynomial &OtherOffset,
                          uint64_t OtherSize) const {
  Polynomial Gap = Offset - Symbols.inOtherIteration(OtherOffset);
  int64_t Low = 1 - static_cast<int64_t>(Size), High = static_cast<int64_t>(OtherSize) - 1;
  Formula Whole = within(Gap, Low, High, 1);
  return Gap.degree() > 1 ? Whole & within(Gap, Low, High, MostDimensions) : Whole;
}

/// Whether the two are in one array, the same in every iteration, whose subscripts tell its
/// elements apart.
bool PairTest::haveLikeSubscripts(const Access &One, const Access &Other) const {
  const ElementPlace &Left = One.Element, &Right = Other.Element;
  const auto Varies = [&](const Polynomial &Each) {
    return !(Symbols.inOtherIteration(Each) == Each);
  };
  return !Left.Subscripts.empty() && Left.Start == Right.Start && Left.Strides == Right.Strides &&
         !Varies(Left.Start) && llvm::none_of(Left.Strides, Varies);
}

Formula PairTest::meetingInBlock(const Access &One, const Access &Other,
                                 const AccessRelation &Relation) const {
  Formula Meet;
  if (haveLikeSubscripts(One, Other)) {
    for (const auto [Left, Right] :
         llvm::zip_equal(One.Element.Subscripts, Other.Element.Subscripts))
      Meet = Meet & meeting(Left, 1, Right, 1);
    Meet = Meet & meeting(offsetInElement(One), One.Size, offsetInElement(Other), Other.Size);
  } else {
    Meet = meeting(One.Offset, One.Size, Other.Offset, Other.Size);
  }
  const llvm::ArrayRef<Polynomial> Hops = One.Target.Hops, OtherHops = Other.Target.Hops;
  const size_t Compared = Relation.ComparedHops;
  for (const auto [Hop, OtherHop] :
       llvm::zip(Hops.take_back(Compared), OtherHops.take_back(Compared)))
    Meet = Meet & meeting(Hop, 1, OtherHop, 1);
  return Meet;
}

Formula PairTest::bothRun(const Access &One, const Access &Other) const {
  return One.Guard & Symbols.inOtherIteration(Other.Guard) & One.InBounds &
         Symbols.inOtherIteration(Other.InBounds);
}

Formula PairTest::meeting(const Access &One, const Access &Other) const {
  const AccessRelation Relation = relateAccesses(One, Other, List, *Query.Aliases);
  return bothRun(One, Other) &
         (Relation.StartAlike && Relation.Blocks.isMaybe() ? meetingInBlock(One, Other, Relation)
                                                           : Formula());
}

bool PairTest::mayHold(const Formula &Condition) {
  Isl.refresh();
  return !isCertainlyEmpty(Isl.whenPossible(Condition));
}

std::optional<int64_t> PairTest::onlyValue(const Polynomial &Value, const Formula &Condition) {
  Isl.refresh();
  const auto Least = Isl.pieces(Isl.extreme(Extreme::Least, Value, Condition));
  const std::optional<int64_t> Guess =
      Least && !Least->empty() ? Least->front().second.constant() : std::nullopt;
  return Guess && !mayHold(Condition & Formula::different(Value, *Guess)) ? Guess : std::nullopt;
}

/// Settles the commonest pairs without isl: both stay inside element number `i`.
bool PairTest::areInOwnElement(const Access &One, const Access &Other) {
  if (haveLikeSubscripts(One, Other))
    for (const auto [Mine, Theirs] :
         llvm::zip_equal(One.Element.Subscripts, Other.Element.Subscripts))
      if (const auto [Pace, Rest] = Mine.divide(List.Counter);
          Mine == Theirs && Pace.constant().value_or(0) != 0 && !Symbols.varies(Rest))
        return true;
  const Walk Left = walkOf(One), Right = walkOf(Other);
  int64_t Gap = 0;
  return Left.Pace != 0 && Right.Pace != 0 && !llvm::SubOverflow(Left.Start, Right.Start, Gap) &&
         Left.Moving == Right.Moving && Gap <= Left.Pace - static_cast<int64_t>(One.Size) &&
         Gap >= static_cast<int64_t>(Other.Size) - Left.Pace;
}

Polynomial PairTest::gap(const Access &One, const Access &Other) const {
  return One.Offset - Symbols.inOtherIteration(Other.Offset);
}

/// The accesses of a stencil make many pairs that are the same question.
bool PairTest::wasAsked(const Access &One, const Access &Other) const {
  auto AreAlike = [](const Access &Left, const Access &Right) {
    return Left.Size == Right.Size && Left.Target == Right.Target &&
           Left.Element.Subscripts == Right.Element.Subscripts &&
           Left.Guard.isIdentical(Right.Guard) && Left.InBounds.isIdentical(Right.InBounds);
  };
  Polynomial Gap = gap(One, Other);
  return llvm::any_of(Asked, [&](const Question &Old) {
    return AreAlike(*Old.One, One) && AreAlike(*Old.Other, Other) && Old.Gap == Gap;
  });
}

bool PairTest::separateInBlock(const Access &One, const Access &Other,
                               const AccessRelation &Relation) {
  if (areInOwnElement(One, Other) ||
      (One.Target == Other.Target && Relation.ComparedHops == 0 && wasAsked(One, Other)))
    return true;
  if (Questions == MostQuestions)
    return false;
  ++Questions;
  const Polynomial Distance = Symbols.inOtherIteration(List.Counter) - List.Counter;
  const Formula BothRun = bothRun(One, Other) & (&One == &Other ? Formula::less(0, Distance)
                                                                : Formula::different(Distance, 0));
  Isl.refresh();
  const IslSet Conflict = Isl.whenPossible(BothRun & meetingInBlock(One, Other, Relation));
  if (!isCertainlyEmpty(Conflict) && !assumeNot(Conflict, One, BothRun, Distance))
    return false;
  Asked.push_back({&One, &Other, gap(One, Other)});
  return true;
}

Formula PairTest::extentsArePositive(const Polynomial &Offset) const {
  Formula All;
  for (const Monomial &Factors : llvm::make_first_range(Offset.terms()))
    if (Symbols.varies(Polynomial::term(Factors)))
      for (SymbolId Id : Factors)
        if (Symbols[Id].AtEntry)
          All = All & Formula::less(0, Polynomial::symbol(Id));
  return All;
}

bool PairTest::assumeNot(const IslSet &Conflict, const Access &One, const Formula &BothRun,
                         const Polynomial &Distance) {
  const IslSet Possible = Isl.whenPossible(BothRun);
  const auto AreSame = [](const IslSet &Left, const IslSet &Right) {
    return isl_set_plain_is_equal(Left.get(), Right.get()) == isl_bool_true;
  };
  if (llvm::any_of(RuledOut, [&](const auto &Old) {
        return Old.Possible.get() == Possible.get() && AreSame(Old.Conflict, Conflict);
      }))
    return true;
  IslSet Runs = Isl.background(Possible);
  if (isCertainlyEmpty(Conflict & Runs))
    return true;
  // Leaving negative extents to the serial version keeps the test short enough to read.
  const IslSet Positive = Isl.whenPossible(extentsArePositive(One.Offset)), Usual = Runs & Positive;
  IslSet Excluded = widened(Conflict & Usual, Usual) | widened(Runs - Positive, Runs);

  Formula Typical = BothRun;
  llvm::SmallVector<Formula, 2> Wishes{One.UsuallyInBounds &
                                       Symbols.inOtherIteration(One.UsuallyInBounds)};
  llvm::append_range(Wishes, One.LaterTrips);
  Wishes.push_back(Formula::atMost(UsefulTrips, Distance) |
                   Formula::atMost(Distance, -UsefulTrips));
  for (const Formula &Wish : Wishes)
    if (!isCertainlyEmpty(Isl.whenPossible(Typical & Wish)))
      Typical = Typical & Wish;
  IslSet Useful = Isl.whenPossible(Typical) - Excluded;
  constexpr int MostCases = 6;
  if (!Useful || isCertainlyEmpty(Useful) || isl_set_n_basic_set(Excluded.get()) > MostCases)
    return false;

  if (!assume(isl_set_coalesce(isl_set_complement(Excluded.copy()))))
    return false;
  RuledOut.push_back({Possible, Conflict});
  return true;
}

bool PairTest::assume(const IslSet &Holds) {
  const Expr *Test = Isl.toCondition(Holds);
  if (Test &&
      llvm::none_of(Assumed.Assumptions, [&](const Expr *Old) { return equal(*Old, *Test); }))
    Assumed.Assumptions.push_back(Test);
  return Test != nullptr;
}

} // namespace gangway
