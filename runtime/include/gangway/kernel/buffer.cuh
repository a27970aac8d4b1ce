// A thread's storage for an array whose length is known only at run time.
#pragma once

namespace gangway {

// Short arrays stay in local memory, because the device's malloc is slow and its heap small.
template <class T> class buffer {
public:
  __device__ explicit buffer(long long count) : memory(local) {
    size_t bytes = count > 0 ? count * sizeof(T) : 0;
    if (bytes > sizeof(local))
      memory = allocate(bytes);
  }
  __device__ ~buffer() {
    if (memory != local)
      free(memory);
  }
  buffer(const buffer &) = delete;
  buffer &operator=(const buffer &) = delete;

  __device__ T *data() { return (T *)(((size_t)memory + alignof(T) - 1) & ~(alignof(T) - 1)); }

private:
  __device__ static void *allocate(size_t bytes) {
    // malloc aligns to 16 bytes; data() rounds up from there.
    void *block = malloc(bytes + (alignof(T) > 16 ? alignof(T) : 0));
    if (!block) {
      printf("gangway: the device heap has no room for a local array of %llu bytes\n",
             (unsigned long long)bytes);
      __trap();
    }
    return block;
  }

  alignas(T) unsigned char local[512];
  void *memory;
};

} // namespace gangway
