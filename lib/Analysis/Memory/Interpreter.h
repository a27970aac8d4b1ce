// Runs code once on symbolic values, to list its accesses. Accesses.cpp holds the statements,
// CountedLoops.cpp the counted loops, AccessExprs.cpp the expressions, and PointerValues.cpp the
// pointers that are chosen or stepped.
#pragma once

#include "Analysis/Memory/Accesses.h"
#include "llvm/ADT/MapVector.h"

namespace gangway {

class Interpreter {
public:
  /// Unstable holds the lvalues of the focus whose loads must not be taken to give one value, and
  /// Wrapping the expressions whose operands must not be taken to stay in the range of their type.
  Interpreter(ir::Module &M, UseAnalysis &Use, const AccessQuery &Query, const ExprSet &Unstable,
              const ExprSet &Wrapping);

  llvm::ArrayRef<RangeAssumption> rangeAssumptions() const { return Math.Assumptions; }

  AccessList Result;
  /// The positions in Result.Accesses of the loads that were taken to give one value.
  llvm::SmallVector<size_t> Assumed;

private:
  using Bindings = llvm::MapVector<const ir::Variable *, Value>;

  /// Where an lvalue lies.
  struct Lvalue {
    Value Address;
    Formula InBounds, UsuallyInBounds;
    ElementPlace Element;
  };
  /// The scope, or a call that is being followed.
  struct Frame {
    const ir::Stmt *Body = nullptr;
    bool HasJumpsIn = false; ///< It has a label, or a case inside an if or a loop.
    std::optional<Value> Returned;
  };
  struct OpenSwitch {
    VariableSet Stored;
    Formula Guard;
    /// For each case that only the switch leads to, what must hold for it to be reached.
    llvm::DenseMap<const ir::Stmt *, Formula> Cases;
  };
  struct KnownLoad {
    Value Address;
    const ir::Type *Ty = nullptr;
    Value Loaded;
  };
  /// One of the values that a pointer may have.
  struct Choice {
    Value Pointer;
    Formula When;
  };
  /// A variable that grows by Amount in each trip of a loop.
  struct Induction {
    const ir::Variable *Var;
    Value Start;
    int64_t Amount;
  };

  // Pointers that are chosen or stepped.
  /// As Arithmetic::choose, but it remembers the arrays between which a pointer is chosen.
  Value choose(const ir::Type &Ty, const Value &Condition, const Value &Then, const Value &Else);
  /// Empty unless choose() has remembered the pointer.
  llvm::SmallVector<Choice, 2> choicesOf(const Value &Pointer);
  /// Those among Stored. It must be called before the loop's variables are forgotten.
  llvm::SmallVector<Induction, 2> inductionsOf(const ir::Stmt &Loop, const VariableSet &Stored);

  // Statements.
  void enter(const ir::Stmt &Body);
  bool findFocus(const ir::Stmt &Code);
  void run(const ir::Stmt &Code);
  void runDeclare(const ir::Stmt &Code);
  void runIf(const ir::Stmt &Code);
  void runSwitch(const ir::Stmt &Code);
  void runLoop(const ir::Stmt &Loop);
  void runUncounted(const ir::Stmt &Loop, const VariableSet &Stored);
  void applyClauses(const ir::Stmt &Loop);
  bool isEnteredByJump(const ir::Stmt &Loop) const;
  /// Runs each arm under its outcome of Condition, and merges what they assign. An arm returns
  /// whether control goes on from its end.
  void branch(const Value &Condition, llvm::function_ref<bool()> Then,
              llvm::function_ref<bool()> Else);
  void bind(const ir::Variable &Var, const Value &New);
  /// Takes back what was bound since Journal had Mark entries, and returns it.
  Bindings undoTo(size_t Mark);
  void forget(const VariableSet &Stored, const ir::Stmt &Code);
  void declare(const ir::Variable &Var);

  // Counted loops.
  void runCounted(const ir::Stmt &Loop, const LoopShape &Shape, const VariableSet &Stored);
  /// Returns a new symbol for the loop, and how far the counter has then gone from Origin.
  std::pair<Polynomial, Polynomial> addCounter(const LoopShape &Shape, const Polynomial &Origin,
                                               const Polynomial &Step, bool IsFocus);
  /// What a loop's test says of its counter.
  struct Test {
    /// How far it may go in its direction; in bytes for a pointer.
    std::optional<Polynomial> Room;
    bool IsUpward = true;
  };
  /// The counter must be bound to its first value.
  Test readTest(const ir::Stmt &Loop, const LoopShape &Shape, const Polynomial &Step);
  /// What holds of a counter that has gone Travel from its first value.
  Formula rangeOf(const LoopShape &Shape, const Test &Limit, const Polynomial &Travel,
                  const Polynomial &Step);
  std::optional<LoopShape> shapeOf(const ir::Stmt &Loop);

  // Expressions.
  Value evaluate(const ir::Expr &Node);
  /// The value of an integer that goes into an address or a condition.
  Polynomial evaluateNumber(const ir::Expr &Node);
  Value evaluateBinary(const ir::Expr &Node);
  Value evaluateConditional(const ir::Expr &Node);
  Value evaluateAssign(const ir::Expr &Node);
  Value evaluateCall(const ir::Expr &Node);
  Value evaluateBuiltin(const ir::Expr &Node);
  Value follow(const ir::Function &Callee, llvm::ArrayRef<Value> Arguments);
  void summarize(const ir::Expr &Call, llvm::ArrayRef<Value> Arguments);
  Value combine(ir::Operator Op, const ir::Type &LeftTy, const ir::Type &RightTy, const Value &Left,
                const Value &Right);
  Lvalue locate(const ir::Expr &Object);
  Polynomial evaluatePosition(const ir::Expr &Position, int64_t Size, ElementPlace &Found);
  Value load(const ir::Expr &Object, const Lvalue &Where);
  Value loadFromMemory(const ir::Expr &Object, const Lvalue &Where);
  void store(const ir::Expr &Object, const Lvalue &Where, const Value &New);
  void initialize(const ir::Variable &Var, const Value &New);
  const ir::Variable *scalarAt(const Value &Address, const ir::Type &Ty) const;
  /// The value that Var was last given, or else the one that it has on entry.
  Value boundValue(const ir::Variable &Var);
  Value valueOf(const ir::Variable &Var);
  /// Whether a store that does not name Var may change it.
  bool mayChangeUnseen(const ir::Variable &Var);
  void record(const ir::Expr &Object, const Lvalue &Where, uint64_t Size, bool IsWrite);
  /// Records an access to some of the Bytes at Start, or else to anywhere in its block.
  void recordRange(const ir::Expr &Cause, const Value &Start, std::optional<Polynomial> Bytes,
                   bool IsWrite);
  void noteCopies(llvm::ArrayRef<Value> Pointers);
  void noteComparison(ir::Operator Op, const Value &Left, const Value &Right);
  void escape(const Value &Pointer);
  /// Whether the host has Var, which may be null.
  bool isSupplied(const ir::Variable *Var) const;
  Value unknown(const ir::Type &Ty) { return Math.unknown(Ty, IsInFocus); }

  ir::Builder B;
  UseAnalysis &Use;
  const AccessQuery &Query;
  const ExprSet &Unstable;
  Formula Guard;
  Arithmetic Math;

  Bindings Scalars;
  Bindings
      FixedInFocus; ///< Scalars that may have been changed under another name before the focus.
  std::vector<std::pair<const ir::Variable *, Value>> Journal; ///< What each bind() replaced.
  std::vector<KnownLoad> KnownLoads;
  std::vector<std::pair<Base, llvm::SmallVector<Choice, 2>>> Chosen; ///< By choose().
  VariableSet Exposed; ///< Scalars that a pointer may change, and which are thus not in Scalars.
  VariableSet Own;     ///< Declared in the focus.
  /// The variables that enclosing directives make private, and the pointers whose sections they do.
  VariableSet Hidden, HiddenTargets;
  llvm::SmallPtrSet<const ir::Stmt *, 16> AroundFocus;
  std::vector<Frame> Frames;
  llvm::SmallVector<OpenSwitch> Switches;
  VariableSet Counters; ///< Of the loops that are being run.
  llvm::SmallVector<Formula, 2> LaterTrips;
  std::vector<EnclosingLoop> Loops;
  unsigned Depth = 0;
  unsigned CallsFollowed = 0;
  const ir::Expr *OutermostCall = nullptr;
  llvm::DenseMap<const ir::Variable *, bool> ChangesUnseen;
  bool IsConditional = false; ///< As in Access.
  bool IsInFocus = false, IsInHeader = false, IsFinished = false;
};

} // namespace gangway
