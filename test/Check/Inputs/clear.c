// Stands for a library that Gangway did not compile.
void clear(int *values, int count) {
  for (int i = 0; i < count; i++)
    values[i] = 0;
}
