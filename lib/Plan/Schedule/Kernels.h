// Divides a compute region into kernels, and orders their launches.
//
//   #pragma acc kernels
//   {
//     total = 0;                                one kernel, of a single thread
//     for (t = 0; t < steps; t++)               a loop of the launcher
//       for (i = 0; i < n; i++) a[i] += t;      one kernel, launched in each of its trips
//   }
//
// A parallel or serial region is one kernel. A kernels region has one for each parallel nest and
// one for each run of other statements. A loop or a branch around nests is left to the launcher.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// What is known of the launches for which a body is planned.
struct BodyRequest {
  LaunchConditions Holding; ///< The launcher has tested these.
  bool IsSequence = false;  ///< As in Restructuring.
  /// The caller has other steps for the launches at which a schedule's conditions fail.
  bool HasFallback = false;
  LaunchConditions Failed; ///< It has found that not all of these hold.
  std::string Purpose;     ///< As in KernelPlan.
};

/// The steps that carry out the classifier's scope. This adds to Plan's Kernels, and to its
/// Variables those that the region declares between its kernels. A launch gets the plain schedule
/// as its variant. If that rests on launch conditions, a second variant follows that does not.
std::vector<Step> planKernels(LoopClassifier &Loops, HostValues &Host, const BodyRequest &Request,
                              RegionPlan &Plan);

/// The kernel that runs Body with the schedule Loops, with its reductions and its launch.
KernelPlan planKernel(const LoopContext &Context, HostValues &Host, const ir::Stmt &Body,
                      const Location &Where, Schedule Loops);

/// The gang loop that is all of Kernel, if there is one and the order of its gangs is free.
const LoopPlan *soleGangLoop(const LoopContext &Context, const KernelPlan &Kernel);

/// Whether the launcher can work out all that Conditions speak of.
bool isTestable(const HostValues &Host, const LaunchConditions &Conditions);

} // namespace gangway
