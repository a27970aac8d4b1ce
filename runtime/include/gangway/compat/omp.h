// Finds omp.h where the OpenMP runtime belongs to another version of LLVM. That version's folder
// cannot go on the include path: Clang's stdatomic.h, for one, would defer to its twin there.
#pragma once

#if __has_include_next(<omp.h>)
#include_next <omp.h>
#elif defined(GANGWAY_OPENMP_HEADER)
#include GANGWAY_OPENMP_HEADER
#elif defined(_OPENMP)
#error "omp.h needs LLVM's OpenMP runtime; install libomp-dev, or conda-forge's llvm-openmp"
#else
// Gangway has these two itself.
#ifdef __cplusplus
extern "C" {
#endif
double omp_get_wtime(void);
double omp_get_wtick(void);
#ifdef __cplusplus
}
#endif
#endif
