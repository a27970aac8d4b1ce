// The two layouts of Fortran source text.
#pragma once

#include <cstdint>

namespace gangway::fortran {

enum class SourceForm : std::uint8_t { Free, Fixed };

} // namespace gangway::fortran
