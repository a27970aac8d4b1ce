#include "reports/Reports.h"

#include "core/Failure.h"
#include "core/Settings.h"

namespace gangway::runtime {

void startReports() {
  if (settings().Notify != 0 || settings().Debug)
    startNotifying();
  if (settings().Time)
    startTiming();
  if (!settings().TraceFile.empty())
    startTracing();
  loadTools();
}

std::string describeExtents(unsigned X, unsigned Y, unsigned Z) {
  if (Z != 1)
    return format("%ux%ux%u", X, Y, Z);
  return Y != 1 ? format("%ux%u", X, Y) : format("%u", X);
}

} // namespace gangway::runtime
