// The restrictions that relate a directive to the directives and the code around it.
#pragma once

#include "Frontend/Occurrences.h"

namespace gangway {

/// Checks reductions against those further out, `declare` against earlier ones, and `readonly`
/// and private members against the construct's statement. Returns false after an error.
bool checkSurroundings(const Occurrence &Checked);

/// Warns if Checked is a `loop` that no thread of the device will run. IsOnDevice says whether
/// device code reaches its function.
void warnOfIdleLoop(Occurrence &Checked, bool IsOnDevice, const DirectiveTable &Directives);

} // namespace gangway
