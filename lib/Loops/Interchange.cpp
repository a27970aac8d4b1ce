#include "Loops/Interchange.h"

#include "Analysis/Memory/Liveness.h"
#include "Analysis/Memory/Paths.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

using Order = LoopClauses::Order;

/// Each further loop costs another proof, and a longer body more registers.
constexpr size_t MostFusedLoops = 8, MostFusedNodes = 3000;

bool hasLoop(const Stmt &Code) { return may(Code, May::Loop); }

/// Whether each store names Counter, and no other element of its array is touched. Such a loop is
/// hardly ever sequential, so it is not worth a proof until something depends on that.
bool looksParallel(const Stmt &Loop, const Variable &Counter) {
  const Stmt &Body = *Loop.Body;
  return !anyExpr(Body, [&](const Expr &Store) {
    if (Store.Kind != ExprKind::Assign)
      return false;
    const Expr &Object = Store.operand();
    if (!isInMemory(Object))
      return Store.Op != Operator::None && !anyStmt(Body, [&](const Stmt &Each) {
               return Each.Var == Object.Var || (Each.Step == &Store);
             });
    const Variable *Root = pathTo(Object).front()->Var;
    return !names(Object, Counter) || anyExpr(Body, [&](const Expr &Other) {
      return Other.Kind == Object.Kind && Other.Ty == Object.Ty &&
             pathTo(Other).front()->Var == Root && !equal(Other, Object);
    });
  });
}

/// Whether the loop stores to memory, and only to elements that move with Counter. One that a
/// directive calls parallel is otherwise likely to be a reduction, which is better left inside.
bool storesAlong(const Stmt &Loop, const Variable &Counter) {
  return may(*Loop.Body, May::WriteMemory) && !anyExpr(*Loop.Body, [&](const Expr &E) {
           return E.Kind == ExprKind::Assign && isInMemory(E.operand()) &&
                  !names(E.operand(), Counter);
         });
}

/// Takes the parallel loops of one level out of a run of statements.
class Slicer {
public:
  Slicer(Draft &Whole, llvm::function_ref<bool(const Stmt &)> Test)
      : Code(Whole), IsParallel(Test) {}

  /// One loop that does the work of Run, a Block in the draft. Null if Run has another form.
  Stmt *hoistFrom(const Stmt &Run) {
    Stmt *Body = slice(Run);
    if (!Body || !Header || !scalarsAllow(Run) ||
        !llvm::all_of(std::array{Shape.First, Shape.Step, Shape.Bound},
                      [&](const Expr *Each) { return Code.isInvariant(*Each, Run); }))
      return nullptr;
    // What the launcher would have kept between kernels is now each thread's own.
    for (const Variable *Var : Declared)
      renameVariable(Code.M, *Body, *Var, *Code.M.create(*Var));
    Header->Body = Body;
    Clauses.Loc = Header->Loc;
    Clauses.Mode = Order::Independent;
    Clauses.Text = std::string("loop independent") + (Clauses.Gang ? " gang" : "") +
                   (Clauses.Worker ? " worker" : "") + (Clauses.Vector ? " vector" : "");
    Header->Acc = Code.M.create(Clauses);
    return Header;
  }

  std::vector<const Stmt *> Parallel, Sequential;

private:
  Stmt *slice(const Stmt &Part) {
    if (Part.Kind == StmtKind::For)
      return IsParallel(Part) ? sliceParallel(Part) : sliceSequential(Part);
    if (Part.Kind == StmtKind::Comment)
      return Part.Cached.empty() ? Code.M.create(Part) : nullptr;
    if (Part.Kind == StmtKind::Block) {
      Stmt *Result = Builder(Code.M, Part.Loc).block();
      for (const Stmt *Child : Part.Children) {
        Stmt *Own = slice(*Child);
        if (!Own)
          return nullptr;
        if (Own->Kind == StmtKind::Block)
          llvm::append_range(Result->Children, Own->Children);
        else
          Result->Children.push_back(Own);
      }
      return Result;
    }
    return sliceRepeated(Part);
  }

  /// A statement beside the parallel loops is run again for each of their iterations.
  Stmt *sliceRepeated(const Stmt &Part) {
    if (Part.Count || (Part.Var && (!Part.Var->Ty->isScalar() || Part.Var->Restrict)) ||
        !llvm::is_contained({StmtKind::Declare, StmtKind::Evaluate, StmtKind::If}, Part.Kind) ||
        (Part.Value && !onlyComputes(*Part.Value)))
      return nullptr;
    if (Part.Var)
      Declared.insert(Part.Var);
    Stmt *Result = Code.M.create(Part);
    for (Stmt **Arm : {&Result->Body, &Result->Else})
      if (*Arm && !(*Arm = slice(**Arm)))
        return nullptr;
    return Result;
  }

  bool onlyComputes(const Expr &Value) {
    const Uses Own = Code.use().of(Value);
    Assigned.insert_range(Own.Written);
    return !Own.hasOtherEffects() && !may(Value, May::Call) &&
           llvm::all_of(Own.Written, [](const Variable *Var) { return Var->Ty->isScalar(); });
  }

  bool losesCounter(const Stmt &Loop, const Variable &Counter) {
    return Loop.Init->Var == &Counter || Code.isDeadAfter(Counter, Loop);
  }

  Stmt *sliceSequential(const Stmt &Loop) {
    const std::optional<LoopShape> Own = Code.shapeOf(Loop);
    const LoopClauses *Acc = Loop.Acc;
    if (!Own || !hasLoop(*Loop.Body) || !losesCounter(Loop, *Own->Counter) ||
        (Acc && (isStatedParallel(*Acc, Code.Request) || Acc->Gang || Acc->Worker || Acc->Vector ||
                 Acc->Collapse > 1 || !Acc->Tile.empty() || !Acc->Privates.empty() ||
                 !Acc->Reductions.empty())))
      return nullptr;
    Stmt *Result = Code.M.create(Loop);
    Result->Init = Code.M.create(*Loop.Init);
    if (!(Result->Body = slice(*Loop.Body)))
      return nullptr;
    declareOwnCounter(Code.M, *Result, *Own);
    Result->Acc = Acc && Acc->Mode == Order::Seq ? Acc : nullptr;
    Sequential.push_back(&Loop);
    return Result;
  }

  /// The loops must agree on their levels, and ask for nothing that one loop could not give all.
  bool adoptClauses(const LoopClauses *Acc) {
    if (!Acc)
      return Code.Request.MayParallelize;
    const auto Levels = [](const LoopClauses &Of) {
      return std::array{Of.Gang, Of.Worker, Of.Vector};
    };
    if (!Acc->Reductions.empty() || !Acc->Tile.empty() || Acc->GangDimension > 1 ||
        hasStaticSchedule(*Acc) ||
        (Code.Request.KeepsSizes && (Acc->NumGangs || Acc->NumWorkers || Acc->VectorLength)) ||
        (std::exchange(HasClauses, true) && Levels(*Acc) != Levels(Clauses)))
      return false;
    std::tie(Clauses.Gang, Clauses.Worker, Clauses.Vector) =
        std::tie(Acc->Gang, Acc->Worker, Acc->Vector);
    return llvm::all_of(Acc->Privates, [](const PrivateItem &Item) {
      return Item.Object->Var && !Item.Length && Item.Object->Ty->isScalar();
    });
  }

  Stmt *sliceParallel(const Stmt &Loop) {
    const LoopShape Own = *Code.shapeOf(Loop);
    if (findExit(*Loop.Body, /*IsLoopBody=*/false) || may(*Loop.Body, May::BeEntered) ||
        !adoptClauses(Loop.Acc) || !losesCounter(Loop, *Own.Counter))
      return nullptr;
    if (!Header) {
      Shape = Own;
      Header = Code.M.create(Loop);
      Header->Init = Code.M.create(*Loop.Init);
      Header->Body = Builder(Code.M, Loop.Loc).block();
      Header->Acc = nullptr;
      Counter = declareOwnCounter(Code.M, *Header, Own);
    } else if (Own.Counter->Ty != Counter->Ty || !equal(*Own.First, *Shape.First) ||
               !equal(*Own.Step, *Shape.Step) || !equal(*Own.TripCount, *Shape.TripCount)) {
      return nullptr;
    }
    Parallel.push_back(&Loop);
    Stmt *Body = clone(Code.M, *Loop.Body);
    renameVariable(Code.M, *Body, *Own.Counter, *Counter);
    for (const PrivateItem &Item : Loop.Acc ? Loop.Acc->Privates : std::vector<PrivateItem>()) {
      const Variable &Old = *Item.Object->Var;
      const Variable *Copy = Code.M.create(Variable{Old.Name, Old.Ty, Old.Loc});
      renameVariable(Code.M, *Body, Old, *Copy);
      if (&Old != Own.Counter)
        Body->Children.insert(Body->Children.begin(), Builder(Code.M, Loop.Loc).declare(Copy));
    }
    return Body;
  }

  /// No scalar may pass a value from one parallel loop to another statement, or out of the run.
  bool scalarsAllow(const Stmt &Run) {
    for (const Stmt *Loop : Parallel) {
      const Uses &Inside = Code.use().ofFinal(*Loop->Body);
      for (const Variable *Var : Inside.Written)
        if (Var->Ty->isScalar() && !Inside.Declared.contains(Var) &&
            !hasPrivateClause(*Loop, *Var) && !Code.isTemporaryIn(*Var, *Loop))
          return false;
    }
    return llvm::all_of(Assigned, [&](const Variable *Var) {
      return Declared.contains(Var) || Code.isTemporaryIn(*Var, Run);
    });
  }

  Draft &Code;
  llvm::function_ref<bool(const Stmt &)> IsParallel;
  Stmt *Header = nullptr;
  LoopShape Shape;
  const Variable *Counter = nullptr;
  LoopClauses Clauses;
  bool HasClauses = false;
  VariableSet Declared, Assigned; ///< By the statements beside the parallel loops.
};

class Hoister {
public:
  explicit Hoister(Draft &Whole) : Code(Whole) {}

  /// InGangLoop says whether a loop around Block is shared among the gangs.
  void visit(Stmt &Block, bool InGangLoop) {
    std::vector<Stmt *> &List = Block.Children;
    for (size_t First = 0; First < List.size(); ++First) {
      if (List[First]->Kind == StmtKind::For && hoistLongestRun(List, First, InGangLoop))
        continue;
      Stmt &Part = *List[First];
      const LoopClauses *Acc = Part.Acc;
      if (Part.Kind == StmtKind::Block)
        visit(Part, InGangLoop);
      // The loops that a clause joins must stay as they are, and a vector loop leaves no threads.
      if (Part.Kind == StmtKind::For && !(Acc && (Acc->Vector || !Acc->Tile.empty())))
        visitInside(Part, Acc ? Acc->Collapse : 1,
                    InGangLoop || (Acc && isStatedParallel(*Acc, Code.Request)));
      if (Part.Kind == StmtKind::If)
        for (Stmt *Arm : childrenOf(Part))
          visit(*Arm, InGangLoop);
    }
  }

  bool hoistAll() {
    Attempt Made;
    if (!hoistLevels(*Code.Result.Body, Made) || !isWorthFusing(*Made.Innermost))
      return false;
    keep(Made);
    return true;
  }

private:
  /// What hoisting one run has done so far.
  struct Attempt {
    DependenceConditions Conditions;
    std::vector<Restructuring::Note> Notes;
    const Stmt *Innermost = nullptr;
  };

  void visitInside(Stmt &Loop, unsigned Depth, bool InGangLoop) {
    if (Depth == 1)
      return visit(*Loop.Body, InGangLoop);
    for (Stmt *Child : Loop.Body->Children)
      if (Child->Kind == StmtKind::For)
        visitInside(*Child, Depth - 1, InGangLoop);
  }

  bool isParallel(const Stmt &Loop) {
    const auto [Entry, IsNew] = Verdicts.try_emplace(&Loop, false);
    if (!IsNew || (Loop.Acc && Loop.Acc->Mode == Order::Seq))
      return Entry->second;
    const std::optional<LoopShape> Shape = Code.shapeOf(Loop);
    return Verdicts[&Loop] = Shape && !isShort(*Shape) &&
                             ((Loop.Acc && isStatedParallel(*Loop.Acc, Code.Request) &&
                               storesAlong(Loop, *Shape->Counter)) ||
                              looksParallel(Loop, *Shape->Counter) || Code.proveParallel(Loop));
  }

  bool holdsParallelLoop(const Stmt &Part) {
    return anyStmt(
        Part, [&](const Stmt &Each) { return Each.Kind == StmtKind::For && isParallel(Each); });
  }

  /// Whether each of Assumptions is needed by one of Loops alone. Any other would say that the
  /// loops have nothing to do with each other, as a row and a column do not if one is out of range.
  bool areAssumedAnyway(llvm::ArrayRef<const Expr *> Assumptions,
                        llvm::ArrayRef<const Stmt *> Loops) {
    std::vector<const Expr *> Known;
    for (const Stmt *Loop : Loops)
      if (const std::optional<DependenceConditions> Own = Code.proveParallel(*Loop))
        llvm::append_range(Known, Own->Assumptions);
    return llvm::all_of(Assumptions, [&](const Expr *Each) {
      return llvm::any_of(Known, [&](const Expr *Other) { return equal(*Each, *Other); });
    });
  }

  /// Replaces the statements of Run, a Block in the draft, with one tight nest.
  bool hoistLevels(Stmt &Run, Attempt &Made) {
    const auto IsParallel = [&](const Stmt &Loop) { return isParallel(Loop); };
    Slicer Pieces(Code, IsParallel);
    Stmt *Loop = Pieces.hoistFrom(Run);
    if (!Loop)
      return false;
    const std::vector<Stmt *> Before = std::exchange(Run.Children, {Loop});
    Code.edited();
    const std::optional<DependenceConditions> Needed = Code.proveParallel(*Loop);
    if (!Needed)
      return false;
    if (Pieces.Parallel.size() > 1 && !Needed->Assumptions.empty()) {
      Run.Children = Before;
      Code.edited();
      if (!areAssumedAnyway(Needed->Assumptions, Pieces.Parallel))
        return false;
      Run.Children = {Loop};
      Code.edited();
    }
    Made.Conditions.add(*Needed);
    const std::string Line = std::to_string(Loop->Loc.Line);
    for (const Stmt *Each : llvm::drop_begin(Pieces.Parallel))
      Made.Notes.push_back({Each->Loc, "Loop fused with the one at line " + Line,
                            "each iteration needs only what the same iteration has done"});
    for (const Stmt *Each : Pieces.Sequential) {
      Made.Notes.push_back({Each->Loc, "Loop interchanged with the parallel one at line " + Line,
                            "each thread then depends only on itself"});
    }
    Made.Innermost = Loop->Body;
    return !holdsParallelLoop(*Loop->Body) || hoistLevels(*Loop->Body, Made);
  }

  /// Two long loops in one body may want the lanes along different counters.
  bool isWorthFusing(const Stmt &Body) {
    size_t Nodes = 0;
    forEachExpr(Body, [&](const Expr &) { ++Nodes; });
    return Nodes <= MostFusedNodes && llvm::count_if(Body.Children, [&](const Stmt *Child) {
                                        const std::optional<LoopShape> Shape = Code.shapeOf(*Child);
                                        return hasLoop(*Child) && !(Shape && isShort(*Shape));
                                      }) <= 1;
  }

  /// Outside its gang loops, a parallel construct runs a loop with no directive in every gang.
  bool mayTakeGangs(const Stmt &Run) {
    return Code.Request.IsKernels || llvm::all_of(Run.Children, [&](const Stmt *Child) {
             if (Child->Kind != StmtKind::For)
               return !hasLoop(*Child);
             const LoopClauses *Acc = Child->Acc;
             if (Acc && isStatedParallel(*Acc, Code.Request))
               return Acc->Gang || !(Acc->Worker || Acc->Vector);
             return !isParallel(*Child) && mayTakeGangs(*Child->Body);
           });
  }

  /// Hoists the loops of List[First] and of as many of the next ones as can join it.
  bool hoistLongestRun(std::vector<Stmt *> &List, size_t First, bool InGangLoop) {
    const std::vector<Stmt *> Original = List;
    std::optional<std::pair<std::vector<Stmt *>, Attempt>> Best;
    for (size_t End = First + 1; End <= std::min(Original.size(), First + MostFusedLoops) &&
                                 Original[End - 1]->Kind == StmtKind::For;
         ++End) {
      const Stmt &Last = *Original[End - 1];
      const bool IsLone = End == First + 1;
      const bool IsStated = Last.Acc && isStatedParallel(*Last.Acc, Code.Request);
      if (IsLone && (IsStated || !hasLoop(*Last.Body) || isParallel(Last)))
        continue;
      const llvm::ArrayRef<Stmt *> All = Original;
      Stmt *Run = Builder(Code.M, All[First]->Loc).block(All.slice(First, End - First));
      List.assign(All.begin(), All.begin() + First);
      List.push_back(Run);
      llvm::append_range(List, All.drop_front(End));
      Code.edited();
      Attempt Made;
      const bool Works = (InGangLoop || mayTakeGangs(*Run)) && hoistLevels(*Run, Made) &&
                         (IsLone || isWorthFusing(*Made.Innermost));
      if (Works) {
        List[First] = Run->Children.front();
        Best.emplace(List, std::move(Made));
      }
      List = Original;
      Code.edited();
      if (!Works)
        break;
    }
    if (!Best)
      return false;
    List = std::move(Best->first);
    Code.edited();
    keep(Best->second);
    return true;
  }

  void keep(const Attempt &Made) {
    Restructuring &Result = Code.Result;
    llvm::append_range(Result.Notes, Made.Notes);
    Result.Conditions.add(Made.Conditions);
  }

  Draft &Code;
  llvm::DenseMap<const Stmt *, bool> Verdicts;
};

} // namespace

void hoistParallelLoops(Draft &Code) { Hoister(Code).visit(*Code.Result.Body, false); }

bool hoistAll(Draft &Code) { return Hoister(Code).hoistAll(); }

} // namespace gangway
