// Turns the interpreter's addresses back into expressions that the host can work out. With
// `struct Grid { int rows, columns; } *g`, four bytes into the target of `g` lies `g->columns`.
#pragma once

#include "Analysis/Symbolic/Values.h"

namespace gangway {

/// The lvalue of type Ty that lies Offset bytes into Block. Null unless the offset, and those of
/// the pointers on the way, are known on entry.
const ir::Expr *objectOnEntry(ir::Module &M, const SymbolTable &Symbols, const Base &Block,
                              const Polynomial &Offset, const ir::Type &Ty);

/// The value of a pointer of type Ty that was loaded from such a place, and not moved; or null.
const ir::Expr *pointerOnEntry(ir::Module &M, const SymbolTable &Symbols, const Value &Pointer,
                               const ir::Type &Ty);

/// Offset as a number of whole elements of Stride bytes, and the rest. The rest's constant term is
/// from 0 to below Stride.
Polynomial::Division splitOffset(const Polynomial &Offset, uint64_t Stride);

} // namespace gangway
