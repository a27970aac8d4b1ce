"""The ways of writing a counted loop, and a writer of indented C."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class Code:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.depth = 1

    def add(self, line: str) -> None:
        self.lines.append(line if line.startswith("#") else "  " * self.depth + line)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.add(f"{header} {{".lstrip())
        self.depth += 1
        yield
        self.depth -= 1
        self.add("}")

    def text(self) -> str:
        return "\n".join(self.lines)


@dataclass
class Loop:
    counter: str
    type: str
    first: str
    test: str
    step: str
    index: str  # An int that takes each value from 0 up to the trip count once.

    def header(self, declares: bool) -> str:
        start = f"{self.type} " if declares else ""
        return f"for ({start}{self.counter} = {self.first}; {self.test}; {self.step})"


def counted_loop(rng: random.Random, i: str, n: str, pointer: str | None = None) -> Loop:
    """A loop of `n` trips, where `n` is an int from 0 to 1000. `one` and `three` hold 1 and 3."""
    up = rng.choice([f"++{i}", f"{i}++", f"{i} += 1", f"{i} = {i} + 1", f"{i} = 1 + {i}"])
    down = rng.choice([f"--{i}", f"{i}--", f"{i} -= 1", f"{i} = {i} - 1", f"{i} += -1"])
    anything = rng.choice(["int", "int", "long", "unsigned", "size_t", "short"])
    signed = rng.choice(["int", "long", "short"])
    if rng.random() < 0.45:
        return Loop(i, "int", "0", f"{i} < {n}", up, i)
    forms = [
        (anything, "0", f"{i} < {n}", up, i),
        (anything, "0", f"{n} > {i}", up, i),
        (anything, "0", f"{i} != {n}", up, i),
        (anything, "0", f"{i} < {n} + three && {i} < {n}", up, i),
        (anything, "1", f"{i} <= {n}", up, f"{i} - 1"),
        (anything, "0", f"{i} + 1 < {n} + 1", up, i),
        (anything, n, f"{i} > 0", down, f"{i} - 1"),
        (anything, n, f"{i} != 0", down, f"{i} - 1"),
        (anything, "2", f"{i} < 3 * {n} + 1", f"{i} += 3", f"{i} / 3"),
        (anything, "0", f"{i} < 3 * {n}", f"{i} += three", f"{i} / 3"),
        (anything, "0", f"{i} < {n}", f"{i} += one", i),
        (signed, f"{n} - 1", f"{i} >= 0", down, i),
        (signed, "-5", f"{i} < {n} - 5", up, f"{i} + 5"),
        (signed, f"2 * {n} - 1", f"{i} >= 0", f"{i} -= 2", f"{i} / 2"),
        (signed, f"3 * {n} - 1", f"0 <= {i}", f"{i} -= three", f"{i} / 3"),
        ("int", "0", f"{i} < (size_t){n}", up, i),
        ("int", "0", f"{i} < {n} - 0.5", up, i),
        ("int", f"2147483647 - {n}", f"{i} < 2147483647", up, f"2147483646 - {i}"),
        ("unsigned", f"4294967295u - {n}", f"{i} < 4294967295u", up, f"4294967294u - {i}"),
        ("long", "5000000000", f"{i} < 5000000000 + {n}", up, f"{i} - 5000000000"),
    ]
    if pointer:
        forms.append(("const int *", pointer, f"{i} < {pointer} + {n}", up, f"{i} - {pointer}"))
    kind, first, test, step, index = rng.choice(forms)
    return Loop(i, kind, first, test, step, f"(int)({index})")
