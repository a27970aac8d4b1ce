// Constants as C++ text that reads back as the same type and value.
#pragma once

#include "IR/Syntax.h"

namespace gangway::emit {

/// The literal is an int if Ty is narrower than that, and a long if Ty is wider than that.
ir::Phrase integerLiteral(const ir::Type &Ty, int64_t Value);
ir::Phrase floatLiteral(const ir::Type &Ty, double Value);

/// Whether the host's long double is IEEE's 128-bit format rather than x87's.
bool longDoubleIsQuad();
/// Initializes a gangway::long_double at compile time.
std::string longDoubleInitializer(double Value);

} // namespace gangway::emit
