// What running a piece of code may do, as a set of kinds of effect.
//
//   may(`n / 2`, May::Trap)                       is false
//   may(`n / k + p[i]`, May::Trap)                is true, for the division and for the load
//   may(`if (x) break;`, May::Leave)              is true
//   may(`for (;;) if (x) break;`, May::Leave)     is false, as the jump stays inside
//
// The answer comes from the code alone, so a call has every effect that an expression can have.
// Analysis/Memory/Effects.h looks into callees, and Analysis/Memory/Uses.h says which variables an
// effect falls on.
#pragma once

#include "IR/Module.h"
#include "llvm/ADT/BitmaskEnum.h"

namespace gangway::ir {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

enum class May : uint32_t {
  Nothing = 0,
  ReadVariable = 1 << 0,  ///< Load a variable or a member of one: `x`, `s.x`.
  WriteVariable = 1 << 1, ///< Assign to one, or declare one with a value.
  ReadMemory = 1 << 2,    ///< Load through a subscript or a pointer: `a[i]`, `p->x`.
  WriteMemory = 1 << 3,   ///< Store through one.
  /// Fault where the program would not have run it: an access that may be out of bounds, or an
  /// integer division by what may be 0 or -1.
  Trap = 1 << 4,
  BeAtomic = 1 << 5,
  BeVolatile = 1 << 6,
  UseHeap = 1 << 7,
  Print = 1 << 8,
  Stop = 1 << 9,          ///< End the program, as a failed `assert` does.
  Call = 1 << 10,         ///< Call a function of the program.
  UseIntrinsic = 1 << 11, ///< Call a function of CUDA or of the prelude, or read `threadIdx`.

  // Only statements have these.
  Loop = 1 << 12,
  Leave = 1 << 13,     ///< Return, `goto`, or `break` or `continue` a statement around the code.
  HoldLabel = 1 << 14, ///< Hold a label, to which a `goto` outside may lead.
  HoldCase = 1 << 15,  ///< Hold a case of a `switch` around the code.

  Read = ReadVariable | ReadMemory,
  Write = WriteVariable | WriteMemory,
  /// Do something that can be observed, besides assigning to variables.
  ActOutside = WriteMemory | BeAtomic | BeVolatile | UseHeap | Print | Stop,
  /// Do anything that can be observed: have a side effect.
  Act = WriteVariable | ActOutside,
  BeEntered = HoldLabel | HoldCase, ///< Start other than at its beginning.
  DoAnything = Read | Act | Trap | Call | UseIntrinsic,
  LLVM_MARK_AS_BITMASK_ENUM(HoldCase)
};

/// The effects of Node itself, without those of its operands.
May ownEffectsOf(const Expr &Node);
May effectsOf(const Expr &Code);
May effectsOf(const Stmt &Code);

/// Whether Effects holds any of Asked.
inline bool may(May Effects, May Asked) { return (Effects & Asked) != May::Nothing; }
bool may(const Expr &Code, May Asked);
bool may(const Stmt &Code, May Asked);

/// Whether the lvalue is reached through a subscript or a pointer.
bool isInMemory(const Expr &Object);
/// Whether Node is a Goto, a Break, a Continue or a Return.
bool isJump(const Stmt &Node);
/// Whether Node is a Label or a Case.
bool isJumpTarget(const Stmt &Node);
bool isLoop(const Stmt &Node);

} // namespace gangway::ir
