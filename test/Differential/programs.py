"""Builds a C program from a seed: many independent regions, each of which prints a checksum."""

import random

import dependences
import nests

FAMILIES = {"nests": nests.region, "dependences": dependences.region}

PRELUDE = """\
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define FILL(a, n, salt) \\
  for (long at = 0; at < (n); ++at) (a)[at] = (at * at / 3 + at * 7 + (salt)) % 17 - 8
#define SHOW(a, n) \\
  do { \\
    unsigned long hash = 0; \\
    for (long at = 0; at < (n); ++at) hash = hash * 1000003 + (unsigned long)(long)(a)[at]; \\
    printf(" %s=%lx", #a, hash); \\
  } while (0)
#define SHOW_SCALAR(s) printf(" %s=%ld", #s, (long)(s))

static inline void add_to(unsigned *target, unsigned value) { *target += value; }
"""


def region_name(seed: int, number: int) -> str:
    return f"region_{seed}_{number}"


def program(seed: int, numbers: list[int], families: list[str]) -> str:
    """A region depends only on the seed, its number and the families, so it can be run alone."""
    parts = [PRELUDE]
    for number in numbers:
        rng = random.Random(f"{seed}:{number}")
        parts.append(FAMILIES[rng.choice(families)](rng, region_name(seed, number)))
    parts.append("// An argument says how many regions to skip.")
    parts.append("int main(int argc, char **argv) {")
    parts.append("  int skipped = argc > 1 ? atoi(argv[1]) : 0;")
    for position, number in enumerate(numbers):
        call = f'run_{region_name(seed, number)}(), puts(""), fflush(stdout)'
        parts.append(f"  if (skipped <= {position}) {call};")
    parts.append("}")
    return "\n".join(parts) + "\n"
