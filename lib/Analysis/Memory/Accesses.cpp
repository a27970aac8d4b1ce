// A loop's body is run once, with a symbol for the counter and with unknown values for the scalars
// that the loop changes. Both arms of an `if` are run, and what they assign is merged.
#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Memory/Aliasing.h"
#include "Analysis/Memory/Interpreter.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Fold.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway {
using namespace ir;

namespace {

/// isl's time grows steeply with a guard's size, so tests are left out of a long one. A chain of
/// `else if` stops sooner, to leave room for the tests inside its arms.
Formula narrowed(const Formula &Guard, const Formula &Outcome, bool IsElse) {
  const unsigned Longest = IsElse ? 40 : 56;
  return Guard.size() < Longest || Outcome.isFalse() ? Guard & Outcome : Guard.loosened();
}

bool endsInJump(const Stmt &Code) {
  if (Code.Kind == StmtKind::Block)
    return !Code.Children.empty() && endsInJump(*Code.Children.back());
  return isJump(Code);
}

/// For each case in the outermost block of a switch, the values of Chooser that lead to it, either
/// directly or by falling through.
llvm::DenseMap<const Stmt *, Formula> conditionsOfCases(const Stmt &Switch,
                                                        const Polynomial &Chooser) {
  const auto ValueOf = [&](const Stmt &Case) -> Polynomial {
    const std::optional<int64_t> Constant = constantValue(*Case.Value);
    return Constant ? wrap(*Switch.Value->Ty, *Constant) : Polynomial::invalid();
  };
  constexpr unsigned MostExcluded = 8;
  Formula IsDefault;
  for (const Stmt *Child : Switch.Body->Children)
    if (Child->Kind == StmtKind::Case && Child->Value && IsDefault.size() < 2 * MostExcluded)
      IsDefault = IsDefault & Formula::different(Chooser, ValueOf(*Child));

  llvm::DenseMap<const Stmt *, Formula> Conditions;
  Formula Reached = Formula::never();
  for (const Stmt *Child : Switch.Body->Children) {
    if (Child->Kind == StmtKind::Case)
      Conditions[Child] = Reached =
          Reached | (Child->Value ? Formula::same(Chooser, ValueOf(*Child)) : IsDefault);
    else if (endsInJump(*Child))
      Reached = Formula::never();
    else if (may(*Child, May::HoldCase))
      Reached = Formula();
  }
  return Conditions;
}

/// Whether a goto of Code that is not in Loop leads into Loop.
bool jumpsInto(const Stmt &Code, const Stmt &Loop) {
  if (Code.Kind == StmtKind::Goto)
    return anyStmt(Loop, [&](const Stmt &Inner) {
      return Inner.Kind == StmtKind::Label && Inner.Text == Code.Text;
    });
  return &Code != &Loop &&
         llvm::any_of(childrenOf(Code), [&](const Stmt *Child) { return jumpsInto(*Child, Loop); });
}

/// Whether all that Code does to the pointer Var is to move it, as `++p` does.
bool onlyAdvances(const Stmt &Code, const Variable &Var) {
  auto Declares = [&](const Stmt &Inner) { return Inner.Var == &Var; };
  return !anyStmt(Code, Declares) && !anyExpr(Code, [&](const Expr &Node) {
    return (Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic) &&
           Node.Op == Operator::None && isVariable(Node.operand(), Var);
  });
}

bool goThroughOtherMembers(const Base &One, const Base &Other) {
  return One.Root != Other.Root ||
         llvm::any_of(llvm::zip(One.Hops, Other.Hops), [](const auto &Pair) {
           const auto &[Left, Right] = Pair;
           return Left.constant() && Right.constant() && Left != Right;
         });
}

/// Finds the loads of a list that may change under another name: a store to the same member of
/// another object may be one, and so may code that is not seen. For a store to an element of an
/// array, see BoundWatcher.h.
class OtherStores {
public:
  OtherStores(const AccessList &Of, const ExprSet &Counts) : List(Of), TripCounts(Counts) {
    for (const Access &One : List.Accesses) {
      if (!One.IsWrite ||
          (One.Target.isVariable() && List.OfScope.Declared.contains(One.Target.Root)))
        continue;
      HasLostStore |= One.Target.isLost();
      if (const Field *Member = fieldOf(*One.Object))
        ByMember[Member].push_back(&One);
    }
  }

  bool mayChange(const Access &Load) const {
    const auto IsNamedObject = [](const Base &Block) {
      return Block.isVariable() && !Block.Root->IsReference;
    };
    const auto MayBeSame = [&](const Access *Write) {
      return !IsNamedObject(Write->Target) || !IsNamedObject(Load.Target);
    };
    const auto Found = ByMember.find(fieldOf(*Load.Object));
    if (Found != ByMember.end() && llvm::any_of(Found->second, MayBeSame))
      return true;
    // The pointers in a block that has escaped have no bounds in any case.
    return HasLostStore && !Load.Object->Ty->isPointer() && !Load.isMadeBy(TripCounts) &&
           llvm::is_contained(List.EscapedBlocks, Load.Target);
  }

private:
  const AccessList &List;
  const ExprSet &TripCounts;
  llvm::DenseMap<const Field *, std::vector<const Access *>> ByMember;
  bool HasLostStore = false;
};

} // namespace

Interpreter::Interpreter(Module &M, UseAnalysis &Use, const AccessQuery &Query,
                         const ExprSet &Unstable, const ExprSet &Wrapping)
    : B(M), Use(Use), Query(Query), Unstable(Unstable), Math(M, Result.Symbols, Guard) {
  Math.Refused = Query.Aliases ? &Wrapping : nullptr;
  Math.FollowsWrappedData = Query.Focus != nullptr;
  Result.OfScope = Use.ofFinal(*Query.Scope);
  for (const auto &[Global, Captured] : Query.SharedGlobals) {
    if (Captured->Ty->isScalar() && Result.OfScope.Stored.contains(Global))
      Exposed.insert(Captured);
    Result.OfScope.Stored.insert_range(std::array{Global, Captured});
  }
  if (Query.Focus)
    findFocus(*Query.Scope);
  IsInFocus = Query.Focus && Query.Focus->Kind == StmtKind::Block;
  enter(*Query.Scope);
  run(*Query.Scope);
}

bool Interpreter::findFocus(const Stmt &Code) {
  bool Found = &Code == Query.Focus ||
               llvm::any_of(Use.Blocks.childrenFor(Code, *Query.Shape->Counter, Query.Focus),
                            [&](const Stmt *Child) { return findFocus(*Child); });
  if (Found)
    AroundFocus.insert(&Code);
  return Found;
}

void Interpreter::enter(const Stmt &Body) {
  const Uses &Inside = Use.ofFinal(Body);
  IsConditional |= IsInFocus && anyStmt(Body, [&](const Stmt &Inner) {
                     return isJump(Inner) && &Inner != Body.Children.back();
                   });
  Guard = Guard.loosened(anyStmt(Body, [&](const Stmt &Inner) {
    return Inner.Kind == StmtKind::Goto ||
           (Inner.Kind == StmtKind::Return && &Inner != Body.Children.back());
  }));
  Frames.push_back({&Body, Inside.HasTargets && anyStmt(Body, [](const Stmt &Inner) {
                             return Inner.Kind == StmtKind::Label ||
                                    (Inner.Kind != StmtKind::Block &&
                                     Inner.Kind != StmtKind::Case && may(Inner, May::HoldCase));
                           })});
  if (Inside.AddressTaken.empty())
    return;
  forEachExpr(Body, [&](const Expr &Node) {
    const Variable *Var =
        Node.Kind == ExprKind::AddressOf ? containingVariable(Node.operand()) : nullptr;
    if (!Var)
      return;
    Result.OfScope.AddressTaken.insert(Var);
    if (!Node.ReadOnly && (Frames.size() > 1 || Result.OfScope.Stored.contains(Var)))
      Exposed.insert(Var);
  });
}

void Interpreter::run(const Stmt &Code) {
  if (IsFinished)
    return;
  switch (Code.Kind) {
  case StmtKind::Block: {
    llvm::SaveAndRestore Outer(Guard);
    for (const Stmt *Child : Code.Children)
      run(*Child);
    return;
  }
  case StmtKind::Declare:
    return runDeclare(Code);
  case StmtKind::If:
    return runIf(Code);
  case StmtKind::For:
  case StmtKind::DoWhile:
    return runLoop(Code);
  case StmtKind::Switch:
    return runSwitch(Code);
  case StmtKind::Case:
    if (!Switches.empty()) {
      Guard = Switches.back().Guard & Switches.back().Cases.lookup(&Code);
      forget(Switches.back().Stored, *Frames.back().Body);
    }
    return;
  case StmtKind::Label:
    return forget(Use.ofFinal(*Frames.back().Body).Stored, *Frames.back().Body);
  case StmtKind::Return:
    if (Code.Value) {
      Value Returned = evaluate(*Code.Value);
      noteCopies(Returned);
      Frames.back().Returned = Frames.back().Returned ? unknown(*Code.Value->Ty) : Returned;
    }
    return;
  case StmtKind::Evaluate:
    evaluate(*Code.Value);
    return;
  default:
    return;
  }
}

void Interpreter::declare(const Variable &Var) {
  Result.OfScope.Declared.insert(&Var);
  if (IsInFocus)
    Own.insert(&Var);
  else
    Own.remove(&Var);
}

void Interpreter::runDeclare(const Stmt &Code) {
  declare(*Code.Var);
  if (!Code.Count)
    return initialize(*Code.Var, Code.Value ? evaluate(*Code.Value) : unknown(*Code.Var->Ty));
  evaluate(*Code.Count);
  const Variable *Elements =
      B.temporary(Code.Var->Name, B.M.arrayType(Code.Var->Ty->Element, /*Count=*/0));
  declare(*Elements);
  Result.OfScope.AddressTaken.insert(Elements);
  initialize(*Code.Var, {.Target{Elements}});
}

void Interpreter::forget(const VariableSet &Stored, const Stmt &Code) {
  for (const Variable *Var : Stored) {
    if (!Var->Ty->isScalar() || Counters.contains(Var))
      continue;
    Value New = unknown(*Var->Ty);
    if (Var->Ty->isPointer()) {
      Value Old = valueOf(*Var);
      noteCopies(Old);
      if (!Use.isGlobal(*Var) && onlyAdvances(Code, *Var))
        New = {unknown(*B.int64()).Number, Old.Target};
    }
    bind(*Var, New);
  }
}

void Interpreter::bind(const Variable &Var, const Value &New) {
  Journal.emplace_back(&Var, boundValue(Var));
  Scalars[&Var] = New;
}

Interpreter::Bindings Interpreter::undoTo(size_t Mark) {
  Bindings Latest;
  for (; Journal.size() > Mark; Journal.pop_back()) {
    auto &[Var, Former] = Journal.back();
    Latest.try_emplace(Var, std::exchange(Scalars[Var], std::move(Former)));
  }
  return Latest;
}

void Interpreter::branch(const Value &Condition, llvm::function_ref<bool()> Then,
                         llvm::function_ref<bool()> Else) {
  // A jump may lead past any test.
  Value Chooser = Frames.back().HasJumpsIn ? unknown(*B.M.boolType()) : Condition;
  Math.relyOn(*B.M.boolType(), Chooser);
  Outcomes Truth = Arithmetic::outcomes(Chooser);
  Formula Outer = Guard;
  const bool WasConditional = std::exchange(IsConditional, IsInFocus);
  size_t Mark = Journal.size();
  const Formula InThen = Guard = narrowed(Outer, Truth.IfTrue, /*IsElse=*/false);
  bool ThenGoesOn = Then();
  Bindings ByThen = undoTo(Mark);
  const Formula InElse = Guard = narrowed(Outer, Truth.IfFalse, /*IsElse=*/true);
  bool ElseGoesOn = Else();
  Bindings ByElse = undoTo(Mark);

  if (!ThenGoesOn || !ElseGoesOn) {
    Guard = ThenGoesOn ? InThen : InElse;
    for (const auto &[Var, New] : ThenGoesOn ? ByThen : ByElse)
      bind(*Var, New);
    return;
  }
  Guard = Outer;
  IsConditional = WasConditional;
  for (const Variable *Var : llvm::make_first_range(ByElse))
    ByThen.try_emplace(Var, boundValue(*Var));
  for (const auto &[Var, One] : ByThen) {
    Value Other = ByElse.contains(Var) ? ByElse[Var] : boundValue(*Var);
    noteCopies({One, Other});
    bind(*Var, choose(*Var->Ty, Chooser, One, Other));
  }
}

void Interpreter::runIf(const Stmt &Code) {
  auto Arm = [&](const Stmt *Body) {
    if (Body)
      run(*Body);
    return !Body || !endsInJump(*Body);
  };
  branch(evaluate(*Code.Value), [&] { return Arm(Code.Body); }, [&] { return Arm(Code.Else); });
}

void Interpreter::runSwitch(const Stmt &Code) {
  const Polynomial Chooser = evaluateNumber(*Code.Value);
  OpenSwitch Open{Use.ofFinal(*Code.Body).Stored, Guard.loosened(),
                  llvm::DenseMap<const Stmt *, Formula>()};
  if (!Frames.back().HasJumpsIn && isWord(*Code.Value->Ty))
    Open.Cases = conditionsOfCases(Code, Chooser);
  Switches.push_back(std::move(Open));
  run(*Code.Body);
  forget(Switches.pop_back_val().Stored, Code);
}

bool Interpreter::isEnteredByJump(const Stmt &Loop) const {
  return Frames.back().HasJumpsIn &&
         (may(Loop, May::HoldCase) || jumpsInto(*Frames.back().Body, Loop));
}

void Interpreter::runLoop(const Stmt &Loop) {
  // What the body declares starts afresh in each trip, and ends with it.
  const VariableSet &Fresh = Use.ofFinal(*Loop.Body).Declared;
  const VariableSet Stored(
      llvm::from_range, llvm::make_filter_range(Use.ofFinal(Loop).Stored, [&](const Variable *Var) {
        return !Fresh.contains(Var);
      }));
  if (Query.Focus && !IsInFocus && !AroundFocus.contains(&Loop))
    return forget(Stored, Loop);
  {
    llvm::SaveAndRestore OuterGuard(Guard);
    llvm::SaveAndRestore OuterHidden(Hidden);
    llvm::SaveAndRestore OuterTargets(HiddenTargets);
    llvm::SaveAndRestore OuterTrips(LaterTrips);
    llvm::SaveAndRestore OuterDepth(Depth, Depth + IsInFocus);
    llvm::SaveAndRestore OuterLoops(Loops);
    IsInFocus |= &Loop == Query.Focus;
    if (IsInFocus)
      Loops.push_back({&Loop});
    Guard = Guard.loosened(may(*Loop.Body, May::Leave));
    llvm::SaveAndRestore OuterCondition(
        IsConditional,
        IsInFocus && (IsConditional || anyStmt(Loop, isJump) || anyStmt(Loop, isJumpTarget)));
    if (Loop.Acc && (IsInFocus || !Query.Focus))
      applyClauses(Loop);
    if (std::optional<LoopShape> Shape = shapeOf(Loop))
      runCounted(Loop, *Shape, Stored);
    else
      runUncounted(Loop, Stored);
  }
  forget(Stored, Loop);
  IsFinished |= &Loop == Query.Focus;
}

void Interpreter::applyClauses(const Stmt &Loop) {
  const auto IsThroughPointer = [](const PrivateItem &Item) {
    return Item.Length && Item.Object->Ty->isPointer();
  };
  const auto Hide = [&](const PrivateItem &Item) {
    if (Item.Object->Kind == ExprKind::Variable)
      (IsThroughPointer(Item) ? HiddenTargets : Hidden).insert(Item.Object->Var);
  };
  for (const PrivateItem &Item : Loop.Acc->Reductions) {
    if (!Item.Length)
      continue;
    if (&Loop == Query.Focus) {
      Hide(Item);
      continue;
    }
    // The results are combined into the whole section, whatever the body touches.
    const Lvalue Where = locate(*Item.Object);
    const int64_t Size = Item.Object->Ty->Element->Size;
    const Value Start =
        Math.advance(IsThroughPointer(Item) ? load(*Item.Object, Where) : Where.Address,
                     evaluateNumber(*Item.Lower), Size);
    recordRange(*Item.Object, Start, evaluateNumber(*Item.Length) * Size, /*IsWrite=*/true);
  }
  llvm::for_each(Loop.Acc->Privates, Hide);
  if (const Variable *Counter = &Loop != Query.Focus ? steppedVariable(Loop) : nullptr)
    Hidden.insert(Counter);
}

void Interpreter::runUncounted(const Stmt &Loop, const VariableSet &Stored) {
  IsConditional = IsInFocus;
  Guard = Guard.loosened();
  if (Loop.Init)
    run(*Loop.Init);
  forget(Stored, Loop);
  if (Loop.Kind == StmtKind::For && Loop.Value) {
    Value Condition = evaluate(*Loop.Value);
    Math.relyOn(*Loop.Value->Ty, Condition);
    if (!Frames.back().HasJumpsIn)
      Guard = Guard & Arithmetic::outcomes(Condition).IfTrue;
  }
  run(*Loop.Body);
  // A continue gets here too.
  forget(Stored, Loop);
  if (const Expr *Last = Loop.Kind == StmtKind::For ? Loop.Step : Loop.Value)
    evaluate(*Last);
}

AccessList listAccesses(Module &M, UseAnalysis &Use, const AccessQuery &Query) {
  constexpr unsigned MostRefusals = 4;
  unsigned Refusals = 0;
  ExprSet Unstable, Wrapping;
  while (true) {
    Interpreter Run(M, Use, Query, Unstable, Wrapping);
    if (!Query.Aliases)
      return std::move(Run.Result);
    const auto KeyOf = [](const Access &One) {
      return One.Target.SoleHops ? nullptr : One.Target.Root;
    };
    llvm::DenseMap<const Variable *, llvm::SmallVector<const Access *>> Writes;
    for (const Access &One : Run.Result.Accesses)
      if (One.IsWrite && One.Target.Root)
        Writes[KeyOf(One)].push_back(&One);
    const auto Others =
        Query.FollowsData ? std::optional(OtherStores(Run.Result, Query.TripCounts)) : std::nullopt;
    size_t Before = Unstable.size();
    for (size_t Position : Run.Assumed) {
      const Access &Load = Run.Result.Accesses[Position];
      if ((Others && Others->mayChange(Load)) ||
          llvm::any_of(Writes[KeyOf(Load)], [&](const Access *Write) {
            return !(Others && goThroughOtherMembers(Write->Target, Load.Target)) &&
                   mayOverwrite(*Write, Load, *Query.Aliases);
          }))
        Unstable.insert(Load.Object);
    }
    if (Unstable.size() != Before)
      continue;
    RangeTests Tests = testRanges(M, Run.Result.Symbols, Run.rangeAssumptions());
    Run.Result.Assumptions = std::move(Tests.Conditions);
    if (Tests.Refused.empty())
      return std::move(Run.Result);
    Wrapping.insert_range(Tests.Refused);
    // A site in an expression that the analysis made is a new one in each run.
    if (++Refusals == MostRefusals)
      Wrapping.insert(nullptr);
  }
}

} // namespace gangway
