// Finds one statement that stands for several, in terms of the counters of a loop nest. This is
// known as anti-unification:
//
//   b[i - n] = 0;   b[i] = 1;   b[i + n] = 2;      is      b[i + n * (copy - 1)] = copy;
//
// The copies may differ only in integer constants, and those must be linear in the counters. A term
// that a sum lacks counts as one with the factor 0.
#pragma once

#include "IR/Builder.h"

namespace gangway {

/// The counters, which are ints. Copy number k has `k / Width` in Outer and `k % Width` in Inner.
struct CopyCounters {
  const ir::Variable *Outer = nullptr, *Inner = nullptr;
  size_t Width = 0;
};

/// Null if there is no such statement. The copies must hold no jump, and the variables that they
/// declare are taken to be one and the same.
ir::Stmt *generalize(ir::Module &M, llvm::ArrayRef<const ir::Stmt *> Copies,
                     const CopyCounters &Counters);

} // namespace gangway
