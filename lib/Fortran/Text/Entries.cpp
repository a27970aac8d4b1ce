#include "Fortran/Text/Entries.h"

#include "Fortran/Walk.h"
#include "Launcher/DirectiveLauncher.h"
#include "Launcher/Launchers.h"
#include "Launcher/RegionLauncher.h"
#include "Plan/Plan.h"
#include "gangway/emulator/addresses.h"

namespace gangway::fortran {
namespace {

using enum ir::ConstructKind;

/// Does Action if the directive's condition holds. A wait clause holds whatever that is (OpenACC
/// 3.4, section 2.16.2), and only the wait directive's own condition is about waiting.
std::string underCondition(const HostSite &Site, const std::string &Action) {
  const ir::Construct &Construct = Site.construct();
  if (!Site.Host.Frame.Condition)
    return "  " + Action + ";\n";
  std::string Text = "  if (" + Site.Host.Frame.Condition->Text + ") {\n    " + Action + ";\n  }";
  llvm::raw_string_ostream Out(Text);
  if (Construct.Compute || (Construct.Queues.Wait && Construct.Kind != Wait)) {
    Out << " else {\n";
    const std::string Order = printQueues(Construct.Queues, inputWord, Out);
    Out << llvm::formatv("    gangway_skip({0}, {1}, {2}, {3});\n  }",
                         quoteForC(Construct.Loc.File), Construct.Loc.Line, Order,
                         static_cast<int>(Construct.Compute.has_value()));
  }
  return Text + "\n";
}

bool callsMpi(const Stmt &Construct) {
  return anyStmt(Construct, [](const Stmt &Each) {
    return Each.What == Stmt::Kind::Call && llvm::StringRef(Each.Text).contains("mpi_");
  });
}

} // namespace

Statements Entries::define(const std::string &Body, const HostFrame &Frame, bool IsRegion) {
  const std::string Name = llvm::formatv(
      "gangway_f_{0}_{1}", llvm::StringRef(Request.Unit.M.Id).rsplit('_').second, ++Count);
  Definitions += llvm::formatv("\n__attribute__((__visibility__(\"hidden\"))) {0} {1}(gangway_word "
                               "*gangway_w) {{\n{2}{3}}\n",
                               IsRegion ? "int" : "void", Name,
                               Frame.Passed == 0 ? "  (void)gangway_w;\n" : "", Body);
  // Without `target`, or with an abstract interface, gfortran takes it that no later call uses the
  // addresses in the words. It would then keep values in registers across the end of a construct.
  Statements Start = {"block", "  use gangway_host",
                      llvm::formatv("  interface; {0} {1}(w) bind(C)",
                                    IsRegion ? "integer(4) function" : "subroutine", Name),
                      "  integer(8), target :: w(*); end; end interface",
                      llvm::formatv("  integer(8) :: gangway_w({0})", std::max(Frame.Passed, 1U))};
  // gfortran takes a block right after `!$omp parallel` for all of that construct.
  if (Request.Unit.Read.Source.Language.HasOpenMP)
    Start.insert(Start.begin(), "continue");
  for (const std::string &Each : Frame.Statements)
    Start.push_back("  " + Each);
  if (Frame.Passed == 0)
    Start.emplace_back("  gangway_w = 0");
  Start.push_back(IsRegion ? "  if (" + Name + "(gangway_w) /= 0) goto "
                           : "  call " + Name + "(gangway_w)");
  return Start;
}

Statements Entries::action(const std::string &Body) {
  Statements All = define("  " + Body + ";\n", {}, /*IsRegion=*/false);
  All.emplace_back("end block");
  return All;
}

std::string Entries::regionBody(const HostSite &Site, bool HasTeams, bool &OpensBracket) const {
  const ir::Construct &Construct = Site.construct();
  std::string Launch = Construct.Launcher + "(gangway_in)";
  if (Site.Own.Instances.size() > 1)
    Launch = llvm::join(Site.StrideConditions, " &&\n      ") + "\n      ? " + Launch + " : " +
             Site.Own.Instances.back().Launcher + "(gangway_in)";
  std::vector<const ir::Variable *> Kept = keptOnHost(Construct, Request.Plan.Device);
  llvm::append_range(Kept, Site.Privates);
  std::string Keeps;
  for (const ir::Capture &Each : Construct.Compute->Captures)
    if (llvm::is_contained(Kept, Each.Var) && !Each.IsValue)
      Keeps +=
          llvm::formatv("    gangway_f_keep((char *){0}, {1});\n", inputWord(Each.Source),
                        Each.Bytes ? inputWord(*Each.Bytes) : std::to_string(Each.Var->Ty->Size));
  if (HasTeams)
    Keeps += "    gangway_f_count_threads(gangway_teams, sizeof gangway_teams / sizeof "
             "*gangway_teams);\n";
  OpensBracket = !Keeps.empty();
  return "  int gangway_ran = 0;\n" + underCondition(Site, "gangway_ran = " + Launch) +
         (OpensBracket ? "  if (!gangway_ran) {\n    gangway_f_open();\n" + Keeps + "  }\n" : "");
}

Entries::Call Entries::site(HostSite &Site, const std::string &Teams) {
  llvm::raw_string_ostream Out(Definitions);
  for (const ir::Construct &Each : Site.Own.Instances) {
    Out << '\n';
    if (Each.Compute)
      printRegionLauncher(Request.Unit.M, Each, Request.Plan, Request.Options,
                          {.OnCores = &Each == &Site.construct() ? Teams : ""}, Out);
    else
      printDirectiveLauncher(Each, Out);
  }
  const ir::Construct &Construct = Site.construct();
  const HostFrame &Frame = Site.Host.Frame;
  const std::string Launch = Construct.Launcher + "(gangway_in)";
  Call Result;
  std::string Body;
  if (Construct.Compute) {
    Body = regionBody(Site, !Teams.empty(), Result.OpensBracket);
  } else if (Site.What == HostSite::Role::Once) {
    Body =
        "  static void *gangway_handle;\n  if (!gangway_handle)\n    gangway_handle = " + Launch +
        ";\n";
  } else if (Site.What == HostSite::Role::Replacing) {
    Body = "  gangway_f_open_replacement(" + Construct.Launcher +
           ", gangway_in, sizeof gangway_in);\n";
  } else if (Site.What == HostSite::Role::Replaced) {
    Body = "  if (gangway_f_close_replacement(gangway_in))\n    " + Launch + ";\n";
  } else if (Construct.Kind == Data || Construct.Kind == Declare) {
    Body = "  void *gangway_handle = 0;\n" + underCondition(Site, "gangway_handle = " + Launch) +
           "  gangway_f_open_data(gangway_handle);\n";
    Result.OpensBracket = true;
  } else if (Construct.Kind == HostData) {
    Body = "  void *gangway_device[] = {";
    for (const ir::DataItem &Each : Construct.Data)
      Body += "(void *)" + inputWord(Each.Base) + ", ";
    Body += "0};\n" + underCondition(Site, Construct.Launcher + "(gangway_in, gangway_device)") +
            "  gangway_f_open();\n";
    // The emulator steps in where C calls MPI, but Fortran does so through a library of MPI's own.
    if (Request.Options.TargetEmulator && callsMpi(*Site.Where))
      for (const size_t Each : llvm::seq(Construct.Data.size()))
        Body += llvm::formatv(
            "  gangway_device[{0}] = (void *)((gangway_word)gangway_device[{0}] & {1:x});\n", Each,
            emulator::BackingBits);
    Body += Site.Results;
    Result.OpensBracket = true;
  } else {
    Body = underCondition(Site, Launch);
  }
  std::string Start = Frame.Definitions;
  std::vector<std::string> Inputs = Frame.Inputs;
  Inputs.emplace_back(Teams.empty() ? "0" : "(gangway_word)gangway_teams");
  if (!Teams.empty())
    Start += llvm::formatv("  gangway_team gangway_teams[{0}] = {{{{0}};\n",
                           Request.Plan.Regions.at(&Construct).Gangs.Teams.size());
  Result.Start =
      define(Start + "  const gangway_word gangway_in[] = {" + llvm::join(Inputs, ", ") + "};\n" +
                 Body + Frame.Cleanup + (Construct.Compute ? "  return gangway_ran;\n" : ""),
             Frame, Construct.Compute.has_value());
  return Result;
}

} // namespace gangway::fortran
