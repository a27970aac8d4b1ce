// One source file in the IR: its directives, and all that their device code reaches.
#pragma once

#include "IR/Construct.h"
#include <memory>

namespace gangway::ir {

struct Function {
  std::string Name; ///< The user's name, or a hint. Emit resolves clashes.
  /// The name that other files know it by: its host symbol. Set if IsExported or there is no Body.
  std::string Symbol;
  Location Loc;
  const Type *Result = nullptr;
  std::vector<const Variable *> Parameters;
  Stmt *Body = nullptr; ///< Null if another file defines it.
  /// The outermost level that its loops may use: stated by a routine directive, or else implied by
  /// its own loop directives and those of the functions that it calls.
  Level Parallelism = Level::Seq;
  unsigned GangDimension = 1;
  bool IsMethod = false;   ///< Its object is one of its first two parameters.
  bool IsRoutine = false;  ///< A routine directive names it.
  bool IsExported = false; ///< A routine with external linkage that is not inline.
  bool IsKernel = false;
  unsigned MaxThreads = 0; ///< A kernel's launch bound, if not 0.
  unsigned MinBlocks = 0;  ///< The bound's second part, if not 0.
  std::string Comment;     ///< Printed above it.
};

/// A variable with static storage that a function uses or a file-scope declare names. A region
/// captures the globals that it names itself, unless they are Resident.
struct Global {
  enum class Kind {
    Resident,   ///< Lives in the device image: a constant table, or a routine's static local.
    Create,     ///< This and the next three are the clauses of declare.
    Copyin,     //
    Deviceptr,  //
    Link,       //
    Undeclared, ///< Follows the present copy, or else the host's value at each launch.
  };

  const Variable *Var = nullptr;
  Kind Mode = Kind::Resident;
  const Expr *Initializer = nullptr; ///< Of a Resident one; null for zero.
  bool IsConst = false;
  /// Unless it is Resident, device code reaches it through a pointer of this name, which the
  /// runtime sets. The name is empty if no function uses the variable.
  std::string Slot;
  /// A declared section `p[lower:length]` of constant bounds, in bytes from the array's start.
  std::optional<std::pair<uint64_t, uint64_t>> Section;
};

struct LongDoubleRules {
  bool IsQuad = false; ///< The host's format is IEEE's of 128 bits, not x87's of 80.
  /// The user asked for it to be computed as double. It keeps its format in memory.
  bool AsDouble = false;
};

class Module {
public:
  Module();
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;
  ~Module();

  std::string File; ///< As given on the command line.
  /// Letters, digits and underscores; differs between the files of a program, and is the same
  /// every time that one file is compiled in one way.
  std::string Id;
  bool IsFortran = false; ///< Only what users read depends on this.
  std::deque<Site> Sites;
  std::vector<Function *> Functions; ///< Those that Emit prints, kernels included.
  std::deque<Global> Globals;
  /// The file uses a `may_alias` type or -fno-strict-aliasing, so a type says nothing of a place.
  bool TypesMayAlias = false;
  unsigned SafePointers = 0; ///< See SafePointers.h.
  LongDoubleRules LongDouble;
  /// As with -fcx-limited-range, complex products and quotients need not keep their infinities.
  bool HasLimitedComplexRange = false;

  /// What a directive starts with in the file's language.
  std::string sentinel() const { return IsFortran ? "!$acc " : "#pragma acc "; }
  const Global *findGlobal(const Variable *Var) const;

  const Type *voidType();
  const Type *boolType();
  const Type *integerType(unsigned Bytes, bool Signed); ///< 1, 2, 4, 8 or 16 bytes.
  const Type *floatType(unsigned Bytes);
  const Type *halfType();
  const Type *longDoubleType();
  const Type *complexType(const Type *Element);
  const Type *pointerType(const Type *Element);
  const Type *arrayType(const Type *Element, uint64_t Count);
  const Type *functionType(const Type *Result, llvm::ArrayRef<const Type *> Parameters);
  const Type *preludeType(PreludeType Which);
  /// The type of the value that loading an object of type Stored gives. That is Stored itself,
  /// except that a half gives a float, and that long double may be computed as double.
  const Type *valueType(const Type *Stored);
  /// A new, incomplete record for the caller to fill in. An array of it takes its size when it is
  /// made, so complete the record first.
  Type *createRecord(llvm::StringRef Name);

  /// These nodes live as long as the Module. A Function is not yet in Functions.
  const Expr *create(Expr Node);
  Stmt *create(Stmt Node);
  Variable *create(Variable Node);
  Function *create(Function Node);
  LoopClauses *create(LoopClauses Node);
  llvm::StringRef save(const llvm::Twine &Text);

private:
  struct Arena;
  std::unique_ptr<Arena> Nodes;
};

} // namespace gangway::ir
