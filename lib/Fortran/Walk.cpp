#include "Fortran/Walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway::fortran {
namespace {

bool hasWord(llvm::StringRef Text, llvm::StringRef Word) {
  const auto IsInName = [&](size_t Place) {
    return Place < Text.size() && (llvm::isAlnum(Text[Place]) || Text[Place] == '_');
  };
  for (size_t Place = Text.find(Word); Place != llvm::StringRef::npos;
       Place = Text.find(Word, Place + 1))
    if (!IsInName(Place - 1) && !IsInName(Place + Word.size()))
      return true;
  return false;
}

bool startsWith(const Expr *Node, const Symbol &Var) {
  const Expr *Root = Node ? rootOf(*Node) : nullptr;
  return Root && Root->Sym == &Var;
}

bool mayAssignThrough(const Expr &Call, const Symbol &Var) {
  if (Call.What != Expr::Kind::Call)
    return false;
  const std::vector<const Symbol *> &Dummies = Call.Sym->Dummies;
  for (const auto [Place, Actual] : llvm::enumerate(Call.Operands))
    if (const Symbol *Dummy = Place < Dummies.size() ? Dummies[Place] : nullptr;
        startsWith(Actual, Var) && !Call.Sym->Definition &&
        !(Dummy && (Dummy->IsIntentIn || Dummy->IsValue)))
      return true;
  // An internal procedure shares its host's variables, and cannot have one of its own.
  return Call.Sym->isInternal() && Call.Sym->Inside &&
         anyStmt(Call.Sym->Inside->Body, [&](const Stmt &Each) {
           return startsWith(Each.Target, Var) ||
                  (Each.What != Stmt::Kind::Assign && mentionsItself(Each, Var));
         });
}

} // namespace

llvm::SmallVector<const Expr *> expressionsOf(const Stmt &Node) {
  llvm::SmallVector<const Expr *> All = {Node.Target, Node.Value};
  llvm::append_range(
      All, llvm::concat<const Expr *const>(Node.Items, Node.Locals, Node.InitialisedLocals));
  for (const Bounds &Each : Node.Remapping)
    All.append({Each.Lower, Each.Upper});
  for (const LoopRange &Each : Node.Ranges)
    All.append({Each.Counter, Each.First, Each.Last, Each.Step});
  for (const Arm &Each : Node.Arms)
    All.push_back(Each.Condition);
  if (Node.What == Stmt::Kind::Associate)
    for (const Expr *Each : Node.Items)
      All.push_back(Each->Sym->Selector);
  llvm::erase(All, nullptr);
  return All;
}

llvm::SmallVector<const Block *, 2> blocksOf(const Stmt &Node) {
  llvm::SmallVector<const Block *, 2> All = {&Node.Body};
  for (const Arm &Each : Node.Arms)
    All.push_back(&Each.Body);
  return All;
}

bool anyExpr(const Expr &Root, llvm::function_ref<bool(const Expr &)> Test) {
  return Test(Root) || llvm::any_of(Root.Operands,
                                    [&](const Expr *Each) { return Each && anyExpr(*Each, Test); });
}

bool anyStmt(const Stmt &Root, llvm::function_ref<bool(const Stmt &)> Test) {
  return Test(Root) ||
         llvm::any_of(blocksOf(Root), [&](const Block *Each) { return anyStmt(*Each, Test); });
}

bool anyStmt(const Block &Root, llvm::function_ref<bool(const Stmt &)> Test) {
  return llvm::any_of(Root, [&](const Stmt *Each) { return anyStmt(*Each, Test); });
}

bool anyExpr(const Block &Root, llvm::function_ref<bool(const Expr &)> Test) {
  return anyStmt(Root, [&](const Stmt &Node) {
    return llvm::any_of(expressionsOf(Node),
                        [&](const Expr *Each) { return anyExpr(*Each, Test); });
  });
}

bool mentions(const Expr &Root, const Symbol &Var) {
  return anyExpr(Root, [&](const Expr &Each) {
    if (Each.What == Expr::Kind::Name)
      return Each.Sym == &Var;
    if (Each.What != Expr::Kind::Call || !Each.Sym->isInternal())
      return false;
    return Each.Sym->Definition
               ? mentions(*Each.Sym->Definition, Var)
               : Each.Sym->Inside && anyStmt(Each.Sym->Inside->Body, [&](const Stmt &Inner) {
                   return hasWord(Inner.Text, Var.Name);
                 });
  });
}

bool mentionsItself(const Stmt &Node, const Symbol &Var) {
  using enum Stmt::Kind;
  const auto Expressions = expressionsOf(Node);
  const auto IsUnknown = [](const Expr *Root) {
    return anyExpr(*Root, [](const Expr &Each) { return Each.What == Expr::Kind::Unsupported; });
  };
  if (llvm::is_contained({Other, Allocate, Deallocate, SelectOther, Return}, Node.What) ||
      llvm::any_of(Expressions, IsUnknown))
    return hasWord(Node.Text, Var.Name);
  return llvm::any_of(Expressions, [&](const Expr *Each) { return mentions(*Each, Var); });
}

bool mayAssign(const Block &Code, const Symbol &Var) {
  const auto Stores = [&](const Stmt &Node) {
    const auto Counts = [&](const LoopRange &Each) { return Each.Counter->Sym == &Var; };
    const auto Names = [&](const Expr *Each) {
      return startsWith(Node.What == Stmt::Kind::Associate ? Each->Sym->Selector : Each, Var);
    };
    return startsWith(Node.Target, Var) || llvm::any_of(Node.Ranges, Counts) ||
           (llvm::is_contained({Stmt::Kind::Associate, Stmt::Kind::Nullify}, Node.What) &&
            llvm::any_of(Node.Items, Names));
  };
  return anyStmt(Code, Stores) ||
         anyExpr(Code, [&](const Expr &Each) { return mayAssignThrough(Each, Var); });
}

bool hasDefaults(const Type &Ty) {
  return Ty.Derived && llvm::any_of(Ty.Derived->Components, [](const Symbol *Each) {
           return Each->IsAllocatable || Each->Initial ||
                  (!Each->IsPointer && hasDefaults(Each->Ty));
         });
}

bool mayRepoint(const Block &Code, const Symbol &Var) {
  const auto IsPointer = [&](const Expr *Each) {
    return Each && Each->What == Expr::Kind::Name && Each->Sym == &Var;
  };
  const auto Sets = [&](const Stmt &Each) {
    return (Each.What == Stmt::Kind::PointerAssign && IsPointer(Each.Target)) ||
           (Each.What == Stmt::Kind::Nullify && llvm::any_of(Each.Items, IsPointer));
  };
  return anyStmt(Code, Sets) || anyExpr(Code, [&](const Expr &Each) {
           return Each.What == Expr::Kind::Call &&
                  llvm::any_of(llvm::zip(Each.Operands, Each.Sym->Dummies), [&](const auto &Pair) {
                    const auto [Actual, Dummy] = Pair;
                    return IsPointer(Actual) && Dummy && Dummy->IsPointer && !Dummy->IsIntentIn;
                  });
         });
}

bool hasAllocatables(const Type &Ty) {
  return Ty.Derived && llvm::any_of(Ty.Derived->Components, [](const Symbol *Each) {
           return Each->IsAllocatable || (!Each->IsPointer && hasAllocatables(Each->Ty));
         });
}

bool isOnlyNamedWithin(const Block &Code, const Symbol &Var,
                       llvm::function_ref<bool(const Stmt &)> Hides) {
  return llvm::all_of(Code, [&](const Stmt *Each) {
    // The indices of `forall` and `do concurrent` are other symbols, and a clause is no use.
    return Hides(*Each) || ((Each->What == Stmt::Kind::Directive || !mentionsItself(*Each, Var)) &&
                            llvm::all_of(blocksOf(*Each), [&](const Block *Inner) {
                              return isOnlyNamedWithin(*Inner, Var, Hides);
                            }));
  });
}

bool equal(const Expr *Left, const Expr *Right) {
  if (!Left || !Right)
    return Left == Right;
  return Left->What == Right->What && Left->What != Expr::Kind::Unsupported &&
         Left->Sym == Right->Sym && (Left->Sym || Left->Text == Right->Text) &&
         Left->Value == Right->Value && Left->Number == Right->Number &&
         Left->Ty.What == Right->Ty.What && Left->Ty.Kind == Right->Ty.Kind &&
         llvm::equal(Left->Operands, Right->Operands,
                     [](const Expr *One, const Expr *Other) { return equal(One, Other); });
}

const Expr &stripped(const Expr &Node) {
  const Expr *Inner = &Node;
  while (Inner->What == Expr::Kind::Convert || Inner->What == Expr::Kind::Parentheses)
    Inner = &Inner->operand();
  return *Inner;
}

std::optional<int64_t> constantOf(const Expr *Node) {
  return Node && stripped(*Node).What == Expr::Kind::Integer ? std::optional(stripped(*Node).Value)
                                                             : std::nullopt;
}

const Expr *rootOf(const Expr &Node) {
  using enum Expr::Kind;
  if (llvm::is_contained({Component, Subscripts, Part, Substring}, Node.What))
    return rootOf(Node.operand());
  return Node.What == Name ? &Node : nullptr;
}

bool isDesignator(const Expr &Node) { return rootOf(Node) != nullptr; }

} // namespace gangway::fortran
