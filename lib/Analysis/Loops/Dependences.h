// Decides whether the iterations of a loop may run in any order, or at once, and says why not in
// the user's terms. They may if the loop carries no edge of its dependence graph, and has no other
// effect whose order could be seen.
#pragma once

#include "Analysis/Loops/DependenceGraph.h"

namespace gangway {

struct Dependences {
  /// If not empty, the loop must run in order. Names the two accesses that conflict.
  std::string Obstacle;
  std::string Remedy;              ///< What would free the loop, if anything is known to.
  DependenceConditions Conditions; ///< Otherwise the loop is parallel provided that these hold.
};

Dependences analyzeDependences(ir::Module &M, UseAnalysis &Use, const DependenceQuery &Query);

} // namespace gangway
