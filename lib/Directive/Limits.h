// The limits on a program, which docs/directives.md lists. Each is far above real use, and keeps
// the compiler's recursion within its stack and its analyses within seconds.
#pragma once

#include <cstdint>

namespace gangway::limits {

// In one directive.
constexpr unsigned Clauses = 2048;
constexpr unsigned Expressions = 2048;

// Inside one another in one function. All but the first apply only to device code.
constexpr unsigned NestedConstructs = 256;
constexpr unsigned NestedLoops = 32;
constexpr unsigned NestedStatements = 1024; ///< Each `else if` is one deeper.
constexpr unsigned NestedOperations = 8192; ///< Each term of a sum is one deeper.

/// Of one local or private variable whose size is a constant.
constexpr uint64_t PrivateGiB = 4;

} // namespace gangway::limits
