// Checks how levels of parallelism nest (OpenACC 3.4, sections 2.9.2 to 2.9.4 and 2.15.1).
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Schedule/Scheduler.h"

namespace gangway {

using namespace ir;

namespace {

struct Position {
  Level Outermost = Level::Gang; ///< The first level that is still free.
  unsigned Dimensions = 3;       ///< The highest gang dimension that is still free.
  std::string Where;
  std::set<Level> Stated; ///< The levels that the loops around it name.

  bool allows(Level Wanted, unsigned Dimension) const {
    return Wanted >= Outermost && (Wanted != Level::Gang || Dimension <= Dimensions);
  }
};

Position enter(const LoopClauses &Acc) {
  if (Acc.Vector)
    return {Level::Seq, 0, "inside a 'vector' loop"};
  if (Acc.Worker)
    return {Level::Vector, 0, "inside a 'worker' loop"};
  return {Acc.GangDimension > 1 ? Level::Gang : Level::Worker, Acc.GangDimension - 1,
          "inside a 'gang' loop of the same or a lower dimension"};
}

/// Repeating a level is nvc's way of asking for a grid of several dimensions.
void reportMisplaced(const LoopContext &Context, const LoopClauses &Acc, Level First,
                     const Position &At) {
  const std::string Breach = ("a '" + spelling(First) + "' loop cannot be " + At.Where).str();
  if (Context.Construct && !Context.Options.Strict && At.Stated.contains(First) &&
      Acc.GangDimension == 1)
    Context.Diags.warning(Acc.Loc, Breach + "; the compiler chooses the levels of this nest");
  else
    Context.Diags.error(Acc.Loc, Breach);
}

void check(const LoopContext &Context, const Stmt &Code, Position At) {
  for (const Expr *Part : expressionsOf(Code))
    forEachExpr(*Part, [&](const Expr &E) {
      if (E.Kind == ExprKind::Call && !At.allows(E.Callee->Parallelism, E.Callee->GangDimension))
        Context.Diags.error(E.Loc, "'" + E.Callee->Name + "' is a '" +
                                       spelling(E.Callee->Parallelism) +
                                       "' routine, so it cannot be called " + At.Where);
    });
  const LoopClauses *Acc = Code.Acc;
  if (Acc && (Acc->Gang || Acc->Worker || Acc->Vector)) {
    Level First = Acc->Gang ? Level::Gang : Acc->Worker ? Level::Worker : Level::Vector;
    if (!At.allows(First, Acc->GangDimension) && !Context.is(ConstructKind::Kernels))
      reportMisplaced(Context, *Acc, First, At);
    if (Acc->Gang && !Context.Construct && !Acc->Reductions.empty())
      Context.Diags.error(Acc->Reductions.front().Loc,
                          "a 'gang' loop in a routine cannot have a 'reduction' clause");
    At.Stated = std::exchange(At, enter(*Acc)).Stated;
    for (const auto &[IsNamed, Which] : {std::pair(Acc->Gang, Level::Gang),
                                         {Acc->Worker, Level::Worker},
                                         {Acc->Vector, Level::Vector}})
      if (IsNamed)
        At.Stated.insert(Which);
  }
  for (const Stmt *Child : childrenOf(Code))
    check(Context, *Child, At);
}

} // namespace

void checkLevels(const LoopContext &Context, Level Outermost) {
  check(Context, *Context.Scope,
        {Outermost, 3, ("in a '" + spelling(Outermost) + "' routine").str()});
}

} // namespace gangway
