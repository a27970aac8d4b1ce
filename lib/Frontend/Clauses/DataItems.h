// Turns an item of a data clause into an ir::DataItem and the host expressions that it needs.
#pragma once

#include "Directive/Marker.h"
#include "Frontend/HostInputs.h"
#include "Frontend/Lower/Lower.h"

namespace clang {
class ASTContext;
class ValueDecl;
} // namespace clang

namespace gangway {

/// The variable that an item starts from, and how much of it the item names.
struct ItemRoot {
  const clang::ValueDecl *Var = nullptr; ///< Canonical; null for `this`, or if there is none.
  bool IsThis = false;
  ir::DataItem::RootPart Part = ir::DataItem::RootPart::Whole;
};

/// Nothing for a clause that is not a data clause.
std::optional<ir::DataAction> actionOf(ClauseKind Kind);

ItemRoot findRoot(const Marker &Found, const Clause &Owner, const ClauseItem &Item);

/// Leaves Loc and Root to the caller. Returns nothing after reporting an error.
std::optional<ir::DataItem> buildDataItem(const Marker &Found, const Clause &Owner,
                                          const ClauseItem &Item, clang::ASTContext &Context,
                                          DeviceLowering &Lowering, HostInputs &Inputs);

} // namespace gangway
