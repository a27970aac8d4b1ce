#include "Rewrite/Directives/RegionEntry.h"
#include "Launcher/ComparisonText.h"
#include "Launcher/FusedLauncher.h"
#include "Launcher/MulticoreText.h"
#include "Launcher/RegionLauncher.h"

namespace gangway {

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
  HostSide Host{.OnCores = Options.TargetMulticore ? describeTeams(Region, false) : ""};
  if (Options.comparesResults()) {
    Host.Comparison =
        announceComparison(M, *Plan.Device.RegionOf.lookup(&Construct), Plan.Regions.at(&Construct),
                           differsOnHost(*Region.Found.Body, Directives), Types);
    Host.Replay = describeTeams(Region, true);
  }
  printRegionLauncher(M, Construct, Plan, Options, Host, Out);
}

void RegionEntries::printTables(llvm::raw_ostream &Out) const {
  Types.print(Out);
  printFusedLaunchers(Plan.Device, Plan.Interfaces, Out);
  if (Options.hostRunsGangs())
    printGangRoutineMarks(M, Out);
}

} // namespace gangway
