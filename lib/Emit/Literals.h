// Constants as C++ text that reads back as the same type and value.
#pragma once

#include "IR/Syntax.h"

namespace gangway::emit {

/// The literal is an int if Ty is narrower than that, and a long if Ty is wider than that.
ir::Phrase integerLiteral(const ir::Type &Ty, int64_t Value);
ir::Phrase floatLiteral(const ir::Type &Ty, double Value);

/// Initializes a gangway::long_double at compile time.
std::string longDoubleInitializer(double Value, bool IsQuad);

/// The constant initializer of a gangway::half.
std::string halfInitializer(double Value);

} // namespace gangway::emit
