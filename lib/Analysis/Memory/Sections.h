// Infers the part of an array that a region touches, from its subscripts, bounds and guards.
#pragma once

#include "Analysis/Memory/Oracle.h"
#include <map>

namespace gangway {

struct InferredSection {
  /// Signed 64-bit counts of the pointer's element type, or of bytes if that is void. They use only
  /// constants and the values that captured variables have at entry, so the host can work them out.
  /// They hold every access, and reach no further than the first and last element that the code may
  /// touch; Length is not positive if there is none.
  const ir::Expr *Lower = nullptr;
  const ir::Expr *Length = nullptr;
  /// The region is sure to touch the first and the last element. Otherwise the section is only an
  /// upper bound, and may reach beyond the array, as `if (inside[i]) a[i - 1]` makes it do.
  bool IsExact = false;
  /// If it is not null, a bool without which an integer wraps around and the bounds mean nothing.
  const ir::Expr *Holds = nullptr;
};

/// Whether a record ends in an array that programs allocate longer than it is declared.
bool isOpenEnded(const ir::Type &Ty);
/// The bytes in one element of a section of a variable of this type.
uint64_t strideOf(const ir::Type &Ty);

/// Answers questions about the variables that one region captures, from one list of its accesses.
class SectionAnalysis {
public:
  SectionAnalysis(ir::Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                  const ir::Region &Region);
  ~SectionAnalysis();

  /// Var is a pointer, or an array of unknown size. Returns nothing if an access through it cannot
  /// be bounded, or if it escapes.
  std::optional<InferredSection> sectionOf(const ir::Variable &Var);
  /// Whether the region goes through Pointer whenever its loops are not empty, under no other
  /// condition.
  bool isAlwaysDereferenced(const ir::Variable &Pointer);
  /// Whether the region goes forwards from Pointer, so that a block which ends there is not its
  /// own. That holds for `p[i]`, and not for `end[-k]`, `*--end` or `p != end` alone.
  bool goesForwards(const ir::Variable &Pointer);
  /// Whether the region and its callees go through a pointer that Var is or holds, and treat none
  /// as the end of an array. With two Hops, that is said of the pointers in what Var leads to.
  bool followsWithoutEnds(const ir::Variable &Var, unsigned Hops = 1) const;
  /// A size in bytes such that every write through Var is of whole units of that size.
  unsigned unitOfWritesThrough(const ir::Variable &Var);
  /// Two variables whose pointers the region compares or subtracts.
  struct Relatives {
    const ir::Variable *One = nullptr, *Other = nullptr;
    bool AreInOneArray = false; ///< It is sure to subtract them.
  };
  std::vector<Relatives> comparedPointers();
  /// Whether the region compares an address inside Var with one that may come from elsewhere.
  bool comparesAddressOf(const ir::Variable &Var);
  /// Whether Pointer leads to a record, and the region stays inside that one.
  bool staysInOneRecord(const ir::Variable &Pointer);
  /// Whether the region goes past an end of the record Var, as it may after a cast to a derived
  /// class.
  bool leaves(const ir::Variable &Var);
  /// Whether the region takes a reference for an element of an array, as `(&first)[i]` does.
  bool reachesNeighboursOf(const ir::Variable &Var);
  /// If Pointer only marks a place in another variable's array, as `end` does in `p < end`, returns
  /// that variable.
  const ir::Variable *arrayMarkedBy(const ir::Variable &Pointer);
  /// The same for the pointers in the record that Var is or points to, as in `r.end - r.begin`: for
  /// the offset of each that only marks a place, that of the other.
  std::map<uint64_t, uint64_t> membersMarkedIn(const ir::Variable &Var);
  /// Whether the region orders Pointer against another pointer, or subtracts one from the other.
  bool isOrdered(const ir::Variable &Pointer);

private:
  struct State;
  State &state();

  ir::Module &M;
  UseAnalysis &Use;
  const AliasOracle &Aliases;
  const ir::Region &Region;
  std::unique_ptr<State> Known;
};

} // namespace gangway
