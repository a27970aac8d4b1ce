// C's operators, carried out on symbolic values.
//
// Integers of 32 bits and more are taken not to wrap around, except that an unsigned one may stand
// for a small negative number: `i - 1` is -1 for a size_t of 0, and comparisons allow for that.
#pragma once

#include "Analysis/Symbolic/Symbols.h"
#include "IR/Builder.h"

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
  /// For a pointer, bytes into Target. For all but integers and pointers, just a symbol.
  Polynomial Number;
  Base Target;
  std::optional<Outcomes> Truth;     ///< Of the result of a comparison or a logical operator.
  const ir::Expr *AtEntry = nullptr; ///< As in Symbol.
};

/// Whether Number is a constant such as `-1u`, which may stand for a negative number or for itself.
bool isNearTop(const ir::Type &Ty, const Polynomial &Number);

class Arithmetic {
public:
  Arithmetic(ir::Module &M, SymbolTable &Table) : B(M), Symbols(Table) {}

  Value constant(const ir::Expr &Node) const;
  /// A value of which nothing is known, but that it is a function of Inputs.
  Value opaque(const ir::Type &Ty, llvm::ArrayRef<Value> Inputs);
  /// A value of which nothing at all is known.
  Value unknown(const ir::Type &Ty, bool Varies);
  /// A value that is fixed all through the code.
  Value fixed(const ir::Type &Ty, const ir::Expr *AtEntry);

  Value unary(ir::Operator Op, const ir::Type &Ty, const Value &Operand);
  /// Ty is the type of the left operand. For a pointer and an integer, there is advance().
  Value binary(ir::Operator Op, const ir::Type &Ty, const Value &Left, const Value &Right);
  Value convert(const ir::Type &From, const ir::Type &To, const Value &Operand);
  Value choose(const ir::Type &Ty, const Value &Condition, const Value &Then, const Value &Else);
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
  Value make(const ir::Type &Ty, Symbol New);
  Value exactly(const ir::Type &Ty, const Polynomial &Number, const ir::Expr *AtEntry,
                llvm::ArrayRef<Value> Inputs);
  Value truthValue(Outcomes Truth, const ir::Expr *AtEntry, llvm::ArrayRef<Value> Inputs);
  const ir::Expr *combineAtEntry(ir::Operator Op, const Value &Left, const Value &Right) const;
  Formula compareAs(const ir::Type &Ty, ir::Operator Op, const Value &Left,
                    const Value &Right) const;
  Value difference(const ir::Type &Ty, const Value &Left, const Value &Right);
  Value integerBinary(ir::Operator Op, const ir::Type &Ty, const Value &Left, const Value &Right);
  Formula factsOf(ir::Operator Op, const ir::Type &Ty, const Polynomial &Left,
                  const Polynomial &Right, const Polynomial &Result, const Polynomial &Spare) const;

  ir::Builder B;
  SymbolTable &Symbols;
  std::vector<Division> Divisions;
};

} // namespace gangway
