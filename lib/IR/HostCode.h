// The host code around the directives, as far as decisions that span several regions need it:
//
//   for (int t = 0; t < steps; t++) {    Loop
//     relax(grid);                       Compute, with a Call of the function that has a region
//     if (t % 100 == 0) puts("...");     Branch, with an Opaque step in its arm
//   }
//
// A front end says what each statement is. What follows from that is the same for every language.
#pragma once

#include "IR/Construct.h"

namespace gangway::ir {

struct HostFunction;

/// Tells the host's variables apart. Only the front end knows what it points to.
using HostVariable = const void *;

/// `Target = Source`, or the passing of Source for the parameter Target. Source is a variable, or
/// stands for all expressions of one spelling, or is null.
struct HostAssignment {
  HostVariable Target = nullptr, Source = nullptr;
};

struct HostStep {
  enum class Kind {
    Compute,  ///< Works on the host's variables and memory, and does its Parts.
    Opaque,   ///< May do anything besides its Parts: read a clock, print, or signal another thread.
    Sequence, ///< A block, which does its Parts in order.
    Branch,   ///< Does some of its Parts.
    Loop,     ///< Does its Parts any number of times.
    Call,     ///< Runs the body of Callee.
    ForeignCall, ///< Runs the function Symbol, of which only the linker knows the body.
    Directive,   ///< Carries out Construct. Its Parts are its clauses, and the body of a data
                 ///< construct.
  };

  Kind What = Kind::Compute;
  Location Loc;
  std::vector<const HostStep *> Parts;
  const HostFunction *Callee = nullptr;
  std::string Symbol;
  const ir::Construct *Construct = nullptr;
  /// A Call makes these before its body runs, and any other step after its Parts. They serve to
  /// guess which variables are equal, and need not be all.
  std::vector<HostAssignment> Assignments;
  HostVariable Counter = nullptr; ///< Of a Loop that adds CounterStep to it after each trip.
  int64_t CounterStep = 0;
  const void *Origin = nullptr; ///< Its statement. Only the front end knows what this points to.

  bool IsArm = false;           ///< It is one of the two arms of an `if`.
  bool IsBody = false;          ///< It is a lone statement that a block could take the place of.
  bool Declares = false;        ///< Later steps of its block may use a name that it declares.
  bool IsEnteredByJump = false; ///< A `goto` or a `switch` outside it may lead into it.
};

struct HostFunction {
  std::string Name; ///< With its scope and its template arguments, for reports.
  const HostStep *Body = nullptr;
  /// A caller's stretch can rely on pauses in it. That is not so if other files may have a copy, of
  /// which the linker keeps any one, or if the compiler may run it.
  bool MayPause = false;
  bool MayRunInCompiler = false; ///< It is `constexpr`, as most lambdas are.
  std::string Symbol; ///< Empty unless this is the one definition that other files can call.
};

struct HostCode {
  HostCode() = default;
  HostCode(HostCode &&) = default;
  HostCode(const HostCode &) = delete;

  /// The user's own functions. Each instantiation of a template is one, and those of one template
  /// have bodies with one Loc.
  std::vector<const HostFunction *> Defined;
  // These own the nodes, those of library functions too.
  std::deque<HostFunction> Functions;
  std::deque<HostStep> Steps;
};

} // namespace gangway::ir
