int sum_of_squares(int n) {
  int sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 1; i <= n; i++)
    sum += i * i;
  return sum;
}
