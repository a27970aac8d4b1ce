// The environment variables, read once. A malformed value is named in a warning and ignored.
#pragma once

#include "core/Thread.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gangway::runtime {

constexpr std::size_t KiB = 1024, MiB = 1024 * KiB, GiB = 1024 * MiB;

struct Settings {
  std::optional<DeviceType> Type;
  unsigned DeviceNumber = 0;
  std::string ProfilingLibraries;

  std::size_t Notify = 0;
  bool Check = false, Debug = false, Time = false, Synchronous = false;
  std::string TraceFile;

  std::size_t BufferBytes = 4 * MiB; ///< One staging buffer.
  std::optional<std::size_t> CopyThreads;
  std::size_t StreamingBytes = 4 * MiB; ///< Transfers from this size bypass the CPU's caches.
  bool EarlyStart = true;
  bool CachesMemory = true;
  std::optional<std::size_t> CacheBytes, HeapBytes, StackBytes;
};

Settings readSettings();
/// What readSettings gave when this was first called.
const Settings &settings();

/// "12", "0x1f".
std::optional<std::size_t> parseNumber(std::string_view Text);
/// "4096", "64KB", "2 gb".
std::optional<std::size_t> parseSize(std::string_view Text);
/// "nvidia", "HOST".
std::optional<DeviceType> parseDeviceType(std::string_view Text);

} // namespace gangway::runtime
