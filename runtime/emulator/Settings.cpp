#include "emulator/Settings.h"

#include "core/Failure.h"

#include <charconv>
#include <cstdlib>
#include <string_view>

namespace gangway::emulator {
namespace {

struct Unit {
  std::string_view Suffix;
  unsigned Shift;
};

std::optional<std::uint64_t> readNumber(const char *Name, const char *Wanted, std::uint64_t Largest,
                                        std::initializer_list<Unit> Units = {{"", 0}}) {
  const char *Text = std::getenv(Name);
  if (!Text || !*Text)
    return std::nullopt;
  std::string_view Whole = Text;
  std::uint64_t Value = 0;
  auto [Rest, Error] = std::from_chars(Whole.begin(), Whole.end(), Value);
  for (Unit U : Units)
    if (Error == std::errc() && Rest == U.Suffix && Value <= Largest >> U.Shift)
      return Value << U.Shift;
  runtime::warn(std::string("ignoring ") + Name + "=" + Text + ": expected " + Wanted);
  return std::nullopt;
}

} // namespace

Settings readSettings() {
  Settings S;
  S.Devices = static_cast<unsigned>(
      readNumber("GANGWAY_EMULATOR_DEVICES", "a number from 0 to 16", 16).value_or(S.Devices));
  S.MemoryBytes = readNumber("GANGWAY_EMULATOR_MEMORY", "a size such as 512MB or 16GB", SIZE_MAX,
                             {{"", 0}, {"B", 0}, {"KB", 10}, {"MB", 20}, {"GB", 30}})
                      .value_or(S.MemoryBytes);
  S.Seed = readNumber("GANGWAY_EMULATOR_SEED", "a number that is not negative", UINT64_MAX);
  return S;
}

} // namespace gangway::emulator
