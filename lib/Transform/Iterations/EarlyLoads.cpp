#include "Transform/Iterations/EarlyLoads.h"

#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// What is loaded early waits in registers; this is a quarter of a thread's.
constexpr uint64_t MostBytes = 256;
/// Fewer loads than this gain too little to be worth the extra lines.
constexpr size_t FewestLoads = 6;

bool hasSlowPath(const Expr &E) {
  return E.Kind == ExprKind::Builtin ||
         (E.Op == Operator::Divide && E.Ty->isFloating() && E.operand(1).Kind != ExprKind::Float);
}

/// Whether Node does nothing but give values to variables whose address is not taken.
bool onlyComputes(const Stmt &Node) {
  bool IsSimple = Node.Kind == StmtKind::Comment || Node.Kind == StmtKind::Evaluate ||
                  (Node.Kind == StmtKind::Declare && !Node.Count);
  auto AssignsToPart = [](const Expr &E) {
    return E.Kind == ExprKind::Assign && E.operand().Kind != ExprKind::Variable;
  };
  return IsSimple && !may(Node, May::ActOutside) && !anyExpr(Node, AssignsToPart);
}

/// The loads of array elements that Value surely performs.
void collectLoads(const Expr &Value, std::vector<const Expr *> &Loads) {
  if (Value.Kind == ExprKind::Load && Value.operand().Kind == ExprKind::Index &&
      (Value.Ty->isInteger() || Value.Ty->isFloating()) && !hasEffects(Value)) {
    Loads.push_back(&Value);
    return;
  }
  for (const Expr *Operand : sureOperands(Value))
    collectLoads(*Operand, Loads);
}

bool changes(const Stmt &Node, const Expr &Load) {
  return anyExpr(Load, [&](const Expr &Part) {
    return Part.Var && (Part.Var == Node.Var || anyExpr(Node, [&](const Expr &E) {
                          return E.Kind == ExprKind::Assign && E.operand().Var == Part.Var;
                        }));
  });
}

struct EarlyLoad {
  const Expr *Load = nullptr;
  size_t From = 0, To = 0; ///< It goes before statement From, and serves those up to To.
};

std::vector<EarlyLoad> findLoads(llvm::ArrayRef<Stmt *> Statements) {
  std::vector<EarlyLoad> Found;
  uint64_t Bytes = 0;
  for (auto [Position, Node] : llvm::enumerate(Statements)) {
    std::vector<const Expr *> Loads;
    if (Node->Value)
      collectLoads(*Node->Value, Loads);
    for (const Expr *Load : Loads) {
      size_t From = Position + 1;
      while (From > 0 && !changes(*Statements[From - 1], *Load))
        --From;
      auto Same = llvm::find_if(
          Found, [&](const EarlyLoad &E) { return E.From == From && equal(*E.Load, *Load); });
      if (Same != Found.end())
        Same->To = Position;
      else if (From <= Position && (Bytes += Load->Ty->Size) <= MostBytes)
        Found.push_back({Load, From, Position});
    }
  }
  return Found;
}

} // namespace

void startLoadsEarly(Module &M, Stmt &Body) {
  llvm::ArrayRef<Stmt *> Leading =
      llvm::ArrayRef(Body.Children).take_while([](const Stmt *S) { return onlyComputes(*S); });
  // A store through a pointer to a local variable would be a store by another name.
  if (llvm::none_of(Leading, [](const Stmt *S) { return anyExpr(*S, hasSlowPath); }) ||
      anyExpr(Body, [](const Expr &E) {
        return E.Kind == ExprKind::AddressOf && containingVariable(E.operand());
      }))
    return;
  std::vector<EarlyLoad> Loads = findLoads(Leading);
  if (Loads.size() < FewestLoads)
    return;

  std::vector<std::vector<Stmt *>> Before(Body.Children.size());
  for (const EarlyLoad &Each : Loads) {
    Builder B(M, Each.Load->Loc);
    const Variable *Holder = B.temporary("element", Each.Load->Ty);
    Before[Each.From].push_back(B.declare(Holder, Each.Load));
    for (Stmt *User : Leading.slice(Each.From, Each.To + 1 - Each.From))
      rewrite(M, *User, [&](const Expr &E) {
        return E.Kind == ExprKind::Load && equal(E, *Each.Load) ? B.load(Holder) : nullptr;
      });
  }
  std::vector<Stmt *> Result;
  for (auto [Early, Node] : llvm::zip_equal(Before, Body.Children)) {
    llvm::append_range(Result, Early);
    Result.push_back(Node);
  }
  Body.Children = std::move(Result);
}

} // namespace gangway
