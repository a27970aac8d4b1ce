#include "Checks/Warnings/UninitializedReads.h"

#include "Analysis/Memory/Aliasing.h"
#include "Analysis/Syntax.h"
#include "Checks/Warnings/SharedAccesses.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Each read that is looked at is compared with all writes of the region.
constexpr unsigned MostReads = 32;

/// Storing one bit of a std::vector<bool> reads its neighbours, and a row's length is always set.
bool holdsPlainElements(const Type &Ty) {
  return Ty.isContainer() && Ty.Holds->Form != Container::Kind::Bits &&
         !holdsPointer(*Ty.Holds->Element);
}

/// How many subscripts the clause's item has: two for `a[0:n][0:length[0]]`.
unsigned dimensionsOf(const UninitializedData &Data) {
  unsigned Count = 0, Depth = 0;
  for (const char Letter : Data.Text) {
    Count += Letter == '[' && Depth++ == 0;
    Depth -= Letter == ']';
  }
  return Count;
}

/// A pointer in the data may have been attached by the runtime, and so is left out.
bool reads(const Access &One, const UninitializedData &Data) {
  const Base &Block = One.Target;
  if (One.IsWrite || One.IsHidden || One.Guard.isFalse() || Block.Root != Data.Root ||
      !One.Object->isLValue() || holdsPointer(*One.Object->Ty))
    return false;
  if (!Data.Member.empty())
    return anyExpr(*One.Object, [&](const Expr &Part) {
      if (Part.Kind != ExprKind::Member || !Part.operand().Ty->isRecord() ||
          Part.operand().Ty->Fields[Part.Value].Name != Data.Member)
        return false;
      const Type &Named = *Part.Ty;
      return Named.Holds ? !Block.isVariable() && holdsPlainElements(Named)
                         : !holdsPointer(Named.isPointer() ? *Named.Element : Named);
    });
  if (isInHeader(*One.Object))
    return false;
  if (Block.isVariable())
    return Data.Root->Ty->isArray() || !holdsPointer(*Data.Root->Ty);
  if (Data.Root->Ty->isRecord())
    return Block.Hops.size() == 1 && holdsPlainElements(*Data.Root->Ty);
  if (Block.Hops.size() > 1)
    return Block.Hops.size() == dimensionsOf(Data) && !Block.Via;
  return Block.isPointee() && (dimensionsOf(Data) != 0 || !holdsPointer(*Data.Root->Ty->Element));
}

class ReadJudge {
public:
  ReadJudge(const AccessList &List, const AliasOracle &Aliases, const UninitializedData &Data)
      : List(List), Aliases(Aliases), Data(Data) {}

  bool comesBeforeAllWrites(const Access &Read) const {
    const bool IsFirst = !Read.IsConditional && holdsInFirstTrips(Read.Guard);
    if (Data.IsRepeated && !IsFirst)
      return false;
    return llvm::all_of(List.Accesses, [&](const Access &Write) {
      if (!Write.IsWrite || Write.IsOwn ||
          !relateAccesses(Write, Read, List, Aliases).Blocks.isMaybe())
        return true;
      const bool SharesLoop = !Write.Loops.empty() && !Read.Loops.empty() &&
                              Write.Loops.front().Loop == Read.Loops.front().Loop;
      // Each arm of an `if` may have a read of its own.
      const auto Precedes = [&](const Access &Other) {
        return !Other.IsWrite && updatesInPlace(Other, Write);
      };
      return &Read < &Write && (IsFirst || !SharesLoop || std::any_of(&Read, &Write, Precedes));
    });
  }

private:
  /// Whether each run of the write follows one of the read, at the same address.
  static bool updatesInPlace(const Access &Read, const Access &Write) {
    return Read.Object == Write.Object ||
           (Read.Target == Write.Target && Read.Offset == Write.Offset && !Read.Guard.isLoose() &&
            Read.Guard.isIdentical(Write.Guard));
  }

  /// Whether the bounds of loops in Guard leave no trip of an outer loop, or of the host's, with an
  /// inner loop that is empty while a later trip's is not. `j < i` does.
  bool holdsInFirstTrips(const Formula &Guard) const {
    if (Guard.isLoose())
      return false;
    if (Guard.kind() == Formula::Kind::All || Guard.kind() == Formula::Kind::Any)
      return llvm::all_of(Guard.parts(),
                          [&](const Formula &Part) { return holdsInFirstTrips(Part); });
    llvm::SmallSetVector<SymbolId, 2> Counters;
    bool Changes = false;
    Guard.forEachSymbol([&](SymbolId Id) {
      const Symbol &Own = List.Symbols[Id];
      if (Own.IsCounter)
        Counters.insert(Id);
      else if (!Own.CountsSteps)
        Changes |= Own.Varies || (Data.IsRepeated && !Own.AtEntry) ||
                   llvm::any_of(Data.Changing,
                                [&](const Variable *Var) { return names(*Own.AtEntry, *Var); });
    });
    return Counters.size() <= 1 && !Changes;
  }

  const AccessList &List;
  const AliasOracle &Aliases;
  const UninitializedData &Data;
};

} // namespace

void warnOfUninitializedReads(Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                              const RegionPlan &Plan, Diagnostics &Diags) {
  const Region &Region = *Plan.Construct->Compute;
  const Uses &All = Use.ofFinal(*Region.Body);
  const auto MayBeRead = [&](const UninitializedData &Data) {
    // A scalar in no visible clause has the host's value, although it is present.
    const Passing Mode = Plan.Variables.lookup(Data.Root).Mode;
    return All.ReadThrough.contains(Data.Root) ||
           (All.Read.contains(Data.Root) && (Mode == Passing::Mapped || Mode == Passing::Result));
  };
  if (llvm::none_of(Region.Uninitialized, MayBeRead) ||
      anyStmt(*Region.Body, [](const Stmt &Inner) { return Inner.Kind == StmtKind::Goto; }))
    return;
  const AccessList List = listAllAccesses(M, Use, Aliases, *Region.Body);
  for (const UninitializedData &Data : llvm::make_filter_range(Region.Uninitialized, MayBeRead)) {
    const ReadJudge Judge(List, Aliases, Data);
    unsigned Judged = 0;
    const auto Found = llvm::find_if(List.Accesses, [&](const Access &One) {
      return reads(One, Data) && ++Judged <= MostReads && Judge.comesBeforeAllWrites(One);
    });
    if (Found == List.Accesses.end())
      continue;
    Diags.warning(placeOf(*Found),
                  "this reads '" + Data.Text + "' before it has a value on the device, since '" +
                      (Data.IsCopiedOut ? "copyout" : "create") +
                      "' does not copy the host's; use '" + (Data.IsCopiedOut ? "copy" : "copyin") +
                      "', or assign to it first");
    Diags.note(Data.Loc, "the clause is here");
  }
}

} // namespace gangway
