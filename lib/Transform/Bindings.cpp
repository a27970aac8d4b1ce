#include "Transform/Bindings.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

using namespace ir;

const Bindings::Entry *Bindings::find(const Expr &Object) const {
  if (const auto Found = Positions.find(Object.Var); Found != Positions.end())
    for (const size_t Position : llvm::reverse(Found->second))
      if (equal(*Entries[Position].Object, Object))
        return &Entries[Position];
  return nullptr;
}

const Expr *Bindings::apply(const Expr *Value, const ThreadGroup &Caller) const {
  if (!Value)
    return nullptr;
  return rewrite(M, *Value, [&](const Expr &E) -> const Expr * {
    Builder B(M, E.Loc);
    auto Operands = [&] {
      llvm::SmallVector<const Expr *, 4> Result;
      for (const Expr *Operand : E.Operands)
        Result.push_back(apply(Operand, Caller));
      return Result;
    };
    if (const Entry *Found = E.Kind == ExprKind::AddressOf ? find(E.operand()) : nullptr;
        Found && Found->IsCache) {
      llvm::SmallVector<const Expr *, 2> Parts;
      for (const Expr *Part : E.operand().Operands)
        Parts.push_back(apply(Part, Caller));
      return B.withOperands(E, B.withOperands(E.operand(), Parts));
    }
    if (const Entry *Found = E.isLValue() ? find(E) : nullptr)
      return Found->IsUnbound ? apply(Found->Replacement) : Found->Replacement;
    if (E.Kind == ExprKind::Index && E.operand().Ty->isArray()) {
      // What arrayAt makes reads better as `a[i]` than as `(*(T(*)[N])a)[i]`.
      llvm::SmallVector<const Expr *, 4> Parts = Operands();
      const Expr &Array = *Parts[0];
      if (Array.Kind == ExprKind::Dereference && Array.operand().Kind == ExprKind::Cast &&
          Array.operand().operand().Ty == M.pointerType(E.Ty))
        Parts[0] = &Array.operand().operand();
      return B.index(Parts[0], Parts[1]);
    }
    if (auto Histogram = Histograms.find(&E); Histogram != Histograms.end()) {
      auto [Array, Own, Count] = Histogram->second.Arguments;
      const Expr *Position = E.operand().Kind == ExprKind::Index
                                 ? apply(E.operand().Operands[1], Caller)
                                 : B.zero(B.int64());
      const Expr *Added = B.cast(E.Ty, apply(E.Operands[1], Caller));
      return B.intrinsic(Intrinsic::AddToBin, M.voidType(),
                         {Array, Own, Count, B.cast(B.int64(), Position),
                          E.Op == Operator::Add ? Added : B.unary(Operator::Negate, Added)},
                         Histogram->second.Copies);
    }
    if (E.Kind == ExprKind::Assign)
      if (const Entry *Found = find(E.operand()); Found && Found->AssignedFlag)
        return B.binary(Operator::Comma, B.assign(B.variable(Found->AssignedFlag), B.boolean(true)),
                        B.withOperands(E, Operands()));
    if (E.Kind == ExprKind::Call && E.Callee->Parallelism == Level::Vector) {
      llvm::SmallVector<const Expr *, 4> Arguments = Operands();
      Arguments.insert(Arguments.begin(), Caller.handle(B));
      return B.call(E.Callee, Arguments);
    }
    return nullptr;
  });
}

Extent Bindings::apply(const PrivateItem &Item) const {
  return {apply(Item.Object), apply(Item.Lower), apply(Item.Length)};
}

const Expr *Bindings::declareCopy(const Builder &B, const Extent &Outer, const PrivateItem &Item,
                                  std::vector<Stmt *> &Out,
                                  llvm::DenseSet<const Variable *> *Declared) const {
  const std::string Name = nameOf(Item);
  const Variable *Original = plainVariable(*Item.Object);
  const bool IsAligned = Original && (Original->Ty->isArray() || !Outer.Length);
  auto Declare = [&](const llvm::Twine &Called, const Type *Ty, const Expr *Initial = nullptr) {
    Variable *Var = B.temporary(Called, Ty);
    Var->Alignment = IsAligned && !Initial ? Original->Alignment : 0;
    Out.push_back(B.declare(Var, Initial));
    if (Declared)
      Declared->insert(Var);
    return Var;
  };
  const Type *Ty = Outer.Object->Ty;
  if (!Outer.Length)
    return B.variable(Declare(Name, Ty));

  const Type *Pointer = M.pointerType(Ty->Element);
  std::optional<int64_t> Count = constantValue(*Outer.Length);
  if (Ty->isArray() && Count == Ty->Count && constantValue(*Outer.Lower) == 0)
    return B.variable(Declare(Name, Ty));
  const Expr *First = nullptr;
  if (Count) {
    const Type *Array = M.arrayType(Ty->Element, std::max<int64_t>(*Count, 1));
    First = B.decay(B.variable(Declare(Name + "_elements", Array)));
  } else {
    First = B.load(Declare(Name + "_elements", Pointer));
    Out.back()->Count = Outer.Length;
  }
  const Variable *Base = Declare(Name, Pointer, B.binary(Operator::Subtract, First, Outer.Lower));
  return Ty->isArray() ? arrayAt(B, Ty, B.load(Base)) : B.variable(Base);
}

const Expr *arrayAt(const Builder &B, const Type *Ty, const Expr *Pointer) {
  return B.dereference(B.cast(B.M.pointerType(Ty), Pointer));
}

std::string nameOf(const PrivateItem &Item) {
  const Expr *Object = Item.Object;
  while (Object->Kind != ExprKind::Variable && Object->Kind != ExprKind::Member &&
         !Object->Operands.empty())
    Object = &Object->operand();
  if (Object->Kind == ExprKind::Member)
    return Object->operand().Ty->Fields[Object->Value].Name;
  return Object->Var ? Object->Var->Name : "value";
}

} // namespace gangway
