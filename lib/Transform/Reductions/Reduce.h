// The pieces of a reduction. An array or a record is reduced scalar by scalar.
#pragma once

#include "Plan/Model/Operators.h"
#include "Transform/Groups/ThreadGroup.h"

namespace gangway {

/// What a private or reduction item covers: all of Object, or a section of the array or pointer.
struct Extent {
  const ir::Expr *Object = nullptr;
  const ir::Expr *Lower = nullptr;
  const ir::Expr *Length = nullptr;

  /// The same section of another object.
  Extent in(const ir::Expr *Other) const { return {Other, Lower, Length}; }
  /// The same, with a whole array as a section of all its elements.
  Extent asSection(const ir::Builder &B) const;
  const ir::Type *elementType() const { return Length ? Object->Ty->Element : Object->Ty; }
  const ir::Expr *element(const ir::Builder &B, const ir::Expr *Position) const;
  const ir::Expr *address(const ir::Builder &B) const;
  const ir::Expr *bytes(const ir::Builder &B) const;
};

using ScalarAction = llvm::function_ref<ir::Stmt *(llvm::ArrayRef<const ir::Expr *>)>;

/// Does Action for each scalar in Extents, which have one shape, side by side. Sharing deals the
/// elements of an array out among its threads.
ir::Stmt *forEachScalar(const ir::Builder &B, llvm::ArrayRef<Extent> Extents, ScalarAction Action,
                        const ThreadGroup &Sharing = {});

/// The total of Value over Group, which every thread of Group gets.
const ir::Expr *reduceOver(const ir::Builder &B, const ThreadGroup &Group, ir::ReductionOperator Op,
                           const ir::Expr *Value);

/// Whether a loop that made no update would still turn a NaN into an infinity.
bool identityReplacesNan(ir::ReductionOperator Op, const ir::Type &Ty);

/// Update folds Total into Item. Where that may be a NaN, or an element such as `*p`, which need
/// not exist if the loop made no update, the result leaves it alone while Total is the identity.
ir::Stmt *whereUpdated(const ir::Builder &B, const ir::PrivateItem &Item, const ir::Expr *Total,
                       ir::Stmt *Update);

} // namespace gangway
