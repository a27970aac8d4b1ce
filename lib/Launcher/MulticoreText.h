// The part of a launcher that fills in a gangway_team, once it has tested what the team's plan
// assumes. A team that it leaves alone has one gang.
#pragma once

#include "Launcher/TypeTable.h"
#include "Plan/Schedule/Multicore.h"

namespace gangway {

struct TeamRequest {
  const ir::Module &M;
  const RegionPlan &Region;
  ir::Input Teams = 0;   ///< The address of the array.
  bool IsReplay = false; ///< For -gpu=autocompare, and so on one thread.
};

std::string describeTeam(const TeamPlan &Team, size_t Number, const TeamRequest &Request,
                         TypeTable &Types);

/// A gang routine that was built with no gangs for the host runs all of its loops in each gang. So
/// one that has them defines a symbol, and callers in other files look for that.
void printGangRoutineMarks(const ir::Module &M, llvm::raw_ostream &Out);

} // namespace gangway
