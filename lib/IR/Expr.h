// Expressions of the IR: immutable trees with C's meaning, which may share subtrees.
//
// Reads and conversions are explicit. For `int i; float *a;`, `a[i] = i` is
//   Assign(Index(Load(a), Load(i)), Cast<float>(Load(i)))
// Variable, Index, Dereference and Member are the lvalues; all others are values.
#pragma once

#include "IR/Diagnostics.h"
#include "IR/Type.h"
#include "llvm/ADT/SmallVector.h"

namespace gangway::ir {

struct Function;
enum class Intrinsic : uint16_t; // See Intrinsics.h.

struct Variable {
  std::string Name; ///< The user's name, or a hint. Emit resolves clashes.
  const Type *Ty = nullptr;
  Location Loc;
  bool Restrict = false;
  bool Temporary = false;   ///< Made by the compiler, so not worth naming in a report.
  uint64_t Alignment = 0;   ///< From alignas, if that asks for more than the type does.
  bool IsParameter = false; ///< A captured parameter of the function that holds the region.
  bool IsStatic = false;    ///< It is declared `static`, in a function or outside.
  /// It is captured through a reference or `this`, or is declared as an alias of another symbol. So
  /// it may be the same object as another variable.
  bool IsReference = false;
  /// It is an allocatable component, which code may also reach through its parent's descriptor.
  bool IsOwned = false;
  bool RestrictRows = false; ///< It points to restrict pointers: `double *restrict *rows`.
  /// Of a global of the host: the same for a region's capture and for what functions name.
  const void *Identity = nullptr;
  /// Where copies of this restrict pointer, or of those that it leads to, may lie when the region
  /// starts. After `double *q = p + 1`, the pointer `p` has one in a local variable.
  enum class Copied { Nowhere, ToLocals, ToMemory, ToParameters } Copies = Copied::ToParameters;
  /// Nothing else reaches the memory that this pointer does, so Emit declares it `__restrict__`.
  bool IsExclusive = false;
  unsigned Rank = 0; ///< Of a Fortran array, which the IR may have flattened; for reports.
};

enum class ExprKind {
  Integer,   ///< Value, sign-extended if the type is signed.
  Float,     ///< Real. Other long doubles are made by Intrinsic::LongDoubleFromBits.
  String,    ///< Text; a pointer to char.
  Zero,      ///< The all-zero value of any type; the null pointer.
  Aggregate, ///< One operand for each element, field or complex part; omitted ones are zero. A
             ///< union's single operand is for field number Value. Only in a Global's initializer,
             ///< or of complex type.
  FunctionAddress, ///< Of Callee.

  Variable,    ///< Var.
  Index,       ///< {a pointer value or an array lvalue, an integer}.
  Dereference, ///< {pointer}.
  Member,      ///< {record or complex lvalue}; Value numbers the field.

  Load,         ///< {lvalue}; never of an array.
  AddressOf,    ///< {lvalue}. An array decays as AddressOf(Index(array, 0)).
  Unary,        ///< Op {operand}.
  Binary,       ///< Op {left, right}. Operands have one type, except in shifts, in pointer
                ///< arithmetic (pointer on the left), and where a complex value meets a real one.
  Conditional,  ///< {bool, value, value}.
  Cast,         ///< {value}.
  Assign,       ///< {lvalue, value}; compound unless Op is None. Yields the stored value, or the
                ///< former one if YieldsOld: `i++` is a compound Add of 1 that YieldsOld.
  Atomic,       ///< Like Assign, but indivisible. {lvalue} alone is an atomic read. Reversed means
                ///< `x = value Op x`.
  Call,         ///< Callee {arguments}.
  IndirectCall, ///< {function pointer, arguments}.
  Builtin,      ///< Which {arguments}: a call of a function of CUDA or of the prelude.
  BuiltinValue, ///< Which, a register such as `threadIdx.x`.
};

enum class Operator {
  None,
  Negate,
  Not,
  Complement, ///< Of a complex value, its conjugate.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Min, ///< This and Max are only for integers that the launcher works out.
  Max,
  LogicalAnd, ///< Logical operators and comparisons yield bool.
  LogicalOr,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  Comma,
};

enum class ReductionOperator {
  Add,
  Multiply,
  Max,
  Min,
  And,
  Or,
  Xor,
  LogicalAnd,
  LogicalOr,
  // The rest are Max and Min as they are inferred from floating-point code, whose NaNs they keep.
  MaxNumber, ///< `m = fmax(m, x)`: the result is a NaN only if every value is.
  MinNumber,
  MaxOrNan, ///< `if (x > m) m = x`: the result is a NaN if `m` starts as one.
  MinOrNan,
};

/// The operator as a clause would name it.
inline ReductionOperator statedOperator(ReductionOperator Op) {
  using enum ReductionOperator;
  return Op == MaxNumber || Op == MaxOrNan ? Max : Op == MinNumber || Op == MinOrNan ? Min : Op;
}

/// The most that a Builtin does besides computing its value. The order means nothing.
enum class Effect {
  None,         ///< sqrt
  Reads,        ///< strlen: reads through its pointer arguments.
  Writes,       ///< memcpy, sincos: reads and writes through its pointer arguments.
  Atomic,       ///< atomicCAS: as Writes, and its result depends on which thread runs it and when.
  Heap,         ///< malloc and free.
  Prints,       ///< printf.
  Stops,        ///< A failed assert, a throw, abort.
  Synchronizes, ///< A barrier, or another operation that a group of threads must do together.
};

struct Expr {
  ExprKind Kind = ExprKind::Zero;
  const Type *Ty = nullptr;
  Location Loc;
  llvm::SmallVector<const Expr *, 2> Operands;

  Operator Op = Operator::None;
  int64_t Value = 0;
  double Real = 0;
  llvm::StringRef Text; ///< Owned by the Module.
  /// An element as Fortran names it, such as `a(i,j)`, until a pass changes it; for reports.
  llvm::StringRef Written;
  const Variable *Var = nullptr;
  const Function *Callee = nullptr;
  Intrinsic Which{};
  Effect Does = Effect::None; ///< That of Which, from the table of intrinsics.
  ReductionOperator Combines = ReductionOperator::Add; ///< Of an intrinsic that reduces.
  bool YieldsOld = false;
  bool Reversed = false;
  bool Volatile = false; ///< Of a Load or an Assign.
  bool ReadOnly = false; ///< Of an AddressOf that is only bound to a pointer or reference to const.
  /// Of such an AddressOf, if nothing can cast the const away, as for a lambda that only reads a
  /// capture.
  bool IsNeverWritten = false;
  /// Of the sums and products in a position `start + s1 * stride1 + s2 * stride2`, if different
  /// subscripts s1 and s2 surely give different elements, as in Fortran. They are not folded.
  bool MarksSubscript = false;
  bool Fits = false; ///< Of a Cast between signed integers, if it surely keeps the value.

  bool isLValue() const {
    return Kind == ExprKind::Variable || Kind == ExprKind::Index || Kind == ExprKind::Dereference ||
           Kind == ExprKind::Member;
  }
  const Expr &operand(unsigned Number = 0) const { return *Operands[Number]; }
};

} // namespace gangway::ir
