#include "Fortran/Lower/Overlap.h"

#include "Fortran/Walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace gangway::fortran {
namespace {

using Kind = Expr::Kind;

/// The parts of a designator, from its name on.
std::vector<const Expr *> partsOf(const Expr &Designator) {
  std::vector<const Expr *> Parts =
      Designator.What == Kind::Name ? std::vector<const Expr *>() : partsOf(Designator.operand());
  Parts.push_back(&Designator);
  return Parts;
}

/// The variable of which an associate name is a part.
const Symbol &ownerOf(const Symbol &Var) {
  const Expr *Root = Var.Selector ? rootOf(*Var.Selector) : nullptr;
  return *(Root ? &ownerOf(*Root->Sym) : &Var);
}

bool anySymbol(const Expr &Designator, llvm::function_ref<bool(const Symbol &)> Test) {
  return llvm::any_of(partsOf(Designator), [&](const Expr *Each) {
    const Symbol *Var = Each->Sym;
    return Var && (Test(*Var) || (Var->Selector && isDesignator(*Var->Selector) &&
                                  anySymbol(*Var->Selector, Test)));
  });
}

bool isThroughPointer(const Expr &Designator) {
  return anySymbol(Designator, [](const Symbol &Each) {
    return Each.IsPointer || (Each.IsDummy && Each.IsTarget);
  });
}

bool mayBePointedTo(const Expr &Designator) {
  return anySymbol(Designator, [](const Symbol &Each) { return Each.IsPointer || Each.IsTarget; });
}

enum class Relation { Apart, SameElements, Unknown };

/// Two subscripts that are scalars either select the same elements or different ones.
Relation relateSubscripts(const Expr &One, const Expr &Other) {
  Relation Whole = Relation::SameElements;
  for (const auto [Left, Right] : llvm::drop_begin(llvm::zip(One.Operands, Other.Operands))) {
    const auto IsScalar = [](const Expr *Each) {
      return Each->What != Kind::Triplet && Each->Rank == 0;
    };
    if (constantOf(Left) && constantOf(Right) && constantOf(Left) != constantOf(Right))
      return Relation::Apart;
    if (!(IsScalar(Left) && IsScalar(Right)) &&
        !(Left->What == Kind::Triplet && equal(Left, Right)))
      Whole = Relation::Unknown;
  }
  return Whole;
}

bool isWholeSection(const Expr &Node) {
  return Node.What == Kind::Subscripts &&
         llvm::all_of(llvm::drop_begin(Node.Operands), [](const Expr *Each) {
           return Each->What == Kind::Triplet && !Each->Operands[0] && !Each->Operands[1] &&
                  constantOf(Each->Operands[2]) == 1;
         });
}

Relation relate(const Expr &One, const Expr &Other) {
  const auto IsRecord = [](const Expr &Each) {
    return Each.Ty.is(Type::Category::Derived) || Each.What == Kind::Part;
  };
  const bool MayHaveOneType = IsRecord(One) || IsRecord(Other) ||
                              (One.Ty.What == Other.Ty.What && One.Ty.Kind == Other.Ty.Kind);
  const Relation ByPointers = MayHaveOneType && ((isThroughPointer(One) && mayBePointedTo(Other)) ||
                                                 (isThroughPointer(Other) && mayBePointedTo(One)))
                                  ? Relation::Unknown
                                  : Relation::Apart;
  std::vector<const Expr *> Left = partsOf(One), Right = partsOf(Other);
  const Symbol &First = *Left.front()->Sym, &Second = *Right.front()->Sym;
  if (&First != &Second)
    return &ownerOf(First) == &ownerOf(Second) || (First.SharesStorage && Second.SharesStorage)
               ? Relation::Unknown
               : ByPointers;
  for (std::vector<const Expr *> *Parts : {&Left, &Right})
    llvm::erase_if(*Parts, [](const Expr *Each) { return isWholeSection(*Each); });
  Relation Whole = Left.size() == Right.size() ? Relation::SameElements : Relation::Unknown;
  for (const auto [Mine, Theirs] : llvm::drop_begin(llvm::zip(Left, Right))) {
    if (Mine->What != Theirs->What)
      return Relation::Unknown;
    const Relation Own = Mine->What == Kind::Subscripts ? relateSubscripts(*Mine, *Theirs)
                         : Mine->Sym == Theirs->Sym && Mine->Value == Theirs->Value
                             ? Relation::SameElements
                             : Relation::Apart;
    if (Own == Relation::Apart)
      return Mine->What == Kind::Subscripts && Mine == Left.back() &&
                     llvm::none_of(Left,
                                   [](const Expr *Each) { return Each->What == Kind::Component; })
                 ? Relation::Apart
                 : ByPointers;
    // The pointers of two elements may lead to different parts of one array.
    if (Own == Relation::Unknown ||
        (Mine != Left.back() && ByPointers == Relation::Unknown && !equal(Mine, Theirs)))
      Whole = Relation::Unknown;
  }
  return Whole;
}

/// The subscripts of a designator are read too.
bool anyInSubscripts(const Expr &Designator, llvm::function_ref<bool(const Expr &)> Test) {
  return llvm::any_of(partsOf(Designator), [&](const Expr *Part) {
    return Part->What != Kind::Name &&
           llvm::any_of(llvm::drop_begin(Part->Operands),
                        [&](const Expr *Each) { return Each && Test(*Each); });
  });
}

bool isInquiry(const Expr &Node) {
  return Node.What == Kind::Intrinsic &&
         llvm::is_contained({"size", "lbound", "ubound", "shape", "present", "allocated"},
                            llvm::StringRef(Node.Text));
}

/// A procedure can reach a variable of a module, and an internal one those of its host.
bool mayReachUnseen(const Expr &Call, const Expr &Target) {
  const Symbol &Var = ownerOf(*rootOf(Target)->Sym);
  if (Call.What != Kind::Call)
    return false;
  if (Call.Sym->isInternal())
    return mentions(Call, Var);
  const Scope *Inside = Call.Sym->Inside;
  return !Var.LinkName.empty() && (!Inside || Inside->What != Scope::Kind::Procedure ||
                                   anyExpr(Inside->Body, [&](const Expr &Each) {
                                     return Each.Sym == &Var || Each.What == Kind::Call;
                                   }));
}

} // namespace

bool isElemental(const Expr &Node) {
  constexpr llvm::StringRef Others[] = {
      "all",   "any",      "count",     "cshift",  "dot_product", "eoshift", "findloc", "iall",
      "iany",  "iparity",  "lbound",    "matmul",  "maxloc",      "maxval",  "minloc",  "minval",
      "norm2", "pack",     "parity",    "product", "reshape",     "shape",   "size",    "spread",
      "sum",   "transfer", "transpose", "ubound",  "unpack"};
  if (Node.What == Kind::Intrinsic)
    return !llvm::is_contained(Others, Node.Text);
  return Node.What == Kind::Call
             ? Node.Sym->IsElemental
             : llvm::is_contained(
                   {Kind::Operation, Kind::Convert, Kind::Parentheses, Kind::Complex}, Node.What);
}

bool mayRead(const Expr &Value, const Expr &Target) {
  const auto Reads = [&](const Expr &Each) { return mayRead(Each, Target); };
  if (isDesignator(Value))
    return relate(Value, Target) != Relation::Apart || anyInSubscripts(Value, Reads);
  return !isInquiry(Value) &&
         (mayReachUnseen(Value, Target) ||
          llvm::any_of(Value.Operands, [&](const Expr *Each) { return Each && Reads(*Each); }));
}

bool mayReadElsewhere(const Expr &Value, const Expr &Target, bool AreScalarsKept) {
  if (Value.Rank == 0)
    return !AreScalarsKept && mayRead(Value, Target);
  if (isDesignator(Value))
    return relate(Value, Target) == Relation::Unknown ||
           anyInSubscripts(Value, [&](const Expr &Each) { return mayRead(Each, Target); });
  if (!isElemental(Value) || mayReachUnseen(Value, Target))
    return mayRead(Value, Target);
  return llvm::any_of(Value.Operands, [&](const Expr *Each) {
    return Each && mayReadElsewhere(*Each, Target, AreScalarsKept);
  });
}

bool subscriptsReadArray(const Expr &Target) {
  return anyInSubscripts(Target, [&](const Expr &Each) { return mayRead(Each, Target); });
}

bool mayReadOtherElement(const Expr &Value, const Expr &Target) {
  if (equal(&Value, &Target))
    return false;
  if (isDesignator(Value) || !isElemental(Value) || mayReachUnseen(Value, Target))
    return mayRead(Value, Target);
  return llvm::any_of(Value.Operands,
                      [&](const Expr *Each) { return Each && mayReadOtherElement(*Each, Target); });
}

} // namespace gangway::fortran
