// Lowers the code of one function or compute region.
//
// Lowering an expression returns an IR expression, and may first append statements to the current
// block: `x = norm(Vec(a, b));` becomes
//
//   Vec tmp; Vec_construct(&tmp, a, b); x = norm(&tmp);
//
// The lvalue that stands for a variable-length array is that of its first flat element.
#pragma once

#include "Frontend/Lower/Module.h"
#include "IR/Builder.h"
#include "IR/Walk.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway::lowering {

class CaptureList;

/// An object that is about to be initialised.
struct Destination {
  const ir::Expr *Object = nullptr; ///< An lvalue that is safe to use many times.
  bool Overlaps = false;            ///< Its tail padding may hold something else.
  bool Zeroed = false;
};

/// An item of a private clause whose copies need a constructor or a destructor.
struct PrivateObject {
  const clang::Expr *Named = nullptr;        ///< For a section, the array or the pointer.
  const clang::Expr *Construction = nullptr; ///< Null for an iterator, which its loop sets.
  /// The storage that the clause provides. Unset for a whole variable, which becomes a local one.
  std::optional<ir::PrivateItem> Storage;
  const ir::Expr *IsBuilt = nullptr; ///< A flag, if only the first iteration constructs Storage.
  const ir::Expr *Length = nullptr;  ///< Set for a vector that stands for a private array.
};

/// What stands before a loop.
struct LoopPrefix {
  const ir::LoopClauses *Acc = nullptr;
  std::optional<unsigned> Unroll;
};

class BodyLowering {
public:
  using Action = llvm::function_ref<void()>;
  using Producer = llvm::function_ref<const ir::Expr *()>;

  /// Captures is set for a region.
  BodyLowering(ModuleLowering &Unit, const CallChain *Chain, CaptureList *Captures = nullptr)
      : Unit(Unit), Context(Unit.Context), Types(Unit.Types), B(Unit.M), Chain(Chain),
        Captures(Captures) {}

  ModuleLowering &Unit;
  clang::ASTContext &Context;
  TypeLowering &Types;
  ir::Builder B;

  // Blocks, temporaries and lifetimes: Scopes.cpp.

  void error(clang::SourceLocation Loc, const llvm::Twine &Message);
  /// Reports an error and returns a stand-in of the type and value category of Source.
  const ir::Expr *refuse(const clang::Expr &Source, const llvm::Twine &Message);
  /// The same, for an expression of a type that only the host has.
  const ir::Expr *refuseHostType(const clang::Expr &Source);
  /// Gives Loc to the nodes that are made while the result lives.
  [[nodiscard]] llvm::SaveAndRestore<Location> at(clang::SourceLocation Loc);
  clang::SourceLocation here() const;
  void emit(ir::Stmt *Statement) { Current->Children.push_back(Statement); }
  /// Does nothing if Value is null or has no effect.
  void evaluate(const ir::Expr *Value);
  /// Collects what Fill emits in a new Block, which ends with the destructors of its variables.
  ir::Stmt *scope(Action Fill);
  /// A scope that is a whole function or region.
  ir::Stmt *lowerBody(Action Fill);
  const ir::Expr *temporary(const ir::Type *Ty, const llvm::Twine &Name,
                            llvm::function_ref<void(const ir::Expr *)> Initialize);
  /// Evaluates Value now, and returns an expression that gives the result any number of times.
  const ir::Expr *snapshot(const ir::Expr *Value, const llvm::Twine &Name = "tmp");
  /// The same lvalue, with its side effects done now.
  const ir::Expr *stable(const ir::Expr *Object);
  /// Destroys the temporaries that Make creates, once its result is safe.
  const ir::Expr *fullExpression(Producer Make);
  /// Ends the kernel with a message that gives the current file and line.
  const ir::Expr *stop(const ir::Expr *Message);

  // Statements: Statements.cpp and Loops.cpp.

  void statement(const clang::Stmt *Source);
  /// Looks through `#pragma unroll`. Returns false, and does nothing, unless Source is a for loop.
  bool forLoop(const clang::Stmt &Source, LoopPrefix Prefix);

  // Private objects: Privates.cpp.

  /// Constructs Privates in the current scope, and runs Fill with their names bound to them.
  void withPrivates(llvm::ArrayRef<PrivateObject> Privates, Action Fill);
  /// Runs Fill, which lowers a loop, so that each run of LoopBody has Privates of its own.
  void withPrivatesIn(const clang::Stmt &LoopBody, llvm::ArrayRef<PrivateObject> Privates,
                      Action Fill);

  /// The size of a vector that isFixedScratchVector accepts.
  const ir::Expr *sizeOfVector(const clang::Expr &Named);

  // Values: Values.cpp and Operators.cpp.

  /// Loads an lvalue. Null if the type is void.
  const ir::Expr *value(const clang::Expr *Source);
  const ir::Expr *condition(const clang::Expr *Source);
  void discard(const clang::Expr *Source);
  /// Like a cast, but also between real and complex values.
  const ir::Expr *convert(const ir::Type *Ty, const ir::Expr *Value);
  const ir::Expr *complexPart(const ir::Expr *Value, unsigned Part);
  /// What `++` adds to an object of type Ty.
  const ir::Expr *unitStep(clang::QualType Ty);
  /// Turns a number of Element objects into a number of flat elements.
  const ir::Expr *scale(const ir::Expr *Count, clang::QualType Element);

  // Objects: LValues.cpp.

  /// Puts a value that is no lvalue in a temporary.
  const ir::Expr *lvalue(const clang::Expr *Source);
  /// The number of flat elements in an object of type Ty: 1 unless its length is variable.
  const ir::Expr *flatCount(clang::QualType Ty);
  /// The length of an array's first dimension; null if it has none.
  const ir::Expr *extent(const clang::ArrayType &Array);

  // Functions: Functions.cpp.

  void lowerFunction(const clang::FunctionDecl &Source, ir::Function &Target);

private:
  /// An object to destroy at the end of its scope or full expression.
  struct Cleanup {
    const ir::Expr *Object = nullptr;
    clang::QualType Ty;
    const ir::Expr *IsAlive = nullptr; ///< A flag, if only some paths construct the object.
  };
  /// A loop or a switch.
  struct JumpTarget {
    bool IsLoop = false;
    size_t BreakDepth = 0; ///< The size of Cleanups where the jump lands.
    size_t ContinueDepth = 0;
    std::string ContinueLabel; ///< Set if statements lie between the body and the next iteration.
    bool UsesLabel = false;
  };
  struct Label {
    std::string Name;
    std::optional<size_t> Depth; ///< Known once the label has been seen.
  };
  struct PendingGoto {
    const clang::GotoStmt *Source = nullptr;
    ir::Stmt *Jump = nullptr;
    std::vector<Cleanup> Alive;
  };
  /// An expression, and the statements that must run before it.
  struct Fragment {
    ir::Stmt *Before = nullptr;
    const ir::Expr *Value = nullptr;

    bool isPlain() const { return Before->Children.empty(); }
  };
  struct LoopParts {
    const clang::DeclStmt *ConditionVariable = nullptr;
    const clang::Expr *Condition = nullptr;
    const clang::Expr *Step = nullptr;
    const clang::DeclStmt *Element = nullptr; ///< Of a range-based loop.
    const clang::Stmt *Body = nullptr;
  };

  // Scopes.cpp.
  ir::Stmt *collect(Action Fill);
  void append(const ir::Stmt &Block);
  Fragment fragment(Producer Make);
  /// A fragment that runs only on some paths, or many times, but whose temporaries outlive it.
  Fragment branch(Producer Make);
  Fragment repeated(Producer Make);
  /// Makes Second, and sees to it that the statements that it needs run after First.
  const ir::Expr *after(const ir::Expr *&First, Producer Second);
  void define(const ir::Variable *Var, Action Initialize);
  void destroyLater(std::vector<Cleanup> &List, const ir::Expr *Object, clang::QualType Ty);
  void runCleanups(llvm::ArrayRef<Cleanup> List, size_t Depth, const ir::Expr *Spared = nullptr);
  void repeat(const ir::Expr *First, const ir::Expr *Limit,
              llvm::function_ref<void(const ir::Expr *)> Each);
  void resolveGotos();
  void separateBypassedInitializers(ir::Stmt &Block);

  // Statements.cpp.
  ir::Stmt *nested(const clang::Stmt *Source);
  void declaration(const clang::Decl &Source);
  void localVariable(const clang::VarDecl &Var);
  void localReference(const clang::VarDecl &Var);
  ir::Variable *createVariable(const clang::VarDecl &Var, const ir::Type *Ty);
  void scopeIfNeeded(bool Needed, Action Fill);
  void ifStatement(const clang::IfStmt &Source);
  void switchStatement(const clang::SwitchStmt &Source);
  void caseLabel(const clang::SwitchCase &Source);
  void returnStatement(const clang::ReturnStmt &Source);
  void loopJump(const clang::LoopControlStmt &Source);
  void gotoStatement(const clang::GotoStmt &Source);
  void placeLabel(const clang::LabelStmt &Source);
  Label &label(const clang::LabelDecl *Source);
  std::string uniqueLabel(llvm::StringRef Hint);
  ir::Stmt *marker(ir::StmtKind Kind, llvm::StringRef Text = {});

  // Loops.cpp.
  bool anyLoop(const clang::Stmt &Source);
  void loop(Action Start, const LoopParts &Parts, const LoopPrefix &Prefix);
  void doLoop(const clang::DoStmt &Source);
  void loopBody(const LoopParts &Parts, size_t BreakDepth, bool HasTail);
  ir::Stmt *extractCounterStart(ir::Stmt &Start, const ir::Expr *Step);

  // Values.cpp.
  const ir::Expr *computeValue(const clang::Expr &Source);
  const ir::Expr *foldedValue(const clang::Expr &Source);
  const ir::Expr *castValue(const clang::CastExpr &Source);
  const ir::Expr *sizeValue(const clang::UnaryExprOrTypeTraitExpr &Source);
  const ir::Expr *offsetValue(const clang::OffsetOfExpr &Source);
  const ir::Expr *basePointer(const clang::CastExpr &Source);
  const ir::Expr *load(const ir::Expr *Object, clang::QualType Ty);
  /// Runs the statements of `({ ... })`, and gives its last expression to Finish.
  void statementExpression(const clang::StmtExpr &Source,
                           llvm::function_ref<void(const clang::Expr *)> Finish);

  // Operators.cpp.
  const ir::Expr *unaryValue(const clang::UnaryOperator &Source);
  /// An operand of arithmetic. As on the host, a step in _Float16 keeps the precision of a float.
  const ir::Expr *unrounded(const clang::Expr *Source);
  const ir::Expr *roundToHalf(const ir::Expr *Value);
  const ir::Expr *binaryValue(const clang::BinaryOperator &Source);
  /// Under -fwrapv, the unsigned value of a signed operand with which Op could overflow.
  const ir::Expr *wrapping(ir::Operator Op, const ir::Expr *Operand);
  const ir::Expr *pointerArithmetic(const clang::BinaryOperator &Source);
  const ir::Expr *logical(const clang::BinaryOperator &Source);
  /// An assignment, `++` or `--`. Sets *Target, if asked, to the object that it changes.
  const ir::Expr *modification(const clang::Expr &Source, const ir::Expr **Target = nullptr);
  const ir::Expr *update(const ir::Expr *Object, clang::QualType Ty, ir::Operator Op,
                         const ir::Expr *Value, bool YieldsOld);
  /// Lowers `?:`, with Arm for either side. Ty is null if the arms yield nothing.
  const ir::Expr *choose(const clang::AbstractConditionalOperator &Source, const ir::Type *Ty,
                         llvm::function_ref<const ir::Expr *(const clang::Expr *)> Arm);
  void threeWayComparison(const ir::Expr *Result, const clang::BinaryOperator &Source);
  void bindOpaque(const clang::OpaqueValueExpr &Opaque);

  // LValues.cpp.
  const ir::Expr *computeLValue(const clang::Expr &Source);
  const ir::Expr *namedObject(const clang::ValueDecl &Named, const clang::Expr &Use);
  const ir::Expr *memberObject(const clang::MemberExpr &Source);
  const ir::Expr *castObject(const clang::CastExpr &Source);
  const ir::Expr *binaryObject(const clang::BinaryOperator &Source);
  const ir::Expr *stringObject(const clang::StringLiteral &Source);
  const ir::Expr *materialize(const clang::Expr &Source, bool UntilEndOfScope = false);
  /// The pointer that stands for a reference of type Reference, bound to Source.
  const ir::Expr *bindReference(const clang::Expr *Source, clang::QualType Reference);
  const ir::Expr *readOnlyIfConst(const ir::Expr *Pointer, clang::QualType Pointee);
  const ir::Expr *thisPointer(const clang::Expr &Use);
  const ir::Expr *element(const ir::Expr *Pointer, const ir::Expr *Position);
  /// The storage of Member, whose class begins BaseOffset bytes into Object.
  const ir::Expr *field(const ir::Expr *Object, const clang::FieldDecl &Member,
                        int64_t BaseOffset = 0);
  const ir::Expr *displace(const ir::Expr *Pointer, const ir::Expr *Bytes, const ir::Type *Pointee);
  const ir::Expr *objectAt(const ir::Expr *Object, int64_t Bytes, const ir::Type *Ty);
  const ir::Expr *baseObject(const ir::Expr *Object, const clang::CXXRecordDecl &Class,
                             const clang::CXXRecordDecl &Base);
  int64_t baseOffset(const clang::CastExpr &Source);
  int64_t baseOffset(const clang::CXXRecordDecl &Class, const clang::CXXBaseSpecifier &Base);
  void defineExtent(const clang::VariableArrayType &Array, const ir::Expr *Length);
  /// Evaluates the extents that Ty is the first to spell.
  void bindExtents(clang::QualType Ty);

  // Initializers.cpp.
  void initialize(Destination Place, const clang::Expr *Source);
  void initializeField(Destination Whole, const clang::FieldDecl &Member,
                       const clang::Expr *Source);
  void initializeFromList(Destination Place, const clang::Expr &Source);
  void initializeElements(Destination First, const ir::Expr *Count, const clang::Expr &Source);
  void initializeRecord(Destination Place, const clang::Expr &Source);
  void initializeInitializerList(Destination Place, const clang::CXXStdInitializerListExpr &Source);
  void store(Destination Place, clang::QualType Ty, const ir::Expr *Value);
  /// Zeroes Object by its declaration, if it is a variable that has only just been declared.
  bool zeroDeclaration(const ir::Expr *Object);
  void zeroFill(Destination Place, clang::QualType Ty);
  /// Finishes a zero-filled object: a null pointer to a data member is -1.
  void nullMemberPointers(const ir::Expr *Object, clang::QualType Ty);
  /// These take arrays too. A null From means zeros.
  void copyObject(const ir::Expr *To, const ir::Expr *From);
  void copyBytes(const ir::Expr *To, const ir::Expr *From, uint64_t Bytes);
  void copyWithoutTail(const ir::Expr *To, const ir::Expr *From, clang::QualType Ty);

  // Objects.cpp.
  void construct(Destination Place, const clang::CXXConstructExpr &Source, clang::QualType Ty);
  void destroy(const ir::Expr *Object, clang::QualType Ty);
  /// Visits Count objects from First on or, if they are arrays, their elements.
  void forEachInnermost(const ir::Expr *First, const ir::Expr *Count,
                        llvm::function_ref<void(const ir::Expr *)> Visit, bool Backwards = false);
  void destroyElements(const ir::Expr *First, const ir::Expr *Count, clang::QualType Element);
  const ir::Expr *newExpression(const clang::CXXNewExpr &Source);
  const ir::Expr *allocate(const clang::CXXNewExpr &Source, const ir::Expr *Bytes);
  void deleteExpression(const clang::CXXDeleteExpr &Source);
  void deallocate(const clang::CXXDeleteExpr &Source, const ir::Expr *Storage,
                  const ir::Expr *Bytes);
  const ir::Expr *cookieOf(const ir::Expr *Elements);

  // Privates.cpp.
  void constructInPlace(const PrivateObject &Private);
  /// Makes the variable Vector hold a new local array of Length elements.
  void giveElements(const ir::Expr *Vector, const ir::Expr *Length);

  // Calls.cpp.
  using Arguments = llvm::SmallVector<const ir::Expr *, 8>;
  /// Yields a pointer where the source yields a reference, and null if nothing is left to
  /// evaluate. Result is the object to build if the value is returned through a pointer.
  const ir::Expr *call(const clang::CallExpr &Source, const ir::Expr *Result = nullptr);
  const ir::Expr *methodCall(const clang::CallExpr &Source, const clang::CXXMethodDecl &Method,
                             Arguments Lowered);
  const ir::Expr *indirectCall(const clang::CallExpr &Source, Arguments Lowered);
  const ir::Expr *trivialAssignment(const clang::Expr &Target, const clang::Expr &Value,
                                    clang::QualType Ty);
  const clang::CXXMethodDecl *devirtualize(const clang::CXXMethodDecl &Method,
                                           const clang::Expr &Object, const ir::Expr *&Self);
  void lowerArguments(const clang::FunctionProtoType *Prototype,
                      llvm::ArrayRef<const clang::Expr *> Sources, Arguments &Lowered,
                      bool InOrder = false);
  bool checkCallable(const clang::FunctionDecl &Callee, clang::SourceLocation Loc);
  const ir::Expr *callFunction(const clang::FunctionDecl &Callee, Arguments Lowered);
  const ir::Expr *functionObject(const clang::FunctionDecl &Function, const clang::Expr &Use);
  const ir::Expr *failedCall(const clang::CallExpr &Source);
  /// The address of the object of `object.f()` or `object->f()`.
  const ir::Expr *selfPointer(const clang::Expr &Object);

  // Functions.cpp.
  void bindParameters(const clang::FunctionDecl &Source, const ir::Function &Target);
  void bindLambdaCaptures(const clang::CXXMethodDecl &Operator);
  void constructMembers(const clang::CXXConstructorDecl &Constructor);
  void destroyMembersLater(const clang::CXXRecordDecl &Class);
  void forwardToLambda(const clang::CXXMethodDecl &Invoker);

  const CallChain *Chain;
  CaptureList *Captures;
  const clang::FunctionDecl *Function = nullptr; ///< Null in a region.
  const ir::Expr *This = nullptr;
  const ir::Expr *ResultObject = nullptr; ///< Set if the function returns through a pointer.
  Arguments OwnArguments;                 ///< The function's parameters after `result` and `self`.

  ir::Stmt *Current = nullptr;
  ir::Stmt *TemporaryHome = nullptr; ///< Where temporaries are declared, if not in Current.
  bool InBranch = false;
  bool IsInLoopStep =
      false; ///< A counter keeps its type even under -fwrapv, so that it can be counted.

  /// The lvalue that each name stands for.
  llvm::DenseMap<const clang::Decl *, const ir::Expr *> Objects;
  /// Keyed by the expression between the brackets.
  llvm::DenseMap<const clang::Expr *, const ir::Variable *> Extents;
  llvm::DenseMap<const clang::OpaqueValueExpr *, const ir::Expr *> Opaques;
  const ir::Expr *ArrayPosition = nullptr; ///< Of the array copy that is being lowered.

  /// The private objects that begin their lives at the top of a loop's body.
  llvm::DenseMap<const clang::Stmt *, llvm::ArrayRef<PrivateObject>> BodyPrivates;

  std::vector<Cleanup> Cleanups;
  std::vector<Cleanup> Temporaries;
  std::vector<JumpTarget> Targets;
  llvm::DenseMap<const clang::LabelDecl *, Label> Labels;
  llvm::StringSet<> LabelNames;
  std::vector<PendingGoto> Gotos;
};

/// Skips the nodes that mean the same as their operand, such as parentheses.
const clang::Expr &unwrap(const clang::Expr *Source);
/// Whether Source gives a record or an array its value part by part.
bool isBuiltInPlace(const clang::Expr &Source);
/// The value that Statement gives to the whole of Var, if that is all it does.
const ir::Expr *assignedValue(const ir::Stmt &Statement, const ir::Variable *Var);
bool mentions(const ir::Stmt &Code, const ir::Variable *Var);
/// The IR's operator for an arithmetic, comparison or compound assignment operator.
ir::Operator operatorFor(clang::BinaryOperatorKind Kind);

} // namespace gangway::lowering
