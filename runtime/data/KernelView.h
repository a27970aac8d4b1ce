// Reads the program's data as the kernels of a region are about to see it. The bounds of
//
//   for (int j = 0; j < length[i]; j++) rows[i][j] = 0;
//
// come from the device's `length` if that is present, and otherwise from the host's.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

class KernelView {
public:
  /// Serial is the region's number.
  KernelView(Context &C, Queue &Q, std::uint64_t Serial) : C(C), Q(Q), Serial(Serial) {}

  /// As gangway_walk_load.
  Address read(Address At, unsigned Bytes, bool IsLink);
  /// Up to 8 bytes that are present. This waits, but only once for neighbouring bytes.
  Address readDevice(Address At, unsigned Bytes);
  /// As gangway_walk_extremes.
  gangway_extremes scan(Address First, std::size_t Count, std::size_t Stride, unsigned Bytes,
                        bool IsSigned);
  /// As gangway_walk_misses.
  bool misses(Address Pointer, Range Read);

  /// Bounds that `misses` took to be safe from a pointer to absent data. That is wrong if the
  /// region goes on to copy a container there that holds them.
  std::vector<std::pair<Address, Range>> Trusted;
  bool IsEstimate = false; ///< The host's values will do.

private:
  Address readHost(Address At, unsigned Bytes);

  Context &C;
  Queue &Q;
  const std::uint64_t Serial;
  std::map<Address, std::vector<char>> Downloaded; ///< By the host address of the first byte.
  /// By the first address, the count, the stride and IsEstimate.
  std::map<std::tuple<Address, std::size_t, std::size_t, bool>, gangway_extremes> Scanned;
  Address ReadablePage = 1;
};

} // namespace gangway::runtime
