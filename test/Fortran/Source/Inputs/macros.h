#define EACH(i) do i = 1, n
#define SQUARE(x) ((x) * (x))
#define LENGTH 32
#ifdef _OPENACC
#define ON_DEVICE(clauses) !$acc parallel loop clauses
#endif
