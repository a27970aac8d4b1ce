#include "Transform/Restrict.h"

#include "IR/Builder.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace gangway {

using namespace ir;

namespace {

/// Whether Code, or a function that the CUDA compiler may inline there, gives a pointer variable
/// another value.
bool reassignsPointer(const Stmt &Code, llvm::DenseSet<const Function *> &Seen) {
  return anyExpr(Code, [&](const Expr &E) {
    if (E.Kind == ExprKind::Assign)
      return holdsPointer(*E.operand().Ty) && containingVariable(E.operand());
    return E.Callee && E.Callee->Body && Seen.insert(E.Callee).second &&
           reassignsPointer(*E.Callee->Body, Seen);
  });
}

/// Gangs' totals and histograms do not count: special instructions read them, which are never
/// merged.
bool loadsWhatItWrites(Module &M, UseAnalysis &Use, const Stmt &Body, const Uses &All) {
  using enum Intrinsic;
  Stmt *Ordinary = clone(M, Body);
  rewrite(M, *Ordinary, [&](const Expr &E) -> const Expr * {
    if (E.Kind != ExprKind::Builtin ||
        !llvm::is_contained({OverGangs, LoadFromOtherGang, Deliver, AddToBin, AddBins}, E.Which))
      return nullptr;
    const Builder B(M);
    return B.withOperands(E, llvm::map_to_vector(E.Operands, [&](const Expr *Each) {
                            return Each->Ty->isPointer() ? B.zero(Each->Ty) : Each;
                          }));
  });
  const Uses Loads = Use.of(*Ordinary);
  return (All.WritesUnknown && Loads.readsMemory()) || (Loads.ReadsUnknown && All.writesMemory()) ||
         llvm::any_of(All.WrittenThrough,
                      [&](const Variable *Var) { return Loads.ReadThrough.contains(Var); });
}

} // namespace

void dropUnsafeRestrict(Module &M, UseAnalysis &Use, Stmt &Body,
                        std::vector<const Variable *> &Parameters, bool HasBarriers) {
  if (llvm::none_of(Parameters, [](const Variable *Var) { return Var->IsExclusive; }))
    return;
  const Uses All = Use.of(Body);
  // Across a barrier, what threads tell each other could stay in registers. And given
  // `for (w = a; w < end; w++) *w = a[k]`, CUDA 13 forgets that `w` comes from `a` and keeps
  // `a[k]`.
  llvm::DenseSet<const Function *> Seen;
  const bool DropsWritten =
      HasBarriers || reassignsPointer(Body, Seen) ||
      anyExpr(Body, [](const Expr &E) { return E.Which == Intrinsic::WalksRows; });
  // CUDA 13 makes one load of the two in `c ? a[i] : b[i]`. If `b` is restrict and only read, that
  // load takes the read-only cache, which misses stores to `a`. The qualifier on the pointers that
  // are written is enough to send the loads of `b` alone there.
  const bool DropsRead = loadsWhatItWrites(M, Use, Body, All);

  llvm::DenseMap<const Variable *, const Variable *> Plain;
  for (const Variable *&Var : Parameters) {
    const bool IsWritten = All.WrittenThrough.contains(Var);
    const bool IsUnsafe =
        IsWritten ? DropsWritten : DropsRead || (DropsWritten && All.WritesUnknown);
    if (!Var->IsExclusive || !IsUnsafe)
      continue;
    Variable *Copy = M.create(*Var);
    Copy->IsExclusive = false;
    Var = Plain[Var] = Copy;
  }
  rewrite(M, Body, [&](const Expr &E) -> const Expr * {
    const Variable *Copy = E.Kind == ExprKind::Variable ? Plain.lookup(E.Var) : nullptr;
    return Copy ? Builder(M, E.Loc).variable(Copy) : nullptr;
  });
}

} // namespace gangway
