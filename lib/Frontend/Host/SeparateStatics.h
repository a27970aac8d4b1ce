// A static variable in a device function has one copy on the host and another on the device. With
//
//   Settings &settings() { static Settings only; return only; }
//
// a region that calls `settings()` therefore never sees what the host has stored there.
#pragma once

#include "Frontend/Occurrences.h"

namespace gangway {

using FunctionTest = llvm::function_ref<bool(const clang::FunctionDecl &)>;

/// Warns at the host's first call of each such function that also runs on the device.
void warnOfSeparateStatics(clang::ASTContext &Context, const DirectiveTable &Directives,
                           FunctionTest RunsOnDevice);

} // namespace gangway
