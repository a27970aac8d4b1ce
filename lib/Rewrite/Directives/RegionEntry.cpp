#include "Rewrite/Directives/RegionEntry.h"
#include "Launcher/ComparisonText.h"
#include "Launcher/ComputeLauncher.h"
#include "Launcher/DirectiveLauncher.h"
#include "Launcher/FusedLauncher.h"
#include "Launcher/MulticoreText.h"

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

std::string RegionEntries::describeTeams(const Occurrence &Region, bool IsReplay) {
  const TeamRequest Request{M, planOfGangs(*Plan.Device.RegionOf.lookup(Region.Construct)),
                            Region.Inputs->Site.InputCount, IsReplay};
  std::string Text;
  for (const auto [Number, Team] : llvm::enumerate(Teams.teamsOf(*Region.Construct)))
    if (Team)
      Text += describeTeam(*Team, Number, Request, Types);
  return Text;
}

void RegionEntries::print(const Occurrence &Region, llvm::raw_ostream &Out) {
  const ir::Construct &Construct = *Region.Construct;
  const RegionPlan &OnDevice = *Plan.Device.RegionOf.lookup(&Construct);
  const HostRegion &OnHost = Plan.Regions.at(&Construct);
  std::string Before = "  (void)gangway_in;\n", Launch;
  const std::string OnCores = Options.TargetMulticore ? describeTeams(Region, false) : "";
  if (Options.hasDeviceCode()) {
    LauncherFrame Frame{.Name = Construct.Launcher + "_device",
                        .Offer = offerOf(Plan.Device, OnDevice)};
    std::string AfterLaunch = settleUnless(OnHost.PointerTest);
    if (Options.comparesResults()) {
      Frame.Offer.clear();
      Before = announceComparison(M, OnDevice, OnHost,
                                  differsOnHost(*Region.Found.Body, Directives), Types);
      Frame.BeforeKernels = llvm::formatv("  gangway_compare_inputs({0});\n",
                                          OnDevice.Items.empty() ? "0" : "gangway_items");
      Frame.AfterKernels = "  gangway_compare_outputs();\n";
      AfterLaunch += "    if (gangway_compare_replay()) {\n" + describeTeams(Region, true) +
                     "      return 0;\n    }\n";
    }
    if (AfterLaunch.empty() && OnCores.empty())
      return printComputeLauncher(M, OnDevice, Plan.Interfaces,
                                  {.Name = Construct.Launcher, .Offer = Frame.Offer}, Out);
    printComputeLauncher(M, OnDevice, Plan.Interfaces, Frame, Out);
    Out << '\n';
    Launch = "  if (" + Frame.Name + "(gangway_in)) {\n" + AfterLaunch + "    return 1;\n  }\n";
  }
  Out << declareLauncher(Construct.Kind, Construct.Launcher) << " {\n"
      << Before << Launch << OnCores << "  return 0;\n}\n";
}

bool RegionEntries::fusesScratch() const {
  return llvm::any_of(Plan.Device.Fusions,
                      [](const FusionPlan &Each) { return !Each.Scratch.empty(); });
}

void RegionEntries::printTables(llvm::raw_ostream &Out) const {
  Types.print(Out);
  printFusedLaunchers(Plan.Device, Plan.Interfaces, Out);
  if (Options.hostRunsGangs())
    printGangRoutineMarks(M, Out);
}

} // namespace gangway
