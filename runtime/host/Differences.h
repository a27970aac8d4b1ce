// Which of the host's results differ from the device's by more than rounding explains.
#pragma once

#include "host/RegionData.h"

#include <optional>

namespace gangway::runtime {

/// From GANGWAY_ACC_COMPARE, or nvc's PCAST_COMPARE: "rel=6,report=10,stop".
struct CompareSettings {
  std::optional<double> Absolute, Relative, Ulps;
  std::size_t MostReports = 50;
  bool Stops = false, Summarizes = false, IsDisabled = false;
};

const CompareSettings &compareSettings();

/// The magnitudes of the terms of each sum, added up.
using Sums = std::vector<std::pair<Range, double>>;

/// One sentence for each variable in Data whose value on the host now differs from the device's.
std::vector<std::string> findDifferences(const Piece &Data, const Sums &Terms);

} // namespace gangway::runtime
