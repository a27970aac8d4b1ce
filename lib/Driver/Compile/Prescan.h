// What the preprocessor alone can tell about a file, before it is parsed.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace gangway {

struct Survey {
  /// The file, with its headers, has a directive or a name from openacc.h. Most files of a large
  /// program have neither, and translating one would parse it twice for nothing.
  bool UsesOpenACC = false;
  /// The functions of gangway/builtins.h that it calls and does not declare.
  std::set<std::string> Builtins;
  bool CallsUndeclaredPrintf =
      false;               ///< It is C++, and calls printf before any header declares it.
  bool HasAliases = false; ///< It uses the attribute `alias`.
  /// The words such as `__device__` that it uses and does not define.
  std::set<std::string> CudaQualifiers;
  /// It is C++, and has an `=` in a statement with a type such as `float (*)[n]`.
  bool MayConvertArrayPointers = false;
};

Survey surveySource(const clang::CompilerInvocation &Invocation);

/// Whether one of the CudaQualifiers says that the device has what it declares.
inline bool placesOnDevice(llvm::StringRef Qualifier) {
  return Qualifier == "__device__" || Qualifier == "__constant__";
}

/// Includes openacc.h for C that calls its routines without it, as nvc's users do. An implicit
/// declaration would cut the pointer from acc_get_cuda_stream down to an int.
void declareMissingRoutines(clang::CompilerInvocation &Invocation);

/// Prints nothing. Returns false after an error, such as a missing header.
bool runSilently(const clang::CompilerInvocation &Invocation, clang::FrontendAction &Action);

} // namespace gangway
