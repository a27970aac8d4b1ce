// -cuda brings CUDA's headers and its runtime library.
// REQUIRES: nvcc
// RUN: %cc -cuda %s -o %t && %t
// NOLINTFILE
#include "check.h"
#include <cuda_runtime_api.h>

int main(void) { CHECK(*cudaGetErrorName(cudaSuccess) == 'c'); }
