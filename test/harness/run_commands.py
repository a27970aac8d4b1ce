"""Runs the commands in a Markdown file's `sh` and `console` blocks, and prints each.

usage: run_commands.py FILE

The commands run in the current folder. In a `console` block a command follows "$ ", and the lines
under it must appear in its output, in order, apart from "..." and the values of whole numbers,
such as counts of registers, which depend on the toolkit.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def commands(text: str) -> Iterator[tuple[str, list[str]]]:
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        for entry in block.splitlines() if kind == "sh" else f"\n{block}".split("\n$ ")[1:]:
            command, *shown = entry.splitlines()
            yield command, [line for line in shown if line != "..."]


def shape(line: str) -> str:
    return re.sub(r"(?<![\d.])\d+(?![\d.])", "0", line.strip())


def main() -> None:
    for command, shown in commands(Path(sys.argv[1]).read_text()):
        print(f"$ {command}", flush=True)
        result = subprocess.run(
            ["bash", "-c", f"exec 2>&1; {command}"], stdout=subprocess.PIPE, text=True, check=False
        )
        if result.returncode:
            sys.exit(f"'{command}' failed:\n{result.stdout}")
        printed = map(shape, result.stdout.splitlines())
        for line in shown:
            if shape(line) not in printed:
                sys.exit(f"'{command}' did not print '{line}':\n{result.stdout}")


if __name__ == "__main__":
    main()
