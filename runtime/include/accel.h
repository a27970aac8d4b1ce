/* The name under which PGI's compilers offered the OpenACC runtime library. */
#include <openacc.h>
