#include "core/KeptLaunches.h"

#include <cstring>
#include <utility>

namespace gangway::runtime {

namespace {

std::size_t roomFor(unsigned Bytes) {
  return (Bytes + alignof(std::max_align_t) - 1) & -alignof(std::max_align_t);
}

} // namespace

void KeptLaunches::add(const Launch &New) {
  List.push_back(New);
  const std::span Own(New.Arguments.Sizes, New.Arguments.Count);
  Sizes.insert(Sizes.end(), Own.begin(), Own.end());
  std::size_t End = Used;
  for (const unsigned Bytes : Own)
    End += roomFor(Bytes);
  if (End > Storage.size() * sizeof(std::max_align_t))
    Storage.resize(2 * End / sizeof(std::max_align_t));
  char *Next = reinterpret_cast<char *>(Storage.data()) + std::exchange(Used, End);
  void *const *Value = New.Arguments.Values;
  for (const unsigned Bytes : Own) {
    // Most arguments are words, and a copy of a known size needs no call.
    if (Bytes == sizeof(void *))
      std::memcpy(Next, *Value++, sizeof(void *));
    else
      std::memcpy(Next, *Value++, Bytes);
    Next += roomFor(Bytes);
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
