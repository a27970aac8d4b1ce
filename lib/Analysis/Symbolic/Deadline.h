// Stops a question to isl that has taken too much processor time.
//
// isl's budget counts steps, whatever the size of the numbers. Where a few values wrap around at
// 2^32, those numbers keep growing, and a budget can then last for minutes.
#pragma once

#include <chrono>
#include <isl/ctx.h>

namespace gangway {

/// Once the process has computed for that long, all work in Context fails with isl_error_abort.
/// There is one deadline at a time, so this replaces any other.
void setDeadline(isl_ctx &Context, std::chrono::microseconds Allowed);
/// Must be called before Context is freed.
void clearDeadline(const isl_ctx &Context);

} // namespace gangway
