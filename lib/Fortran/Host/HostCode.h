// Says what each statement of the host does, for the decisions that span several regions.
#pragma once

#include "Fortran/Host/Sites.h"
#include "IR/HostCode.h"

namespace gangway::fortran {

/// The text that a step stands for. Its HostStep::Origin points to this.
struct StepText {
  const Scope *Unit;
  const Stmt *First, *Last;
  bool IsPure = false; ///< No call of the runtime may stand there.
};

struct LoweredHost {
  ir::HostCode Code;
  std::deque<StepText> Texts;
};

LoweredHost lowerHostCode(ModuleLowering &Unit, const std::deque<HostSite> &Sites);

} // namespace gangway::fortran
