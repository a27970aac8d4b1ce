// Helpers for the hand-written CUDA versions.
#pragma once
#include "../harness.h"

#include <initializer_list>

#define CHECK(call)                                                                                \
  do {                                                                                             \
    if (cudaError_t e = (call)) {                                                                  \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(e));                   \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)

template <class T> T *device_array(size_t n) {
  T *d;
  CHECK(cudaMalloc(&d, n * sizeof(T)));
  CHECK(cudaMemset(d, 0, n * sizeof(T)));
  return d;
}

template <class T> T *upload(const T *host, size_t n) {
  T *d = device_array<T>(n);
  CHECK(cudaMemcpy(d, host, n * sizeof(T), cudaMemcpyHostToDevice));
  return d;
}

template <class T> T *download(const T *d, size_t n) {
  T *host = (T *)malloc(n * sizeof(T));
  CHECK(cudaMemcpy(host, d, n * sizeof(T), cudaMemcpyDeviceToHost));
  return host;
}

constexpr int blocks_for(int items, int per_block) { return (items + per_block - 1) / per_block; }

inline void finish() {
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(0));
}

// Records what `launch` puts on a stream, for cudaGraphLaunch.
template <class Launch> cudaGraphExec_t capture(Launch launch) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  launch(stream);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&ready, graph));
  return ready;
}

struct Add {
  __device__ double operator()(double a, double b) const { return a + b; }
};
struct Max {
  __device__ double operator()(double a, double b) const { return fmax(a, b); }
};

// A one-launch reduction of N values (identity 0): the last block to finish combines the
// partials and writes them to mapped host memory, where the host spins on an epoch.
template <int N> struct Reduction {
  struct Result {
    double value[N];
    unsigned epoch;
  };
  double *partials;
  unsigned *done;
  volatile Result *result;
  unsigned epoch = 0;

  explicit Reduction(int blocks)
      : partials(device_array<double>(size_t(blocks) * N)), done(device_array<unsigned>(1)) {
    CHECK(cudaHostAlloc((void **)&result, sizeof(Result), cudaHostAllocMapped));
    result->epoch = 0;
  }
  Reduction next() {
    ++epoch;
    return *this;
  }
  const volatile double *await() const {
    for (unsigned spins = 1; result->epoch != epoch; spins++)
      if (spins % (1u << 24) == 0)
        finish();
    return result->value;
  }

  template <class Op> __device__ static void across_block(double (&v)[N], Op op) {
    __shared__ double warps[N][32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    for (int k = 0; k < N; k++) {
      for (int o = 16; o; o /= 2)
        v[k] = op(v[k], __shfl_down_sync(~0u, v[k], o));
      if (lane == 0)
        warps[k][warp] = v[k];
    }
    __syncthreads();
    if (warp == 0)
      for (int k = 0; k < N; k++) {
        v[k] = lane < blockDim.x / 32 ? warps[k][lane] : 0;
        for (int o = 16; o; o /= 2)
          v[k] = op(v[k], __shfl_down_sync(~0u, v[k], o));
      }
  }

  template <class Op> __device__ void combine(double (&v)[N], Op op) const {
    __shared__ bool last;
    unsigned blocks = gridDim.x * gridDim.y, block = blockIdx.y * gridDim.x + blockIdx.x;
    across_block(v, op);
    if (threadIdx.x == 0) {
      for (int k = 0; k < N; k++)
        partials[k * blocks + block] = v[k];
      __threadfence();
      last = atomicInc(done, blocks - 1) == blocks - 1;
    }
    __syncthreads();
    if (!last)
      return;
    for (int k = 0; k < N; k++) {
      v[k] = 0;
      for (unsigned b = threadIdx.x; b < blocks; b += blockDim.x)
        v[k] = op(v[k], __ldcg(partials + k * blocks + b));
    }
    across_block(v, op);
    if (threadIdx.x == 0) {
      for (int k = 0; k < N; k++)
        result->value[k] = v[k];
      __threadfence_system();
      result->epoch = epoch;
    }
  }
};
