#include "reports/Reports.h"

#include "core/Settings.h"

namespace gangway::runtime {

void startReports() {
  if (settings().Notify != 0 || settings().Debug)
    startNotifying();
}

} // namespace gangway::runtime
