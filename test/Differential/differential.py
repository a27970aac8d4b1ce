#!/usr/bin/env python3
"""Compiles generated OpenACC programs and compares what they print with their serial builds.

Each region at fault is kept in the output folder as a program of its own.
"""

import argparse
import shutil
import sys
from pathlib import Path

import running
from programs import FAMILIES, USUAL_FAMILIES, program, region_name
from running import StepFailed, faults_of_run, is_skipped, run, summarize

# Gangway transforms loops as for any optimised build, but Clang spends no time on the host's code.
FLAGS = ["-w", "-O1", "-Xclang", "-O0", "-lm"]


def build(options: argparse.Namespace, source: Path, executable: Path) -> list[str]:
    """Returns what the serial build prints."""
    run([options.compiler, source, "-o", executable, *FLAGS])
    expected = run([executable]).splitlines()
    flags = [*FLAGS, f"-acc={options.target}", *options.flag]
    run([options.compiler, source, "-o", executable, *flags])
    return expected


def compare(options: argparse.Namespace, source: Path, seed: int) -> dict[int, str]:
    executable = source.with_suffix("").resolve()
    try:
        expected = build(options, source, executable)
        faults: dict[int, str] = {}
        for order in range(seed, seed + options.orders):
            faults = faults_of_run(executable, expected, order) | faults
        return faults
    finally:
        executable.unlink(missing_ok=True)


def check(options: argparse.Namespace, seed: int, numbers: list[int]) -> list[str]:
    """Returns the faults of the regions. A file that does not compile is halved."""
    source = options.output / f"program_{seed}_{numbers[0]}_{len(numbers)}.c"
    source.write_text(program(seed, numbers, options.family))
    try:
        faults = {numbers[at]: fault for at, fault in compare(options, source, seed).items()}
    except StepFailed as failure:
        if len(numbers) > 1:
            half = len(numbers) // 2
            found = check(options, seed, numbers[:half]) + check(options, seed, numbers[half:])
            if all(map(is_skipped, found)):
                print(f"{source}: {failure}", flush=True)
                return [*found, str(failure)]
            source.unlink()
            return found
        faults = {numbers[0]: str(failure)}
    source.unlink()
    for number, fault in faults.items():
        if not is_skipped(fault):
            kept = options.output / f"{region_name(seed, number)}.c"
            kept.write_text(program(seed, [number], options.family))
            print(f"{kept}: {fault}", flush=True)
    return list(faults.values())


def pack(options: argparse.Namespace, seed: int, numbers: list[int]) -> None:
    source = options.output / f"program_{seed}.c"
    source.write_text(program(seed, numbers, options.family))
    expected = build(options, source, source.with_suffix("").resolve())
    source.with_suffix(".expected").write_text("".join(f"{line}\n" for line in expected))
    shutil.copy(running.__file__, options.output / "run")


def parse_options(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="gangway-cc")
    parser.add_argument("--output", type=Path, required=True, help="folder for failing programs")
    parser.add_argument("--target", default="emulate", help="as -acc= takes it (emulate)")
    parser.add_argument("--flag", action="append", default=[], help="such as --flag=-gpu=cc90")
    parser.add_argument("--pack", action="store_true", help="only build; OUTPUT/run checks them")
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--files", type=int, default=1)
    parser.add_argument("--regions", type=int, default=50, help="in each file")
    parser.add_argument("--orders", type=int, default=1, help="runs, each in another thread order")
    parser.add_argument(
        "--family", action="append", choices=FAMILIES, help="default: all but large"
    )
    options = parser.parse_args(words)
    options.family = options.family or USUAL_FAMILIES
    options.output.mkdir(parents=True, exist_ok=True)
    return options


def main() -> int:
    options = parse_options(sys.argv[1:])
    seeds = range(options.seed, options.seed + options.files)
    numbers = list(range(options.regions))
    if options.pack:
        for seed in seeds:
            pack(options, seed, numbers)
        return 0
    faults = [fault for seed in seeds for fault in check(options, seed, numbers)]
    return summarize(len(seeds) * len(numbers), faults)


if __name__ == "__main__":
    sys.exit(main())
