#include "Analysis/Outline.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace gangway {
using namespace ir;

namespace {

/// A shorter block is quicker to walk than to index.
constexpr size_t ShortestIndexed = 16;

void addOnce(llvm::SmallVectorImpl<unsigned> &Positions, unsigned Position) {
  if (Positions.empty() || Positions.back() != Position)
    Positions.push_back(Position);
}

} // namespace

void Outline::Index::add(const Stmt &Node, unsigned Position) {
  if (Node.Kind == StmtKind::For)
    HoldingLoop[&Node] = Position;
  if (isJump(Node) || isJumpTarget(Node))
    addOnce(Jumping, Position);
  if (Node.Var)
    addOnce(Naming[Node.Var], Position);
  llvm::SmallVector<const Expr *> Parts(expressionsOf(Node));
  if (Node.Acc) {
    LoopClauses Clauses = *Node.Acc;
    llvm::append_range(Parts, llvm::make_pointee_range(expressionSlots(Clauses)));
  }
  for (const Expr *Part : Parts)
    forEachExpr(*Part, [&](const Expr &Each) {
      if (Each.Var)
        addOnce(Naming[Each.Var], Position);
      if (Each.Kind == ExprKind::Call || Each.Kind == ExprKind::IndirectCall)
        addOnce(Calling, Position);
    });
}

llvm::SmallVector<unsigned> Outline::positionsFor(const Stmt &Block, const Variable &Var,
                                                  const Stmt *Also) {
  if (Block.Children.size() < ShortestIndexed || (Also && Also->Kind != StmtKind::For))
    return llvm::to_vector(llvm::seq<unsigned>(Block.Children.size()));
  const auto [Entry, IsNew] = Blocks.try_emplace(&Block);
  Index &Known = Entry->second;
  if (IsNew)
    for (const auto [Position, Child] : llvm::enumerate(Block.Children))
      forEachStmt(*Child, [&](const Stmt &Node) { Known.add(Node, Position); });

  llvm::SmallVector<unsigned> Positions(Known.Naming.lookup(&Var));
  Positions.append(Known.Jumping);
  if (!Known.Calling.empty() && M.findGlobal(&Var))
    Positions.append(Known.Calling);
  if (const auto Found = Known.HoldingLoop.find(Also); Found != Known.HoldingLoop.end())
    Positions.push_back(Found->second);
  llvm::sort(Positions);
  Positions.erase(llvm::unique(Positions), Positions.end());
  return Positions;
}

llvm::SmallVector<Stmt *, 4> Outline::childrenFor(const Stmt &Parent, const Variable &Var,
                                                  const Stmt *Also) {
  if (Parent.Kind != StmtKind::Block)
    return childrenOf(Parent);
  llvm::SmallVector<Stmt *, 4> Children;
  for (const unsigned Position : positionsFor(Parent, Var, Also))
    Children.push_back(Parent.Children[Position]);
  return Children;
}

bool Outline::anyExprFor(const Stmt &Root, const Variable &Var,
                         llvm::function_ref<bool(const Expr &)> Test) {
  return llvm::any_of(expressionsOf(Root),
                      [&](const Expr *Part) { return anyExpr(*Part, Test); }) ||
         llvm::any_of(childrenFor(Root, Var),
                      [&](const Stmt *Child) { return anyExprFor(*Child, Var, Test); });
}

} // namespace gangway
