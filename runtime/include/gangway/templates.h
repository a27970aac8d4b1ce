// Lets a directive in a template tell which of the template's instantiations it is in.
//
// The directive passes a `list` of its template parameters, and the end of the file compares that
// with the arguments of each known instantiation. A lambda or a local class has no name there, so
// it is given a stand-in where it is defined.
#ifndef GANGWAY_TEMPLATES_H
#define GANGWAY_TEMPLATES_H

#pragma GCC system_header

namespace gangway {
struct place {
  void *address;
};
} // namespace gangway

/// The standard placement form would need <new>, which the user's file may not include.
inline void *operator new(decltype(sizeof 0), gangway::place where) { return where.address; }
inline void operator delete(void *, gangway::place) {}

namespace gangway {

template <class...> struct list {};
template <long long> struct number {};
template <template <class...> class, class...> struct applied {};
struct local {};

template <class Type> struct is {
  using type = Type;
};

template <class Type> struct key {
#if __cplusplus >= 201402L
  friend auto stand_in(key);
#endif
};

#if __cplusplus >= 201402L
/// Instantiating this defines the friend above, and so ties Type to its stand-in.
template <class Type, class StandIn> struct name {
  friend auto stand_in(key<Type>) { return StandIn(); }
};

template <class StandIn, class Closure> constexpr Closure named(Closure closure) {
  static_assert(sizeof(name<Closure, StandIn>) > 0, "");
  return closure;
}
#endif

/// Type with each of its parts that has a stand-in replaced by that.
template <class Type, class = void> struct replaced : is<Type> {};
template <class Type> struct described : replaced<Type> {};
template <class Type> using describe = typename described<Type>::type;

template <class Type>
struct replaced<Type, decltype(void(stand_in(key<Type>())))>
    : described<decltype(stand_in(key<Type>()))> {};
template <class Type> struct described<const Type> : is<const describe<Type>> {};
template <class Type> struct described<Type *> : is<describe<Type> *> {};
template <class Type> struct described<Type &> : is<describe<Type> &> {};
template <class Type> struct described<Type &&> : is<describe<Type> &&> {};
template <template <class...> class Template, class... Arguments>
struct described<Template<Arguments...>> : is<applied<Template, describe<Arguments>...>> {};
template <template <class...> class Template, class... Arguments>
struct described<applied<Template, Arguments...>> : is<applied<Template, describe<Arguments>...>> {
};

template <class, class> struct same {
  static constexpr bool value = false;
};
template <class Type> struct same<Type, Type> {
  static constexpr bool value = true;
};

/// The position of Wanted among Known.
template <class Wanted, class... Known> struct position {
  static constexpr int value = 0;
};
template <class Wanted, class First, class... Rest> struct position<Wanted, First, Rest...> {
  static constexpr int value =
      same<describe<Wanted>, describe<First>>::value ? 0 : 1 + position<Wanted, Rest...>::value;
};

template <class Wanted, class... Known> int select() {
  static_assert(position<Wanted, Known...>::value < sizeof...(Known),
                "this instantiation has no kernel; run gangway-translate again");
  return position<Wanted, Known...>::value;
}

/// Runs the default constructors of a private section, if there are any.
template <class Type>
auto construct(Type *first, decltype(sizeof 0) count) -> decltype(void(Type())) {
  for (; count != 0; --count)
    ::new (place{first++}) Type;
}
template <class Type, decltype(sizeof 0) Length>
void construct(Type (*first)[Length], decltype(sizeof 0) count) {
  gangway::construct(*first, count * Length);
}
inline void construct(...) {}

/// The address of one element of a parameter pack.
template <int Position, class... Pack> const volatile void *address_at(Pack &...elements) {
  const volatile void *addresses[] = {__builtin_addressof(elements)..., nullptr};
  return Position < sizeof...(Pack) ? addresses[Position] : nullptr;
}

} // namespace gangway

#endif
