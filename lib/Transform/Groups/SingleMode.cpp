#include "Transform/Groups/SingleMode.h"

#include "IR/Effects.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Transform/Groups/CollectiveCalls.h"
#include "Transform/Groups/Hazards.h"

namespace gangway {

using namespace ir;
using By = Accesses::By;

namespace {

/// Whether control can enter or leave Code other than at its ends.
bool hasOpenJump(const Stmt &Code) { return may(Code, May::Leave | May::BeEntered); }

/// Whether all threads must go through Node together, rather than the leader alone.
bool isSkeleton(const GroupCode &Code, const Stmt &Node) {
  return hasOpenJump(Node) || anyStmt(Node, [&](const Stmt &S) {
           return Code.Collective.contains(&S) || Code.WorkerScopes.contains(&S) ||
                  Code.IndependentLoops.contains(&S);
         });
}

/// An array cannot be assigned to, and its only initial value is zero.
const Expr *initialize(const Builder &B, const Variable &Var, const Expr *Initial) {
  if (!Var.Ty->isArray())
    return B.assign(B.variable(&Var), Initial);
  return B.intrinsic(Intrinsic::Memset, B.M.pointerType(B.M.voidType()),
                     {B.addressOf(B.variable(&Var)), B.integer(B.int32(), 0),
                      B.integer(B.uint64(), static_cast<int64_t>(Var.Ty->Size))});
}

/// Decides which variables a group shares.
class Sharing {
public:
  Sharing(Module &Owner, UseAnalysis &Analysis, GroupCode &Result)
      : M(Owner), Use(Analysis), Code(Result) {}

  void run() {
    visit(*Code.Body, Code.Outermost);
    for (const Variable *Var : Use.of(*Code.Body).AddressTaken)
      share(Var);
    for (size_t Before = SIZE_MAX; Before != Code.Owners.size();) {
      Before = Code.Owners.size();
      for (const Uses &Unit : Units)
        if (needsLeader(Unit))
          for (const Variable *Var : Unit.Written)
            share(Var);
    }
  }

  bool needsLeader(const Uses &Unit) const {
    return Unit.hasOtherEffects() || llvm::any_of(Unit.Written, [&](const Variable *Var) {
             return Code.Owners.contains(Var) || M.findGlobal(Var);
           });
  }

private:
  void share(const Variable *Var) {
    if (auto Found = Declared.find(Var); Found != Declared.end())
      Code.Owners.insert(*Found);
  }

  void visit(const Stmt &Node, const ThreadGroup &Within) {
    if (Node.Kind == StmtKind::Declare && !Code.PerThread.contains(Node.Var)) {
      Declared[Node.Var] = Within;
      if (Node.Var->Ty->isArray() || Node.Count)
        share(Node.Var);
    }
    bool IsWorkerScope = Code.WorkerScopes.contains(&Node);
    if (IsWorkerScope || Code.Collective.contains(&Node)) {
      Uses Inside = Use.of(Node);
      for (const Variable *Var : Inside.Written)
        if (!Inside.Declared.contains(Var))
          share(Var);
      if (!IsWorkerScope)
        return;
    }
    if (!isSkeleton(Code, Node)) {
      if (!Node.Count)
        Units.push_back(Use.of(Node));
      return;
    }
    for (const Expr *Part : expressionsOf(Node))
      Units.push_back(Use.of(*Part));
    for (const Stmt *Child : childrenOf(Node))
      visit(*Child, IsWorkerScope ? ThreadGroup{ThreadGroup::Kind::Worker} : Within);
  }

  Module &M;
  UseAnalysis &Use;
  GroupCode &Code;
  llvm::DenseMap<const Variable *, ThreadGroup> Declared;
  std::vector<Uses> Units; ///< Each is run as a whole, by the leader or by everyone.
};

/// Adds the leader's guards and the barriers, for the statements of one group.
class Guard {
public:
  Guard(const AliasOracle &Oracle, Module &Owner, UseAnalysis &Analysis, const Sharing &Shared,
        GroupCode &Result, const ThreadGroup &Of, const Stmt &Whole)
      : Aliases(Oracle), M(Owner), Use(Analysis), Variables(Shared), Code(Result), Within(Of),
        Everything(accessesOf(Whole)) {}

  void visitBlock(Stmt &Block) {
    std::vector<Stmt *> Out;
    for (Stmt *Child : Block.Children)
      visit(*Child, Out);
    Block.Children = std::move(Out);
  }

  /// Leaves the group's own storage free for the next call of this routine.
  void leaveRoutine(Stmt &Body) {
    if (!Code.Owners.empty())
      waitFor(Everything.ofGroupStorage(), Body.Loc, Body.Children);
  }

private:
  template <typename Node> Accesses accessesOf(const Node &Part, By Who = By::Anyone) const {
    return {Aliases, Code, Aliases.footprintOf(Part), Who};
  }

  void waitFor(const Accesses &Next, const Location &Where, std::vector<Stmt *> &Out) {
    if (!Pending.conflictsWith(Next))
      return;
    Out.push_back(Within.barrier(Builder(M, Where)));
    Code.HasBarriers = true;
    Pending = {};
  }

  template <typename Node> void touch(const Node &Part, By Who, std::vector<Stmt *> &Out) {
    const Accesses Next = accessesOf(Part, Who);
    waitFor(Next, Part.Loc, Out);
    Pending.add(Next);
  }

  void runOnce(Stmt &Node, std::vector<Stmt *> &Out) {
    touch(Node, By::Leader, Out);
    Builder B(M, Node.Loc);
    if (!Out.empty() && Out.back() == LastGuard)
      LastGuard->Body->Children.push_back(&Node);
    else
      Out.push_back(LastGuard = B.ifThen(Within.isLeader(B), &Node));
  }

  /// Value, or else a variable that holds it, in a form that every thread can evaluate.
  const Expr *forEveryone(const Expr *Value, std::vector<Stmt *> &Out) {
    if (!Value)
      return nullptr;
    if (Variables.needsLeader(Use.of(*Value))) {
      Builder B(M, Value->Loc);
      const Variable *Holder = B.temporary("value", Value->Ty);
      Code.Owners[Holder] = Within;
      Everything.add(accessesOf(*B.assign(B.variable(Holder), Value)));
      visitLeaf(*B.declare(Holder, Value), Out);
      Value = B.load(Holder);
    }
    touch(*Value, By::Anyone, Out);
    return Value;
  }

  /// Value in a variable of each thread's own, which can be read after a barrier.
  const Expr *inRegister(const Expr *Value, std::vector<Stmt *> &Out) {
    if (!Value)
      return nullptr;
    Builder B(M, Value->Loc);
    const Variable *Holder = B.temporary("value", Value->Ty);
    const Expr *Shared = forEveryone(Value, Out);
    Out.push_back(B.declare(Holder, Shared));
    return B.load(Holder);
  }

  void visitLeaf(Stmt &Node, std::vector<Stmt *> &Out) {
    if (Node.Kind == StmtKind::Declare && Code.Owners.contains(Node.Var)) {
      Builder B(M, Node.Loc);
      Node.Count = forEveryone(Node.Count, Out);
      Out.push_back(&Node);
      if (const Expr *Initial = std::exchange(Node.Value, nullptr))
        visitLeaf(*B.evaluate(initialize(B, *Node.Var, Initial)), Out);
      return;
    }
    if (Variables.needsLeader(Use.of(Node)))
      return runOnce(Node, Out);
    touch(Node, By::Anyone, Out);
    Out.push_back(&Node);
  }

  void visitLoop(Stmt &Loop, std::vector<Stmt *> &Out) {
    // No barrier can stand between a loop's start and its first test.
    if (const Stmt *Start = Loop.Init;
        Start && (Variables.needsLeader(Use.of(*Start)) || Code.Owners.contains(Start->Var) ||
                  Everything.conflictsWith(accessesOf(*Start))))
      visitLeaf(*std::exchange(Loop.Init, nullptr), Out);
    // A header that touches memory needs barriers around it, so it goes into the body.
    if (llvm::any_of(expressionsOf(Loop), [&](const Expr *Part) {
          return Variables.needsLeader(Use.of(*Part)) ||
                 Everything.conflictsWith(accessesOf(*Part));
        }))
      Out.push_back(openLoopHeader(M, Loop));

    waitForOutside(Loop, Out);
    Accesses OnEntry = Pending;
    bool IsIndependent = Code.IndependentLoops.contains(&Loop);
    Loops.push_back(IsIndependent);
    visitBlock(*Loop.Body);
    Loops.pop_back();
    const Accesses NextTrip = accessesOf(*Loop.Body);
    if (!IsIndependent)
      waitFor(NextTrip, Loop.Loc, Loop.Body->Children);
    else
      waitForNextIteration(Loop.Loc, Loop.Body->Children);
    Pending.add(OnEntry);
    // A `continue` may have left such an iteration with anything unfinished.
    if (IsIndependent)
      Pending.add(NextTrip);
    Out.push_back(&Loop);
  }

  /// A barrier for what came before a loop belongs before it, not in each of its trips.
  void waitForOutside(const Stmt &Loop, std::vector<Stmt *> &Out) {
    waitFor(accessesOf(Loop), Loop.Loc, Out);
  }

  /// Independent iterations only meet in the group's own variables.
  void waitForNextIteration(const Location &Where, std::vector<Stmt *> &Out) {
    if (!Code.Owners.empty() && Pending.ofGroupStorage().conflictsWith(Everything.ofGroupStorage()))
      waitFor(Everything, Where, Out);
  }

  void visitJump(Stmt &Node, std::vector<Stmt *> &Out) {
    Node.Value = inRegister(Node.Value, Out);
    if (Node.Kind == StmtKind::Continue && Loops.back())
      waitForNextIteration(Node.Loc, Out);
    else
      waitFor(Everything, Node.Loc, Out);
    Out.push_back(&Node);
  }

  void visit(Stmt &Node, std::vector<Stmt *> &Out) {
    if (Code.Collective.contains(&Node) || Code.WorkerScopes.contains(&Node)) {
      touch(Node, By::Anyone, Out);
      if (Code.WorkerScopes.contains(&Node))
        Guard(Aliases, M, Use, Variables, Code, {ThreadGroup::Kind::Worker}, Node).visitBlock(Node);
      Out.push_back(&Node);
      return;
    }
    if (!isSkeleton(Code, Node))
      return visitLeaf(Node, Out);
    switch (Node.Kind) {
    case StmtKind::For:
    case StmtKind::DoWhile:
      return visitLoop(Node, Out);
    case StmtKind::Break:
    case StmtKind::Continue:
    case StmtKind::Goto:
    case StmtKind::Return:
      return visitJump(Node, Out);
    case StmtKind::If: {
      Node.Value = forEveryone(Node.Value, Out);
      Accesses OtherArm = Pending;
      visitBlock(*Node.Body);
      std::swap(Pending, OtherArm);
      if (Node.Else)
        visitBlock(*Node.Else);
      Pending.add(OtherArm);
      break;
    }
    case StmtKind::Switch:
      Node.Value = inRegister(Node.Value, Out);
      waitFor(Everything, Node.Loc, Out);
      visitBlock(*Node.Body);
      break;
    case StmtKind::Block:
      visitBlock(Node);
      break;
    default:
      break;
    }
    Out.push_back(&Node);
  }

  const AliasOracle &Aliases;
  Module &M;
  UseAnalysis &Use;
  const Sharing &Variables;
  GroupCode &Code;
  ThreadGroup Within;
  /// A jump waits for whatever conflicts with any of this, so no label has anything to wait for.
  Accesses Everything;
  Accesses Pending;
  Stmt *LastGuard = nullptr;
  llvm::SmallVector<bool, 4> Loops; ///< For each enclosing loop, whether it is independent.
};

} // namespace

void enterSingleMode(Module &M, UseAnalysis &Use, llvm::ArrayRef<const Variable *> Parameters,
                     GroupCode &Code) {
  separateCollectiveCalls(M, Use, Code);
  Sharing Variables(M, Use, Code);
  Variables.run();

  const AliasOracle Aliases(Use, *Code.Body,
                            {.OwnCopies{llvm::from_range, Parameters}, .IsFragment = true});
  Guard Outermost(Aliases, M, Use, Variables, Code, Code.Outermost, *Code.Body);

  Outermost.visitBlock(*Code.Body);
  Outermost.leaveRoutine(*Code.Body);
}

} // namespace gangway
