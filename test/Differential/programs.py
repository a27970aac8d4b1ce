"""Builds a C file from a seed. It holds many regions: programs that share nothing but a `main`,
each of which prints one line of checksums."""

import random
from collections.abc import Callable

import dependences
import large
import nests
import products
import stencils
import streams
import teams

# Each with its weight. Those that take longest to compile are drawn least often.
FAMILIES: dict[str, tuple[Callable[[random.Random, str], object], int]] = {
    "nests": (nests.region, 2),
    "dependences": (dependences.region, 1),
    "streams": (streams.stream, 8),
    "histograms": (streams.histogram, 2),
    "stencils": (stencils.stencil, 5),
    "transpositions": (stencils.transposition, 2),
    "products": (products.matrix_product, 2),
    "sums": (products.line_sum, 4),
    "sparse": (products.sparse_rows, 1),
    "teams": (teams.team, 3),
    "convolutions": (stencils.convolution, 2),
    "pairs": (products.all_pairs, 2),
    "large": (large.large, 1),
}
# A large region runs for seconds on the emulated device.
USUAL_FAMILIES = [family for family in FAMILIES if family != "large"]

PRELUDE = """\
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define ARRAY(type, a, n, skew, margin) \\
  long a##_size = (n) + (skew) + 2 * (margin); \\
  type *a##_block = malloc(a##_size * sizeof(type)), *a = a##_block + (margin) + (skew)
#define FILL(a, n, salt) \\
  for (long at = 0; at < (n); ++at) (a)[at] = (at * at / 3 + at * 7 + (salt)) % 17 - 8
#define SHOW(a, n) \\
  do { \\
    unsigned long hash = 0; \\
    for (long at = 0; at < (n); ++at) hash = hash * 1000003 + (unsigned long)(long)(a)[at]; \\
    printf(" %s=%lx", #a, hash); \\
  } while (0)
#define SHOW_SCALAR(s) printf(" %s=%ld", #s, (long)(s))
#define RECORDS(type) \\
  typedef struct { type f0, f1; } RECORD_2_##type; \\
  typedef struct { type f0, f1, f2; } RECORD_3_##type; \\
  typedef struct { type f0, f1, f2, f3; } RECORD_4_##type;
RECORDS(int) RECORDS(unsigned) RECORDS(long) RECORDS(float) RECORDS(double)

static inline void add_to(unsigned *target, unsigned value) { *target += value; }
"""


def region_name(seed: int, number: int) -> str:
    return f"region_{seed}_{number}"


def region(seed: int, number: int, families: list[str]) -> str:
    """It depends only on these arguments, so it can be run alone."""
    rng = random.Random(f"{seed}:{number}")
    [family] = rng.choices(families, [FAMILIES[each][1] for each in families])
    return str(FAMILIES[family][0](rng, region_name(seed, number)))


def program(seed: int, numbers: list[int], families: list[str]) -> str:
    parts = [PRELUDE, *(region(seed, number, families) for number in numbers)]
    parts.append("// An argument says how many regions to skip.")
    parts.append("int main(int argc, char **argv) {")
    parts.append("  int skipped = argc > 1 ? atoi(argv[1]) : 0;")
    for position, number in enumerate(numbers):
        call = f'run_{region_name(seed, number)}(), puts(""), fflush(stdout)'
        parts.append(f"  if (skipped <= {position}) {call};")
    parts.append("}")
    return "\n".join(parts) + "\n"
