#include "Loops/Inductions.h"

#include "Analysis/Loops/Reductions.h"
#include "Analysis/Symbolic/Algebra.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// Follows one variable through a nest. An amount is invalid if it is not the same in every trip.
class Induction {
public:
  Induction(Draft &Whole, Stmt &Outermost, const Variable &Stepped)
      : Code(Whole), Nest(Outermost), Var(Stepped), B(Whole.M, Outermost.Loc), Total(stepOf(Nest)) {
    if (isRegular())
      findUses(Nest, 0);
  }

  bool isRegular() const { return Total.isValid(); }

  /// Edits the nest, which then leaves the variable alone.
  void substitute() const {
    for (const auto &[Block, First, Last, Ahead] : llvm::reverse(Runs)) {
      const Variable *Own = Code.M.create(Variable{Var.Name, Var.Ty, Var.Loc});
      const auto Begin = llvm::find(Block->Children, First);
      for (Stmt *Each : llvm::make_range(Begin, llvm::find(Block->Children, Last) + 1))
        renameVariable(Code.M, *Each, Var, *Own);
      Block->Children.insert(Begin, B.declare(Own, plus(Ahead)));
    }
  }

  /// What the nest did to the variable.
  Stmt *catchUp() const { return B.evaluate(B.assign(B.variable(&Var), plus(Total))); }

  std::vector<const Expr *> Assumptions;

private:
  /// Neighbouring statements with no loop that steps the variable. At the first of them, it is
  /// Ahead of its value before the nest.
  struct Run {
    Stmt *Block, *First, *Last;
    Polynomial Ahead;
  };

  const Expr *plus(const Polynomial &Amount) const {
    const auto IsCounter = [&](SymbolId Id) {
      return Counters.contains(loadedVariable(stripCasts(Terms.atom(Id))));
    };
    const Expr *Wide =
        B.binary(Operator::Add, B.cast(B.int64(), B.load(&Var)), Terms.spell(B, Amount, IsCounter));
    Expr Narrow = *B.cast(Var.Ty, Wide);
    // The program would have overflowed on its way to a value that does not fit.
    Narrow.Fits = !MayWrap && Narrow.Kind == ExprKind::Cast && &Narrow.operand() == Wide;
    return Code.M.create(std::move(Narrow));
  }

  bool writes(const Stmt &Part) const { return Code.use().ofFinal(Part).Written.contains(&Var); }

  Polynomial amount(const Expr &Value) {
    return Value.Ty->isInteger() && Code.isInvariant(Value, Nest) ? Terms.expand(Value)
                                                                  : Polynomial::invalid();
  }

  Polynomial stepOfAssignment(const Expr &Assign) {
    const Expr *Added = &Assign.operand(1);
    Operator Op = Assign.Op;
    if (Op == Operator::None && Added->Kind == ExprKind::Binary) {
      const bool IsFirst = loadedVariable(Added->operand(0)) == &Var;
      if (IsFirst || (Added->Op == Operator::Add && loadedVariable(Added->operand(1)) == &Var))
        Op = std::exchange(Added, &Added->operand(IsFirst ? 1 : 0))->Op;
    }
    if (Assign.Reversed || Assign.Volatile || (Op != Operator::Add && Op != Operator::Subtract))
      return Polynomial::invalid();
    MayWrap |= Added->Ty != Var.Ty;
    return amount(*Added) * (Op == Operator::Add ? 1 : -1);
  }

  Polynomial stepOf(const Expr &Value) {
    if (Value.Kind == ExprKind::Assign && isVariable(Value.operand(), Var))
      return stepOfAssignment(Value);
    if (Value.Kind == ExprKind::Atomic && names(Value, Var))
      return Polynomial::invalid();
    Polynomial Sum;
    for (const auto [Number, Operand] : llvm::enumerate(Value.Operands)) {
      const Polynomial Own = stepOf(*Operand);
      Sum = Number < sureOperands(Value).size() || Own == 0 ? Sum + Own : Polynomial::invalid();
    }
    return Sum;
  }

  Polynomial stepOf(const Stmt &Part) {
    Polynomial Sum;
    if (!writes(Part))
      return Sum;
    if (Part.Kind == StmtKind::For)
      return tripsOf(Part) * stepOf(*Part.Body);
    if (!llvm::is_contained({StmtKind::Block, StmtKind::Evaluate, StmtKind::Declare}, Part.Kind))
      return Polynomial::invalid();
    for (const Expr *Value : expressionsOf(Part))
      Sum = Sum + stepOf(*Value);
    for (const Stmt *Child : Part.Children)
      Sum = Sum + stepOf(*Child);
    return Sum;
  }

  /// A loop that counts by 1 makes a number of trips that is a polynomial, if it makes any.
  Polynomial tripsOf(const Stmt &Loop) {
    const std::optional<LoopShape> Shape = Code.shapeOf(Loop);
    if (!Shape || findExit(*Loop.Body, /*IsLoopBody=*/false) || Shape->Counter == &Var ||
        Shape->Relation == Operator::NotEqual ||
        std::abs(constantValue(*Shape->Step).value_or(0)) != 1 ||
        !amount(*Shape->First).isValid() || !Code.isInvariant(*Shape->TripCount, Nest))
      return Polynomial::invalid();
    Counters.insert(Shape->Counter);
    const Expr *Trips = Shape->TripCount;
    if (&Loop != &Nest && Trips->Kind == ExprKind::Conditional &&
        constantValue(Trips->operand(2)) == 0 && Code.Request.IsTestable(Trips->operand(0))) {
      Assumptions.push_back(&Trips->operand(0));
      Trips = &Trips->operand(1);
    }
    return Terms.expand(*Trips);
  }

  void findUses(Stmt &Part, Polynomial Ahead) {
    if (Part.Kind == StmtKind::For) {
      const LoopShape Shape = *Code.shapeOf(Part);
      const Polynomial Trip = (Terms.expand(*B.load(Shape.Counter)) - amount(*Shape.First)) *
                              *constantValue(*Shape.Step);
      return findUses(*Part.Body, Ahead + Trip * stepOf(*Part.Body));
    }
    bool IsInRun = false;
    for (Stmt *Child : Part.Children) {
      if (anyStmt(*Child, [&](const Stmt &S) { return S.Kind == StmtKind::For && writes(S); })) {
        findUses(*Child, Ahead);
        IsInRun = false;
      } else if (countMentions(*Child, &Var) != 0) {
        if (!std::exchange(IsInRun, true))
          Runs.push_back({&Part, Child, Child, Ahead});
        Runs.back().Last = Child;
      }
      Ahead = Ahead + stepOf(*Child);
    }
    if (!Ahead.isValid())
      Total = Ahead;
  }

  Draft &Code;
  Stmt &Nest;
  const Variable &Var;
  Builder B;
  Algebra Terms;
  VariableSet Counters;
  std::vector<Run> Runs;
  /// A sum in another type wraps around when it is converted back.
  bool MayWrap = !Var.Ty->Signed;
  Polynomial Total;
};

/// An integer that the loop only adds to is a reduction, and needs nothing of this.
bool mayBeInduction(Draft &Code, const Variable &Var, const Stmt &Loop) {
  return Var.Ty->Kind == TypeKind::Integer && Var.Ty->Size >= 4 && Code.isOnlyNamed(Var, Loop) &&
         !Code.use().ofFinal(Loop).Declared.contains(&Var) &&
         !inferReduction(Code.use(), *Builder(Code.M).variable(&Var), *Loop.Body);
}

void substituteIn(Draft &Code, Stmt &Block, Stmt &Loop) {
  std::deque<Induction> All;
  std::vector<Stmt *> After;
  std::vector<std::string> Names;
  for (const Variable *Var : Code.use().ofFinal(*Loop.Body).Written) {
    if (!mayBeInduction(Code, *Var, Loop))
      continue;
    if (!All.emplace_back(Code, Loop, *Var).isRegular()) {
      All.pop_back();
      continue;
    }
    Names.push_back("'" + Var->Name + "'");
    if (!Code.isDeadAfter(*Var, Loop))
      After.push_back(All.back().catchUp());
  }
  if (All.empty())
    return;
  const Stmt *AsWritten = clone(Code.M, Loop);
  for (const Induction &Each : All)
    Each.substitute();
  Code.edited();
  if (!Code.proveParallel(Loop)) {
    Loop = *AsWritten;
    Code.edited();
    return;
  }
  std::vector<const Expr *> &Assumed = Code.Result.Conditions.Assumptions;
  for (const Induction &Each : All)
    for (const Expr *New : Each.Assumptions)
      if (llvm::none_of(Assumed, [&](const Expr *Old) { return equal(*Old, *New); }))
        Assumed.push_back(New);
  Block.Children.insert(llvm::find(Block.Children, &Loop) + 1, After.begin(), After.end());
  Code.note(Loop.Loc, "Working out " + llvm::join(Names, ", ") + " from the loop counters",
            "every iteration adds the same amount");
}

} // namespace

void substituteInductions(Draft &Code) {
  Code.forEachUnprovedLoop([&](Stmt &Block, Stmt &Loop) { substituteIn(Code, Block, Loop); });
}

} // namespace gangway
