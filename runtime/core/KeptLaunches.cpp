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
    const unsigned Bytes = Sizes.emplace_back(New.Arguments.Sizes[Index]);
    if (Used + roomFor(Bytes) > Storage.size() * sizeof(std::max_align_t))
      Storage.resize(2 * (Used + roomFor(Bytes)) / sizeof(std::max_align_t));
    std::memcpy(reinterpret_cast<char *>(Storage.data()) + Used, New.Arguments.Values[Index],
                Bytes);
    Used += roomFor(Bytes);
  }
}

void KeptLaunches::clear() {
  List.clear();
  Sizes.clear();
  Used = 0;
}

std::span<const Launch> KeptLaunches::all() {
  Addresses.clear();
  char *Next = reinterpret_cast<char *>(Storage.data());
  for (const unsigned Bytes : Sizes) {
    Addresses.push_back(Next);
    Next += roomFor(Bytes);
  }
  std::size_t First = 0;
  for (Launch &Each : List) {
    Each.Arguments.Values = Addresses.data() + First;
    Each.Arguments.Sizes = Sizes.data() + First;
    First += Each.Arguments.Count;
  }
  return List;
}

} // namespace gangway::runtime
