// Follows one value of one variable forwards, until it is read or overwritten on every path.
//
//   if (c) t = 1; else t = 2;        // the former value of t ends here
//   for (k = 0; k < n; ++k) u = k;   // that of u survives, since the loop may be empty
//
// The state has a bit for each slice of the variable, so `v.x = 0; v.y = 0;` overwrites a record.
#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"

namespace gangway {
using namespace ir;

namespace {

/// The slices of the variable that may still hold the value.
using Slices = uint64_t;
constexpr Slices Whole = ~Slices(0);
constexpr uint64_t SliceCount = 64;

/// The offset of an lvalue in the variable that contains it, if that is a constant.
std::optional<uint64_t> offsetOf(const Expr &Object) {
  if (Object.Kind == ExprKind::Variable)
    return 0;
  std::optional<uint64_t> Base = offsetOf(Object.operand());
  if (!Base)
    return std::nullopt;
  if (Object.Kind == ExprKind::Member) {
    const Field &Part = Object.operand().Ty->Fields[Object.Value];
    return Part.BitWidth ? std::nullopt : std::optional(*Base + Part.BitOffset / 8);
  }
  std::optional<int64_t> Position = constantValue(Object.operand(1));
  if (!Position || *Position < 0)
    return std::nullopt;
  return *Base + *Position * Object.Ty->Size;
}

/// Whether the first test of `for (k = 0; k < 3; ...)` is known to pass.
bool runsAtLeastOnce(const Stmt &Loop) {
  if (!Loop.Init || !Loop.Init->Value || !Loop.Value || Loop.Value->Kind != ExprKind::Binary)
    return false;
  const Variable *Counter = Loop.Init->Var;
  const Expr *First = Loop.Init->Value;
  if (!Counter && First->Kind == ExprKind::Assign && First->Op == Operator::None) {
    Counter = First->operand().Var;
    First = &First->operand(1);
  }
  std::optional<int64_t> From = constantValue(*First), To = constantValue(Loop.Value->operand(1));
  return Counter && loadedVariable(Loop.Value->operand()) == Counter && From && To && *From >= 0 &&
         *From < *To && (Loop.Value->Op == Operator::Less || Loop.Value->Op == Operator::LessEqual);
}

class ValueFlow {
public:
  /// The value is the one at the end of Origin or, if that is null, at the start of the code.
  ValueFlow(UseAnalysis &Use, const Variable &Var, const Stmt *Origin)
      : Use(Use), Var(Var), Origin(Origin), IsGlobal(Use.isGlobal(Var)),
        SliceBytes(llvm::PowerOf2Ceil(llvm::divideCeil(Var.Ty->Size + 1, SliceCount))) {}

  bool isRead(const Stmt &Code) {
    do {
      LabelChanged = false;
      State = Origin ? 0 : Whole;
      visit(Code);
    } while (LabelChanged && !Read);
    return Read;
  }

private:
  /// A loop or a switch that is being visited, and the states in which control jumps.
  struct Target {
    bool IsLoop = false;
    bool IsInOrigin = false;
    bool HasDefault = false;
    Slices AtEntry = 0, AtBreak = 0, AtContinue = 0;
  };

  /// The slices that Object overlaps, or with Covered those that it covers entirely.
  Slices slicesOf(const Expr &Object, bool Covered) const {
    if (Object.Kind == ExprKind::Variable && Covered)
      return Whole;
    std::optional<uint64_t> Begin = offsetOf(Object);
    uint64_t End = Begin.value_or(0) + Object.Ty->Size;
    if (!Begin || Object.Ty->Size == 0 || End > Var.Ty->Size)
      return Covered ? 0 : Whole;
    uint64_t First = Covered ? llvm::divideCeil(*Begin, SliceBytes) : *Begin / SliceBytes;
    uint64_t Last = Covered ? End / SliceBytes : llvm::divideCeil(End, SliceBytes);
    return llvm::maskTrailingOnes<Slices>(Last) & ~llvm::maskTrailingOnes<Slices>(First);
  }

  void visitAddress(const Expr &Object) {
    for (const Expr *Operand : Object.Operands)
      Operand->isLValue() ? visitAddress(*Operand) : visit(*Operand);
  }

  void read(const Expr &Object) {
    visitAddress(Object);
    if (containingVariable(Object) == &Var)
      Read |= (State & slicesOf(Object, /*Covered=*/false)) != 0;
  }

  void overwrite(const Expr &Object) {
    visitAddress(Object);
    if (containingVariable(Object) == &Var)
      State &= ~slicesOf(Object, /*Covered=*/true);
  }

  void visitOperands(const Expr &Node) {
    for (const Expr *Operand : Node.Operands)
      visit(*Operand);
  }

  void visit(const Expr &Node) {
    if (!State || Read)
      return;
    if (Node.isLValue())
      return read(Node);
    switch (Node.Kind) {
    case ExprKind::AddressOf:
      Read |= containingVariable(Node.operand()) == &Var;
      return visitAddress(Node.operand());
    case ExprKind::Assign:
      visit(Node.operand(1));
      return Node.Op == Operator::None && !Node.YieldsOld ? overwrite(Node.operand())
                                                          : read(Node.operand());
    case ExprKind::Conditional:
      visit(Node.operand());
      return either(&Node.operand(1), &Node.operand(2));
    case ExprKind::Binary:
      if (Node.Op != Operator::LogicalAnd && Node.Op != Operator::LogicalOr)
        return visitOperands(Node);
      visit(Node.operand());
      return either<Expr>(&Node.operand(1), nullptr);
    case ExprKind::Builtin:
      return visitBuiltin(Node);
    case ExprKind::Call:
    case ExprKind::IndirectCall:
      visitOperands(Node);
      if (IsGlobal && State) {
        Uses Callee = Use.of(Node);
        Read |= Callee.CallsUnseen || Callee.Read.contains(&Var);
      }
      return;
    default:
      return visitOperands(Node);
    }
  }

  void visitBuiltin(const Expr &Node) {
    for (auto [Number, Argument] : llvm::enumerate(Node.Operands)) {
      PointerAccess Through = pointerAccess(Node, Number);
      if (Through.Writes && Through.Bytes && Argument->Kind == ExprKind::AddressOf)
        overwrite(Argument->operand());
      else
        visit(*Argument);
    }
  }

  template <typename Node> void either(const Node *One, const Node *Other) {
    Slices Before = State;
    visit(*One);
    Slices AfterOne = std::exchange(State, Before);
    if (Other)
      visit(*Other);
    State |= AfterOne;
  }

  void visit(const Stmt &Node) {
    if (Read)
      return;
    IsInOrigin |= &Node == Origin;
    visitKind(Node);
    if (&Node == Origin) {
      IsInOrigin = false;
      State = Whole;
    }
  }

  void visitKind(const Stmt &Node) {
    if (Node.Kind == StmtKind::For || Node.Kind == StmtKind::DoWhile)
      return Node.Acc ? visitDirective(Node) : visitLoop(Node, /*WithInit=*/true);
    for (const Expr *Part : expressionsOf(Node))
      visit(*Part);
    switch (Node.Kind) {
    case StmtKind::Declare:
      State = Node.Var == &Var ? 0 : State;
      return;
    case StmtKind::If:
      return either<Stmt>(Node.Body, Node.Else);
    case StmtKind::Switch:
      return visitSwitch(Node);
    case StmtKind::Case:
      if (Target *Switch = innermost([](const Target &T) { return !T.IsLoop; })) {
        State |= Switch->AtEntry;
        Switch->HasDefault |= !Node.Value;
      }
      return;
    case StmtKind::Label:
      State |= AtLabel.lookup(Node.Text);
      return;
    case StmtKind::Goto:
    case StmtKind::Break:
    case StmtKind::Continue:
    case StmtKind::Return:
      return jump(Node);
    default:
      for (const Stmt *Child : Use.Blocks.childrenFor(Node, Var, Origin))
        visit(*Child);
    }
  }

  Target *innermost(llvm::function_ref<bool(const Target &)> Test) {
    auto Found = llvm::find_if(llvm::reverse(Targets), Test);
    return Found == Targets.rend() ? nullptr : &*Found;
  }

  void jump(const Stmt &Node) {
    Slices Carried = std::exchange(State, 0);
    if (Node.Kind == StmtKind::Return)
      return;
    if (Node.Kind == StmtKind::Goto) {
      if (IsInOrigin && findExit(*Origin, /*IsLoopBody=*/false))
        Carried = Whole;
      LabelChanged |= (Carried & ~AtLabel[Node.Text]) != 0;
      AtLabel[Node.Text] |= Carried;
      return;
    }
    bool IsBreak = Node.Kind == StmtKind::Break;
    if (Target *To = innermost([&](const Target &T) { return IsBreak || T.IsLoop; }))
      (IsBreak ? To->AtBreak : To->AtContinue) |= IsInOrigin && !To->IsInOrigin ? Whole : Carried;
  }

  void visitSwitch(const Stmt &Node) {
    Targets.push_back({.IsInOrigin = IsInOrigin, .AtEntry = std::exchange(State, 0)});
    visit(*Node.Body);
    Target Switch = Targets.pop_back_val();
    State |= Switch.AtBreak | (Switch.HasDefault ? 0 : Switch.AtEntry);
  }

  void visitLoop(const Stmt &Loop, bool WithInit) {
    if (WithInit && Loop.Init)
      visit(*Loop.Init);
    Targets.push_back({.IsLoop = true, .IsInOrigin = IsInOrigin});
    if (Loop.Kind == StmtKind::For)
      test(Loop, /*MayFail=*/!runsAtLeastOnce(Loop));
    // Remembering the state from earlier visits keeps deep nests from taking exponential time.
    Slices AtTop = State | AtLoopTop.lookup(&Loop);
    do {
      State = AtTop |= State;
      visit(*Loop.Body);
      State |= Targets.back().AtContinue;
      if (Loop.Step)
        visit(*Loop.Step);
      test(Loop, /*MayFail=*/true);
    } while (State & ~AtTop);
    AtLoopTop[&Loop] = AtTop;
    State = Targets.pop_back_val().AtBreak;
  }

  void test(const Stmt &Loop, bool MayFail) {
    if (!Loop.Value)
      return;
    visit(*Loop.Value);
    if (MayFail && constantValue(*Loop.Value).value_or(0) == 0)
      Targets.back().AtBreak |= State;
  }

  void visitClauses(const LoopClauses &Acc) {
    llvm::SmallVector<const Expr *> Parts{Acc.NumGangs, Acc.GangChunk, Acc.NumWorkers,
                                          Acc.VectorLength};
    llvm::append_range(Parts, Acc.Tile);
    for (const PrivateItem &Item : Acc.Privates)
      Parts.append({Item.Lower, Item.Length});
    for (const PrivateItem &Item : Acc.Reductions)
      Parts.append({Item.Lower, Item.Length, Item.Object});
    for (const Expr *Part : Parts)
      if (Part)
        visit(*Part);
  }

  void visitDirective(const Stmt &Loop) {
    visitClauses(*Loop.Acc);
    bool IsCounter = steppedVariable(Loop) == &Var;
    if (!IsCounter && !hasPrivateClause(Loop, Var))
      return visitLoop(Loop, /*WithInit=*/true);
    // The loop works on a copy, and the original keeps its value. Only Init sees the original,
    // and so does a counter that Init does not set.
    Slices Original = State;
    if (Loop.Init)
      visit(*Loop.Init);
    if (!IsCounter)
      State = 0;
    visitLoop(Loop, /*WithInit=*/false);
    State |= Original;
  }

  UseAnalysis &Use;
  const Variable &Var;
  const Stmt *Origin;
  const bool IsGlobal;
  const uint64_t SliceBytes;

  Slices State = 0;
  bool Read = false, IsInOrigin = false, LabelChanged = false;
  llvm::SmallVector<Target> Targets;
  llvm::StringMap<Slices> AtLabel;
  llvm::DenseMap<const Stmt *, Slices> AtLoopTop;
};

/// Whether Code takes Var's address, other than to hand it to a library function.
bool keepsAddress(const Expr &Code, const Variable &Var) {
  if (Code.Kind == ExprKind::AddressOf && containingVariable(Code.operand()) == &Var)
    return true;
  bool IsLent = Code.Kind == ExprKind::Builtin && !Code.Ty->isPointer();
  return llvm::any_of(Code.Operands, [&](const Expr *Operand) {
    return !(IsLent && stripCasts(*Operand).Kind == ExprKind::AddressOf) &&
           keepsAddress(*Operand, Var);
  });
}

/// Whether a pointer to Var may still exist once Inner has ended.
bool mayBePointedTo(UseAnalysis &Use, const Variable &Var, const Stmt &Inner, const Stmt &Code) {
  if (&Code == &Inner) {
    const Uses &Inside = Use.ofFinal(Inner);
    auto Outlives = [&](const Variable *Holder) {
      return holdsPointer(*Holder->Ty) && !Inside.Declared.contains(Holder);
    };
    return Inside.AddressTaken.contains(&Var) && llvm::any_of(Inside.Stored, Outlives);
  }
  return llvm::any_of(expressionsOf(Code), [&](const Expr *E) { return keepsAddress(*E, Var); }) ||
         llvm::any_of(Use.Blocks.childrenFor(Code, Var, &Inner),
                      [&](const Stmt *Child) { return mayBePointedTo(Use, Var, Inner, *Child); });
}

} // namespace

bool isLiveIn(UseAnalysis &Use, const Variable &Var, const Stmt &Code) {
  return ValueFlow(Use, Var, nullptr).isRead(Code);
}

bool isLiveAfter(UseAnalysis &Use, const Variable &Var, const Stmt &Inner, const Stmt &Scope) {
  return ValueFlow(Use, Var, &Inner).isRead(Scope) ||
         (&Inner != &Scope && mayBePointedTo(Use, Var, Inner, Scope));
}

} // namespace gangway
