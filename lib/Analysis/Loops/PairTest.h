// Asks isl whether two accesses can meet in different iterations of a loop. What comes back is the
// set of entry values for which they can. If that is empty the loop does not carry the pair. If it
// leaves room for loops of a useful size, its complement becomes an assumption that the host tests.
//
// isl knows only linear arithmetic, so `a[j * n + i]` is split into rows. Two such subscripts
// differ by `dj * n + di`, which is linear for each of dj = -1, 0 and 1; and for any greater dj it
// can only be zero if di spans two rows.
#pragma once

#include "Analysis/Loops/DependenceGraph.h"
#include "Analysis/Memory/Aliasing.h"
#include "Analysis/Symbolic/IntegerSets.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway {

inline bool isScalarVariable(const Access &One) {
  return One.Target.isVariable() && One.Target.Root->Ty->isScalar();
}

class PairTest {
public:
  /// The tests add what they assume to Assumed.
  PairTest(ir::Module &M, AccessList &List, const DependenceQuery &Query,
           DependenceConditions &Assumed)
      : M(M), List(List), Symbols(List.Symbols), Query(Query), Assumed(Assumed),
        Isl(M, List.Symbols) {}

  struct Outcome {
    bool IsCarried =
        true; ///< Otherwise they can only meet within one iteration of the query's loop.
    Dependence::Cause Why = Dependence::Cause::Subscripts;
  };
  /// Nothing if the two never meet.
  std::optional<Outcome> test(const Access &Write, const Access &Other);

  /// What must hold for both to run and to meet, with the symbols of another iteration for Other.
  Formula meeting(const Access &One, const Access &Other) const;
  bool mayHold(const Formula &Condition);
  /// The constant that Value is wherever Condition holds, if there is one.
  std::optional<int64_t> onlyValue(const Polynomial &Value, const Formula &Condition);

private:
  struct Question {
    const Access *One, *Other;
    Polynomial Gap;
  };

  /// The entry values for which two accesses both run, and those for which they meet.
  struct Exclusion {
    IslSet Possible, Conflict;
  };

  /// An offset as a constant Start, and a Moving part that takes steps of Pace bytes.
  struct Walk {
    Polynomial Moving;
    int64_t Start = 0;
    int64_t Pace = 0; ///< 0 unless only the loop's counter moves it, and by a constant.
  };

  Walk walkOf(const Access &One);
  const ir::Expr *privatizedAs(const Access &One) const;
  bool addOverlapTests(const AliasAnswer &Blocks);
  Formula within(const Polynomial &Gap, int64_t Low, int64_t High, unsigned Dimensions) const;
  Formula meeting(const Polynomial &Offset, uint64_t Size, const Polynomial &OtherOffset,
                  uint64_t OtherSize) const;
  Formula meetingInBlock(const Access &One, const Access &Other,
                         const AccessRelation &Relation) const;
  Formula bothRun(const Access &One, const Access &Other) const;
  bool haveLikeSubscripts(const Access &One, const Access &Other) const;
  bool areInOwnElement(const Access &One, const Access &Other);
  Polynomial gap(const Access &One, const Access &Other) const;
  bool wasAsked(const Access &One, const Access &Other) const;
  bool separateInBlock(const Access &One, const Access &Other, const AccessRelation &Relation);
  Formula extentsArePositive(const Polynomial &Offset) const;
  bool assumeNot(const IslSet &Conflict, const Access &One, const Formula &BothRun,
                 const Polynomial &Distance);
  bool assume(const IslSet &Holds);

  ir::Module &M;
  const AccessList &List;
  const SymbolTable &Symbols;
  const DependenceQuery &Query;
  DependenceConditions &Assumed;
  Solver Isl;
  std::vector<Question> Asked;     ///< Those that were answered with no.
  std::vector<Exclusion> RuledOut; ///< By assumptions. Many pairs need the same one.
  unsigned Questions = 0;
  llvm::DenseSet<VariablePair> Tested;
  llvm::DenseMap<const Access *, Walk> Walks;
};

} // namespace gangway
