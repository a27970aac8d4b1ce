// Follows each item of a `create` or `copyout` clause to the first region that uses its data:
//
//   #pragma acc data copyout(y[0:n])
//   { setup(x); axpy(y, x); }        // The region in axpy finds its parameter with no value.
//
// Such a clause does nothing to data that is present. So an item is passed over if anything in the
// file may have made its memory present before, or may give it a value on the way to the region.
#pragma once

#include "Frontend/Occurrences.h"

namespace gangway {

/// Fills in ir::Region::Uninitialized for the constructs of the occurrences.
void findUninitializedData(clang::ASTContext &Context, const DirectiveTable &Directives,
                           const std::deque<Occurrence> &Occurrences);

} // namespace gangway
