#include "Plan/Model/Candidate.h"

#include "Plan/Model/Target.h"

namespace gangway {

using namespace ir;

const Expr *isLongRow(const Builder &B, const Expr *Trips) {
  return B.binary(Operator::GreaterEqual, Trips, B.integer(Trips->Ty, target::ShortestAlignedRow));
}

const Expr *Unrolling::paddingOf(const Builder &B, const Expr *Trips) const {
  const Expr *None = B.integer(Trips->Ty, 0);
  return Padding == 0 ? None
                      : B.conditional(isLongRow(B, Trips), B.integer(Trips->Ty, Padding), None);
}

const Expr *Unrolling::tilesIn(const Builder &B, const Expr *Trips) const {
  if (Padding == 0)
    return divideRoundingUp(B, Trips, B.integer(Trips->Ty, extent()));
  const Expr *Warp = B.integer(Trips->Ty, target::WarpLanes);
  const Expr *Warps =
      divideRoundingUp(B, B.binary(Operator::Add, Trips, B.integer(Trips->Ty, Padding)), Warp);
  return B.conditional(isLongRow(B, Trips), B.binary(Operator::Multiply, Warps, Warp), Trips);
}

unsigned NestParameters::copies() const {
  unsigned Iterations = 1;
  for (const Unrolling &Member : Members)
    Iterations *= Member.Factor;
  return Iterations;
}

bool Candidate::isJammed() const {
  return llvm::any_of(Nests, [](const auto &Entry) { return Entry.second.copies() > 1; });
}

bool Candidate::hasRecurrences() const {
  return llvm::any_of(Nests, [](const auto &Entry) { return !Entry.second.Recurrences.empty(); });
}

NestParameters Candidate::of(const LoopPlan &Loop) const {
  const auto *Found = Nests.find(Loop.Loop);
  return Found == Nests.end() ? NestParameters(Loop) : Found->second;
}

bool Candidate::replaces(const PrivateItem &Item) const {
  return llvm::any_of(Histograms,
                      [&](const Histogram &Each) { return Each.Array == Item.Object->Var; });
}

} // namespace gangway
