#include "Launcher/FusedLauncher.h"

#include "Launcher/Compute/ComputeLauncher.h"
#include "Launcher/HostExpr.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace gangway {

namespace {

using Operand = FusionPlan::Operand;

/// The regions of all fusions. A position here is a region's number.
llvm::SetVector<const RegionPlan *> membersOf(const ModulePlan &Plan) {
  llvm::SetVector<const RegionPlan *> All;
  for (const FusionPlan &Each : Plan.Fusions)
    All.insert_range(Each.Members);
  return All;
}

std::string numberOf(const ModulePlan &Plan, const RegionPlan *Region) {
  const llvm::SetVector<const RegionPlan *> All = membersOf(Plan);
  return std::to_string(llvm::find(All, Region) - All.begin());
}

std::string slot(unsigned Number, llvm::StringRef Field) {
  return llvm::formatv("gangway_passed_on[{0}].{1}", Number, Field);
}

/// Leaves in `gangway_rounds` the number of rounds in which every slot has its expected value.
void printAgreement(const FusionPlan &Fusion, llvm::raw_ostream &Out) {
  std::vector<std::string> Tests;
  for (const auto [Each, Capture] :
       llvm::zip_equal(Fusion.Operands, Fusion.Source.Compute->Captures))
    for (const unsigned Slot : Each.Slots) {
      const std::string First = slot(Each.Slots.front(), "bits");
      // The kernel steps the counter once more after its last round, which must not overflow.
      if (Each.What == Operand::Kind::Counter)
        Tests.push_back(llvm::formatv(
            "({0})gangway_now[{1}].bits != ({0}){2} + (gangway_wide)gangway_rounds * {3} ||\n"
            "        ({0})gangway_now[{1}].bits != ({0})(gangway_now[{1}].bits + "
            "(gangway_wide){3}) - (gangway_wide){3}",
            hostType(*Capture.Var->Ty), Slot, First, Fusion.Step));
      else if (Each.What == Operand::Kind::Shared && (Fusion.Loop || Slot != Each.Slots.front()))
        Tests.push_back(llvm::formatv("gangway_now[{0}].bits != {1}", Slot, First));
      // A pointer just past one array has the address of the next one's start.
      if (Each.What == Operand::Kind::Shared && Capture.Var->Ty->isPointer() &&
          (Fusion.Loop || Slot != Each.Slots.front()))
        Tests.push_back(llvm::formatv(
            "gangway_now[{0}].present_begin != {1} || gangway_now[{0}].present_bytes != {2}", Slot,
            slot(Each.Slots.front(), "present_begin"), slot(Each.Slots.front(), "present_bytes")));
    }
  Out << llvm::formatv(R"(  for (; gangway_rounds < gangway_offered; ++gangway_rounds) {{
    const gangway_passed *gangway_now = gangway_passed_on + gangway_rounds * {0};
    if ({1})
      break;
  }
  if (gangway_rounds == 0)
    return 0;
)",
                       Fusion.SlotCount,
                       Tests.empty() ? "!gangway_now" : llvm::join(Tests, " ||\n        "));
}

void printInputs(const FusionPlan &Fusion, llvm::raw_ostream &Out) {
  for (const auto [Number, Each] : llvm::enumerate(Fusion.Operands)) {
    if (Each.Slots.empty())
      continue;
    const unsigned Slot = Each.Slots.back();
    std::string Value = slot(Slot, "bits");
    if (Each.What == Operand::Kind::Keeps)
      Value = "!" + slot(Slot, "is_dead");
    if (Each.What == Operand::Kind::Last)
      Value = llvm::formatv("gangway_passed_on[(gangway_rounds - 1) * {0} + {1}].bits",
                            Fusion.SlotCount, Slot);
    Out << llvm::formatv("  gangway_values[{0}] = {1};\n"
                         "  gangway_in[{0}] = (gangway_word)&gangway_values[{0}];\n",
                         Number, Value);
    const ir::Variable *Var = Fusion.Source.Compute->Captures[Number].Var;
    if (const std::optional<unsigned> Item = Fusion.Fused.Variables.lookup(Var).Item)
      Out << llvm::formatv("  gangway_items[{0}].device = (void *){1};\n"
                           "  gangway_items[{0}].present_begin = {2};\n"
                           "  gangway_items[{0}].present_bytes = {3};\n",
                           *Item, Value, slot(Slot, "present_begin"), slot(Slot, "present_bytes"));
  }
}

/// Returns the fusion's `scratch`, and declares its table if it has one.
std::string printScratchTable(const FusionPlan &Fusion, size_t Number, llvm::raw_ostream &Out) {
  if (Fusion.Scratch.empty())
    return "0";
  std::vector<std::string> Table(Fusion.SlotCount, "0");
  for (const Operand &Each : Fusion.Operands)
    if (Each.What == Operand::Kind::Keeps)
      for (const unsigned Slot : Each.Slots)
        Table[Slot] = std::to_string(Each.Slots.back() + 1);
  const std::string Name = "gangway_scratch_" + std::to_string(Number);
  Out << "\nstatic const unsigned " << Name << "[] = {" << llvm::join(Table, ", ") << "};";
  return Name;
}

void printFusedLauncher(const FusionPlan &Fusion, size_t Number, const ModulePlan &Plan,
                        const KernelInterfaces &Interfaces, llvm::raw_ostream &Out) {
  const std::string Scratch = printScratchTable(Fusion, Number, Out);
  Out << llvm::formatv(R"(
static unsigned gangway_fused_{0}(const gangway_region *gangway_given,
    const gangway_passed *gangway_passed_on, unsigned gangway_offered) {{
  gangway_region gangway_compute = *gangway_given;
  gangway_word gangway_values[{1}], gangway_in[{1}];
  gangway_item gangway_items[{2}];
  unsigned gangway_rounds = 0;
)",
                       Number, Fusion.Operands.size(), Fusion.Fused.Items.size() + 1);
  printAgreement(Fusion, Out);
  printInputs(Fusion, Out);
  Out << "  (void)gangway_in, (void)gangway_items;\n  {\n";
  printGuardedSteps(Fusion.Fused, Interfaces, Out);
  const auto NumberOf = [&](const RegionPlan *Member) { return numberOf(Plan, Member); };
  Out << llvm::formatv(R"(  }
  return gangway_rounds;
}
static const unsigned gangway_members_{0}[] = {{{1}};
static const gangway_fusion gangway_fusion_{0} = {{gangway_members_{0}, {2}, {3}, {4}, gangway_fused_{0}};
)",
                       Number, llvm::join(llvm::map_range(Fusion.Members, NumberOf), ", "),
                       Fusion.Members.size(), static_cast<int>(Fusion.Loop.has_value()), Scratch);
}

} // namespace

void printFusedLaunchers(const ModulePlan &Plan, const KernelInterfaces &Interfaces,
                         llvm::raw_ostream &Out) {
  for (const auto [Number, Fusion] : llvm::enumerate(Plan.Fusions))
    printFusedLauncher(Fusion, Number, Plan, Interfaces, Out);
  for (const RegionPlan *Region : membersOf(Plan)) {
    std::multimap<size_t, size_t, std::greater<>> ByLength;
    for (const auto [Number, Fusion] : llvm::enumerate(Plan.Fusions))
      if (Fusion.Members.front() == Region)
        ByLength.emplace(Fusion.Loop ? SIZE_MAX : Fusion.Members.size(), Number);
    Out << "static const gangway_fusion *const gangway_starting_" << numberOf(Plan, Region)
        << "[] = {";
    for (const size_t Number : llvm::make_second_range(ByLength))
      Out << "&gangway_fusion_" << Number << ", ";
    Out << "0};\n";
  }
}

bool fusesScratch(const ModulePlan &Plan) {
  return llvm::any_of(Plan.Fusions, [](const FusionPlan &Each) { return !Each.Scratch.empty(); });
}

std::string offerOf(const ModulePlan &Plan, const RegionPlan &Region) {
  return membersOf(Plan).contains(&Region)
             ? llvm::formatv("{0}, gangway_starting_{0}", numberOf(Plan, &Region)).str()
             : "";
}

} // namespace gangway
