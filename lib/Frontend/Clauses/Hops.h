// Lists the pointers on the way to a section. `world->fields[k].value[0:n]` goes through `world`,
// which leads to `*world`, and through `world->fields`, which leads to `world->fields[k]`.
#pragma once

#include "Frontend/HostInputs.h"

namespace clang {
class Expr;
} // namespace clang

namespace gangway {

/// Base, which is written as Text, is the pointer of the section. The list is empty if it lies in a
/// variable, and stops at anything but members and subscripts.
std::vector<ir::Hop> listHops(const clang::Expr &Base, llvm::StringRef Text, bool IsCxx,
                              HostInputs &Inputs);

} // namespace gangway
