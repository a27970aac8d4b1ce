#include "Analysis/Memory/EntryValues.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace gangway {
using namespace ir;

namespace {

class PathBuilder {
public:
  PathBuilder(Module &M, const SymbolTable &Table) : B(M), Symbols(Table) {}

  /// A null Ty stands for any pointer.
  const Expr *objectIn(const Variable &Root, llvm::ArrayRef<Polynomial> Hops,
                       const Polynomial &Offset, const Type *Ty) const {
    if (Hops.empty())
      return partOf(B.variable(&Root), Offset, Ty);
    const Expr *Pointer = B.load(objectIn(Root, Hops.drop_back(), Hops.back(), nullptr));
    if (Pointer->Ty->Element->Size == 0)
      return byBytes(Pointer, Offset, Ty);
    const auto [Position, Rest] = splitOffset(Offset, Pointer->Ty->Element->Size);
    return partOf(Position == 0 ? B.dereference(Pointer) : B.index(Pointer, valueOf(Position)),
                  Rest, Ty);
  }

private:
  const Expr *valueOf(const Polynomial &Number) const {
    const Expr *Sum = B.integer(B.int64(), 0);
    for (const auto &[Factors, Coefficient] : llvm::reverse(Number.terms())) {
      const Expr *Term = B.integer(B.int64(), std::abs(Coefficient));
      for (const SymbolId Id : Factors)
        Term = B.binary(Operator::Multiply, Term, B.cast(B.int64(), Symbols[Id].AtEntry));
      Sum = B.binary(Coefficient < 0 ? Operator::Subtract : Operator::Add, Sum, Term);
    }
    return Sum;
  }

  const Expr *byBytes(const Expr *Pointer, const Polynomial &Offset, const Type *Ty) const {
    const Expr *Bytes = B.cast(B.M.pointerType(B.M.integerType(1, false)), Pointer);
    return B.dereference(B.cast(B.M.pointerType(Ty ? Ty : B.M.pointerType(B.M.voidType())),
                                B.binary(Operator::Add, Bytes, valueOf(Offset))));
  }

  const Expr *partOf(const Expr *Object, const Polynomial &Offset, const Type *Ty) const {
    const Type &Whole = *Object->Ty;
    if (Offset == 0 && (Ty ? &Whole == Ty : Whole.isPointer()))
      return Object;
    if (Whole.isArray() && Whole.Element->Size != 0) {
      const auto [Position, Rest] = splitOffset(Offset, Whole.Element->Size);
      return partOf(B.index(Object, valueOf(Position)), Rest, Ty);
    }
    for (const auto [Number, Each] : llvm::enumerate(Whole.Fields)) {
      const auto Start = static_cast<int64_t>(Each.BitOffset / 8);
      if (Each.BitWidth == 0 && Offset.constantTerm() >= Start &&
          Offset.constantTerm() < Start + static_cast<int64_t>(Each.Ty->Size))
        return partOf(B.member(Object, Number), Offset - Start, Ty);
    }
    return byBytes(B.addressOf(Object), Offset, Ty);
  }

  Builder B;
  const SymbolTable &Symbols;
};

bool isKnownAtEntry(const SymbolTable &Symbols, const Base &Block) {
  return Block.Root && llvm::all_of(Block.Hops, [&](const Polynomial &Hop) {
           return Symbols.isKnownAtEntry(Hop);
         });
}

} // namespace

Polynomial::Division splitOffset(const Polynomial &Offset, uint64_t Stride) {
  const auto Size = static_cast<int64_t>(Stride);
  const int64_t Constant = Offset.constantTerm();
  const int64_t Whole = llvm::divideFloorSigned(Constant, Size);
  const auto [Quotient, Remainder] = (Offset - Constant).divide(Size);
  return {Quotient + Whole, Remainder + (Constant - (Whole * Size))};
}

const Expr *objectOnEntry(Module &M, const SymbolTable &Symbols, const Base &Block,
                          const Polynomial &Offset, const Type &Ty) {
  if (!isKnownAtEntry(Symbols, Block) || !Symbols.isKnownAtEntry(Offset))
    return nullptr;
  return PathBuilder(M, Symbols).objectIn(*Block.Root, Block.Hops, Offset, &Ty);
}

const Expr *pointerOnEntry(Module &M, const SymbolTable &Symbols, const Value &Pointer,
                           const Type &Ty) {
  const Base &Block = Pointer.Target;
  if (Block.Hops.empty() || Pointer.Number != 0 || !isKnownAtEntry(Symbols, Block))
    return nullptr;
  const Builder B(M);
  return B.cast(&Ty, B.load(PathBuilder(M, Symbols)
                                .objectIn(*Block.Root, llvm::ArrayRef(Block.Hops).drop_back(),
                                          Block.Hops.back(), nullptr)));
}

} // namespace gangway
