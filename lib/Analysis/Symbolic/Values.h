// C's operators, carried out on symbolic values.
//
// Signed arithmetic does not overflow, so its results are plain polynomials. Unsigned arithmetic
// and narrowing conversions do wrap around, and Wrapping.cpp says how that is followed.
#pragma once

#include "Analysis/Symbolic/Ranges.h"
#include "IR/Builder.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace gangway {

/// The block of memory into which a pointer points.
struct Base {
  /// The variable from which it is reached; null if that is not known.
  const ir::Variable *Root = nullptr;
  /// The offsets at which pointers are loaded on the way: none for the variable's own storage, {0}
  /// for `p[i]`, {0, 8*i} for `p[i][j]`. With no Root, the first is a symbol that stands for a
  /// pointer, and there are none for memory that is never written, such as a string literal.
  llvm::SmallVector<Polynomial, 1> Hops;
  /// These two are as in Memory/Places.h.
  unsigned SoleHops = 0;
  const ir::Field *Via = nullptr;
  /// A restrict pointer that is declared outside the focus, and through which the focus got here.
  const ir::Variable *Restrict = nullptr;
  /// It was reached by a name of which a loop directive makes a private copy.
  bool IsPrivateCopy = false;

  bool isVariable() const { return Root && Hops.empty(); }
  bool isLost() const { return !Root && !Hops.empty(); }
  /// Whether it is what the pointer variable Root points to on entry.
  bool isPointee() const { return Root && Root->Ty->isPointer() && Hops.size() == 1; }
  bool operator==(const Base &Other) const { return Root == Other.Root && Hops == Other.Hops; }
};

/// What must be so for a condition to hold, and for it to fail.
struct Outcomes {
  Formula IfTrue, IfFalse;
};

struct Value {
  /// For a pointer, bytes into Target. For all but integers and pointers, just a symbol. An
  /// unsigned integer of 64 bits is read as a signed one, so `SIZE_MAX` is -1, and comparisons
  /// allow for that.
  Polynomial Number;
  Base Target;
  std::optional<Outcomes> Truth;     ///< Of the result of a comparison or a logical operator.
  const ir::Expr *AtEntry = nullptr; ///< As in Symbol.
  /// Number is only equal to the value modulo the size of its type.
  bool MayHaveWrapped = false;
  /// The positions in Arithmetic::Assumptions of those on which Number rests.
  llvm::SmallVector<unsigned, 2> RestsOn;
};

bool isWord(const ir::Type &Ty);

class Arithmetic {
public:
  /// Guard is the caller's condition for the code that it is at. It must outlive this object.
  Arithmetic(ir::Module &M, SymbolTable &Table, const Formula &Guard)
      : B(M), Symbols(Table), Guard(Guard) {}

  /// What has been assumed so far. The caller must have those tested that are relied on.
  std::vector<RangeAssumption> Assumptions;
  const ir::Expr *Site = nullptr; ///< The expression that the caller is at.
  /// The sites at which nothing may be assumed; a null site stands for all. With no set, nothing
  /// wraps around, which is only good enough for estimates.
  const llvm::SmallPtrSetImpl<const ir::Expr *> *Refused = nullptr;
  /// Whether a value that is made from data and may wrap around is still related to its operands.
  bool FollowsWrappedData = false;

  /// The same value, with a Number that is equal to it.
  Value settle(const ir::Type &Ty, Value Operand, bool IsCompared = false);
  /// The Number of an integer that goes into an address or a condition.
  Polynomial relyOn(const ir::Type &Ty, const Value &Operand);
  /// Whether Operand may be taken to be Least or more, as it then is.
  bool assumeAtLeast(int64_t Least, Value &Operand);

  Value constant(const ir::Expr &Node) const;
  /// A value of which nothing is known, but that it is a function of Inputs.
  Value opaque(const ir::Type &Ty, llvm::ArrayRef<Value> Inputs);
  /// A value of which nothing at all is known.
  Value unknown(const ir::Type &Ty, bool Varies);
  /// A value that is fixed all through the code.
  Value fixed(const ir::Type &Ty, const ir::Expr *AtEntry, bool IsNonNegative = false);

  Value unary(ir::Operator Op, const ir::Type &Ty, const Value &Operand);
  /// Ty is the type of the left operand. For a pointer and an integer, there is advance().
  Value binary(ir::Operator Op, const ir::Type &Ty, const Value &Left, const Value &Right);
  Value convert(const ir::Type &From, const ir::Type &To, const Value &Operand);
  Value choose(const ir::Type &Ty, const Value &Condition, Value Then, Value Else);
  /// Pointer, moved on by Count objects of Size bytes.
  Value advance(Value Pointer, const Polynomial &Count, uint64_t Size);

  /// Condition is a bool.
  static Outcomes outcomes(const Value &Condition);
  /// `Left Op Right` for mathematical integers.
  static Formula compare(ir::Operator Op, const Polynomial &Left, const Polynomial &Right);

private:
  /// The symbols for `Left / Right` and `Left % Right`, where the code has worked them out.
  struct Division {
    Polynomial Left, Right;
    std::optional<Polynomial> Quotient, Remainder;
  };

  void noteDivision(ir::Operator Op, const Value &Left, const Value &Right, const Value &Result);
  /// Turns `p / n * n + p % n` back into `p`.
  Polynomial recombine(Polynomial Number) const;
  Symbol dependingOn(llvm::ArrayRef<Value> Inputs) const;
  Value make(const ir::Type &Ty, Symbol New, llvm::ArrayRef<Value> Inputs = {});
  bool assume(RangeAssumption Range, Value &Operand);
  /// A symbol for Operand's value, whatever the number of times that it has wrapped around.
  Value wrapExactly(const ir::Type &Ty, const Value &Operand);
  Value exactly(const ir::Type &Ty, const Polynomial &Number, const ir::Expr *AtEntry,
                llvm::ArrayRef<Value> Inputs);
  Value truthValue(Outcomes Truth, const ir::Expr *AtEntry, llvm::ArrayRef<Value> Inputs);
  const ir::Expr *combineAtEntry(ir::Operator Op, const Value &Left, const Value &Right) const;
  Formula compareAs(const ir::Type &Ty, ir::Operator Op, const Value &Left,
                    const Value &Right) const;
  Value difference(const ir::Type &Ty, const Value &Left, const Value &Right);
  Value integerBinary(ir::Operator Op, const ir::Type &Ty, Value Left, Value Right);
  Formula factsOf(ir::Operator Op, const ir::Type &Ty, const Polynomial &Left,
                  const Polynomial &Right, const Polynomial &Result, const Polynomial &Spare) const;

  ir::Builder B;
  SymbolTable &Symbols;
  const Formula &Guard;
  std::vector<Division> Divisions;
};

} // namespace gangway
