#include "Transform/Iterations/Jam.h"

#include "Analysis/Loops/Reuse.h"
#include "Analysis/Memory/Clobbers.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway {

using namespace ir;

namespace {

const Variable *assignedBy(const Expr &E) {
  return E.Kind == ExprKind::Assign || E.Kind == ExprKind::AddressOf || E.Kind == ExprKind::Atomic
             ? containingVariable(E.operand())
             : nullptr;
}

bool isSimpleStore(const Expr &E) {
  if (E.Kind != ExprKind::Assign || !isInMemory(E.operand()) || hasEffects(E.operand(0)) ||
      hasEffects(E.operand(1)))
    return false;
  const Expr &Object = E.operand();
  return !isBitField(Object) && (Object.Ty->isInteger() || Object.Ty->Kind == TypeKind::Float);
}

bool mayStore(const Expr &E) {
  bool ToPart = E.Kind == ExprKind::Assign && E.operand().Kind != ExprKind::Variable;
  return ToPart || may(ownEffectsOf(E), May::ActOutside);
}

bool surelyLoads(const Expr &Value, const Expr &Object) {
  if (Value.Kind == ExprKind::Load && equal(Value.operand(), Object))
    return true;
  return llvm::any_of(sureOperands(Value),
                      [&](const Expr *Operand) { return surelyLoads(*Operand, Object); });
}

bool hasLoop(const Stmt &Code) {
  return anyStmt(Code, [](const Stmt &S) { return S.Kind == StmtKind::For; });
}

/// Unrolled whole, such a loop shows which loads of the copies are the same.
bool isShortAndFixed(const Stmt &Loop) {
  if (!Loop.Value || Loop.Value->Kind != ExprKind::Binary)
    return false;
  const Expr &Start = *Loop.Init->Value;
  std::optional<int64_t> First =
      constantValue(Start.Kind == ExprKind::Assign ? Start.operand(1) : Start);
  std::optional<int64_t> Bound = constantValue(Loop.Value->operand(1));
  return First && Bound && llvm::isInt<32>(*First) && llvm::isInt<32>(*Bound) &&
         std::abs(*Bound - *First) <= 32;
}

/// Running the arms side by side lets their accesses to memory overlap.
bool isWorthJamming(const Stmt &Branch) {
  auto Touches = [](const Expr &E) { return E.isLValue() && isInMemory(E); };
  return (anyExpr(*Branch.Body, Touches) || (Branch.Else && anyExpr(*Branch.Else, Touches))) &&
         !hasLoop(Branch) && !hasEffects(*Branch.Value);
}

/// The scalars that an iteration of a parallel loop assigns to are its thread's own copies.
AliasFacts factsOfIteration(const Stmt &Body) {
  AliasFacts Facts{.IsFragment = true};
  forEachExpr(Body, [&](const Expr &E) {
    if (E.Kind == ExprKind::Assign && E.operand().Kind == ExprKind::Variable)
      Facts.OwnCopies.insert(E.operand().Var);
  });
  return Facts;
}

class Jammer {
public:
  Jammer(Module &Owner, const Stmt &Body, const JamRequest &Asked)
      : M(Owner), Work(Asked), Use(Owner), Stores(Use, Body, factsOfIteration(Body)) {
    for (auto [Number, Values] : llvm::enumerate(Work.Copies))
      Copies.push_back({.Values = &Values,
                        .Locals = Renaming(),
                        .Guard = Work.Exists.empty() ? nullptr : Work.Exists[Number]});
    for (const auto &[Var, Value] : Work.Copies.front())
      Varying.insert(Var);
    forEachStmt(Body, [&](const Stmt &S) { Varying.insert(S.Var); });
    forEachExpr(Body, [&](const Expr &E) { Varying.insert(assignedBy(E)); });
    Varying.erase(nullptr);
  }

  Stmt *visitBlock(const Stmt &Block) {
    Stmt *Result = Builder(M, Block.Loc).block();
    for (const Stmt *Child : Block.Children)
      visit(*Child, Result->Children);
    Held.clear();
    return Result;
  }

private:
  using Renaming = llvm::DenseMap<const Variable *, const Variable *>;
  using Statements = std::vector<Stmt *>;
  struct Copy {
    const Substitution *Values = nullptr;
    Renaming Locals;
    const Expr *Guard = nullptr; ///< Null if it runs whatever is reached.
  };
  /// An lvalue whose value each copy has in a register. The compiler could not see that the other
  /// copies' stores leave it alone.
  struct HeldValue {
    const Expr *Object = nullptr;
    std::vector<const Expr *> Values;
  };

  size_t numberOf(const Copy &One) const { return &One - Copies.data(); }

  const HeldValue *findHeld(const Expr &Object) const {
    auto Found = llvm::find_if(Held, [&](const HeldValue &H) { return equal(*H.Object, Object); });
    return Found == Held.end() ? nullptr : &*Found;
  }

  const Expr *inCopy(const Expr *Value, const Copy &One) const {
    if (!Value)
      return nullptr;
    return rewrite(M, *Value, [&](const Expr &E) -> const Expr * {
      if (const Expr *Known = One.Values->lookup(loadedVariable(E)))
        return Known;
      if (const HeldValue *Known = E.Kind == ExprKind::Load ? findHeld(E.operand()) : nullptr)
        return Known->Values[numberOf(One)];
      const Variable *Local = E.Kind == ExprKind::Variable ? One.Locals.lookup(E.Var) : nullptr;
      return Local ? Builder(M, E.Loc).variable(Local) : nullptr;
    });
  }

  Stmt *inCopy(const Stmt &Node, Copy &One) {
    Stmt *Result = M.create(Node);
    if (Node.Kind == StmtKind::Declare) {
      Variable *Local = M.create(*Node.Var);
      if (Copies.size() > 1)
        Local->Name += std::to_string(numberOf(One));
      Result->Var = One.Locals[Node.Var] = Local;
    }
    if (Node.Init)
      Result->Init = inCopy(*Node.Init, One);
    Result->Value = inCopy(Node.Value, One);
    Result->Step = inCopy(Node.Step, One);
    for (Stmt *&Child : Result->Children)
      Child = inCopy(*Child, One);
    for (Stmt **Block : {&Result->Body, &Result->Else})
      if (*Block)
        *Block = inCopy(**Block, One);
    return Result;
  }

  // Copies that may not run.

  /// Whether E, apart from its operands, does no harm in a copy that should not be running.
  bool isHarmless(const Expr &E, const Copy &One) const {
    if (E.Kind == ExprKind::Load)
      return !isInMemory(E.operand()) || Work.Tiles.contains(containingVariable(E.operand()));
    if (E.Kind == ExprKind::Assign && (InBranch || !One.Locals.contains(E.operand().Var)))
      return false;
    return !may(ownEffectsOf(E), May::Trap | May::ActOutside);
  }

  const Expr *guarded(const Expr *Value, const Copy &One) const {
    const Expr *Own = inCopy(Value, One);
    if (!One.Guard || !anyExpr(*Value, [&](const Expr &E) { return !isHarmless(E, One); }))
      return Own;
    Builder B(M, Value->Loc);
    return B.conditional(One.Guard, Own, B.zero(Own->Ty));
  }

  Stmt *guarded(Stmt *Code, const Copy &One) const {
    return One.Guard ? Builder(M, Code->Loc).ifThen(One.Guard, Code) : Code;
  }

  void visitEach(const Stmt &Node, Statements &Out) {
    for (Copy &One : Copies) {
      Stmt *Own = inCopy(Node, One);
      if (Node.Kind == StmtKind::Declare)
        Own->Value = Node.Value ? guarded(Node.Value, One) : nullptr;
      else if (hasLoop(Node) || anyExpr(Node, [&](const Expr &E) { return !isHarmless(E, One); }))
        Own = guarded(Own, One);
      Out.push_back(Own);
    }
  }

  /// Node may name the counters of the loops that the copies share.
  void visitOnce(const Stmt &Node, Statements &Out) const {
    rewrite(M, *Out.emplace_back(clone(M, Node)), [&](const Expr &E) {
      const Variable *Shared = Copies.front().Locals.lookup(E.Var);
      return Shared ? Builder(M, E.Loc).variable(Shared) : nullptr;
    });
  }

  /// In `if (a[i] > most) most = a[i]`, each copy's test must see what the one before has stored.
  bool testsSharedTotal(const Stmt &Branch) const {
    return anyExpr(Branch, [&](const Expr &Store) {
      const Variable *Var = assignedBy(Store);
      return Var && !Copies.front().Locals.contains(Var) &&
             anyExpr(*Branch.Value, [&](const Expr &E) { return E.Var == Var; });
    });
  }

  void visitBranch(const Stmt &Branch, Statements &Out) {
    Builder B(M, Branch.Loc);
    std::vector<const Expr *> Outer, Holds;
    for (const Copy &One : Copies) {
      const Variable *Test = B.temporary("holds" + llvm::Twine(numberOf(One)), M.boolType());
      Outer.push_back(One.Guard ? One.Guard : B.boolean(true));
      Out.push_back(
          B.declare(Test, B.binary(Operator::LogicalAnd, Outer.back(), inCopy(Branch.Value, One))));
      Holds.push_back(B.load(Test));
    }
    llvm::SaveAndRestore Nesting(InBranch, true);
    for (const Stmt *Arm : {Branch.Body, Branch.Else}) {
      if (!Arm)
        continue;
      for (auto [One, Before, Test] : llvm::zip_equal(Copies, Outer, Holds))
        One.Guard = Arm == Branch.Body
                        ? Test
                        : B.binary(Operator::LogicalAnd, Before, B.unary(Operator::Not, Test));
      Out.push_back(visitBlock(*Arm));
    }
    for (auto [One, Before] : llvm::zip_equal(Copies, Outer))
      One.Guard = constantValue(*Before) ? nullptr : Before;
  }

  // Loops.

  bool isUniform(const Expr *Value, const Variable *Except = nullptr) const {
    return !Value || !anyExpr(*Value, [&](const Expr &E) {
      return (E.Var != Except && Varying.contains(E.Var)) || E.Kind == ExprKind::Atomic ||
             (E.Kind == ExprKind::Assign && assignedBy(E) != Except);
    });
  }

  /// The counter of Loop, if all copies can share it.
  const Variable *sharedCounter(const Stmt &Loop) const {
    if (!Loop.Init || !Loop.Init->Value)
      return nullptr;
    const Expr *First = Loop.Init->Value;
    const Variable *Counter = Loop.Init->Var;
    if (!Counter && First->Kind == ExprKind::Assign && First->Op == Operator::None &&
        Copies.front().Locals.contains(First->operand().Var)) {
      Counter = First->operand().Var;
      First = First->Operands[1];
    }
    bool IsShared = Counter && isUniform(First) && isUniform(Loop.Value, Counter) &&
                    isUniform(Loop.Step, Counter) &&
                    !anyExpr(*Loop.Body, [&](const Expr &E) { return assignedBy(E) == Counter; });
    return IsShared ? Counter : nullptr;
  }

  void visitLoop(const Stmt &Loop, const Variable &Counter, Statements &Out) {
    Builder B(M, Loop.Loc);
    bool IsOwn = Loop.Init->Var != nullptr;
    const Variable *Shared = IsOwn ? M.create(Counter) : Copies.front().Locals[&Counter];
    std::vector<const Variable *> Former;
    for (Copy &One : Copies)
      Former.push_back(std::exchange(One.Locals[&Counter], Shared));
    Varying.erase(&Counter);
    Stmt *Result = Out.emplace_back(M.create(Loop));
    const Expr *First = inCopy(Loop.Init->Value, Copies.front());
    Result->Init = IsOwn ? B.declare(Shared, First) : B.evaluate(First);
    Result->Value = inCopy(Loop.Value, Copies.front());
    Result->Step = inCopy(Loop.Step, Copies.front());
    Result->Body = visitBlock(*Loop.Body);
    if (Copies.size() > 1 && !Result->Unroll)
      Result->Unroll = isShortAndFixed(Loop) ? 0 : 4;
    Varying.insert(&Counter);
    for (auto [One, Own] : llvm::zip_equal(Copies, Former)) {
      One.Locals[&Counter] = Own;
      if (!IsOwn && Own != Shared)
        Out.push_back(B.evaluate(B.assign(B.variable(Own), B.load(Shared))));
    }
  }

  // Loads and stores.

  bool isVector(const Expr &Object) const {
    return !Copies.front().Guard &&
           llvm::any_of(Work.Vectors, [&](const Expr *Each) { return equal(*Each, Object); });
  }

  const Expr *vectorAt(const Builder &B, const Expr &Object, const Copy &First) const {
    const Type *Vector = Work.VectorTypes.lookup(Object.Ty);
    return B.dereference(B.cast(M.pointerType(Vector), B.addressOf(inCopy(&Object, First))));
  }

  void loadVectors(const Expr &Value, Statements &Out) {
    for (const Expr *Object : Work.Vectors) {
      if (!isVector(*Object) || findHeld(*Object) || !surelyLoads(Value, *Object))
        continue;
      Builder B(M, Value.Loc);
      HeldValue Loaded{Object};
      for (size_t First = 0; First < Copies.size(); First += Work.VectorWidth) {
        const Expr *Whole = vectorAt(B, *Object, Copies[First]);
        const Variable *Vector = B.temporary(arrayName(*Object) + "_pack", Whole->Ty);
        Out.push_back(B.declare(Vector, B.load(Whole)));
        for (unsigned Position = 0; Position < Work.VectorWidth; ++Position)
          Loaded.Values.push_back(B.load(B.member(B.variable(Vector), Position)));
      }
      Held.push_back(std::move(Loaded));
    }
  }

  void storeVectors(const Builder &B, const HeldValue &Stored, Statements &Out) const {
    for (size_t First = 0; First < Copies.size(); First += Work.VectorWidth) {
      const Expr *Whole = vectorAt(B, *Stored.Object, Copies[First]);
      const Variable *Vector = B.temporary(arrayName(*Stored.Object) + "_pack", Whole->Ty);
      Out.push_back(B.declare(Vector));
      for (unsigned Position = 0; Position < Work.VectorWidth; ++Position)
        Out.push_back(B.evaluate(
            B.assign(B.member(B.variable(Vector), Position), Stored.Values[First + Position])));
      Out.push_back(B.evaluate(B.assign(Whole, B.load(Vector))));
    }
  }

  void visitStore(const Expr &Store, Statements &Out) {
    Builder B(M, Store.Loc);
    const Expr &Object = Store.operand();
    const Expr *Value = Store.Operands[1];
    if (Store.Op != Operator::None)
      Value = B.cast(Object.Ty, B.binary(Store.Op, B.load(&Object), Value));
    loadVectors(*Value, Out);
    loadVectors(Object, Out);
    HeldValue Stored{&Object};
    for (const Copy &One : Copies) {
      const Variable *Holder = B.temporary("value" + llvm::Twine(numberOf(One)), Object.Ty);
      Out.push_back(B.declare(Holder, guarded(Value, One)));
      Stored.Values.push_back(B.load(Holder));
    }
    if (isVector(Object))
      storeVectors(B, Stored, Out);
    else
      for (auto [One, Own] : llvm::zip_equal(Copies, Stored.Values))
        Out.push_back(guarded(B.evaluate(B.assign(inCopy(&Object, One), Own)), One));
    Held.clear();
    if (!anyExpr(Object,
                 [](const Expr &E) { return E.Kind == ExprKind::Load && !loadedVariable(E); }))
      Held.push_back(std::move(Stored));
  }

  /// Forgets what Node may change the place or the value of, even part of the way through.
  void forgetDisturbed(const Stmt &Node) {
    llvm::erase_if(Held, [&](const HeldValue &Each) {
      return anyExpr(Node, mayStore) || Stores.anyChanges(Node, Stores.readsOf(*Each.Object));
    });
  }

  void visit(const Stmt &Node, Statements &Out) {
    Builder B(M, Node.Loc);
    if (Work.Once.contains(&Node) || Node.Kind == StmtKind::Comment)
      return visitOnce(Node, Out);
    const Expr *Value = Node.Kind == StmtKind::Evaluate ? Node.Value : nullptr;
    if (Value && Value->Kind == ExprKind::Binary && Value->Op == Operator::Comma) {
      for (const Expr *Part : Value->Operands)
        visit(*B.evaluate(Part), Out);
      return;
    }
    if (Value && isSimpleStore(*Value) && Copies.size() > 1)
      return visitStore(*Value, Out);
    if (Node.Kind == StmtKind::Block)
      return Out.push_back(visitBlock(Node));
    // An atomic update, or the condition of a branch, loads before it stores.
    const Expr *Head = Node.Kind == StmtKind::For ? nullptr : Node.Value;
    bool LoadsFirst = Head && llvm::none_of(Head->Operands, [](const Expr *Operand) {
                        return hasEffects(*Operand);
                      });
    if (LoadsFirst)
      loadVectors(*Head, Out);
    if (Node.Kind == StmtKind::If && Copies.size() > 1 && isWorthJamming(Node) &&
        !testsSharedTotal(Node))
      return visitBranch(Node, Out);
    if (!Value || !LoadsFirst || !mayStore(*Value))
      forgetDisturbed(Node);
    if (const Variable *Counter = Node.Kind == StmtKind::For ? sharedCounter(Node) : nullptr)
      return visitLoop(Node, *Counter, Out);
    visitEach(Node, Out);
    forgetDisturbed(Node);
  }

  Module &M;
  const JamRequest &Work;
  UseAnalysis Use;
  const Clobbers Stores;
  std::vector<Copy> Copies;
  llvm::DenseSet<const Variable *> Varying;
  std::vector<HeldValue> Held;
  bool InBranch = false;
};

} // namespace

Stmt *jam(Module &M, const Stmt &Body, const JamRequest &Work) {
  return Jammer(M, Body, Work).visitBlock(Body);
}

void substitute(Module &M, Stmt &Code, const Substitution &Values) {
  rewrite(M, Code, [&](const Expr &E) { return Values.lookup(loadedVariable(E)); });
}

} // namespace gangway
