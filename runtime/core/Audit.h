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
void auditTransfer(Direction D, const Queue &Q, const Runs &Host, const char *OnDevice);
/// An upload that has read the host's bytes by the time that the directive ends.
void auditValue(const Queue &Q, const Runs &Host, const char *OnDevice);
void auditLaunch(const Queue &Q, std::span<const gangway_item> Items);

} // namespace gangway::runtime
