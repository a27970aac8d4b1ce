/* NOLINTFILE: what gangway-translate 0.1 wrote. It must keep building, so never update it. */
#undef _OPENACC
#define _OPENACC 202506
#undef GANGWAY_OPENMP_HEADER
#define GANGWAY_OPENMP_HEADER "/usr/lib/llvm-22/lib/clang/22/include/omp.h"
#include <gangway/host.h>
static void *gangway_main_8(const gangway_word *gangway_in);
static int gangway_main_10(const gangway_word *gangway_in);
static int gangway_main_20(const gangway_word *gangway_in);
#line 1 "sums.c"
#include <openacc.h>

enum { N = 300, BINS = 7 };
static int cells[N][N], bins[BINS];

int main(void) {
  long total = 0;
/* #pragma acc data create(cells) copy(bins) */
  {
    void *gangway_main_8_handle __attribute__((__cleanup__(gangway_data_end))) = 0;
    const gangway_word gangway_in[] = {
        (gangway_word)(&cells), (gangway_word)(sizeof(cells)),
        (gangway_word)(&bins), (gangway_word)(sizeof(bins))};
    gangway_main_8_handle = gangway_main_8(gangway_in);
#line 9
  {
/* #pragma acc parallel loop gang worker async(1) */
    {
      const gangway_word gangway_in[] = {
          (gangway_word)1, (gangway_word)(&cells), (gangway_word)(&bins)};
      if (!gangway_main_10(gangway_in)) {
#line 11
    for (int j = 0; j < N; j++) {
      int row = 0;
/* #pragma acc loop vector reduction(+:row) */
      for (int i = 0; i < N; i++)
        row += cells[j][i] = 1;
/* #pragma acc atomic */
      bins[j % BINS] += row;
    } } }
    acc_wait(1);
/* #pragma acc parallel loop reduction(+:total) */
    {
      const gangway_word gangway_in[] = {
          (gangway_word)(&total), (gangway_word)(&cells)};
      if (!gangway_main_20(gangway_in)) {
#line 21
    for (int j = 0; j < N; j++)
      total += cells[j][j]; } }
  } }
  return total != N || bins[0] != 43 * N;
}


/* Gangway generated the rest of this file. */
GANGWAY_EXTERN const gangway_image gangway_image_sums_ca3730afbcef99da __attribute__((__visibility__("hidden")));
static gangway_module gangway_this_module = {
    GANGWAY_ABI_VERSION, GANGWAY_TARGET_GPU | GANGWAY_TARGET_HOST, "sums.c",
    &gangway_image_sums_ca3730afbcef99da, 0, 0, 0};

__attribute__((__constructor__(102))) static void gangway_load_module(void) {
  gangway_register_module(&gangway_this_module);
}

__attribute__((__destructor__(102))) static void gangway_unload_module(void) {
  gangway_unregister_module(&gangway_this_module);
}

static void *gangway_main_8(const gangway_word *gangway_in) {
  static gangway_site gangway_here = {
      &gangway_this_module, "sums.c", "main", 8, GANGWAY_DATA, 0};
  gangway_item gangway_items[] = {
      {"cells", GANGWAY_CREATE, 0,
       (void *)gangway_in[0], 0, (gangway_size)gangway_in[1], 0, 0, 0, 0, 0, 0, 0},
      {"bins", GANGWAY_COPY, 0,
       (void *)gangway_in[2], 0, (gangway_size)gangway_in[3], 0, 0, 0, 0, 0, 0, 0},
  };
  return gangway_data_begin(&gangway_here, gangway_items, 2, 0);
}

static int gangway_main_10(const gangway_word *gangway_in) {
  gangway_region gangway_compute;
  static gangway_site gangway_here = {
      &gangway_this_module, "sums.c", "main", 10, GANGWAY_PARALLEL, 0};
  gangway_item gangway_items[] = {
      {"cells[:]", GANGWAY_COPY, GANGWAY_IMPLICIT,
       (void *)((void *)gangway_in[1]), 0, (gangway_size)((gangway_size)360000), 0, 0, 0, 0, 0, 0, 0},
      {"bins[:]", GANGWAY_COPY, GANGWAY_IMPLICIT,
       (void *)((void *)gangway_in[2]), 0, (gangway_size)((gangway_size)28), 0, 0, 0, 0, 0, 0, 0},
  };
  const gangway_queues gangway_order = {gangway_in[0], 0, 0, 0, 0};
  if (!gangway_region_begin(&gangway_compute, &gangway_here, gangway_items, 2, &gangway_order))
    return 0;
  {
    static gangway_kernel gangway_code = {"main_10_gpu", 0, 0};
    const gangway_work gangway_loops[] = {{(gangway_size)300, 0, GANGWAY_EACH_WORKER, 0}};
    const gangway_wish gangway_plan = {
        GANGWAY_BLOCK_ROWS, GANGWAY_ONE_WAVE | GANGWAY_WORKERS_SYNC, 128, 128, 32,
        (gangway_word)0, (gangway_word)0, {0, 0, 0}, (gangway_size)300,
        {0, 0, 0}, 1, gangway_loops};
    const gangway_shape gangway_launch_shape =
        gangway_choose_shape(&gangway_compute, &gangway_here, &gangway_code, &gangway_plan);
    void *gangway_arguments[] = {&gangway_items[0].device, &gangway_items[1].device};
    static const unsigned gangway_sizes[] = {sizeof(void *), sizeof(void *)};
    gangway_launch(&gangway_compute, &gangway_code, &gangway_launch_shape, gangway_arguments, gangway_sizes, 2);
  }
  gangway_region_end(&gangway_compute);
  return 1;
}

static int gangway_main_20(const gangway_word *gangway_in) {
  gangway_region gangway_compute;
  static gangway_site gangway_here = {
      &gangway_this_module, "sums.c", "main", 20, GANGWAY_PARALLEL, 0};
  gangway_item gangway_items[] = {
      {"total", GANGWAY_COPY, GANGWAY_IMPLICIT | GANGWAY_RESULT,
       (void *)((void *)gangway_in[0]), 0, (gangway_size)((gangway_size)8), 0, 0, 0, 0, 0, 0, 0},
      {"cells[:]", GANGWAY_COPYIN, GANGWAY_IMPLICIT,
       (void *)((void *)gangway_in[1]), 0, (gangway_size)((gangway_size)360000), 0, 0, 0, 0, 0, 0, 0},
  };
  if (!gangway_region_begin(&gangway_compute, &gangway_here, gangway_items, 2, 0))
    return 0;
  gangway_result gangway_value0 = gangway_region_result(&gangway_compute, 0);
  {
    static gangway_kernel gangway_code = {"main_20_gpu", 0, 0};
    const gangway_work gangway_loops[] = {{(gangway_size)300, 0, GANGWAY_EACH_THREAD, 0}};
    const gangway_wish gangway_plan = {
        GANGWAY_BLOCK_FLAT, GANGWAY_ONE_WAVE, 256, 256, 32,
        (gangway_word)0, (gangway_word)0, {0, 0, 0}, 0,
        {0 + gangway_positive((gangway_word)8), 0, 0}, 1, gangway_loops};
    const gangway_shape gangway_launch_shape =
        gangway_choose_shape(&gangway_compute, &gangway_here, &gangway_code, &gangway_plan);
    void *gangway_argument2 = gangway_scratch_for(&gangway_compute, &gangway_launch_shape, GANGWAY_EACH_GANG, gangway_positive((gangway_word)8));
    gangway_finish gangway_argument3 = gangway_region_finish(&gangway_compute);
    void *gangway_arguments[] = {&gangway_value0, &gangway_items[1].device, &gangway_argument2, &gangway_argument3};
    static const unsigned gangway_sizes[] = {sizeof gangway_value0, sizeof(void *), sizeof gangway_argument2, sizeof gangway_argument3};
    gangway_launch(&gangway_compute, &gangway_code, &gangway_launch_shape, gangway_arguments, gangway_sizes, 4);
  }
  gangway_region_end(&gangway_compute);
  return 1;
}
