// Clang precompiles a header without its directives, so the compiler reads the header itself.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %S/Inputs/scale.c scale.h
// RUN: %cc -acc=emulate scale.h -o scale.h.pch
// RUN: %cc -acc=emulate -include scale.h %s -o probed && ./probed | FileCheck %s
// RUN: %cc -acc=emulate -include-pch scale.h.pch %s -o named && ./named | FileCheck %s
// CHECK: 42 on the device
