// How to write a struct so that a C++ compiler gives it the host's layout.
#pragma once

#include "IR/Type.h"
#include <optional>

namespace gangway::emit {

struct Layout {
  /// A field, or else padding: whole bytes, or the bits up to the next byte or field.
  struct Entry {
    std::optional<size_t> Field;
    uint64_t PaddingBits = 0;
  };

  std::vector<Entry> Entries;
  bool IsPacked = false;
  bool StatesAlignment = false;
};

Layout layOut(const ir::Type &Record);

/// Whether the struct leaves the field out, because it takes no room or shares another's. Code
/// then reaches it by its offset.
bool isOmitted(const ir::Type &Record, size_t FieldNumber);

} // namespace gangway::emit
