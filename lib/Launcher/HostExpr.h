// Prints as C the expressions of a plan that a launcher works out: trip counts, sections and sizes.
//
// The launcher knows none of the user's types, so every address is a gangway_word:
// `m->rows` is `*(int *)(*(gangway_word *)gangway_in[2] + 8)`.
//
// The launcher also works out what the region would never reach, so nothing here may trap. Signed
// arithmetic is done in 128 bits, where it does not overflow, and a division by zero gives zero.
#pragma once

#include "Analysis/Memory/Sections.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway {

struct HostScope {
  llvm::DenseMap<const ir::Variable *, std::string> Addresses; ///< Each is a gangway_word.
  llvm::DenseMap<const ir::Variable *, std::string> Values;    ///< Used in preference.
  /// Locals that stand for lvalues, in preference to both of those.
  std::vector<std::pair<const ir::Expr *, std::string>> Current;
  /// Follow pointers through the runtime, which gives 0 where the host might not be able to read.
  bool IsWary = false;
  /// In the function that bounds parts: which variables are read through the runtime, as all that
  /// lies behind a pointer then is.
  llvm::function_ref<bool(const ir::Variable *)> IsReadByWalk;

  /// Adds each capture of the region, which the launcher finds among its inputs.
  void addCaptures(const ir::Region &Region);

  std::string value(const ir::Expr &Value) const;
  std::string address(const ir::Expr &Object) const;
  /// Whether the integer Var is 0 or 1.
  std::string isFlag(const ir::Variable &Var) const;
  /// The gangway_range of a section of Base; or Otherwise, if its bounds do not hold.
  std::string rangeOf(llvm::StringRef Base, const InferredSection &Section, uint64_t Stride,
                      llvm::StringRef Otherwise) const;
};

/// The C spelling of an arithmetic type of at most 8 bytes, or of a pointer.
llvm::StringRef hostType(const ir::Type &Ty);

} // namespace gangway
