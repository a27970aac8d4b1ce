// Gathers the loops that are shared out as one: a rectangular nest of parallel loops.
//
//   for (j = 0; j < m; j++) {
//     int row = j * n;
//     for (i = 0; i < n; i++) b[row + i] = a[row + i];
//   }
//
// is collapsed into one loop of `m * n` iterations, each of which works out `row` again.
#pragma once

#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

enum class StatedLevels { Keep, Ignore };

/// Whether Loop has a gang, worker or vector clause.
bool statesLevel(const ir::Stmt &Loop);

/// Starts Plan's nest with its own loop, and adds those that a collapse or tile clause names.
/// What their proofs assume is added to Conditions.
void collapseAsStated(LoopClassifier &Loops, const ScheduleRequest &Request, LoopPlan &Plan,
                      LaunchConditions &Conditions);

/// Adds the parallel loops that are tightly nested in Plan's.
void collapseFurther(LoopClassifier &Loops, const ScheduleRequest &Request, StatedLevels Levels,
                     LoopPlan &Plan, LaunchConditions &Conditions);

/// Whether the kernel Code has nothing beside Loops that another gang's share could disturb.
bool isWholeKernel(const LoopContext &Context, const ir::Stmt &Code,
                   llvm::ArrayRef<const ir::Stmt *> Loops);
inline bool isWholeKernel(const LoopContext &Context, const ir::Stmt &Code, const ir::Stmt &Loop) {
  return isWholeKernel(Context, Code, llvm::ArrayRef<const ir::Stmt *>{&Loop});
}

/// The shape of Inner, if it runs the same trips in every iteration of Loop.
std::optional<LoopShape> uniformShape(const LoopContext &Context, const LoopPlan &Loop,
                                      const ir::Stmt &Inner);

/// The names of the arrays in Code's cache directives.
std::vector<std::string> cachedArrays(const ir::Stmt &Code);

} // namespace gangway
