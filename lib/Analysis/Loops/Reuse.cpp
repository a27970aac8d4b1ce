#include "Analysis/Loops/Reuse.h"

#include "Analysis/Loops/ClosedForms.h"
#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

struct ReuseAnalysis::Place {
  llvm::DenseMap<const Variable *, const Expr *> Values; ///< Of locals, in closed form.
  VariableSet Counters;
  llvm::SmallVector<Window, 2> Windows;
  const Stmt *InLoop = nullptr;
  bool IsSure = true;
};

namespace {

bool storesToMemory(const Expr &E) {
  return may(ownEffectsOf(E), May::ActOutside & ~May::BeVolatile);
}

/// Counts Distance in units of Slope, to the nearest, and leaves the rest in it.
Polynomial takeOut(Polynomial &Distance, const Polynomial &Slope) {
  Polynomial Count;
  if (std::optional<int64_t> Bytes = Slope.constant())
    for (const auto &[Factors, Coefficient] : Distance.terms())
      Count = Count + Polynomial::term(Factors, std::llround(static_cast<double>(Coefficient) /
                                                             static_cast<double>(*Bytes)));
  else
    Count = Distance.divide(Slope).Quotient;
  Distance = Distance - Count * Slope;
  return Count;
}

} // namespace

std::string arrayName(const Expr &Element) {
  const Expr *Part = &Element;
  while (Part->Kind == ExprKind::Member)
    Part = &Part->operand();
  while (!Part->Var && Part->Kind != ExprKind::Member && !Part->Operands.empty())
    Part = &Part->operand();
  return Part->Kind == ExprKind::Member ? Part->operand().Ty->Fields[Part->Value].Name
         : Part->Var                    ? Part->Var->Name
                                        : "elements";
}

ReuseAnalysis::ReuseAnalysis(Module &M, UseAnalysis &Analysis, const Stmt &Loop,
                             const VariableSet &Counters)
    : Use(Analysis), B(M, Loop.Loc), Inside(Analysis.of(Loop)) {
  forEachExpr(Loop, [&](const Expr &E) {
    if (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic)
      ++Assignments[containingVariable(E.operand())];
  });
  Place Here = Place();
  Here.Counters = Counters;
  visit(*Loop.Body, Here);
}

const Expr *ReuseAnalysis::close(const Expr &Value, const Place &Here) const {
  const Expr *Closed =
      rewrite(B.M, Value, [&](const Expr &E) { return Here.Values.lookup(loadedVariable(E)); });
  auto NamesCounter = [&](const Expr &E) { return Here.Counters.contains(E.Var); };
  bool IsOpen = anyExpr(*Closed, [&](const Expr &E) {
    // A store to an element of an array leaves the array where it is.
    if (E.Var)
      return !NamesCounter(E) && ((Inside.Written.contains(E.Var) && !E.Ty->isArray()) ||
                                  Inside.Declared.contains(E.Var));
    return may(ownEffectsOf(E), May::Act | May::UseIntrinsic) ||
           (E.Kind == ExprKind::Load && isInMemory(E.operand()) && anyExpr(E, NamesCounter));
  });
  return IsOpen ? nullptr : Closed;
}

void ReuseAnalysis::locate(Element &One) {
  const Address Found = gangway::locate(Terms, *One.Closed);
  One.Root = Found.Root;
  One.Offset = Found.Offset;
}

void ReuseAnalysis::add(const Expr &Access, const Place &Here) {
  const Expr &Object = Access.operand();
  Element One{.Object = &Object,
              .Windows = Here.Windows,
              .InLoop = Here.InLoop,
              .IsStored = Access.Kind != ExprKind::Load,
              .IsLoaded = Access.Kind != ExprKind::Assign || Access.Op != Operator::None,
              .IsSure = Here.IsSure,
              .AfterStore = HasStored};
  if ((Object.Ty->isInteger() || Object.Ty->Kind == TypeKind::Float) && !isBitField(Object))
    One.Closed = close(Object, Here);
  if (One.Closed)
    locate(One);
  Elements.push_back(std::move(One));
}

void ReuseAnalysis::visit(const Expr &Value, const Place &Here) {
  for (auto [Number, Operand] : llvm::enumerate(Value.Operands)) {
    if (Number < sureOperands(Value).size()) {
      visit(*Operand, Here);
      continue;
    }
    Place Arm = Here;
    Arm.IsSure = false;
    visit(*Operand, Arm);
  }
  bool Accesses = Value.Kind == ExprKind::Load || Value.Kind == ExprKind::Assign ||
                  Value.Kind == ExprKind::Atomic;
  if (Accesses && isInMemory(Value.operand()))
    add(Value, Here);
  HasStored |= storesToMemory(Value);
}

void ReuseAnalysis::visitLoop(const Stmt &Loop, Place Here) {
  std::optional<LoopShape> Shape = llvm::expectedToOptional(analyzeLoopShape(B.M, Use, Loop));
  if (Loop.Init && Loop.Init->Value)
    visit(*Loop.Init->Value, Here);
  // A loop of the nest itself, whose counter is known from the start.
  if (Shape && Here.Counters.contains(Shape->Counter))
    return visit(*Loop.Body, Here);
  for (const Expr *Part : expressionsOf(Loop))
    visit(*Part, Here);
  if (std::optional<Window> Short = asWindow(B.M, Use, Loop)) {
    Here.Windows.push_back(*Short);
  } else {
    Here.IsSure &= Shape && !Here.InLoop && Here.Windows.empty();
    Here.InLoop = Here.InLoop ? Here.InLoop : &Loop;
  }
  if (Shape)
    Here.Counters.insert(Shape->Counter);
  HasStored |= anyExpr(Loop, storesToMemory);
  visit(*Loop.Body, Here);
}

void ReuseAnalysis::visit(const Stmt &Code, Place &Here) {
  if (Code.Kind == StmtKind::For)
    return visitLoop(Code, Here);
  for (const Expr *Part : expressionsOf(Code))
    visit(*Part, Here);
  for (const Stmt *Child : Code.Children)
    visit(*Child, Here);
  for (const Stmt *Arm : {Code.Body, Code.Else})
    if (Arm) {
      Place Within = Here;
      Within.IsSure = false;
      visit(*Arm, Within);
    }

  bool Assigns = Code.Kind == StmtKind::Evaluate && Code.Value->Kind == ExprKind::Assign &&
                 Code.Value->Op == Operator::None;
  const Variable *Var = Assigns ? Code.Value->operand().Var : Code.Var;
  if (Var && Code.Value && Assignments.lookup(Var) == unsigned(Assigns) &&
      !Inside.AddressTaken.contains(Var))
    if (const Expr *Value = close(Assigns ? Code.Value->operand(1) : *Code.Value, Here))
      Here.Values[Var] = Value;
}

Polynomial ReuseAnalysis::slope(const Element &One, const Variable *Counter) {
  if (!One.Closed)
    return Polynomial::invalid();
  const Polynomial Slope = Address{One.Root, One.Offset}.slope(Terms, B, Counter);
  const bool Varies = Slope.anySymbol([&](SymbolId Id) {
    return anyExpr(Terms.atom(Id), [&](const Expr &E) { return Inside.Written.contains(E.Var); });
  });
  return Varies ? Polynomial::invalid() : Slope;
}

Element ReuseAnalysis::atFirstTrips(const Element &One) {
  Element First = One;
  First.Windows.clear();
  First.Closed = rewrite(B.M, *One.Closed, [&](const Expr &E) -> const Expr * {
    for (const Window &Each : One.Windows)
      if (loadedVariable(E) == Each.Counter)
        return B.integer(E.Ty, Each.First);
    return nullptr;
  });
  locate(First);
  return First;
}

/// Amount as a Shift, if it is a constant plus multiples of the counters of One's windows.
std::optional<Shift> ReuseAnalysis::shiftOf(const Polynomial &Amount, const Element &One) const {
  if (!Amount.isValid() || Amount.degree() > 1)
    return std::nullopt;
  Shift Result;
  for (const auto &[Factors, Coefficient] : Amount.terms()) {
    const Variable *Counter = Factors.empty() ? nullptr : loadedVariable(Terms.atom(Factors[0]));
    const Window *Own =
        llvm::find_if(One.Windows, [&](const Window &Each) { return Each.Counter == Counter; });
    if ((!Factors.empty() && Own == One.Windows.end()) || !llvm::isInt<16>(Coefficient))
      return std::nullopt;
    int64_t First = Coefficient * (Counter ? Own->First : 1),
            Last = Coefficient * (Counter ? Own->Last : 1);
    Result.Least += std::min(First, Last);
    Result.Most += std::max(First, Last);
  }
  Result.Amount = B.cast(B.int32(), Terms.spell(B, Amount, [](SymbolId) { return true; }));
  return Result;
}

std::optional<llvm::SmallVector<Shift, 3>>
ReuseAnalysis::shiftsBetween(const Element &Origin, const Element &One,
                             llvm::ArrayRef<const Variable *> Counters) {
  if (!Origin.Closed || !One.Closed || Origin.Object->Ty != One.Object->Ty ||
      !equal(*Origin.Root, *One.Root))
    return std::nullopt;
  // The longest steps are taken out first.
  std::multimap<std::pair<size_t, int64_t>, unsigned, std::greater<>> Order;
  for (auto [Number, Counter] : llvm::enumerate(Counters))
    if (Polynomial Slope = slope(Origin, Counter); Slope.isValid() && !(Slope == 0))
      Order.emplace(std::pair(Slope.degree(), std::abs(Slope.content())), Number);

  llvm::SmallVector<Shift, 3> Shifts(Counters.size(), {.Amount = B.integer(B.int32(), 0)});
  Polynomial Distance = One.Offset - Origin.Offset;
  VariableSet Taken;
  for (unsigned Number : llvm::make_second_range(Order)) {
    Polynomial Amount = takeOut(Distance, slope(Origin, Counters[Number]));
    std::optional<Shift> Own = shiftOf(Amount, One);
    // Along a diagonal, the shifts would not fill the box between their extremes.
    if (!Own || Amount.anySymbol(
                    [&](SymbolId Id) { return !Taken.insert(loadedVariable(Terms.atom(Id))); }))
      return std::nullopt;
    Shifts[Number] = *Own;
  }
  return Distance == 0 ? std::optional(Shifts) : std::nullopt;
}

bool ReuseAnalysis::sharesAlong(const Variable *Counter) {
  for (const Element &One : Elements) {
    Polynomial Slope = slope(One, Counter);
    if (One.IsStored || !Slope.isValid() || Slope == 0)
      continue;
    if (llvm::any_of(One.Windows, [&](const Window &Each) {
          Polynomial Own = One.Offset.coefficientOf(Terms.symbolOf(*B.load(Each.Counter)));
          return Own == Slope || Own == Slope * -1;
        }))
      return true;
    for (const Element &Other : Elements)
      if (Other.Closed && !Other.IsStored && equal(*Other.Root, *One.Root) &&
          (Other.Offset == One.Offset + Slope || Other.Offset == One.Offset + Slope * 2))
        return true;
  }
  return false;
}

} // namespace gangway
