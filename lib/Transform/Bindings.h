// What the user's variables stand for at some place in a kernel: arguments, device copies, private
// copies and accumulators.
#pragma once

#include "Transform/Reductions/Reduce.h"

namespace gangway {

class Bindings {
public:
  struct Entry {
    const ir::Expr *Object = nullptr;      ///< An lvalue as the region has it.
    const ir::Expr *Replacement = nullptr; ///< An lvalue of the same type.
    /// Set if Replacement is an accumulator of which each thread has its own.
    std::optional<ir::ReductionOperator> PerThreadOp;
    const ir::Variable *AssignedFlag = nullptr; ///< To be set by each assignment to Object.
    bool IsUnbound = false; ///< Replacement names variables as the region has them.
    bool IsCache = false; ///< Replacement only holds Object's value, and has not taken its address.
  };

  /// Undoes the bindings that are made while it lives.
  class Scope {
  public:
    explicit Scope(Bindings &Of) : Owner(Of), Size(Of.Entries.size()) {}
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope() {
      for (; Owner.Entries.size() > Size; Owner.Entries.pop_back())
        Owner.Positions[Owner.Entries.back().Object->Var].pop_back();
    }

  private:
    Bindings &Owner;
    size_t Size;
  };

  explicit Bindings(ir::Module &Owner) : M(Owner) {}

  void bind(const Entry &New) {
    Positions[New.Object->Var].push_back(Entries.size());
    Entries.push_back(New);
  }
  struct Bins {
    std::array<const ir::Expr *, 3> Arguments; ///< The first three of gangway::add_to_bin.
    unsigned Copies = 1;
  };
  /// Makes those additions to an array go to the gang's own bins.
  void bindHistogram(llvm::ArrayRef<const ir::Expr *> Updates, const Bins &Own) {
    for (const ir::Expr *Update : Updates)
      Histograms[Update] = Own;
  }
  const Entry *find(const ir::Expr &Object) const;

  /// Value in the kernel's terms. Calls of vector routines are given the group Caller.
  const ir::Expr *apply(const ir::Expr *Value, const ThreadGroup &Caller = {}) const;
  Extent apply(const ir::PrivateItem &Item) const;

  /// Appends to Out the declaration of fresh storage for what Outer covers, and returns the lvalue
  /// that stands for its object. The variables that it declares are added to Declared.
  const ir::Expr *declareCopy(const ir::Builder &B, const Extent &Outer,
                              const ir::PrivateItem &Item, std::vector<ir::Stmt *> &Out,
                              llvm::DenseSet<const ir::Variable *> *Declared = nullptr) const;

  /// The vector_length of a kernel that asks which lane runs it. The runtime rounds a block up to a
  /// size that suits warps, and the lanes that it adds must then take no iterations.
  const ir::Expr *StatedLanes = nullptr;

private:
  ir::Module &M;
  std::vector<Entry> Entries;
  /// In Entries, by the variable that the object is; under null for the other objects.
  llvm::DenseMap<const ir::Variable *, llvm::SmallVector<size_t, 2>> Positions;
  llvm::DenseMap<const ir::Expr *, Bins> Histograms;
};

/// An lvalue of the array type Ty whose first element Pointer points to.
const ir::Expr *arrayAt(const ir::Builder &B, const ir::Type *Ty, const ir::Expr *Pointer);
/// A name for a copy of Item: `sum` for `s->sum`.
std::string nameOf(const ir::PrivateItem &Item);

} // namespace gangway
