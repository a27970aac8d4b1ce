// isl finds the least and the greatest offset of each access as functions of the entry values, and
// then the least and the greatest of those. An offset that is not linear is split into rows first:
//
//   in[(i - 1) * cols + j]     first byte: 8*cols * min(i - 1) + min(8*j)
//
// That is exact when the row and the column can take their extremes together. If they cannot, as
// in `j < n - i`, the section is rounded out to the enclosing rectangle.
#include "Analysis/Sections.h"
#include "Analysis/Accesses.h"
#include "Analysis/IntegerSets.h"
#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include <isl/val.h>

namespace gangway {
using namespace ir;

namespace {

/// The extents of a region's variable-length arrays. Knowing that they are not negative saves isl
/// a case for the sign of each, and those multiply.
class Extents {
public:
  Extents(Module &M, const Region &Region, const SymbolTable &Symbols) {
    for (const Capture &One : Region.Captures)
      if (auto Id = One.IsValue ? Symbols.find(*Builder(M).load(One.Var)) : std::nullopt)
        Ids.push_back(*Id);
  }

  /// Whether Value is a sum of positive multiples of their products, or a constant from zero up.
  bool isNonNegative(const Polynomial &Value) const {
    return Value.isValid() &&
           llvm::all_of(Value.terms(), [](const auto &Term) { return Term.second > 0; }) &&
           !Value.anySymbol([&](SymbolId Id) { return !llvm::is_contained(Ids, Id); });
  }

  bool areOrdered(const Polynomial &One, const Polynomial &Other) const {
    return isNonNegative(One - Other) || isNonNegative(Other - One);
  }

private:
  llvm::SmallVector<SymbolId> Ids;
};

/// The bytes that neighbouring accesses cover, such as `a[i - 1]` and `a[i + 1]`, or `a[0][i]` and
/// `a[2][i]`.
struct Stretch {
  Polynomial First, Last;
  Formula Guard;
};

void addStretch(std::vector<Stretch> &All, const Access &One, const Extents &Sizes) {
  Stretch New{One.Offset, One.Offset + static_cast<int64_t>(One.Size) - 1, One.Guard};
  auto Near = llvm::find_if(All, [&](const Stretch &Old) {
    return Old.Guard.isIdentical(New.Guard) && Sizes.areOrdered(Old.First, New.First) &&
           Sizes.areOrdered(Old.Last, New.Last);
  });
  if (Near == All.end())
    return All.push_back(New);
  if (Sizes.isNonNegative(Near->First - New.First))
    Near->First = New.First;
  if (Sizes.isNonNegative(New.Last - Near->Last))
    Near->Last = New.Last;
}

class SectionFinder {
public:
  SectionFinder(Module &M, AccessList &List, const Extents &Sizes)
      : B(M), Symbols(List.Symbols), Sizes(Sizes), Isl(M, List.Symbols) {}

  /// Widens the section to hold One. Returns false if it has no bound.
  bool include(const Stretch &One) {
    Isl.refresh();
    IslSet Runs = Isl.whenPossible(One.Guard);
    if (isCertainlyEmpty(Runs))
      return true;

    First = merge(Extreme::Least, First, bound(Extreme::Least, One.First, One.Guard));
    Last = merge(Extreme::Greatest, Last, bound(Extreme::Greatest, One.Last, One.Guard));
    return First && Last;
  }

  std::optional<InferredSection> section(uint64_t ElementSize) {
    const Expr *Zero = B.integer(B.int64(), 0);
    if (!First)
      return InferredSection{Zero, Zero};
    Isl.refresh();
    IslSet Touches = isl_set_coalesce(isl_pw_aff_domain(First.copy()));
    if (isCertainlyEmpty(Touches))
      return InferredSection{Zero, Zero};
    IslSet Known = Isl.background(Touches);
    IslFunction Lower = inElements(First, ElementSize, Known);
    IslFunction Span = isl_pw_aff_sub(inElements(Last, ElementSize, Known).copy(), Lower.copy());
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

private:
  static IslFunction inElements(const IslFunction &Bytes, uint64_t Size, const IslSet &Known) {
    if (!Bytes)
      return {};
    isl_val *Divisor = isl_val_int_from_ui(isl_pw_aff_get_ctx(Bytes.get()), Size);
    isl_pw_aff *Elements = isl_pw_aff_floor(isl_pw_aff_scale_down_val(Bytes.copy(), Divisor));
    return isl_pw_aff_coalesce(isl_pw_aff_intersect_params(Elements, Known.copy()));
  }

  /// The extreme of the two, wherever either is defined. Null if New is.
  static IslFunction merge(Extreme Which, const IslFunction &Old, const IslFunction &New) {
    if (!Old || !New)
      return New;
    auto *Combine = Which == Extreme::Least ? isl_pw_aff_union_min : isl_pw_aff_union_max;
    return isl_pw_aff_coalesce(Combine(Old.copy(), New.copy()));
  }

  IslFunction bound(Extreme Which, const Polynomial &Offset, const Formula &Guard) {
    std::optional<Rows> Split =
        Symbols.splitRows(Offset, [](const Symbol &Candidate) { return !Candidate.AtEntry; });
    if (!Split || !Symbols.isKnownAtEntry(Split->Extent))
      return Isl.extreme(Which, Offset, Guard);
    // With a negative extent it is the other end of the rows that counts.
    Extreme Opposite = Which == Extreme::Least ? Extreme::Greatest : Extreme::Least;
    IslFunction Start;
    for (bool IsNegative : {false, true}) {
      Formula Sign =
          IsNegative ? Formula::less(Split->Extent, 0) : Formula::atMost(0, Split->Extent);
      if ((IsNegative && Sizes.isNonNegative(Split->Extent)) ||
          isCertainlyEmpty(Isl.whenPossible(Guard & Sign)))
        continue;
      auto Pieces = Isl.pieces(bound(IsNegative ? Opposite : Which, Split->Quotient, Guard));
      if (!Pieces)
        return {};
      for (const auto &[Domain, Row] : *Pieces) {
        IslSet Where = Domain & Isl.whenPossible(Sign);
        Start = merge(
            Which, Start,
            isl_pw_aff_intersect_params(Isl.function(Row * Split->Extent).copy(), Where.copy()));
        if (!Start)
          return {};
      }
    }
    return isl_pw_aff_add(Start.copy(), bound(Which, Split->Remainder, Guard).copy());
  }

  Builder B;
  const SymbolTable &Symbols;
  const Extents &Sizes;
  Solver Isl;
  IslFunction First, Last; ///< Offsets in bytes, defined where anything is touched.
};

bool isBasedOn(const Expr &Address, const Variable &Pointer) {
  if (Address.Kind == ExprKind::Load)
    return loadedVariable(Address) == &Pointer;
  bool KeepsBase = (Address.isLValue() && Address.Kind != ExprKind::Variable) ||
                   (Address.Ty->isPointer() && Address.Op != Operator::Comma &&
                    (Address.Kind == ExprKind::Binary || Address.Kind == ExprKind::Cast ||
                     Address.Kind == ExprKind::AddressOf));
  return KeepsBase && isBasedOn(Address.operand(), Pointer);
}

bool alwaysDereferences(const Expr &Node, const Variable &Pointer) {
  bool Touches =
      Node.Kind == ExprKind::Load || Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic;
  if (Touches && isBasedOn(Node.operand(), Pointer))
    return true;
  if (Node.Kind == ExprKind::Conditional || Node.Op == Operator::LogicalAnd ||
      Node.Op == Operator::LogicalOr)
    return alwaysDereferences(Node.operand(), Pointer);
  return llvm::any_of(Node.Operands,
                      [&](const Expr *Operand) { return alwaysDereferences(*Operand, Pointer); });
}

bool alwaysDereferences(const Stmt &Code, const Variable &Pointer) {
  if (hasPrivateClause(Code, Pointer))
    return false;
  if (Code.Value && Code.Kind != StmtKind::DoWhile && alwaysDereferences(*Code.Value, Pointer))
    return true;
  if (Code.Kind == StmtKind::DoWhile || (Code.Kind == StmtKind::For && Code.Step))
    return (Code.Init && alwaysDereferences(*Code.Init, Pointer)) ||
           alwaysDereferences(*Code.Body, Pointer);
  for (const Stmt *Child : Code.Children) {
    if (alwaysDereferences(*Child, Pointer))
      return true;
    if (findExit(*Child, /*IsLoopBody=*/false) ||
        anyStmt(*Child, [](const Stmt &Inner) { return Inner.Kind == StmtKind::Goto; }))
      return false;
  }
  return false;
}

} // namespace

std::optional<InferredSection> inferSection(Module &M, UseAnalysis &Use, const Region &Region,
                                            const Variable &Pointer) {
  auto IsSupplied = [&](const Variable &Var, const Uses &) {
    return llvm::any_of(Region.Captures, [&](const Capture &One) { return One.Var == &Var; });
  };
  AccessList List = listAccesses(
      M, Use, {.Scope = Region.Body, .IsSupplied = IsSupplied, .SuppliesMembers = true});
  if (List.Escaped.contains(&Pointer) ||
      (List.OfScope.AddressTaken.contains(&Pointer) && List.OfScope.Written.contains(&Pointer)))
    return std::nullopt;

  const Extents Sizes(M, Region, List.Symbols);
  std::vector<Stretch> Touched;
  for (const Access &One : List.Accesses) {
    if (One.Target.isLost() && List.Copied.contains(&Pointer))
      return std::nullopt;
    if (One.Target.Root == &Pointer && One.Target.isPointee() && !One.IsHidden)
      addStretch(Touched, One, Sizes);
  }
  SectionFinder Finder(M, List, Sizes);
  if (!llvm::all_of(Touched, [&](const Stretch &One) { return Finder.include(One); }))
    return std::nullopt;
  return Finder.section(std::max<uint64_t>(Pointer.Ty->Element->Size, 1));
}

bool isAlwaysDereferenced(const Region &Region, const Variable &Pointer) {
  bool IsAssigned = anyExpr(*Region.Body, [&](const Expr &Node) {
    return Node.Kind == ExprKind::Assign && Node.Op == Operator::None &&
           isVariable(Node.operand(), Pointer);
  });
  return !IsAssigned && alwaysDereferences(*Region.Body, Pointer);
}

} // namespace gangway
