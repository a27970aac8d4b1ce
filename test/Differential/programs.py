"""Builds a source file from a seed. It holds many regions: programs that share nothing but a
`main`, each of which prints one line of checksums."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chains
import deep_copies
import dependences
import fortran.program
import large
import nests
import products
import rows
import stencils
import streams
import sweeps
import tallies
import teams
from traced.program import draw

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
    "lines": (sweeps.line_solve, 4),
    "orders": (sweeps.reordered_product, 2),
    "rows": (rows.few_rows, 2),
    "packing": (tallies.packing, 2),
    "totals": (tallies.totals, 2),
    "chains": (chains.chain, 4),
    "large": (large.large, 1),
    "traced": (partial(draw, is_cxx=False), 30),
    "traced-c++": (partial(draw, is_cxx=True), 1),
    "deep": (deep_copies.region, 1),
    "fortran": (fortran.program.region, 1),
}
# The families that are not in C, and so cannot share a file with others.
SUFFIXES = {"traced-c++": ".cpp", "deep": ".cpp", "fortran": ".f90"}
# A large region runs for seconds on the emulated device.
USUAL_FAMILIES = [family for family in FAMILIES if family not in ("large", *SUFFIXES)]


def prelude(suffix: str) -> str:
    name = "prelude.f90" if suffix == ".f90" else "prelude.h"
    return (Path(__file__).parent / "Inputs" / name).read_text()


def region_name(seed: int, number: int) -> str:
    return f"region_{seed}_{number}"


def region(seed: int, number: int, families: list[str]) -> object:
    """It depends only on these arguments, so it can be run alone. `str` gives its text."""
    rng = random.Random(f"{seed}:{number}")
    [family] = rng.choices(families, [FAMILIES[each][1] for each in families])
    return FAMILIES[family][0](rng, region_name(seed, number))


def main_function(names: list[str]) -> list[str]:
    lines = ["// An argument says how many regions to skip."]
    lines.append("int main(int argc, char **argv) {")
    lines.append("  int skipped = argc > 1 ? atoi(argv[1]) : 0;")
    for position, name in enumerate(names):
        lines.append(f'  if (skipped <= {position}) run_{name}(), puts(""), fflush(stdout);')
    return [*lines, "}"]


def file_of(regions: dict[str, str], suffix: str) -> str:
    """`regions` has the text for each name."""
    main = fortran.program.main_program if suffix == ".f90" else main_function
    return "\n".join([prelude(suffix), *regions.values(), *main(list(regions))]) + "\n"


def regions_of(seed: int, numbers: list[int], families: list[str]) -> dict[str, str]:
    return {region_name(seed, each): str(region(seed, each, families)) for each in numbers}


def region_at(regions: dict[str, str], suffix: str, line: int) -> str | None:
    """The name of the region that has this line of the file."""
    last = prelude(suffix).count("\n") + 1
    for name, text in regions.items():
        first, last = last + 1, last + 1 + text.count("\n")
        if first <= line <= last:
            return name
    return None
