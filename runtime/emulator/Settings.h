// The GANGWAY_EMULATOR_* environment variables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace gangway::emulator {

struct Settings {
  unsigned Devices = 1;
  std::size_t MemoryBytes = std::size_t{8} << 30; ///< Of each device.
  std::optional<std::uint64_t> Seed;
};

/// A malformed value is named in a warning and ignored.
Settings readSettings();

} // namespace gangway::emulator
