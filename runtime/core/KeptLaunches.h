// Launches that are made later than they were asked for, each with a copy of its arguments. The
// storage is reused, so keeping a launch allocates nothing once a loop has gone round.
#pragma once

#include "core/Device.h"

#include <cstddef>
#include <vector>

namespace gangway::runtime {

class KeptLaunches {
public:
  void add(const Launch &New);
  void clear();

  bool empty() const { return List.empty(); }
  std::size_t size() const { return List.size(); }
  Kernel firstKernel() const { return List.front().Code; }
  /// Valid until the next change.
  std::span<const Launch> all();

private:
  std::vector<Launch> List;
  std::vector<std::max_align_t> Storage;
  std::size_t Used = 0; ///< In bytes.
  std::vector<unsigned> Sizes;
  std::vector<void *> Addresses;
};

} // namespace gangway::runtime
