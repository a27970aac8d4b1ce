#include "emulator/Memory.h"

#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

namespace gangway::emulator {
namespace {

constexpr std::size_t RedZoneBytes = 256;
constexpr std::size_t NearBytes = 4096;
constexpr std::size_t PoisonFileBytes = std::size_t{2} << 20;

std::size_t roundUp(std::size_t Bytes, std::size_t Unit) {
  return (Bytes + Unit - 1) / Unit * Unit;
}

bool isMappedLazily(std::size_t Bytes) { return Bytes >= PoisonFileBytes; }

std::size_t mappedBytes(std::size_t Bytes) {
  return roundUp(Bytes + RedZoneBytes, PoisonFileBytes);
}

int createPoisonFile() {
  int File = memfd_create("gangway-poison", MFD_CLOEXEC);
  std::vector<unsigned char> Contents(PoisonFileBytes, PoisonByte);
  if (File >= 0 && write(File, Contents.data(), PoisonFileBytes) != ssize_t{PoisonFileBytes}) {
    close(File);
    return -1;
  }
  return File;
}

/// Private mappings of one small file read as poison, yet only pages that are written take memory.
void *mapPoison(std::size_t Bytes) {
  static const int File = createPoisonFile();
  constexpr int Flags = MAP_PRIVATE | MAP_NORESERVE;
  void *Start = mmap(nullptr, Bytes, PROT_NONE, Flags | MAP_ANONYMOUS, -1, 0);
  if (Start == MAP_FAILED)
    return nullptr;
  for (std::size_t Offset = 0; Offset < Bytes; Offset += PoisonFileBytes) {
    if (mmap(static_cast<char *>(Start) + Offset, PoisonFileBytes, PROT_READ | PROT_WRITE,
             Flags | MAP_FIXED, File, 0) == MAP_FAILED) {
      munmap(Start, Bytes);
      return nullptr;
    }
  }
  return Start;
}

void *obtain(std::size_t Bytes) {
  if (Bytes >= DeviceBit)
    return nullptr;
  if (isMappedLazily(Bytes))
    return mapPoison(mappedBytes(Bytes));
  void *Start = std::aligned_alloc(BlockAlignment, roundUp(Bytes + RedZoneBytes, BlockAlignment));
  if (Start)
    poison(Start, Bytes);
  return Start;
}

void release(const Region &R) {
  if (isMappedLazily(R.Bytes))
    munmap(R.Storage, mappedBytes(R.Bytes));
  else
    std::free(R.Storage);
}

} // namespace

void poisonAllocation(void *Address, std::size_t Bytes) {
  if (isMappedLazily(Bytes))
    madvise(Address, mappedBytes(Bytes), MADV_DONTNEED);
  else
    poison(Address, Bytes);
}

AddressSpace &AddressSpace::get() {
  static auto *Instance = new AddressSpace;
  return *Instance;
}

void *AddressSpace::allocate(Space Kind, unsigned Owner, std::size_t Bytes) {
  void *Start = obtain(Bytes);
  if (!Start)
    return nullptr;
  Region R{{toInteger(Start), Bytes}, Kind, Owner, Start};
  std::scoped_lock Guard(Lock);
  if (R.isOnDevice())
    R.Begin |= DeviceBit | (Blocks++ << TagShift) % DeviceBit;
  Regions[R.Begin] = R;
  return toPointer(R.Begin);
}

std::optional<std::size_t> AddressSpace::deallocate(Space Kind, void *Address) {
  std::scoped_lock Guard(Lock);
  auto Found = Regions.find(toInteger(Address));
  if (Found == Regions.end() || Found->second.Kind != Kind)
    return std::nullopt;
  Region R = Found->second;
  Regions.erase(Found);
  release(R);
  return R.Bytes;
}

void AddressSpace::deallocateAll(Space Kind, unsigned Owner) {
  std::scoped_lock Guard(Lock);
  std::erase_if(Regions, [&](const auto &Entry) {
    bool Matches = Entry.second.Kind == Kind && Entry.second.Owner == Owner;
    if (Matches)
      release(Entry.second);
    return Matches;
  });
}

void AddressSpace::addModuleVariable(Range Variable) {
  std::scoped_lock Guard(Lock);
  Regions[Variable.Begin] = {Variable, Space::Module};
}

void AddressSpace::removeModuleVariable(Range Variable) {
  std::scoped_lock Guard(Lock);
  Regions.erase(Variable.Begin);
}

std::optional<Region> AddressSpace::find(std::uintptr_t Address) {
  std::optional<Region> Near = findNear(Address);
  return Near && Near->holds(Address) ? Near : std::nullopt;
}

std::optional<Region> AddressSpace::findNear(std::uintptr_t Address) {
  std::scoped_lock Guard(Lock);
  std::optional<Region> Best;
  std::size_t Distance = NearBytes;
  auto After = Regions.upper_bound(Address);
  if (After != Regions.begin()) {
    const Region &Before = std::prev(After)->second;
    if (Before.holds(Address))
      return Before;
    if (Address - Before.end() < Distance) {
      Best = Before;
      Distance = Address - Before.end();
    }
  }
  if (After != Regions.end() && After->first - Address < Distance)
    Best = After->second;
  return Best;
}

} // namespace gangway::emulator
