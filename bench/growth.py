#!/usr/bin/env python3
"""Measures how gangway-translate's time and memory grow when one region has four times as much."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from build import HERE
from compile_time import Cost, least, measure

LOOP = "for (int i = 0; i < n; i++)"
PARALLEL = "#pragma acc parallel loop"
KERNELS = "#pragma acc kernels"


class Shape(NamedTuple):
    largest: int
    body: Callable[[int], str]


def each(count: int, text: str, separator: str = "\n") -> str:
    """Repeats the text, with another number in place of each `@`."""
    return separator.join(text.replace("@", str(number)) for number in range(count))


def loop(count: int, declaration: str, directive: str, clause: str, statement: str) -> str:
    head = f"{each(count, declaration)}\n{directive} {each(count, clause, ' ')}"
    return f"{head}\n{LOOP} {{\n{each(count, statement)}\n}}"


def repeated(largest: int, *parts: str) -> Shape:
    return Shape(largest, lambda count: loop(count, *parts))


def nested(largest: int, before: str, level: str) -> Shape:
    return Shape(largest, lambda count: f"{before}\n{each(count, level)}\na[n] = 1;")


POINTER = "double *p@ = all[@];"
SHAPES = {
    "data clauses": repeated(2048, "static double v@[9];", PARALLEL, "copy(v@)", "v@[i] = b[i];"),
    "private clauses": repeated(2048, "double t@;", PARALLEL, "private(t@)", "a[i] += t@ = b[i];"),
    "reduction clauses": repeated(
        2048, "static double s@;", PARALLEL, "reduction(+:s@)", "s@ += b[i];"
    ),
    "nested constructs": nested(256, "", "#pragma acc data copy(a[@:1])"),
    "nested loops": nested(32, KERNELS, "for (int i@ = 0; i@ < n; i@++)"),
    "nested ifs": nested(1000, f"{PARALLEL}\n{LOOP}", "if (b[i] > @)"),
    "else-if chain": nested(1000, f"{PARALLEL}\n{LOOP}", "if (i == 2 * @) a[i] = @; else"),
    "terms of a sum": Shape(
        8000, lambda count: f"{PARALLEL}\n{LOOP} a[i] = {each(count, 'b[i + @]', ' + ')};"
    ),
    "private bytes": Shape(
        1 << 32,
        lambda count: f"{PARALLEL}\n{LOOP} {{ char t[{count}]; t[i] = 1; a[i] = t[n]; }}",
    ),
    "statements": repeated(2000, "", PARALLEL, "", "a[i] += b[i + @];"),
    "statements in kernels": repeated(2000, "", KERNELS, "", "a[i] += b[i + @];"),
    "scalars in no clause": repeated(2000, "double t@;", PARALLEL, "", "t@ = b[i]; a[i] += t@;"),
    "pointers in no clause": repeated(1000, POINTER, PARALLEL, "", "p@[i] = b[i];"),
    "pointers in kernels": repeated(1000, POINTER, KERNELS, "", "p@[i] = b[i];"),
    "fields in kernels": repeated(1000, "", KERNELS, "", "a[1000 * i + @] = b[i];"),
    "inner loops": repeated(400, "", PARALLEL, "", "for (int j = 0; j < n; j++) a[i] += b[j + @];"),
    "loops in kernels": Shape(
        400, lambda count: f"{KERNELS}\n{{ {each(count, LOOP + ' a[i] += b[i + @];')} }}"
    ),
}


def source(body: str) -> str:
    return f"void f(int n, double *a, const double *b, double **all) {{\n{body}\n}}\n"


def cost_of(translator: Path, body: str, runs: int) -> Cost:
    Path("region.c").write_text(source(body))
    return least([measure([[str(translator), "region.c", "-o", "out"]]) for _ in range(runs)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--translator", type=Path, default=HERE.parent / "build/bin/gangway-translate"
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=SHAPES, action="append")
    options = parser.parse_args()
    translator = options.translator.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in options.only or SHAPES:
            largest, body = SHAPES[name]
            small, large = (
                cost_of(translator, body(count), options.runs) for count in (largest // 4, largest)
            )
            print(
                f"{name:22} {largest:10}   CPU {large.cpu:6.2f} s ({large.cpu / small.cpu:4.1f}x)"
                f" {large.mebibytes:6.0f} MiB ({large.mebibytes / small.mebibytes:3.1f}x)",
                flush=True,
            )


if __name__ == "__main__":
    main()
