// Notices where two names in one compute region turn out to be the same memory, although the
// compiler planned their data as if they were not.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Warns of each pointer with no bounds that leads into a block which directive number Serial made
/// for no more than the inferred section of another.
void checkInferredSections(Context &C, std::span<const gangway_item> All, std::uint64_t Serial);

/// The undeclared global of the current module that holds all of Host, and that functions use; an
/// empty range if there is none.
Range globalAround(Range Host);

} // namespace gangway::runtime
