// The syntax of gfortran's .mod files: nested lists of words, numbers and quoted strings, as in
//
//   (CONSTANT (INTEGER 4 0 0 0 INTEGER ()) 0 '42' ())
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace gangway::fortran {

struct SExpression {
  bool IsList = true;
  /// A word, a number, or what lies between a string's quotes. It points into the file's text.
  llvm::StringRef Text;
  std::vector<SExpression> Items;

  /// Gives an empty list for a position beyond the end.
  const SExpression &operator[](std::size_t Position) const;
  bool isEmpty() const { return IsList && Items.empty(); }
  /// Gives 0 for anything but a number.
  int number() const;
  /// The items from a position on.
  llvm::ArrayRef<SExpression> from(std::size_t Position) const;
  bool has(llvm::StringRef Word) const;
  /// The codes of a string's characters, with its escapes undone.
  std::vector<unsigned> characters() const;
};

/// Returns a list of all that is in `Text`, or nothing if a list or a string is not closed.
std::optional<SExpression> parseSExpressions(llvm::StringRef Text);

} // namespace gangway::fortran
