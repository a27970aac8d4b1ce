#pragma once

#include "Directive/Directive.h"
#include "Directive/Report.h"

namespace gangway {

/// Checks the rules that need no types: which clauses must, and must not, go together. Then keeps
/// only the clauses that apply to NVIDIA devices. Returns false after reporting an error.
bool validate(Directive &Written, bool IsForHostAlone, const Reporter &Report);

} // namespace gangway
