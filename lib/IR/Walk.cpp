#include "IR/Walk.h"
#include "IR/Builder.h"
#include "llvm/ADT/STLExtras.h"
#include <bit>

namespace gangway::ir {

llvm::SmallVector<Stmt *, 4> childrenOf(const Stmt &Parent) {
  llvm::SmallVector<Stmt *, 4> Children{Parent.Init};
  llvm::append_range(Children, Parent.Children);
  Children.append({Parent.Body, Parent.Else});
  llvm::erase(Children, nullptr);
  return Children;
}

llvm::SmallVector<const Expr *, 2> expressionsOf(const Stmt &Node) {
  llvm::SmallVector<const Expr *, 2> Present;
  for (const Expr *Part : {Node.Count, Node.Value, Node.Step})
    if (Part)
      Present.push_back(Part);
  return Present;
}

bool anyStmt(const Stmt &Root, llvm::function_ref<bool(const Stmt &)> Test) {
  return Test(Root) ||
         llvm::any_of(childrenOf(Root), [&](const Stmt *Child) { return anyStmt(*Child, Test); });
}

bool anyExpr(const Expr &Root, llvm::function_ref<bool(const Expr &)> Test) {
  return Test(Root) ||
         llvm::any_of(Root.Operands, [&](const Expr *Part) { return anyExpr(*Part, Test); });
}

bool anyExpr(const Stmt &Root, llvm::function_ref<bool(const Expr &)> Test) {
  return anyStmt(Root, [&](const Stmt &Node) {
    return llvm::any_of(expressionsOf(Node),
                        [&](const Expr *Part) { return anyExpr(*Part, Test); });
  });
}

void forEachStmt(const Stmt &Root, llvm::function_ref<void(const Stmt &)> Visit) {
  Visit(Root);
  for (const Stmt *Child : childrenOf(Root))
    forEachStmt(*Child, Visit);
}

void forEachExpr(const Expr &Root, llvm::function_ref<void(const Expr &)> Visit) {
  Visit(Root);
  for (const Expr *Part : Root.Operands)
    forEachExpr(*Part, Visit);
}

void forEachExpr(const Stmt &Root, llvm::function_ref<void(const Expr &)> Visit) {
  forEachStmt(Root, [&](const Stmt &Node) {
    for (const Expr *Part : expressionsOf(Node))
      forEachExpr(*Part, Visit);
  });
}

bool equal(const Expr &Left, const Expr &Right) {
  auto Attributes = [](const Expr &Node) {
    return std::tuple(Node.Kind, Node.Ty, Node.Op, Node.Value, std::bit_cast<uint64_t>(Node.Real),
                      Node.Text, Node.Var, Node.Callee, Node.Which, Node.Combines, Node.YieldsOld,
                      Node.Reversed, Node.Volatile);
  };
  const auto IsFirstElement = [](const Expr &Element, const Expr &Target) {
    return Element.Kind == ExprKind::Index && Target.Kind == ExprKind::Dereference &&
           constantValue(Element.operand(1)) == 0 && equal(Element.operand(), Target.operand());
  };
  return &Left == &Right || IsFirstElement(Left, Right) || IsFirstElement(Right, Left) ||
         (Attributes(Left) == Attributes(Right) &&
          llvm::equal(Left.Operands, Right.Operands,
                      [](const Expr *L, const Expr *R) { return equal(*L, *R); }));
}

std::optional<int64_t> constantValue(const Expr &Node) {
  if (Node.Kind == ExprKind::Integer)
    return Node.Value;
  if (Node.Kind == ExprKind::Zero && Node.Ty->isInteger())
    return 0;
  return std::nullopt;
}

const Variable *loadedVariable(const Expr &Node) {
  bool LoadsVariable = Node.Kind == ExprKind::Load && Node.operand().Kind == ExprKind::Variable;
  return LoadsVariable ? Node.operand().Var : nullptr;
}

const Variable *containingVariable(const Expr &Object) {
  if (Object.Kind == ExprKind::Variable)
    return Object.Var;
  bool IsPart = Object.Kind == ExprKind::Member ||
                (Object.Kind == ExprKind::Index && Object.operand().Ty->isArray());
  return IsPart ? containingVariable(Object.operand()) : nullptr;
}

const Expr *containerAround(const Expr &Object) {
  if (Object.Kind != ExprKind::Member || !Object.operand().Ty->Fields[Object.Value].isOfLibrary())
    return nullptr;
  return Object.operand().Ty->Holds ? &Object.operand() : containerAround(Object.operand());
}

bool isBitField(const Expr &Object) {
  return Object.Kind == ExprKind::Member && Object.operand().Ty->Fields[Object.Value].BitWidth != 0;
}

const Expr *rewrite(Module &M, const Expr &Root, Replacer Replace) {
  if (const Expr *Replacement = Replace(Root))
    return Replacement;
  llvm::SmallVector<const Expr *, 4> Operands;
  for (const Expr *Part : Root.Operands)
    Operands.push_back(rewrite(M, *Part, Replace));
  return Builder(M).withOperands(Root, Operands);
}

llvm::SmallVector<const Expr **> expressionSlots(LoopClauses &Clauses) {
  llvm::SmallVector<const Expr **> Slots{&Clauses.NumGangs, &Clauses.GangChunk, &Clauses.NumWorkers,
                                         &Clauses.VectorLength};
  for (const Expr *&Size : Clauses.Tile)
    Slots.push_back(&Size);
  for (PrivateItem &Item : llvm::concat<PrivateItem>(Clauses.Privates, Clauses.Reductions))
    Slots.append({&Item.Object, &Item.Lower, &Item.Length});
  llvm::erase_if(Slots, [](const Expr **Slot) { return !*Slot; });
  return Slots;
}

/// Copies of a loop share their clauses, so a change makes new ones.
static const LoopClauses *rewriteClauses(Module &M, const LoopClauses &Clauses, Replacer Replace) {
  LoopClauses Copy = Clauses;
  bool Changed = false;
  for (const Expr **Slot : expressionSlots(Copy)) {
    const Expr *Former = *Slot;
    *Slot = rewrite(M, *Former, Replace);
    Changed |= *Slot != Former;
  }
  return Changed ? M.create(std::move(Copy)) : &Clauses;
}

void rewrite(Module &M, Stmt &Root, Replacer Replace) {
  for (const Expr **Slot : {&Root.Count, &Root.Value, &Root.Step})
    if (*Slot)
      *Slot = rewrite(M, **Slot, Replace);
  if (Root.Acc)
    Root.Acc = rewriteClauses(M, *Root.Acc, Replace);
  for (Stmt *Child : childrenOf(Root))
    rewrite(M, *Child, Replace);
}

void renameVariable(Module &M, Stmt &Code, const Variable &Old, const Variable &New) {
  rewrite(M, Code, [&](const Expr &E) {
    return E.Var == &Old ? Builder(M, E.Loc).variable(&New) : nullptr;
  });
  std::vector<Stmt *> Pending{&Code};
  while (!Pending.empty()) {
    Stmt *Next = Pending.back();
    Pending.pop_back();
    if (Next->Var == &Old)
      Next->Var = &New;
    llvm::append_range(Pending, childrenOf(*Next));
  }
}

void renameLocals(Module &M, Stmt &Code) {
  for (Stmt *Child : childrenOf(Code))
    if (Child->Kind == StmtKind::Declare)
      renameVariable(M, Code, *Child->Var, *M.create(*Child->Var));
    else
      renameLocals(M, *Child);
}

Stmt *clone(Module &M, const Stmt &Root) {
  Stmt *Copy = M.create(Root);
  for (Stmt *&Child : Copy->Children)
    Child = clone(M, *Child);
  for (Stmt **Slot : {&Copy->Init, &Copy->Body, &Copy->Else})
    if (*Slot)
      *Slot = clone(M, **Slot);
  return Copy;
}

} // namespace gangway::ir
