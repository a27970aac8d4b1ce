// Thrust and libcu++ choose their pragmas and built-in traits by what this header finds. Those must
// be Clang's, even where Gangway is called nvc++ and defines __NVCOMPILER.
#pragma push_macro("__NVCOMPILER")
#undef __NVCOMPILER
#include_next <cuda/std/__cccl/compiler.h>
#pragma pop_macro("__NVCOMPILER")
