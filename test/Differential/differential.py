#!/usr/bin/env python3
"""Compiles generated OpenACC programs and compares what they print with their serial builds.

Each region at fault is kept in the output folder as a program of its own.
"""

import argparse
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import running
from programs import FAMILIES, SUFFIXES, USUAL_FAMILIES, file_of, region_at, regions_of
from running import StepFailed, faults_of_run, is_skipped, run, summarize

# Gangway transforms loops as for any optimised build, but Clang spends no time on the host's code.
FLAGS = ["-w", "-O1", "-Xclang", "-O0", "-lm", "-ferror-limit=0"]
FORTRAN_FLAGS = ["-w", "-O0"]
# The checks show where the generator itself is at fault.
SERIAL_FORTRAN = ["gfortran", "-w", "-fcheck=bounds"]
OPTIMIZATIONS = ["jam", "vectors", "tiles", "overlap", "aligned", "early", "histograms", "split"]
OPTIMIZATIONS += ["lanes", "reorder", "recurrences", "products", "fusion"]

# Builds or runs a file with a seed, and maps the positions of regions to their faults.
Step = Callable[[argparse.Namespace, Path, int], dict[int, str]]


def varied_flags(seed: int) -> list[str]:
    """A third of the files have every optimisation on. The others lack one, or about half."""
    rng = random.Random(seed)
    disabled = rng.sample(OPTIMIZATIONS, rng.choice([0, 1, len(OPTIMIZATIONS) // 2]))
    return [f"-gpu=disable:{each}" for each in disabled] + ["-acc=sync"] * (rng.random() < 0.1)


def flags_of(options: argparse.Namespace, target: str, seed: int) -> list[str]:
    return [f"-acc={target}", *options.flag, *(varied_flags(seed) if options.vary else [])]


def build(options: argparse.Namespace, source: Path, flags: list[str]) -> Path:
    """With no flags, this is the serial build."""
    executable = source.with_suffix("").resolve()
    if options.suffix == ".f90":
        command = [options.bin / "gangway-fc", *FORTRAN_FLAGS, *flags] if flags else SERIAL_FORTRAN
        with tempfile.TemporaryDirectory() as modules:
            run([*command, source, "-o", executable, f"-J{modules}"])
        return executable
    compiler = options.bin / ("gangway-c++" if options.suffix == ".cpp" else "gangway-cc")
    run([compiler, source, "-o", executable, *FLAGS, *flags])
    return executable


def compare(options: argparse.Namespace, source: Path, seed: int) -> dict[int, str]:
    """Maps the positions of regions in the file to their faults."""
    executable = build(options, source, [])
    try:
        expected = run([executable]).splitlines()
        faults: dict[int, str] = {}
        for target in options.target:
            flags = flags_of(options, target, seed)
            build(options, source, flags)
            for order in range(seed, seed + options.orders):
                for at, fault in faults_of_run(executable, expected, order).items():
                    if at not in faults or is_skipped(faults[at]):
                        faults[at] = f"with {' '.join(flags)}, {fault}"
        return faults
    finally:
        executable.unlink(missing_ok=True)


def refusals(failure: StepFailed, source: Path, regions: dict[str, str]) -> dict[str, str]:
    """The regions that the compiler's errors point at, each with its first error."""
    errors = re.finditer(rf"{re.escape(source.name)}:(\d+):\d+: error: .*", failure.errors)
    found = [(region_at(regions, source.suffix, int(each[1])), each[0]) for each in errors]
    return {name: error for name, error in reversed(found) if name}


def survey(
    options: argparse.Namespace, seed: int, regions: dict[str, str], step: Step
) -> dict[str, str]:
    """Returns the faults by name. Regions that do not compile are taken out of the file, and
    where the errors do not say which they are, the file is halved."""
    names = list(regions)
    if not names:
        return {}
    source = options.output / f"program_{seed}{options.suffix}"
    source.write_text(file_of(regions, options.suffix))
    try:
        return {names[at]: fault for at, fault in step(options, source, seed).items()}
    except StepFailed as failure:
        found = refusals(failure, source, regions)
        if found:
            parts = [[name for name in names if name not in found]]
        elif len(names) > 1:
            parts = [names[: len(names) // 2], names[len(names) // 2 :]]
        else:
            return {names[0]: str(failure)}
        for part in parts:
            found |= survey(options, seed, {name: regions[name] for name in part}, step)
        return found or {names[0]: f"its file fails, though each half passes: {failure}"}
    finally:
        source.unlink(missing_ok=True)


def pack(options: argparse.Namespace, source: Path, seed: int) -> dict[int, str]:
    source.with_suffix(".expected").write_text(run([build(options, source, [])]))
    build(options, source, flags_of(options, options.target[0], seed))
    shutil.copy(running.__file__, options.output / "run")
    return {}


def check(
    options: argparse.Namespace, seed: int, numbers: list[int], step: Step = compare
) -> list[str]:
    """Returns the faults of the regions, and keeps each that has one."""
    regions = regions_of(seed, numbers, options.family)
    faults = survey(options, seed, regions, step)
    for name, fault in faults.items():
        if not is_skipped(fault) or options.keep_skipped:
            kept = options.output / f"{name}{options.suffix}"
            kept.write_text(file_of({name: regions[name]}, options.suffix))
            print(f"{kept}: {fault}", flush=True)
    return list(faults.values())


def option_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bin", type=Path, default=Path(), help="of the compilers; default: PATH")
    parser.add_argument("--output", type=Path, required=True, help="folder for failing programs")
    parser.add_argument("--target", action="append", help="as -acc= takes it; default: emulate")
    parser.add_argument("--flag", action="append", default=[], help="such as --flag=-gpu=cc90")
    parser.add_argument("--vary", action="store_true", help="turn off other optimisations per file")
    parser.add_argument("--keep-skipped", action="store_true", help="as if they were at fault")
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--orders", type=int, default=1, help="runs, each in another thread order")
    parser.add_argument(
        "--family", action="append", choices=FAMILIES, help="default: all in C but large"
    )
    return parser


def parse_options(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    options = parser.parse_args(words)
    options.family = options.family or USUAL_FAMILIES
    options.target = options.target or ["emulate"]
    options.suffix, *others = {SUFFIXES.get(family, ".c") for family in options.family}
    if others:
        parser.error("families in different languages cannot be mixed")
    options.output.mkdir(parents=True, exist_ok=True)
    return options


def main() -> int:
    parser = option_parser(__doc__)
    parser.add_argument("--pack", action="store_true", help="only build; OUTPUT/run checks them")
    parser.add_argument("--files", type=int, default=1)
    parser.add_argument("--regions", type=int, default=50, help="in each file")
    parser.add_argument("--jobs", type=int, default=1, help="files that are checked at once")
    options = parse_options(parser, sys.argv[1:])
    seeds = range(options.seed, options.seed + options.files)
    numbers = list(range(options.regions))
    step = pack if options.pack else compare
    with ProcessPoolExecutor(options.jobs) as pool:
        found = pool.map(partial(check, options, numbers=numbers, step=step), seeds)
        faults = [fault for each in found for fault in each]
    return summarize(len(seeds) * len(numbers), faults)


if __name__ == "__main__":
    sys.exit(main())
