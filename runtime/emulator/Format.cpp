#include "emulator/Format.h"

#include <charconv>
#include <cstdint>

namespace gangway::emulator {

std::vector<PrintedString> findPrintedStrings(std::string_view Format,
                                              std::span<const unsigned long long> Arguments) {
  std::vector<PrintedString> Found;
  std::size_t Taken = 0;
  const auto TakeArgument = [&] { return Taken < Arguments.size() ? Arguments[Taken++] : 0; };
  for (std::size_t Start = Format.find('%'); Start != std::string_view::npos;) {
    const std::size_t End = Format.find_first_not_of("-+ #0123456789.*hljztL", Start + 1);
    if (End == std::string_view::npos)
      break;
    const std::string_view Options = Format.substr(Start, End - Start);
    const std::size_t Point = Options.find('.');
    if (Options.find('*') < Point)
      TakeArgument();
    int Precision = Point == std::string_view::npos ? -1 : 0;
    if (Options.find(".*") != std::string_view::npos)
      Precision = static_cast<int>(TakeArgument());
    else if (Precision == 0)
      std::from_chars(Options.begin() + Point + 1, Options.end(), Precision);
    const unsigned long long Value = Format[End] == '%' ? 0 : TakeArgument();
    if (Format[End] == 's' && Value != 0)
      Found.push_back({Value, Precision < 0 ? SIZE_MAX : static_cast<std::size_t>(Precision)});
    Start = Format.find('%', End + 1);
  }
  return Found;
}

} // namespace gangway::emulator
