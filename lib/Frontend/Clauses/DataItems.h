// Turns an item of a data clause into an ir::DataItem and the host expressions that it needs.
#pragma once

#include "Frontend/Clauses/ItemForms.h"
#include "Frontend/HostInputs.h"
#include "Frontend/Lower/Lower.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Leaves Loc and Root to the caller. Returns nothing after reporting an error.
std::optional<ir::DataItem> buildDataItem(const Marker &Found, const Clause &Owner,
                                          const ClauseItem &Item, clang::ASTContext &Context,
                                          DeviceLowering &Lowering, HostInputs &Inputs);

} // namespace gangway
