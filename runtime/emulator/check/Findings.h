// Prints what the checker finds, in the form of a compiler's diagnostics:
//
//   a.c:12: error: kernel main_10_gpu reads byte 8 of 'a[0:n]', which was never written on the
//   device a.c:9: note: the device copy was made here; use copyin or copy, or add 'update
//   device(a[0:n])'
//
// The program goes on, so that one run shows all of its mistakes, and then exits with status 1.
#pragma once

#include "emulator/check/Copies.h"
#include "gangway/abi.h"

#include <array>
#include <set>
#include <tuple>

namespace gangway::emulator {

enum class Mistake : std::uint8_t {
  NeverWritten,
  DeviceOutdated,
  HostOutdated,
  OutsideSection,
  TransferUnfinished,
  WorkUnfinished,
  Race,
};

class Findings {
public:
  struct Note {
    Place Where;
    std::string Text;
  };

  /// The names are copied, since a library may be unloaded before a finding cites it.
  Place placeOf(const char *File, unsigned Line) {
    KnownPlace &Known = RecentPlaces[Line % RecentPlaces.size()];
    if (Known.File != File || Known.Line != Line)
      Known = {File, Line, numberPlace(File, Line)};
    return Known.Number;
  }
  Place placeOf(const gangway_site *Site);

  /// True only the first time that a line makes that mistake with that variable.
  bool isNew(Mistake Kind, Place Where, const std::string &Variable);
  bool isUnreported(Mistake Kind, Place Where, const std::string &Variable) const {
    return !Reported.contains({Kind, Where, Variable});
  }
  void report(Place Where, const std::string &Message, std::initializer_list<Note> Notes);

private:
  struct KnownPlace {
    const char *File = nullptr;
    unsigned Line = 0;
    Place Number = 0;
  };

  Place numberPlace(const char *File, unsigned Line);

  std::array<KnownPlace, 256> RecentPlaces;
  std::map<std::pair<const char *, unsigned>, Place> Numbers;
  std::vector<std::string> Places{"gangway"};
  std::set<std::tuple<Mistake, Place, std::string>> Reported;
};

} // namespace gangway::emulator
