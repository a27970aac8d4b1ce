// Pieces of the expressions in a Site's Inputs.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway::ir {

/// Text, in parentheses unless it is a name, a number or a path such as `s.a[2]`.
inline std::string operandText(llvm::StringRef Text) {
  const bool IsPath = llvm::all_of(Text, [](char Letter) {
    return llvm::isAlnum(Letter) || llvm::StringRef("_.[]").contains(Letter);
  });
  return IsPath ? Text.str() : ("(" + Text + ")").str();
}

/// C++ lets a class overload `&`.
inline std::string addressText(llvm::StringRef Object, bool IsCxx) {
  return IsCxx ? ("__builtin_addressof(" + Object + ")").str() : "&" + operandText(Object);
}

} // namespace gangway::ir
