// Where Gangway's own files are. They lie beside the running program's folder, in a build tree as
// in an install, so a prefix can be moved.
#pragma once

#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace gangway {

std::string includeFolder();
std::string libraryFolder();
std::string fortranCompiler();

/// The clang of the version that Gangway was built with.
llvm::Expected<std::string> findClang();

struct OpenMPRuntime {
  std::string Header;
  std::string LibraryFolder;
};

/// Clang's own if it has one. Debian allows only one version of LLVM's to be installed, and any
/// version serves.
std::optional<OpenMPRuntime> findOpenMP(llvm::StringRef Clang);

/// "gangway-cc (clang version 22.1.8) 0.1.0". Build systems look for Clang's version in it.
std::string versionLine();

} // namespace gangway
