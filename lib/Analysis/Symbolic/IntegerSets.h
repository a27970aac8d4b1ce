// The bridge to isl. A product of symbols is one unknown to it. Those whose factors are all known
// on entry are its parameters, so its answers can be turned back into expressions for the host.
//
// isl is given a budget of work. Once that is spent every result is null, isl's functions pass
// null on, and the questions here give their cautious answer.
#pragma once

#include "Analysis/Symbolic/Symbols.h"
#include "IR/Builder.h"
#include "llvm/ADT/StringMap.h"
#include <isl/aff.h>
#include <isl/ast_type.h>
#include <isl/ctx.h>
#include <isl/set.h>

namespace gangway {

/// Owns one reference to an object of isl.
template <typename T, T *(*Copy)(T *), T *(*Free)(T *)> class IslHandle {
public:
  IslHandle(T *Taken = nullptr) : Object(Taken) {}
  IslHandle(const IslHandle &Other) : Object(Other.copy()) {}
  IslHandle &operator=(IslHandle Other) {
    std::swap(Object, Other.Object);
    return *this;
  }
  ~IslHandle() { Free(Object); }

  explicit operator bool() const { return Object != nullptr; }
  /// For a parameter that isl only looks at.
  T *get() const { return Object; }
  /// For a parameter that isl consumes.
  T *copy() const { return Copy(Object); }

private:
  T *Object;
};

/// A set of values of the parameters.
using IslSet = IslHandle<isl_set, isl_set_copy, isl_set_free>;
/// A piecewise linear function of the parameters.
using IslFunction = IslHandle<isl_pw_aff, isl_pw_aff_copy, isl_pw_aff_free>;

IslSet operator&(const IslSet &Left, const IslSet &Right);
IslSet operator|(const IslSet &Left, const IslSet &Right);
/// Right should be simple: its remainders and wrapped values cost far more than those of Left.
IslSet operator-(const IslSet &Left, const IslSet &Right);
bool isCertainlyEmpty(const IslSet &Set);

enum class Extreme { Least, Greatest };

/// Must outlive the sets and functions that it returns.
class Solver {
public:
  /// In isl's own steps, so that the outcome does not depend on the machine; Deadline.h has the one
  /// exception. The small budget is for questions that can be put again in a coarser form.
  enum class Budget : unsigned long { Small = 40'000, Medium = 150'000, Large = 1'000'000 };

  /// Facts about the symbols are left out where they would give a question more than MostCases.
  Solver(ir::Module &M, SymbolTable &Symbols, unsigned MostCases = ~0U);
  ~Solver();

  /// Starts a new budget.
  void refresh(Budget Steps = Budget::Large);
  bool hasRunOut() const;
  /// From now on, a question with more than Most moduli is put without them. The work of isl grows
  /// fast with their number, and its answers are then only bounds.
  void limitModuli(unsigned Most) { MostModuli = Most; }
  /// Whether that has happened under the current budget.
  bool hasLeftOutModuli() const { return HasLeftOutModuli; }

  /// The parameters for which Condition and the facts about its symbols may hold.
  IslSet whenPossible(const Formula &Condition);
  /// Of Value where Condition may hold, defined for those parameters; null if it has no bound.
  IslFunction extreme(Extreme Which, const Polynomial &Value, const Formula &Condition);
  /// Value, which is known on entry.
  IslFunction function(const Polynomial &Value);
  /// The pieces of Function, each with its domain.
  std::optional<std::vector<std::pair<IslSet, Polynomial>>> pieces(const IslFunction &Function);
  /// What always holds of the parameters that have been used so far.
  IslSet facts();
  /// Domain, with what follows from it about products.
  IslSet background(const IslSet &Domain);

  /// A bool that says whether the parameters are in Set; null on failure.
  const ir::Expr *toCondition(const IslSet &Set);
  /// A signed 64-bit integer; null on failure.
  const ir::Expr *toExpr(const IslFunction &Function, const IslSet &Known);

private:
  class Question;
  Question pose(const Formula &Condition, const Polynomial &Value);
  const ir::Expr *translate(isl_ast_expr *Node);
  const ir::Expr *translateOperation(isl_ast_expr *Node);
  const Monomial &parameter(llvm::StringRef Name) const;

  ir::Builder B;
  SymbolTable &Symbols;
  unsigned MostCases;
  unsigned MostModuli = ~0U;
  bool HasLeftOutModuli = false;
  std::unique_ptr<isl_ctx, void (*)(isl_ctx *)> Context;
  std::vector<Monomial> Parameters; ///< Number N is called pN.
  llvm::StringMap<IslSet> Answers;  ///< Of whenPossible, by the key of each question.
};

} // namespace gangway
