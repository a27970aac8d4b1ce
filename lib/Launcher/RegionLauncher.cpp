#include "Launcher/RegionLauncher.h"

#include "Launcher/Compute/ComputeLauncher.h"
#include "Launcher/DirectiveLauncher.h"
#include "Launcher/FusedLauncher.h"

namespace gangway {
namespace {

/// The lines that restore a dropped wait unless Test, from StoredPointers.h, holds.
std::string settleUnless(const std::string &Test) {
  if (Test.empty())
    return "";
  if (Test == "0")
    return "    gangway_settle();\n";
  return "    if (gangway_has_dropped_wait() &&\n        !(" + Test +
         "))\n      gangway_settle();\n";
}

} // namespace

void printRegionLauncher(const ir::Module &M, const ir::Construct &Construct, const HostPlan &Plan,
                         const TranslationOptions &Options, const HostSide &Host,
                         llvm::raw_ostream &Out) {
  std::string Launch;
  if (Options.hasDeviceCode()) {
    const RegionPlan &OnDevice = *Plan.Device.RegionOf.lookup(&Construct);
    LauncherFrame Frame{.Name = Construct.Launcher + "_device",
                        .Offer = offerOf(Plan.Device, OnDevice)};
    std::string AfterLaunch = settleUnless(Plan.Regions.at(&Construct).PointerTest);
    if (Host.Comparison) {
      Frame.Offer.clear();
      Frame.BeforeKernels = llvm::formatv("  gangway_compare_inputs({0});\n",
                                          OnDevice.Items.empty() ? "0" : "gangway_items");
      Frame.AfterKernels = "  gangway_compare_outputs();\n";
      AfterLaunch +=
          "    if (gangway_compare_replay()) {\n" + Host.Replay + "      return 0;\n    }\n";
    }
    if (AfterLaunch.empty() && Host.OnCores.empty())
      return printComputeLauncher(M, OnDevice, Plan.Interfaces,
                                  {.Name = Construct.Launcher, .Offer = Frame.Offer}, Out);
    printComputeLauncher(M, OnDevice, Plan.Interfaces, Frame, Out);
    Out << '\n';
    Launch = "  if (" + Frame.Name + "(gangway_in)) {\n" + AfterLaunch + "    return 1;\n  }\n";
  }
  Out << declareLauncher(Construct.Kind, Construct.Launcher) << " {\n"
      << Host.Comparison.value_or("  (void)gangway_in;\n") << Launch << Host.OnCores
      << "  return 0;\n}\n";
}

} // namespace gangway
