// libgangway_heap.a, for a program that is linked with `--wrap` for malloc, calloc, realloc, free,
// posix_memalign and aligned_alloc.
//
// `--wrap` reaches only the program's own objects, so shared libraries keep the C library's heap.
// But they may be handed the program's blocks, as getline is, so free and realloc are also replaced
// for the whole process.
#include "heap/Heap.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <malloc.h>
#include <new>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {
void *__real_malloc(std::size_t Bytes);
void *__real_calloc(std::size_t Count, std::size_t Bytes);
int __real_posix_memalign(void **Result, std::size_t Alignment, std::size_t Bytes);
void *__real_aligned_alloc(std::size_t Alignment, std::size_t Bytes);
}

namespace {

constexpr std::size_t MallocAlignment = alignof(std::max_align_t);

/// The definition that ours hides; null while dlsym itself is calling.
template <typename Function> Function *hidden(const char *Name) {
  static constinit std::atomic<Function *> Found = nullptr;
  static constinit thread_local volatile bool IsLooking = false;
  if (!Found && !IsLooking) {
    IsLooking = true;
    Found = reinterpret_cast<Function *>(dlsym(RTLD_NEXT, Name));
    IsLooking = false;
  }
  return Found;
}

void *allocate(std::size_t Bytes, std::size_t Alignment = MallocAlignment) {
  void *Start = gangway_heap_allocate(Bytes, Alignment);
  if (!Start)
    errno = ENOMEM;
  return Start;
}

void release(void *Start) {
  if (gangway_heap_owns(Start))
    gangway_heap_free(Start);
  else if (auto *Free = hidden<void(void *)>("free"))
    Free(Start);
}

/// Moves a block of either heap into ours.
void *relocate(void *Old, std::size_t OldBytes, std::size_t Bytes) {
  void *New = Old && Bytes == 0 ? nullptr : allocate(Bytes);
  if (New && Old)
    std::memcpy(New, Old, std::min(OldBytes, Bytes));
  if (New || Bytes == 0)
    release(Old);
  return New;
}

void *resize(void *Old, std::size_t Bytes) {
  if (!gangway_heap_owns(Old))
    return hidden<void *(void *, std::size_t)>("realloc")(Old, Bytes);
  const std::size_t OldBytes = gangway_heap_size_of(Old);
  if (Bytes <= OldBytes)
    return Bytes > OldBytes / 2 ? Old : relocate(Old, OldBytes, Bytes);
  // Room to spare, so that growing by small steps does not copy the block each time.
  void *Roomy = relocate(Old, OldBytes, std::max(Bytes, OldBytes + (OldBytes / 4)));
  return Roomy ? Roomy : relocate(Old, OldBytes, Bytes);
}

void *allocateOrThrow(std::size_t Bytes, std::size_t Alignment) {
  Alignment = std::max(Alignment, MallocAlignment);
  for (;;) {
    void *Start = nullptr;
    if (gangway_heap_is_wanted())
      Start = allocate(Bytes, Alignment);
    else if (__real_posix_memalign(&Start, Alignment, std::max<std::size_t>(Bytes, 1)) != 0)
      Start = nullptr;
    if (Start)
      return Start;
    const std::new_handler Handler = std::get_new_handler();
    if (!Handler)
      throw std::bad_alloc();
    Handler();
  }
}

} // namespace

extern "C" {

void *__wrap_malloc(std::size_t Bytes) {
  return gangway_heap_is_wanted() ? allocate(Bytes) : __real_malloc(Bytes);
}

void *__wrap_calloc(std::size_t Count, std::size_t Each) {
  std::size_t Bytes = 0;
  if (!gangway_heap_is_wanted() || __builtin_mul_overflow(Count, Each, &Bytes))
    return __real_calloc(Count, Each);
  void *Start = allocate(Bytes);
  return Start ? std::memset(Start, 0, Bytes) : nullptr;
}

void *__wrap_realloc(void *Old, std::size_t Bytes) {
  if (gangway_heap_owns(Old) || !gangway_heap_is_wanted())
    return resize(Old, Bytes);
  return relocate(Old, malloc_usable_size(Old), Bytes);
}

void __wrap_free(void *Start) { release(Start); }

int __wrap_posix_memalign(void **Result, std::size_t Alignment, std::size_t Bytes) {
  if (!gangway_heap_is_wanted() || !std::has_single_bit(Alignment) || Alignment < sizeof(void *))
    return __real_posix_memalign(Result, Alignment, Bytes);
  void *Start = gangway_heap_allocate(Bytes, Alignment);
  if (!Start)
    return ENOMEM;
  *Result = Start;
  return 0;
}

void *__wrap_aligned_alloc(std::size_t Alignment, std::size_t Bytes) {
  return gangway_heap_is_wanted() && std::has_single_bit(Alignment)
             ? allocate(Bytes, Alignment)
             : __real_aligned_alloc(Alignment, Bytes);
}

[[gnu::weak]] void free(void *Start) noexcept { release(Start); }
[[gnu::weak]] void *realloc(void *Old, std::size_t Bytes) noexcept { return resize(Old, Bytes); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

// The library's other forms call these. They are weak, so that a program may have its own.
[[gnu::weak]] void *operator new(std::size_t Bytes) {
  return allocateOrThrow(Bytes, MallocAlignment);
}
[[gnu::weak]] void *operator new(std::size_t Bytes, std::align_val_t Alignment) {
  return allocateOrThrow(Bytes, static_cast<std::size_t>(Alignment));
}
[[gnu::weak]] void operator delete(void *Start) noexcept { release(Start); }
[[gnu::weak]] void operator delete(void *Start, std::size_t /*Bytes*/) noexcept {
  operator delete(Start);
}
[[gnu::weak]] void operator delete(void *Start, std::align_val_t /*Alignment*/) noexcept {
  release(Start);
}
