"""Runs the formatters and linters for `./dev format` and `./dev lint`.

usage: lint.py check|format [PATH...]

Each run of a tool is one check, and the last line counts them.
"""

import json
import os
import platform
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
C_FAMILY = (".c", ".cpp", ".h", ".cu", ".cuh")
FORTRAN_HEADERS = ("openacc_lib.h",)
# A test that holds one of these is wrong on purpose, or depends on its exact layout.
DELIBERATE_MARKS = (b"expected-error", b"expected-warning", b"RUN: not ", b"NOLINTFILE")
LIBRARY_HEADERS = (
    "-isystem/usr/include/eigen3",
    f"-isystem/usr/include/{platform.machine()}-linux-gnu/mpi",
)

Command = list[str]


def tracked_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\0")
    return [Path(name) for name in names if Path(name).is_file()]


def is_deliberate(file: Path) -> bool:
    return file.parts[0] == "test" and any(mark in file.read_bytes() for mark in DELIBERATE_MARKS)


def is_shell(file: Path) -> bool:
    return file.suffix == ".sh" or file.read_bytes().startswith(b"#!/usr/bin/env bash")


def over(command: Command, files: list[Path]) -> list[Command]:
    return [[*command, *map(str, files)]] if files else []


def program_flags(file: Path) -> Command:
    """Flags for a test, example or benchmark, which Gangway compiles and CMake does not."""
    flags = ["-std=gnu17" if file.suffix == ".c" else "-std=gnu++20", "-D_OPENACC=202506", "-w"]
    # gangway-cc accepts old C, and a test's first RUN line may choose a standard or define macros.
    flags += ["-Wno-implicit-function-declaration", "-Wno-implicit-int"]
    if run_line := re.search(r"RUN:.*", file.read_text(errors="replace")):
        flags += re.findall(r"(?<= )-(?:std=|D)\S+", run_line[0])
    # As gangway-cc does, since the OpenMP runtime may be that of another version of LLVM.
    header = next(Path("/usr/lib").glob("llvm-*/lib/clang/*/include/omp.h"), None)
    if header and "<omp.h>" in file.read_text(errors="replace"):
        flags += [
            f'-DGANGWAY_OPENMP_HEADER="{header}"',
            "-isystem",
            "runtime/include/gangway/compat",
        ]
    return [*flags, "-Itest/Inputs", "-isystem", "runtime/include", *LIBRARY_HEADERS]


def tidy_commands(sources: list[Path]) -> list[Command]:
    database = json.loads((BUILD / "compile_commands.json").read_text())
    built = {Path(entry["file"]) for entry in database}
    tidy = ["clang-tidy-22", "--quiet"]
    commands = [[*tidy, "-p", str(BUILD), str(file)] for file in sources if ROOT / file in built]
    for file in sources:
        is_program = file.parts[0] in ("test", "examples", "bench") and ROOT / file not in built
        if is_program and file.suffix in (".c", ".cpp"):
            commands.append([*tidy, str(file), "--", *program_flags(file)])
    return commands


def commands_for(mode: str, files: list[Path]) -> list[Command]:
    sources = [file for file in files if file.suffix in C_FAMILY and not is_deliberate(file)]
    sources = [file for file in sources if file.name not in FORTRAN_HEADERS]
    python = [file for file in files if file.suffix == ".py"]
    if mode == "format":
        return over(["clang-format-22", "-i"], sources) + over(["ruff", "format", "-q"], python)
    typed = [file for file in python if not file.name.startswith("lit.")]
    return [
        *over(["clang-format-22", "--dry-run", "-Werror"], sources),
        *over(["ruff", "format", "--check"], python),
        *over(["ruff", "check"], python),
        *over(["mypy", "--strict", "--scripts-are-modules"], typed),
        *over(["shellcheck", "-x"], [file for file in files if is_shell(file)]),
        *tidy_commands(sources),
    ]


def passes(command: Command) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        print(f"FAIL: {command[0]}\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def main() -> int:
    mode, *paths = sys.argv[1:]
    os.chdir(ROOT)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, commands_for(mode, tracked_files(paths))))
    if mode == "check":
        print(f"lint: {results.count(True)} passed, {results.count(False)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
