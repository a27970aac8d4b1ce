// Recognises the standard containers whose elements move to the device with them. The members of
// `std::vector<double>` come down to three pointers, so its header is those, and its element type
// is the target of the first.
#pragma once

#include "IR/Type.h"
#include "clang/AST/Type.h"

namespace gangway::lowering {

struct StandardContainer {
  ir::Container::Kind Form;
  clang::QualType Element; ///< For `std::vector<bool>`, the word that holds the bits.
  uint64_t Offset = 0;     ///< These two are as in ir::Container.
  uint64_t Count = 0;
};

/// Nothing unless Ty is a `std::vector`, `std::valarray` or `std::span`, or derives from one.
std::optional<StandardContainer> findContainer(clang::QualType Ty);
/// The same, but nothing for a derived class that has more in it.
std::optional<StandardContainer> asContainer(clang::QualType Ty);

/// The array inside a `std::array`; for any other type, that type.
clang::QualType withoutArrayClass(clang::QualType Ty);

} // namespace gangway::lowering
