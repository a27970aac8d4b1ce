// What a link needs beyond the user's own arguments.
#pragma once

#include "Driver/Build.h"
#include "Driver/Link/LinkInputs.h"

namespace gangway {

/// For Clang's driver. This runs `nvcc -dlink` for objects that need it.
llvm::Expected<std::vector<std::string>> linkFlags(Build &Session, const LinkNeeds &Needs);

} // namespace gangway
