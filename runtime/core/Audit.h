// Tells the checker, if there is one, what the core does with data.
#pragma once

#include "core/Auditor.h"
#include "core/PresentTable.h"

namespace gangway::runtime {

class Queue;

/// Null unless GANGWAY_ACC_CHECK is set and the device is the emulated one.
inline constinit Auditor *ActiveAuditor = nullptr;

/// Before any device is opened.
void startAudit();

// These need an ActiveAuditor.
void auditCreation(const Mapping &M);
void auditGaps(const Mapping &M);
/// `Owner` is null if the host's bytes are free again when the directive ends.
void auditTransfer(Direction D, const Runs &Host, const char *OnDevice, const Queue *Owner);

} // namespace gangway::runtime
