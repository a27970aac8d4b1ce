static void NAME(TYPE *a) {
#pragma acc serial copy(a[0 : 1])
  a[0] += sizeof(TYPE);
}
#undef NAME
#undef TYPE
