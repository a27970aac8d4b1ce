#include "Transform/Iterations/VectorAccess.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Unaligned arrays are the exception, and not worth more code than this many copies.
constexpr unsigned LargestLooseFactor = 4;

const Type *createVector(Module &M, const Type *Element, unsigned Size) {
  Type *Vector = M.createRecord("pack");
  Vector->Size = Vector->Alignment = Element->Size * Size;
  for (unsigned Position = 0; Position < Size; ++Position)
    Vector->Fields.push_back(
        {"at" + std::to_string(Position), Element, Position * Element->Size * 8});
  return Vector;
}

class JammedLoopDealer {
public:
  explicit JammedLoopDealer(const Iterations &Of)
      : Nest(Of), B(Of.B), Factor(Of.Parameters.Members.front().Factor),
        Width(Of.Parameters.VectorWidth), Result(B.block()), Out(Result->Children),
        Start(Of.share().Start), Stride(Nest.named("threads", Of.share().Stride, Out)),
        Left(Of.Shapes.front().TripCount) {}

  Stmt *run(llvm::ArrayRef<const Expr *> Vectors) {
    if (!Vectors.empty())
      dealVectors(Vectors);
    const Variable *Position = B.temporary("iteration", Left->Ty);
    Out.push_back(B.declare(Position, Start));
    dealLoosely(Position, std::min(Factor, LargestLooseFactor));
    dealLoosely(Position, 1);
    return Result;
  }

private:
  const Expr *plus(const Expr *A, const Expr *C) const { return B.binary(Operator::Add, A, C); }
  const Expr *times(const Expr *Value, uint64_t Times) const {
    return B.binary(Operator::Multiply, Value, Nest.constant(Times));
  }

  const Expr *addressAt(const Expr &Object, const Expr *Number) const {
    return Nest.withCounters(*B.addressOf(&Object), Nest.Shapes.front().valueAt(B, Number));
  }

  /// How many groups of Factor iterations there are after the Head, which is none unless they are
  /// worth it. An inner loop's threads need several each, to make up for the iterations at the
  /// ends.
  const Expr *countGroups(llvm::ArrayRef<const Expr *> Vectors) {
    const Expr *Size = B.integer(B.uint32(), Width);
    const Expr *Least =
        Nest.Plan.Gang ? plus(Stride, Nest.constant(Factor)) : times(Stride, uint64_t(2) * Factor);
    const Expr *IsLong = Nest.named("is_long", B.binary(Operator::Greater, Left, Least), Out);
    const Expr *Skipped = B.intrinsic(Intrinsic::BeforePack, B.uint32(),
                                      {addressAt(*Vectors.front(), Nest.constant(0)), Size});
    Head = Nest.named("head", B.cast(Left->Ty, B.conditional(IsLong, Skipped, B.zero(B.uint32()))),
                      Out);
    const Expr *Fits = IsLong;
    for (const Expr *Object : Vectors)
      Fits = B.binary(
          Operator::LogicalAnd, Fits,
          B.intrinsic(Intrinsic::StartsPack, B.M.boolType(), {addressAt(*Object, Head), Size}));
    const Expr *Count =
        B.binary(Operator::Divide, B.binary(Operator::Subtract, Left, Head), Nest.constant(Factor));
    return Nest.named("vectors", B.conditional(Fits, Count, Nest.constant(0)), Out);
  }

  void dealVectors(llvm::ArrayRef<const Expr *> Vectors) {
    const Expr *Count = countGroups(Vectors);
    std::vector<const Expr *> Numbers, Offsets;
    Stmt *Each = Nest.loopOver({{0, Count, Nest.constant(Width)}}, {Start, Stride}, Numbers, Out);
    Each->Unroll = 1;
    for (unsigned Position = 0; Position < Width; ++Position)
      Offsets.push_back(Nest.constant(Position));
    JamRequest Work;
    for (unsigned First = 0; First < Factor; First += Width) {
      std::vector<Substitution> Copies(1);
      const Expr *Number = plus(Head, Numbers.front());
      Nest.spread(Copies, 0, First ? plus(Number, times(Count, First)) : Number, Offsets,
                  Each->Body->Children);
      llvm::append_range(Work.Copies, Copies);
    }
    Work.Vectors = Vectors;
    Work.VectorWidth = Width;
    for (const Expr *Object : Vectors)
      if (const Type *&Vector = Work.VectorTypes[Object->Ty]; !Vector)
        Vector = createVector(B.M, Object->Ty, Width);
    llvm::append_range(Each->Body->Children, jam(B.M, *Nest.body(), Work)->Children);
    Out.push_back(Each);
    Done = Nest.named("done", times(Count, Factor), Out);
    Left = Nest.named("left", B.binary(Operator::Subtract, Left, Done), Out);
  }

  void dealLoosely(const Variable *Position, unsigned Count) {
    JamRequest Work;
    const Expr *Last = nullptr;
    for (unsigned Copy = 0; Copy < Count; ++Copy) {
      Last = Copy == 0 ? B.load(Position) : plus(B.load(Position), times(Stride, Copy));
      // What vectors have left lies before and after them.
      const Expr *Number =
          Done ? B.conditional(B.binary(Operator::Less, Last, Head), Last, plus(Last, Done)) : Last;
      Work.Copies.push_back(Nest.numbering({Number}));
    }
    Stmt *Each = B.forLoop(nullptr, B.binary(Operator::Less, Last, Left),
                           B.assign(B.variable(Position), times(Stride, Count), Operator::Add),
                           jam(B.M, *Nest.body(), Work));
    Each->Unroll = 1;
    Out.push_back(Each);
  }

  const Iterations &Nest;
  const Builder &B;
  const unsigned Factor, Width;
  Stmt *Result;
  Iterations::Statements &Out;
  const Expr *Start, *Stride;
  const Expr *Left; ///< How many iterations are not in vectors.
  const Expr *Head = nullptr, *Done = nullptr;
};

} // namespace

Stmt *dealJammedLoop(const Iterations &Nest, llvm::ArrayRef<const Expr *> Vectors) {
  return JammedLoopDealer(Nest).run(Vectors);
}

} // namespace gangway
