// Describes to the runtime what a compute region uses beyond its data clauses, such as a scalar
// that it reads or a pointer whose section was inferred.
#pragma once

#include "Launcher/Compute/LauncherWriter.h"
#include "Launcher/Launchers.h"

namespace gangway {

ItemText describeImplicitItem(const LauncherWriter &W, const ItemPlan &Item, unsigned Number);

/// Returns the site's field of that name.
std::string describePointers(const LauncherWriter &W);

} // namespace gangway
