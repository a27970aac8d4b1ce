// isl finds the least and the greatest offset of each access as functions of the entry values, and
// then the least and the greatest of those. The section is exact if the accesses that are sure to
// happen give the same two as all of them do.
//
// The cases of such functions multiply. Where they would grow too many, the accesses stay in
// several groups, and the launcher takes the least and the greatest over those.
#include "Analysis/Memory/SectionBounds.h"

#include "Analysis/Symbolic/Extremes.h"
#include "llvm/ADT/STLExtras.h"
#include <isl/val.h>

namespace gangway {
using namespace ir;

namespace {

constexpr int MostPieces = 4;
/// No array has an element that is this far from its pointer.
constexpr int64_t FarAway = int64_t(1) << 60;

/// The bytes that neighbouring accesses cover, such as `a[i - 1]` and `a[i + 1]`, or `a[0][i]` and
/// `a[2][i]`.
struct Stretch {
  Polynomial First, Last;
  Formula Guard;
};

void addStretch(std::vector<Stretch> &All, const Access &One, const SymbolTable &Symbols) {
  const auto IsAtLeast = [&](const Polynomial &High, const Polynomial &Low) {
    return Symbols.isKnownAtEntry(High - Low) && Symbols.isNonNegative(High - Low);
  };
  const auto AreOrdered = [&](const Polynomial &Left, const Polynomial &Right) {
    return IsAtLeast(Left, Right) || IsAtLeast(Right, Left);
  };
  Stretch New{One.Offset, One.Offset + static_cast<int64_t>(One.Size) - 1, One.Guard};
  auto Near = llvm::find_if(All, [&](const Stretch &Old) {
    return Old.Guard.isIdentical(New.Guard) && Old.Guard.isLoose() == New.Guard.isLoose() &&
           AreOrdered(Old.First, New.First) && AreOrdered(Old.Last, New.Last);
  });
  if (Near == All.end())
    return All.push_back(New);
  if (IsAtLeast(Near->First, New.First))
    Near->First = New.First;
  if (IsAtLeast(New.Last, Near->Last))
    Near->Last = New.Last;
}

/// The offsets in bytes between which some accesses lie, defined where anything is touched.
struct Hull {
  IslFunction First, Last;
  IslFunction SureFirst, SureLast; ///< The same for the accesses that are sure to get that far.
  bool HasDoubtful = false;
};

/// The fewest bytes that hold both. It has no First or no Last if that is too much work.
Hull merged(const Hull &One, const Hull &Other) {
  const auto Merge = [](Extreme Which, const IslFunction &Left, const IslFunction &Right) {
    return Right ? mergeExtremes(Which, Left, Right) : Left;
  };
  return {
      Merge(Extreme::Least, One.First, Other.First), Merge(Extreme::Greatest, One.Last, Other.Last),
      Merge(Extreme::Least, One.SureFirst, Other.SureFirst),
      Merge(Extreme::Greatest, One.SureLast, Other.SureLast), One.HasDoubtful || Other.HasDoubtful};
}

IslFunction inElements(const IslFunction &Bytes, uint64_t Size, const IslSet &Known) {
  if (!Bytes)
    return {};
  isl_val *Divisor = isl_val_int_from_ui(isl_pw_aff_get_ctx(Bytes.get()), Size);
  isl_pw_aff *Elements = isl_pw_aff_floor(isl_pw_aff_scale_down_val(Bytes.copy(), Divisor));
  return isl_pw_aff_coalesce(isl_pw_aff_intersect_params(Elements, Known.copy()));
}

/// How much is made of steps, remainders and values that wrap around, each of which has a modulus.
enum class Detail {
  Usual, ///< Many moduli together are left out where the bounds would be loose in any case.
  Full,  ///< For an access that has no bound without them.
  Rough, ///< They are always left out.
};

unsigned mostModuli(Detail Level, bool MayBeExact) {
  constexpr unsigned Few = 3;
  if (Level == Detail::Rough)
    return 0;
  return Level == Detail::Full || MayBeExact ? ~0U : Few;
}

class SectionFinder {
public:
  SectionFinder(Module &M, SymbolTable &Table, uint64_t Size, Detail Wanted)
      : B(M), Symbols(Table), Isl(M, Table), ElementSize(Size), Level(Wanted) {}

  /// After a failure, the level of detail that may do better, if there is one.
  std::optional<Detail> nextLevel() const {
    if (Level == Detail::Usual && Isl.hasRunOut())
      return Detail::Rough;
    if (Level == Detail::Usual && Isl.hasLeftOutModuli())
      return Detail::Full;
    return std::nullopt;
  }

  /// Widens the section to hold One. Returns false if it has no bound. Where its guard is too much
  /// work, a coarser one will do.
  bool include(const Stretch &One) {
    if (include(One, One.Guard, Solver::Budget::Small))
      return true;
    return Isl.hasRunOut() &&
           (include(One, One.Guard.coarsened(1), Solver::Budget::Medium) ||
            (!Isl.hasRunOut() && include(One, One.Guard, Solver::Budget::Medium)));
  }

  std::optional<InferredSection> section() {
    const Expr *Zero = B.integer(B.int64(), 0);
    std::optional<InferredSection> Found = Groups.empty()       ? InferredSection{Zero, Zero}
                                           : Groups.size() == 1 ? sectionOf(Groups.front())
                                                                : sectionOfAll();
    if (Found)
      Found->IsExact = llvm::all_of(Groups, [&](const Hull &Each) { return isExact(Each); });
    return Found;
  }

private:
  bool include(const Stretch &One, const Formula &Guard, Solver::Budget Steps) {
    const bool IsFine = Level != Detail::Rough;
    const bool ReachesFirst = IsFine && reachesExtremes(Symbols, One.First, Guard);
    const bool ReachesLast = IsFine && reachesExtremes(Symbols, One.Last, Guard);
    Isl.refresh(Steps);
    Isl.limitModuli(mostModuli(Level, ReachesFirst || ReachesLast));
    if (isCertainlyEmpty(Isl.whenPossible(Guard)))
      return true;
    Hull Own{findExtreme(Isl, Symbols, Extreme::Least, One.First, Guard),
             findExtreme(Isl, Symbols, Extreme::Greatest, One.Last, Guard)};
    if (!Own.First || !Own.Last)
      return false;
    if (ReachesFirst)
      Own.SureFirst = Own.First;
    if (ReachesLast)
      Own.SureLast = Own.Last;
    Own.HasDoubtful = !Own.SureFirst || !Own.SureLast;
    if (Groups.empty() || !joinLastGroup(Own))
      Groups.push_back(Own);
    return true;
  }

  bool joinLastGroup(const Hull &Own) {
    Isl.refresh(Solver::Budget::Small);
    const Hull Both = merged(Groups.back(), Own);
    if (Isl.hasRunOut() || !Both.First || !Both.Last ||
        isl_pw_aff_n_piece(Both.First.get()) > MostPieces ||
        isl_pw_aff_n_piece(Both.Last.get()) > MostPieces)
      return false;
    Groups.back() = Both;
    return true;
  }

  bool isExact(const Hull &Group) {
    Isl.refresh(Solver::Budget::Small);
    const auto AreSame = [&](const IslFunction &One, const IslFunction &Sure) {
      const IslSet Everywhere = Isl.whenPossible({});
      return Sure &&
             isl_pw_aff_is_equal(inElements(One, ElementSize, Everywhere).get(),
                                 inElements(Sure, ElementSize, Everywhere).get()) == isl_bool_true;
    };
    return !Group.HasDoubtful ||
           (AreSame(Group.First, Group.SureFirst) && AreSame(Group.Last, Group.SureLast));
  }

  std::optional<InferredSection> sectionOf(const Hull &Group) {
    const Expr *Zero = B.integer(B.int64(), 0);
    Isl.refresh();
    IslSet Touches = isl_set_coalesce(isl_pw_aff_domain(Group.First.copy()));
    if (isCertainlyEmpty(Touches))
      return InferredSection{Zero, Zero};
    IslSet Known = Isl.background(Touches);
    IslFunction Lower = inElements(Group.First, ElementSize, Known);
    IslFunction Span =
        isl_pw_aff_sub(inElements(Group.Last, ElementSize, Known).copy(), Lower.copy());
    IslFunction Length = isl_pw_aff_coalesce(isl_pw_aff_add(Span.copy(), Isl.function(1).copy()));

    const Expr *Condition = Isl.toCondition(Touches);
    const Expr *Start = Isl.toExpr(Lower, Known), *Count = Isl.toExpr(Length, Known);
    if (!Condition || !Start || !Count)
      return std::nullopt;
    // `n >= 1 ? n : 0` says no more than `n`.
    IslFunction Everywhere = isl_pw_aff_gist(Length.copy(), Known.copy());
    bool SpeaksForItself =
        isl_pw_aff_isa_aff(Everywhere.get()) == isl_bool_true &&
        isCertainlyEmpty(IslSet(isl_pw_aff_pos_set(Everywhere.copy())) - Touches);
    if (const Expr *Plain =
            SpeaksForItself ? Isl.toExpr(Everywhere, Isl.whenPossible({})) : nullptr)
      return InferredSection{Start, Plain};
    return InferredSection{Start, B.conditional(Condition, Count, Zero)};
  }

  /// A group that touches nothing starts far behind its end, so it changes neither extreme.
  std::optional<InferredSection> sectionOfAll() {
    const Expr *Least = nullptr, *Greatest = nullptr;
    for (const Hull &Each : Groups) {
      Isl.refresh();
      const IslSet Touches = isl_set_coalesce(isl_pw_aff_domain(Each.First.copy()));
      if (isCertainlyEmpty(Touches))
        continue;
      const Expr *Condition = Isl.toCondition(Touches);
      const Expr *First = Isl.toExpr(inElements(Each.First, ElementSize, Touches), Touches);
      const Expr *Last = Isl.toExpr(inElements(Each.Last, ElementSize, Touches), Touches);
      if (!Condition || !First || !Last)
        return std::nullopt;
      First = B.conditional(Condition, First, B.integer(B.int64(), FarAway));
      Last = B.conditional(Condition, Last, B.integer(B.int64(), -FarAway));
      Least = Least ? B.binary(Operator::Min, Least, First) : First;
      Greatest = Greatest ? B.binary(Operator::Max, Greatest, Last) : Last;
    }
    const Expr *Zero = B.integer(B.int64(), 0);
    if (!Least)
      return InferredSection{Zero, Zero};
    const Expr *Length = B.binary(Operator::Add, B.binary(Operator::Subtract, Greatest, Least),
                                  B.integer(B.int64(), 1));
    // The remainder makes an empty section start at the pointer.
    return InferredSection{B.binary(Operator::Remainder, Least, B.integer(B.int64(), FarAway)),
                           B.binary(Operator::Max, Length, Zero)};
  }

  Builder B;
  const SymbolTable &Symbols;
  Solver Isl;
  uint64_t ElementSize;
  Detail Level;
  std::vector<Hull> Groups;
};

} // namespace

std::optional<InferredSection> boundSection(Module &M, SymbolTable &Symbols,
                                            llvm::ArrayRef<const Access *> Accesses,
                                            uint64_t ElementSize) {
  std::vector<Stretch> Touched;
  for (const Access *One : Accesses)
    addStretch(Touched, *One, Symbols);
  for (std::optional<Detail> Level = Detail::Usual; Level;) {
    SectionFinder Finder(M, Symbols, ElementSize, *Level);
    if (llvm::all_of(Touched, [&](const Stretch &One) { return Finder.include(One); }))
      if (std::optional<InferredSection> Found = Finder.section())
        return Found;
    Level = Finder.nextLevel();
  }
  return std::nullopt;
}

} // namespace gangway
