// What the spelling of an item in a data clause means. With `double *p`, the item `p` stands for
// the pointer in `copy(p)` and for its data in `present(p)`, and `s.p[0:n]` starts from `s`.
#pragma once

#include "Directive/Marker.h"
#include "Directive/Meaning.h"
#include "IR/Clauses.h"
#include "clang/AST/Expr.h"

namespace gangway {

/// The variable that an item starts from, and how much of it the item names.
struct ItemRoot {
  const clang::ValueDecl *Var = nullptr; ///< Canonical; null for `this`, or if there is none.
  bool IsThis = false;
  ir::DataItem::RootPart Part = ir::DataItem::RootPart::Whole;
};

ItemRoot findRoot(const Marker &Found, const Clause &Owner, const ClauseItem &Item);

/// Whether a pointer with no section stands for what it points to.
bool takesPointee(ClauseKind Kind);
/// The canonical variable that Node just names, or null.
const clang::ValueDecl *namedVariable(const clang::Expr &Node);
/// The array that a parameter was declared as, or else the type of Node.
clang::QualType declaredType(const clang::Expr &Node);
/// `a[i]` or `p[i]`, of a plain variable, unless the element is itself a pointer.
bool isLoneElement(const clang::Expr &Base, const ClauseItem &Item);
/// `double a[n]` as a parameter, named with no section: as in nvc, it means the array.
bool isWholeParameter(const clang::Expr &Base, const Clause &Owner, const ClauseItem &Item);

} // namespace gangway
