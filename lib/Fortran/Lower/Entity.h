// A scalar or an array as device code has it: a way to get at each element. For the section
// `a(2:n, j)` that is a function from k to the lvalue `a[(1 + k) + pitch * (j - 1)]`, and for
// `2 * a(2:n, j)` one from k to twice its value. An array operation is thus a single loop nest,
// with no temporary array unless it needs one.
#pragma once

#include "Fortran/Tree.h"
#include "IR/Builder.h"

#include <functional>

namespace gangway::fortran {

/// For each dimension, how far an element is from the first. They are signed 64-bit integers, as
/// are all bounds and strides.
using Offsets = llvm::ArrayRef<const ir::Expr *>;
using OffsetList = llvm::SmallVector<const ir::Expr *, 4>;

struct Entity {
  struct Dimension {
    const ir::Expr *Lower = nullptr;
    const ir::Expr *Extent = nullptr; ///< Null for the last of an assumed-size array.
    const ir::Expr *Stride = nullptr; ///< In elements; null if there is no such number.
  };
  using Access = std::function<const ir::Expr *(Offsets)>;

  Type Ty;
  llvm::SmallVector<Dimension, 4> Dimensions;
  /// The lvalue of a variable's element, or else the value. It may emit statements.
  Access At;
  /// Set for a variable: a pointer to the element, from which all of its array can be reached.
  Access AddressAt;
  /// How many of its first dimensions together have no gaps.
  size_t ContiguousDimensions = 0;
  const ir::Expr *IsPresent = nullptr; ///< Null if it surely is.
  const ir::Expr *Exists =
      nullptr; ///< Whether it is allocated or associated; null if it surely is.
  const ir::Expr *Descriptor = nullptr; ///< The lvalue, if device code has one for it.
  /// For the clauses that privatise it: the IR's object, and its elements if it has no constant
  /// size.
  const ir::Expr *Whole = nullptr, *Length = nullptr;

  size_t rank() const { return Dimensions.size(); }
  bool isVariable() const { return AddressAt != nullptr; }
  bool isContiguous() const { return ContiguousDimensions >= rank(); }
  OffsetList extents() const;
};

Entity scalarVariable(const ir::Builder &B, const Type &Ty, const ir::Expr *Object);
Entity scalarValue(const Type &Ty, const ir::Expr *Value);
/// An array value whose lower bounds are 1.
Entity arrayValue(const ir::Builder &B, const Type &Ty, Offsets Extents, Entity::Access At);

/// Object is all that Var stands for, which is not indirect and has a constant shape.
Entity constantShaped(const ir::Builder &B, const Symbol &Var, const ir::Expr *Object);

/// Base is a pointer or the lvalue of an array. Each of Dimensions has its bounds. Pitches gives
/// for each but the last how many of its elements there is room for; if it is empty, the extents
/// do.
Entity flatArray(const ir::Builder &B, const Type &Ty, const ir::Expr *Base,
                 llvm::ArrayRef<Entity::Dimension> Dimensions, Offsets Pitches = {});
/// The same with the strides that Dimensions gives. The first element is `Base[Origin]`.
Entity stridedArray(const ir::Builder &B, const Type &Ty, const ir::Expr *Base,
                    const ir::Expr *Origin, llvm::ArrayRef<Entity::Dimension> Dimensions);

const ir::Expr *productOf(const ir::Builder &B, Offsets Factors);
/// `first + step * offset`, and so on, with what is constant folded.
const ir::Expr *plus(const ir::Builder &B, const ir::Expr *Left, const ir::Expr *Right);
const ir::Expr *minus(const ir::Builder &B, const ir::Expr *Left, const ir::Expr *Right);
const ir::Expr *times(const ir::Builder &B, const ir::Expr *Left, const ir::Expr *Right);
const ir::Expr *atLeastZero(const ir::Builder &B, const ir::Expr *Value);

} // namespace gangway::fortran
