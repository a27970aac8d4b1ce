// Lets a gang take a tile of a nest, and keep in shared memory what its iterations load. That pays
// in four cases:
//
//   - A row or a column shares the loads of an inner loop, which is then strip-mined:
//     `sum += a[i * n + k] * b[k * n + j]`.
//   - All iterations share them: `force += pull(body[i], body[k])`.
//   - The lanes would fetch from far apart: `b[i * n + j] = a[j * n + i]`. If the nest stores to
//   such
//     an array, the gang writes the tile back at the end.
//   - Neighbours share loads, and `tile` or `cache` asks: `b[i] = a[i - 1] + a[i] + a[i + 1]`.
//
// Only what every iteration is sure to load is fetched, and only if no store to memory can change
// it.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Optimize/NestProfile.h"

namespace gangway {

/// Ever smaller tiles; none if tiles do not suit. Nest is the gang loop that is all of Kernel, and
/// has passed canJam and canTile. The kernel is only launched if each pair in Tested lies apart.
std::vector<NestParameters> proposeSharedTiles(NestProfile &Nest, const HostValues &Host,
                                               const KernelPlan &Kernel,
                                               llvm::ArrayRef<VariablePair> Tested);

} // namespace gangway
