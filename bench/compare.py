#!/usr/bin/env python3
"""Runs the builds beside this script and prints each one's time over the hand-written one's.

usage: compare [WORKLOAD...]

RUNS=3 in the environment takes the median of three runs of each program, in turn.
That one is in CUDA or OpenMP. A checksum that differs is WRONG, and the exit status is 1.
"""

import math
import os
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BY_HAND = "openmp" if (HERE / "openmp").is_dir() else "cuda"
SINGLE_PRECISION = ("matmul", "nbody", "sgemm")


def is_left_out(program: Path) -> bool:
    """Only some workloads have a Fortran version."""
    return program.parent.name == "fortran" and not program.exists()


def measure(program: Path) -> dict[str, tuple[float, float]]:
    """Maps each row that the program printed to its microseconds and checksum."""
    if is_left_out(program):
        return {}
    # GCC's programs need its libraries, which lie beside them, and to be told to use the GPU.
    folders = filter(None, [str(program.parent), str(HERE), os.environ.get("LD_LIBRARY_PATH")])
    device = "nvidia" if BY_HAND == "cuda" else "multicore"
    settings = {**os.environ, "LD_LIBRARY_PATH": ":".join(folders), "ACC_DEVICE_TYPE": device}
    try:
        run = subprocess.run([program], env=settings, capture_output=True, text=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        print(f"{program}: {error}", file=sys.stderr)
        return {}
    if run.returncode:
        print(f"{program}: exit {run.returncode}: {run.stderr.strip()[-300:]}", file=sys.stderr)
    rows = (line.split() for line in run.stdout.splitlines())
    return {row[0]: (float(row[1]), float(row[2])) for row in rows if len(row) == 3}


def measure_in_turn(programs: list[Path]) -> list[dict[str, tuple[float, float]]]:
    """Each row has its median time. Its checksum is the one furthest from the first run's."""
    runs = [[measure(p) for p in programs] for _ in range(int(os.environ.get("RUNS", "1")))]
    results = []
    for number in range(len(programs)):
        own = [run[number] for run in runs]
        rows = {}
        for row in (row for row in own[0] if all(row in run for run in own)):
            wanted = runs[0][0].get(row, own[0][row])[1]
            sums = [run[row][1] for run in own]
            worst = max((math.isnan(s), abs(s - wanted), s) for s in sums)[2]
            rows[row] = (statistics.median(run[row][0] for run in own), worst)
        results.append(rows)
    return results


def main() -> int:
    builds = sorted(d.name for d in HERE.iterdir() if d.is_dir() and d.name != BY_HAND)
    programs = sorted(p.name for p in (HERE / BY_HAND).iterdir() if p.name != "limits")
    workloads = sys.argv[1:] or programs
    print(f"{'':22}{BY_HAND + ' us':>12}" + "".join(f"{b + ' us':>16}{'ratio':>8}" for b in builds))
    failed = False
    for workload in workloads:
        reference, *results = measure_in_turn([HERE / b / workload for b in [BY_HAND, *builds]])
        failed |= not reference
        for row, (hand_us, checksum) in reference.items():
            tolerance = 1e-5 if row in SINGLE_PRECISION else 1e-9
            line = f"{row:22}{hand_us:12.1f}"
            for build, result in zip(builds, results, strict=True):
                if is_left_out(HERE / build / workload):
                    line += " " * 24
                    continue
                us, theirs = result.get(row, (math.nan, math.nan))
                right = math.isclose(theirs, checksum, rel_tol=tolerance)
                failed |= not right
                fault = "WRONG" if row in result else "NO RUN"
                line += f"{us:16.1f}" + (f"{us / hand_us:8.2f}" if right else f"{fault:>8}")
            print(line, flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
