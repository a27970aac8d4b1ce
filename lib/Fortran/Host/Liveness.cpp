#include "Fortran/Host/Liveness.h"

#include "Fortran/Walk.h"

namespace gangway::fortran {
namespace {

using Kind = Stmt::Kind;

/// What some code does first with the variable.
enum class Use { None, Reads, Overwrites };

class Search {
public:
  Search(const Program &Source, const Symbol &Wanted) : Read(Source), Var(Wanted) {}

  Use in(llvm::ArrayRef<const Stmt *> Code) {
    for (const Stmt *Each : Code)
      if (const Use Own = in(*Each); Own != Use::None)
        return Own;
    return Use::None;
  }

  const Stmt *Reader = nullptr;
  bool MayHaveJumped = false; ///< So a later assignment may not be reached.

private:
  Use reads(const Stmt &Node) {
    Reader = &Node;
    return Use::Reads;
  }

  bool overwrites(const Stmt &Node) const {
    const Expr *Target = Node.What == Kind::Do       ? Node.Ranges.front().Counter
                         : Node.What == Kind::Assign ? Node.Target
                                                     : nullptr;
    return Target && Target->What == Expr::Kind::Name && Target->Sym == &Var &&
           llvm::none_of(expressionsOf(Node),
                         [&](const Expr *Each) { return Each != Target && mentions(*Each, Var); });
  }

  Use in(const Stmt &Node) {
    MayHaveJumped |= Node.What == Kind::Exit || Node.What == Kind::Cycle;
    if (overwrites(Node))
      return Use::Overwrites;
    const bool IsDirective = Node.What == Kind::Directive;
    if (IsDirective && isInClause(Read, Node, ClauseKind::Private, Var))
      return Use::None;
    if (mentionsItself(Node, Var))
      return reads(Node);
    const bool IsRegion = IsDirective && isCompute(Read.directiveOf(Node).Kind);
    const Use Inside = in(Node.Body);
    if (Inside == Use::Reads)
      return IsRegion ? reads(Node) : Inside;
    bool AllOverwrite = Node.What == Kind::If && !Node.Arms.back().Condition;
    for (const Arm &Each : Node.Arms) {
      const Use Own = in(Each.Body);
      if (Own == Use::Reads)
        return Own;
      AllOverwrite &= Own == Use::Overwrites;
    }
    return AllOverwrite || (Inside == Use::Overwrites && !isLoop(Node) && !IsRegion)
               ? Use::Overwrites
               : Use::None;
  }

  const Program &Read;
  const Symbol &Var;
};

/// Whether only the statements of Unit can read Var, and only until it returns.
bool isConfinedTo(const Program &Read, const Scope &Unit, const Symbol &Var) {
  if (!Var.Owner || &Var.Owner->unit() != &Unit || (Var.IsDummy && !Var.IsValue) || Var.IsResult ||
      Var.CommonBlock || Var.IsTarget || Var.isIndirect() || Var.Selector || Var.IsVolatile ||
      Var.IsInNamelist || Var.SharesStorage || (Var.IsSaved && Unit.What != Scope::Kind::Program))
    return false;
  const auto Selects = [&](const Symbol &Each) {
    return Each.Selector && mentions(*Each.Selector, Var);
  };
  return llvm::none_of(Read.Syntax->Symbols, Selects) &&
         llvm::none_of(Read.Syntax->Scopes, [&](const Scope &Each) {
           return Each.Parent == &Unit && Each.find(Var.Name) == &Var &&
                  anyStmt(Each.Body, [&](const Stmt &Node) { return mentionsItself(Node, Var); });
         });
}

/// Whether a bound or a length in a block or an internal procedure may depend on Var.
bool mayShapeOthers(const Program &Read, const Scope &Unit, const Symbol &Var) {
  const auto Mentions = [&](const Expr *Bound) { return Bound && mentions(*Bound, Var); };
  return Var.Ty.is(Type::Category::Integer) &&
         llvm::any_of(Read.Syntax->Symbols, [&](const Symbol &Each) {
           return Each.Owner && Each.Owner != &Unit && Each.Owner->find(Var.Name) == &Var &&
                  ((Each.Ty.is(Type::Category::Character) && !Each.Ty.Length && !Each.IsDummy) ||
                   llvm::any_of(Each.Dimensions, [&](const Bounds &Own) {
                     return Mentions(Own.Lower) || Mentions(Own.Upper);
                   }));
         });
}

/// Searches all that may run after the statement of the innermost of Levels, or from it on.
bool mayBeRead(Search &Reads, llvm::ArrayRef<Surroundings::Level> Levels, bool SkipsFirst) {
  for (; !Levels.empty(); Levels = Levels.drop_back(), SkipsFirst = true) {
    const auto [Code, Place] = Levels.back();
    const Use After = Reads.in(llvm::ArrayRef(*Code).drop_front(Place + SkipsFirst));
    if (After == Use::Reads || (After == Use::Overwrites && !Reads.MayHaveJumped))
      return After == Use::Reads;
    // The next trip of a loop runs its test and all its body.
    if (const Stmt *Around = Levels.size() > 1 ? &Levels.drop_back().back().statement() : nullptr;
        Around && isLoop(*Around) && Reads.in(Around) == Use::Reads)
      return true;
  }
  return false;
}

} // namespace

bool isInClause(const Program &Read, const Stmt &Marker, ClauseKind Kind, const Symbol &Var) {
  return llvm::any_of(Read.directiveOf(Marker).Clauses, [&](const Clause &Each) {
    return Each.Kind == Kind && llvm::any_of(Each.Items, [&](const ClauseItem &Item) {
             const Expr *Named = isCommonBlock(Item) ? nullptr : Marker.Items[Item.Base.Number];
             return Named ? baseOf(*Named).Sym == &Var
                          : Var.CommonBlock == llvm::StringRef(Item.Text).trim('/').lower();
           });
  });
}

LaterUse findLaterUse(const Program &Read, const Surroundings &Region, const Symbol &Var) {
  if (mayShapeOthers(Read, Region.unit(), Var))
    return {true};
  Search Reads(Read, Var);
  if (mayBeRead(Reads, Region.Levels, /*SkipsFirst=*/true))
    return {true, Reads.Reader->What == Kind::Directive ? nullptr : Reads.Reader};
  bool IsPossible = !isConfinedTo(Read, Region.unit(), Var);
  // A jump may lead to any label.
  forEachHostStatement(Read, Region.unit(), [&](const Surroundings &Each) {
    const Stmt &Node = Each.statement();
    IsPossible = IsPossible || ((Node.Label != 0 || Node.EndLabel != 0) &&
                                mayBeRead(Reads, Each.Levels, /*SkipsFirst=*/Node.Label == 0));
  });
  return {IsPossible};
}

} // namespace gangway::fortran
