// <string.h> and <ctype.h>, in the C locale.
#pragma once

namespace gangway {

__device__ inline void *memmove(void *to, const void *from, size_t count) {
  char *target = static_cast<char *>(to);
  const char *source = static_cast<const char *>(from);
  if (target < source)
    for (size_t k = 0; k < count; ++k)
      target[k] = source[k];
  else
    for (size_t k = count; k-- > 0;)
      target[k] = source[k];
  return to;
}

__device__ inline void bzero(void *to, size_t count) { memset(to, 0, count); }

__device__ inline int memcmp(const void *left, const void *right, size_t count) {
  const auto *a = static_cast<const unsigned char *>(left);
  const auto *b = static_cast<const unsigned char *>(right);
  for (size_t k = 0; k < count; ++k)
    if (a[k] != b[k])
      return a[k] - b[k];
  return 0;
}

__device__ inline void *memchr(const void *from, int wanted, size_t count) {
  char *bytes = static_cast<char *>(const_cast<void *>(from));
  for (size_t k = 0; k < count; ++k)
    if (bytes[k] == static_cast<char>(wanted))
      return bytes + k;
  return nullptr;
}

__device__ inline size_t strnlen(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length])
    ++length;
  return length;
}

__device__ inline size_t strlen(const char *text) { return strnlen(text, ~size_t(0)); }

__device__ inline int strncmp(const char *a, const char *b, size_t most) {
  for (size_t k = 0; k < most; ++k)
    if (a[k] != b[k] || !a[k])
      return static_cast<unsigned char>(a[k]) - static_cast<unsigned char>(b[k]);
  return 0;
}

__device__ inline int strcmp(const char *a, const char *b) { return strncmp(a, b, ~size_t(0)); }

__device__ inline char *strchr(const char *text, int wanted) {
  return static_cast<char *>(memchr(text, wanted, strlen(text) + 1));
}

__device__ inline char *strrchr(const char *text, int wanted) {
  for (size_t k = strlen(text) + 1; k-- > 0;)
    if (text[k] == static_cast<char>(wanted))
      return const_cast<char *>(text + k);
  return nullptr;
}

__device__ inline char *strstr(const char *text, const char *wanted) {
  for (size_t length = strlen(wanted); strncmp(text, wanted, length) != 0; ++text)
    if (!*text)
      return nullptr;
  return const_cast<char *>(text);
}

__device__ inline char *strcpy(char *to, const char *from) {
  return static_cast<char *>(memcpy(to, from, strlen(from) + 1));
}

__device__ inline char *strncpy(char *to, const char *from, size_t size) {
  size_t length = strnlen(from, size);
  memcpy(to, from, length);
  memset(to + length, 0, size - length);
  return to;
}

__device__ inline char *strncat(char *to, const char *from, size_t most) {
  char *end = to + strlen(to);
  size_t length = strnlen(from, most);
  memcpy(end, from, length);
  end[length] = 0;
  return to;
}

__device__ inline char *strcat(char *to, const char *from) { return strncat(to, from, ~size_t(0)); }

__device__ inline int isdigit(int c) { return c >= '0' && c <= '9'; }
__device__ inline int islower(int c) { return c >= 'a' && c <= 'z'; }
__device__ inline int isupper(int c) { return c >= 'A' && c <= 'Z'; }
__device__ inline int isalpha(int c) { return islower(c) || isupper(c); }
__device__ inline int isalnum(int c) { return isalpha(c) || isdigit(c); }
__device__ inline int isblank(int c) { return c == ' ' || c == '\t'; }
__device__ inline int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
__device__ inline int iscntrl(int c) { return (c >= 0 && c < ' ') || c == 127; }
__device__ inline int isprint(int c) { return c >= ' ' && c <= '~'; }
__device__ inline int isgraph(int c) { return isprint(c) && c != ' '; }
__device__ inline int ispunct(int c) { return isgraph(c) && !isalnum(c); }
__device__ inline int tolower(int c) { return isupper(c) ? c - 'A' + 'a' : c; }
__device__ inline int toupper(int c) { return islower(c) ? c - 'a' + 'A' : c; }
__device__ inline int isxdigit(int c) {
  return isdigit(c) || (tolower(c) >= 'a' && tolower(c) <= 'f');
}

} // namespace gangway
