#include "Checks/Warnings/PrivatePointers.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

bool maySet(const Stmt &Code, const Expr &Pointer) {
  return anyExpr(Code, [&](const Expr &Node) {
    return ((Node.Kind == ExprKind::Assign && Node.Op == Operator::None) ||
            Node.Kind == ExprKind::AddressOf) &&
           equal(Node.operand(), Pointer);
  });
}

/// The first mention of Pointer that is not of an inner loop's own copy.
const Expr *findUse(const Stmt &Code, const Expr &Pointer) {
  if (Code.Acc && llvm::any_of(Code.Acc->Privates, [&](const PrivateItem &Item) {
        return equal(*Item.Object, Pointer);
      }))
    return nullptr;
  const Expr *Found = nullptr;
  for (const Expr *Value : expressionsOf(Code))
    forEachExpr(*Value, [&](const Expr &Node) {
      if (!Found && Node.Kind == Pointer.Kind && equal(Node, Pointer))
        Found = &Node;
    });
  for (const Stmt *Child : childrenOf(Code))
    Found = Found ? Found : findUse(*Child, Pointer);
  return Found;
}

/// Owner is the loop that has the clause, or the body of the region.
void checkItems(llvm::ArrayRef<PrivateItem> Items, const Stmt &Owner, Diagnostics &Diags) {
  for (const PrivateItem &Item : Items) {
    if (Item.Length || !Item.Object->Ty->isPointer() ||
        (Owner.Init && maySet(*Owner.Init, *Item.Object)))
      continue;
    for (const Stmt *Child : (Owner.Body ? *Owner.Body : Owner).Children) {
      if (maySet(*Child, *Item.Object) ||
          anyStmt(*Child, [](const Stmt &Inner) { return Inner.Kind == StmtKind::Goto; }))
        break;
      if (const Expr *Use = findUse(*Child, *Item.Object)) {
        Diags.warning(Item.Loc, "'private(" + Item.Text +
                                    ")' makes a pointer with no value, not a private array; write "
                                    "'private(" +
                                    Item.Text + "[0:length])', or leave it out to share the array");
        Diags.note(Use->Loc, "the pointer is used here before it is assigned");
        break;
      }
    }
  }
}

void checkLoops(const Stmt &Code, Diagnostics &Diags) {
  forEachStmt(Code, [&](const Stmt &Inner) {
    if (Inner.Acc)
      checkItems(Inner.Acc->Privates, Inner, Diags);
  });
}

} // namespace

void warnOfPrivatePointers(const Module &M, Diagnostics &Diags) {
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      if (Instance.Compute && Instance.Compute->Body) {
        checkItems(Instance.Compute->Privates, *Instance.Compute->Body, Diags);
        checkLoops(*Instance.Compute->Body, Diags);
      }
  for (const Function *Each : M.Functions)
    if (Each->Body)
      checkLoops(*Each->Body, Diags);
}

} // namespace gangway
