#include "Plan/Model/ModulePlan.h"

namespace gangway {

namespace {

/// Steps is a list of steps, constant or not.
template <class List, class Visitor> void forEachLaunch(List &Steps, const Visitor &Visit) {
  for (auto &Each : Steps) {
    if (Each.What == Step::Kind::Launch)
      Visit(Each);
    forEachLaunch(Each.Test, Visit);
    forEachLaunch(Each.Body, Visit);
    forEachLaunch(Each.Else, Visit);
  }
}

template <class Kernel, class List> std::vector<Kernel *> kernelsIn(List &Steps) {
  std::vector<Kernel *> Kernels;
  forEachLaunch(Steps, [&](auto &Launch) {
    for (bool IsUsual : {true, false})
      for (auto &Choice : Launch.Variants)
        for (Kernel &Each : Choice.Kernels)
          if (Each.Purpose.empty() == IsUsual)
            Kernels.push_back(&Each);
  });
  return Kernels;
}

} // namespace

std::vector<const VariablePlan *> passedVariables(const RegionPlan &Region) {
  std::vector<const VariablePlan *> Passed;
  for (const auto &[Var, Each] : Region.Variables)
    if (Each.Source && Each.Mode != Passing::Local)
      Passed.push_back(&Each);
  return Passed;
}

std::vector<Step *> launchesIn(std::vector<Step> &Steps) {
  std::vector<Step *> Launches;
  forEachLaunch(Steps, [&](Step &Each) { Launches.push_back(&Each); });
  return Launches;
}

std::vector<const Step *> launchesIn(const std::vector<Step> &Steps) {
  std::vector<const Step *> Launches;
  forEachLaunch(Steps, [&](const Step &Each) { Launches.push_back(&Each); });
  return Launches;
}

std::vector<const KernelVersion *> kernelsOf(const RegionPlan &Region) {
  return kernelsIn<const KernelVersion>(Region.Steps);
}

std::vector<KernelVersion *> kernelsOf(RegionPlan &Region) {
  return kernelsIn<KernelVersion>(Region.Steps);
}

} // namespace gangway
