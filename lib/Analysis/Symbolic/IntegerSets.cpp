#include "Analysis/Symbolic/IntegerSets.h"
#include "Analysis/Symbolic/Deadline.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <isl/options.h>
#include <isl/val.h>

namespace gangway {
using namespace ir;

namespace {

using IslValue = IslHandle<isl_val, isl_val_copy, isl_val_free>;
using IslAffine = IslHandle<isl_aff, isl_aff_copy, isl_aff_free>;
using IslId = IslHandle<isl_id, isl_id_copy, isl_id_free>;
using IslExpr = IslHandle<isl_ast_expr, isl_ast_expr_copy, isl_ast_expr_free>;
using IslBuild = IslHandle<isl_ast_build, isl_ast_build_copy, isl_ast_build_free>;

std::optional<int64_t> toInteger(const IslValue &Number) {
  if (isl_val_is_int(Number.get()) != isl_bool_true ||
      isl_val_cmp_si(Number.get(), INT64_MAX) > 0 || isl_val_cmp_si(Number.get(), -INT64_MAX) < 0)
    return std::nullopt;
  return isl_val_get_num_si(Number.get());
}

size_t numberIn(std::vector<Monomial> &List, const Monomial &Factors) {
  size_t Number = llvm::find(List, Factors) - List.begin();
  if (Number == List.size())
    List.push_back(Factors);
  return Number;
}

Operator operatorFor(isl_ast_expr_op_type Kind) {
  switch (Kind) {
  case isl_ast_expr_op_and:
  case isl_ast_expr_op_and_then:
    return Operator::LogicalAnd;
  case isl_ast_expr_op_or:
  case isl_ast_expr_op_or_else:
    return Operator::LogicalOr;
  case isl_ast_expr_op_add:
    return Operator::Add;
  case isl_ast_expr_op_sub:
    return Operator::Subtract;
  case isl_ast_expr_op_mul:
    return Operator::Multiply;
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_pdiv_q:
    return Operator::Divide;
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    return Operator::Remainder;
  case isl_ast_expr_op_eq:
    return Operator::Equal;
  case isl_ast_expr_op_le:
    return Operator::LessEqual;
  case isl_ast_expr_op_lt:
    return Operator::Less;
  case isl_ast_expr_op_ge:
    return Operator::GreaterEqual;
  case isl_ast_expr_op_gt:
    return Operator::Greater;
  default:
    return Operator::None;
  }
}

} // namespace

IslSet operator&(const IslSet &Left, const IslSet &Right) {
  return isl_set_intersect(Left.copy(), Right.copy());
}

IslSet operator|(const IslSet &Left, const IslSet &Right) {
  return isl_set_coalesce(isl_set_union(Left.copy(), Right.copy()));
}

// isl's own subtraction first solves both sets for their unknowns. With a few values that wrap
// around, that takes many minutes within the budget of steps.
IslSet operator-(const IslSet &Left, const IslSet &Right) {
  return Left & isl_set_complement(Right.copy());
}

bool isCertainlyEmpty(const IslSet &Set) { return isl_set_is_empty(Set.get()) == isl_bool_true; }

/// Writes polynomials and formulas in isl's notation.
class Solver::Text {
public:
  explicit Text(Solver &Owner) : Owner(Owner) {}

  std::string of(const Polynomial &Sum) {
    std::string Out = "0";
    for (const auto &[Factors, Coefficient] : Sum.terms()) {
      Out += (Coefficient < 0 ? " - " : " + ") + std::to_string(std::abs(Coefficient));
      if (!Factors.empty())
        Out += "*" + nameOf(Factors);
    }
    return Out;
  }

  std::string of(const Formula &Condition) {
    if (Condition.kind() == Formula::Kind::AtLeastZero)
      return of(Condition.operand()) + " >= 0";
    if (Condition.kind() == Formula::Kind::Zero)
      return of(Condition.operand()) + " = 0";
    if (Condition.parts().empty())
      return Condition.isTrue() ? "true" : "false";
    llvm::ListSeparator Joint(Condition.kind() == Formula::Kind::All ? " and " : " or ");
    std::string Out;
    for (const Formula &Part : Condition.parts())
      Out += llvm::StringRef(Joint).str() + "(" + of(Part) + ")";
    return Out;
  }

  std::string parameters() const { return "[" + llvm::join(Parameters, ", ") + "] -> "; }

  std::string unknowns() const {
    std::string Out;
    for (size_t Number = 0; Number < Unknowns.size(); ++Number)
      Out += ", u" + std::to_string(Number);
    return Out;
  }

private:
  std::string nameOf(const Monomial &Factors) {
    if (!Owner.Symbols.isKnownAtEntry(Polynomial::term(Factors)))
      return "u" + std::to_string(numberIn(Unknowns, Factors));
    std::string Name = "p" + std::to_string(numberIn(Owner.Parameters, Factors));
    if (!llvm::is_contained(Parameters, Name))
      Parameters.push_back(Name);
    return Name;
  }

  Solver &Owner;
  std::vector<std::string> Parameters;
  std::vector<Monomial> Unknowns;
};

Solver::Solver(Module &M, SymbolTable &Symbols, unsigned MostCases)
    : B(M), Symbols(Symbols), MostCases(MostCases), Context(isl_ctx_alloc(), isl_ctx_free) {
  isl_options_set_on_error(Context.get(), ISL_ON_ERROR_CONTINUE);
  refresh();
}

Solver::~Solver() { clearDeadline(*Context); }

void Solver::refresh(Budget Steps) {
  // This is meant to be far more than a step takes while its numbers fit a few words.
  constexpr std::chrono::microseconds LongestStep(15);
  setDeadline(*Context, LongestStep * llvm::to_underlying(Steps));
  isl_ctx_set_max_operations(Context.get(), llvm::to_underlying(Steps));
  isl_ctx_reset_operations(Context.get());
  isl_ctx_reset_error(Context.get());
  HasLeftOutModuli = false;
}

bool Solver::hasRunOut() const {
  const isl_error Last = isl_ctx_last_error(Context.get());
  return Last == isl_error_quota || Last == isl_error_abort;
}

/// The set's first dimension is Dimension, and the others are the unknowns.
IslSet Solver::read(const Formula &Condition, const Polynomial &Dimension) {
  Text Writer(*this);
  std::string Body = "x = " + Writer.of(Dimension);
  const unsigned Room = std::max(MostCases / std::max(Condition.cases(), 1U), 1U);
  const Formula Known = Condition & Symbols.factsFor(Condition, Dimension).coarsened(Room);
  const bool HasTooMany = Known.moduli() > MostModuli;
  HasLeftOutModuli |= HasTooMany;
  Body += " and (" + Writer.of(HasTooMany ? Known.withoutModuli() : Known) + ")";
  std::string Whole = Writer.parameters() + "{ [x" + Writer.unknowns() + "] : " + Body + " }";
  IslSet &Set = Read[Whole];
  if (!Set)
    Set = isl_set_read_from_str(Context.get(), Whole.c_str());
  return Set;
}

IslSet Solver::whenPossible(const Formula &Condition) {
  return isl_set_coalesce(isl_set_params(read(Condition, 0).copy()));
}

IslFunction Solver::extreme(Extreme Which, const Polynomial &Value, const Formula &Condition) {
  if (!Value.isValid())
    return {};
  IslSet All = read(Condition, Value);
  isl_size Dimensions = isl_set_dim(All.get(), isl_dim_set);
  if (Dimensions < 1)
    return {};
  IslSet Values = isl_set_project_out(All.copy(), isl_dim_set, 1, Dimensions - 1);
  IslFunction Bound = Which == Extreme::Least ? isl_set_dim_min(Values.copy(), 0)
                                              : isl_set_dim_max(Values.copy(), 0);
  if (isl_pw_aff_involves_nan(Bound.get()) != isl_bool_false)
    return {};
  return isl_pw_aff_coalesce(Bound.copy());
}

IslFunction Solver::function(const Polynomial &Value) {
  if (!Symbols.isKnownAtEntry(Value))
    return {};
  Text Writer(*this);
  std::string Body = "{ [(" + Writer.of(Value) + ")] }";
  return isl_pw_aff_read_from_str(Context.get(), (Writer.parameters() + Body).c_str());
}

const Monomial &Solver::parameter(llvm::StringRef Name) const {
  size_t Number = 0;
  llvm::to_integer(Name.drop_front(), Number, 10);
  return Parameters[Number];
}

std::optional<std::vector<std::pair<IslSet, Polynomial>>>
Solver::pieces(const IslFunction &Function) {
  using Raw = std::vector<std::pair<IslSet, IslAffine>>;
  Raw Pieces;
  auto Collect = [](isl_set *Domain, isl_aff *Linear, void *List) {
    static_cast<Raw *>(List)->emplace_back(Domain, Linear);
    return isl_stat_ok;
  };
  if (isl_pw_aff_foreach_piece(Function.get(), Collect, &Pieces) != isl_stat_ok)
    return std::nullopt;

  std::vector<std::pair<IslSet, Polynomial>> Result;
  for (const auto &[Domain, Linear] : Pieces) {
    auto Number = [](const IslValue &Coefficient) {
      std::optional<int64_t> Integer = toInteger(Coefficient);
      return Integer ? Polynomial(*Integer) : Polynomial::invalid();
    };
    Polynomial Sum = Number(isl_aff_get_constant_val(Linear.get()));
    for (int Position = 0; Position < isl_aff_dim(Linear.get(), isl_dim_param); ++Position)
      Sum = Sum + Number(isl_aff_get_coefficient_val(Linear.get(), isl_dim_param, Position)) *
                      Polynomial::term(
                          parameter(isl_aff_get_dim_name(Linear.get(), isl_dim_param, Position)));
    // A piece that divides becomes a symbol of its own.
    if (!Sum.isValid() || isl_aff_dim(Linear.get(), isl_dim_div) != 0) {
      const Expr *AtEntry = toExpr(isl_pw_aff_alloc(Domain.copy(), Linear.copy()), Domain);
      if (!AtEntry)
        return std::nullopt;
      std::optional<SymbolId> Known = Symbols.find(*AtEntry);
      Sum = constantValue(*AtEntry)
                ? *constantValue(*AtEntry)
                : Polynomial::symbol(Known ? *Known : Symbols.add({.AtEntry = AtEntry}));
    }
    Result.emplace_back(Domain, Sum);
  }
  return Result;
}

IslSet Solver::facts() {
  Formula All;
  for (const Monomial &Factors : Parameters)
    if (Factors.size() == 1 && All.cases() * Symbols[Factors.front()].Facts.cases() <= 4)
      All = All & Symbols[Factors.front()].Facts;
  return whenPossible(All);
}

IslSet Solver::background(const IslSet &Domain) {
  auto IsPositive = [&](SymbolId Id) {
    return isCertainlyEmpty(Domain & whenPossible(Formula::atMost(Polynomial::symbol(Id), 0)));
  };
  // A product of positive factors is no less than the product of all but one of them.
  Formula Products;
  for (const Monomial &Factors : std::vector(Parameters)) {
    if (Factors.size() < 2 || !llvm::all_of(Factors, IsPositive))
      continue;
    for (size_t Position = 0; Position < Factors.size(); ++Position) {
      Monomial Others = Factors;
      Others.erase(Others.begin() + Position);
      Products = Products & Formula::atMost(Polynomial::term(Others), Polynomial::term(Factors));
    }
  }
  return Domain & whenPossible(Products);
}

const Expr *Solver::toCondition(const IslSet &Set) {
  IslSet Simple = isl_set_coalesce(isl_set_gist(Set.copy(), facts().copy()));
  IslBuild Build = isl_ast_build_from_context(isl_set_universe(isl_set_get_space(Simple.get())));
  const Expr *Test =
      translate(IslExpr(isl_ast_build_expr_from_set(Build.get(), Simple.copy())).get());
  return Test ? B.cast(B.M.boolType(), Test) : nullptr;
}

const Expr *Solver::toExpr(const IslFunction &Function, const IslSet &Known) {
  IslBuild Build = isl_ast_build_from_context(
      isl_set_align_params(Known.copy(), isl_pw_aff_get_space(Function.get())));
  return translate(IslExpr(isl_ast_build_expr_from_pw_aff(Build.get(), Function.copy())).get());
}

const Expr *Solver::translate(isl_ast_expr *Node) {
  switch (isl_ast_expr_get_type(Node)) {
  case isl_ast_expr_int: {
    std::optional<int64_t> Number = toInteger(isl_ast_expr_get_val(Node));
    return Number ? B.integer(B.int64(), *Number) : nullptr;
  }
  case isl_ast_expr_id: {
    const Expr *Product = B.integer(B.int64(), 1);
    for (SymbolId Id : parameter(isl_id_get_name(IslId(isl_ast_expr_get_id(Node)).get())))
      Product = B.binary(Operator::Multiply, Product, B.cast(B.int64(), Symbols[Id].AtEntry));
    return Product;
  }
  case isl_ast_expr_op:
    return translateOperation(Node);
  default:
    return nullptr;
  }
}

const Expr *Solver::translateOperation(isl_ast_expr *Node) {
  llvm::SmallVector<const Expr *, 3> Operands;
  for (int Number = 0; Number < isl_ast_expr_get_op_n_arg(Node); ++Number)
    Operands.push_back(translate(IslExpr(isl_ast_expr_get_op_arg(Node, Number)).get()));
  if (Operands.empty() || llvm::is_contained(Operands, nullptr))
    return nullptr;
  const Expr *Result = Operands[0];
  switch (isl_ast_expr_op_type Kind = isl_ast_expr_get_op_type(Node)) {
  case isl_ast_expr_op_minus:
    return B.unary(Operator::Negate, Result);
  case isl_ast_expr_op_cond:
  case isl_ast_expr_op_select:
    return B.conditional(Result, Operands[1], Operands[2]);
  case isl_ast_expr_op_min:
  case isl_ast_expr_op_max:
    if (Operands.size() == 2)
      return B.conditional(
          B.binary(Kind == isl_ast_expr_op_min ? Operator::Less : Operator::Greater, Result,
                   Operands[1]),
          Result, Operands[1]);
    for (const Expr *Other : llvm::drop_begin(Operands))
      Result = B.binary(Kind == isl_ast_expr_op_min ? Operator::Min : Operator::Max, Result, Other);
    return Result;
  case isl_ast_expr_op_fdiv_q: {
    const Expr *RoundedUp =
        B.binary(Operator::Less, B.binary(Operator::Remainder, Result, Operands[1]),
                 B.integer(B.int64(), 0));
    return B.binary(Operator::Subtract, B.binary(Operator::Divide, Result, Operands[1]), RoundedUp);
  }
  default:
    Operator Op = operatorFor(Kind);
    return Op == Operator::None ? nullptr : B.binary(Op, Result, Operands[1]);
  }
}

} // namespace gangway
