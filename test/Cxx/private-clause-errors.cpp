// RUN: %verify %s
struct Buffer {
  int *data;
  explicit Buffer(int size);
  ~Buffer();
};

void run(int *a, int **rows, Buffer &buffer) {
  // expected-error@+1 {{'buffer' has a destructor, so it can be private only as a whole variable with a default constructor}}
#pragma acc parallel loop private(buffer)
  for (int i = 0; i < 4; i++)
    buffer.data = a;
  // expected-error@+1 {{its rows are not contiguous}}
#pragma acc parallel loop private(rows[0 : 2][0 : 2])
  for (int i = 0; i < 4; i++)
    rows[0][0] = i;
}
