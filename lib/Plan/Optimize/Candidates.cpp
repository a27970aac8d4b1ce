#include "Plan/Optimize/Candidates.h"

#include "IR/Walk.h"
#include "Plan/Data/Pointers.h"
#include "Plan/Optimize/SharedTiles.h"
#include "Plan/Optimize/UnrollAndJam.h"
#include "Plan/Schedule/Kernels.h"

namespace gangway {

using namespace ir;

namespace {

/// The arrays of records whose members the kernel could load and store 16 bytes at a time.
VariableSet wideRecords(const LoopContext &Context, const KernelPlan &Kernel) {
  llvm::MapVector<const Variable *, std::set<int64_t>> Members;
  forEachExpr(*Kernel.Body, [&](const Expr &E) {
    if (E.Kind != ExprKind::Member || E.operand().Kind != ExprKind::Index)
      return;
    const Type &Record = *E.operand().Ty;
    if (Record.Size % 16 == 0 && Record.Alignment < 16)
      Members[subscripted(E.operand())].insert(E.Value);
  });
  VariableSet Arrays;
  for (const Capture &Each : Context.Construct->Compute->Captures)
    if (Members.lookup(Each.Var).size() > 1 && !Context.GangOwned.contains(Each.Var) &&
        (Each.Var->Ty->isArray() || !Context.Written.contains(Each.Var)) &&
        !Kernel.Loops.any([&](const LoopPlan &Loop) {
          return llvm::any_of(Loop.Privates,
                              [&](const PrivatePlan &P) { return P.Item.Object->Var == Each.Var; });
        }))
      Arrays.insert(Each.Var);
  return Arrays;
}

void useTiles(TiledLoop Tiled, const HostValues &Host, Module &M, KernelPlan &Kernel) {
  Builder B(M, Kernel.Loc);
  const Expr *Tiles = B.integer(B.uint64(), 1);
  for (const NestedLoop &Member : Tiled.Loop.Nest)
    Tiles = B.binary(Operator::Multiply, Tiles,
                     Member.spans(B, Host.estimate(*Member.Shape.TripCount)));
  Kernel.Launch.Loops = {{.Trips = Tiles}};
  Kernel.Launch.Threads = Tiled.Threads;
  // Tiles that only pass through shared memory do best with as many gangs as fit.
  bool IsProduct = Tiled.Loop.Tiles->Chunked && Tiled.Loop.batch() > 1;
  Kernel.Launch.MinGangs = IsProduct ? gangsBesideBatches(Tiled.Loop, Kernel.Launch) : 0;
  Kernel.IsTooSmall = Tiled.IsTooSmall;
  Kernel.Loops.Loops[Tiled.Loop.Loop] = std::move(Tiled.Loop);
}

/// What is too small for tiles has no use for batches either.
void makePlain(KernelPlan &Kernel) {
  for (auto &[Statement, Loop] : Kernel.Loops.Loops)
    dropUnrollAndJam(Loop);
  for (LaunchPlan::Work &Each : Kernel.Launch.Loops)
    Each.Batches = nullptr;
  Kernel.Launch.MinGangs = 0;
}

std::string purposeOfPlain(const KernelPlan &Tuned) {
  std::vector<std::string> Reasons;
  if (!Tuned.Wants.MustNotOverlap.empty())
    Reasons.emplace_back("arrays overlap");
  if (!Tuned.Wants.Aligned.empty())
    Reasons.emplace_back("arrays are not aligned");
  if (Tuned.IsTooSmall)
    Reasons.emplace_back("the loops are too short for tiles");
  return llvm::join(Reasons, " or ");
}

} // namespace

void tuneKernels(const LoopContext &Context, const HostValues &Host, llvm::StringSet<> &Names,
                 RegionPlan &Plan) {
  for (size_t Number = 0, Count = Plan.Kernels.size(); Number < Count; ++Number) {
    KernelPlan &Kernel = Plan.Kernels[Number];
    if (!Kernel.Purpose.empty() || !Kernel.Loops.usesGangs() || !Context.Options.Batch ||
        Kernel.WouldSpill)
      continue;
    KernelPlan Plain = Kernel;
    wantArraysApart(Context, Host, Plan, Kernel);
    if (std::optional<TiledLoop> Tiled = planTiles(Context, Host, Kernel)) {
      useTiles(std::move(*Tiled), Host, Context.M, Kernel);
      makePlain(Plain);
    } else {
      Kernel.Wants.Aligned = wideRecords(Context, Kernel);
    }
    if (Kernel.IsTooSmall && constantValue(*Kernel.IsTooSmall) == 0)
      Kernel.IsTooSmall = nullptr;
    Plain.Purpose = purposeOfPlain(Kernel);
    if (Plain.Purpose.empty())
      continue;
    Plain.Name = nameKernel(*Plan.Construct, Plain.Loc, Names);
    Plain.Fallback.reset();
    Plain.Variants.clear();
    Kernel.Plain = Plan.Kernels.size();
    Plan.Kernels.push_back(std::move(Plain));
  }
}

} // namespace gangway
