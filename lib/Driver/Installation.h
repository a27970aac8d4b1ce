// Where Gangway's own files are. They lie beside the running program's folder, in a build tree as
// in an install, so a prefix can be moved.
#pragma once

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gangway {

std::string includeFolder();
std::string libraryFolder();

/// The clang of the version that Gangway was built with.
llvm::Expected<std::string> findClang();

/// The flags with which Clang finds an OpenMP runtime: none if it has its own. Debian allows only
/// one version of LLVM's to be installed, and any version serves.
llvm::Expected<std::vector<std::string>> findOpenMP(llvm::StringRef Clang);

/// "gangway-cc (clang version 22.1.8) 0.1.0". Build systems look for Clang's version in it.
std::string versionLine();

} // namespace gangway
