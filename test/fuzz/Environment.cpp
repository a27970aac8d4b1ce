// Fuzzes the environment variables of the runtime and of the emulated device. The input is
// NAME=VALUE pairs between semicolons.
#include "core/Device.h"
#include "core/Failure.h"
#include "core/Settings.h"
#include "emulator/Settings.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <unistd.h>
#include <utility>
#include <vector>

namespace {

struct Stopped {};

std::vector<std::string> Variables;

/// A complaint must name a variable that is set.
void checkComplaint(const std::string &Message) {
  if (std::ranges::none_of(Variables, [&](const std::string &Each) {
        return Message.find(Each.substr(0, Each.find('='))) != std::string::npos;
      }))
    std::abort();
}

} // namespace

// These take the place of the runtime's own, which print and exit.
namespace gangway::runtime {

std::string format(const char *Format, ...) {
  char Text[1024];
  std::va_list Arguments;
  va_start(Arguments, Format);
  std::vsnprintf(Text, sizeof Text, Format, Arguments);
  va_end(Arguments);
  return Text;
}

void warn(const std::string &Message) { checkComplaint(Message); }

void reportDeviceFailure(const std::string &Message, const void *) {
  checkComplaint(Message);
  throw Stopped();
}

} // namespace gangway::runtime

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, std::size_t Size) {
  Variables.clear();
  std::istringstream Input(std::string(Data, Size));
  for (std::string Pair; std::getline(Input, Pair, ';');)
    if (Pair.find('=') != std::string::npos)
      Variables.push_back(Pair);
  std::vector<char *> Table(Variables.size() + 1);
  std::ranges::transform(Variables, Table.begin(), [](std::string &Each) { return Each.data(); });

  // setenv never frees a value, so the whole table is swapped instead.
  char **const Original = std::exchange(environ, Table.data());
  int Verdict = 0;
  try {
    gangway::runtime::readSettings();
    gangway::emulator::readSettings();
  } catch (const Stopped &) {
    Verdict = -1;
  }
  environ = Original;
  return Verdict;
}
