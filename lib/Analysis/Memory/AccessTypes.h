// What the types of two lvalues say about them, by C's rules on aliasing (C11 6.5p7):
//
//   float *f; int *k;        f[i] and k[j] are incompatible
//   struct P *p, *q;         p[i].x and q[j].y are distinct members
//
// Only the oracle draws conclusions from these.
#pragma once

#include "Analysis/Memory/Places.h"

namespace gangway {

/// The field that the lvalue is, or null if it is not a member.
const ir::Field *fieldOf(const ir::Expr &Object);

/// Whether the lvalue is one scalar that may only be read as its own type. A character, a
/// bit-field and a member of a union are not.
bool isTypedScalar(const ir::Expr &Object);

/// Whether a program may not read through one of the lvalues what it stored through the other.
bool areIncompatible(const ir::Expr &One, const ir::Expr &Other);

/// Whether the lvalues lie in members of one type of record that have no byte in common.
bool areDistinctMembers(const ir::Expr &One, const ir::Expr &Other);

/// Whether Whole has an array whose elements are of the type of Object, or of a record around it.
bool holdsArrayOf(const ir::Type &Whole, const ir::Expr &Object);

/// Whether the rules above cannot tell the references apart.
bool areAlike(const Reference &One, const Reference &Other);
/// Keeps one of each set of references that are alike.
References withoutRepeats(const References &All);

} // namespace gangway
