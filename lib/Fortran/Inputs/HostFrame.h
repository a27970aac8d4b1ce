// What the host works out where one directive stands. Fortran says little about addresses, so its
// text only passes what it alone knows, and a C function turns that into the launcher's inputs.
// For `copy(a)` with `real, allocatable :: a(:)`:
//
//   gangway_w(2) = gangway_loc(a)               gangway_t0 = gangway_extent(gangway_w[2],
//   gangway_w[3]); gangway_w(3) = gangway_lbound(a, 1, 8)      gangway_in[] = {gangway_w[1], 0,
//   gangway_t0, 4}; gangway_w(4) = gangway_ubound(a, 1, 8)
#pragma once

#include "IR/Clauses.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway::fortran {

/// An integer or an address, as the C function has it.
struct Word {
  Word(int64_t Value = 0) : Text(std::to_string(Value)), Constant(Value) {}
  explicit Word(std::string InC, std::string Passed = "")
      : Text(std::move(InC)), InFortran(std::move(Passed)) {}

  std::string Text;
  std::string InFortran; ///< Empty unless the Fortran text has passed it.
  std::optional<int64_t> Constant;
};

class HostFrame {
public:
  /// The value of an integer expression in Fortran, or 0 if Guard is a condition that is false.
  Word pass(const std::string &Expression, const std::string &Guard = "");
  /// The same for an expression of the user's, which may be invalid unless Condition holds.
  Word evaluate(const std::string &Expression) {
    return pass(Expression, Condition ? Condition->InFortran + " /= 0" : "");
  }
  /// The same for a logical expression, as 0 or 1.
  Word passLogical(const std::string &Expression, const std::string &Guard = "");
  /// A word that the C function sets, for the Fortran text to read.
  Word result();
  /// The value of an expression in C, in which `{0}` stands for the first of Operands.
  template <typename... Words> Word compute(const char *Format, const Words &...Operands) {
    return define(llvm::formatv(false, Format, Word(Operands).Text...));
  }

  Word add(const Word &Left, const Word &Right);
  Word subtract(const Word &Left, const Word &Right);
  Word multiply(const Word &Left, const Word &Right);
  /// How many values there are from First to Last.
  Word extent(const Word &First, const Word &Last);
  /// The address of zeros that stand in for an object that is absent, and otherwise Address.
  Word orStandIn(const Word &Address, uint64_t Bytes);
  /// The address of a variable that holds Value.
  Word addressOf(const Word &Value) {
    return Word("(gangway_word)&" + compute("{0} /* held */", Value).Text);
  }
  /// Host memory that nothing touches, so that a data clause has something to name.
  Word reserve(const Word &Bytes);
  /// Stops the program with Message unless the condition, in C, holds.
  void require(const std::string &Condition, const Location &Where, const llvm::Twine &Message);

  ir::Input input(const Word &Value);

  std::optional<Word> Condition;       ///< From the `if` and `self` clauses.
  std::vector<std::string> Statements; ///< In Fortran. They fill `gangway_w`.
  unsigned Passed = 0;                 ///< The words of that array.
  std::string Definitions, Cleanup;    ///< In C, before and after the launcher.
  std::vector<std::string> Inputs;     ///< In C.

private:
  Word define(const std::string &Expression);

  llvm::StringMap<Word> Known;
};

} // namespace gangway::fortran
