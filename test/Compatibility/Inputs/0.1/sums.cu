/* NOLINTFILE: what gangway-translate 0.1 wrote. It must keep building, so never update it. */
// The device code of sums.c, written by Gangway.

#include <gangway/kernel.cuh>

namespace file_sums_ca3730afbcef99da {

// #pragma acc parallel loop gang worker async(1)
GANGWAY_LISTED __global__ void __launch_bounds__(128) main_10_gpu(int (*cells)[300], int *bins) {
  __shared__ int bins_of_gang[7];
  for (long element = gangway::rank_in_gang(); element < 7; element += gangway::gang_size()) {
    bins_of_gang[element] = 0;
  }
  // #pragma acc parallel loop gang worker async(1)
  // Schedule: gang, worker, because its directive says so.
  __syncthreads();
  for (unsigned iteration = blockIdx.x * blockDim.y + threadIdx.y; iteration < 300;
      iteration += gridDim.x * blockDim.y) {
    int j = iteration;
    int row = 0;
    // #pragma acc loop vector reduction(+:row)
    // Schedule: vector, because its directive says so.
    int row_2 = 0;
    for (unsigned iteration_2 = threadIdx.x; iteration_2 < 300; iteration_2 += blockDim.x) {
      int i = iteration_2;
      row_2 += cells[j][i] = 1;
    }
    {
      int total = gangway::reduce<gangway::sum>(gangway::worker(), row_2);
      row += total;
    }
    if (threadIdx.x == 0) {
      gangway::add_to_bin(*(int (*)[7])bins, bins_of_gang, 7L, (long)(j % 7), row);
    }
    gangway::sync(gangway::worker());
  }
  __syncthreads();
  gangway::add_bins(gangway::gang(), *(int (*)[7])bins, bins_of_gang, 7L);
  __syncthreads();
}

// #pragma acc parallel loop reduction(+:total)
GANGWAY_LISTED __global__ void __launch_bounds__(256) main_20_gpu(gangway_result total_result,
    const int (*__restrict__ cells)[300], long *total_partials, gangway_finish finish) {
  long total = 0;
  // #pragma acc parallel loop reduction(+:total)
  // Schedule: gang, vector(256), because neighbouring lanes take neighbouring values of 'j', which
  // costs the fewest memory transactions.
  for (unsigned iteration = blockIdx.x * blockDim.x + threadIdx.x; iteration < 300;
      iteration += gridDim.x * blockDim.x) {
    int j = iteration;
    total += cells[j][j];
  }
  // Each gang stores its totals, and the last one to finish combines them.
  {
    long total_2 = gangway::reduce<gangway::sum>(gangway::gang(), total);
    if (threadIdx.x == 0) {
      total_partials[gangway::gang_number()] = total_2;
    }
  }
  if (gangway::is_last_gang(finish)) {
    long total_part = gangway::over_gangs<gangway::sum>(total_partials, 8L, threadIdx.x, blockDim.x,
        0L);
    {
      long total_2 = gangway::reduce<gangway::sum>(gangway::gang(), total_part);
      if (threadIdx.x == 0) {
        gangway::deliver<gangway::sum>(total_result, total_partials, total_2);
      }
    }
    gangway::signal(finish);
  }
}

GANGWAY_IMAGE(gangway_image_sums_ca3730afbcef99da, GANGWAY_KERNEL(main_10_gpu),
    GANGWAY_KERNEL(main_20_gpu))

} // namespace file_sums_ca3730afbcef99da
