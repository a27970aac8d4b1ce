#include "Launcher/Compute/LauncherWriter.h"

#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Launcher/Launchers.h"

namespace gangway {

using namespace ir;

std::string LauncherWriter::localFor(const Variable *Var) const {
  return "gangway_value" + std::to_string(Plan.Variables.find(Var) - Plan.Variables.begin());
}

std::string LauncherWriter::word(const std::string &Text) const {
  if (!Eager)
    return Text;
  Words.insert(Text);
  return llvm::formatv("gangway_words[{0}]", llvm::find(Words, Text) - Words.begin());
}

std::string LauncherWriter::sizeOf(const Variable &Var) const {
  const Capture *From = Plan.Variables.lookup(&Var).Source;
  return From && From->Bytes ? word(inputWord(*From->Bytes)) : std::to_string(Var.Ty->Size);
}

std::string LauncherWriter::estimate(const Expr *Value) const {
  if (!Value)
    return "0";
  const bool ReadsMemory =
      anyExpr(*Value, [](const Expr &E) { return E.isLValue() && isInMemory(E); });
  HostScope Wary = Eager && ReadsMemory ? *Eager : Scope;
  Wary.IsWary = true;
  return Eager && ReadsMemory ? "(gangway_size)" + word("(gangway_word)" + Wary.value(*Value))
                              : Wary.value(*Value);
}

std::string LauncherWriter::deviceAddress(const Variable *Var) const {
  std::optional<unsigned> Item = Plan.Variables.lookup(Var).Item;
  return Item ? itemField(*Item, "device") : "*(void **)" + Scope.Addresses.lookup(Var);
}

} // namespace gangway
