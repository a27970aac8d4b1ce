// The little of <type_traits> and <bit> that the prelude needs.
#pragma once

namespace gangway {

template <class T, class U> constexpr bool is_same = false;
template <class T> constexpr bool is_same<T, T> = true;

template <class T> constexpr bool is_floating = is_same<T, float> || is_same<T, double>;

template <class T, class = void> constexpr bool is_integer = false;
template <class T> constexpr bool is_integer<T, decltype(void(T() % T()))> = true;

template <unsigned bytes> struct word_of;
template <> struct word_of<1> {
  using type = unsigned char;
};
template <> struct word_of<2> {
  using type = unsigned short;
};
template <> struct word_of<4> {
  using type = unsigned;
};
template <> struct word_of<8> {
  using type = unsigned long long;
};

// The unsigned integer that is as large as T.
template <class T> using word = typename word_of<sizeof(T)>::type;

template <class To, class From> __device__ __forceinline__ To bit_copy(From from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes differ");
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

} // namespace gangway
