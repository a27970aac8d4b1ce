#include "IR/Builder.h"
#include "IR/Fold.h"
#include "IR/Intrinsics.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"
#include <limits>

namespace gangway::ir {
namespace {

Expr node(const Builder &B, ExprKind Kind, const Type *Ty,
          llvm::ArrayRef<const Expr *> Operands = {}, Operator Op = Operator::None) {
  Expr Node{.Kind = Kind, .Ty = Ty, .Loc = B.Loc, .Op = Op};
  Node.Operands.assign(Operands.begin(), Operands.end());
  return Node;
}

const Expr *make(const Builder &B, ExprKind Kind, const Type *Ty,
                 llvm::ArrayRef<const Expr *> Operands = {}, Operator Op = Operator::None) {
  return B.M.create(node(B, Kind, Ty, Operands, Op));
}

Stmt *asBlock(const Builder &B, Stmt *Body) {
  if (!Body)
    return B.block();
  return Body->Kind == StmtKind::Block ? Body : B.block({Body});
}

bool isComplex(const Type *Ty) { return Ty->Kind == TypeKind::Complex; }

/// Whether Right leaves the left operand of Op as it is.
bool isRightIdentity(Operator Op, const Expr &Right) {
  if (Op == Operator::Multiply || Op == Operator::Divide)
    return constantValue(Right) == 1;
  bool ZeroIsNeutral =
      precedence(Op) == Precedence::Sum || isShift(Op) || Op == Operator::Or || Op == Operator::Xor;
  return ZeroIsNeutral && constantValue(Right) == 0;
}

const Expr *integerBinary(const Builder &B, Operator Op, const Expr *Left, const Expr *Right) {
  const Type *Ty = isComparison(Op) ? B.M.boolType() : Left->Ty;
  std::optional<int64_t> L = constantValue(*Left), R = constantValue(*Right);
  if (L && R)
    if (std::optional<int64_t> Result = foldIntegers(Op, *Left->Ty, *L, *R))
      return B.integer(Ty, *Result);
  if (isRightIdentity(Op, *Right))
    return Left;
  if ((Op == Operator::Add || Op == Operator::Multiply) && isRightIdentity(Op, *Left))
    return Right;
  return make(B, ExprKind::Binary, Ty, {Left, Right}, Op);
}

const Expr *pointerBinary(const Builder &B, Operator Op, const Expr *Left, const Expr *Right) {
  if (isComparison(Op)) {
    const Type *Ty = Left->Ty->isPointer() && Left->Kind != ExprKind::Zero ? Left->Ty
                     : Right->Ty->isPointer()                              ? Right->Ty
                                                                           : Left->Ty;
    return make(B, ExprKind::Binary, B.M.boolType(), {B.cast(Ty, Left), B.cast(Ty, Right)}, Op);
  }
  if (!Left->Ty->isPointer())
    std::swap(Left, Right);
  if (Right->Ty->isPointer())
    return make(B, ExprKind::Binary, B.int64(), {Left, B.cast(Left->Ty, Right)}, Op);
  if (isRightIdentity(Op, *Right))
    return Left;
  return make(B, ExprKind::Binary, Left->Ty, {Left, Right}, Op);
}

const Expr *logicalBinary(const Builder &B, Operator Op, const Expr *Left, const Expr *Right) {
  Left = B.cast(B.M.boolType(), Left);
  Right = B.cast(B.M.boolType(), Right);
  int64_t Neutral = Op == Operator::LogicalAnd;
  if (std::optional<int64_t> Known = constantValue(*Left))
    return *Known == Neutral ? Right : Left;
  if (constantValue(*Right) == Neutral)
    return Left;
  return make(B, ExprKind::Binary, Left->Ty, {Left, Right}, Op);
}

const Expr *castInteger(const Builder &B, const Type *Ty, const Type *From, int64_t Value) {
  bool IsHuge = !From->Signed && Value < 0;
  // A 128-bit constant is extended by its own signedness, which must then give the same bits.
  if (Ty->isInteger() && (Ty->Size <= 8 || Value >= 0 || Ty->Signed == From->Signed))
    return B.integer(Ty, Value);
  if (Ty->isPointer() && Value == 0)
    return B.zero(Ty);
  if (Ty->Kind == TypeKind::Float && !IsHuge && llvm::isInt<24>(Value))
    return B.floating(Ty, static_cast<double>(Value));
  return nullptr;
}

/// Whether converting Inner's operand straight to Ty gives what converting Inner does.
bool isRedundantStep(const Type *Ty, const Expr &Inner) {
  const Type *From = Inner.operand().Ty;
  if (Ty->isPointer() && Inner.Ty->isPointer() && From->isPointer())
    return true;
  return Ty->isInteger() && Inner.Ty->isInteger() && From->isInteger() &&
         holdsAllOf(*Inner.Ty, *From);
}

} // namespace

const Type *Builder::promoted(const Type *Ty) const {
  return Ty->isInteger() && Ty->Size < 4 ? int32() : Ty;
}

const Type *Builder::commonType(const Type *Left, const Type *Right) const {
  Left = promoted(M.valueType(isComplex(Left) ? Left->Element : Left));
  Right = promoted(M.valueType(isComplex(Right) ? Right->Element : Right));
  if (Left->isFloating() != Right->isFloating())
    return Left->isFloating() ? Left : Right;
  if (Left->Size != Right->Size)
    return Left->Size > Right->Size ? Left : Right;
  return Left->Signed ? Right : Left;
}

Variable *Builder::temporary(const llvm::Twine &Name, const Type *Ty) const {
  return M.create(Variable{.Name = Name.str(), .Ty = Ty, .Loc = Loc, .Temporary = true});
}

const Expr *Builder::integer(const Type *Ty, int64_t Value) const {
  if (!Ty->isInteger())
    return Ty->Kind == TypeKind::Float ? floating(Ty, static_cast<double>(Value))
                                       : cast(Ty, integer(int64(), Value));
  Expr Node = node(*this, ExprKind::Integer, Ty);
  Node.Value = wrap(*Ty, Value);
  return M.create(std::move(Node));
}

const Expr *Builder::boolean(bool Value) const { return integer(M.boolType(), Value); }

const Expr *Builder::floating(const Type *Ty, double Value) const {
  Expr Node = node(*this, ExprKind::Float, M.valueType(Ty));
  Node.Real = Ty->Size == 4 ? static_cast<float>(Value) : Value;
  return M.create(std::move(Node));
}

const Expr *Builder::string(llvm::StringRef Text) const {
  bool Signed = std::numeric_limits<char>::is_signed;
  Expr Node = node(*this, ExprKind::String, M.pointerType(M.integerType(1, Signed)));
  Node.Text = M.save(Text);
  return M.create(std::move(Node));
}

const Expr *Builder::zero(const Type *Ty) const {
  if (Ty->isInteger())
    return integer(Ty, 0);
  if (Ty->isFloating())
    return floating(Ty, 0);
  return make(*this, ExprKind::Zero, M.valueType(Ty));
}

const Expr *Builder::aggregate(const Type *Ty, llvm::ArrayRef<const Expr *> Parts) const {
  return make(*this, ExprKind::Aggregate, Ty, Parts);
}

const Expr *Builder::functionAddress(const Function *Callee) const {
  llvm::SmallVector<const Type *> Parameters;
  for (const Variable *Parameter : Callee->Parameters)
    Parameters.push_back(Parameter->Ty);
  Expr Node = node(*this, ExprKind::FunctionAddress,
                   M.pointerType(M.functionType(Callee->Result, Parameters)));
  Node.Callee = Callee;
  return M.create(std::move(Node));
}

const Expr *Builder::variable(const Variable *Var) const {
  Expr Node = node(*this, ExprKind::Variable, Var->Ty);
  Node.Var = Var;
  return M.create(std::move(Node));
}

const Expr *Builder::index(const Expr *Base, const Expr *Position) const {
  if (Base->Kind == ExprKind::AddressOf && Base->Ty->Element == Base->operand().Ty) {
    const Expr &Object = Base->operand();
    if (constantValue(*Position) == 0)
      return &Object;
    if (Object.Kind == ExprKind::Index && constantValue(Object.operand(1)) == 0)
      Base = &Object.operand();
  }
  return make(*this, ExprKind::Index, Base->Ty->Element, {Base, Position});
}

const Expr *Builder::dereference(const Expr *Pointer) const {
  if (Pointer->Kind == ExprKind::AddressOf && Pointer->Ty->Element == Pointer->operand().Ty)
    return &Pointer->operand();
  if (Pointer->Kind == ExprKind::Binary && Pointer->Op == Operator::Add)
    return index(&Pointer->operand(), &Pointer->operand(1));
  return make(*this, ExprKind::Dereference, Pointer->Ty->Element, {Pointer});
}

const Expr *Builder::member(const Expr *Object, unsigned FieldNumber) const {
  assert(FieldNumber < Object->Ty->Fields.size() && "no such field");
  Expr Node = node(*this, ExprKind::Member, Object->Ty->Fields[FieldNumber].Ty, {Object});
  Node.Value = FieldNumber;
  return M.create(std::move(Node));
}

const Expr *Builder::load(const Expr *Object) const {
  return make(*this, ExprKind::Load, M.valueType(Object->Ty), {Object});
}

const Expr *Builder::load(const Variable *Var) const { return load(variable(Var)); }

const Expr *Builder::addressOf(const Expr *Object) const {
  bool IsFirstElement = Object->Kind == ExprKind::Index && Object->operand().Ty->isPointer() &&
                        constantValue(Object->operand(1)) == 0;
  if (Object->Kind == ExprKind::Dereference || IsFirstElement)
    return &Object->operand();
  return make(*this, ExprKind::AddressOf, M.pointerType(Object->Ty), {Object});
}

const Expr *Builder::decay(const Expr *Array) const {
  return addressOf(index(Array, integer(int32(), 0)));
}

const Expr *Builder::unary(Operator Op, const Expr *Operand) const {
  Operand = cast(Op == Operator::Not ? M.boolType() : promoted(Operand->Ty), Operand);
  if (Operand->Kind == ExprKind::Integer && Operand->Ty->Size <= 8) {
    auto Bits = static_cast<uint64_t>(Operand->Value);
    Bits = Op == Operator::Not ? Bits ^ 1 : Op == Operator::Negate ? -Bits : ~Bits;
    return integer(Operand->Ty, static_cast<int64_t>(Bits));
  }
  if (Op == Operator::Not && Operand->Kind == ExprKind::Unary && Operand->Op == Op)
    return &Operand->operand();
  return make(*this, ExprKind::Unary, Operand->Ty, {Operand}, Op);
}

const Expr *Builder::binary(Operator Op, const Expr *Left, const Expr *Right) const {
  if (Op == Operator::Comma)
    return hasEffects(*Left) ? make(*this, ExprKind::Binary, Right->Ty, {Left, Right}, Op) : Right;
  if (Op == Operator::LogicalAnd || Op == Operator::LogicalOr)
    return logicalBinary(*this, Op, Left, Right);
  if (Left->Ty->isPointer() || Right->Ty->isPointer())
    return pointerBinary(*this, Op, Left, Right);
  if (isShift(Op))
    return integerBinary(*this, Op, cast(promoted(Left->Ty), Left),
                         cast(promoted(Right->Ty), Right));

  const Type *Real = commonType(Left->Ty, Right->Ty);
  Left = cast(isComplex(Left->Ty) ? M.complexType(Real) : Real, Left);
  Right = cast(isComplex(Right->Ty) ? M.complexType(Real) : Real, Right);
  const Type *Ty = isComplex(Left->Ty) ? Left->Ty : Right->Ty;
  if (Ty->isInteger())
    return integerBinary(*this, Op, Left, Right);
  return make(*this, ExprKind::Binary, isComparison(Op) ? M.boolType() : Ty, {Left, Right}, Op);
}

const Expr *Builder::conditional(const Expr *Condition, const Expr *Then, const Expr *Else) const {
  Condition = cast(M.boolType(), Condition);
  const Type *Ty = Then->Ty;
  if (Else->Ty->Kind == TypeKind::Void || (Else->Ty->isPointer() && !Ty->isPointer())) {
    Ty = Else->Ty;
  } else if (Ty != Else->Ty && Ty->isScalar() && !Ty->isPointer()) {
    const Type *Real = commonType(Ty, Else->Ty);
    Ty = isComplex(Ty) || isComplex(Else->Ty) ? M.complexType(Real) : Real;
  }
  Then = cast(Ty, Then);
  Else = cast(Ty, Else);
  if (std::optional<int64_t> Known = constantValue(*Condition))
    return *Known ? Then : Else;
  return make(*this, ExprKind::Conditional, Ty, {Condition, Then, Else});
}

const Expr *Builder::cast(const Type *Ty, const Expr *Value) const {
  Ty = M.valueType(Ty);
  if (Value->Ty == Ty)
    return Value;
  if (Value->Kind == ExprKind::Integer)
    if (const Expr *Folded = castInteger(*this, Ty, Value->Ty, Value->Value))
      return Folded;
  if (Value->Kind == ExprKind::Zero && Value->Ty->isPointer() && Ty->isScalar())
    return zero(Ty);
  if (Value->Kind == ExprKind::Cast && isRedundantStep(Ty, *Value))
    return cast(Ty, &Value->operand());
  return make(*this, ExprKind::Cast, Ty, {Value});
}

const Expr *Builder::assign(const Expr *Object, const Expr *Value, Operator Op) const {
  const Type *Ty = M.valueType(Object->Ty);
  return make(*this, ExprKind::Assign, Ty, {Object, Op == Operator::None ? cast(Ty, Value) : Value},
              Op);
}

const Expr *Builder::call(const Function *Callee, llvm::ArrayRef<const Expr *> Arguments) const {
  Expr Node = node(*this, ExprKind::Call, M.valueType(Callee->Result), Arguments);
  Node.Callee = Callee;
  for (auto [Argument, Parameter] : llvm::zip(Node.Operands, Callee->Parameters))
    Argument = cast(Parameter->Ty, Argument);
  return M.create(std::move(Node));
}

const Expr *Builder::intrinsic(Intrinsic Which, const Type *Result,
                               llvm::ArrayRef<const Expr *> Arguments, int64_t Number) const {
  return intrinsic(Which, ReductionOperator::Add, Result, Arguments, Number);
}

const Expr *Builder::intrinsic(Intrinsic Which, ReductionOperator Op, const Type *Result,
                               llvm::ArrayRef<const Expr *> Arguments, int64_t Number) const {
  Expr Node = node(*this, isRegister(Which) ? ExprKind::BuiltinValue : ExprKind::Builtin, Result,
                   Arguments);
  Node.Which = Which;
  Node.Does = effectOf(Which);
  Node.Combines = Op;
  Node.Value = Number;
  return M.create(std::move(Node));
}

const Expr *Builder::subscript(const Expr *Earlier, const Expr *Value, const Expr *Stride) const {
  const auto Marked = [&](Operator Op, const Expr *Left, const Expr *Right) {
    return M.create(Expr{.Kind = ExprKind::Binary,
                         .Ty = int64(),
                         .Loc = Loc,
                         .Operands = {Left, Right},
                         .Op = Op,
                         .MarksSubscript = true});
  };
  return Marked(Operator::Add, Earlier, Marked(Operator::Multiply, Value, Stride));
}

const Expr *Builder::withOperands(const Expr &Node, llvm::ArrayRef<const Expr *> Operands) const {
  if (llvm::equal(Node.Operands, Operands))
    return &Node;
  Builder B(M, Node.Loc);
  Expr Copy = Node;
  Copy.Operands.assign(Operands.begin(), Operands.end());
  if ((Node.MarksSubscript && Operands[0]->Ty == Operands[1]->Ty && Operands[0]->Ty == Node.Ty) ||
      ((!Node.Written.empty() || Node.Fits) && Operands[0]->Ty == Node.operand().Ty))
    return M.create(std::move(Copy));
  switch (Node.Kind) {
  case ExprKind::Index:
    return B.index(Operands[0], Operands[1]);
  case ExprKind::Dereference:
    return B.dereference(Operands[0]);
  case ExprKind::Member:
    return B.member(Operands[0], Node.Value);
  case ExprKind::AddressOf: {
    const Expr *Address = B.addressOf(Operands[0]);
    if (Address->Kind != ExprKind::AddressOf || &Address->operand() != Operands[0])
      return Address;
    Copy.Ty = Address->Ty;
    return M.create(std::move(Copy));
  }
  case ExprKind::Unary:
    return B.cast(Node.Ty, B.unary(Node.Op, Operands[0]));
  case ExprKind::Binary: {
    const Expr *Result = B.binary(Node.Op, Operands[0], Operands[1]);
    return Node.Op == Operator::Comma ? Result : B.cast(Node.Ty, Result);
  }
  case ExprKind::Conditional:
    return B.conditional(Operands[0], Operands[1], Operands[2]);
  case ExprKind::Cast:
    return B.cast(Node.Ty, Operands[0]);
  default:
    return M.create(std::move(Copy));
  }
}

Stmt *Builder::block(llvm::ArrayRef<Stmt *> Children) const {
  return M.create(Stmt{.Kind = StmtKind::Block, .Loc = Loc, .Children = Children.vec()});
}

Stmt *Builder::declare(const Variable *Var, const Expr *Initial) const {
  return M.create(Stmt{.Kind = StmtKind::Declare,
                       .Loc = Loc,
                       .Var = Var,
                       .Value = Initial ? cast(Var->Ty, Initial) : nullptr});
}

Stmt *Builder::evaluate(const Expr *Value) const {
  return M.create(Stmt{.Kind = StmtKind::Evaluate, .Loc = Loc, .Value = Value});
}

Stmt *Builder::ifThen(const Expr *Condition, Stmt *Then, Stmt *Else) const {
  return M.create(Stmt{.Kind = StmtKind::If,
                       .Loc = Loc,
                       .Value = cast(M.boolType(), Condition),
                       .Body = asBlock(*this, Then),
                       .Else = Else ? asBlock(*this, Else) : nullptr});
}

Stmt *Builder::forLoop(Stmt *Init, const Expr *Condition, const Expr *Step, Stmt *Body) const {
  return M.create(Stmt{.Kind = StmtKind::For,
                       .Loc = Loc,
                       .Value = Condition ? cast(M.boolType(), Condition) : nullptr,
                       .Step = Step,
                       .Init = Init,
                       .Body = asBlock(*this, Body)});
}

Stmt *Builder::jump(StmtKind Kind) const { return M.create(Stmt{.Kind = Kind, .Loc = Loc}); }

Stmt *Builder::returnValue(const Expr *Value) const {
  return M.create(Stmt{.Kind = StmtKind::Return, .Loc = Loc, .Value = Value});
}

Stmt *Builder::comment(const llvm::Twine &Text) const {
  return M.create(Stmt{.Kind = StmtKind::Comment, .Loc = Loc, .Text = Text.str()});
}

} // namespace gangway::ir
