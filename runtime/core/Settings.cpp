#include "core/Settings.h"

#include "core/Failure.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <set>
#include <unistd.h>
#include <vector>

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

std::optional<unsigned> parseCores(std::string_view Text) {
  const auto Number = parseNumber(Text);
  return Number >= 1U && Number <= MostCores ? std::optional<unsigned>(*Number) : std::nullopt;
}

/// Bytes of all ones are a NaN in every floating type, and -1 in every signed integer.
std::optional<unsigned char> parseFillByte(std::string_view Text) {
  const std::string Word = normalized(Text);
  if (Word == "zero" || Word == "zeros" || Word == "0")
    return 0;
  if (Word == "nan" || Word == "nans")
    return UCHAR_MAX;
  return std::nullopt;
}

/// Finds variables by their names without a prefix, and remembers which it was asked for.
class Environment {
public:
  /// The first variable that is set and not empty, with one of our prefixes or else as one of
  /// `Others`. Its name is empty if there is none.
  std::string find(const std::string &Name, std::initializer_list<const char *> Others = {}) {
    std::vector<std::string> Candidates;
    for (const char *Prefix : Prefixes)
      Candidates.push_back(Prefix + Name);
    Candidates.insert(Candidates.end(), Others.begin(), Others.end());
    Known.insert(Candidates.begin(), Candidates.end());
    const auto Found = std::ranges::find_if(
        Candidates, [](const std::string &Each) { return !valueOf(Each).empty(); });
    return Found != Candidates.end() ? *Found : "";
  }

  static std::string valueOf(const std::string &Variable) {
    const char *Text = std::getenv(Variable.c_str());
    return Text ? Text : "";
  }

  void warnOfUnknown() const {
    for (char **Entry = environ; Entry && *Entry; ++Entry) {
      const std::string Name(*Entry, std::strcspn(*Entry, "="));
      if (!Known.contains(Name) && std::ranges::any_of(Prefixes, [&](const char *Prefix) {
            return Name.starts_with(Prefix);
          }))
        warn("ignoring " + Name + ", which Gangway does not know");
    }
  }

private:
  static constexpr const char *Prefixes[] = {"GANGWAY_ACC_", "NVCOMPILER_ACC_", "NV_ACC_",
                                             "PGI_ACC_"};

  std::set<std::string> Known;
};

template <typename Field, typename Parser>
void read(Field &Value, const std::string &Variable, Parser Parse, const std::string &Expected) {
  const std::string Text = Environment::valueOf(Variable);
  if (Text.empty())
    return;
  if (const auto Parsed = Parse(Text))
    Value = *Parsed; // NOLINT(bugprone-optional-value-conversion): only some fields are optional.
  else
    warn(format("ignoring %s=%s: expected %s", Variable.c_str(), Text.c_str(), Expected.c_str()));
}

} // namespace

Settings readSettings() {
  const char *Switch = "0 or 1";
  const char *Size = "a size such as 64MB";
  Environment All;
  Settings S;
  const std::string Type = All.find("DEVICE_TYPE", {"ACC_DEVICE_TYPE"});
  read(S.Type, Type, parseDeviceType, "nvidia or host");
  S.HasOneHostThread =
      normalized(Environment::valueOf(Type)).ends_with("host") && S.Type == DeviceType::Host;
  read(S.DeviceNumber, All.find("DEVICE_NUM", {"ACC_DEVICE_NUM"}), parseDeviceNumber,
       "a device number");
  read(S.Cores, All.find("NUM_CORES", {"ACC_NUM_CORES"}), parseCores,
       format("a number from 1 to %zu", MostCores));
  read(S.Notify, All.find("NOTIFY"), parseNumber, "a sum of 1, 2, 4, 8 and 16");
  read(S.Check, All.find("CHECK"), parseSwitch, Switch);
  read(S.Debug, All.find("DEBUG"), parseSwitch, Switch);
  read(S.FillByte, All.find("FILL"), parseFillByte, "zero or nan");
  read(S.Time, All.find("TIME"), parseSwitch, Switch);
  read(S.Synchronous, All.find("SYNCHRONOUS"), parseSwitch, Switch);
  read(S.EarlyStart, All.find("EARLY_START"), parseSwitch, Switch);
  read(S.BufferBytes, All.find("BUFFERSIZE"), parseBufferSize, "a size from 256KB to 1GB");
  read(S.CopyThreads, All.find("COPY_THREADS"), parseNumber, "a number of threads");
  read(S.StreamingBytes, All.find("STREAMING_SIZE"), parseSize, Size);
  read(S.CachesMemory, All.find("MEM_MANAGE"), parseSwitch, Switch);
  read(S.CachesMemory, All.find("POOL_ALLOC"), parseSwitch, Switch);
  read(S.CacheBytes, All.find("POOL_SIZE"), parseSize, Size);
  read(S.HeapBytes, All.find("CUDA_HEAPSIZE"), parseSize, Size);
  read(S.StackBytes, All.find("CUDA_STACKSIZE"), parseSize, Size);
  S.TraceFile = Environment::valueOf(All.find("TRACE"));
  S.ProfilingLibraries = Environment::valueOf(All.find("PROFLIB", {"ACC_PROFLIB"}));
  S.CompareOptions = Environment::valueOf(All.find("COMPARE", {"PCAST_COMPARE", "PGI_COMPARE"}));
  All.warnOfUnknown();
  return S;
}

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
