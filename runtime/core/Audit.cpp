#include "core/Audit.h"

#include "core/Failure.h"
#include "core/Queue.h"
#include "core/Settings.h"

#pragma weak gangway_emulator_auditor

namespace gangway::runtime {

void startAudit() {
  if (!settings().Check)
    return;
  if (gangway_emulator_auditor)
    ActiveAuditor = gangway_emulator_auditor();
  else
    warn("GANGWAY_ACC_CHECK checks nothing unless the program is linked with -acc=emulate");
}

void auditCreation(const Mapping &M) {
  ActiveAuditor->created({pointerTo(M.Host.Begin), pointerTo(M.Base), pointerTo(M.OnDevice),
                          M.Host.bytes(), M.Name, thisThread().Site,
                          M.From == Mapping::Origin::User});
}

void auditGaps(const Mapping &M) {
  std::vector<Auditor::Gap> List;
  for (const Range &Gap : M.Unnamed.ranges())
    List.push_back({Gap.Begin - M.Host.Begin, Gap.bytes()});
  ActiveAuditor->hasGaps(pointerTo(M.OnDevice), List);
}

void auditTransfer(Direction D, const Runs &Host, const char *OnDevice, const Queue *Owner) {
  for (std::size_t Run = 0; Run < Host.Count; ++Run)
    ActiveAuditor->moved({D, pointerTo(Host.Host + (Run * Host.Pitch)),
                          OnDevice + (Run * Host.Pitch), Host.Bytes, thisThread().Site,
                          Owner ? Owner->stream() : nullptr, Owner ? Owner->Number : 0});
}

} // namespace gangway::runtime
