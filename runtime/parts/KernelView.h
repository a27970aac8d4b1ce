// Reads the program's data as the kernels of a region are about to see it. The bounds of
//
//   for (int j = 0; j < length[i]; j++) rows[i][j] = 0;
//
// come from the device's `length` if that is present, and otherwise from the host's.
#pragma once

#include "parts/DeviceBytes.h"

#include <optional>

namespace gangway::runtime {

/// The arguments of a call of gangway_walk_watch.
struct BoundWatch {
  const gangway_part *Copied; ///< The absent part that has the bound.
  unsigned Kind;
  Address Where;
  Range Read;
};

class KernelView {
public:
  /// Serial is the region's number.
  KernelView(Context &C, Queue &Q, const gangway_reach &Reach, std::uint64_t Serial)
      : OnDevice(C, Q), C(C), Q(Q), Reach(Reach), Serial(Serial) {}

  /// Sets the subscript of the part that lies Depth parts from its variable.
  void setRow(unsigned Depth, gangway_word Row) { Rows[std::min(Depth, DeepestRow)] = Row; }
  /// The bytes that the region may touch in that row of Part, whose pointer has the value Base;
  /// nothing if that is not known. Copied is the part, if any, whose copy depends on the answer.
  std::optional<Range> boundsOf(const gangway_part &Part, Address Base,
                                const gangway_part *Copied = nullptr) {
    return callBounds(Part, Base, Copied, /*Estimates=*/false);
  }
  /// The same from the host's values, which takes no wait.
  std::optional<Range> likelyBoundsOf(const gangway_part &Part, Address Base) {
    return callBounds(Part, Base, nullptr, /*Estimates=*/true);
  }

  /// As gangway_walk_load.
  Address read(Address At, unsigned Bytes, bool IsInHeader);
  /// As gangway_walk_pointer.
  Address readPointer(Address Slot);
  /// As gangway_walk_extremes.
  gangway_extremes scan(Address First, std::size_t Count, std::size_t Stride, unsigned Bytes,
                        bool IsSigned);
  /// As gangway_walk_watch.
  void watch(unsigned Kind, Address Where, Range Read);

  DeviceBytes OnDevice;
  std::vector<BoundWatch> Watches; ///< See WatchedBounds.h.

private:
  /// The compiler gives no bounds to a part that lies deeper.
  static constexpr unsigned DeepestRow = 32;

  std::optional<Range> callBounds(const gangway_part &Part, Address Base,
                                  const gangway_part *Copied, bool Estimates);
  Address readHost(Address At, unsigned Bytes);

  Context &C;
  Queue &Q;
  const gangway_reach &Reach;
  const std::uint64_t Serial;
  std::array<gangway_word, DeepestRow + 1> Rows;
  const gangway_part *Purpose = nullptr; ///< The Copied of the call at hand.
  bool IsEstimate = false;
  /// By the first address, the count, the stride and IsEstimate.
  std::map<std::tuple<Address, std::size_t, std::size_t, bool>, gangway_extremes> Scanned;
  Address ReadablePage = 1;
};

} // namespace gangway::runtime
