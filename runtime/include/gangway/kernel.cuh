// The kernel prelude: what all translated CUDA includes. A file that uses long double or complex
// numbers adds their libraries after it. It serves NVRTC, nvcc and, with
// GANGWAY_EMULATED defined, a CPU compiler. Under NVRTC it needs no system header.
#pragma once

#ifdef GANGWAY_EMULATED
#include "emulator/shim.h"
#else
// The user's compiler has already warned about what is unused or out of reach.
#pragma nv_diag_suppress 111, 128, 174, 177, 186, 550
#endif

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#include <stdio.h>
#endif

#include "translated.h"

#include "kernel/atomic.cuh"
#include "kernel/bit_field.cuh"
#include "kernel/buffer.cuh"
#include "kernel/complex.cuh"
#include "kernel/divide.cuh"
#include "kernel/half.cuh"
#include "kernel/image.cuh"
#include "kernel/start.cuh"
#include "kernel/volatile.cuh"

#include "kernel/library.cuh"
#include "kernel/line.cuh"
#include "kernel/parallel.cuh"
#include "kernel/product.cuh"

#ifndef INFINITY
#define INFINITY __builtin_bit_cast(float, 0x7f800000)
#endif
#ifndef NAN
#define NAN __builtin_bit_cast(float, 0x7fc00000)
#endif
