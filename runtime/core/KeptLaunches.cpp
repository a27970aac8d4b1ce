#include "core/KeptLaunches.h"

#include <cstring>

namespace gangway::runtime {

namespace {

std::size_t roomFor(unsigned Bytes) {
  return (Bytes + alignof(std::max_align_t) - 1) & -alignof(std::max_align_t);
}

} // namespace

void KeptLaunches::add(const Launch &New) {
  List.push_back(New);
  for (unsigned Index = 0; Index < New.Arguments.Count; ++Index) {
    const unsigned Bytes = New.Arguments.Sizes[Index];
    if (Used + roomFor(Bytes) > Storage.size() * sizeof(std::max_align_t))
      Storage.resize(2 * (Used + roomFor(Bytes)) / sizeof(std::max_align_t));
    std::memcpy(reinterpret_cast<char *>(Storage.data()) + Used, New.Arguments.Values[Index],
                Bytes);
    Used += roomFor(Bytes);
  }
}

void KeptLaunches::clear() {
  List.clear();
  Used = 0;
}

std::span<const Launch> KeptLaunches::all() {
  Addresses.clear();
  char *Next = reinterpret_cast<char *>(Storage.data());
  for (const Launch &Each : List)
    for (const unsigned Bytes : std::span(Each.Arguments.Sizes, Each.Arguments.Count)) {
      Addresses.push_back(Next);
      Next += roomFor(Bytes);
    }
  void **First = Addresses.data();
  for (Launch &Each : List) {
    Each.Arguments.Values = First;
    First += Each.Arguments.Count;
  }
  return List;
}

} // namespace gangway::runtime
