// The table of gangway_type rows, for the types that a file's launchers speak of.
#pragma once

#include "IR/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

class TypeTable {
public:
  /// The row of Ty, which is added if need be, with all that it leads to.
  unsigned rowOf(const ir::Type &Ty);
  /// Prints `gangway_types`, unless it is empty.
  void print(llvm::raw_ostream &Out) const;

private:
  std::vector<std::string> Rows;
  llvm::DenseMap<const ir::Type *, unsigned> Known;
};

} // namespace gangway
