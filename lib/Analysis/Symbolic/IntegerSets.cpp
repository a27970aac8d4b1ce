#include "Analysis/Symbolic/IntegerSets.h"
#include "Analysis/Symbolic/Deadline.h"
#include "Analysis/Symbolic/Intervals.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/space.h>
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

/// One question in isl's terms. Its sets have the parameters that the question names, then a
/// dimension for the value that is asked about, and then one for each unknown.
class Solver::Question {
public:
  Question(Solver &Asker, const Formula &Given, const Polynomial &Asked)
      : Owner(Asker), Condition(Given), Value(Asked) {
    note(Value);
    note(Condition);
  }

  /// Two questions with the same key have the same set.
  llvm::StringRef key() const {
    return llvm::StringRef(reinterpret_cast<const char *>(Key.data()),
                           Key.size() * sizeof(int64_t));
  }

  IslSet set() const {
    if (isRefutedByIntervals(Condition))
      return isl_set_empty(space());
    return setOf(Condition);
  }

  /// The value, which must have no unknowns, as a function of the parameters.
  IslFunction function() const {
    isl_aff *Sum = isl_aff_zero_on_domain_space(isl_space_params(space()));
    for (const auto &[Factors, Coefficient] : Value.terms()) {
      isl_val *Number = isl_val_int_from_si(Owner.Context.get(), Coefficient);
      Sum = Factors.empty()
                ? isl_aff_set_constant_val(Sum, Number)
                : isl_aff_set_coefficient_val(Sum, isl_dim_param, columnOf(Factors) - 1, Number);
    }
    return isl_pw_aff_from_aff(Sum);
  }

private:
  void note(const Polynomial &Sum) {
    Key.push_back(Sum.terms().size());
    for (const auto &[Factors, Coefficient] : Sum.terms()) {
      // The constant is 0, parameters count up from there, and unknowns down.
      int64_t Name = 0;
      if (!Factors.empty() && Owner.Symbols.isKnownAtEntry(Polynomial::term(Factors))) {
        numberIn(Parameters, Factors);
        Name = 1 + numberIn(Owner.Parameters, Factors);
      } else if (!Factors.empty()) {
        Name = -1 - static_cast<int64_t>(numberIn(Unknowns, Factors));
      }
      llvm::append_values(Key, Name, Coefficient);
    }
  }

  void note(const Formula &Part) {
    llvm::append_values(Key, static_cast<int64_t>(Part.kind()), Part.parts().size());
    if (Part.kind() == Formula::Kind::AtLeastZero || Part.kind() == Formula::Kind::Zero)
      note(Part.operand());
    for (const Formula &Inner : Part.parts())
      note(Inner);
  }

  isl_space *space() const {
    isl_ctx *Context = Owner.Context.get();
    isl_space *Space = isl_space_set_alloc(Context, Parameters.size(), 1 + Unknowns.size());
    for (const auto [Position, Factors] : llvm::enumerate(Parameters)) {
      const std::string Name = "p" + std::to_string(numberIn(Owner.Parameters, Factors));
      Space = isl_space_set_dim_name(Space, isl_dim_param, Position, Name.c_str());
    }
    return Space;
  }

  size_t columnOf(const Monomial &Factors) const {
    if (Factors.empty())
      return 0;
    const size_t Position = llvm::find(Parameters, Factors) - Parameters.begin();
    return Position < Parameters.size()
               ? 1 + Position
               : 2 + Position + (llvm::find(Unknowns, Factors) - Unknowns.begin());
  }

  isl_mat *matrixOf(llvm::ArrayRef<const Polynomial *> Rows) const {
    isl_ctx *Context = Owner.Context.get();
    isl_mat *Matrix = isl_mat_add_zero_rows(
        isl_mat_alloc(Context, 0, 2 + Parameters.size() + Unknowns.size()), Rows.size());
    for (const auto [Row, Sum] : llvm::enumerate(Rows))
      for (const auto &[Factors, Coefficient] : Sum->terms())
        Matrix = isl_mat_set_element_val(Matrix, Row, columnOf(Factors),
                                         isl_val_int_from_si(Context, Coefficient));
    return Matrix;
  }

  /// All the comparisons of a conjunction go to isl at once, since it simplifies after each step.
  IslSet setOf(const Formula &Part) const {
    std::vector<const Polynomial *> Zero{&Value}, AtLeastZero;
    std::vector<const Formula *> Choices;
    forEachConjunct(Part, [&](const Formula &Each) {
      if (Each.kind() == Formula::Kind::Any)
        Choices.push_back(&Each);
      else
        (Each.kind() == Formula::Kind::Zero ? Zero : AtLeastZero).push_back(&Each.operand());
    });
    // The first equation says that Value is the first dimension.
    isl_mat *Equations = isl_mat_set_element_si(matrixOf(Zero), 0, 1 + Parameters.size(), -1);
    IslSet All = isl_set_from_basic_set(isl_basic_set_from_constraint_matrices(
        space(), Equations, matrixOf(AtLeastZero), isl_dim_cst, isl_dim_param, isl_dim_set,
        isl_dim_div));
    for (const Formula *Choice : Choices) {
      IslSet Any = isl_set_empty(space());
      for (const Formula &Case : Choice->parts())
        Any = isl_set_union(Any.copy(), setOf(Case).copy());
      All = All & Any;
    }
    return All;
  }

  Solver &Owner;
  Formula Condition;
  Polynomial Value;
  std::vector<Monomial> Parameters, Unknowns;
  llvm::SmallVector<int64_t, 128> Key;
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

Solver::Question Solver::pose(const Formula &Condition, const Polynomial &Value) {
  const unsigned Room = std::max(MostCases / std::max(Condition.cases(), 1U), 1U);
  const Formula Known = Condition & Symbols.factsFor(Condition, Value).coarsened(Room);
  const bool HasTooMany = Known.moduli() > MostModuli;
  HasLeftOutModuli |= HasTooMany;
  return {*this, HasTooMany ? Known.withoutModuli() : Known, Value};
}

IslSet Solver::whenPossible(const Formula &Condition) {
  const Question Asked = pose(Condition, 0);
  IslSet &Answer = Answers[Asked.key()];
  if (!Answer)
    Answer = isl_set_coalesce(isl_set_params(Asked.set().copy()));
  return Answer;
}

IslFunction Solver::extreme(Extreme Which, const Polynomial &Value, const Formula &Condition) {
  if (!Value.isValid())
    return {};
  IslSet All = pose(Condition, Value).set();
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
  return Question(*this, {}, Value).function();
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
