// Finds the loads of a nest that fetch what a nearby iteration fetches too. In
//
//   v[j * n + i] = u[(j + 1) * n + i] + u[j * n + i - 1];
//
// the second load is the first one's, shifted by -1 along `j` and by -1 along `i`.
#pragma once

#include "Analysis/Loops/Windows.h"
#include "Analysis/Symbolic/Algebra.h"
#include "IR/Effects.h"

namespace gangway {

/// `a` for `a[i]` and for `s->a[j][i].x`.
std::string arrayName(const ir::Expr &Element);

/// By how many iterations a load is ahead of another, along one loop.
struct Shift {
  int64_t Least = 0, Most = 0;
  const ir::Expr *Amount = nullptr; ///< An int, in terms of the counters of windows; null for 0.

  int64_t span() const { return Most - Least; }
  void include(const Shift &Other) {
    Least = std::min(Least, Other.Least);
    Most = std::max(Most, Other.Most);
  }
};

/// A load of a number from memory, or a store of one.
struct Element {
  const ir::Expr *Object = nullptr; ///< The lvalue as written.
  /// The lvalue in closed form: in terms of the enclosing counters and of what the nest leaves
  /// alone. Null if it has no such form.
  const ir::Expr *Closed = nullptr;
  const ir::Expr *Root = nullptr; ///< The pointer or the array in Closed.
  Polynomial Offset;              ///< In bytes from Root.
  llvm::SmallVector<Window, 2> Windows;
  const ir::Stmt *InLoop = nullptr; ///< The outermost enclosing inner loop that is no window.
  bool IsStored = false;
  bool IsLoaded = false;   ///< Both hold for `a[i] += 1`.
  bool IsSure = false;     ///< Every iteration makes it, in every trip of the loops around it.
  bool AfterStore = false; ///< Its iteration may have stored to memory before.
};

class ReuseAnalysis {
public:
  /// Loop is the outermost of a nest whose counters are Counters. It must hold no jump and no call.
  ReuseAnalysis(ir::Module &M, UseAnalysis &Analysis, const ir::Stmt &Loop,
                const VariableSet &Counters);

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
  void add(const ir::Expr &Access, const Place &Here);
  const ir::Expr *close(const ir::Expr &Value, const Place &Here) const;
  void locate(Element &One);
  std::optional<Shift> shiftOf(const Polynomial &Amount, const Element &One) const;

  UseAnalysis &Use;
  ir::Builder B;
  Uses Inside;
  llvm::DenseMap<const ir::Variable *, unsigned> Assignments;
  Algebra Terms;
  std::vector<Element> Elements;
  bool HasStored = false;
};

} // namespace gangway
