// Finds the arguments that a format of printf takes for strings.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace gangway::emulator {

struct PrintedString {
  unsigned long long Address;
  std::size_t MostBytes; ///< From a precision, as in `%.3s`; the string then needs no terminator.
};

/// Arguments holds the value of each integer or pointer that follows the format.
std::vector<PrintedString> findPrintedStrings(std::string_view Format,
                                              std::span<const unsigned long long> Arguments);

} // namespace gangway::emulator
