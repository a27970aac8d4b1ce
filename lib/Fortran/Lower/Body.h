// Lowers the statements of one compute region or one procedure. The files of this folder share the
// class by topic. After an error, lowering goes on with stand-ins, and the caller drops the result.
#pragma once

#include "Fortran/Lower/Module.h"

#include "llvm/Support/SaveAndRestore.h"

namespace gangway::fortran {

/// What lowering a region needs besides its statements.
struct RegionContext {
  const Stmt &Marker;
  const Scope &Names; ///< Those where the directive stands.
  ir::Construct &Construct;
  Strides Assumed;
  HostObjects &Host;
  /// Whether an enclosing data construct or the region itself gives the scalar a device copy.
  llvm::function_ref<bool(const Symbol &)> IsInDataClause;
  /// Whether such a clause says that the array already lies on the device.
  llvm::function_ref<bool(const Symbol &)> IsDeviceptr;
};

inline bool isOneOf(llvm::StringRef Name, std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// The name of an intrinsic, or of a function of an intrinsic module, as programs write it. Flang
/// has `__builtin_ieee_is_nan` and `ieee_value_a8`.
llvm::StringRef genericName(const Expr &Call);

class BodyLowering {
public:
  /// Within is null for a procedure.
  BodyLowering(ModuleLowering &Owner, const RegionContext *Within);

  // Directives.cpp
  void lowerRegion();
  // Calls.cpp
  void lowerFunction(const Symbol &Procedure, ir::Function &Result);

  std::optional<CaptureList> Captures;

private:
  using Action = llvm::function_ref<void()>;
  using Value = const ir::Expr *;
  class Rebinding;

  // Statements.cpp
  void error(const llvm::Twine &Message) const { Unit.Diags.error(B.Loc, Message); }
  void emit(ir::Stmt *Node) { Current->Children.push_back(Node); }
  void assign(Value Object, Value New) { emit(B.evaluate(B.assign(Object, New))); }
  ir::Stmt *collect(Action Fill);
  /// Declares the variables of Own that the code of Fill uses, and forgets them afterwards.
  ir::Stmt *inScope(const Scope *Own, Action Fill);
  /// The same for a region or a procedure, whose labels are its own.
  ir::Stmt *asBody(const Scope *Own, const Block &Statements, Action Fill);
  void block(const Block &Statements);
  void statement(const Stmt &Node);
  bool isTranslatable(const Stmt &Node);
  void dispatch(const Stmt &Node);
  void branches(llvm::ArrayRef<Arm> Arms, llvm::function_ref<Value(const Arm &)> Condition,
                llvm::function_ref<void(const Arm &)> Fill);
  void selectCase(const Stmt &Node);
  void associate(const Stmt &Node);
  void jump(const Stmt &Node);
  void jumpTo(unsigned Label);
  void mark(const std::string &Label);
  ir::Stmt *goTo(const std::string &Label);
  std::string labelName(unsigned Label) const {
    return "label" + std::to_string(Label) + LabelSuffix;
  }
  void print(const Stmt &Node);
  void stop(const llvm::Twine &Message);

  // Loops.cpp
  void loop(const Stmt &Node, ir::LoopClauses *Acc);
  void countedLoop(const LoopRange &Range, const Block &Body, ir::LoopClauses *Acc,
                   bool OwnsCounter, Action Fill);
  void whileLoop(const Stmt &Node);
  void concurrentLoops(const Stmt &Node, ir::LoopClauses *Acc, Action Fill);
  void loopBody(const Stmt &Node);
  bool isOnlyCounter(const Symbol &Var) const;
  Value trips(Value First, Value Last, Value Step);
  /// Whether a loop that is emitted now may be spread over the whole device.
  bool isWide() const { return IsWide && ParallelDepth == 0; }
  ir::LoopClauses *independentLoop(size_t Depth);
  /// A nest with the first dimension innermost. Acc, if given, is its directive.
  void forEachElement(Offsets Extents, llvm::function_ref<void(Offsets)> Fill,
                      ir::LoopClauses *Acc = nullptr);

  // Directives.cpp
  void directive(const Stmt &Marker);
  void loopDirective(const Stmt &Marker);
  std::vector<ir::PrivateItem> items(const Stmt &Marker, ClauseKind Kind);
  std::optional<ir::PrivateItem> item(const Expr &Named, const std::string &Text, ClauseKind Kind);
  bool checkReduction(const Expr &Named, const ir::PrivateItem &Item);
  void findOwnPointers(const Block &Body, size_t Depth);
  void declarePrivatePointers(Rebinding &Inside);

  // Atomics.cpp
  void atomic(const Stmt &Marker);

  // Variables.cpp
  Entity entity(const Expr &Node);
  Value scalar(const Expr &Node) { return valueAt(entity(Node), {}); }
  Value wide(const Expr &Node) { return B.cast(B.int64(), scalar(Node)); }
  Value valueAt(const Entity &Whole, Offsets At);
  Value number(int64_t Constant) const { return B.integer(B.int64(), Constant); }
  /// Value, which is worked out now unless it is a constant.
  Value frozen(Value Known, const llvm::Twine &Name = "value");
  /// The same unless it is cheap, for a value that is used several times before anything changes.
  Value shared(Value Known);
  Entity named(const Symbol &Var, const std::string &Written);
  Entity local(const Symbol &Var);
  /// For `local` and `local_init`: a new variable with the type and the bounds of Named.
  Entity localLike(const Expr &Named, bool IsCopy);
  Entity stored(const Symbol &Var, Value Object);
  Entity described(const Symbol &Var, Value Descriptor);
  llvm::SmallVector<Entity::Dimension> declaredBounds(const Symbol &Var);
  void initialize(const Entity &Object);
  std::optional<std::string> hostNameOf(const Symbol &Var, const std::string &Written) const;
  std::optional<Word> hostSubscript(const Expr &Node);
  std::optional<HostObject> hostPath(const Expr &Node, CaptureList::Origin &From);
  Entity component(const Expr &Node);
  Entity componentOf(const Entity &Parent, const Symbol &Component);
  /// The elements of Plain, which reports then call by the text of Node.
  Entity::Access spelledAs(const Expr &Node, Entity::Access Plain);
  Entity subscripted(const Expr &Node);
  Entity standIn(const Type &Ty, int Rank);
  /// Room for an array of that shape. Like is an array with at least as many elements, or null.
  Entity temporary(const Type &Ty, Offsets Extents, const Expr *Like = nullptr);
  /// A variable with the value that Source has now.
  Entity copyOf(const Entity &Source, const Expr *Like = nullptr);

  // Operations.cpp
  Entity elemental(const Expr &Node, std::function<Value(llvm::ArrayRef<Value>)> Apply);
  Entity operand(const Expr &Node, bool IsRepeated);
  Value operation(const Expr &Node, llvm::ArrayRef<Value> Operands);
  Value power(Value Base, Value Exponent);
  Value powerBySquaring(Value Base, Value Exponent);
  Value complexQuotient(Value Left, Value Right);
  /// Null unless Node compares strings that only the host has.
  Value hostComparison(const Expr &Node);
  Value hostCondition(const std::string &Text, llvm::ArrayRef<const Expr *> Parts);
  Value orElse(const Entity &Optional, Offsets At, Value Otherwise);
  Value convert(const Type &Ty, Value Source);
  Entity constructor(const Expr &Node);
  void fillConstructor(llvm::ArrayRef<const Expr *> Values, const Entity &Into, Value Next);
  Value lengthOfConstructor(llvm::ArrayRef<const Expr *> Values);
  Entity structure(const Expr &Node);

  // Intrinsics.cpp
  Entity intrinsic(const Expr &Node);
  std::optional<Entity> inquiry(const Expr &Node);
  Value elementalIntrinsic(const Expr &Node, llvm::ArrayRef<Value> Operands);
  Value numericIntrinsic(const Expr &Node, llvm::ArrayRef<Value> Operands);
  Value scaledErfc(Value X);
  Value extremum(bool IsMaximum, Value Left, Value Right);

  // BitIntrinsics.cpp and RealIntrinsics.cpp. Each gives null for a function of another family.
  Value bitIntrinsic(const Expr &Node, llvm::ArrayRef<Value> Operands);
  Value modelIntrinsic(const Expr &Node, llvm::ArrayRef<Value> Operands);
  Value ieeeFunction(const Expr &Node, llvm::ArrayRef<Value> Operands);

  // ArrayIntrinsics.cpp
  std::optional<Entity> arrayIntrinsic(const Expr &Node);
  std::optional<size_t> dimensionOf(const Expr &Node, size_t Place);
  Entity reduction(const Expr &Node, ir::ReductionOperator Op, const Entity &Terms,
                   const Expr *Mask, std::optional<size_t> Along);
  Value reduce(const Type &Ty, ir::ReductionOperator Op, Offsets Extents,
               const Entity::Access &Term, const Entity::Access &Mask);
  Entity location(const Expr &Node);
  Entity matrixProduct(const Expr &Node);
  Entity rearranged(const Expr &Node);

  // Assignments.cpp
  void assignment(const Stmt &Node, ir::LoopClauses *Acc = nullptr, const Entity *Mask = nullptr);
  void checkShape(const Stmt &Node, const Entity &To, const Entity &From);
  void copyElements(const Entity &To, const Entity &From, const Entity *Mask, ir::LoopClauses *Acc);
  void where(const Stmt &Node, const Entity *Outer);
  void forall(const Stmt &Node);
  void pointerAssignment(const Stmt &Node);
  void describe(Value Descriptor, const Entity &Target);

  // Calls.cpp
  Entity call(const Expr &Node);
  Entity invoke(const Expr &Node, llvm::ArrayRef<std::optional<Entity>> Actuals);
  Entity inlined(const Symbol &Procedure, llvm::ArrayRef<std::optional<Entity>> Actuals);
  Entity dummy(const Symbol &Var, const Entity &Actual);
  Entity adjacent(const Entity &Actual, const Symbol *Dummy,
                  std::vector<std::function<void()>> &Afterwards);
  Entity suited(const Entity &Actual, const Symbol *Dummy,
                std::vector<std::function<void()>> &Afterwards);
  void enter(const Symbol &Procedure);
  void pass(const Symbol &Procedure, const Symbol *Dummy, const std::optional<Entity> &Actual,
            std::vector<Value> &Arguments, std::vector<std::function<void()>> &Afterwards);
  Entity resultStorage(const Symbol &Procedure, llvm::ArrayRef<std::optional<Entity>> Actuals);

  /// Gives names other meanings for as long as it lives.
  class Rebinding {
  public:
    explicit Rebinding(BodyLowering &Owner) : Bindings(Owner.Bindings) {}
    Rebinding(const Rebinding &) = delete;
    ~Rebinding() {
      for (auto &[Var, Before] : llvm::reverse(Hidden)) {
        Bindings.erase(Var);
        Bindings.insert(std::move(Before));
      }
    }
    void hide(const Symbol *Var) { Hidden.emplace_back(Var, Bindings.extract(Var)); }
    void bind(const Symbol *Var, Entity Meaning) {
      hide(Var);
      Bindings[Var] = std::move(Meaning);
    }

  private:
    std::map<const Symbol *, Entity> &Bindings;
    std::vector<std::pair<const Symbol *, std::map<const Symbol *, Entity>::node_type>> Hidden;
  };

  struct Frame {
    const Scope *Names;
    ir::Stmt *Prologue;
    std::map<const Symbol *, Entity> Arguments; ///< What each dummy argument is given.
  };
  /// A construct that `exit` or `cycle` may name.
  struct Target {
    const Stmt *Construct;
    std::string Stem; ///< Of its labels.
  };

  ModuleLowering &Unit;
  const RegionContext *Region;
  ir::Builder B;
  ir::Stmt *Current = nullptr;
  std::map<const Symbol *, Entity> Bindings;
  llvm::StringMap<Value> ImpliedIndices;
  std::deque<Frame> Frames;
  const Block *Code = nullptr; ///< All of the region or the procedure that is being lowered.

  std::vector<Target> Targets;
  llvm::StringSet<> UsedLabels;
  std::string LabelSuffix;      ///< Sets apart the labels of an inlined procedure.
  unsigned Names = 0;           ///< How many have been made up.
  std::function<void()> Return; ///< Null in a region's own statements.

  bool IsWide = false;        ///< Array operations in this region are parallel loops.
  unsigned ParallelDepth = 0; ///< The loops with directives around the current code.
  unsigned LoopDepth = 0;
  ir::Stmt *BeforeNest = nullptr; ///< The block that those loops are to be added to.
  std::vector<const Symbol *> NestCounters;
  unsigned TightLoops = 0; ///< How many more loops the current directive applies to.
  std::vector<const Symbol *> PrivatePointers; ///< The innermost of those loops is to declare them.
  bool Freezes = false;                        ///< Subscripts keep the values that they have now.
  const Expr *Assigned = nullptr;              ///< The array whose elements are being assigned.
};

} // namespace gangway::fortran
