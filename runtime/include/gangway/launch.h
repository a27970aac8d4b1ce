/* Chooses the grid and block of a launch from what the compiler planned and the trip counts that
 * the launcher found. Kernels are right for any shape that this gives; it only decides their speed.
 *
 * It is compiled into each translated file, so it is no part of the runtime's ABI.
 */
#ifndef GANGWAY_LAUNCH_H
#define GANGWAY_LAUNCH_H

#include "abi.h"

#define GANGWAY_HELPER static __inline__ __attribute__((__unused__))

enum gangway_block_form { GANGWAY_BLOCK_SINGLE, GANGWAY_BLOCK_FLAT, GANGWAY_BLOCK_ROWS };
enum gangway_owner { GANGWAY_EACH_GANG, GANGWAY_EACH_WORKER, GANGWAY_EACH_THREAD };
enum gangway_wish_flags {
  GANGWAY_ONE_WAVE = 1,    /* No more gangs than the device holds at once. */
  GANGWAY_WORKERS_SYNC = 2 /* Workers have barriers and reductions of their own. */
};

/* A gang loop. */
typedef struct gangway_work {
  gangway_size trips;   /* 0 if not known. */
  gangway_size batches; /* How many batches those make; 0 if it has none. */
  unsigned owner;       /* What runs one iteration. */
  unsigned dimension;   /* From 0. */
} gangway_work;

typedef struct gangway_wish {
  unsigned form, flags;
  unsigned threads;     /* In a block, where no clause says. */
  unsigned max_threads; /* The kernel's launch bound, or 0. */
  unsigned max_workers;
  gangway_word lanes, workers, gangs[3]; /* From clauses; 0 where there is none. */
  gangway_size lane_trips;               /* Of a typical inner vector loop; 0 if not known. */
  gangway_size scratch[3];               /* Bytes for each gang, worker and thread. */
  unsigned work_count;
  const gangway_work *work;
} gangway_wish;

GANGWAY_HELPER gangway_size gangway_least(gangway_size a, gangway_size b) { return a < b ? a : b; }
GANGWAY_HELPER gangway_size gangway_most(gangway_size a, gangway_size b) { return a > b ? a : b; }
GANGWAY_HELPER gangway_size gangway_positive(gangway_word a) { return a > 0 ? (gangway_size)a : 0; }

GANGWAY_HELPER unsigned gangway_power_of_two(gangway_size at_least) {
  unsigned power = 1;
  while (power < at_least && power < 1024)
    power *= 2;
  return power;
}

/* Lanes for rows of the given length: each lane gets a few iterations, since adding up across
 * lanes costs as much as several. Long rows get a block each, and sooner if they are few. */
GANGWAY_HELPER unsigned gangway_lanes_for_rows(const gangway_wish *wish) {
  int takes_workers = wish->work_count && wish->work[0].owner == GANGWAY_EACH_WORKER;
  gangway_size rows = takes_workers ? wish->work[0].trips : 0;
  if (takes_workers && wish->lane_trips >= 4096)
    return wish->threads;
  if (rows != 0 && rows < (wish->lane_trips >= 512 ? 8192 : wish->lane_trips ? 0 : 2048))
    return wish->threads;
  if (wish->lane_trips == 0)
    return 32;
  return (unsigned)gangway_least(32, gangway_most(4, gangway_power_of_two(wish->lane_trips / 6)));
}

/* More lanes for rows that are very long, or long and too few to fill the device. */
GANGWAY_HELPER unsigned gangway_widen(const gangway_wish *wish, unsigned lanes) {
  gangway_size rows = wish->work_count ? wish->work[0].trips : 0;
  while (lanes < wish->max_threads &&
         wish->lane_trips >= (gangway_size)lanes * (rows != 0 && rows * lanes < 1 << 17 ? 8 : 128))
    lanes *= 2;
  return lanes;
}

GANGWAY_HELPER void gangway_choose_block(const gangway_wish *wish, unsigned limit,
                                         gangway_shape *shape) {
  unsigned lanes = wish->threads, workers = (unsigned)gangway_least(wish->workers, 1024);
  if (wish->lanes)
    lanes = wish->lanes < 32 ? gangway_power_of_two(wish->lanes)
                             : (unsigned)gangway_least(wish->lanes + 31, 1024) / 32 * 32;
  else if (workers)
    lanes = 32;
  else if (wish->form == GANGWAY_BLOCK_ROWS)
    lanes = gangway_lanes_for_rows(wish);
  else if (wish->lane_trips)
    lanes = (unsigned)gangway_least(lanes, (wish->lane_trips + 31) / 32 * 32);

  if (!wish->lanes && !workers && lanes == wish->threads)
    lanes = gangway_widen(wish, lanes);

  if (workers > 1 && lanes > 32 && (wish->flags & GANGWAY_WORKERS_SYNC))
    lanes = 32;
  if (!workers)
    workers = wish->form == GANGWAY_BLOCK_ROWS && lanes <= 32 ? wish->threads / lanes : 1;
  lanes = (unsigned)gangway_least(lanes, limit);
  if (lanes < 32)
    workers = gangway_power_of_two(workers);
  workers = (unsigned)gangway_least(gangway_least(workers, wish->max_workers), limit / lanes);
  shape->lanes = lanes;
  shape->workers = workers ? workers : 1;
}

/* How many gangs, workers or threads a gang has. */
GANGWAY_HELPER gangway_size gangway_owners(const gangway_shape *shape, unsigned owner) {
  return owner == GANGWAY_EACH_GANG     ? 1
         : owner == GANGWAY_EACH_WORKER ? shape->workers
                                        : shape->workers * shape->lanes;
}

GANGWAY_HELPER gangway_size gangway_gang_scratch(const gangway_wish *wish,
                                                 const gangway_shape *shape) {
  return wish->scratch[0] + (wish->scratch[1] + wish->scratch[2] * shape->lanes) * shape->workers;
}

/* Batches pay once there are enough of them to keep half of the device's threads busy. */
GANGWAY_HELPER gangway_size gangway_gangs_for(gangway_region *region, gangway_kernel *kernel,
                                              const gangway_shape *shape,
                                              const gangway_work *work) {
  gangway_size owners = gangway_owners(shape, work->owner);
  gangway_size gangs = (work->batches + owners - 1) / owners;
  if (gangs > 1 &&
      2 * gangs >= gangway_region_capacity(region, kernel, (unsigned)owners).resident_blocks)
    return gangs;
  return (work->trips - 1) / owners + 1;
}

GANGWAY_HELPER void gangway_choose_grid(gangway_region *region, gangway_kernel *kernel,
                                        const gangway_wish *wish, gangway_size most_gangs,
                                        gangway_shape *shape) {
  unsigned threads = shape->lanes * shape->workers, d, w;
  /* Kernels step through their loops in 32 bits, several threads' worth at a time. */
  gangway_size room = ((gangway_size)1 << 28) / threads;
  for (d = 3; d-- > 0;) {
    gangway_size gangs = 1;
    for (w = 0; w < wish->work_count && !wish->gangs[d]; ++w) {
      const gangway_work *work = &wish->work[w];
      if (work->dimension == d && work->trips)
        gangs = gangway_most(gangs, gangway_gangs_for(region, kernel, shape, work));
      else if (work->dimension == d)
        gangs = gangway_most(
            gangs, d ? 16 : gangway_region_capacity(region, kernel, threads).resident_blocks);
    }
    gangs = wish->gangs[d] ? (gangway_size)wish->gangs[d] : gangway_least(gangs, most_gangs);
    gangs = gangway_most(1, gangway_least(gangway_least(gangs, room), d ? 65535 : room));
    shape->grid[d] = (unsigned)gangs;
    room /= gangs;
    most_gangs /= gangs;
  }
}

GANGWAY_HELPER gangway_shape gangway_choose_shape(gangway_region *region, gangway_site *site,
                                                  gangway_kernel *kernel,
                                                  const gangway_wish *wish) {
  const gangway_size scratch_budget = (gangway_size)512 << 20;
  gangway_shape shape = {{1, 1, 1}, 1, 1, 0};
  gangway_size most_gangs = ~(gangway_size)0, scratch;
  if ((wish->lanes | wish->workers | wish->gangs[0] | wish->gangs[1] | wish->gangs[2]) < 0)
    gangway_fail(site, "a number of gangs, workers or vector lanes is negative", 0);
  if (wish->form != GANGWAY_BLOCK_SINGLE)
    gangway_choose_block(wish,
                         wish->max_threads
                             ? wish->max_threads
                             : gangway_region_capacity(region, kernel, 32).max_threads / 32 * 32,
                         &shape);
  while (gangway_gang_scratch(wish, &shape) > scratch_budget && shape.lanes * shape.workers > 1) {
    unsigned *size = shape.workers > 1 ? &shape.workers : &shape.lanes;
    *size = gangway_power_of_two(*size) / 2;
  }
  scratch = gangway_gang_scratch(wish, &shape);
  if (scratch || (wish->flags & GANGWAY_ONE_WAVE))
    most_gangs =
        gangway_region_capacity(region, kernel, shape.lanes * shape.workers).resident_blocks;
  if (scratch)
    most_gangs = gangway_least(most_gangs, scratch_budget / scratch);
  gangway_choose_grid(region, kernel, wish, most_gangs, &shape);
  return shape;
}

GANGWAY_HELPER void *gangway_scratch_for(gangway_region *region, const gangway_shape *shape,
                                         unsigned owner, gangway_size bytes) {
  gangway_size gangs = (gangway_size)shape->grid[0] * shape->grid[1] * shape->grid[2];
  return gangway_region_scratch(region,
                                gangway_most(1, gangs * gangway_owners(shape, owner) * bytes));
}

/* Device addresses that a kernel may reach. */
typedef struct gangway_range {
  gangway_size begin, end;
} gangway_range;

GANGWAY_HELPER gangway_range gangway_range_of(const void *base, gangway_word offset,
                                              gangway_word bytes) {
  gangway_range range;
  range.begin = (gangway_size)base + (gangway_size)offset;
  range.end = range.begin + gangway_positive(bytes);
  return range;
}

/* The present block of an item; everything, if it has none. */
GANGWAY_HELPER gangway_range gangway_block_of(const gangway_item *item) {
  gangway_range everything = {0, ~(gangway_size)0};
  return item && item->present_bytes
             ? gangway_range_of(item->present_begin, 0, (gangway_word)item->present_bytes)
             : everything;
}

GANGWAY_HELPER int gangway_are_apart(gangway_range a, gangway_range b) {
  return a.end <= b.begin || b.end <= a.begin || a.begin == a.end || b.begin == b.end;
}

#endif
