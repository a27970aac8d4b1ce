#include "Transform/Iterations/VectorAccess.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Unaligned arrays are the exception, and not worth more code than this many copies.
constexpr unsigned LargestLooseBatch = 4;

const Type *createPack(Module &M, const Type *Element, unsigned Size) {
  Type *Pack = M.createRecord("pack");
  Pack->Size = Pack->Alignment = Element->Size * Size;
  for (unsigned Position = 0; Position < Size; ++Position)
    Pack->Fields.push_back(
        {"at" + std::to_string(Position), Element, Position * Element->Size * 8});
  return Pack;
}

class StreamDealer {
public:
  explicit StreamDealer(const Iterations &Of)
      : Nest(Of), B(Of.B), Loop(Of.Plan.Nest.front()), Result(B.block()), Out(Result->Children),
        Start(Of.share().Start), Stride(Nest.named("threads", Of.share().Stride, Out)),
        Left(Of.Shapes.front().TripCount) {}

  Stmt *run(llvm::ArrayRef<const Expr *> Packed) {
    if (!Packed.empty())
      dealPacks(Packed);
    const Variable *Position = B.temporary("iteration", Left->Ty);
    Out.push_back(B.declare(Position, Start));
    dealLoosely(Position, std::min(Loop.Batch, LargestLooseBatch));
    dealLoosely(Position, 1);
    return Result;
  }

private:
  const Expr *plus(const Expr *A, const Expr *C) const { return B.binary(Operator::Add, A, C); }
  const Expr *times(const Expr *Value, uint64_t Factor) const {
    return B.binary(Operator::Multiply, Value, Nest.constant(Factor));
  }

  const Expr *addressAt(const Expr &Object, const Expr *Number) const {
    return Nest.withCounters(*B.addressOf(&Object), Nest.Shapes.front().valueAt(B, Number));
  }

  /// How many batches there are after the Head, which is none unless they are worth it. An inner
  /// loop's threads need several each, to make up for the iterations at the ends.
  const Expr *countBatches(llvm::ArrayRef<const Expr *> Packed) {
    const Expr *Size = B.integer(B.uint32(), Loop.Pack);
    const Expr *Least = Nest.Plan.Gang ? plus(Stride, Nest.constant(Loop.Batch))
                                       : times(Stride, uint64_t(2) * Loop.Batch);
    const Expr *IsLong = Nest.named("is_long", B.binary(Operator::Greater, Left, Least), Out);
    const Expr *Skipped = B.intrinsic(Intrinsic::BeforePack, B.uint32(),
                                      {addressAt(*Packed.front(), Nest.constant(0)), Size});
    Head = Nest.named("head", B.cast(Left->Ty, B.conditional(IsLong, Skipped, B.zero(B.uint32()))),
                      Out);
    const Expr *Fits = IsLong;
    for (const Expr *Object : Packed)
      Fits = B.binary(
          Operator::LogicalAnd, Fits,
          B.intrinsic(Intrinsic::StartsPack, B.M.boolType(), {addressAt(*Object, Head), Size}));
    const Expr *Count = B.binary(Operator::Divide, B.binary(Operator::Subtract, Left, Head),
                                 Nest.constant(Loop.Batch));
    return Nest.named("batches", B.conditional(Fits, Count, Nest.constant(0)), Out);
  }

  void dealPacks(llvm::ArrayRef<const Expr *> Packed) {
    const Expr *Count = countBatches(Packed);
    std::vector<const Expr *> Numbers, Offsets;
    Stmt *Each =
        Nest.loopOver({{0, Count, Nest.constant(Loop.Pack)}}, {Start, Stride}, Numbers, Out);
    Each->Unroll = 1;
    for (unsigned Position = 0; Position < Loop.Pack; ++Position)
      Offsets.push_back(Nest.constant(Position));
    Batch Work;
    for (unsigned First = 0; First < Loop.Batch; First += Loop.Pack) {
      std::vector<Substitution> Copies(1);
      const Expr *Number = plus(Head, Numbers.front());
      Nest.spread(Copies, 0, First ? plus(Number, times(Count, First)) : Number, Offsets,
                  Each->Body->Children);
      llvm::append_range(Work.Copies, Copies);
    }
    Work.Packed = Packed;
    Work.PackSize = Loop.Pack;
    for (const Expr *Object : Packed)
      if (const Type *&Pack = Work.PackTypes[Object->Ty]; !Pack)
        Pack = createPack(B.M, Object->Ty, Loop.Pack);
    llvm::append_range(Each->Body->Children, interleave(B.M, *Nest.body(), Work)->Children);
    Out.push_back(Each);
    Done = Nest.named("done", times(Count, Loop.Batch), Out);
    Left = Nest.named("left", B.binary(Operator::Subtract, Left, Done), Out);
  }

  void dealLoosely(const Variable *Position, unsigned Count) {
    Batch Work;
    const Expr *Last = nullptr;
    for (unsigned Copy = 0; Copy < Count; ++Copy) {
      Last = Copy == 0 ? B.load(Position) : plus(B.load(Position), times(Stride, Copy));
      // What packs have left lies before and after them.
      const Expr *Number =
          Done ? B.conditional(B.binary(Operator::Less, Last, Head), Last, plus(Last, Done)) : Last;
      Work.Copies.push_back(Nest.numbering({Number}));
    }
    Stmt *Each = B.forLoop(nullptr, B.binary(Operator::Less, Last, Left),
                           B.assign(B.variable(Position), times(Stride, Count), Operator::Add),
                           interleave(B.M, *Nest.body(), Work));
    Each->Unroll = 1;
    Out.push_back(Each);
  }

  const Iterations &Nest;
  const Builder &B;
  const NestedLoop &Loop;
  Stmt *Result;
  Iterations::Statements &Out;
  const Expr *Start, *Stride;
  const Expr *Left; ///< How many iterations are not in packs.
  const Expr *Head = nullptr, *Done = nullptr;
};

} // namespace

Stmt *dealStream(const Iterations &Nest, llvm::ArrayRef<const Expr *> Packed) {
  return StreamDealer(Nest).run(Packed);
}

} // namespace gangway
