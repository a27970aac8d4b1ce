#include "Launcher/Compute/LoneVariables.h"

#include "Launcher/Launchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;

namespace {

/// Whether Lone may be a part of the array that a pointer of type Ty leads into.
const char *kindOfPointer(const Variable &Lone, const Type &Ty) {
  const uint64_t Size = Ty.Element->Size;
  const bool MayEnclose = Lone.IsReference && (!holdsPointer(*Lone.Ty) || Size >= Lone.Ty->Size);
  return MayEnclose ? "GANGWAY_WAY_ENCLOSING" : "GANGWAY_WAY_POINTER";
}

std::vector<std::string> waysTo(const LoneVariable &Lone, const RegionPlan &Plan,
                                const HostScope &Scope) {
  const Variable &Target = *Lone.Source->Var;
  std::vector<std::string> Ways;
  for (const Variable *Var : Lone.Variables) {
    const VariablePlan Own = Plan.Variables.lookup(Var);
    if (Own.Mode == Passing::Local)
      continue;
    const std::string Address = Scope.Addresses.lookup(Var);
    const std::string Item = Own.Item ? "&gangway_items[" + std::to_string(*Own.Item) + "]" : "0";
    if (Var->Ty->isPointer())
      Ways.push_back(llvm::formatv("{{*(gangway_word *){0}, 0, {1}, {2}}", Address, Item,
                                   kindOfPointer(Target, *Var->Ty)));
    else
      Ways.push_back(llvm::formatv("{{{0}, (gangway_size){1}, 0, GANGWAY_WAY_OBJECT}", Address,
                                   Own.Source->Bytes ? inputWord(*Own.Source->Bytes)
                                                     : std::to_string(Var->Ty->Size)));
  }
  for (const auto &[Record, Offset] : Lone.Members)
    Ways.push_back(llvm::formatv(
        "{{gangway_word_at({0} + {1}), 0, 0, {2}}", Scope.Addresses.lookup(Record), Offset,
        Target.IsReference && !holdsPointer(*Target.Ty) ? "GANGWAY_WAY_ENCLOSING"
                                                        : "GANGWAY_WAY_POINTER"));
  return Ways;
}

} // namespace

void printLoneTest(const RegionPlan &Plan, const HostScope &Scope, llvm::StringRef Cautious,
                   llvm::raw_ostream &Out) {
  std::vector<std::string> Tests;
  for (const auto [Number, Lone] : llvm::enumerate(Plan.Lone)) {
    const std::vector<std::string> Ways = waysTo(Lone, Plan, Scope);
    const std::string Table = Ways.empty() ? "0" : "gangway_ways_" + std::to_string(Number);
    if (!Ways.empty())
      Out << "  const gangway_way " << Table << "[] = {\n      " << llvm::join(Ways, ",\n      ")
          << "};\n";
    const char *Loads = Lone.HasUnseenPointers ? "GANGWAY_LOADS_ANY"
                        : Lone.Members.empty() ? "GANGWAY_LOADS_NONE"
                                               : "GANGWAY_LOADS_LISTED";
    Tests.push_back(llvm::formatv("gangway_has_other_name(&gangway_here, {0}, {1}, {2}, {3}, {4})",
                                  inputWord(Lone.Source->Source), Lone.Source->Var->Ty->Size, Table,
                                  Ways.size(), Loads));
  }
  Out << "  if (" << llvm::join(Tests, " ||\n      ") << ")\n    return " << Cautious
      << "(gangway_in);\n";
}

} // namespace gangway
