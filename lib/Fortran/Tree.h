// A Fortran source file after name resolution and typing, free of Flang. For
//
//   real, allocatable :: a(:)
//   a(i) = 2 * x
//
// it has a Symbol for `a`, and an Assign statement whose Target is Subscripts(Name(a), i). Generic
// names are resolved, constants are folded, and conversions are explicit.
//
// Flang's headers take a minute to compile, so only the folder Flang sees them. This file is C++17,
// as they are.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gangway::fortran {

struct Expr;
struct Scope;
struct Stmt;
struct Symbol;

/// In the text that Flang has read. Both count from 1.
struct Position {
  unsigned Line = 0, Column = 0;
};

struct DerivedType {
  std::string Name;
  const DerivedType *Parent = nullptr;
  /// In order. If there is a Parent, the first is the component of that type.
  std::vector<const Symbol *> Components;
  bool HasBindings = false;   ///< It or an ancestor has type-bound or final procedures.
  bool HasParameters = false; ///< It is a parameterised type.
  bool IsAddress = false;     ///< It is `c_ptr` or `c_funptr`.
};

struct Type {
  enum class Category { None, Integer, Real, Complex, Logical, Character, Derived };

  Category What = Category::None;
  int Kind = 0;
  std::optional<int64_t> Length;        ///< Of a character type, if it is a constant.
  const DerivedType *Derived = nullptr; ///< Null for `class(*)` and `type(*)`.
  bool IsPolymorphic = false;

  bool is(Category Wanted) const { return What == Wanted; }
};

struct Bounds {
  const Expr *Lower = nullptr, *Upper = nullptr; ///< Null for `:` and `*`.
};

/// A variable, a named constant, a component or a procedure. All the names that `use` gives an
/// entity lead to one Symbol.
struct Symbol {
  enum class Form { Scalar, Explicit, AssumedShape, AssumedSize, Deferred, AssumedRank };

  std::string Name; ///< In lower case, as all names here are.
  Position Declared;
  const Scope *Owner = nullptr;
  Type Ty;
  Form Shape = Form::Scalar;
  std::vector<Bounds> Dimensions;
  const Expr *Initial = nullptr;  ///< The value of a named constant, or an initialiser.
  const Expr *Selector = nullptr; ///< Of a name from `associate` or `select type`.

  bool IsAllocatable = false, IsPointer = false, IsTarget = false, IsContiguous = false;
  bool IsDummy = false, IsOptional = false, IsValue = false, IsIntentIn = false;
  bool IsIntentOut = false, IsResult = false, IsConstant = false, IsSaved = false;
  bool IsVolatile = false, IsInNamelist = false, IsInDataStatement = false;
  bool SharesStorage = false; ///< By `equivalence`, or as a Cray pointee.
  std::optional<std::string> CommonBlock;
  bool IsBindC = false;
  std::string BindName;
  std::string Module; ///< The module that declares it, if one does.
  /// Its name in the object file, or that of its common block; empty if it has none.
  std::string LinkName;

  bool IsProcedure = false;
  bool HasInterface = false; ///< If not, nothing is known of Dummies and Result.
  bool IsElemental = false, IsPure = false, IsRecursive = false;
  bool IsModuleProcedure = false;
  std::vector<const Symbol *> Dummies; ///< Null for an alternate return.
  const Symbol *Result = nullptr;
  const Scope *Inside = nullptr;    ///< The scope of a procedure's definition or interface body.
  const Expr *Definition = nullptr; ///< Of a statement function.

  int rank() const { return static_cast<int>(Dimensions.size()); }
  /// Whether it is a pointer or is allocatable, and so may have no storage.
  bool isIndirect() const { return IsPointer || IsAllocatable; }
  /// Whether it is a statement function, or follows `contains` in a program or a procedure.
  bool isInternal() const;
};

struct Expr {
  enum class Kind {
    Integer,      ///< Value.
    Real,         ///< Number.
    Logical,      ///< Value.
    String,       ///< Text.
    Complex,      ///< {real part, imaginary part}.
    Array,        ///< {elements, arrays and implied loops}. A constant has a Shape.
    ImpliedDo,    ///< {first, last, step, values...}; Text names the index.
    ImpliedIndex, ///< Text.
    Structure,    ///< {a value for each of Components}.
    Name,         ///< Sym, which is called Text at this place.
    Component,    ///< {parent}; Sym.
    Subscripts,   ///< {array, a subscript or a Triplet for each dimension}.
    Triplet,      ///< {first, last, step}; the first two may be null.
    Part,         ///< {complex}; Value is 1 for the imaginary part.
    Substring,    ///< {string, first, last}; the last two may be null.
    Parentheses,  ///< {value}.
    Convert,      ///< {value}.
    Operation,    ///< Text, such as "+", "**", "<=" or ".and.", of one or two operands.
    Intrinsic,    ///< Text, with an operand or null for each of the intrinsic's arguments.
    Call,         ///< Sym, with an operand or null for each dummy argument.
    Null,         ///< `null()`
    Unsupported,  ///< Text says what it is: "a coindexed object".
  };

  Kind What = Kind::Unsupported;
  Type Ty;
  int Rank = 0;
  std::vector<const Expr *> Operands;
  const Symbol *Sym = nullptr;
  std::string Text;
  int64_t Value = 0;
  double Number = 0;
  std::vector<int64_t> Shape;
  std::vector<const Symbol *> Components;

  const Expr &operand(size_t Place = 0) const { return *Operands[Place]; }
};

using Block = std::vector<const Stmt *>;

/// `i = 1, n, 2` or `i = 1:n:2`.
struct LoopRange {
  const Expr *Counter = nullptr, *First = nullptr, *Last = nullptr, *Step = nullptr;
};

/// An arm of `if`, `where`, `select case` or another `select`.
struct Arm {
  const Expr *Condition = nullptr; ///< Null for `else`, and in a `select`.
  std::vector<Bounds> Cases;       ///< Empty for `case default`.
  const Scope *Names = nullptr;    ///< In `select type` and `select rank`.
  Block Body;
};

struct Stmt {
  enum class Kind {
    Assign,        ///< Target = Value.
    PointerAssign, ///< Target => Value, with Remapping.
    Call,          ///< Value.
    If,            ///< Arms.
    Where,         ///< Arms.
    SelectCase,    ///< Value, Arms.
    SelectOther,   ///< Arms.
    Do,            ///< Ranges[0], Body.
    DoWhile,       ///< Value, which is null for an endless loop; Body.
    DoConcurrent,  ///< Ranges, the mask in Value, Body, and the locality lists.
    Forall,        ///< Ranges, the mask in Value, Body.
    Block,         ///< Names, Body.
    Associate,     ///< Names, Body.
    Cycle,         ///< The construct called Name, or the innermost loop.
    Exit,          //
    Goto,          ///< To Labels[0].
    ComputedGoto,  ///< To the one of Labels that Value counts.
    ArithmeticIf,  ///< To one of three Labels, by the sign of Value.
    Continue,
    Return,
    Stop,       ///< Value is the code, if there is one.
    Print,      ///< Items, to standard output or error.
    Allocate,   ///< Items.
    Deallocate, ///< Items.
    Nullify,    ///< Items.
    Directive,  ///< Number, with the values of its clauses in Items.
    Other,
  };

  Kind What = Kind::Other;
  Position Begin, End; ///< Of its first and its last character, those of a construct's body too.
  std::string Text;    ///< Its first statement, in lower case and on one line.
  unsigned Label = 0;
  unsigned EndLabel = 0; ///< On a construct's `end`.
  unsigned DoLabel = 0;  ///< 10 in `do 10 i = 1, n`.
  std::string Name;
  const Expr *Target = nullptr, *Value = nullptr;
  std::vector<Bounds> Remapping;
  std::vector<const Expr *> Items;
  std::vector<LoopRange> Ranges;
  std::vector<Arm> Arms;
  Block Body;
  const Scope *Names = nullptr;
  std::vector<unsigned> Labels;
  unsigned Number = 0;
  bool IsOneStatement = false; ///< Of an If: it is `if (c) statement`.
  bool IsError = false;        ///< `error stop`, or output to standard error.

  struct Reduce {
    std::string Operator;
    const Expr *Variable;
  };
  std::vector<const Expr *> Locals, InitialisedLocals;
  std::vector<Reduce> Reductions;
};

struct Scope {
  enum class Kind { Module, Program, Procedure, Interface, Construct };

  Kind What = Kind::Construct;
  std::string Name;
  const Scope *Parent = nullptr;
  const Symbol *Own = nullptr; ///< Of a Procedure or an Interface.
  std::string Ancestor;        ///< Of a submodule: its module.
  Position Begin, End;
  std::map<std::string, const Symbol *> Symbols;
  std::map<std::string, std::vector<const Symbol *>> CommonBlocks;
  Block Body;
  Position BodyEnd; ///< Where `contains` or `end` begins; in a module too.
  unsigned EndLabel = 0;

  const Symbol *find(const std::string &Wanted) const {
    const auto Found = Symbols.find(Wanted);
    return Found != Symbols.end() ? Found->second : Parent ? Parent->find(Wanted) : nullptr;
  }
  /// What Var is called here, which `use` may have changed; nothing if it is hidden.
  std::optional<std::string> nameOf(const Symbol &Var) const {
    if (find(Var.Name) == &Var)
      return Var.Name;
    for (const Scope *Each = this; Each; Each = Each->Parent)
      for (const auto &[Written, Named] : Each->Symbols)
        if (Named == &Var && find(Written) == &Var)
          return Written;
    return std::nullopt;
  }
  /// The module, program or procedure that this is or lies in.
  const Scope &unit() const { return What == Kind::Construct && Parent ? Parent->unit() : *this; }
};

inline bool Symbol::isInternal() const {
  return Definition || (Inside && Inside->What == Scope::Kind::Procedure && Inside->Parent &&
                        Inside->Parent->What != Scope::Kind::Module);
}

struct Tree {
  struct Message {
    Position Where;
    std::string Text;
  };

  bool IsParsed = false;
  /// Flang refuses some programs that gfortran accepts, so an error matters only where it leaves an
  /// Unsupported expression in code that must be translated.
  std::vector<Message> Errors;

  // These own the nodes.
  std::deque<Scope> Scopes;
  std::deque<Symbol> Symbols;
  std::deque<DerivedType> Types;
  std::deque<Expr> Exprs;
  std::deque<Stmt> Stmts;
};

} // namespace gangway::fortran
