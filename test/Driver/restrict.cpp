// NOLINTFILE
// RUN: %cxx -acc=host --restrict --c++14 -fsyntax-only %s
static_assert(__cplusplus == 201402L, "--c++14");

void copy(float *restrict to, const float *restrict from) { *to = *from; }
