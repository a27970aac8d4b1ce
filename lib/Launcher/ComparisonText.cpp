#include "Launcher/ComparisonText.h"
#include "Launcher/Launchers.h"
#include "Launcher/ModuleText.h"

namespace gangway {
namespace {

const char *roleOf(const VariablePlan &Var, const RegionPlan &Region) {
  switch (Var.Mode) {
  case Passing::Mapped:
  case Passing::Result:
    return "OBJECT";
  case Passing::Value:
    return Var.Item && Region.Items[*Var.Item].PrefersDevice ? "OBJECT" : "VALUE";
  case Passing::Pointer:
    return "VALUE";
  case Passing::Firstprivate:
    return Var.Var->Ty->isPointer() ? "SCRATCH" : "VALUE";
  default:
    return "SCRATCH";
  }
}

const char *roleOf(const ir::Global &Var) {
  const bool IsTranslated = Var.Mode == ir::Global::Kind::Undeclared && Var.Var->Ty->isPointer();
  return IsTranslated || Var.Mode == ir::Global::Kind::Deviceptr ? "VALUE" : "OBJECT";
}

} // namespace

std::string announceComparison(const ir::Module &M, const RegionPlan &OnDevice,
                               const HostRegion &OnHost, bool DiffersOnHost, TypeTable &Types) {
  std::vector<std::string> Rows;
  const auto Add = [&](const ir::Variable &Var, const char *Role, const std::string &Address,
                       const std::string &Bytes, int Item) {
    Rows.push_back(llvm::formatv(
        "      {{{0}, GANGWAY_VARIABLE_{1}, {2}, (void *){3}, (gangway_size){4}, {5}}",
        quoteForC(Var.Name), Role, Types.rowOf(*Var.Ty), Address, Bytes, Item));
  };
  for (const ir::Capture &Each : OnDevice.Construct->Compute->Captures) {
    if (Each.IsValue)
      continue;
    const VariablePlan Plan = OnDevice.Variables.lookup(Each.Var);
    Add(*Each.Var, roleOf(Plan, OnDevice), inputWord(Each.Source),
        Each.Bytes ? inputWord(*Each.Bytes) : std::to_string(Each.Var->Ty->Size),
        Plan.Mode == Passing::Pointer && Plan.Item ? static_cast<int>(*Plan.Item) : -1);
  }
  for (const ir::Global *Each : OnHost.Globals)
    Add(*Each->Var, roleOf(*Each), globalAddress(M, *Each), std::to_string(Each->Var->Ty->Size),
        -1);

  const std::string Obstacle =
      DiffersOnHost ? "it runs other code on the device than on the host" : OnHost.WhyIncomparable;
  const char *Flags = OnHost.CallsUnseen ? "GANGWAY_COMPARE_PRINTS | GANGWAY_COMPARE_UNSEEN"
                      : OnHost.Prints    ? "GANGWAY_COMPARE_PRINTS"
                                         : "0";
  std::string Text;
  if (!Rows.empty())
    Text = "  const gangway_variable gangway_variables[] = {\n" + llvm::join(Rows, ",\n") + "};\n";
  return Text +
         llvm::formatv("  const gangway_comparison gangway_compared = {{{0}, {1}, {2}, {3}};\n"
                       "  gangway_compare_begin(&gangway_compared);\n",
                       Rows.empty() ? "0, 0" : "gangway_types, gangway_variables", Rows.size(),
                       Flags, Obstacle.empty() ? "0" : quoteForC(Obstacle))
             .str();
}

} // namespace gangway
