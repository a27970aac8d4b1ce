// Finds the loads of a nest that fetch what a nearby iteration fetches too. In
//
//   v[j * n + i] = u[(j + 1) * n + i] + u[j * n + i - 1];
//
// the second load is the first one's, shifted by -1 along `j` and by -1 along `i`.
#pragma once

#include "Analysis/Loops/Windows.h"
#include "Analysis/Symbolic/Algebra.h"
#include "IR/Effects.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// `a` for `a[i]` and for `s->a[j][i].x`.
std::string arrayName(const ir::Expr &Element);

/// A load of a number from memory, or a store of one.
struct Element {
  const ir::Expr *Object = nullptr; ///< The lvalue as written.
  /// The same in terms of the enclosing counters and of what the nest leaves alone; or null.
  const ir::Expr *Closed = nullptr;
  const ir::Expr *Root = nullptr; ///< The pointer or the array in Closed.
  Polynomial Offset;              ///< In bytes from Root.
  llvm::SmallVector<Window, 2> Windows;
  const ir::Stmt *InLoop = nullptr; ///< The outermost enclosing inner loop that is no window.
  bool IsStored = false;
  bool IsSure = false;     ///< Every iteration makes it, in every trip of the loops around it.
  bool AfterStore = false; ///< Its iteration may have stored to memory before.
};

class ReuseAnalysis {
public:
  /// Loop must be partitioned, and hold no jump and no call.
  ReuseAnalysis(const LoopContext &Within, const LoopPlan &Loop);

  const std::vector<Element> &elements() const { return Elements; }
  /// The bytes by which One moves when Counter grows by 1; invalid if that is not a fixed number.
  Polynomial slope(const Element &One, const ir::Variable *Counter);
  /// One with its windows at their first trips.
  Element atFirstTrips(const Element &One);
  /// By how much Counters must grow for Origin, which is in no window, to be One.
  std::optional<llvm::SmallVector<Shift, 3>>
  shiftsBetween(const Element &Origin, const Element &One,
                llvm::ArrayRef<const ir::Variable *> Counters);
  /// Whether iterations that are at most two apart along Counter alone load the same element.
  bool sharesAlong(const ir::Variable *Counter);

private:
  struct Place;
  void visit(const ir::Stmt &Code, Place &Here);
  void visit(const ir::Expr &Value, const Place &Here);
  void visitLoop(const ir::Stmt &Loop, Place Here);
  void add(const ir::Expr &Object, const Place &Here, bool IsStored);
  const ir::Expr *close(const ir::Expr &Value, const Place &Here) const;
  void locate(Element &One);
  std::optional<Shift> shiftOf(const Polynomial &Amount, const Element &One) const;

  const LoopContext &Context;
  ir::Builder B;
  Uses Inside;
  llvm::DenseMap<const ir::Variable *, unsigned> Assignments;
  Algebra Terms;
  std::vector<Element> Elements;
  bool HasStored = false;
};

} // namespace gangway
