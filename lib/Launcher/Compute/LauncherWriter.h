// What the parts of a compute region's launcher share while they are printed: the indented text,
// and how it spells the region's variables, such as `gangway_items[2].device`.
#pragma once

#include "Launcher/HostExpr.h"
#include "Plan/Plan.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace gangway {

inline std::string itemField(unsigned Number, llvm::StringRef Field) {
  return llvm::formatv("gangway_items[{0}].{1}", Number, Field);
}

/// The launcher's copy of an item that kernels get by value.
inline std::string bufferFor(unsigned Item) { return "gangway_copy" + std::to_string(Item); }

struct LauncherWriter {
  void line(const llvm::Twine &Text) const { Out.indent(2 * Depth) << Text << "\n"; }
  void open(const llvm::Twine &Text) {
    line(Text + "{");
    ++Depth;
  }
  void close() {
    --Depth;
    line("}");
  }

  std::string localFor(const ir::Variable *Var) const;
  /// Text is a word that only the region's own launcher can work out.
  std::string word(const std::string &Text) const;
  std::string sizeOf(const ir::Variable &Var) const;
  std::string estimate(const ir::Expr *Value) const;
  std::string deviceAddress(const ir::Variable *Var) const;

  const RegionPlan &Plan;
  llvm::raw_ostream &Out;
  HostScope Scope = HostScope();
  /// In the launcher of a withheld region: the scope of the region's own launcher, and what that
  /// must hand over.
  std::optional<HostScope> Eager;
  mutable llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Words;
  unsigned Depth = 1;
};

} // namespace gangway
