"""Runs the Python text of a program, and records what it touches.

An address counts elements. Its high bits are the number of its block, so pointer arithmetic is
addition. A location is an address and the slot of one member of that element.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

FURTHEST = 70000  # No subscript is further from zero.
MOST_ITERATIONS = 7000
# Each store raises a value by under 600, so a float holds every sum exactly.
MOST_STORES = 25000
SLOTS = 4


class Invalid(Exception):
    """The program has undefined behaviour with these arguments, or runs for too long."""


def origin(block: int) -> int:
    return (block << 32) + (1 << 31)


def block_of(address: int) -> int:
    return address >> 32


def divide(dividend: int, divisor: int) -> tuple[int, int]:
    if divisor == 0 or (dividend, divisor) == (-(2**31), -1):
        raise Invalid
    quotient = abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)
    return quotient, dividend - quotient * divisor


@dataclass
class Accesses:
    reads: set[int] = field(default_factory=set)
    writes: set[int] = field(default_factory=set)
    atomics: set[int] = field(default_factory=set)
    written_blocks: set[int] = field(default_factory=set)  # Kept for a loop's earlier iterations.

    def add(self, other: "Accesses") -> None:
        self.reads |= other.reads
        self.writes |= other.writes
        self.atomics |= other.atomics

    def conflicts(self, other: "Accesses") -> set[int]:
        found = self.writes & other.writes | self.writes & other.reads | self.reads & other.writes
        if self.atomics or other.atomics:
            found |= self.atomics & other.reads | self.atomics & other.writes
            found |= other.atomics & self.reads | other.atomics & self.writes
        return found


class Trace:
    """One call of the program's function. The Python text calls the methods down to `leave`."""

    def __init__(self) -> None:
        self.current = Accesses()
        # For each running loop: the accesses before it, and those of its finished iterations.
        self.running: list[tuple[Accesses, Accesses]] = []
        self.iterations = self.stores = 0
        self.contents: dict[int, Callable[[int], int]] = {}
        self.touched: dict[str, set[int]] = defaultdict(set)  # Locations, by their names' root.
        self.pointed_at: set[int] = set()
        self.carried: dict[int, set[int]] = defaultdict(set)  # For each loop, numbers of blocks.
        self.spread: dict[int, set[int]] = defaultdict(
            set
        )  # Those it writes in several iterations.

    def locate(self, root: str, base: int, index: int, slot: int) -> int:
        if not -FURTHEST < index < FURTHEST:
            raise Invalid
        location = (base + index) * SLOTS + slot
        self.touched[root].add(location)
        return location

    def read(self, root: str, base: int, index: int, slot: int) -> int:
        """Returns the element if the block is an input with known contents."""
        self.current.reads.add(self.locate(root, base, index, slot))
        content = self.contents.get(block_of(base))
        return content(base + index - origin(block_of(base))) if content else 0

    def write(self, root: str, base: int, index: int, slot: int) -> None:
        self.stores += 1
        self.current.writes.add(self.locate(root, base, index, slot))

    def atomic(self, root: str, base: int, index: int, slot: int) -> None:
        self.stores += 1
        self.current.atomics.add(self.locate(root, base, index, slot))

    def pointer(self, base: int, index: int, may_be_end: bool = False) -> int:
        """A pointer must lead into its block, even if nothing is accessed through it."""
        if not -FURTHEST < index < FURTHEST:
            raise Invalid
        self.pointed_at.add(base + index - (may_be_end and index > 0))
        return base + index

    def cell(self, base: int, row: int, column: int, width: int) -> int:
        """The index of `a[row][column]`. The whole row must exist."""
        if not 0 <= column < width:
            raise Invalid
        self.pointer(base, row * width)
        self.pointer(base, row * width + width - 1)
        return row * width + column

    def fresh(self, block: int) -> int:
        """The address of a local variable, which is another in each iteration."""
        return origin(block) + 16384 * self.iterations

    def enter(self) -> None:
        self.running.append((self.current, Accesses()))
        self.current = Accesses()

    def advance(self, loop: int) -> None:
        self.iterations += 1
        if self.iterations > MOST_ITERATIONS or self.stores > MOST_STORES:
            raise Invalid
        earlier = self.running[-1][1]
        for location in self.current.conflicts(earlier):
            self.carried[loop].add(block_of(location // SLOTS))
        written = {block_of(location // SLOTS) for location in self.current.writes}
        self.spread[loop] |= written & earlier.written_blocks
        earlier.written_blocks |= written
        earlier.add(self.current)
        self.current = Accesses()

    def leave(self, loop: int) -> None:
        self.advance(loop)
        self.current, all_iterations = self.running.pop()
        self.current.add(all_iterations)

    def run(self, text: str, arguments: dict[str, int]) -> None:
        """`text` defines the function `program`."""
        names = {name: getattr(self, name) for name in dir(self) if not name.startswith("_")}
        exec(f"{text}\nprogram()", {**names, "divide": divide, **arguments})

    def footprints(self) -> dict[int, range]:
        """For each block, the elements from the first to the last that must exist."""
        addresses = self.pointed_at.union(
            location // SLOTS for each in self.touched.values() for location in each
        )
        by_block = defaultdict(list)
        for address in addresses:
            by_block[block_of(address)].append(address - origin(block_of(address)))
        return {block: range(min(each), max(each) + 1) for block, each in by_block.items()}

    def allows_restrict(self, root: str) -> bool:
        """Whether no other root reaches a location that this one does and that is modified."""
        modified = self.touched[root] & (self.current.writes | self.current.atomics)
        return all(modified.isdisjoint(each) for name, each in self.touched.items() if name != root)
