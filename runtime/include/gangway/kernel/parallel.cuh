// Groups of threads, and reductions over them.
//
// A gang is a block and a worker is one row of it. The runtime (api/Shapes.cpp) guarantees that
// a block is a whole number of warps or a power of two below 32, and that workers which
// synchronise on their own either have the block to themselves or lie within one warp.
#pragma once

#include "../abi.h"
#include "atomic.cuh"
#include "traits.cuh"

namespace gangway {

// ---- Positions ----

__device__ inline unsigned gang_size() { return blockDim.x * blockDim.y; }
__device__ inline unsigned rank_in_gang() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ inline unsigned gang_count() { return gridDim.x * gridDim.y * gridDim.z; }

__device__ inline long gang_number() {
  return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__device__ inline long worker_number() { return gang_number() * blockDim.y + threadIdx.y; }
__device__ inline long thread_number() { return gang_number() * gang_size() + rank_in_gang(); }

// What nvc's __pgi_gangidx, __pgi_workeridx and __pgi_vectoridx give.
__device__ inline int gang_index() { return int(gang_number()); }
__device__ inline int worker_index() { return int(threadIdx.y); }
__device__ inline int lane_index() { return int(threadIdx.x); }

// The iteration that is a gang's `position`th under gang(static:chunk).
__device__ inline unsigned long in_chunks(unsigned long position, unsigned long chunk,
                                          unsigned gang, unsigned gangs) {
  return (position / chunk * gangs + gang) * chunk + position % chunk;
}

// ---- Packs: `size` neighbouring elements that one instruction loads or stores ----

// Lets the CUDA compiler find packs by itself, as in `a[2 * i] = x, a[2 * i + 1] = y`.
__device__ __forceinline__ void assume_aligned(const void *array) {
  (void)__builtin_assume_aligned(array, 16);
}

// How many elements lie from `first` up to the next one that can start a pack.
template <class T> __device__ __forceinline__ unsigned before_pack(const T *first, unsigned size) {
  return unsigned(-((unsigned long)first / sizeof(T))) % size;
}

template <class T> __device__ __forceinline__ bool starts_pack(const T *first, unsigned size) {
  return (unsigned long)first % (sizeof(T) * size) == 0;
}

// ---- Groups ----

struct group {
  unsigned rank, size;
  bool is_gang;
};

__device__ inline group gang() { return {rank_in_gang(), gang_size(), true}; }
__device__ inline group worker() { return {threadIdx.x, blockDim.x, blockDim.y == 1}; }

__device__ inline unsigned rank_in(group threads) { return threads.rank; }
__device__ inline unsigned size_of(group threads) { return threads.size; }
// Tells apart the groups of a block.
__device__ inline unsigned slot_of(group threads) { return threads.is_gang ? 0 : threadIdx.y; }

// The threads of the group that are in the caller's warp.
__device__ inline unsigned lanes_of(group threads) {
  if (threads.size >= 32)
    return ~0u;
  return ((1u << threads.size) - 1) << (rank_in_gang() - threads.rank) % 32;
}

// The hardware takes groups that share a warp in turn, unless they name the whole warp together.
// They may, whenever they all happen to be at the same place.
__device__ __forceinline__ bool is_warp_together() {
#ifdef GANGWAY_EMULATED
  return false;
#else
  return __activemask() == ~0u;
#endif
}

__device__ __forceinline__ void sync(group threads) {
  if (threads.is_gang)
    __syncthreads();
  else if (is_warp_together())
    __syncwarp();
  else
    __syncwarp(lanes_of(threads));
}

template <class T>
__device__ inline void copy_among(unsigned rank, unsigned size, T *to, const T *from, long count) {
  using piece = typename word_of<(alignof(T) > 8 ? 8 : alignof(T))>::type;
  for (long at = rank; at < count * long(sizeof(T) / sizeof(piece)); at += size)
    memcpy(reinterpret_cast<piece *>(to) + at, reinterpret_cast<const piece *>(from) + at,
           sizeof(piece));
}

// ---- Reduction operators ----

#define GANGWAY_OPERATOR(name, result)                                                             \
  struct name {                                                                                    \
    template <class T, class U> static __device__ U of(T first, U b) {                             \
      U a = U(first);                                                                              \
      return U(result);                                                                            \
    }                                                                                              \
  }
GANGWAY_OPERATOR(sum, a + b);
GANGWAY_OPERATOR(product, (a) * (b));
// As in fmax and fmin, a NaN gives way to a number.
GANGWAY_OPERATOR(maximum, b > a || a != a ? b : a);
GANGWAY_OPERATOR(minimum, b < a || a != a ? b : a);
GANGWAY_OPERATOR(maximum_or_nan, b > a || b != b ? b : a);
GANGWAY_OPERATOR(minimum_or_nan, b < a || b != b ? b : a);
GANGWAY_OPERATOR(bit_and, (a) & (b));
GANGWAY_OPERATOR(bit_or, a | b);
GANGWAY_OPERATOR(bit_xor, a ^ b);
GANGWAY_OPERATOR(logical_and, a != U() && b != U());
GANGWAY_OPERATOR(logical_or, a != U() || b != U());
#undef GANGWAY_OPERATOR

// The argument only gives the type.
template <class T> __device__ inline T highest(T) {
  if constexpr (!is_integer<T>)
    return T(__int_as_float(0x7f800000));
  else if constexpr (T(-1) > T(0))
    return T(-1);
  else
    return T(((T(1) << (8 * sizeof(T) - 2)) - 1) * 2 + 1);
}

template <class T> __device__ inline T lowest(T) {
  if constexpr (!is_integer<T>)
    return -highest(T());
  else
    return T(-1) > T(0) ? T(0) : T(-highest(T()) - 1);
}

// ---- Reductions ----

template <class T> __device__ __forceinline__ T exchange(unsigned lanes, T value, unsigned flip) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  memcpy(words, &value, sizeof(T));
  for (unsigned &each : words)
    each = __shfl_xor_sync(lanes, each, flip);
  memcpy(&value, words, sizeof(T));
  return value;
}

// Every thread of the group gets the same total, and the order of operations is always the same.
template <class Op, class T> __device__ __forceinline__ T reduce(group threads, T value) {
  const bool is_together = is_warp_together();
  // The lanes of a short row have little else to do, so they test for no step that they skip.
  if (is_together && threads.size < 32) {
#pragma unroll 1
    for (unsigned flip = threads.size / 2; flip > 0; flip /= 2)
      value = Op::of(value, exchange(~0u, value, flip));
    return value;
  }
  if (is_together) {
#pragma unroll
    for (unsigned flip = 16; flip > 0; flip /= 2)
      value = Op::of(value, exchange(~0u, value, flip));
  } else {
#pragma unroll 1
    for (unsigned flip = threads.size < 32 ? threads.size / 2 : 16; flip > 0; flip /= 2)
      value = Op::of(value, exchange(lanes_of(threads), value, flip));
  }
  if (threads.size <= 32)
    return value;

  __shared__ T of_warp[32];
  __syncthreads();
  if (threads.rank % 32 == 0)
    of_warp[threads.rank / 32] = value;
  __syncthreads();
  value = of_warp[0];
#pragma unroll 8
  for (unsigned warp = 1; warp < threads.size / 32; ++warp)
    value = Op::of(value, of_warp[warp]);
  return value;
}

// A reduction over a gang in two halves, so that several can share the barrier between them. Each
// of those has its own `slot`.
template <unsigned slot, class T> __device__ __forceinline__ T *totals_of_warps() {
  __shared__ T of_warp[32];
  return of_warp;
}

template <class Op, unsigned slot, class T> __device__ __forceinline__ void post(T value) {
  group threads = gang();
  unsigned lanes = lanes_of(threads);
  // With no branch here, the steps of several reductions overlap.
#pragma unroll
  for (unsigned flip = 16; flip > 0; flip /= 2) {
    T both = Op::of(value, exchange(lanes, value, flip < threads.size ? flip : 0));
    value = flip < threads.size ? both : value;
  }
  if (threads.rank % 32 == 0)
    totals_of_warps<slot, T>()[threads.rank / 32] = value;
}

// The argument only gives the type.
template <class Op, unsigned slot, class T> __device__ __forceinline__ T collect(T) {
  const T *of_warp = totals_of_warps<slot, T>();
  T total = of_warp[0];
#pragma unroll
  for (unsigned warp = 1; warp < 8; ++warp)
    if (warp < gang_size() / 32)
      total = Op::of(total, of_warp[warp]);
#pragma unroll 1
  for (unsigned warp = 8; warp < gang_size() / 32; ++warp)
    total = Op::of(total, of_warp[warp]);
  return total;
}

// True in the gang that gets here last, which then sees all that the others have stored.
__device__ __forceinline__ bool is_last_gang(gangway_finish finish) {
  __syncthreads();
  if (gang_count() == 1)
    return true;
  bool last = false;
  if (rank_in_gang() == 0) {
    __threadfence();
    last = atomicInc(finish.counter, gang_count() - 1) == gang_count() - 1;
  }
  return __syncthreads_or(last);
}

// Reads past the multiprocessor's own cache, which may hold an older copy of the line.
template <class T> __device__ __forceinline__ T load_from_other_gang(const T *address) {
  using piece = typename word_of<(alignof(T) > 8 ? 8 : alignof(T))>::type;
  piece pieces[sizeof(T) / sizeof(piece)];
  for (unsigned at = 0; at < sizeof(T) / sizeof(piece); ++at)
    pieces[at] = __ldcg(reinterpret_cast<const piece *>(address) + at);
  T value;
  memcpy(&value, pieces, sizeof(T));
  return value;
}

// Folds into `total` every `step`th gang's value from number `first`; they are `stride` bytes
// apart.
template <class Op, class Stored, class T>
__device__ __forceinline__ T over_gangs(const Stored *values, long stride, unsigned first,
                                        unsigned step, T total) {
  const char *bytes = reinterpret_cast<const char *>(values);
#pragma unroll 4
  for (unsigned gang = first; gang < gang_count(); gang += step)
    total = Op::of(
        total, T(load_from_other_gang(reinterpret_cast<const Stored *>(bytes + gang * stride))));
  return total;
}

// A loop that made no update must leave -0.0 and a complex infinity as they are. Adding 0 to the
// one and multiplying the other by 1 would not.
template <class Op, class T> __device__ __forceinline__ bool is_idle(Op, T) { return false; }
template <class T> __device__ __forceinline__ bool is_idle(sum, T total) { return total == T(0); }
template <class T> __device__ __forceinline__ bool is_idle(product, T total) {
  return total == T(1);
}

// The second argument only gives the variable's type.
template <class Op, class Stored, class T>
__device__ __forceinline__ void deliver(gangway_result result, const Stored *, T total) {
  Stored *target = static_cast<Stored *>(result.target);
  Stored before;
  if (result.has_initial)
    memcpy(&before, result.initial, sizeof(Stored));
  else
    before = *target;
  *target = is_idle(Op(), total) ? T(before) : Op::of(before, total);
}

// Tells a host that is spinning that the results are there.
__device__ __forceinline__ void signal(gangway_finish finish) {
  __syncthreads();
  if (rank_in_gang() == 0 && finish.done) {
    __threadfence_system();
    *static_cast<volatile unsigned *>(finish.done) = finish.epoch;
  }
}

// ---- Private histograms: a gang adds to an array's first `count` elements in bins of its own ----

// Neighbouring lanes add to different `copies` of a bin.
template <unsigned copies = 1, class T>
__device__ __forceinline__ void add_to_bin(T *array, T *bins, long count, long position, T value) {
  if ((unsigned long)position < (unsigned long)count)
    atomic_add(bins + position * copies + threadIdx.x % copies, value);
  else
    atomic_add(array + position, value);
}

// The array may be shorter than `count`, but then nothing was added to the bins beyond it.
template <unsigned copies = 1, class T>
__device__ __forceinline__ void add_bins(group threads, T *array, T *bins, long count) {
  for (unsigned bin = threads.rank; bin < count; bin += threads.size) {
    T total = T();
    for (unsigned copy = 0; copy < copies; ++copy)
      total += bins[bin * copies + (bin + copy) % copies];
    if (total != T())
      atomic_add(array + bin, total);
  }
}

// ---- Storage that a group shares, where shared and scratch memory cannot serve ----

class group_memory {
public:
  __device__ __forceinline__ group_memory(group owner, long bytes) : threads(owner) {
    unsigned long address = 0;
    if (threads.rank == 0 && !(address = (unsigned long)malloc(bytes > 0 ? bytes : 1)))
      __assertfail("the device heap is too small for a private array; raise NV_ACC_CUDA_HEAPSIZE",
                   __FILE__, __LINE__, "", 1);
    start = (void *)reduce<bit_or>(threads, address);
    sync(threads);
  }
  group_memory(const group_memory &) = delete;
  __device__ __forceinline__ ~group_memory() {
    sync(threads);
    if (threads.rank == 0)
      free(start);
  }

  group threads;
  void *start;
};

__device__ inline void *start_of(const group_memory &memory) { return memory.start; }

} // namespace gangway
