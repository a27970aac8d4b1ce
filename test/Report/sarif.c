// Our diagnostics go through Clang's, so they can be had as SARIF.
// RUN: not %cc -acc -fsyntax-only -fdiagnostics-format=sarif -Wno-sarif-format-unstable %s 2>&1 \
// RUN:   | FileCheck %s
// CHECK: "level":"error"
// CHECK: "startLine":[[@LINE+3]]

void f(void) {
#pragma acc parallel no_such_clause
  {}
}
