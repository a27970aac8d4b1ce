/* Older versions of glibc define C11's CMPLX macros only for GCC. The driver puts this folder ahead
 * of the system's. */
#include_next <complex.h>

#if !defined(__cplusplus) && !defined(CMPLX) && defined(__USE_ISOC11)
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
#endif
