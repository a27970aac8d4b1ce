#include "Plan/Model/Candidate.h"

#include "Plan/Model/Target.h"

namespace gangway {

using namespace ir;

const Expr *isLongRow(const Builder &B, const Expr *Trips) {
  return B.binary(Operator::GreaterEqual, Trips, B.integer(Trips->Ty, target::ShortestAlignedRow));
}

namespace {

const Expr *paddedLength(const Builder &B, const Expr *Trips, unsigned Padding) {
  const Expr *Warp = B.integer(Trips->Ty, target::WarpLanes);
  const Expr *Warps =
      divideRoundingUp(B, B.binary(Operator::Add, Trips, B.integer(Trips->Ty, Padding)), Warp);
  return B.binary(Operator::Multiply, Warps, Warp);
}

/// Whether the row is long, or is the interior of one that fills whole warps.
const Expr *isWorthPadding(const Builder &B, const Expr *Trips, unsigned Padding) {
  const Expr *Idle = B.binary(Operator::Subtract, paddedLength(B, Trips, Padding), Trips);
  return B.binary(Operator::LogicalOr, isLongRow(B, Trips),
                  B.binary(Operator::LessEqual, Idle,
                           B.binary(Operator::Divide, Trips, B.integer(Trips->Ty, 16))));
}

} // namespace

const Expr *Unrolling::paddingOf(const Builder &B, const Expr *Trips) const {
  const Expr *None = B.integer(Trips->Ty, 0);
  return Padding == 0 ? None
                      : B.conditional(isWorthPadding(B, Trips, Padding),
                                      B.integer(Trips->Ty, Padding), None);
}

const Expr *Unrolling::tilesIn(const Builder &B, const Expr *Trips) const {
  if (Padding == 0)
    return divideRoundingUp(B, Trips, B.integer(Trips->Ty, extent()));
  return B.conditional(isWorthPadding(B, Trips, Padding), paddedLength(B, Trips, Padding), Trips);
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
