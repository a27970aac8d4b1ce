#!/usr/bin/env python3
"""Compiles generated OpenACC programs and compares what they print with their serial builds.

Each region at fault is kept in the output folder as a program of its own.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from programs import FAMILIES, program, region_name

TIME_LIMIT = 300
# Not every generated subscript has a section that can be inferred, and saying so is no fault.
NO_SECTION = ("its extent is not known", "whose data is not present on the device")


class StepFailed(Exception):
    def __init__(self, reason: str, output: str) -> None:
        super().__init__(reason)
        self.output = output


def run(command: list[str | Path], **environment: str) -> str:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            env={**os.environ, **environment},
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise StepFailed(f"{command[0]} ran out of time", (error.stdout or b"").decode()) from error
    if done.returncode != 0:
        reason = f"{command[0]} exited with {done.returncode}\n{done.stderr[:600]}"
        raise StepFailed(reason, done.stdout)
    return done.stdout


def faults_of_run(executable: Path, expected: list[str], order: int) -> dict[int, str]:
    """Maps the positions of regions to what went wrong, going on after any that stops the run."""
    got: list[str] = []
    stopped = {}
    while len(got) < len(expected):
        try:
            got += run([executable, str(len(got))], GANGWAY_EMULATOR_SEED=str(order)).splitlines()
            break
        except StepFailed as failure:
            got += failure.output.split("\n")
            stopped[min(len(got), len(expected)) - 1] = str(failure)
    differing = (at for at, line in enumerate(expected) if got[at : at + 1] != [line])
    return dict.fromkeys(differing, f"the results differ with order {order}") | stopped


def compare(options: argparse.Namespace, source: Path) -> dict[int, str]:
    serial, parallel = source.with_suffix(".serial"), source.with_suffix(".parallel")
    try:
        run([options.compiler, "-w", source, "-o", serial, "-lm"])
        run([options.compiler, "-w", f"-acc={options.target}", source, "-o", parallel, "-lm"])
        expected = run([serial]).splitlines()
        faults: dict[int, str] = {}
        for order in range(1, options.orders + 1):
            faults = faults_of_run(parallel, expected, order) | faults
        return faults
    finally:
        serial.unlink(missing_ok=True)
        parallel.unlink(missing_ok=True)


def check(options: argparse.Namespace, seed: int, numbers: list[int]) -> int:
    """Returns how many of the regions fail. A program that does not compile is halved."""
    source = options.output / f"program_{seed}_{numbers[0]}_{len(numbers)}.c"
    source.write_text(program(seed, numbers, options.family))
    try:
        faults = {numbers[at]: fault for at, fault in compare(options, source).items()}
    except StepFailed as failure:
        if len(numbers) > 1:
            half = len(numbers) // 2
            count = check(options, seed, numbers[:half]) + check(options, seed, numbers[half:])
            if count:
                source.unlink()
            else:
                print(f"{source}: {failure}", flush=True)
            return max(count, 1)
        faults = {numbers[0]: str(failure)}
    source.unlink()
    for number, fault in list(faults.items()):
        if any(words in fault for words in NO_SECTION):
            print(f"{region_name(seed, number)}: skipped, since no section was inferred")
            del faults[number]
    for number, fault in faults.items():
        kept = options.output / f"{region_name(seed, number)}.c"
        kept.write_text(program(seed, [number], options.family))
        print(f"{kept}: {fault}", flush=True)
    return len(faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="gangway-cc")
    parser.add_argument("--output", type=Path, required=True, help="folder for failing programs")
    parser.add_argument("--target", choices=["emulate", "gpu", "host"], default="emulate")
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--programs", type=int, default=1)
    parser.add_argument("--regions", type=int, default=25, help="in each program")
    parser.add_argument("--orders", type=int, default=2, help="runs, each in another thread order")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="default: all")
    options = parser.parse_args()
    options.family = options.family or list(FAMILIES)
    options.output.mkdir(parents=True, exist_ok=True)

    seeds = range(options.seed, options.seed + options.programs)
    failed = sum(check(options, seed, list(range(options.regions))) for seed in seeds)
    print(f"{failed} of {options.programs * options.regions} regions failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
