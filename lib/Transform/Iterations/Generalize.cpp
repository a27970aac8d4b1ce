#include "Transform/Iterations/Generalize.h"

#include "IR/Effects.h"
#include "IR/Walk.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gangway {

using namespace ir;

namespace {

using Exprs = llvm::ArrayRef<const Expr *>;
using Stmts = llvm::ArrayRef<const Stmt *>;

/// Factor times Value, which is null for a constant.
struct Term {
  const Expr *Value = nullptr;
  int64_t Factor = 0;
};
using Sum = llvm::SmallVector<Term, 4>;

/// Larger constants could overflow an int as they are worked out from the counters.
std::optional<int64_t> smallConstant(const Expr &Value) {
  const std::optional<int64_t> Known = constantValue(Value);
  return Known && llvm::isInt<24>(*Known) ? Known : std::nullopt;
}

Term asTerm(const Expr &Value) {
  if (const std::optional<int64_t> Known = smallConstant(Value))
    return {nullptr, *Known};
  if (Value.Kind == ExprKind::Binary && Value.Op == Operator::Multiply)
    for (const unsigned Side : {1, 0})
      if (const std::optional<int64_t> Known = smallConstant(Value.operand(Side)))
        return {Value.Operands[1 - Side], *Known};
  return {&Value, 1};
}

/// The terms in the order in which they are added up.
Sum asSum(const Expr &Value) {
  const bool Adds = Value.Kind == ExprKind::Binary && Value.operand().Ty == Value.Ty &&
                    (Value.Op == Operator::Add || Value.Op == Operator::Subtract);
  if (!Adds)
    return {asTerm(Value)};
  Sum Terms = asSum(Value.operand(0));
  Term Last = asTerm(Value.operand(1));
  Last.Factor *= Value.Op == Operator::Add ? 1 : -1;
  if (!Last.Value && !Terms.back().Value)
    Terms.back().Factor += Last.Factor;
  else
    Terms.push_back(Last);
  return Terms;
}

size_t countValues(const Sum &Terms) {
  return llvm::count_if(Terms, [](const Term &Each) { return Each.Value != nullptr; });
}

/// Terms with a place for each of Model's; nothing if one of them has none there.
std::optional<Sum> align(llvm::ArrayRef<Term> Terms, const Sum &Model, bool HasAllValues) {
  if (Terms.size() == 1 && Terms.front().Factor == 0 && !Terms.front().Value)
    Terms = {};
  Sum Placed;
  for (const Term &Place : Model) {
    const Expr *Next = Terms.empty() ? nullptr : Terms.front().Value;
    const bool Fits =
        !Terms.empty() &&
        (Next && Place.Value ? HasAllValues || equal(*Next, *Place.Value) : Next == Place.Value);
    Placed.push_back(Fits ? Terms.consume_front() : Term());
  }
  return Terms.empty() ? std::optional(Placed) : std::nullopt;
}

/// Whether a copy that does not name Value may work it out all the same.
bool isHarmless(const Expr &Value) {
  return !may(Value, May::Act | May::Trap) && !anyExpr(Value, [](const Expr &E) {
    return E.isLValue() && E.Kind != ExprKind::Variable;
  });
}

bool haveSameHead(const Expr &Left, const Expr &Right) {
  const auto Head = [](const Expr &E) {
    return std::tuple(E.Kind, E.Ty, E.Operands.size(), E.Op, E.Value, E.Callee, E.Which, E.Combines,
                      E.YieldsOld, E.Reversed, E.Volatile);
  };
  return !Left.Operands.empty() && Head(Left) == Head(Right);
}

bool haveSameHead(const Stmt &Left, const Stmt &Right) {
  const auto Head = [](const Stmt &S) {
    return std::tuple(S.Kind, S.Children.size(), S.Var, S.Text, S.Place, S.Unroll, !S.Value,
                      !S.Count, !S.Step, !S.Init, !S.Body, !S.Else);
  };
  return Head(Left) == Head(Right);
}

/// Once the copies turn out to differ too much, what its members return means nothing.
class Generalizer {
public:
  Generalizer(Module &Owner, const CopyCounters &Given) : M(Owner), Counters(Given) {}

  bool HasFailed = false;

  Stmt *visit(Stmts Copies) {
    const Stmt &First = *Copies.front();
    Stmt *Result = M.create(First);
    HasFailed |=
        !llvm::all_of(Copies, [&](const Stmt *Each) { return haveSameHead(*Each, First); });
    for (const Expr *Stmt::*Part : {&Stmt::Value, &Stmt::Count, &Stmt::Step})
      if (!HasFailed && First.*Part)
        Result->*Part = visit(llvm::map_to_vector(Copies, [&](const Stmt *S) { return S->*Part; }));
    for (Stmt *Stmt::*Part : {&Stmt::Init, &Stmt::Body, &Stmt::Else})
      if (!HasFailed && First.*Part)
        Result->*Part = visit(
            llvm::map_to_vector(Copies, [&](const Stmt *S) -> const Stmt * { return S->*Part; }));
    for (size_t Number = 0; !HasFailed && Number < First.Children.size(); ++Number)
      Result->Children[Number] = visit(llvm::map_to_vector(
          Copies, [&](const Stmt *S) -> const Stmt * { return S->Children[Number]; }));
    return Result;
  }

private:
  const Expr *fail(const Expr *Any) {
    HasFailed = true;
    return Any;
  }

  const Expr *visit(Exprs Copies) {
    const Expr &First = *Copies.front();
    if (HasFailed || llvm::all_of(Copies, [&](const Expr *Each) { return equal(*Each, First); }))
      return &First;
    if (!llvm::all_of(Copies, [&](const Expr *Each) { return Each->Ty == First.Ty; }))
      return fail(&First);
    if (First.Ty->Kind == TypeKind::Integer && First.Ty->Size >= 4 && !First.isLValue()) {
      const auto Sums = llvm::map_to_vector(Copies, [](const Expr *Each) { return asSum(*Each); });
      if (!llvm::all_of(llvm::zip(Sums, Copies), [](const auto &Each) {
            return std::get<0>(Each).front().Value == std::get<1>(Each);
          }))
        return visitSums(First, Sums);
    }
    if (!llvm::all_of(Copies, [&](const Expr *Each) { return haveSameHead(*Each, First); }))
      return fail(&First);
    llvm::SmallVector<const Expr *, 4> Operands;
    for (size_t Number = 0; Number < First.Operands.size(); ++Number)
      Operands.push_back(visit(
          llvm::map_to_vector(Copies, [&](const Expr *Each) { return Each->Operands[Number]; })));
    return Builder(M, First.Loc).withOperands(First, Operands);
  }

  const Expr *visitSums(const Expr &First, llvm::ArrayRef<Sum> Sums) {
    const Sum &Model = *llvm::max_element(Sums, [](const Sum &Left, const Sum &Right) {
      return std::pair(countValues(Left), Left.size()) <
             std::pair(countValues(Right), Right.size());
    });
    std::vector<Sum> Aligned;
    for (const Sum &Each : Sums) {
      std::optional<Sum> Placed = align(Each, Model, countValues(Each) == countValues(Model));
      if (!Placed)
        return fail(&First);
      Aligned.push_back(std::move(*Placed));
    }
    const Builder B(M, First.Loc);
    const Expr *Total = nullptr;
    for (size_t Place = 0; Place < Model.size() && !HasFailed; ++Place)
      Total = addTerm(B, First.Ty, Total, Model[Place].Value,
                      llvm::map_to_vector(Aligned, [&](const Sum &Each) { return Each[Place]; }));
    return HasFailed ? &First : Total;
  }

  /// Total, which may be null, plus what the copies have at one place of their sums.
  const Expr *addTerm(const Builder &B, const Type *Ty, const Expr *Total, const Expr *Model,
                      llvm::ArrayRef<Term> Copies) {
    const Expr *Value = Model;
    if (Model && llvm::all_of(Copies, [](const Term &Each) { return Each.Value != nullptr; }))
      Value = visit(llvm::map_to_vector(Copies, [](const Term &Each) { return Each.Value; }));
    else if (Model && (!isHarmless(*Model) || llvm::any_of(Copies, [&](const Term &Each) {
               return Each.Value && !equal(*Each.Value, *Model);
             })))
      return fail(Total);
    auto Factors = llvm::map_to_vector(Copies, [](const Term &Each) { return Each.Factor; });
    const bool Subtracts = Total && *llvm::max_element(Factors) <= 0;
    for (int64_t &Each : Factors)
      Each *= Subtracts ? -1 : 1;
    const Expr *Product = linear(B, Factors);
    Product = B.cast(Ty, Product);
    if (Value)
      Product = B.binary(Operator::Multiply, Value, Product);
    return Total ? B.binary(Subtracts ? Operator::Subtract : Operator::Add, Total, Product)
                 : Product;
  }

  /// An int that has each of Values in its copy.
  const Expr *linear(const Builder &B, llvm::ArrayRef<int64_t> Values) {
    const size_t Width = Counters.Width;
    const int64_t Start = Values.front(), Along = Values[1] - Start,
                  Across = Values.size() > Width ? Values[Width] - Start : 0;
    for (const auto [Number, Value] : llvm::enumerate(Values))
      HasFailed |= Value != Start + (Across * static_cast<int64_t>(Number / Width)) +
                                (Along * static_cast<int64_t>(Number % Width));
    const Expr *Total = nullptr;
    const auto Add = [&](const Variable *Counter, int64_t Factor) {
      if (Factor == 0)
        return;
      const bool Subtracts = Total && Factor < 0;
      const Expr *Part = B.integer(B.int32(), Subtracts ? -Factor : Factor);
      if (Counter)
        Part = B.binary(Operator::Multiply, B.load(Counter), Part);
      Total = Total ? B.binary(Subtracts ? Operator::Subtract : Operator::Add, Total, Part) : Part;
    };
    Add(Counters.Outer, Across);
    Add(Counters.Inner, Along);
    Add(nullptr, Start);
    return Total ? Total : B.integer(B.int32(), 0);
  }

  Module &M;
  const CopyCounters &Counters;
};

std::vector<const Variable *> declaredIn(const Stmt &Code) {
  std::vector<const Variable *> Declared;
  forEachStmt(Code, [&](const Stmt &S) {
    if (S.Var)
      Declared.push_back(S.Var);
  });
  return Declared;
}

} // namespace

Stmt *generalize(Module &M, Stmts Copies, const CopyCounters &Counters) {
  const std::vector<const Variable *> Shared = declaredIn(*Copies.front());
  std::vector<const Stmt *> Renamed(Copies);
  for (const Stmt *&Each : Renamed) {
    const std::vector<const Variable *> Own = declaredIn(*Each);
    if (Own == Shared)
      continue;
    if (!llvm::equal(Own, Shared, [](const Variable *Left, const Variable *Right) {
          return Left->Ty == Right->Ty && Left->Alignment == Right->Alignment;
        }))
      return nullptr;
    Stmt *Copy = clone(M, *Each);
    for (const auto [Old, New] : llvm::zip_equal(Own, Shared))
      renameVariable(M, *Copy, *Old, *New);
    Each = Copy;
  }
  Generalizer Work(M, Counters);
  Stmt *Result = Work.visit(Renamed);
  return Work.HasFailed ? nullptr : Result;
}

} // namespace gangway
