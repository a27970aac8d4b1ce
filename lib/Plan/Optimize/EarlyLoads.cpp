#include "Plan/Optimize/EarlyLoads.h"

#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"

namespace gangway {

using namespace ir;

namespace {

bool hasSlowPath(const Expr &E) {
  return E.Kind == ExprKind::Builtin ||
         (E.Op == Operator::Divide && E.Ty->isFloating() && E.operand(1).Kind != ExprKind::Float);
}

/// Whether Node does nothing but give values to variables, or one value to an element.
bool onlyComputes(const Stmt *Node) {
  const bool IsSimple = Node->Kind == StmtKind::Comment || Node->Kind == StmtKind::Evaluate ||
                        (Node->Kind == StmtKind::Declare && !Node->Count);
  if (Node->Kind == StmtKind::Evaluate && Node->Value->Kind == ExprKind::Assign &&
      isInMemory(Node->Value->operand()))
    return !Node->Value->Volatile &&
           llvm::none_of(Node->Value->Operands, [](const Expr *E) { return hasEffects(*E); });
  return IsSimple && !may(*Node, May::ActOutside);
}

/// The loads of array elements that Value surely performs.
void collectLoads(const Expr &Value, std::vector<const Expr *> &Loads) {
  if (Value.Kind == ExprKind::Load && isInMemory(Value.operand()) && !isBitField(Value.operand()) &&
      (Value.Ty->isInteger() || Value.Ty->isFloating()) && !hasEffects(Value)) {
    Loads.push_back(&Value);
    return;
  }
  for (const Expr *Operand : sureOperands(Value))
    collectLoads(*Operand, Loads);
}

std::vector<EarlyLoad> findLoads(Module &M, const AliasOracle &Aliases,
                                 llvm::ArrayRef<Stmt *> Statements) {
  std::vector<References> Writes;
  for (const Stmt *Node : Statements)
    Writes.push_back(Aliases.footprintOf(*Node).Writes);
  std::vector<EarlyLoad> Found;
  uint64_t Bytes = 0;
  for (auto [Position, Node] : llvm::enumerate(Statements)) {
    std::vector<const Expr *> Loads;
    if (Node->Value && Bytes < target::MostEarlyBytes)
      collectLoads(*Node->Value, Loads);
    if (const Expr *Update = Node->Kind == StmtKind::Evaluate ? Node->Value : nullptr;
        Update && Update->Kind == ExprKind::Assign && Update->Op != Operator::None &&
        isInMemory(Update->operand()) && Update->Ty->Kind == TypeKind::Float)
      collectLoads(*Builder(M, Update->Loc).load(Update->Operands[0]), Loads);
    for (const Expr *Load : Loads) {
      const References Reads = Aliases.footprintOf(*Load).Reads;
      const auto IsInTheWay = [&](size_t Earlier) {
        const Variable *Declared = Statements[Earlier]->Var;
        return (Declared && names(*Load, *Declared)) ||
               !Aliases.mayFlow(Writes[Earlier], Reads).isNo();
      };
      // The store to an element is the last thing that its statement does.
      const bool Stores = may(*Node, May::WriteMemory);
      size_t From = Position + !Stores;
      while (From > 0 && !IsInTheWay(From - 1))
        --From;
      auto Same = llvm::find_if(
          Found, [&](const EarlyLoad &E) { return E.From == From && equal(*E.Load, *Load); });
      if (Same != Found.end())
        Same->To = Position;
      else if (From + Stores <= Position && (Bytes += Load->Ty->Size) <= target::MostEarlyBytes)
        Found.push_back({Load, From, Position});
    }
  }
  return Found;
}

} // namespace

std::optional<NestParameters> proposeEarlyLoads(const LoopContext &Context, const LoopPlan &Loop) {
  const llvm::ArrayRef<Stmt *> Leading =
      llvm::ArrayRef(Loop.body().Children).take_while(onlyComputes);
  if (llvm::none_of(Leading, [](const Stmt *S) { return anyExpr(*S, hasSlowPath); }))
    return std::nullopt;
  NestParameters Result(Loop);
  Result.EarlyLoads = findLoads(Context.M, *Context.Aliases, Leading);
  return Result.EarlyLoads.size() < target::FewestEarlyLoads ? std::nullopt : std::optional(Result);
}

} // namespace gangway
