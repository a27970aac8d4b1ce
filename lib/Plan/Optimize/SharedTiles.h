// Lets a gang take a tile of a nest, and keep in shared memory what its iterations load:
//
//   for k: sum += a[i * n + k] * b[k * n + j]   what a row or a column shares, a chunk of k at a
//   time for k: force += pull(body[i], body[k])      what all iterations share, likewise b[i * n +
//   j] = a[j * n + i]                 what the lanes would fetch from far apart b[i] = a[i - 1] +
//   a[i] + a[i + 1]           what neighbours share, if `tile` or `cache` asks
//
// Only what every iteration is sure to load is fetched, and only if no store can change it.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

struct TiledLoop {
  LoopPlan Loop;
  unsigned Threads = 0;
  const ir::Expr *IsTooSmall = nullptr; ///< For tiles to pay; as the host estimates it.
};

/// Kernel's gang loop with tiles, if it can have them and gains from them.
std::optional<TiledLoop> planTiles(const LoopContext &Context, const HostValues &Host,
                                   const KernelPlan &Kernel);

/// The names of the arrays in Code's cache directives.
std::vector<std::string> cachedArrays(const ir::Stmt &Code);

} // namespace gangway
