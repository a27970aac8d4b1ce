#include "Transform/Iterations/UnrollAndJam.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

class JammedNestDealer {
public:
  explicit JammedNestDealer(Iterations &Of) : Nest(Of), Plan(Of.Plan), B(Of.B) {}

  Stmt *run() {
    Stmt *Jammed = B.block();
    Stmt *Loop = Nest.loopOver(digits(Jammed->Children), Nest.share(), Corner, Jammed->Children);
    Jammed->Children.push_back(Loop);
    for (auto [Own, Shape, Number] : llvm::zip_equal(Nest.Parameters.Members, Nest.Shapes, Corner))
      // Before the row's first iteration this wraps round, and so lies outside the row too.
      Number = Nest.named(Shape.Counter->Name + "_start",
                          B.binary(Operator::Subtract, Number, Own.paddingOf(B, Shape.TripCount)),
                          Loop->Body->Children);
    Loop->Body->Children.push_back(B.ifThen(isWhole(), wholeTile(), raggedTile()));

    Stmt *Singly = Nest.dealSingly();
    const Expr *Trips = Singly->Value->Operands[1];
    return B.ifThen(B.binary(Operator::LessEqual, Trips, Nest.share().Stride), Singly, Jammed);
  }

private:
  /// Fastest first: the positions of threads within a tile, then the tiles.
  std::vector<Iterations::Digit> digits(Iterations::Statements &Out) {
    std::vector<Iterations::Digit> Within, Across;
    Steps.resize(Plan.Nest.size());
    for (unsigned Member : Nest.order()) {
      const Unrolling &Own = Nest.Parameters.Members[Member];
      const LoopShape &Shape = Nest.Shapes[Member];
      const std::string &Name = Shape.Counter->Name;
      bool IsFastest = Member == Plan.Fastest;
      if (Own.Threads > 1)
        Within.push_back(
            {Member, Nest.constant(Own.Threads), Nest.constant(IsFastest ? 1 : Own.Factor)});
      const Expr *Count = Nest.named(Name + "_tiles", Own.tilesIn(B, Shape.TripCount), Out);
      const Expr *Span = Nest.constant(Own.extent());
      Steps[Member] = Nest.constant(IsFastest ? Own.Threads : 1);
      if (Own.IsCyclicForShortRows) {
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
    const Unrolling &Own = Nest.Parameters.Members[Member];
    return Own.extent() > 1 || Own.Padding;
  }

  const Expr *offsetOf(unsigned Member, unsigned Copy) const {
    return Copy == 0 ? Nest.constant(0)
                     : B.binary(Operator::Multiply, Nest.constant(Copy), Steps[Member]);
  }

  const Expr *isWhole() const {
    const Expr *All = B.boolean(true);
    for (auto [Member, Own] : llvm::enumerate(Nest.Parameters.Members)) {
      const Expr *Last = B.binary(Operator::Add, Corner[Member], offsetOf(Member, Own.Factor - 1));
      if (mayBeRagged(Member))
        All = B.binary(Operator::LogicalAnd, All,
                       B.binary(Operator::Less, Last, Nest.Shapes[Member].TripCount));
    }
    return All;
  }

  Stmt *wholeTile() const {
    Stmt *Result = B.block();
    JamRequest Work({Substitution()});
    for (auto [Member, Own] : llvm::enumerate(Nest.Parameters.Members)) {
      std::vector<const Expr *> Offsets;
      for (unsigned Copy = 0; Copy < Own.Factor; ++Copy)
        Offsets.push_back(offsetOf(Member, Copy));
      Nest.spread(Work.Copies, Member, Corner[Member], Offsets, Result->Children);
    }
    llvm::append_range(Result->Children, jam(B.M, *Nest.body(), Work)->Children);
    return Result;
  }

  /// Runs, one by one, those iterations of the thread that lie inside the nest.
  Stmt *raggedTile() const {
    std::vector<const Expr *> Numbers = Corner;
    Stmt *Result = B.block();
    Stmt *Innermost = Result;
    for (auto [Member, Own] : llvm::enumerate(Nest.Parameters.Members)) {
      if (!mayBeRagged(Member))
        continue;
      const LoopShape &Shape = Nest.Shapes[Member];
      Stmt *Each = B.ifThen(B.binary(Operator::Less, Corner[Member], Shape.TripCount), B.block());
      if (Own.Factor > 1) {
        const Variable *Number = B.temporary(Shape.Counter->Name + "_number", Shape.TripCount->Ty);
        const Expr *End = B.binary(Operator::Add, Corner[Member], offsetOf(Member, Own.Factor));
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
    Innermost->Children = jam(B.M, *Nest.body(), JamRequest({Nest.numbering(Numbers)}))->Children;
    return Result;
  }

  Iterations &Nest;
  const LoopPlan &Plan;
  const Builder &B;
  /// For each member: the number of the thread's first iteration, and from each to the next.
  std::vector<const Expr *> Corner, Steps;
};

} // namespace

Stmt *dealJammedNest(Iterations &Nest) { return JammedNestDealer(Nest).run(); }

} // namespace gangway
