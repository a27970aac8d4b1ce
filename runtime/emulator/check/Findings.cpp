#include "emulator/check/Findings.h"

#include <atomic>
#include <cstdio>
#include <iostream>
#include <unistd.h>

namespace gangway::emulator {
namespace {

constinit std::atomic<unsigned> FindingCount = 0;
constinit std::atomic<pid_t> Finder = 0; ///< A child of fork does not answer for its parent.

/// After the program's own exit handlers and destructors, which may make mistakes too.
[[gnu::destructor(101)]] void failIfAnyFound() {
  if (FindingCount == 0 || Finder != getpid())
    return;
  std::cout.flush();
  std::clog.flush();
  std::fflush(nullptr);
  std::fprintf(stderr, "gangway: GANGWAY_ACC_CHECK found %u error%s\n", FindingCount.load(),
               FindingCount == 1 ? "" : "s");
  _exit(1);
}

} // namespace

Place Findings::numberPlace(const char *File, unsigned Line) {
  if (!File)
    return 0;
  const auto [Entry, IsNew] = Numbers.try_emplace({File, Line}, 0);
  if (IsNew && Places.size() < (std::size_t{1} << PlaceBits)) {
    Entry->second = Places.size();
    Places.push_back(Line == 0 ? File : File + (":" + std::to_string(Line)));
  }
  return Entry->second;
}

Place Findings::placeOf(const gangway_site *Site) {
  if (!Site)
    return 0;
  return Site->file ? placeOf(Site->file, Site->line) : placeOf(Site->function, 0);
}

bool Findings::isNew(Mistake Kind, Place Where, const std::string &Variable) {
  return Reported.emplace(Kind, Where, Variable).second;
}

void Findings::report(Place Where, const std::string &Message, std::initializer_list<Note> Notes) {
  std::string Text = Places[Where] + ": error: " + Message + '\n';
  for (const Note &Each : Notes)
    Text += Places[Each.Where != 0 ? Each.Where : Where] + ": note: " + Each.Text + '\n';
  std::fputs(Text.c_str(), stderr);
  ++FindingCount;
  Finder = getpid();
}

} // namespace gangway::emulator
