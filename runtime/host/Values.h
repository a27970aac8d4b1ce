// Works on the program's values through a table of their types.
#pragma once

#include "gangway/abi.h"

#include <cstddef>
#include <cstring>
#include <span>

namespace gangway::runtime {

template <typename T> T loadFrom(const char *Bytes) {
  T Value;
  std::memcpy(static_cast<void *>(&Value), Bytes, sizeof Value);
  return Value;
}

template <typename T> void storeTo(char *Bytes, const T &Value) {
  std::memcpy(Bytes, static_cast<const void *>(&Value), sizeof Value);
}

/// Calls Visit with a value of the type that a row for a bool, an integer or a real stands for.
template <typename Visitor> void withNumber(const gangway_type &Row, Visitor Visit) {
  const auto OneOf = [&](auto... Values) {
    (void)((Row.size == sizeof Values && (Visit(Values), true)) || ...);
  };
  __extension__ using Signed128 = __int128;
  __extension__ using Unsigned128 = unsigned __int128;
  if (Row.kind == GANGWAY_TYPE_BOOL)
    Visit(false);
  else if (Row.kind == GANGWAY_TYPE_SIGNED)
    OneOf(static_cast<signed char>(0), short{}, 0, 0LL, Signed128{});
  else if (Row.kind == GANGWAY_TYPE_UNSIGNED)
    OneOf(static_cast<unsigned char>(0), static_cast<unsigned short>(0), 0U, 0ULL, Unsigned128{});
  else if (Row.kind == GANGWAY_TYPE_REAL)
    OneOf(0.0F, 0.0, 0.0L);
}

struct TypeRef {
  const gangway_type *Table;
  unsigned Number;

  const gangway_type &row() const { return Table[Number]; }
  std::size_t size() const { return row().size; }
  TypeRef part() const { return {Table, row().part}; }
  std::span<const gangway_type> members() const { return {Table + row().part, row().count}; }

  /// Visits what Count objects at Offset are made of, in order: Visit(Type, Offset, Count) gets
  /// runs of one type that is neither an array nor a record.
  template <typename Visitor>
  void forEachRun(std::size_t Offset, std::size_t Count, Visitor &&Visit) const {
    if (row().kind == GANGWAY_TYPE_ARRAY) {
      if (part().size() != 0)
        part().forEachRun(Offset, Count * (size() / part().size()), Visit);
    } else if (row().kind == GANGWAY_TYPE_RECORD) {
      for (; Count != 0; --Count, Offset += size())
        for (const gangway_type &Member : members())
          TypeRef{Table, Member.part}.forEachRun(Offset + Member.size, 1, Visit);
    } else {
      Visit(*this, Offset, Count);
    }
  }
};

} // namespace gangway::runtime
