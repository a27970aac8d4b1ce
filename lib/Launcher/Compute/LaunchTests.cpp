#include "Launcher/Compute/LaunchTests.h"

#include "Analysis/Memory/Sections.h"
#include "Launcher/Launchers.h"
#include "Launcher/ModuleText.h"

namespace gangway {

using namespace ir;

namespace {

std::string hostRangeOf(const LauncherWriter &W, const Variable *Var) {
  const Capture &From = *W.Plan.Variables.lookup(Var).Source;
  return "gangway_range_of((void *)" + W.word(inputWord(From.Source)) + ", 0, " + W.sizeOf(*Var) +
         ")";
}

std::string rangeOf(const LauncherWriter &W, const Variable *Var) {
  const VariablePlan &Each = W.Plan.Variables.find(Var)->second;
  InferredSection Section = W.Plan.Reaches.lookup(Var);
  std::string Base = W.deviceAddress(Var);
  if (!Var->Ty->isPointer() && Var->Ty->Size == 0 && Each.Item && !Each.Source->Bytes)
    return "gangway_block_of(&gangway_items[" + std::to_string(*Each.Item) + "])";
  if (!Var->Ty->isPointer())
    return Each.Mode == Passing::Mapped
               ? "gangway_range_of(" + Base + ", 0, " + W.sizeOf(*Var) + ")"
               : hostRangeOf(W, Var);

  if (Each.Mode == Passing::Mapped)
    return "gangway_block_of(0)";
  const std::string Block =
      "gangway_block_of(" +
      (Each.Item ? "&gangway_items[" + std::to_string(*Each.Item) + "])" : "0)");
  return Section.Length ? W.Scope.rangeOf(Base, Section, strideOf(*Var->Ty), Block) : Block;
}

std::string isInBounds(const LauncherWriter &W, const Variable &Array) {
  const InferredSection Section = W.Plan.Reaches.lookup(&Array);
  const VariablePlan Own = W.Plan.Variables.lookup(&Array);
  if (!Section.Length || !Own.Item || (Array.Ty->isPointer() && Own.Mode != Passing::Pointer))
    return "0";
  const std::string Range =
      W.Scope.rangeOf(W.deviceAddress(&Array), Section, strideOf(*Array.Ty), "gangway_block_of(0)");
  return llvm::formatv("({0} && gangway_holds(gangway_block_of(&gangway_items[{1}]), {2}))",
                       itemField(*Own.Item, "present_bytes"), *Own.Item, Range);
}

/// Two records may be one on the host although the kernel gets a copy of each.
std::pair<std::string, std::string> rangesOf(const LauncherWriter &W, const VariablePair &Pair) {
  const auto Range =
      Pair.first->Ty->isRecord() && Pair.second->Ty->isRecord() ? hostRangeOf : rangeOf;
  return {Range(W, Pair.first), Range(W, Pair.second)};
}

} // namespace

void LaunchTests::declareRanges(llvm::ArrayRef<const LaunchConditions *> Tests) {
  llvm::MapVector<std::string, size_t, std::map<std::string, unsigned>> Ranges;
  const auto NumberOf = [&](const std::string &Range) {
    return std::to_string(Ranges.try_emplace(Range, Ranges.size()).first->second);
  };
  const std::string Table = "gangway_ranges" + std::to_string(W.Depth);
  for (const auto [Number, Test] : llvm::enumerate(Tests)) {
    std::vector<std::string> Pairs;
    for (const VariablePair &Pair : Test->MustNotOverlap)
      if (!Holding.imply({{Pair}})) {
        const auto [First, Second] = rangesOf(W, Pair);
        Pairs.push_back(NumberOf(First));
        Pairs.push_back(NumberOf(Second));
      }
    OverlapTests.erase(Test);
    if (Pairs.empty())
      continue;
    const std::string Name = llvm::formatv("gangway_pairs{0}_{1}", W.Depth, Number);
    W.line("static const unsigned short " + Name + "[] = {" + llvm::join(Pairs, ", ") + "};");
    OverlapTests[Test] =
        llvm::formatv("gangway_are_all_apart({0}, {1}, {2})", Table, Name, Pairs.size() / 2);
  }
  if (Ranges.empty())
    return;
  W.line("const gangway_range " + Table + "[] = {");
  for (const auto &[Range, Number] : Ranges)
    W.line("    " + Range + (Number + 1 == Ranges.size() ? "};" : ","));
}

std::string LaunchTests::testOf(const LaunchConditions &Conditions) const {
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Tests;
  if (const auto Found = OverlapTests.find(&Conditions); Found != OverlapTests.end())
    Tests.insert(Found->second);
  for (const Expr *Assumption : Conditions.Assumptions)
    Tests.insert(W.Scope.value(*Assumption));
  for (const Variable *Array : Conditions.InBounds)
    Tests.insert(isInBounds(W, *Array));
  for (const Function *Routine : Conditions.Pure)
    Tests.insert("&" + purityMarkerOf(*Routine) + " != 0");
  for (const Variable *Flag : Conditions.Flags)
    Tests.insert(W.Scope.isFlag(*Flag));
  for (const Variable *Array : Conditions.Aligned)
    Tests.insert("(gangway_size)" + W.deviceAddress(Array) + " % 16 == 0");
  return Tests.empty() ? "1"
                       : "(" + llvm::join(Tests, " &&\n" + std::string(2 * W.Depth + 6, ' ')) + ")";
}

} // namespace gangway
