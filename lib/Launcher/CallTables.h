// Prints the tables by which the runtime finds out whether a function of another file can tell that
// a kernel is still running. For `void relax(void) { sweep(); }` a file defines
//
//   gangway_calls gangway_calls.relax = {relax, {{sweep, &gangway_calls.sweep}}, 1};
//
// and refers to both of `sweep`'s symbols weakly. A file that Gangway has not translated has none.
#pragma once

#include "llvm/ADT/StringMap.h"

#include <set>
#include <string>

namespace gangway {

class CallTables {
public:
  /// With IsApart, the tables go into another object than the functions that they describe.
  explicit CallTables(bool IsApart = false) : AreApart(IsApart) {}

  /// Returns an expression for the table for a stretch that calls these symbols.
  std::string addStretch(const std::set<std::string> &Callees);
  void addFunction(const std::string &Symbol, const std::set<std::string> &Callees);

  /// These may precede the program's own text.
  std::string Declarations;
  std::string Definitions;

private:
  /// Declares what is needed, and returns the fields of a gangway_calls after the first.
  std::string listCallees(const std::set<std::string> &Callees);

  llvm::StringMap<unsigned> Numbers; ///< Of the symbols that are referred to.
  unsigned Tables = 0;
  bool AreApart;
};

} // namespace gangway
