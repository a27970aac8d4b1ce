// The IR has no qualifiers; this finds where `const` is true.
#pragma once

#include "Emit/Contents.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway::emit {

class Constness {
public:
  Constness(const ir::Module &M, const Contents &File);

  /// Whether a local or a parameter is a pointer that nothing is written through.
  bool pointsToConst(const ir::Variable &Var) const;
  /// Whether nothing is written to a Resident global.
  bool isConst(const ir::Global &G) const;

private:
  llvm::DenseSet<const ir::Variable *> Writable;
};

} // namespace gangway::emit
