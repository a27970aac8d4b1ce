/* PGI's compilers needed this for math functions in device code; Gangway needs only <math.h>. */
#include <math.h>
