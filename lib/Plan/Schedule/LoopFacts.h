// What is true of a loop whatever schedule it gets: whether its iterations are independent, and
// what must happen to each scalar that it assigns to.
//
//   for (i = 0; i < n; i++) { t = a[i]; sum += t * t; }
//
// is parallel, with `t` private and `sum` reduced, unless `t` is read afterwards.
#pragma once

#include "Analysis/Loops/Reductions.h"
#include "Plan/Model/Context.h"
#include "Plan/Model/Schedule.h"
#include <map>

namespace gangway {

struct ScheduleRequest {
  ir::Level Outermost = ir::Level::Gang; ///< The first level that the code may use.
  bool AllowsConditions = true;          ///< The launcher can test what a proof assumes.
  bool PrefersInnerLanes = false;        ///< The outer loops are short.
  StatedSizes Sizes = StatedSizes::Exact;
  bool GangsAreStated = false;                           ///< The construct has a num_gangs clause.
  bool WorkersAreStated = false, LanesAreStated = false; ///< It has num_workers, vector_length.
};

struct LoopFacts {
  std::optional<LoopShape> Shape;
  bool Parallel = false;
  bool Proved = false;
  std::string Obstacle, Remedy;
  LaunchConditions Conditions;
  std::vector<PrivatePlan> Privates;
  std::vector<ReductionPlan> Reductions;
  /// Those that would be inferred, but whose serial meaning keeps the loop in order.
  std::vector<ReductionPlan> Withheld;
  /// It assigns to something of the gang's own of which its iterations get no copies.
  bool WritesGangStorage = false;
  bool AsksPosition = false; ///< Its body asks which gang, worker or lane runs it.
};

class LoopClassifier {
public:
  explicit LoopClassifier(const LoopContext &Within);

  /// Whether a directive, its own or an outer collapse, says that Loop is parallel.
  bool isStatedParallel(const ir::Stmt &Loop) const;
  /// Whether Loop is stated to be parallel, or may be found to be.
  bool mayBeParallel(const ir::Stmt &Loop) const;
  /// Reports a loop that has a directive but cannot be counted.
  const LoopFacts &factsOf(const ir::Stmt &Loop);
  /// Whether Loop is parallel, under no condition that Request rules out.
  bool isParallel(const ir::Stmt &Loop, const ScheduleRequest &Request);
  /// The private items of Loop's directive, and its counter if that is declared outside it.
  std::vector<PrivatePlan> statedPrivates(const ir::Stmt &Loop) const;
  /// Whether each gang has its own copy of Object where Loop starts.
  bool isGangPrivate(const ir::Expr &Object, const ir::Stmt &Loop) const;
  /// The For that encloses Loop, if any.
  const ir::Stmt *parentOf(const ir::Stmt &Loop) const { return Parents.lookup(&Loop); }

  const LoopContext &Context;

private:
  void recordParents(const ir::Stmt &Code, const ir::Stmt *Enclosing);
  const ir::LoopClauses *governingClauses(const ir::Stmt &Loop) const;
  const ir::PrivateItem *relatedReduction(const ir::Expr &Object, const ir::Stmt &Loop) const;
  /// Whether a loop that is stated to be parallel can do without gangs: no other code asks for more
  /// than one, which would each run all of it.
  bool mayRunInOrder(const ir::Stmt &Loop) const;
  /// Whether such a loop may have copies of Object although no clause names it. Adds to Facts the
  /// conditions for that, or else the obstacle that makes the loop run in order, if it can.
  bool mayCopy(const ir::Expr &Object, const ir::Stmt &Loop, llvm::StringRef Clause,
               LoopFacts &Facts) const;
  void warnOfCarriedValue(const ir::Variable &Var, const ir::Stmt &Loop) const;
  /// Adds the reduction, unless it would change what Loop computes and Loop can run in order.
  void addInferred(ir::PrivateItem Item, InferredReduction Found, const ir::Stmt &Loop,
                   LoopFacts &Facts) const;
  void adoptOuterReductions(const ir::Stmt &Loop, const Uses &Body, LoopFacts &Facts) const;
  void classifyScalar(const ir::Variable &Var, const ir::Stmt &Loop, LoopFacts &Facts) const;
  void classifyScalars(const ir::Stmt &Loop, const Uses &Body, LoopFacts &Facts) const;
  void inferMemoryReductions(const ir::Stmt &Loop, const Uses &Body, LoopFacts &Facts);
  void reportUncounted(const ir::Stmt &Loop, llvm::StringRef Why) const;
  void prove(const ir::Stmt &Loop, LoopFacts &Facts) const;
  LoopFacts classify(const ir::Stmt &Loop);

  llvm::DenseMap<const ir::Stmt *, const ir::Stmt *> Parents;
  VariableSet DeclaredInScope;
  std::map<const ir::Stmt *, LoopFacts> Known;
};

/// The For statements in Code that no other For in Code encloses.
llvm::SmallVector<const ir::Stmt *, 4> outermostLoops(const ir::Stmt &Code);
/// Whether Code touches Var outside the loops whose directives give them a copy of their own.
bool touchesOuterCopy(UseAnalysis &Use, const ir::Variable &Var, const ir::Stmt &Code);
/// Whether every run of Body surely assigns to Object.
bool isAlwaysAssigned(UseAnalysis &Use, const ir::Expr &Object, const ir::Stmt &Body);
bool mentions(const ir::Stmt &Code, const ir::Expr &Object);
bool isAtomicTarget(UseAnalysis &Use, const ir::Variable &Var, const ir::Stmt &Code);
/// The array or pointer variable `a`, if the lvalue is `a[i]`.
const ir::Variable *subscripted(const ir::Expr &Object);
/// The variable that an lvalue is, if it is just a variable.
const ir::Variable *plainVariable(const ir::Expr &Object);

} // namespace gangway
