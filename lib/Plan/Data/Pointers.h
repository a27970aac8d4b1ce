// What the launcher can know of the memory that a region reaches through its pointers. For
//
//   for (int i = 1; i < n; i++) a[i] = grid.cells[i];
//
// it can work out the section `a[1:n-1]`, and find the pointer `cells` at its offset in `grid`.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

struct PointerOffsets {
  std::vector<uint64_t> List;
  bool AreAll = true; ///< False if some lie in unions or in long arrays, which are not searched.
};

/// The offsets of the data pointers in an object of type Ty: of all, or of those that are Member.
PointerOffsets findPointers(const ir::Type &Ty, const ir::Field *Member = nullptr);
inline std::vector<uint64_t> pointersIn(const ir::Type &Ty) { return findPointers(Ty).List; }

/// The section that the region touches through the pointer Var, in the host's terms; its Length is
/// null if there is none to be inferred.
InferredSection sectionOf(const LoopContext &Context, const HostValues &Host,
                          const ir::Variable &Var);

/// `a[1:n-1]`, or `a[...]` if that would be too long to read.
std::string sectionText(const std::string &Name, const ir::Expr &Lower, const ir::Expr &Length);

/// Fills Plan's Reaches with what the overlap tests of its variants compare.
void planReaches(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan);

} // namespace gangway
