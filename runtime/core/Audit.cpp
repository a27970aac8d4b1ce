#include "core/Audit.h"

#include "core/Failure.h"
#include "core/Queue.h"
#include "core/Settings.h"

#pragma weak gangway_emulator_auditor

namespace gangway::runtime {
namespace {

Auditor::Origin originOn(const Queue &Q) { return {thisThread().Site, Q.stream(), Q.Number}; }

} // namespace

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

void auditTransfer(Direction D, const Queue &Q, const Runs &Host, const char *OnDevice) {
  for (std::size_t Run = 0; Run < Host.Count; ++Run)
    ActiveAuditor->moved({D, pointerTo(Host.Host + (Run * Host.Pitch)),
                          OnDevice + (Run * Host.Pitch), Host.Bytes, originOn(Q),
                          !Q.isSynchronous()});
}

void auditValue(const Queue &Q, const Runs &Host, const char *OnDevice) {
  for (std::size_t Run = 0; Run < Host.Count; ++Run)
    ActiveAuditor->moved({Direction::ToDevice, pointerTo(Host.Host + (Run * Host.Pitch)),
                          OnDevice + (Run * Host.Pitch), Host.Bytes, originOn(Q),
                          /*OwnsHost=*/false});
}

void auditLaunch(const Queue &Q, std::span<const gangway_item> Items) {
  ActiveAuditor->launching(originOn(Q), Items);
}

} // namespace gangway::runtime
