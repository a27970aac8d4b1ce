// Puts the value of a temporary where it is used, if nothing in between can change that value:
//
//   double *r = &v.data[i]; *r += 1;     v.data[i] += 1;
//
// A user's pointer that is only ever dereferenced, as a reference is, counts as a temporary.

#include "Analysis/Memory/Clobbers.h"
#include "Normalize/Census.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

/// The most nodes in a subscript or an address that is worth repeating.
constexpr unsigned CheapSize = 32;

bool isCheap(const Expr &Value) {
  if (Value.Operands.empty() || loadedVariable(Value))
    return true;
  bool IsField = Value.Kind == ExprKind::Load && containingVariable(Value.operand());
  bool IsAddressing = !anyExpr(Value, [](const Expr &Node) {
    return Node.Kind == ExprKind::Builtin ||
           (Node.Kind == ExprKind::Conditional && Node.Ty->isPointer()) ||
           (!Node.isLValue() && !Node.Ty->isInteger() && !Node.Ty->isPointer());
  });
  return (IsField || IsAddressing) && sizeOf(Value) <= CheapSize;
}

/// Follows the statements after a declaration to the last use of its variable, and finds whether
/// Value would give the same result at each use.
class Reach {
public:
  Reach(const Census &Uses, const Clobbers &Stores, const Variable *Var, const Expr &Value,
        llvm::ArrayRef<Stmt *> Rest, bool HasLabels)
      : Stores(Stores), Var(Var), Value(Value), Reads(Stores.readsOf(Value)),
        Unseen(Uses.of(Var).Mentions) {
    // A goto may come back to a use from anywhere in the scope.
    IsStale = HasLabels &&
              llvm::any_of(Rest, [&](const Stmt *Node) { return Stores.anyChanges(*Node, Reads); });
    for (; Length < Rest.size() && Unseen && Holds; ++Length)
      follow(*Rest[Length]);
  }

  bool Holds = true;
  bool EntersLoop = false;
  size_t Length = 0; ///< How many of the statements hold uses.

private:
  void follow(const Stmt &Node) {
    if (!isLoop(Node)) {
      for (const Expr *Part : expressionsOf(Node))
        follow(*Part);
      for (const Stmt *Child : childrenOf(Node))
        follow(*Child);
      return;
    }
    if (Node.Init)
      follow(*Node.Init);
    Stmt Repeated = Node;
    Repeated.Init = nullptr;
    IsStale = IsStale || Stores.anyChanges(Repeated, Reads) || isRebound(Repeated);
    unsigned Count = countMentions(Repeated, Var);
    EntersLoop |= Count != 0;
    use(Count);
  }

  void follow(const Expr &Node) {
    if (Node.Kind == ExprKind::Conditional || Node.Op == Operator::Comma) {
      for (const Expr *Part : Node.Operands)
        follow(*Part);
      return;
    }
    // Operands are evaluated in any order, but all before the node itself acts.
    auto Changes = [&](const Expr &Action) { return Stores.changes(Action, Reads); };
    IsStale = IsStale || llvm::any_of(Node.Operands,
                                      [&](const Expr *Part) { return anyExpr(*Part, Changes); });
    use(countMentions(Node, Var));
    IsStale = IsStale || Changes(Node);
  }

  void use(unsigned Count) {
    Holds &= !(Count && IsStale);
    Unseen -= std::min(Count, Unseen);
  }

  /// Whether a private or reduction clause in Loop gives a name in Value another meaning.
  bool isRebound(const Stmt &Loop) const {
    auto IsInValue = [&](const PrivateItem &Item) {
      return anyExpr(*Item.Object,
                     [&](const Expr &Node) { return Node.Var && countMentions(Value, Node.Var); });
    };
    return anyStmt(Loop, [&](const Stmt &Node) {
      return Node.Acc && (llvm::any_of(Node.Acc->Privates, IsInValue) ||
                          llvm::any_of(Node.Acc->Reductions, IsInValue));
    });
  }

  const Clobbers &Stores;
  const Variable *Var;
  const Expr &Value;
  const References Reads;
  unsigned Unseen;
  bool IsStale = false;
};

/// Whether Pointer chooses among objects that are safe to load at once, as std::max does.
bool choosesLoadable(const Builder &B, const Expr &Pointer, const Expr &Test) {
  if (Pointer.Kind == ExprKind::Conditional)
    return choosesLoadable(B, Pointer.operand(1), Test) &&
           choosesLoadable(B, Pointer.operand(2), Test);
  const Expr *Load = B.load(B.dereference(&Pointer));
  return loadedVariable(*Load) ||
         (Test.Kind == ExprKind::Binary &&
          llvm::any_of(Test.Operands, [&](const Expr *Side) { return equal(*Side, *Load); }));
}

/// Whether the first and only thing that Node evaluates is Var.
bool startsWith(const Stmt &Node, const Variable *Var) {
  if (!Node.Value || isLoop(Node))
    return false;
  const Expr *First = Node.Value;
  while (First->Kind == ExprKind::Cast || First->Kind == ExprKind::Unary ||
         (isPlainAssignment(*First) && First->operand().Var))
    First = First->Operands.back();
  return loadedVariable(*First) == Var;
}

/// Records the addresses in Value on each loop in Code that uses Var. The multicore version runs
/// the source's text, where a gang's copy of a variable hides only the variable's own name.
void noteAddresses(Stmt &Code, const Variable *Var, const Expr &Value) {
  if (Code.Kind == StmtKind::For && countMentions(Code, Var) != 0)
    forEachExpr(Value, [&](const Expr &Node) {
      if (Node.Kind == ExprKind::AddressOf && containingVariable(Node.operand()))
        Code.Forwarded.push_back({containingVariable(Node.operand()), Node.Loc});
    });
  for (Stmt *Child : childrenOf(Code))
    noteAddresses(*Child, Var, Value);
}

class Forwarder {
public:
  Forwarder(Module &M, const Stmt &Body, const Setting &Place)
      : M(M), Uses(Body), Stores(Place.Use, Body, Place.Facts), IsExpression(Place.IsExpression),
        HasLabels(anyStmt(Body, [](const Stmt &Node) { return Node.Kind == StmtKind::Label; })) {}

  bool Changed = false;

  // Forwarding copies only variables that are declared earlier, so going in order keeps the counts
  // of those still to come from being too low.
  void forwardIn(Stmt &Block) {
    for (auto [Number, Child] : llvm::enumerate(Block.Children)) {
      if (!isCandidate(*Child))
        continue;
      llvm::ArrayRef<Stmt *> Rest = llvm::ArrayRef(Block.Children).drop_front(Number + 1);
      if (forward(*Child, Rest)) {
        Child = nullptr;
        Changed = true;
      } else {
        Changed |= holdChosenValue(*Child, Rest);
      }
    }
    llvm::erase(Block.Children, nullptr);
  }

private:
  bool isCandidate(const Stmt &Node) const {
    if (!Node.Var || !Node.Value || Node.Var->Ty != Node.Value->Ty || Node.Var->Restrict)
      return false;
    Usage Use = Uses.of(Node.Var);
    return Use.isPlain() && Use.Mentions != 0 && Use.Loads == Use.Mentions &&
           (Node.Var->Temporary || Use.Dereferences == Use.Mentions) &&
           countMentions(*Node.Value, Node.Var) == 0;
  }

  bool forward(const Stmt &Declaration, llvm::ArrayRef<Stmt *> Rest) {
    const Variable *Var = Declaration.Var;
    const Expr &Value = *Declaration.Value;
    bool IsUsedOnce = Uses.of(Var).Mentions == 1;
    size_t Length = 1;
    if (hasEffects(Value)) {
      if (!IsUsedOnce || Rest.empty() || !startsWith(*Rest.front(), Var))
        return false;
    } else {
      bool IsCheap = isCheap(Value) || (IsExpression && sizeOf(Value) <= 4 * CheapSize);
      if (!IsCheap && !IsUsedOnce)
        return false;
      Reach Range(Uses, Stores, Var, Value, Rest, HasLabels);
      if (!Range.Holds || (Range.EntersLoop && !IsCheap))
        return false;
      Length = Range.Length;
    }
    for (Stmt *Node : Rest.take_front(Length)) {
      noteAddresses(*Node, Var, Value);
      rewrite(M, *Node,
              [&](const Expr &Use) { return loadedVariable(Use) == Var ? &Value : nullptr; });
    }
    return true;
  }

  /// Turns `T *p = a < b ? &b : &a;` into `T p = a < b ? b : a;` if only `*p` is read.
  bool holdChosenValue(Stmt &Declaration, llvm::ArrayRef<Stmt *> Rest) {
    const Variable *Pointer = Declaration.Var;
    const Expr &Choice = *Declaration.Value;
    Builder B(M, Declaration.Loc);
    if (Uses.of(Pointer).TargetLoads != Uses.of(Pointer).Mentions ||
        Choice.Kind != ExprKind::Conditional || hasEffects(Choice) ||
        !choosesLoadable(B, Choice, Choice.operand()))
      return false;
    const Expr *Value = B.conditional(&Choice.operand(), B.load(B.dereference(&Choice.operand(1))),
                                      B.load(B.dereference(&Choice.operand(2))));
    Reach Range(Uses, Stores, Pointer, *Value, Rest, HasLabels);
    if (!Range.Holds)
      return false;
    Declaration.Var = B.temporary(Pointer->Name, Value->Ty);
    Declaration.Value = Value;
    for (Stmt *Node : Rest.take_front(Range.Length)) {
      rewrite(M, *Node, [&](const Expr &Use) {
        bool IsTarget = Use.Kind == ExprKind::Load && Use.operand().Kind == ExprKind::Dereference &&
                        loadedVariable(Use.operand().operand()) == Pointer;
        return IsTarget ? B.load(Declaration.Var) : nullptr;
      });
    }
    return true;
  }

  Module &M;
  Census Uses;
  Clobbers Stores;
  bool IsExpression;
  bool HasLabels;
};

} // namespace

bool forwardTemporaries(Module &M, Stmt &Body, const Setting &Place) {
  Forwarder Pass(M, Body, Place);
  forEachBlock(Body, [&](Stmt &Block) { Pass.forwardIn(Block); });
  return Pass.Changed;
}

bool removeDeadTemporaries(Module &M, Stmt &Body) {
  Census Uses(Body);
  llvm::SmallPtrSet<const Variable *, 8> Dead;
  forEachBlock(Body, [&](Stmt &Block) {
    for (Stmt *&Child : Block.Children) {
      Usage Use = Uses.of(Child->Var);
      if (!Child->Var || Child->Count || !Use.isPlain() || Use.Mentions != Use.Stores ||
          !(Child->Var->Temporary || Child->Var->Ty->IsClosure))
        continue;
      Dead.insert(Child->Var);
      Child = Child->Value ? Builder(M, Child->Loc).evaluate(Child->Value) : nullptr;
    }
    llvm::erase(Block.Children, nullptr);
  });
  if (Dead.empty())
    return false;
  std::function<const Expr *(const Expr &)> DropStore = [&](const Expr &Node) {
    bool IsDead =
        Node.Kind == ExprKind::Assign && Dead.contains(containingVariable(Node.operand()));
    return IsDead ? rewrite(M, Node.operand(1), DropStore) : nullptr;
  };
  rewrite(M, Body, DropStore);
  return true;
}

} // namespace gangway::normalizing
