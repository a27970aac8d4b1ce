// RUN: %cc -acc=emulate %s -o %t
// RUN: not %t 2>&1 | %expect-findings --check-prefixes=CHECK,FAR
// RUN: not %t pointer 2>&1 | %expect-findings --check-prefixes=CHECK,POINTER
static double a[4000], grid[8][8];

static void before_the_start(void) {
  // CHECK: section.c:[[@LINE+4]]: error: kernel before_the_start_{{[0-9]+}}_gpu reads outside the section 'a[1:9]': at byte -8 of it, which has 72 bytes
  // CHECK: section.c:[[@LINE+1]]: note: widen the section in this data clause
#pragma acc parallel loop copyin(a[1:9]) copy(grid)
  for (int i = 1; i < 8; i++)
    grid[0][i] = a[i - 1];
}

static void between_rows(void) {
  // CHECK: section.c:[[@LINE+4]]: error: {{.*}} writes outside the section 'grid[0:8][0:4]': at byte {{[0-9]+}} of it, between its rows
  // CHECK: section.c:[[@LINE+1]]: note: widen the section
#pragma acc parallel loop copy(grid[0:8][0:4])
  for (int i = 0; i < 7; i++)
    grid[i][4] = 1;
}

// These two would fault on a GPU, and stop the program.

static void far_past_the_end(int count) {
  // FAR: section.c:[[@LINE+4]]: error: {{.*}} writes outside the section 'a[0:10]': at byte 24000 of it, which has 80 bytes
  // FAR: section.c:[[@LINE+2]]: note: widen the section
  // FAR: error: {{.*}} outside device memory
#pragma acc serial copy(a[0:10], grid)
  a[count] = grid[0][0];
}

static void member_left_out(void) {
  struct Node {
    long count;
    struct Node *next;
  } last = {0}, list = {10, &last};
  // POINTER: section.c:[[@LINE+8]]: error: {{.*}} follows the pointer at byte 8 of 'list', which holds a host address, outside every section
  // POINTER: section.c:[[@LINE+4]]: note: this copies the pointer alone
  // POINTER: error: {{.*}} outside device memory
  // POINTER: note: the kernel used 'list.next'
  // POINTER: note: member_left_out_{{.*}} goes through pointers that it loads from memory: 'node->next'
#pragma acc enter data copyin(list)
#pragma acc serial present(list)
  for (struct Node *node = &list; node; node = node->next)
    node->count = 1;
}

int main(int argc, char **argv) {
  before_the_start();
  between_rows();
  if (argc > 1)
    member_left_out();
  far_past_the_end(3000);
}
