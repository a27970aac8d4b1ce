// RUN: %translate -o %t.dir --dump=ir -std=c++20 %s | FileCheck %s --implicit-check-not=function
#include <array>
#include <span>
#include <vector>

// CHECK-LABEL: over_array
// CHECK:      for (double *[[P:.*]] = &a._M_elems[0]; [[P]] != {{.*}}; ++[[P]]) {
// CHECK-NEXT:   *[[P]] *= 2.0;
void over_array(std::array<double, 8> &a) {
#pragma acc parallel loop
  for (double &x : a)
    x *= 2;
}

// CHECK-LABEL: over_span
// CHECK:      for (double *[[P:.*]] = s._M_ptr; [[P]] != s._M_ptr + s._M_extent._M_extent_value; ++[[P]]) {
// CHECK-NEXT:   *[[P]] = 1.0;
void over_span(std::span<double> s) {
#pragma acc parallel loop
  for (double &x : s)
    x = 1;
}

// CHECK-LABEL: over_vector
// CHECK:      for (float *it = v._M_impl._M_start; it != v._M_impl._M_finish; it++) {
// CHECK-NEXT:   *it = 0.0f;
// CHECK:      for (float *it = v._M_impl._M_start + 1; it < v._M_impl._M_finish; it += 2) {
void over_vector(std::vector<float> &v) {
#pragma acc parallel loop
  for (auto it = v.begin(); it != v.end(); it++)
    *it = 0;
#pragma acc parallel loop
  for (auto it = v.begin() + 1; it < v.end(); it += 2)
    *it = 1;
}

// CHECK-LABEL: backwards
// CHECK:      for (int *it = {{.*}}; it != s._M_ptr; --it) {
// CHECK-NEXT:   *(it - 1) = 0;
// CHECK:      for (int *it = s._M_ptr; it <= {{[^|]*}}; ++it) {
// CHECK:      for (int *it = {{.*}}; it > s._M_ptr; --it) {
void backwards(std::span<int> s) {
#pragma acc parallel loop
  for (auto it = s.rbegin(); it != s.rend(); ++it)
    *it = 0;
#pragma acc parallel loop
  for (auto it = s.begin(); it <= s.end() - 2; ++it)
    *it = 1;
#pragma acc parallel loop
  for (auto it = s.end() - 1; it > s.begin(); --it)
    *it = 2;
}
