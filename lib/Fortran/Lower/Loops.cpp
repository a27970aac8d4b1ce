// `do` loops, and the loops of array operations. The counter of a `do` is private in a compute
// region (OpenACC 3.4, section 2.6.1), so a loop mostly gets a variable of its own:
//
//   do i = 1, n          for (int i = 1; i <= n; i++)
//   do i = 1, n, step    for (long i_trip = 0; i_trip < trips; i_trip++), where i is 1 + i_trip *
//   step
#include "Fortran/Lower/Body.h"
#include "Fortran/Lower/Overlap.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"

namespace gangway::fortran {

using ir::Operator;

namespace {

/// Whether Code may change the value of Bound, which Fortran works out only once.
bool mayChange(const Block &Code, const Expr &Bound) {
  const auto IsRead = [&](const Expr *Changed) {
    return Changed && isDesignator(*Changed) && mayRead(Bound, *Changed);
  };
  const auto ByStatement = [&](const Stmt &Each) {
    return IsRead(Each.Target) ||
           (Each.What == Stmt::Kind::PointerAssign &&
            mentions(Bound, *rootOf(*Each.Target)->Sym)) ||
           (Each.What == Stmt::Kind::Do && IsRead(Each.Ranges.front().Counter));
  };
  const bool HasCalls = anyExpr(Code, [](const Expr &Each) {
    return Each.What == Expr::Kind::Call && !(Each.Sym->IsPure && Each.Sym->Result);
  });
  return anyStmt(Code, ByStatement) ||
         (HasCalls && anyExpr(Bound, [&](const Expr &Each) {
            return Each.What == Expr::Kind::Name &&
                   (!Each.Sym->LinkName.empty() || Each.Sym->IsTarget || Each.Sym->IsPointer ||
                    mayAssign(Code, *Each.Sym));
          }));
}

/// The earliest place that Counter has among the subscripts in Code. Stores count for more.
size_t earliestSubscript(const Block &Code, const Symbol &Counter) {
  constexpr size_t Ranks = 16;
  size_t Earliest = 2 * Ranks;
  anyStmt(Code, [&](const Stmt &Node) {
    for (const Expr *Root : expressionsOf(Node))
      anyExpr(*Root, [&](const Expr &Each) {
        for (size_t Place = 1; Each.What == Expr::Kind::Subscripts && Place < Each.Operands.size();
             ++Place)
          if (mentions(Each.operand(Place), Counter))
            Earliest = std::min(Earliest, Place + (Root == Node.Target ? 0 : Ranks));
        return false;
      });
    return false;
  });
  return Earliest;
}

bool mayEndEarly(const Stmt &Loop) {
  return anyStmt(Loop.Body, [](const Stmt &Each) {
    return Each.What == Stmt::Kind::Exit || !Each.Labels.empty();
  });
}

} // namespace

BodyLowering::Value BodyLowering::trips(Value First, Value Last, Value Step) {
  if (ir::constantValue(*Step) == -1)
    return trips(Last, First, number(1));
  return atLeastZero(B, B.binary(Operator::Divide, plus(B, minus(B, Last, First), Step), Step));
}

ir::LoopClauses *BodyLowering::independentLoop(size_t Depth) {
  return B.M.create(ir::LoopClauses{.Loc = B.Loc,
                                    .Text = "loop independent",
                                    .Mode = ir::LoopClauses::Order::Independent,
                                    .Collapse = static_cast<unsigned>(Depth)});
}

void BodyLowering::forEachElement(Offsets Extents, llvm::function_ref<void(Offsets)> Fill,
                                  ir::LoopClauses *Acc) {
  if (Extents.empty())
    return Fill({});
  OffsetList Ends, At;
  for (Value Each : Extents) {
    // A loop makes no trip if its bound is negative, so it needs no test for that.
    if (Each->Kind == ir::ExprKind::Conditional && Each->operand().Op == Operator::Greater &&
        &Each->operand().operand() == &Each->operand(1) &&
        ir::constantValue(Each->operand().operand(1)) == 0 &&
        ir::constantValue(Each->operand(2)) == 0)
      Each = &Each->operand(1);
    Ends.push_back(ir::hasEffects(*Each) ? frozen(Each, "extent") : Each);
    At.push_back(B.load(B.temporary("element" + llvm::Twine(At.size() + 1), B.int64())));
  }
  const llvm::SaveAndRestore Inner(ParallelDepth, ParallelDepth + 1);
  ir::Stmt *Nest = collect([&] { Fill(At); });
  for (const auto [Offset, End] : llvm::zip_equal(At, Ends))
    Nest = B.forLoop(B.declare(Offset->operand().Var, number(0)),
                     B.binary(Operator::Less, Offset, End),
                     B.assign(&Offset->operand(), number(1), Operator::Add), Nest);
  Nest->Acc = Acc;
  emit(Nest);
}

bool BodyLowering::isOnlyCounter(const Symbol &Var) const {
  const bool IsLocal = Var.Owner && &Var.Owner->unit().Body == Code && !Var.IsDummy &&
                       !Var.IsResult && !Var.IsSaved && !Var.CommonBlock;
  return (IsLocal || (Region && Code == &Region->Marker.Body)) &&
         isOnlyNamedWithin(*Code, Var, [&](const Stmt &Each) {
           return Each.What == Stmt::Kind::Do && Each.Ranges.front().Counter->Sym == &Var &&
                  llvm::none_of(llvm::drop_begin(expressionsOf(Each)),
                                [&](const Expr *Bound) { return mentions(*Bound, Var); });
         });
}

void BodyLowering::countedLoop(const LoopRange &Range, const Block &Body, ir::LoopClauses *Acc,
                               bool OwnsCounter, Action Fill) {
  const Symbol &Counter = *Range.Counter->Sym;
  if (!Counter.Ty.is(Type::Category::Integer))
    return error("in device code, the counter of a 'do' loop must be an integer");
  const ir::Type *Ty = Unit.Layout.of(Counter.Ty);
  // The inner loops of a collapsed nest may have nothing between them, and their bounds are steady.
  const bool IsNested = !Acc && TightLoops > 0;
  if (Acc) {
    BeforeNest = Current;
    NestCounters.clear();
  }
  const auto Steady = [&](const Expr &Source) {
    const bool MayHoist = IsNested && llvm::none_of(NestCounters, [&](const Symbol *Each) {
                            return mentions(Source, *Each);
                          });
    const llvm::SaveAndRestore Before(Current, MayHoist ? BeforeNest : Current);
    return B.cast(Ty, scalar(Source));
  };
  const auto Bound = [&](const Expr &Source, const char *What) {
    const Value Known = Steady(Source);
    return !IsNested && (ir::hasEffects(*Known) || mayRead(Source, *Range.Counter) ||
                         mayChange(Body, Source))
               ? frozen(Known, Counter.Name + What)
               : Known;
  };
  const Value Step = Range.Step ? Bound(*Range.Step, "_step") : B.integer(Ty, 1);
  const std::optional<int64_t> Stride = ir::constantValue(*Step);
  const Value First = Stride ? Steady(*Range.First) : Bound(*Range.First, "_first"),
              Last = Bound(*Range.Last, "_last");

  OwnsCounter |= !Stride && (Acc || IsNested);
  const Value Object =
      OwnsCounter
          ? B.variable(B.M.create(ir::Variable{.Name = Counter.Name, .Ty = Ty, .Loc = B.Loc}))
          : entity(*Range.Counter).At({});
  Value Now = B.load(Object);
  ir::Stmt *Loop = nullptr;
  if (Stride) {
    Loop =
        B.forLoop(OwnsCounter ? B.declare(Object->Var, First) : B.evaluate(B.assign(Object, First)),
                  B.binary(*Stride > 0 ? Operator::LessEqual : Operator::GreaterEqual, Now, Last),
                  B.assign(Object, B.integer(Ty, std::abs(*Stride)),
                           *Stride > 0 ? Operator::Add : Operator::Subtract),
                  B.block());
  } else {
    const ir::Variable *Trip = B.temporary(Counter.Name + "_trip", B.int64());
    const Value Count =
        trips(B.cast(B.int64(), First), B.cast(B.int64(), Last), B.cast(B.int64(), Step));
    Value Next = B.assign(B.variable(Trip), number(1), Operator::Add);
    if (OwnsCounter) {
      Now = B.cast(Ty, plus(B, First, times(B, B.load(Trip), Step)));
    } else {
      assign(Object, First);
      Next = B.binary(Operator::Comma, Next, B.assign(Object, Step, Operator::Add));
    }
    Loop = B.forLoop(B.declare(Trip, number(0)), B.binary(Operator::Less, B.load(Trip), Count),
                     Next, B.block());
  }
  Loop->Acc = Acc;
  NestCounters.push_back(&Counter);

  // The body cannot assign to the counter, so a procedure that is passed it gets a copy.
  Rebinding Inside(*this);
  Inside.bind(&Counter, scalarValue(Counter.Ty, Now));
  const llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  const llvm::SaveAndRestore Inner(
      ParallelDepth, ParallelDepth + (Acc && Acc->Mode != ir::LoopClauses::Order::Seq));
  const llvm::SaveAndRestore Tight(
      TightLoops,
      std::max<unsigned>(Acc ? std::max<size_t>(Acc->Collapse, Acc->Tile.size()) : TightLoops, 1) -
          1);
  Loop->Body = collect([&] {
    if (TightLoops == 0)
      declarePrivatePointers(Inside);
    Fill();
  });
  emit(Loop);
}

void BodyLowering::whileLoop(const Stmt &Node) {
  const llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  Value Test = nullptr;
  ir::Stmt *Body = collect([&] {
    Test = Node.Value ? scalar(*Node.Value) : nullptr;
    if (!Current->Children.empty())
      emit(B.ifThen(B.unary(Operator::Not, std::exchange(Test, nullptr)),
                    B.jump(ir::StmtKind::Break)));
    loopBody(Node);
  });
  emit(B.forLoop(nullptr, Test, nullptr, Body));
}

/// The indices may come in any order, so the one that steps along memory becomes the innermost.
void BodyLowering::concurrentLoops(const Stmt &Node, ir::LoopClauses *Acc, Action Fill) {
  std::multimap<size_t, LoopRange, std::greater<>> ByPlace;
  for (const LoopRange &Each : Node.Ranges)
    ByPlace.emplace(earliestSubscript(Node.Body, *Each.Counter->Sym), Each);
  const llvm::SmallVector<LoopRange> Ranges(llvm::make_second_range(ByPlace));
  if (Acc) {
    Acc->Collapse = Acc->Tile.empty() ? std::max<size_t>(Acc->Collapse, Ranges.size()) : 1;
    for (const Stmt::Reduce &Each : Node.Reductions)
      if (std::optional<ir::PrivateItem> Item =
              item(*Each.Variable, Each.Variable->Text, ClauseKind::Reduction)) {
        Item->Op = reductionOperator(Each.Operator).value_or(Item->Op);
        Acc->Reductions.push_back(*Item);
      }
  }
  const auto Iteration = [&] {
    Rebinding Inside(*this);
    for (const Expr *Each : Node.InitialisedLocals)
      Inside.bind(Each->Sym, localLike(*Each, /*IsCopy=*/true));
    for (const Expr *Each : Node.Locals)
      Inside.bind(Each->Sym, localLike(*Each, /*IsCopy=*/false));
    Fill();
  };
  const std::function<void(size_t)> Nest = [&](size_t Depth) {
    if (Depth < Ranges.size())
      return countedLoop(Ranges[Depth], Node.Body, Depth == 0 ? Acc : nullptr, /*OwnsCounter=*/true,
                         [&] { Nest(Depth + 1); });
    if (const Value IsChosen = Node.Value ? scalar(*Node.Value) : nullptr)
      return emit(B.ifThen(IsChosen, collect(Iteration)));
    Iteration();
  };
  Nest(0);
}

void BodyLowering::loopBody(const Stmt &Node) {
  block(Node.Body);
  if (Node.EndLabel != 0)
    mark(labelName(Node.EndLabel));
  mark(Targets.back().Stem + "_next");
}

void BodyLowering::loop(const Stmt &Node, ir::LoopClauses *Acc) {
  Targets.push_back({&Node, (Node.Name.empty() ? "loop" : Node.Name) + std::to_string(++Names)});
  if (Node.What == Stmt::Kind::DoWhile) {
    whileLoop(Node);
  } else if (Node.What == Stmt::Kind::DoConcurrent) {
    concurrentLoops(Node, !Acc && isWide() && TightLoops == 0 ? independentLoop(1) : Acc,
                    [&] { loopBody(Node); });
  } else {
    // The host may want to know where a search has stopped.
    const bool IsSearch = Region && LoopDepth == 0 &&
                          (!Acc || Acc->Mode == ir::LoopClauses::Order::Seq) && mayEndEarly(Node);
    countedLoop(Node.Ranges.front(), Node.Body, Acc,
                !IsSearch && isOnlyCounter(*Node.Ranges.front().Counter->Sym),
                [&] { loopBody(Node); });
  }
  mark(Targets.back().Stem + "_end");
  Targets.pop_back();
}

} // namespace gangway::fortran
