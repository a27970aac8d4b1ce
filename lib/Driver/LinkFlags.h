// What a link needs beyond the user's own arguments.
#pragma once

#include "Driver/Build.h"

namespace gangway {

/// Ordered: the emulator needs the runtime.
enum class RuntimeUse { None, Runtime, Emulator };

/// What the flags ask for, or the objects and archives among the inputs need. Build systems often
/// leave -acc out of the link command, or give the plain form there.
RuntimeUse findRuntimeUse(const Options &Given);

/// For Clang's driver.
llvm::Expected<std::vector<std::string>> linkFlags(Build &Session, RuntimeUse Use);

} // namespace gangway
