// cuBLAS and cuFFT work on OpenACC's data, and in its queues.
// REQUIRES: cuda-libraries
// RUN: %check-on-gpu %s -cudalib=cublas,cufft
// NOLINTFILE
#include "check.h"
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cufft.h>
#include <openacc.h>

enum { N = 1 << 16 };
static float x[N], y[N];
static cufftComplex wave[N];

static void blas_in_a_queue(void) {
  cublasHandle_t blas;
  const float two = 2;
  CHECK_EQ(cublasCreate(&blas), CUBLAS_STATUS_SUCCESS);
  cublasSetStream(blas, acc_get_cuda_stream(1));
#pragma acc data create(x) copyout(y) async(1)
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < N; i++)
      x[i] = y[i] = i;
#pragma acc host_data use_device(x, y)
    CHECK_EQ(cublasSaxpy(blas, N, &two, x, 1, y, 1), CUBLAS_STATUS_SUCCESS);
  }
#pragma acc wait(1)
  for (int i = 0; i < N; i++)
    CHECK_EQ(y[i], 3 * i);
  cublasDestroy(blas);
}

static void fft_in_the_programs_stream(void) {
  cudaStream_t stream;
  cufftHandle plan;
  cufftComplex *signal;
  CHECK_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  CHECK_EQ(cudaMalloc((void **)&signal, sizeof wave), cudaSuccess);
  CHECK_EQ(cufftPlan1d(&plan, N, CUFFT_C2C, 1), CUFFT_SUCCESS);
  cufftSetStream(plan, stream);
  acc_set_cuda_stream(2, stream);
#pragma acc parallel loop deviceptr(signal) async(2)
  for (int i = 0; i < N; i++)
    signal[i] = (cufftComplex){i == 0 ? 5 : 0, 0};
  CHECK_EQ(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD), CUFFT_SUCCESS);
#pragma acc parallel loop deviceptr(signal) copyout(wave) async(2)
  for (int i = 0; i < N; i++)
    wave[i] = signal[i];
#pragma acc wait(2)
  // An impulse has a flat spectrum.
  for (int i = 0; i < N; i++)
    CHECK_EQ(wave[i].x, 5);
  cufftDestroy(plan);
}

int main(void) {
  blas_in_a_queue();
  fft_in_the_programs_stream();
}
