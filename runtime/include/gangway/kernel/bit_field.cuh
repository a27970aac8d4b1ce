// Stores to a bit-field without touching a byte that it has no bits in. In
//
//   struct item { unsigned kind : 3; char mark; };
//
// the two members are separate memory locations, so different threads may store to them. CUDA's
// compiler rewrites the whole `unsigned`, which would undo a store to `mark`.
#pragma once

#include "traits.cuh"

namespace gangway {

template <bool is_int, class T> struct promoted {
  using type = T;
};
template <class T> struct promoted<true, T> {
  using type = int;
};

// The `width` bits at `offset` in a record.
template <class T, unsigned long offset, unsigned width> class bit_field_reference {
public:
  __device__ explicit bit_field_reference(void *record)
      : first(static_cast<unsigned char *>(record) + offset / 8) {}

  __device__ T operator=(T value) const {
    const bits all = value;
    for (unsigned at = 0; at < bytes; ++at) {
      const unsigned own = byte_of(mask, at);
      first[at] = (own == 0xff ? 0 : first[at] & ~own) | (byte_of(all, at) & own);
    }
    return extend(all);
  }

#define GANGWAY_COMPOUND(op)                                                                       \
  template <class V> __device__ T operator op## = (V value) const {                                \
    return *this = T(read() op value);                                                             \
  }
  GANGWAY_COMPOUND(+)
  GANGWAY_COMPOUND(-)
  GANGWAY_COMPOUND(*)
  GANGWAY_COMPOUND(/)
  GANGWAY_COMPOUND(%)
  GANGWAY_COMPOUND(&)
  GANGWAY_COMPOUND(|)
  GANGWAY_COMPOUND(^)
  GANGWAY_COMPOUND(<<)
  GANGWAY_COMPOUND(>>)
#undef GANGWAY_COMPOUND

  __device__ T operator++() const { return *this += 1; }
  __device__ T operator--() const { return *this -= 1; }
  __device__ T operator++(int) const { return before_adding(1); }
  __device__ T operator--(int) const { return before_adding(-1); }

private:
  using bits = unsigned long long;
  static constexpr bool is_signed = T(-1) < T(0);
  static constexpr unsigned shift = offset % 8, bytes = (shift + width + 7) / 8;
  static constexpr bits mask = ~bits() >> (64 - width);

  __device__ static unsigned byte_of(bits all, unsigned at) {
    return (at == 0 ? all << shift : all >> (8 * at - shift)) & 0xff;
  }
  __device__ static T extend(bits all) {
    return is_signed ? T((long long)(all << (64 - width)) >> (64 - width)) : T(all & mask);
  }
  __device__ typename promoted<(width < 32), T>::type read() const {
    bits all = first[0] >> shift;
    for (unsigned at = 1; at < bytes; ++at)
      all |= bits(first[at]) << (8 * at - shift);
    return extend(all);
  }
  __device__ T before_adding(int step) const {
    const T before = read();
    *this += step;
    return before;
  }

  unsigned char *const first;
};

template <class T, unsigned long offset, unsigned width>
__device__ bit_field_reference<T, offset, width> bit_field(void *record) {
  return bit_field_reference<T, offset, width>(record);
}

} // namespace gangway
