// The library functions that have a device function of the same meaning.
#pragma once

#include "IR/Expr.h"

namespace gangway::lowering {

struct LibraryFunction {
  std::string DeviceName;
  /// A letter for the result, then one for each parameter:
  ///
  ///   v void     i int    l long    u unsigned    z size_t    h unsigned short    b bool
  ///   f float    d double   F float complex    D double complex
  ///   p void *   s char *   I int *   g float *   e double *
  ///   * as the source has it
  std::string Signature;
  ir::Effect Does = ir::Effect::None;
};

/// Name has no `__builtin_` prefix. Null if the device has no such function.
const LibraryFunction *findLibraryFunction(llvm::StringRef Name);

} // namespace gangway::lowering
