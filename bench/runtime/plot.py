#!/usr/bin/env python3
"""Draws transfer rate against size, from the rows that one or more runs of `run` printed.

usage: plot.py ROWS... > transfers.svg

It takes each row's median, and prints on stderr each mode's largest rise in cost per byte from one
size to the next.
"""

import fileinput
import math
import statistics
import sys
from collections import defaultdict
from itertools import pairwise

# Okabe and Ito's, which stay apart with any colour vision.
COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#d55e00", "#cc79a7"]
LEFT, RIGHT, TOP, BOTTOM = 50, 590, 40, 320
RATE_STEP = 10

Rates = dict[int, float]


def read_rates() -> dict[str, Rates]:
    """Maps each mode to its GB/s by MiB, counting the bytes of both directions."""
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with fileinput.input() as lines:
        for mode, mib, us in map(str.split, lines):
            times[mode][int(mib)].append(float(us))
    return {
        mode: {mib: 2 * (mib << 20) / statistics.median(us) / 1e3 for mib, us in rows.items()}
        for mode, rows in times.items()
    }


def size_name(mib: int) -> str:
    return f"{mib} MiB" if mib < 1024 else f"{mib >> 10} GiB"


def text(x: float, y: float, words: str, anchor: str, colour: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def draw(modes: dict[str, Rates]) -> list[str]:
    largest = max(max(rates) for rates in modes.values())
    top = RATE_STEP * math.ceil(max(max(rates.values()) for rates in modes.values()) / RATE_STEP)

    def x(mib: int) -> float:
        return LEFT + (RIGHT - LEFT) * math.log2(mib) / max(math.log2(largest), 1)

    def y(rate: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * rate / top

    parts = [text(LEFT, TOP - 18, "GB/s of an upload, a kernel and a download", "start")]
    for rate in range(0, top + 1, RATE_STEP):
        parts.append(f'<path d="M{LEFT} {y(rate):.0f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y(rate) + 4, str(rate), "end"))
    for power in range(0, largest.bit_length(), 2):
        parts.append(text(x(1 << power), BOTTOM + 22, size_name(1 << power), "middle"))
    for number, (mode, rates) in enumerate(modes.items()):
        colour = COLOURS[number % len(COLOURS)]
        points = " ".join(f"{x(mib):.0f},{y(rate):.0f}" for mib, rate in rates.items())
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(text(x(max(rates)) + 8, y(rates[max(rates)]) + 4, mode, "start", colour))
    return parts


def main() -> None:
    modes = read_rates()
    if not modes:
        sys.exit("there are no rows to draw")
    for mode, rates in modes.items():
        rises = [(rates[small] / rates[large] - 1, large) for small, large in pairwise(rates)]
        rise, mib = max(rises, default=(0, min(rates)))
        print(f"{mode}: the largest rise is {rise:.0%}, at {size_name(mib)}", file=sys.stderr)
    print('<svg xmlns="http://www.w3.org/2000/svg" width="720" height="360" font-size="13"')
    print('     font-family="sans-serif"><rect width="100%" height="100%" fill="white"/>')
    print(*draw(modes), "</svg>", sep="\n")


if __name__ == "__main__":
    main()
