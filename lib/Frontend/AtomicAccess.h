// What an atomic construct does to its location x (OpenACC 3.4, section 2.12).
#pragma once

#include "Directive/Marker.h"

namespace clang {
class ASTContext;
class BinaryOperator;
} // namespace clang

namespace gangway {

struct AtomicAccess {
  const clang::Expr *Target = nullptr;
  ir::Operator Op = ir::Operator::None;
  /// Null for a read, and for `++` and `--`.
  const clang::Expr *Operand = nullptr;
  /// In `x = x + a - b`, what follows the first operand: `- b`.
  llvm::SmallVector<const clang::BinaryOperator *, 2> Rest;
  bool Reversed = false;
  bool YieldsOld = false;
  const clang::Expr *Captured = nullptr; ///< v
};

/// Nothing if the statement has none of the forms that the directive takes.
std::optional<AtomicAccess> matchAtomic(const Marker &Found, const clang::ASTContext &Context);

} // namespace gangway
