#!/usr/bin/env python3
"""Measures how long gangway-cc takes: against GCC 12, as a file grows, and with no directives."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from build import GCC, HERE

NINE = (
    *("laplace", "matmul", "nbody", "residual", "rotations"),
    *("spmv", "stream", "transfer", "viscous"),
)
PARTS = ("programs", "regions", "plain")
REGION_SHAPES = (
    "#pragma acc parallel loop reduction(+:s)\nfor (int i = 0; i < n; i++) s += a[i] * b[i] + {};",
    "#pragma acc kernels\nfor (int i = 1; i < n; i++) a[i] = b[i - 1] * {} + b[i];",
)
PLAIN_SOURCE = """
#include <algorithm>
#include <iostream>
#include <map>
#include <vector>
int main() {
  std::map<std::string, int> counts;
  for (std::string word; std::cin >> word;) counts[word]++;
  std::vector<std::pair<int, std::string>> ranks;
  for (auto &[word, count] : counts) ranks.emplace_back(-count, word);
  std::sort(ranks.begin(), ranks.end());
  for (auto &[count, word] : ranks) std::cout << word << ' ' << -count << '\\n';
}
"""

Command = list[str]


class Cost(NamedTuple):
    elapsed: float
    cpu: float
    mebibytes: float


def measure(commands: list[Command]) -> Cost:
    """Runs the commands one after another. Memory is the peak of the largest process."""
    start, cpu, kibibytes = time.monotonic(), 0.0, 0
    for command in commands:
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        cpu += usage.ru_utime + usage.ru_stime
        kibibytes = max(kibibytes, usage.ru_maxrss)
    return Cost(time.monotonic() - start, cpu, kibibytes / 1024)


def least(samples: Sequence[Cost]) -> Cost:
    return Cost(*(min(values) for values in zip(*samples, strict=True)))


def compare(builds: dict[str, list[Command]], runs: int) -> None:
    """Prints the least cost of each build, and its ratio to the first's. The builds take turns."""
    rounds = [[measure(commands) for commands in builds.values()] for _ in range(runs)]
    costs = [least(samples) for samples in zip(*rounds, strict=True)]
    for name, (elapsed, cpu, mebibytes) in zip(builds, costs, strict=True):
        print(
            f"{name:32} {elapsed:7.2f} s ({elapsed / costs[0].elapsed:5.2f}x)"
            f"   CPU {cpu:7.2f} s ({cpu / costs[0].cpu:5.2f}x) {mebibytes:7.0f} MiB",
            flush=True,
        )


def programs(compiler: Command) -> list[Command]:
    return [[*compiler, str(HERE / f"acc/{name}.c"), "-o", name, "-lm"] for name in NINE]


def regions(compiler: Command, count: int) -> list[Command]:
    source = Path(f"regions{count}.c")
    source.write_text(
        "".join(
            f"double f{number}(int n, double *a, const double *b) {{ double s = 0;\n"
            f"{REGION_SHAPES[number % len(REGION_SHAPES)].format(number)} return s; }}\n"
            for number in range(count)
        )
    )
    return [[*compiler, "-c", str(source)]]


def plain(compiler: Command) -> list[Command]:
    Path("plain.cpp").write_text(PLAIN_SOURCE)
    return [[*compiler, "-c", "plain.cpp"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", type=Path, default=HERE.parent / "build/bin/gangway-cc")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    gangway = [str(options.compiler.resolve()), "-O3", "-acc=gpu", "-gpu=cc90"]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        parts = {
            "programs": {"GCC 12": programs(GCC), "Gangway": programs(gangway)},
            "regions": {f"{count} regions": regions(gangway, count) for count in (100, 1000)},
            "plain": {"Clang": plain(["clang-22", "-O3"]), "Gangway": plain(gangway)},
        }
        for part in options.only or PARTS:
            compare(parts[part], options.runs)


if __name__ == "__main__":
    main()
