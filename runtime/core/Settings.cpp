#include "core/Settings.h"

#include "core/Device.h"
#include "core/Failure.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <climits>
#include <cstdlib>

namespace gangway::runtime {
namespace {

/// In lower case, without the white space around it.
std::string normalized(std::string_view Text) {
  const std::size_t First = Text.find_first_not_of(" \t");
  if (First == std::string_view::npos)
    return {};
  std::string Result(Text.substr(First, Text.find_last_not_of(" \t") + 1 - First));
  for (char &C : Result)
    C = static_cast<char>(std::tolower(static_cast<unsigned char>(C)));
  return Result;
}

/// The full name under the first prefix with which it is set, or else under ours.
std::string prefixed(const char *Name) {
  for (const char *Prefix : {"GANGWAY_ACC_", "NVCOMPILER_ACC_", "NV_ACC_", "PGI_ACC_"})
    if (std::string Variable = Prefix + std::string(Name); std::getenv(Variable.c_str()))
      return Variable;
  return "GANGWAY_ACC_" + std::string(Name);
}

std::optional<bool> parseSwitch(std::string_view Text) {
  const std::string Word = normalized(Text);
  if (Word == "true" || Word == "on" || Word == "yes")
    return true;
  if (Word == "false" || Word == "off" || Word == "no")
    return false;
  const auto Number = parseNumber(Text);
  return Number ? std::optional(*Number != 0) : std::nullopt;
}

std::optional<unsigned> parseDeviceNumber(std::string_view Text) {
  const auto Number = parseNumber(Text);
  return Number && *Number <= INT_MAX ? std::optional<unsigned>(*Number) : std::nullopt;
}

std::optional<std::size_t> parseBufferSize(std::string_view Text) {
  const auto Bytes = parseSize(Text);
  return Bytes && *Bytes >= 256 * KiB && *Bytes <= GiB ? Bytes : std::nullopt;
}

template <typename Field, typename Parser>
void read(Field &Value, const std::string &Variable, Parser Parse, const char *Expected) {
  const char *Text = std::getenv(Variable.c_str());
  if (!Text || !*Text)
    return;
  if (const auto Parsed = Parse(Text))
    Value = *Parsed; // NOLINT(bugprone-optional-value-conversion): only some fields are optional.
  else
    warn(format("ignoring %s=%s: expected %s", Variable.c_str(), Text, Expected));
}

} // namespace

Settings readSettings() {
  const char *Switch = "0 or 1";
  const char *Size = "a size such as 64MB";
  Settings S;
  read(S.Type, "ACC_DEVICE_TYPE", parseDeviceType, "nvidia or host");
  read(S.DeviceNumber, "ACC_DEVICE_NUM", parseDeviceNumber, "a device number");
  read(S.Notify, prefixed("NOTIFY"), parseNumber, "a sum of 1, 2, 4, 8 and 16");
  read(S.Check, prefixed("CHECK"), parseSwitch, Switch);
  read(S.Debug, prefixed("DEBUG"), parseSwitch, Switch);
  read(S.Time, prefixed("TIME"), parseSwitch, Switch);
  read(S.Synchronous, prefixed("SYNCHRONOUS"), parseSwitch, Switch);
  read(S.EarlyStart, prefixed("EARLY_START"), parseSwitch, Switch);
  read(S.BufferBytes, prefixed("BUFFERSIZE"), parseBufferSize, "a size from 256KB to 1GB");
  read(S.CopyThreads, prefixed("COPY_THREADS"), parseNumber, "a number of threads");
  read(S.StreamingBytes, prefixed("STREAMING_SIZE"), parseSize, Size);
  read(S.CachesMemory, prefixed("MEM_MANAGE"), parseSwitch, Switch);
  read(S.CachesMemory, prefixed("POOL_ALLOC"), parseSwitch, Switch);
  read(S.CacheBytes, prefixed("POOL_SIZE"), parseSize, Size);
  read(S.HeapBytes, prefixed("CUDA_HEAPSIZE"), parseSize, Size);
  read(S.StackBytes, prefixed("CUDA_STACKSIZE"), parseSize, Size);
  if (const char *File = findSetting("TRACE"))
    S.TraceFile = File;
  if (const char *Libraries = std::getenv("ACC_PROFLIB"))
    S.ProfilingLibraries = Libraries;
  return S;
}

const char *findSetting(const char *Name) { return std::getenv(prefixed(Name).c_str()); }

const Settings &settings() {
  static const auto *Values = [] {
    const InsideRuntime Inside;
    return new Settings(readSettings());
  }();
  return *Values;
}

std::optional<std::size_t> parseNumber(std::string_view Text) {
  const std::string Digits = normalized(Text);
  const bool IsHex = Digits.starts_with("0x");
  const char *End = Digits.data() + Digits.size();
  std::size_t Value = 0;
  const auto Parsed = std::from_chars(Digits.data() + (IsHex ? 2 : 0), End, Value, IsHex ? 16 : 10);
  return Parsed.ec == std::errc() && Parsed.ptr == End ? std::optional(Value) : std::nullopt;
}

std::optional<std::size_t> parseSize(std::string_view Text) {
  std::string Digits = normalized(Text);
  if (Digits.ends_with('b'))
    Digits.pop_back();
  std::size_t Unit = 1;
  for (const auto &[Suffix, Bytes] : {std::pair{'k', KiB}, {'m', MiB}, {'g', GiB}})
    if (Digits.ends_with(Suffix))
      Unit = Bytes;
  if (Unit != 1)
    Digits.pop_back();
  const auto Count = parseNumber(Digits);
  std::size_t Bytes = 0;
  if (!Count || __builtin_mul_overflow(*Count, Unit, &Bytes))
    return std::nullopt;
  return Bytes;
}

std::optional<DeviceType> parseDeviceType(std::string_view Text) {
  std::string Name = normalized(Text);
  if (Name.starts_with("acc_device_"))
    Name.erase(0, std::string_view("acc_device_").size());
  if (Name == "host" || Name == "multicore")
    return DeviceType::Host;
  if (Name == "nvidia" || Name == "tesla" || Name == "gpu" || Name == "not_host")
    return DeviceType::Nvidia;
  return std::nullopt;
}

} // namespace gangway::runtime
