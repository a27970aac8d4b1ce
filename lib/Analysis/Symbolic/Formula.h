// Conditions on polynomials. A formula states something that is necessary for the code to get
// somewhere, so `true` is always a safe answer, and it is what a formula becomes when it grows too
// large or speaks of an invalid polynomial. For that reason there is no negation.
#pragma once

#include "Analysis/Symbolic/Polynomial.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>

namespace gangway {

class Formula {
public:
  enum class Kind { AtLeastZero, Zero, All, Any };

  Formula() = default; ///< True.
  static Formula never();
  /// True, for a condition of which nothing is known.
  static Formula unknown() { return Formula().loosened(); }
  static Formula atMost(const Polynomial &Low, const Polynomial &High);
  static Formula less(const Polynomial &Low, const Polynomial &High) {
    return atMost(Low + 1, High);
  }
  static Formula between(const Polynomial &Low, const Polynomial &Middle, const Polynomial &High) {
    return atMost(Low, Middle) & atMost(Middle, High);
  }
  static Formula same(const Polynomial &Left, const Polynomial &Right);
  static Formula different(const Polynomial &Left, const Polynomial &Right) {
    return less(Left, Right) | less(Right, Left);
  }

  /// If the two together have too many cases, it is Right's parts that are left out.
  friend Formula operator&(const Formula &Left, const Formula &Right) {
    return both(Left, Right).loosened(Left.IsLoose || Right.IsLoose);
  }
  friend Formula operator|(const Formula &Left, const Formula &Right) {
    return either(Left, Right).loosened(Left.IsLoose || Right.IsLoose);
  }

  bool isTrue() const { return !Root; }
  bool isFalse() const { return kind() == Kind::Any && parts().empty(); }
  /// Whether something was left out of it, so that it may hold although the condition does not.
  bool isLoose() const { return IsLoose; }
  Formula loosened(bool If = true) const {
    Formula Copy = *this;
    Copy.IsLoose |= If;
    return Copy;
  }
  /// The same without those alternatives that would give it more than Most cases.
  Formula coarsened(unsigned Most) const;
  /// How many of its equations have a modulus, as `x = 70 * q + r` does.
  unsigned moduli() const;
  /// The same without those equations.
  Formula withoutModuli() const;
  /// Whether one is a copy of the other.
  bool isIdentical(const Formula &Other) const { return Root == Other.Root; }
  unsigned size() const; ///< In comparisons.
  /// The number of conjunctions that it takes when multiplied out.
  unsigned cases() const;
  Kind kind() const;
  const Polynomial &operand() const;     ///< Of AtLeastZero and Zero.
  llvm::ArrayRef<Formula> parts() const; ///< Of All and Any.

  void forEachSymbol(llvm::function_ref<void(SymbolId)> Visit) const;
  Formula renamed(llvm::function_ref<SymbolId(SymbolId)> Rename) const;

private:
  struct Node;
  explicit Formula(Node Content);

  static Formula both(const Formula &Left, const Formula &Right);
  static Formula either(const Formula &Left, const Formula &Right);

  std::shared_ptr<const Node> Root;
  bool IsLoose = false;
};

} // namespace gangway
