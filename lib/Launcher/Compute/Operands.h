// Prints the part of a launcher that reads variables from the device; see Plan/Data/Operands.h.
#pragma once

#include "Launcher/HostExpr.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Before the items. Makes Scope use the values that are read, and declares `gangway_precision`,
/// the modifier for a section that is exact if those are current.
void printSectionOperands(const RegionPlan &Plan, llvm::StringRef Queues, HostScope &Scope,
                          llvm::raw_ostream &Out);
/// Once the region has begun. Makes Scope use these values instead.
void printConditionOperands(const RegionPlan &Plan, HostScope &Scope, llvm::raw_ostream &Out);

} // namespace gangway
