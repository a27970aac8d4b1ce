// Each value of -Msafeptr= promises something of one class of pointers, and nothing of the others.
// Each run lists the functions whose loop still needs a test at its launch, or stays in order.
// DEFINE: %{with} = %cc -acc=gpu -gpu=cc90 -Minfo=accel -c %s -o %t.o
// DEFINE: %{doubts} = 2>&1 | grep -E '^[a-z]+:|Testing at launch|not parallelized' | grep -B1 '^ ' | grep '^[a-z]' | tr -d '\n' | grep -x
// RUN: %{with} -Msafeptr=arg %{doubts} locals:statics:globals:mixed:members:
// RUN: %{with} -Msafeptr=local %{doubts} arguments:statics:globals:mixed:members:
// RUN: %{with} -Msafeptr=static -Msafeptr=global %{doubts} arguments:locals:mixed:members:
// RUN: %{with} -Msafeptr=all,noarg,nostatic %{doubts} arguments:statics:mixed:members:
// RUN: %{with} -Msafeptr 2>&1 | not grep -E 'Testing at launch|not parallelized'
// RUN: not %{with} -Msafeptr=locals 2>&1 | grep "unknown value 'locals' in '-Msafeptr'; did you mean 'local'"

#define ADD_ONE(to, from) _Pragma("acc kernels default(present)") for (int i = 0; i < 100; i++) (to)[i] = (from)[i] + 1

struct Pair {
  float *to, *from;
};

float *find(int number);
float *global_to, *global_from;
static float *static_to;

void arguments(float *to, float *from) { ADD_ONE(to, from); }

void locals(void) {
  float *to = find(0), *from = find(1);
  ADD_ONE(to, from);
}

void statics(void) {
  static float *from;
  static_to = find(0), from = find(1);
  ADD_ONE(static_to, from);
}

void globals(void) { ADD_ONE(global_to, global_from); }

void mixed(float *to) {
  float *from = find(0);
  ADD_ONE(to, from);
}

void members(struct Pair *one, struct Pair *other) { ADD_ONE(one->to, other->from); }
