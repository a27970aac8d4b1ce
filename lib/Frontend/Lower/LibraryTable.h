// The library functions that have a device function of the same meaning.
#pragma once

#include "IR/Intrinsics.h"

namespace gangway::lowering {

struct LibraryFunction {
  ir::Intrinsic Which = ir::Intrinsic::None;
  /// A letter for the result, then one for each parameter:
  ///
  ///   v void     i int    l long    u unsigned    z size_t    h unsigned short    b bool
  ///   f float    d double   x long double      F, D and X: their complex types
  ///   p void *   s char *   I int *   g float *   e double *   y long double *
  ///   * as the source has it
  std::string Signature;
};

/// Name has no `__builtin_` prefix. Null if the device has no such function.
const LibraryFunction *findLibraryFunction(llvm::StringRef Name);

/// Whether the prelude works the function out at the precision of the host's long double.
bool hasLongDoubleVersion(ir::Intrinsic Which);

} // namespace gangway::lowering
