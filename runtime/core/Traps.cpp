#include "core/Traps.h"

#include "core/Failure.h"
#include "core/Pages.h"
#include "core/Thread.h"

#include <array>
#include <mutex>

namespace gangway::runtime {
namespace {

constexpr std::size_t TrapCount = 64;
constexpr std::size_t TrapBytes = std::size_t{64} << 20;

struct Trap {
  const gangway_site *Site = nullptr;
  const char *Range = nullptr;
  Address Host = 0;
  std::string Name, Location;
  bool IsPart = false;
};

/// The oldest trap gives way to a new one.
struct TrapList {
  std::mutex Lock;
  std::array<Trap, TrapCount> Entries;
  std::size_t Next = 0;
};

TrapList &trapList() {
  static auto *List = new TrapList;
  return *List;
}

/// A kernel that loads the pointer from memory gets the host's value, and not the trap.
bool wentThroughHostValue(const Trap &Entry, Address Fault) {
  const Range Between{std::min(Entry.Host, Fault), std::max(Entry.Host, Fault) + 1};
  return Entry.Site == thisThread().LastKernelSite && Between.bytes() <= TrapBytes &&
         readableParts(Between) == std::vector{Between};
}

} // namespace

void *Traps::addressFor(const char *Name, const void *Host, bool IsPart) {
  if (!Range)
    Range = static_cast<char *>(Dev.reserveFaultingRange(TrapCount * TrapBytes));
  const gangway_site *Site = thisThread().Site;
  TrapList &List = trapList();
  const std::lock_guard Guard(List.Lock);
  std::size_t Index = 0;
  for (const Trap &Entry : List.Entries) {
    if (Entry.Site == Site && Entry.Range == Range && Entry.Name == Name)
      break;
    ++Index;
  }
  if (Index == TrapCount) {
    Index = List.Next++ % TrapCount;
    List.Entries[Index] = {Site, Range, 0, Name, locationOf(Site), IsPart};
  }
  List.Entries[Index].Host = addressOf(Host);
  // The middle, so that a negative subscript is also traced to this variable.
  return Range + (Index * TrapBytes) + (TrapBytes / 2);
}

std::string explainTraps(const void *FaultAddress) {
  TrapList &List = trapList();
  const std::lock_guard Guard(List.Lock);
  std::string Notes;
  for (std::size_t Index = 0; Index < TrapCount; ++Index) {
    const Trap &Entry = List.Entries[Index];
    const Address Offset = addressOf(FaultAddress) - addressOf(Entry.Range);
    if (!Entry.Range || (FaultAddress && Offset / TrapBytes != Index &&
                         !wentThroughHostValue(Entry, addressOf(FaultAddress))))
      continue;
    const std::string Remedy =
        Entry.IsPart ? format("its extent cannot be inferred, so add a clause such as "
                              "copy(%s[0:length])%s",
                              Entry.Name.c_str(),
                              Entry.Name.find("[i]") == std::string::npos
                                  ? ""
                                  : ", or an 'enter data' for each i")
                     : "put it in a data clause, with its extent if it is a pointer";
    Notes += format("%s: note: the kernel %s '%s', whose data is not present on the device; %s\n",
                    Entry.Location.c_str(), FaultAddress ? "used" : "may have used",
                    Entry.Name.c_str(), Remedy.c_str());
  }
  return Notes;
}

} // namespace gangway::runtime
