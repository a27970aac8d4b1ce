// What passes may ask about an intrinsic, from the table in Intrinsics.def. A pass that meets
//   memcpy(to, from, n)
// learns from Expr::Does that it writes memory, and from pointerAccess that it writes n bytes at
// `to` and reads n bytes at `from`. It need not know which function it is.
#pragma once

#include "IR/Expr.h"
#include <optional>
#include <string>

namespace gangway::ir {

enum class Intrinsic : uint16_t {
  None,
#define INTERNAL(Id, ...) Id,
#include "IR/Intrinsics.def"
};

Effect effectOf(Intrinsic Which);
/// Whether Which is a value that CUDA gives each thread, such as `threadIdx.x`, and not a function.
bool isRegister(Intrinsic Which);

/// What an intrinsic does with the memory that one of its arguments points to.
enum class PointerUse {
  Unused,         ///< Nothing; at most it looks at the address.
  Reads,          ///< It reads from there on, for a length that only the data tells.
  ReadsBytes,     ///< It reads as many bytes as its last argument says.
  ReadsSomeBytes, ///< It reads that many bytes, or stops early.
  WritesBytes,    ///< It overwrites as many bytes as its last argument says.
  Output,         ///< It overwrites one object of the type that is pointed to.
  UpdatesOne,     ///< It reads and may write one such object.
  Updates,        ///< It may read and write from there on, for any length.
};

struct PointerAccess {
  bool Reads = false;
  bool Writes = false;
  /// The most bytes that are touched, where that is known: either a constant, or the value of the
  /// argument with this number.
  std::optional<uint64_t> Bytes;
  std::optional<unsigned> BytesArgument;
  bool IsExact = false; ///< Every one of those bytes is touched.
};

/// What the Builtin node Call does through its argument of that Number. It does nothing through
/// one that is not a pointer.
PointerAccess pointerAccess(const Expr &Call, unsigned Number);

/// The function or register of a Builtin or BuiltinValue node as CUDA spells it: `sqrtf`,
/// `gangway::reduce<gangway::sum>`. This is for Emit and the printer; no pass may look at it.
std::string intrinsicSpelling(const Expr &Node);
llvm::StringRef preludeSpelling(PreludeType Which);

} // namespace gangway::ir
