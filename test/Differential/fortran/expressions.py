"""Expressions. Every value is a whole number of at most LIMIT in size, and no operation takes one
past 2**24, so reals are exact too and the order of a sum does not matter."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple, TypeVar

from .arrays import ARITHMETIC_TYPES, AXES, Array

LIMIT = 100
T = TypeVar("T")
# The first position, the last and the step of ranges along an axis `n`, by how many they hold.
RANGES = {
    "{n}": [("1", "{n}", 1)] * 3 + [("{n}", "1", -1)],
    "{n} - 1": [("1", "{n} - 1", 1), ("2", "{n}", 1), ("{n}", "2", -1)],
    "({n} + 1) / 2": [("1", "{n}", 2), ("{n}", "1", -2), ("1", "({n} + 1) / 2", 1)],
}


class Span(NamedTuple):
    """One dimension of an array value."""

    axis: str
    length: str = "{n}"  # A key of RANGES.


Shape = list[Span]
# gfortran's library fails on a section such as `2:0`, so no array intrinsic is given this span.
MAY_BE_NEGATIVE = Span(AXES[-1], "{n} - 1")


class Unfit(Exception):
    """The rule that was drawn cannot be used here, so another must be."""


def choose(rng: random.Random, *rules: tuple[float, Callable[[], T]]) -> T:
    """Draws rules by their weights until one fits."""
    left = [rule for rule in rules if rule[0]]
    while left:
        [place] = rng.choices(range(len(left)), [weight for weight, _ in left])
        try:
            return left.pop(place)[1]()
        except Unfit:
            continue
    raise Unfit


def pick(rng: random.Random, items: list[T]) -> T:
    if not items:
        raise Unfit
    return rng.choice(items)


def convert(text: str, source: str, to: str) -> str:
    return text if source == to else f"{'int' if 'integer' in to else 'real'}({text}, {to[-2]})"


def literal(number: int, type_: str) -> str:
    text = f"{number}{'.0' * ('real' in type_)}{'_8' * ('8' in type_)}"
    return f"({text})" if number < 0 else text


@dataclass(frozen=True)
class Scope:
    """What an expression may read without a race."""

    rng: random.Random
    arrays: list[Array]
    scalars: tuple[tuple[str, str], ...] = ()  # Names and types.
    counters: tuple[tuple[str, str], ...] = ()  # Names and axes.
    pinned: dict[tuple[Array, int], str] = field(default_factory=dict)
    for_scalars: list[Array] | None = None  # If given, a scalar value may read only these.
    may_be_whole: bool = True  # Whether `a(:, :)` may be written as `a`.

    def subscript(self, array: Array, dimension: int) -> str:
        if (array, dimension) in self.pinned:
            return self.pinned[array, dimension]
        axis = array.axes[dimension]
        counters = [name for name, own in self.counters if own == axis]
        positions = [*counters * 12, *(f"{axis} + 1 - {each}" for each in counters)]
        if counters or axis != AXES[-1]:
            positions += ["1", axis, f"1 + modulo(int({self.name()[0]}), {axis})"]
        shift = self.rng.choice([0, self.rng.randint(-array.halo, array.halo)])
        return array.at(dimension, pick(self.rng, positions), shift)

    def triplet(self, array: Array, dimension: int, span: Span) -> str:
        is_open = array.is_assumed_size and dimension == len(array.axes) - 1
        first, last, step = self.rng.choice(RANGES[span.length])
        if (first, last, step) == ("1", "{n}", 1) and not (array.border(dimension) or is_open):
            return ":"
        shift = self.rng.randint(-array.halo, array.halo)
        ends = [array.at(dimension, each.format(n=span.axis), shift) for each in (first, last)]
        return ":".join(ends + [str(step)] * (step != 1))

    def designator(self, array: Array, subscripts: list[str]) -> str:
        is_whole = self.may_be_whole and set(subscripts) == {":"} and self.rng.random() < 0.6
        return (array.name if is_whole else array.part(subscripts)) + array.field

    def section(self, shape: Shape) -> tuple[str, str]:
        """A part of some array, and its type. With no shape it is an element."""
        axes = [span.axis for span in shape]
        fitting = [
            (array, dict(zip(chosen, shape, strict=True)))
            for array in self.arrays
            for chosen in combinations(array.dimensions, len(shape))
            if [array.axes[each] for each in chosen] == axes
            and not any((array, each) in self.pinned for each in chosen)
        ]
        array, spans = pick(self.rng, fitting)
        subscripts = [
            self.triplet(array, each, spans[each]) if each in spans else self.subscript(array, each)
            for each in array.dimensions
        ]
        if spans and self.rng.random() < 0.05:
            each, span = self.rng.choice(list(spans.items()))
            positions = f"1 + modulo({self.value('integer(4)', [span], 0)}, {span.axis})"
            subscripts[each] = array.at(each, positions)
        return self.designator(array, subscripts), array.type

    def name(self) -> tuple[str, str]:
        counters = [(f"mod(int({name}), 50)", "integer(4)") for name, _ in self.counters]
        return self.rng.choice([*self.scalars, *counters, ("step", "integer(4)")])

    def inquiry(self) -> tuple[str, str]:
        array = pick(self.rng, [each for each in self.arrays if not each.is_assumed_size])
        function = self.rng.choice(["size", "lbound", "ubound"])
        dimension = self.rng.choice(array.dimensions) + 1
        return f"mod({function}({array.name}, {dimension}), 50)", "integer(4)"

    def span(self) -> Span:
        span = Span(self.rng.choice(AXES), self.rng.choice([*RANGES, "{n}", "{n}", "{n}"]))
        return Span(span.axis) if span == MAY_BE_NEGATIVE else span

    def condition(self, shape: Shape, depth: int = 1) -> str:
        rng, type_ = self.rng, self.rng.choice(ARITHMETIC_TYPES)
        if depth and rng.random() < 0.25:
            operator = rng.choice([".and.", ".or.", ".neqv.", ".and. .not."])
            return f"({self.condition(shape, 0)} {operator} {self.condition(shape, 0)})"
        left, right = self.value(type_, shape, depth - 1), self.value(type_, [], 0)
        return f"{left} {rng.choice(['<', '>', '<=', '>=', '/='])} {right}"

    def value(self, type_: str, shape: Shape, depth: int = 2) -> str:
        if not shape and self.for_scalars is not None:
            return replace(self, arrays=self.for_scalars, for_scalars=None).value(type_, [], depth)
        rng, may_transform = self.rng, depth > 0 and MAY_BE_NEGATIVE not in shape
        return choose(
            rng,
            (6, lambda: convert(*self.section(shape), type_)),
            (not shape, lambda: convert(*self.name(), type_)),
            (0.3 * (not shape), lambda: convert(*self.inquiry(), type_)),
            (0.5 * (not shape), lambda: literal(rng.randint(-9, 9), type_)),
            (6 * max(depth, 0), lambda: self.elemental(type_, shape, depth - 1)),
            (1.5 * may_transform, lambda: self.reduced(type_, shape, depth - 1)),
            (3 * may_transform * bool(shape), lambda: self.rearranged(type_, shape, depth - 1)),
        )

    def elemental(self, type_: str, shape: Shape, depth: int) -> str:
        rng = self.rng
        x = self.value(type_, shape, depth)
        y, z = (self.value(type_, rng.choice([shape, shape, []]), depth) for _ in range(2))
        modulus = literal(LIMIT + 1, type_)
        forms = [f"mod({x} + {y}, {modulus})", f"modulo({x} * {y} - {z}, {modulus})"] * 3
        forms += [f"mod({x}**2 - abs({y}), {modulus})", f"max({x}, min({y}, {z}))", f"(-{x})"]
        forms += [f"merge({x}, {y}, {self.condition(rng.choice([shape, []]), 0)})"]
        forms += [convert(f"blend(int({x}), real({y}, 8))", "integer(4)", type_)]
        if "integer" in type_:
            forms += [f"({x} / (abs({y}) / 20 + 1))", f"iand(ieor({x}, {y}), {literal(63, type_)})"]
        return rng.choice(forms)

    def reduced(self, type_: str, shape: Shape, depth: int) -> str:
        """An intrinsic that takes one dimension away, or all of them."""
        rng, span, place = self.rng, self.span(), self.rng.randint(0, len(shape))
        wider = [*shape[:place], span, *shape[place:]]
        along = f", dim={place + 1}" * bool(shape)
        if not shape and rng.random() < 0.3:
            wider.append(self.span())
        x, test = self.value(type_, wider, depth), self.condition(wider, 0)
        arguments = x + along + rng.choice(["", "", f", mask={test}"])
        modulus, limit = literal(LIMIT + 1, type_), literal(LIMIT, type_)
        forms = [f"mod(sum({arguments}), {modulus})"] * 3
        forms += [f"max(maxval({arguments}), -{limit})", f"min(minval({arguments}), {limit})"]
        integers = [f"count({test}{along})", f"merge(3, 7, any({test}{along}))"]
        integers += [f"merge(3, 7, all({test}{along}))"]
        if not shape:
            back = rng.choice(["", ", back=.true."])
            # With `back`, gfortran's library may choose an element that the mask leaves out.
            located = arguments + back * ("mask=" not in arguments)
            integers += [f"sum({rng.choice(['maxloc', 'minloc'])}({located}))"]
            # Without the parentheses, gfortran 12 takes an associate name to be contiguous.
            integers += [f"sum(findloc(({x}), {self.value(type_, [], 0)}{back}))"]
        if len(wider) == 1:
            integers += [f"folded({self.value('real(8)', wider, depth)})"]
            forms += [f"mod(dot_product({x}, {self.value(type_, wider, 0)}), {modulus})"]
        forms += [convert(f"mod({each}, {LIMIT})", "integer(4)", type_) for each in integers]
        return rng.choice(forms)

    def rearranged(self, type_: str, shape: Shape, depth: int) -> str:
        rng, place, inner = self.rng, self.rng.randrange(len(shape)), self.span()
        lengths = [f"max({span.length.format(n=span.axis)}, 0)" for span in shape]

        def of(own: Shape) -> str:
            return self.value(type_, own, depth)

        def shifted() -> str:
            name, boundary = rng.choice([("cshift", ""), ("eoshift", ""), ("eoshift", of([]))])
            boundary = boundary and f", boundary={boundary}"
            # That library also refuses an empty array of shifts.
            is_filled = all(span.axis != AXES[-1] and span.length == "{n}" for span in rest)
            shift = self.value("integer(4)", rest if is_filled and rng.random() < 0.3 else [], 0)
            return f"{name}({of(shape)}, {shift}{boundary}, dim={place + 1})"

        def product() -> str:
            left, right = of([shape[0], inner]), of([inner, *shape[1:]])
            return f"mod(matmul({left}, {right}), {literal(LIMIT + 1, type_)})"

        def spread() -> str:
            if rest:
                return f"spread({of(rest)}, {place + 1}, {lengths[place]})"
            # That library sometimes stops with "dim too large" when it spreads a scalar.
            return f"reshape(spread([{of(rest)}], 1, {lengths[0]}), [{lengths[0]}])"

        def called() -> str:
            return convert(f"backwards({self.value('real(8)', shape, depth)})", "real(8)", type_)

        rest = shape[:place] + shape[place + 1 :]
        return choose(
            rng,
            (2, shifted),
            (len(shape) == 1, called),
            (2, spread),
            (3 * (len(shape) == 2), lambda: f"transpose({of(shape[::-1])})"),
            (2 * (len(shape) <= 2), product),
            (len(shape) > 1, lambda: f"reshape({of(shape[::-1])}, [{', '.join(lengths)}])"),
        )
