#!/usr/bin/env python3
"""Draws the device's side of traces from GANGWAY_ACC_TRACE as one SVG picture, on one time scale.

Each panel starts at its trace's first transfer or kernel, and is named for its file.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

COLOURS = {"upload": "#0072b2", "kernel": "#009e73", "download": "#d55e00"}
LEFT, PLOT_WIDTH, RIGHT = 90, 700, 40
TITLE_HEIGHT, ROW_HEIGHT, AXIS_HEIGHT = 30, 18, 34
PANEL_HEIGHT = TITLE_HEIGHT + len(COLOURS) * ROW_HEIGHT
TICKS = 5


@dataclass
class Work:
    kind: str
    start_ms: float
    length_ms: float


def read_work(trace: Path) -> list[Work]:
    events = [event for event in json.loads(trace.read_text()) if event["ph"] == "X"]
    if not events:
        sys.exit(f"{trace} holds no work of a device")
    origin = min(event["ts"] for event in events)
    work = []
    for event in events:
        kind = next((kind for kind in COLOURS if event["name"].startswith(kind)), "kernel")
        work.append(Work(kind, (event["ts"] - origin) / 1000, event["dur"] / 1000))
    return work


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw_panel(trace: Path, top: int, span_ms: float) -> list[str]:
    shown = [each for each in read_work(trace) if each.start_ms < span_ms]
    kernels = sum(each.kind == "kernel" for each in shown)
    title = f"{trace.stem}: {kernels} kernels"
    shapes = [text(LEFT, top + TITLE_HEIGHT - 8, title, 'font-weight="bold"')]
    scale = PLOT_WIDTH / span_ms
    for row, (kind, colour) in enumerate(COLOURS.items()):
        y = top + TITLE_HEIGHT + row * ROW_HEIGHT
        bars = "".join(
            f"M{LEFT + each.start_ms * scale:.2f} {y + 8}"
            f"h{min(each.length_ms, span_ms - each.start_ms) * scale:.2f}"
            for each in shown
            if each.kind == kind
        )
        shapes += [
            text(LEFT - 8, y + 12, kind, 'text-anchor="end"'),
            f'<path d="M{LEFT} {y + 8}h{PLOT_WIDTH}" stroke="#f0f0f0" stroke-width="16"/>',
            f'<path d="{bars}" stroke="{colour}" stroke-width="16"/>',
        ]
    return shapes


def draw_axis(top: int, span_ms: float) -> list[str]:
    shapes = []
    for tick in range(TICKS + 1):
        x = LEFT + PLOT_WIDTH * tick / TICKS
        shapes += [
            f'<path d="M{x:.0f} {top}v6" stroke="black"/>',
            text(x, top + 20, f"{span_ms * tick / TICKS:g} ms", 'text-anchor="middle"'),
        ]
    return shapes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--milliseconds", type=float, required=True, help="how much to show")
    parser.add_argument("traces", type=Path, nargs="+")
    options = parser.parse_args()
    if options.milliseconds <= 0:
        parser.error("--milliseconds must be positive")

    bottom = len(options.traces) * PANEL_HEIGHT
    shapes = ['<rect width="100%" height="100%" fill="white"/>']
    for number, trace in enumerate(options.traces):
        shapes += draw_panel(trace, number * PANEL_HEIGHT, options.milliseconds)
    shapes += draw_axis(bottom, options.milliseconds)
    size = f'width="{LEFT + PLOT_WIDTH + RIGHT}" height="{bottom + AXIS_HEIGHT}"'
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    print(*shapes, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
