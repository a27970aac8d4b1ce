#include "Analysis/Memory/Fields.h"
#include "Analysis/Memory/Uses.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

const Type *recordBehind(const Expr &Value) {
  return Value.Ty->isPointer() && Value.Ty->Element->isRecord() ? Value.Ty->Element : nullptr;
}

FieldUses::Key keyOf(const Expr &Member) { return {Member.operand().Ty, Member.Value}; }

class FieldFinder {
public:
  FieldUses run(const Stmt &Code) {
    Bodies.insert(&Code);
    // NOLINTNEXTLINE(modernize-loop-convert): each body adds those that it calls.
    for (size_t Done = 0; Done < Bodies.size(); ++Done)
      forEachStmt(*Bodies[Done], [&](const Stmt &Each) {
        if (Each.Kind == StmtKind::Declare)
          Locals.insert(Each.Var);
        for (const Expr *Part : expressionsOf(Each))
          visitValue(*Part, /*TargetMayChange=*/true);
      });
    for (const auto &[Key, Count] : OtherLoads)
      if (Count != 0 || Found.Hidden.contains(Key.first))
        Found.Subtrahends.erase(Key);
    return std::move(Found);
  }

private:
  void visitObject(const Expr &Object, bool MayChange) {
    if (Object.Kind == ExprKind::Variable)
      return;
    const Expr &Outer = Object.operand();
    if (Object.Kind == ExprKind::Member)
      Found.Mentioned.insert(keyOf(Object));
    if (Object.Kind == ExprKind::Index)
      visitValue(Object.operand(1), false);
    if (Outer.isLValue())
      visitObject(Outer, MayChange);
    else
      visitValue(Outer, MayChange);
  }

  void visitLoad(const Expr &Object, bool TargetMayChange) {
    visitObject(Object, false);
    if (Object.Ty->isRecord())
      Found.Whole.insert(Object.Ty);
    if (!Object.Ty->isPointer() || Object.Kind == ExprKind::Variable)
      return;
    if (!Locals.contains(containingVariable(Object)))
      Found.LoadedPointers.push_back(&Object);
    if (Object.Kind != ExprKind::Member)
      return;
    ++OtherLoads[keyOf(Object)];
    if (TargetMayChange)
      Found.TargetMayChange.insert(keyOf(Object));
  }

  void visitStore(const Expr &Store) {
    const Expr &Object = Store.operand();
    visitObject(Object, true);
    if (Object.Ty->isRecord())
      Found.Whole.insert(Object.Ty);
    Found.StoresPointers |=
        holdsPointer(*Object.Ty) && !Locals.contains(containingVariable(Object));
    if (Store.Operands.size() > 1)
      visitValue(Store.operand(1), true);
  }

  void visitCast(const Expr &Cast) {
    const Type *From = recordBehind(Cast.operand()), *To = recordBehind(Cast);
    if (!From || Cast.Ty->Kind == TypeKind::Bool)
      return;
    Found.Hidden.insert(From);
    const Type *Largest = Found.Downcasts.lookup_or(From, From);
    if (To && To->Size > Largest->Size)
      Found.Downcasts[From] = To;
  }

  /// A subtraction or a comparison of two pointers.
  void visitPointerPair(const Expr &Pair) {
    llvm::SmallVector<const Expr *, 2> Members;
    for (const Expr *Side : Pair.Operands)
      if (Side->Kind == ExprKind::Load && Side->operand().Kind == ExprKind::Member)
        --OtherLoads[keyOf(*Members.emplace_back(&Side->operand()))];
    if (Pair.Op == Operator::Subtract && Members.size() == 2 &&
        equal(Members[0]->operand(), Members[1]->operand()))
      Found.Subtrahends.try_emplace(keyOf(*Members[0]), Members[1]->Value);
  }

  void visitCall(const Expr &Call) {
    const bool IsSeen = Call.Kind == ExprKind::Call && Call.Callee->Body;
    if (IsSeen && Bodies.insert(Call.Callee->Body))
      Locals.insert_range(Call.Callee->Parameters);
    for (const Expr *Argument : Call.Operands) {
      if (const Type *Record = IsSeen ? nullptr : recordBehind(*Argument))
        Found.Hidden.insert(Record);
      visitValue(*Argument, true);
    }
  }

  /// TargetMayChange says what may become of the memory that Value points to, if it is a pointer.
  void visitValue(const Expr &Value, bool TargetMayChange) {
    if (Value.isLValue())
      return visitLoad(Value, TargetMayChange);
    switch (Value.Kind) {
    case ExprKind::Load:
      return visitLoad(Value.operand(), TargetMayChange);
    case ExprKind::AddressOf:
      return visitObject(Value.operand(), TargetMayChange && !Value.ReadOnly);
    case ExprKind::Assign:
    case ExprKind::Atomic:
      return visitStore(Value);
    case ExprKind::Call:
    case ExprKind::IndirectCall:
    case ExprKind::Builtin:
      return visitCall(Value);
    case ExprKind::Cast:
      visitCast(Value);
      break;
    case ExprKind::Binary:
      if (Value.Op != Operator::Comma && Value.operand(0).Ty->isPointer() &&
          Value.operand(1).Ty->isPointer())
        visitPointerPair(Value);
      break;
    case ExprKind::FunctionAddress:
      if (Value.Callee->Body)
        Bodies.insert(Value.Callee->Body);
      break;
    default:
      break;
    }
    for (const Expr *Operand : Value.Operands)
      visitValue(*Operand, TargetMayChange || !Value.Ty->isPointer());
  }

  FieldUses Found;
  llvm::SetVector<const Stmt *> Bodies;
  llvm::DenseSet<const Variable *> Locals;
  /// How often each pointer field is loaded, other than to subtract or compare it.
  llvm::DenseMap<FieldUses::Key, int> OtherLoads;
};

} // namespace

FieldUses findFieldUses(const Stmt &Code) { return FieldFinder().run(Code); }

std::optional<ByteRange> bytesInUse(const FieldUses &Fields, const Type &Ty) {
  if (Ty.isArray())
    return std::nullopt;
  if (!Ty.isRecord() || Fields.Whole.contains(&Ty))
    return ByteRange{0, Ty.Size};
  llvm::SmallVector<const Field *> Used;
  for (const auto [Number, Each] : llvm::enumerate(Ty.Fields))
    if (Fields.mayUse(Ty, Number))
      Used.push_back(&Each);
  if (Used.empty())
    return std::nullopt;
  if (Ty.IsUnion || llvm::any_of(Used, [](const Field *Each) { return Each->BitWidth != 0; }))
    return ByteRange{0, Ty.Size};
  const uint64_t First = Used.front()->BitOffset / 8;
  if (Used.size() > 1)
    return ByteRange{First, (Used.back()->BitOffset / 8) + Used.back()->Ty->Size};
  const std::optional<ByteRange> Inner = bytesInUse(Fields, *Used.front()->Ty);
  return Inner ? std::optional(ByteRange{First + Inner->Begin, First + Inner->End}) : std::nullopt;
}

} // namespace gangway
