// The two references make the region keep its variables in memory, and `keys` among them. The kernel
// then faults at the host's address, which is traced to the variable all the same.
// RUN: %check-fails %s 2>&1 | FileCheck %s
// CHECK: note: the kernel {{.*}}used 'keys', whose data is not present on the device

static void tally(const int *keys, const int *order, int n, int &total, int &same) {
  int *running = &same;
#pragma acc kernels copyin(order[0:n])
  {
    auto add = [&](int i) {
      if (order[i] > 0)
        *running += keys[order[i]];
    };
    for (int i = 0; i < n; i++) {
      add(i);
      total *= 2;
    }
  }
}

int main() {
  int *keys = new int[4](), order[4] = {1, 2, 3, 1}, total = 0;
  tally(keys, order, 4, total, total);
}
