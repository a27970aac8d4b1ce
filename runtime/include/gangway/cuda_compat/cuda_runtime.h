/* CUDA lets only nvcc pass a `__device__` variable itself to these functions. The compiler makes
 * their names macros in a file that has such a variable; see api/CudaSymbols.cpp. */
#include_next <cuda_runtime.h>

#if defined(__cplusplus) && defined(cudaMemcpyToSymbol) && !defined(GANGWAY_CUDA_RUNTIME_H)
#define GANGWAY_CUDA_RUNTIME_H

template <class T>
cudaError_t cudaMemcpyToSymbol(T &symbol, const void *from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, T &symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind);
}

template <class T> cudaError_t cudaGetSymbolAddress(void **address, T &symbol) {
  return cudaGetSymbolAddress(address, (const void *)&symbol);
}
#endif
