// Strips of a line: the elements that one thread's loop will meet in its next few trips.
//
//   double x_strip[8];
//   gangway::load_strip<8>(x_strip, &x[at], 1, count, rows);      x[at] ... x[at + count - 1]
//   gangway::turn_strip<8>(x_strip, rows);
//   ...
//   gangway::store_strip<8>(x_strip, &x[at], 1, count, rows);
//
// Where each lane walks along a row of its own, a warp's access would touch 32 rows. So with `rows`
// the lanes fetch each other's strips, neighbouring lanes taking neighbouring elements, and then
// exchange them through shared memory. The exchange is a call of its own, so that the loads of
// several strips can be under way together.
#pragma once

#include "parallel.cuh"

namespace gangway {

// Whether every lane of the caller's warp has an iteration, if the caller has number `iteration` of
// `iterations`, and whether the warp has room in shared memory.
__device__ __forceinline__ bool walks_rows(unsigned long iteration, unsigned long iterations) {
  return gang_size() % 32 == 0 && gang_size() <= 128 && (iteration | 31) < iterations;
}

// A warp's room for one strip of each lane, in a block of up to 128 threads. All strips of a kernel
// share it, and have up to 16 elements of 8 bytes.
__device__ __forceinline__ void *room_of_warp() {
  __shared__ unsigned long room[4][32][17];
  return room[rank_in_gang() / 32];
}

// The lane whose strip the caller helps to move in turn number `turn`.
template <int length> __device__ __forceinline__ unsigned strip_owner(int turn) {
  return turn * (32 / length) + rank_in_gang() % 32 / length;
}

// That lane's value of `own`.
template <int length, class T> __device__ __forceinline__ T *strip_of_owner(T *own, int turn) {
  T *theirs = (T *)__shfl_sync(~0u, (unsigned long)own, strip_owner<length>(turn));
  return theirs;
}

// How many of the `left` trips make the next strip. That of a row ends at a multiple of its size,
// as the first lane has it, so that the later ones move whole sectors of memory.
template <int length, class T>
__device__ __forceinline__ unsigned trips_of_strip(const T *first, long step, unsigned long left,
                                                   bool rows) {
  unsigned most = length;
  if (rows) {
    const unsigned place = __shfl_sync(~0u, unsigned((unsigned long)first / sizeof(T)), 0) % length;
    most = step > 0 ? length - place : place + 1;
  }
  return left < most ? left : most;
}

template <int length, class T>
__device__ __forceinline__ void load_strip(T *strip, const T *first, long step, unsigned count,
                                           bool rows) {
  if (rows) {
    const unsigned place = rank_in_gang() % length;
    __syncwarp(); // The owners may have stored to these elements.
#pragma unroll
    for (int turn = 0; turn < length; ++turn) {
      const T *theirs = strip_of_owner<length>(first, turn);
      strip[turn] = place < count ? theirs[place * step] : T();
    }
  } else if (count == length) {
    // Each load under a test of its own needs one of a thread's seven predicate registers. To free
    // them, ptxas would wait for the first loads before it starts the last.
#pragma unroll
    for (int place = 0; place < length; ++place)
      strip[place] = first[place * step];
  } else {
#pragma unroll
    for (int place = 0; place < length; ++place)
      strip[place] = place < count ? first[place * step] : T();
  }
}

template <int length, class T> __device__ __forceinline__ void turn_strip(T *strip, bool rows) {
  if (!rows)
    return;
  auto *shared = static_cast<T(*)[length + 1]>(room_of_warp());
#pragma unroll
  for (int turn = 0; turn < length; ++turn)
    shared[strip_owner<length>(turn)][rank_in_gang() % length] = strip[turn];
  __syncwarp();
#pragma unroll
  for (int place = 0; place < length; ++place)
    strip[place] = shared[rank_in_gang() % 32][place];
  __syncwarp();
}

template <int length, class T>
__device__ __forceinline__ void store_strip(const T *strip, T *first, long step, unsigned count,
                                            bool rows) {
  if (rows) {
    auto *shared = static_cast<T(*)[length + 1]>(room_of_warp());
    const unsigned place = rank_in_gang() % length;
#pragma unroll
    for (int own = 0; own < length; ++own)
      shared[rank_in_gang() % 32][own] = strip[own];
    __syncwarp();
#pragma unroll
    for (int turn = 0; turn < length; ++turn) {
      T *theirs = strip_of_owner<length>(first, turn);
      if (place < count)
        theirs[place * step] = shared[strip_owner<length>(turn)][place];
    }
    __syncwarp();
  } else if (count == length) {
#pragma unroll
    for (int place = 0; place < length; ++place)
      first[place * step] = strip[place];
  } else {
#pragma unroll
    for (int place = 0; place < length; ++place)
      if (place < count)
        first[place * step] = strip[place];
  }
}

} // namespace gangway
