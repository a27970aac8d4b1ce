// How the host runs a region's gangs on its cores. It follows the schedule of the region's kernels,
// so the two agree on what is parallel, private and reduced. A gang is one thread: it runs its
// worker and vector loops in order.
//
// A parallel construct is one team, whose gangs each run all of it. In a kernels construct each
// gang loop is a team, and the thread that met the construct runs the rest.
#pragma once

#include "Plan/Model/ModulePlan.h"

namespace gangway {

struct SharedLoop {
  std::vector<Location> Nest; ///< The loop, and those that may be collapsed with it.
  unsigned Dimension = 1;
  /// Its trips can be counted beforehand even if the team's Conditions do not hold.
  bool HasSteadyBounds = true;
  /// The variables of which each gang needs a copy here, and of which no clause gives it one.
  std::vector<PrivatePlan> Copies;
  std::vector<unsigned> Reductions; ///< Among the team's.
  /// A gang's copy of one of these variables would not hide it from the loop's text.
  std::vector<ir::ForwardedAddress> Forwarded;
};

struct TeamReduction {
  ReductionPlan Reduction;
  bool OfConstruct = false;
  /// In its loop: how often the object is named, and where it is first assigned to.
  unsigned Mentions = 0;
  Location Update;
};

struct TeamPlan {
  std::vector<SharedLoop> Loops;
  std::vector<TeamReduction> Reductions;
  unsigned Dimension = 1; ///< Of its outermost gang loop.
  bool Proved = false;    ///< It relies on analysis, and not on directives alone.
  bool CallsGangRoutine = false;
  LaunchConditions Conditions; ///< Unless they hold, it has one gang.
};

struct RegionTeams {
  std::vector<TeamPlan> Teams;
  std::vector<Remark> Refusals; ///< Why loops that could have had the gangs do not.
};

/// Both read the statements that Transform goes on to edit, so they must come before it.
RegionTeams planTeams(const RegionPlan &Region);
std::vector<SharedLoop> sharedLoopsOf(const RoutinePlan &Routine);

} // namespace gangway
