// Decides whether the numbers of gangs, workers and lanes that clauses give must be kept.
//
//   #pragma acc parallel loop gang num_gangs(126) num_workers(4) vector_length(32)
//
// suited a GPU of 2012, and leaves nine tenths of today's idle. If the region is one loop whose
// iterations share nothing of their gang's, the program cannot tell how many there are. Nor can
// it if there are several such loops, none of which uses what another does.
#pragma once

#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// What the construct's clauses ask of the kernel Body, whose first free level is Outermost.
ScheduleRequest requestFor(LoopClassifier &Loops, const ir::Stmt &Body, ir::Level Outermost);

/// Whether the iterations of a gang loop with these facts pass anything on through their gang.
bool carriesGangState(const LoopContext &Context, const LoopFacts &Facts,
                      llvm::ArrayRef<PrivatePlan> Privates);

/// Whether a value goes into or out of the copy, from or to a variable of the gang's own.
bool standsForGangVariable(const LoopContext &Context, const PrivatePlan &Private);

/// The clauses of Region, and of the loops in Body, that give sizes: "num_gangs, vector".
std::string listStatedSizes(const ir::Region &Region, const ir::Stmt &Body);

} // namespace gangway
