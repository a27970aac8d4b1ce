// One function for each kind of advice, in a file named for it.
#pragma once

#include "Checks/Advice/Advice.h"

namespace gangway {

using Remarks = std::vector<Remark>;

void findScatteredLanes(ir::Module &M, UseAnalysis &Use, const Schedule &Loops, Remarks &Out);
void findWideSchedule(const ir::Construct &Owner, const KernelPlan &Kernel, Speller Spell,
                      Remarks &Out);
void findFewThreads(ir::Module &M, UseAnalysis &Use, const KernelPlan &Kernel, Remarks &Out);
void findBlockedAsync(const RegionPlan &Region, Remarks &Out);
/// Does not follow calls.
void findDoubleLiterals(const ir::Stmt &Code, Speller Spell, Remarks &Out);

} // namespace gangway
