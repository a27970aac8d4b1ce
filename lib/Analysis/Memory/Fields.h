// What code does with each field of each record type, whichever object holds it. Calls are
// followed. For
//
//   grid.cells[i] = grid.scale * i;
//
// both fields are mentioned, and what `cells` points to may change.
#pragma once

#include "IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace gangway {

struct FieldUses {
  using Key = std::pair<const ir::Type *, unsigned>; ///< A record, and the number of a field.

  llvm::DenseSet<Key> Mentioned;
  llvm::DenseSet<Key> TargetMayChange; ///< Of pointer fields.
  /// Records that are copied whole, or that go where their fields cannot be seen.
  llvm::DenseSet<const ir::Type *> Whole, Hidden;
  /// For a record, the largest one to which a pointer to it is cast.
  llvm::DenseMap<const ir::Type *, const ir::Type *> Downcasts;
  /// For `r.end - r.begin`, the number of `begin` under the key of `end`, if all that the code does
  /// with `end` is to subtract and compare.
  llvm::DenseMap<Key, unsigned> Subtrahends;
  /// The lvalues other than variables from which a pointer is loaded.
  std::vector<const ir::Expr *> LoadedPointers;
  bool StoresPointers = false; ///< In anything but a local variable.

  bool mayUse(const ir::Type &Record, unsigned Field) const {
    return Hidden.contains(&Record) || Mentioned.contains({&Record, Field});
  }
  bool mayChangeTarget(const ir::Type &Record, unsigned Field) const {
    return Hidden.contains(&Record) || TargetMayChange.contains({&Record, Field});
  }
};

FieldUses findFieldUses(const ir::Stmt &Code);

struct ByteRange {
  uint64_t Begin = 0, End = 0;
};

/// From the first field that the code may use in an object of type Ty to the last. Returns nothing
/// if it uses none, or one array and nothing else.
std::optional<ByteRange> bytesInUse(const FieldUses &Fields, const ir::Type &Ty);

} // namespace gangway
