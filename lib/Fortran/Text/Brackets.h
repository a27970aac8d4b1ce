// Adds statements before and after the user's own, and writes out the result. No line of the user's
// is wrapped in a construct unless it must be, so labels, formats and implicit types stay as they
// are. A jump out of a bracket first does what the bracket's end would have done:
//
//   !$acc data copy(a)           <open the data construct>
//   if (n == 0) return           if (n == 0) then; <close it>; return; end if
//   !$acc end data               <close it>
#pragma once

#include "Fortran/Source/Program.h"

#include <list>

namespace gangway::fortran {

using Statements = std::vector<std::string>;

struct Bracket {
  /// Of two brackets around the same text, the earlier kind is the outer.
  enum class Layer { Declaration, Arm, Procedure, Pause, Stretch, Construct, Loop, Statement };

  Layer Depth;
  Position Begin, End;
  Statements Opening, Closing;
  Statements Leaving;      ///< What a jump out of it needs.
  std::string Name;        ///< Of a construct that no jump may enter, for messages.
  unsigned TakesLabel = 0; ///< The label of the first statement, if jumps to it must run Opening.
};

/// The labels to which the statement may jump, those of `err=` and alternate returns included.
std::vector<unsigned> labelsOf(const Stmt &Node);

class BracketWriter {
public:
  BracketWriter(const Program &Source, Diagnostics &Report);

  void add(Bracket Added) { All.push_back(std::move(Added)); }
  /// The statements come before the end of the unit, where a jump to its `end` runs them too.
  void addAtEnd(const Scope &Unit, const Statements &Added);
  /// One that the file does not have.
  unsigned newLabel();

  /// With HasMarks, line marks make gfortran and debuggers cite the user's lines.
  std::string write(bool HasMarks);

  std::vector<std::string> Lines; ///< The user's, which callers may change but not lengthen.

private:
  void closeBeforeJumps(const Scope &Unit);
  void makeRoom(const Stmt &Node);
  void blankLabel(Position From, bool FollowsDo);

  const Program &Read;
  Diagnostics &Diags;
  std::list<Bracket> All;
  llvm::StringSet<> Words;
  unsigned NextLabel = 99999;
};

} // namespace gangway::fortran
