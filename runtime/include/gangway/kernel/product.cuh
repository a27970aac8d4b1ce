// The innermost step of a matrix product. A gang of 256 threads holds one tile of the result in
// registers, and adds to it the product of two strips in shared memory:
//
//   sums[e] += left[k][product_row(sums, e)] * right[k][product_column(sums, e)]    for each k in
//   turn
//
// A tile of floats has 128 x 128 elements, and one of doubles 128 x 64. Doubles go through the
// matrix instructions, which round as a chain of fused multiply-adds does. Plan/Model/Target.h has
// the same sizes.
#pragma once

namespace gangway {

// Where element `e` of the calling thread's sums lies in the tile. Each warp has 32 rows and half
// of the columns. A thread's floats are neighbours in fours, and its doubles lie as `mma` wants
// them.
template <class T> __device__ __forceinline__ unsigned product_row(const T *, int e) {
  const unsigned lane = threadIdx.x % 32, first = threadIdx.x / 64 * 32;
  return sizeof(T) == 4 ? first + lane / 8 * 4 + e / 32 * 16 + e / 8 % 4
                        : first + lane / 4 + e / 8 * 8;
}

template <class T> __device__ __forceinline__ unsigned product_column(const T *, int e) {
  const unsigned lane = threadIdx.x % 32, half = threadIdx.x / 32 % 2;
  return sizeof(T) == 4 ? half * 64 + lane % 8 * 4 + e % 8 / 4 * 32 + e % 4
                        : half * 32 + lane % 4 * 2 + e % 8 / 2 * 8 + e % 2;
}

// Notes the rows and columns of a tile in which some iteration makes a sum, as only their factors
// may be loaded. `reached` has a bit for each of the thread's sums, and `needs` is eight words of
// shared memory. Returns whether there is any.
template <class T>
__device__ __forceinline__ bool find_needs(const T *sums, unsigned *needs, unsigned long reached) {
  const auto note = [&](unsigned place) { atomicOr(&needs[place / 32], 1u << place % 32); };
  __syncthreads();
  if (threadIdx.x < 8)
    needs[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll
  for (int part = 0; part < 8; ++part) {
    if (reached >> part * 8 & 0xff)
      note(product_row(sums, part * 8));
    if (reached >> part & 0x0101010101010101)
      note(128 + product_column(sums, part));
  }
  return __syncthreads_or(reached != 0);
}

// `place` is the number of a row, or 128 more than that of a column.
__device__ __forceinline__ bool is_needed(const unsigned *needs, unsigned place) {
  return needs[place / 32] >> place % 32 & 1;
}

template <int depth, class T, int rows, int columns>
__device__ __forceinline__ void multiply_in_turn(T *sums, const T (*left)[rows],
                                                 const T (*right)[columns]) {
#pragma unroll
  for (int k = 0; k < depth; ++k) {
#pragma unroll
    for (int e = 0; e < 256 / int(sizeof(T)); ++e)
      sums[e] += left[k][product_row(sums, e)] * right[k][product_column(sums, e)];
  }
}

template <int depth, int rows, int columns>
__device__ __forceinline__ void multiply_strips(float *sums, const float (*left)[rows],
                                                const float (*right)[columns]) {
  multiply_in_turn<depth>(sums, left, right);
}

// `top` and `bottom` are two columns of one row each, eight rows apart.
__device__ __forceinline__ void multiply_fragments(double *top, double *bottom, const double *left,
                                                   double right) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
      "{%0,%1,%2,%3};"
      : "+d"(top[0]), "+d"(top[1]), "+d"(bottom[0]), "+d"(bottom[1])
      : "d"(left[0]), "d"(left[1]), "d"(right));
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%4}, {%6}, {%0,%1};\n\t"
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2,%3}, {%5}, {%6}, {%2,%3};"
      : "+d"(top[0]), "+d"(top[1]), "+d"(bottom[0]), "+d"(bottom[1])
      : "d"(left[0]), "d"(left[1]), "d"(right));
#endif
}

template <int depth, int rows, int columns>
__device__ __forceinline__ void multiply_strips(double *sums, const double (*left)[rows],
                                                const double (*right)[columns]) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  const unsigned lane = threadIdx.x % 32, column = threadIdx.x / 32 % 2 * 32 + lane / 4;
#pragma unroll
  for (int k = 0; k < depth; k += 4) {
    double own_left[4], own_right[4];
#pragma unroll
    for (int part = 0; part < 4; ++part) {
      own_left[part] = left[k + lane % 4][product_row(sums, part * 8)];
      own_right[part] = right[k + lane % 4][column + part * 8];
    }
#pragma unroll
    for (int part = 0; part < 8; ++part) {
      double *top = sums + part / 4 * 16 + part % 4 * 2;
      multiply_fragments(top, top + 8, own_left + part / 4 * 2, own_right[part % 4]);
    }
  }
#else
  multiply_in_turn<depth>(sums, left, right);
#endif
}

} // namespace gangway
