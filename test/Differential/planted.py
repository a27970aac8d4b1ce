"""Shows that the differential tests notice bugs. usage: planted.py BUILD OUTPUT

A copy of the compiler gets a kernel prelude that ends with a macro, which spoils one kind of call
in the generated CUDA. Regions that pass with the real compiler must then fail.
"""

import shutil
import sys
from pathlib import Path

from differential import check, option_parser, parse_options
from running import is_skipped

# Each has the family that must notice it, the name that it redefines, and the wrong definition.
BUGS = {
    "a gang's barrier is dropped": ("teams", "__syncthreads", "void planted() {}"),
    "a worker's barrier is dropped": ("teams", "sync", "void planted(team) {}"),
    "lanes do not combine their sums": (
        "sparse",
        "reduce",
        "template <class Op, class T> T planted(team, T own) { return own; }",
    ),
    "the gangs' totals are not combined": (
        "streams",
        "load_from_other_gang",
        "template <class T> T planted(const T *) { return T(); }",
    ),
    "a gang's histogram is not added to the array": (
        "histograms",
        "add_bins",
        "template <unsigned, class... T> void planted(T...) {}",
    ),
}


def copy_compiler(build: Path, prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    shutil.copytree(build / "include", prefix / "include")
    (prefix / "lib").symlink_to(build / "lib")
    (prefix / "bin").mkdir()
    shutil.copy(build / "bin/gangway-cc", prefix / "bin")


def count_failures(prefix: Path, family: str) -> int:
    words = [f"--bin={prefix}/bin", f"--output={prefix}/out", f"--family={family}"]
    options = parse_options(option_parser(None), words)
    return sum(not is_skipped(fault) for fault in check(options, 1, list(range(8))))


def main() -> int:
    build, prefix = (Path(word).resolve() for word in sys.argv[1:])
    copy_compiler(build, prefix)
    if any(count_failures(prefix, family) for family in {bug[0] for bug in BUGS.values()}):
        return 1
    prelude = prefix / "include/gangway/kernel.cuh"
    sound = prelude.read_text()
    missed = 0
    for title, (family, name, definition) in BUGS.items():
        planted = f"namespace gangway {{ {definition} }}\nusing gangway::planted;"
        prelude.write_text(f"{sound}\n{planted}\n#define {name} planted\n")
        failures = count_failures(prefix, family)
        print(f"{'caught' if failures else 'MISSED'} by {failures} regions: {title}")
        missed += not failures
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
