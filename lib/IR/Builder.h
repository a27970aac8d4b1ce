// Makes well-typed IR nodes. It folds what is trivially constant or redundant (`x + 0`, `x * 1`,
// `2 * 3`, `*&x`, `&*p`, a cast to the same type), on integers and pointers only.
#pragma once

#include "IR/Module.h"

namespace gangway::ir {

class Builder {
public:
  explicit Builder(Module &Owner, Location Where = {}) : M(Owner), Loc(Where) {}

  Module &M;
  Location Loc; ///< Given to every node.

  const Type *int32() const { return M.integerType(4, true); }
  const Type *uint32() const { return M.integerType(4, false); }
  const Type *int64() const { return M.integerType(8, true); }
  const Type *uint64() const { return M.integerType(8, false); }

  /// The type that C's integer promotions give.
  const Type *promoted(const Type *Ty) const;
  /// The real type that C's usual arithmetic conversions give.
  const Type *commonType(const Type *Left, const Type *Right) const;

  /// A Temporary variable.
  Variable *temporary(const llvm::Twine &Name, const Type *Ty) const;

  const Expr *integer(const Type *Ty, int64_t Value) const;
  const Expr *boolean(bool Value) const;
  const Expr *floating(const Type *Ty, double Value) const;
  const Expr *string(llvm::StringRef Text) const;
  const Expr *zero(const Type *Ty) const;
  const Expr *aggregate(const Type *Ty, llvm::ArrayRef<const Expr *> Parts) const;
  const Expr *functionAddress(const Function *Callee) const;

  const Expr *variable(const Variable *Var) const;
  const Expr *index(const Expr *Base, const Expr *Position) const;
  /// `Earlier + Value * Stride`, with MarksSubscript. All are signed 64-bit integers.
  const Expr *subscript(const Expr *Earlier, const Expr *Value, const Expr *Stride) const;
  const Expr *dereference(const Expr *Pointer) const;
  const Expr *member(const Expr *Object, unsigned FieldNumber) const;

  const Expr *load(const Expr *Object) const;
  const Expr *load(const Variable *Var) const;
  const Expr *addressOf(const Expr *Object) const;
  /// The address of an array's first element.
  const Expr *decay(const Expr *Array) const;
  const Expr *unary(Operator Op, const Expr *Operand) const;
  /// Applies C's usual arithmetic conversions, as explicit casts, where the operands need them.
  const Expr *binary(Operator Op, const Expr *Left, const Expr *Right) const;
  const Expr *conditional(const Expr *Condition, const Expr *Then, const Expr *Else) const;
  const Expr *cast(const Type *Ty, const Expr *Value) const;
  /// A plain assignment converts Value to the object's type.
  const Expr *assign(const Expr *Object, const Expr *Value, Operator Op = Operator::None) const;
  const Expr *call(const Function *Callee, llvm::ArrayRef<const Expr *> Arguments) const;
  /// Number is the constant parameter of the intrinsics that have one.
  const Expr *intrinsic(Intrinsic Which, const Type *Result,
                        llvm::ArrayRef<const Expr *> Arguments = {}, int64_t Number = 0) const;
  /// An intrinsic that reduces with Op.
  const Expr *intrinsic(Intrinsic Which, ReductionOperator Op, const Type *Result,
                        llvm::ArrayRef<const Expr *> Arguments, int64_t Number = 0) const;
  /// Node with other operands, folded again; Node itself if they are the same.
  const Expr *withOperands(const Expr &Node, llvm::ArrayRef<const Expr *> Operands) const;

  Stmt *block(llvm::ArrayRef<Stmt *> Children = {}) const;
  Stmt *declare(const Variable *Var, const Expr *Initial = nullptr) const;
  Stmt *evaluate(const Expr *Value) const;
  /// Bodies that are not Blocks are wrapped in one.
  Stmt *ifThen(const Expr *Condition, Stmt *Then, Stmt *Else = nullptr) const;
  Stmt *forLoop(Stmt *Init, const Expr *Condition, const Expr *Step, Stmt *Body) const;
  /// Break, Continue, or a Return with no value.
  Stmt *jump(StmtKind Kind) const;
  Stmt *returnValue(const Expr *Value) const;
  Stmt *comment(const llvm::Twine &Text) const;
};

} // namespace gangway::ir
