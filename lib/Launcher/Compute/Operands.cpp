#include "Launcher/Compute/Operands.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;

namespace {

/// Declares a local for each of Objects, and the gangway_operand array Table that describes them.
void printTable(llvm::ArrayRef<const Expr *> Objects, llvm::StringRef Table, HostScope &Scope,
                llvm::raw_ostream &Out) {
  std::vector<std::string> Rows;
  for (const auto [Number, Object] : llvm::enumerate(Objects)) {
    const std::string Local = Table.str() + std::to_string(Number);
    Out << "  " << hostType(*Object->Ty) << " " << Local << " = 0;\n";
    Rows.push_back(llvm::formatv("{{{0}, &{1}, sizeof {1}}", Scope.address(*Object), Local));
    Scope.Current.emplace_back(Object, Local);
  }
  Out << "  const gangway_operand " << Table << "[] = {" << llvm::join(Rows, ", ") << "};\n";
}

} // namespace

void printSectionOperands(const RegionPlan &Plan, llvm::StringRef Queues, HostScope &Scope,
                          llvm::raw_ostream &Out) {
  if (Plan.SectionOperands.empty())
    return;
  printTable(Plan.SectionOperands, "gangway_extents", Scope, Out);
  std::vector<std::string> Arrays;
  for (const ItemPlan &Item : Plan.Items)
    if (Item.IsInferred)
      Arrays.push_back((Item.Object->Ty->isPointer() ? "*(gangway_word *)" : "") +
                       Scope.address(*Item.Object));
  Out << "  const gangway_word gangway_arrays[] = {" << llvm::join(Arrays, ", ") << "};\n"
      << llvm::formatv("  const unsigned gangway_precision __attribute__((__unused__)) = "
                       "gangway_read_extents(\n"
                       "      &gangway_here, {0}, gangway_extents, {1}, gangway_arrays, {2});\n",
                       Queues, Plan.SectionOperands.size(), Arrays.size());
}

void printConditionOperands(const RegionPlan &Plan, HostScope &Scope, llvm::raw_ostream &Out) {
  Scope.Current.clear();
  if (Plan.ConditionOperands.empty())
    return;
  printTable(Plan.ConditionOperands, "gangway_operands", Scope, Out);
  Out << "  gangway_region_operands(&gangway_compute, gangway_operands, "
      << Plan.ConditionOperands.size() << ");\n";
}

} // namespace gangway
