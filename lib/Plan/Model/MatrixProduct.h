// A nest that is run as a matrix product. Optimize/MatrixProducts.h decides it and has examples.
//
// Each iteration is cut in three: what comes before its inner loops, the sum of products that they
// make, and what comes after. A gang does each part for a whole tile of iterations at once.
#pragma once

#include "Analysis/Loops/LoopShape.h"

namespace gangway {

struct MatrixProduct {
  enum Side : unsigned { Left, Right };

  /// A value that one row of iterations shares, or on the right one column.
  struct Factor {
    const ir::Expr *Value = nullptr; ///< In terms of the counters.
    bool LiesAlongSum = false; ///< Its elements are neighbours in memory along the inner loop.
  };
  /// An inner loop, each trip of which adds the product of each term's two factors.
  struct Sum {
    LoopShape Shape;
    std::vector<std::array<Factor, 2>> Terms;
  };

  std::array<unsigned, 2> Members{}; ///< The members of the nest that count rows and columns.
  std::vector<Sum> Sums;
  /// Before assigns to Initial, and to Reaches if the iteration gets as far as the inner loops.
  /// After reads Total. They share statements with the nest's body.
  const ir::Stmt *Before = nullptr, *After = nullptr;
  const ir::Variable *Initial = nullptr, *Total = nullptr;
  const ir::Variable *Reaches = nullptr; ///< Null if every iteration does.
  /// Set if there is one sum, and its bounds depend on the nest's counters, as in `k <= i`. The
  /// values of its counter that every iteration of a tile reaches go from CommonFirst up to
  /// CommonEnd. Before adds the terms below those to Initial, and After the rest to Total.
  const ir::Variable *CommonFirst = nullptr, *CommonEnd = nullptr;
};

} // namespace gangway
