// Divides a compute region into kernels, and orders their launches.
//
// A parallel or serial region is one kernel. A kernels region has one for each parallel nest and
// one for each run of other statements; a loop or a branch around nests is left to the launcher.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Fills Plan's Kernels and Steps, and adds to its Variables those that the region declares
/// between its kernels. Kernel names are made unique among Names.
void planKernels(LoopClassifier &Loops, HostValues &Host, llvm::StringSet<> &Names,
                 RegionPlan &Plan);

/// A name that is not yet in Taken, to which it is added.
std::string nameKernel(const ir::Construct &Source, const Location &Where,
                       llvm::StringSet<> &Taken);

/// The gang loop that is all of Kernel, if there is one and the order of its gangs is free.
const LoopPlan *soleGangLoop(const LoopContext &Context, const KernelPlan &Kernel);

/// Chooses the form of Kernel's blocks, and what sizes its grid.
LaunchPlan planLaunch(const KernelPlan &Kernel, const ir::Region &Region, HostValues &Host,
                      ir::Module &M);

/// The threads in a block, as the runtime rounds them, where no run-time value decides.
unsigned plannedThreads(const LaunchPlan &Launch);

/// A launch bound that gives each thread 64 registers for a light batch and 128 for a heavy one.
/// Left to itself, ptxas saves registers by issuing the batch's loads one after another.
unsigned gangsBesideBatches(const LoopPlan &Loop, const LaunchPlan &Launch);

/// The product of the trip counts in Loop's nest, as the host estimates it; or null.
const ir::Expr *estimateTrips(const LoopPlan &Loop, const HostValues &Host, ir::Module &M);

} // namespace gangway
