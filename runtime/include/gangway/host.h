/* What a translated host file needs. It comes before the program's own text, so it includes no
 * system header: the program may yet define macros such as _GNU_SOURCE. */
#ifndef GANGWAY_HOST_H
#define GANGWAY_HOST_H

#include <gangway/abi.h>
#include <gangway/launch.h>

#if !defined(GANGWAY_TRANSLATED_FOR) || GANGWAY_TRANSLATED_FOR != GANGWAY_ABI_VERSION
#error                                                                                             \
    "the file that includes this one was translated by another version of Gangway; translate it again"
#endif

#ifdef __cplusplus
#define GANGWAY_EXTERN extern "C"
#else
#define GANGWAY_EXTERN extern
#endif

/* Storage for a private section in the host version of a region; `from` may be null. */
static __inline__ void *gangway_private_begin(const void *from, gangway_size bytes,
                                              const char *file, unsigned line) {
  void *copy = __builtin_malloc(bytes ? bytes : 1);
  if (!copy) {
    gangway_site site = {0, 0, "", 0, GANGWAY_PARALLEL, 0};
    site.file = file;
    site.line = line;
    gangway_fail(&site, "no host memory for a private copy, whose size in bytes is",
                 (gangway_word)bytes);
  }
  return from ? __builtin_memcpy(copy, from, bytes) : copy;
}

static __inline__ void gangway_private_end(void **copy) { __builtin_free(*copy); }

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
