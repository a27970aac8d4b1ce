#include "Transform/Iterations/UnrollAndJam.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

class PatchDealer {
public:
  explicit PatchDealer(Iterations &Of) : Nest(Of), Plan(Of.Plan), B(Of.B) {}

  Stmt *run() {
    Stmt *Batched = B.block();
    Stmt *Loop = Nest.loopOver(digits(Batched->Children), Nest.share(), Corner, Batched->Children);
    Batched->Children.push_back(Loop);
    for (auto [Own, Shape, Number] : llvm::zip_equal(Plan.Nest, Nest.Shapes, Corner))
      // Before the row's first iteration this wraps round, and so lies outside the row too.
      Number = Nest.named(Shape.Counter->Name + "_start",
                          B.binary(Operator::Subtract, Number, Own.lead(B, Shape.TripCount)),
                          Loop->Body->Children);
    Loop->Body->Children.push_back(B.ifThen(isWhole(), wholePatch(), raggedPatch()));

    Stmt *Singly = Nest.dealSingly();
    const Expr *Trips = Singly->Value->Operands[1];
    return B.ifThen(B.binary(Operator::LessEqual, Trips, Nest.share().Stride), Singly, Batched);
  }

private:
  /// Fastest first: the positions of threads within a patch, then the patches.
  std::vector<Iterations::Digit> digits(Iterations::Statements &Out) {
    std::vector<Iterations::Digit> Within, Across;
    Steps.resize(Plan.Nest.size());
    for (unsigned Member : Nest.order()) {
      const NestedLoop &Own = Plan.Nest[Member];
      const LoopShape &Shape = Nest.Shapes[Member];
      const std::string &Name = Shape.Counter->Name;
      bool IsFastest = Member == Plan.Fastest;
      if (Own.Width > 1)
        Within.push_back(
            {Member, Nest.constant(Own.Width), Nest.constant(IsFastest ? 1 : Own.Batch)});
      const Expr *Count = Nest.named(Name + "_tiles", Own.spans(B, Shape.TripCount), Out);
      const Expr *Span = Nest.constant(uint64_t(Own.Batch) * Own.Width);
      Steps[Member] = Nest.constant(IsFastest ? Own.Width : 1);
      if (Own.Scatters) {
        const Expr *IsLong = isLongRow(B, Nest.Shapes[Plan.Fastest].TripCount);
        Span = Nest.named(Name + "_span", B.conditional(IsLong, Span, Nest.constant(1)), Out);
        Steps[Member] =
            Nest.named(Name + "_apart", B.conditional(IsLong, Nest.constant(1), Count), Out);
      }
      Across.push_back({Member, Count, Span});
    }
    llvm::append_range(Within, Across);
    return Within;
  }

  bool mayBeRagged(unsigned Member) const {
    const NestedLoop &Own = Plan.Nest[Member];
    return Own.Batch * Own.Width > 1 || Own.Lead;
  }

  const Expr *offsetOf(unsigned Member, unsigned Copy) const {
    return Copy == 0 ? Nest.constant(0)
                     : B.binary(Operator::Multiply, Nest.constant(Copy), Steps[Member]);
  }

  const Expr *isWhole() const {
    const Expr *All = B.boolean(true);
    for (auto [Member, Own] : llvm::enumerate(Plan.Nest)) {
      const Expr *Last = B.binary(Operator::Add, Corner[Member], offsetOf(Member, Own.Batch - 1));
      if (mayBeRagged(Member))
        All = B.binary(Operator::LogicalAnd, All,
                       B.binary(Operator::Less, Last, Nest.Shapes[Member].TripCount));
    }
    return All;
  }

  Stmt *wholePatch() const {
    Stmt *Result = B.block();
    Batch Work({Substitution()});
    for (auto [Member, Own] : llvm::enumerate(Plan.Nest)) {
      std::vector<const Expr *> Offsets;
      for (unsigned Copy = 0; Copy < Own.Batch; ++Copy)
        Offsets.push_back(offsetOf(Member, Copy));
      Nest.spread(Work.Copies, Member, Corner[Member], Offsets, Result->Children);
    }
    llvm::append_range(Result->Children, interleave(B.M, *Nest.body(), Work)->Children);
    return Result;
  }

  /// Runs, one by one, those iterations of the batch that lie inside the nest.
  Stmt *raggedPatch() const {
    std::vector<const Expr *> Numbers = Corner;
    Stmt *Result = B.block();
    Stmt *Innermost = Result;
    for (auto [Member, Own] : llvm::enumerate(Plan.Nest)) {
      if (!mayBeRagged(Member))
        continue;
      const LoopShape &Shape = Nest.Shapes[Member];
      Stmt *Each = B.ifThen(B.binary(Operator::Less, Corner[Member], Shape.TripCount), B.block());
      if (Own.Batch > 1) {
        const Variable *Number = B.temporary(Shape.Counter->Name + "_number", Shape.TripCount->Ty);
        const Expr *End = B.binary(Operator::Add, Corner[Member], offsetOf(Member, Own.Batch));
        Numbers[Member] = B.load(Number);
        const Expr *IsInside =
            B.binary(Operator::LogicalAnd, B.binary(Operator::Less, Numbers[Member], End),
                     B.binary(Operator::Less, Numbers[Member], Shape.TripCount));
        Each = B.forLoop(B.declare(Number, Corner[Member]), IsInside,
                         B.assign(B.variable(Number), Steps[Member], Operator::Add), B.block());
        Each->Unroll = 1;
      }
      Innermost->Children.push_back(Each);
      Innermost = Each->Body;
    }
    Innermost->Children = interleave(B.M, *Nest.body(), Batch({Nest.numbering(Numbers)}))->Children;
    return Result;
  }

  Iterations &Nest;
  const LoopPlan &Plan;
  const Builder &B;
  /// For each member: the number of the batch's first iteration, and from each to the next.
  std::vector<const Expr *> Corner, Steps;
};

} // namespace

Stmt *dealPatches(Iterations &Nest) { return PatchDealer(Nest).run(); }

} // namespace gangway
