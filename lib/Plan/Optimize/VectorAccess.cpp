#include "Plan/Optimize/VectorAccess.h"

#include "IR/Walk.h"
#include "Plan/Model/Cost.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

using namespace ir;

namespace {

/// Whether a thread can load or store Object for neighbouring iterations at once.
bool isVectorizable(NestProfile &Nest, const Expr &Object) {
  bool IsSure = false;
  for (const Element &One : Nest.reuse().elements()) {
    if (!equal(*One.Object, Object))
      continue;
    if (!One.Closed || !equal(*One.Closed, Object) || (One.IsStored && !One.IsSure) ||
        Nest.reuse().slope(One, Nest.counter(0)).constant() != Object.Ty->Size)
      return false;
    IsSure |= One.IsSure;
  }
  return IsSure && !anyExpr(Nest.Loop.body(), [&](const Expr &E) {
           return E.Kind == ExprKind::Atomic && equal(E.operand(), Object);
         });
}

/// Neighbouring iterations in one thread would make the lanes of any other access lie apart, so it
/// is all of them or none. Stores come first.
std::vector<const Expr *> findVectorAccesses(NestProfile &Nest) {
  std::vector<const Expr *> Found;
  for (const StridedAccess &Access : Nest.alongLanes()) {
    if (Access.Step == Stride::Invariant || Access.Step == Stride::Irregular ||
        llvm::any_of(Found, [&](const Expr *Known) { return equal(*Known, *Access.Object); }))
      continue;
    if (!isVectorizable(Nest, *Access.Object))
      return {};
    Found.insert(Access.IsWrite ? Found.begin() : Found.end(), Access.Object);
  }
  return Found;
}

} // namespace

std::optional<NestParameters> proposeVectorAccess(NestProfile &Nest, const NestParameters &Jammed) {
  const LoopPlan &Loop = Nest.Loop;
  const LoopShape &Shape = Loop.Nest.front().Shape;
  UseAnalysis &Use = Nest.Context.Use;
  // A sparse row is short, and starts anywhere.
  if (Loop.Nest.size() != 1 || !outermostLoops(Loop.body()).empty() ||
      constantValue(*Shape.Step) != 1 || Nest.reuse().sharesAlong(Shape.Counter) ||
      (!Loop.Gang && Use.of(*Shape.TripCount).readsMemory()))
    return std::nullopt;
  NestParameters Result = Jammed;
  Result.VectorAccesses = findVectorAccesses(Nest);
  uint64_t Width = target::VectorBytes;
  for (const Expr *Object : Result.VectorAccesses)
    Width = std::min(Width, target::VectorBytes / Object->Ty->Size);
  while (Width * instructionsIn(Loop.body()) > uint64_t{2} * target::HeaviestJammedBody)
    Width /= 2;
  if (Result.VectorAccesses.empty() || Width < 2)
    return std::nullopt;

  // Only a thread that goes round its loop again and again needs several vectors in flight.
  const bool Repeats = !Loop.Gang || !Loop.Reductions.empty() ||
                       loadsWith(Nest.alongLanes(), Stride::Irregular) ||
                       Use.of(Loop.body()).Atomic;
  unsigned &Factor = Result.Members.front().Factor;
  Result.VectorWidth = Width;
  Factor = Repeats ? std::max<uint64_t>(Width, Factor) : Width;
  if (Repeats && Width <= target::JamFactor &&
      Factor * bytesLoaded(Nest.alongLanes()) < target::BytesInFlight)
    Factor *= 2;
  return Result;
}

} // namespace gangway
