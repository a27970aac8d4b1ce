// Volatile accesses to records, complex numbers and long doubles. C++ cannot copy a volatile object
// of class type, so these move it word by word.
#pragma once

#include "traits.cuh"

namespace gangway {

template <class T> struct words_of {
  using unit = typename word_of<(alignof(T) < 8 ? alignof(T) : 8)>::type;
  static constexpr size_t count = sizeof(T) / sizeof(unit);
  unit units[count];
};

template <class T> __device__ T load_volatile(volatile T *object) {
  words_of<T> words;
  for (size_t k = 0; k < words.count; k++)
    words.units[k] = ((volatile typename words_of<T>::unit *)object)[k];
  return bit_copy<T>(words);
}

template <class T> struct volatile_object {
  volatile T *const object;

  __device__ T operator=(T value) const {
    auto words = bit_copy<words_of<T>>(value);
    for (size_t k = 0; k < words.count; k++)
      ((volatile typename words_of<T>::unit *)object)[k] = words.units[k];
    return value;
  }
};

// The left side of an assignment.
template <class T> __device__ const volatile_object<T> volatile_target(volatile T *object) {
  return {object};
}

} // namespace gangway
