// The environment variables, read once. A malformed value is named in a warning and ignored, and so
// is a variable that has one of our prefixes but that we do not know.
#pragma once

#include "core/Thread.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gangway::runtime {

constexpr std::size_t KiB = 1024, MiB = 1024 * KiB, GiB = 1024 * MiB;

constexpr std::size_t MostCores = 4096;

struct Settings {
  std::optional<DeviceType> Type;
  bool HasOneHostThread = false; ///< The type is `host`, and not `multicore`.
  unsigned DeviceNumber = 0;
  unsigned Cores = 0; ///< 0 if it does not say.
  std::string ProfilingLibraries;

  std::size_t Notify = 0;
  bool Check = false, Debug = false, Time = false, Synchronous = false;
  std::optional<unsigned char> FillByte; ///< What each byte of new device memory starts as.
  std::string TraceFile, CompareOptions;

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
