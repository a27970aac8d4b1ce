/* What a translated host file needs. It comes before the program's own text, so it includes no
 * system header: the program may yet define macros such as _GNU_SOURCE. */
#ifndef GANGWAY_HOST_H
#define GANGWAY_HOST_H

#include <gangway/translated.h>

#include <gangway/launch.h>

#ifdef __cplusplus
#define GANGWAY_EXTERN extern "C"
#else
#define GANGWAY_EXTERN extern
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#include <gangway/templates.h>

/* The address of a static member that may be private. An explicit instantiation may name it. */
#define GANGWAY_REACH(function, ...)                                                               \
  namespace {                                                                                      \
  constexpr const volatile void *function();                                                       \
  template <class gangway_pointer, gangway_pointer gangway_address> struct function##_reach {      \
    friend constexpr const volatile void *function() { return gangway_address; }                   \
  };                                                                                               \
  template struct function##_reach<decltype(&__VA_ARGS__), &__VA_ARGS__>;                          \
  }
#define GANGWAY_ADDRESS(function, ...) function()
#elif defined(__cplusplus)
#define GANGWAY_REACH(function, ...)
#define GANGWAY_ADDRESS(function, ...) &__VA_ARGS__
#endif

#endif
