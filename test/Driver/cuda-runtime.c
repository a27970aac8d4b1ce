// -cuda brings CUDA's headers and its runtime library.
// REQUIRES: nvcc
// RUN: %cc -cuda %s -o %t && %t
// As in nvc, -acc alone finds them.
// RUN: %cc -acc %s -lcudart -o %t && %t
// NOLINTFILE
#include "check.h"
#include <cuda_runtime_api.h>

int main(void) { CHECK(*cudaGetErrorName(cudaSuccess) == 'c'); }
