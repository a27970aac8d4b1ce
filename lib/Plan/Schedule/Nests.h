// Gathers the loops that are shared out as one: a rectangular nest of parallel loops.
#pragma once

#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

enum class StatedLevels { Keep, Ignore };

/// Whether Loop has a gang, worker or vector clause.
bool statesLevel(const ir::Stmt &Loop);

/// Starts Plan's nest with its own loop, and adds those that a collapse or tile clause names.
/// What their proofs assume is added to Needs.
void collapseAsStated(LoopClassifier &Loops, const ScheduleRequest &Request, LoopPlan &Plan,
                      LaunchConditions &Needs);

/// Adds the parallel loops that are tightly nested in Plan's.
void collapseFurther(LoopClassifier &Loops, const ScheduleRequest &Request, StatedLevels Levels,
                     LoopPlan &Plan, LaunchConditions &Needs);

/// Whether the kernel Code has nothing beside Loop that another gang's share of it could disturb.
bool isWholeKernel(const LoopContext &Context, const ir::Stmt &Code, const ir::Stmt &Loop);

} // namespace gangway
