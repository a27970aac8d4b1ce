// Memory is divided into places, each named by the variable from which it is reached and by the
// number of pointers on the way. With `struct Grid { int n; double *cells; } *g`:
//
//   g              lies in {g, 0 hops}
//   g->n           lies in {g, 1 hop}
//   g->cells[i]    lies in {g, 2 hops, via cells}
//
// The pointers are those that the code finds when it starts. Two places may still be the same
// memory; Oracle.h decides that.
#pragma once

#include "IR/Expr.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SetVector.h"

namespace gangway {

struct Place {
  /// A place with this many hops stands for all those with more, too.
  static constexpr unsigned ManyHops = 4;

  /// Null for memory that no variable names: see heap() and anywhere().
  const ir::Variable *Root = nullptr;
  unsigned Hops = 0;
  /// How many of the last hops go through a pointer that is the sole way to its memory: a restrict
  /// member, or a container's pointer to its elements.
  unsigned SoleHops = 0;
  /// The member that holds the last pointer, if that is known.
  const ir::Field *Via = nullptr;
  bool IsOnlyViewed = false; ///< Of the target of a pointer: nothing is ever written through that.

  /// What the code allocates for itself.
  static Place heap() { return {}; }
  /// What a pointer of unknown origin leads to.
  static Place anywhere() { return {.Hops = ManyHops}; }
  bool isAnywhere() const { return !Root && Hops != 0; }

  /// Where a pointer that lies in this place leads. Member holds the pointer, or is null.
  Place followed(const ir::Field *Member) const {
    if (!Root)
      return anywhere();
    const bool IsSole = Member && (Member->Restrict || Member->Owns);
    return {Root, std::min(Hops + 1, ManyHops), IsSole ? std::min(SoleHops + 1, ManyHops) : 0,
            Member};
  }
  /// The place that holds this one and all those that differ from it only in their members.
  Place coarse() const { return {Root, Hops}; }

  bool operator==(const Place &) const = default;
};

/// A read or a write of some part of a place.
struct Reference {
  Place Where;
  /// The lvalue, for the sake of its type. It is null if the access may be of any type.
  const ir::Expr *Object = nullptr;

  bool operator==(const Reference &) const = default;
};

} // namespace gangway

template <> struct llvm::DenseMapInfo<gangway::Place> {
  static gangway::Place getEmptyKey() { return {.Hops = ~0U}; }
  static gangway::Place getTombstoneKey() { return {.Hops = ~1U}; }
  static unsigned getHashValue(const gangway::Place &Key) {
    return hash_combine(Key.Root, Key.Hops, Key.Via);
  }
  static bool isEqual(const gangway::Place &One, const gangway::Place &Other) {
    return One == Other;
  }
};

template <> struct llvm::DenseMapInfo<gangway::Reference> {
  using OfPlace = DenseMapInfo<gangway::Place>;
  static gangway::Reference getEmptyKey() { return {OfPlace::getEmptyKey()}; }
  static gangway::Reference getTombstoneKey() { return {OfPlace::getTombstoneKey()}; }
  static unsigned getHashValue(const gangway::Reference &Key) {
    return hash_combine(OfPlace::getHashValue(Key.Where), Key.Object);
  }
  static bool isEqual(const gangway::Reference &One, const gangway::Reference &Other) {
    return One == Other;
  }
};

namespace gangway {

using Places = llvm::SmallSetVector<Place, 4>;
using References = llvm::SmallSetVector<Reference, 4>;

} // namespace gangway
