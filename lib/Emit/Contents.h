// What a CUDA file must define, in an order in which it can be defined.
#pragma once

#include "IR/Module.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace gangway::emit {

struct Contents {
  explicit Contents(const ir::Module &M);

  /// Each after those that it holds by value.
  llvm::SetVector<const ir::Type *> Records;
  /// Each after those that its initializer names.
  llvm::SetVector<const ir::Global *> Globals;
  /// Each after those that it calls, but for recursion.
  llvm::SetVector<const ir::Function *> Functions;
  /// Those that are named before, or without, their definition.
  llvm::SetVector<const ir::Type *> EarlyRecords;
  llvm::SetVector<const ir::Function *> EarlyFunctions;

  /// Identifiers of CUDA and the prelude that the code uses, and so must not hide.
  llvm::StringSet<> BuiltinNames;
  /// The names of the user's variables and fields.
  llvm::StringSet<> InnerNames;
  bool UsesLongDouble = false;
  bool UsesComplex = false;
};

} // namespace gangway::emit
