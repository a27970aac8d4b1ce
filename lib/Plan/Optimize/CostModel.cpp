#include "Plan/Optimize/CostModel.h"

#include "IR/Walk.h"
#include "Plan/Model/Cost.h"

namespace gangway {

using namespace ir;

namespace {

class CostEstimate {
public:
  CostEstimate(NestProfile &Profile, const NestParameters &Given)
      : Nest(Profile), Loop(Profile.Loop), Parameters(Given) {}

  double run() {
    // The loops of the nest that lie inside the lanes' own are no inner loops.
    const unsigned Collapsed = Loop.Nest.size() - 1 - Loop.Fastest;
    double Cost = target::CopyCost * Parameters.copies(), Waits = 1;
    for (const StridedAccess &Access : Nest.alongLanes()) {
      const double Trips = isPromoted(*Access.Object)
                               ? 1
                               : tripsAtDepth(Access.Depth - std::min(Access.Depth, Collapsed));
      const double Sharers = copiesSharing(*Access.Object);
      if (isBuffered(*Access.Object)) {
        Cost += Trips * target::SharedLoadCost / Sharers;
        continue;
      }
      Waits = std::max(Waits, Access.IsWrite ? 1 : Trips);
      Cost += Trips * (Access.IsWrite ? target::StoreFactor : 1) *
              (transactions(Access) + issues(*Access.Object)) / Sharers;
    }
    const double Wait =
        target::LatencyCost + (Parameters.EarlyLoads.empty() ? target::SlowPathCost : 0);
    // The copies of a thread have their loads in flight together, and so have the trips of a strip.
    // A recurrence in registers saves a wait even if there is one trip to a strip.
    double Together = Parameters.copies();
    for (const Recurrence &Each : Parameters.Recurrences)
      Together = std::max<double>(Together, Each.StripTrips + 1);
    return Cost + (Waits * Wait / Together);
  }

private:
  bool isBuffered(const Expr &Object) const {
    return Parameters.Tiles && llvm::any_of(Parameters.Tiles->Buffers, [&](const TileBuffer &Each) {
             return llvm::any_of(Each.Reads, [&](const TileBuffer::Read &One) {
               return equal(*One.Object, Object);
             });
           });
  }

  bool isPromoted(const Expr &Object) const {
    return Parameters.Tiles &&
           llvm::any_of(Parameters.Tiles->Registers,
                        [&](const Tiling::Promoted &Each) { return equal(*Each.Object, Object); });
  }

  /// How many of a thread's copies make one and the same access.
  double copiesSharing(const Expr &Object) {
    double Copies = 1;
    for (const auto [Member, Own] : llvm::enumerate(Parameters.Members))
      if (Own.Factor > 1 && llvm::any_of(Nest.along(Member), [&](const StridedAccess &Each) {
            return Each.Object == &Object && Each.Step == Stride::Invariant;
          }))
        Copies *= Own.Factor;
    return Copies;
  }

  double transactions(const StridedAccess &Access) const {
    const unsigned Lanes = Parameters.Members[Loop.Fastest].Threads;
    const bool CoversRows = Lanes > 1 && Lanes < target::WarpLanes;
    return transactionCost(CoversRows && Access.Step == Stride::Large ? Stride::Small
                                                                      : Access.Step);
  }

  double issues(const Expr &Object) const {
    const bool IsVector = llvm::any_of(Parameters.VectorAccesses,
                                       [&](const Expr *Each) { return equal(*Each, Object); });
    return target::IssueCost / (IsVector ? Parameters.VectorWidth : 1);
  }

  NestProfile &Nest;
  const LoopPlan &Loop;
  const NestParameters &Parameters;
};

} // namespace

double estimateCost(NestProfile &Nest, const NestParameters &Parameters) {
  return CostEstimate(Nest, Parameters).run();
}

} // namespace gangway
