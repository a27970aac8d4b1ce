"""The grammar of subscripts, conditions and values.

The trace knows the value of every subscript, and of most conditions. It knows no other value, so
those are valid by construction: unsigned ones wrap, and the others are small whole numbers, whose
sums are exact in any order.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from .memory import Name, Place, Role, members_of
from .terms import (
    COMPARISONS,
    FLOATING,
    UNSIGNED,
    Term,
    Use,
    binary,
    cast,
    conditional,
    opaque,
    term,
    variable,
)

T = TypeVar("T")

# The function's parameters. program.py gives them other values in each call.
N, M, K, LD, MODE = map(variable, ["n", "m", "k", "ld", "mode"])
TOP, BY = variable("top"), variable("by")  # Their quotient may trap, unless `by` is positive.
BACK, HEAD = variable("back", "unsigned"), variable("head", "unsigned")  # Often just under 2^32.
LIMIT = variable("limit", "size_t")  # Often SIZE_MAX.
PARAMETERS = [N, M, K, LD, MODE, TOP, BY, BACK, HEAD, LIMIT]


@dataclass
class Scope:
    names: list[Name]
    counters: list[Term] = field(default_factory=list)
    # The subscripts that each block usually gets, so that accesses nearly or exactly meet.
    usual: dict[int, list[Term]] = field(default_factory=dict)
    is_in_region: bool = False
    is_in_lambda: bool = False
    is_certain: bool = True  # The trace knows whether this code runs.
    jumps: tuple[str, ...] = ()  # Which of `break` and `continue` may be used.

    def nested(self) -> "Scope":
        return replace(self, names=[*self.names])

    def having(self, *roles: Role) -> list[Name]:
        return [each for each in self.names if each.block.role in roles]


class Expressions:
    def __init__(self, rng: random.Random, is_cxx: bool) -> None:
        self.rng = rng
        self.is_cxx = is_cxx
        # A lambda may not write to a global that has no `declare`, so a program has only one kind.
        self.has_lambdas = is_cxx and self.chance(0.7)
        self.numbers = 0
        # A program is mostly plain, or else one odd piece would keep every loop serial.
        self.oddness = rng.choice([0.05, 0.15, 0.35])

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *options: tuple[float, Callable[[], T]]) -> T:
        """Calls one of the functions. Each comes with its weight, which may be 0."""
        [chosen] = self.rng.choices(options, [weight for weight, _ in options])
        return chosen[1]()

    def number(self) -> int:
        self.numbers += 1
        return self.numbers

    def fresh(self, stem: str) -> str:
        return f"{stem}{self.number()}"

    def counter(self, scope: Scope) -> Term:
        return self.rng.choice(scope.counters or [K, MODE, term(0)])

    def key(self, scope: Scope, index: Term) -> Term:
        name = self.rng.choice(scope.having(Role.KEYS))
        return Place(name, members_of("int")[0], (index,)).read()

    def steering(self, scope: Scope) -> Place:
        return Place(self.rng.choice(scope.having(Role.STEERING)), members_of("int")[0])

    def varied(self, scope: Scope, i: Term) -> Term:
        """A function of a counter."""
        rng, has_keys = self.rng, bool(scope.having(Role.KEYS))
        signed = cast("long", i) if i.type in UNSIGNED else i
        return self.pick(
            (4, lambda: binary(i, "+", rng.choice([term(1), term(1), term(2), N]))),
            (3, lambda: binary(signed, rng.choice("+-"), rng.choice([term(1), K]))),
            (2, lambda: binary(binary(2, "*", i), "+", rng.randint(0, 1))),
            (1, lambda: binary(binary(N, "-", 1), "-", signed)),
            (1, lambda: binary(signed, "*", K)),
            (1, lambda: binary(i, rng.choice("/%&"), rng.choice([2, 3, 7]))),
            (2, lambda: conditional(self.condition(scope, 0), binary(signed, "-", 1), i)),
            (2, lambda: binary(cast("unsigned", i), "+", BACK)),
            (1, lambda: cast("int", binary(i, "+", BACK))),
            (1, lambda: binary(binary(i, "+", HEAD), "&", rng.choice([15, 255]))),
            (1, lambda: cast(rng.choice(["uchar", "ushort"]), binary(i, "+", 250))),
            (1, lambda: binary(binary(i, "+", LIMIT), "%", 64)),
            (2 * has_keys, lambda: binary(self.key(scope, i), "&", rng.choice([7, 255, 0xFFFF]))),
            (1 * has_keys, lambda: cast("ushort", self.key(scope, i))),
            (1, lambda: rng.choice([term(0), K])),
        )

    def position(self, scope: Scope, i: Term) -> Term:
        return self.varied(scope, i) if self.chance(self.oddness) else i

    def coordinates(self, scope: Scope, name: Name, is_written: bool) -> list[Term]:
        """One subscript, or a row and a column."""
        usual = scope.usual.get(name.block.number)
        if usual and self.chance(0.85 if is_written else 0.6):
            return usual
        counters = scope.counters or [self.counter(scope)]
        count = 2 if len(counters) > 1 and self.chance(0.9 if is_written else 0.6) else 1
        chosen = counters[:count] if self.chance(0.6) else self.rng.sample(counters, count)
        found = [self.position(scope, each) for each in chosen]
        if usual and self.chance(0.7):
            found = [*usual[:-1], self.varied(scope, usual[-1])]
        return scope.usual.setdefault(name.block.number, found) if not usual else found

    def place(self, scope: Scope, name: Name, is_written: bool = False) -> Place:
        member = self.rng.choice(members_of(name.block.element))
        if name.is_scalar:
            return Place(name, member)
        *rows, column = self.coordinates(scope, name, is_written)
        if name.width:
            if not rows:
                rows, column = [column], term(self.rng.randint(0, 1))
            if name.width is not LD:
                column = binary(cast("unsigned", column), "%", name.width)
            return Place(name, member, (rows[0], column))
        if name.spelling.startswith(("row", "walk")) and self.chance(0.8):
            rows, column = [], term(0) if name.spelling.startswith("walk") else scope.counters[-1]
        index = binary(binary(rows[0], "*", LD), "+", column) if rows else column
        if name.extent:
            constant = term(self.rng.randrange(name.extent))
            wrapped = binary(cast("unsigned", index), "%", name.extent)
            index = constant if self.chance(0.3) else wrapped
        return Place(name, member, (index,))

    def recent(self, names: list[Name]) -> Name:
        """Names that were declared last are the likeliest, so that declarations get used."""
        return self.rng.choice(names[-3:] if self.chance(0.4) else names)

    def target(self, scope: Scope, wants_scalar: bool = False) -> Place:
        names = [each for each in scope.having(Role.DATA) if not each.punned]
        if wants_scalar:
            preferred = [each for each in names if each.is_scalar]
        elif scope.counters and not self.chance(self.oddness):
            preferred = [each for each in names if not each.extent]
        else:
            preferred = names
        return self.place(scope, self.recent(preferred or names), is_written=True)

    def source(self, scope: Scope) -> Place:
        return self.place(scope, self.recent(scope.having(Role.DATA, Role.INPUT)))

    def condition(self, scope: Scope, depth: int = 1) -> Term:
        """One whose value the trace knows."""
        rng, i = self.rng, self.counter(scope)
        inputs = [each for each in scope.having(Role.INPUT) if each.block.element not in FLOATING]
        bound = rng.choice([term(0), K, binary(N, "/", 2), binary(N, "-", 1), self.counter(scope)])

        def input_test() -> Term:
            value = self.place(scope, rng.choice(inputs)).read()
            return binary(value, rng.choice(["<", "!="]), rng.choice([3, 12, 99]))

        def chain() -> Term:
            first, second = self.condition(scope, depth - 1), self.condition(scope, depth - 1)
            return binary(first, rng.choice(["&&", "||"]), second)

        def quotient() -> Term:
            return binary(binary(BY, ">", 0), "&&", binary(i, "<", binary(TOP, "/", BY)))

        return self.pick(
            (3, lambda: binary(i, rng.choice(COMPARISONS), bound)),
            (1, lambda: binary(binary(i, "%", rng.choice([2, 3])), "==", rng.randint(0, 1))),
            (2, lambda: binary(i, rng.choice(["<", "<", ">="]), LIMIT)),
            (1, lambda: binary(binary(i, "+", rng.choice([BACK, HEAD, LIMIT])), "<", N)),
            (1, lambda: binary(MODE, rng.choice(["==", "!="]), rng.randint(0, 2))),
            (1, quotient),
            (4 * bool(scope.having(Role.KEYS)), lambda: binary(self.key(scope, i), "&", 1)),
            (depth * bool(inputs), input_test),
            (2 * depth, chain),
        )

    def small(self, place: Place) -> Term:
        """The value of a place, brought into the range from -16 to 16."""
        value = place.read()
        if place.name.punned:
            return opaque(f"(int)(({value} & 0x7ff000007ff0007f) % 13)", value)
        if place.name.block.role is Role.INPUT:
            return opaque(f"(int){value}" if place.type in UNSIGNED else value.c, value)
        return opaque(f"(long){value} % 13", value)

    def distance(self, scope: Scope) -> Term:
        first = self.rng.choice([each for each in scope.names if each.pointer])
        others = [each for each in scope.names if each.pointer and each.block is first.block]
        second = self.rng.choice(others)
        reads = [Place(each, members_of("int")[0], (term(0),)) for each in (first, second)]
        if first.block.element != "int" and len(members_of(first.block.element)) > 1:
            return term(1)
        found = opaque(
            f"({first.pointer} - {second.pointer}) % 13", *(each.access("read") for each in reads)
        )
        return replace(found, uses=(*found.uses, Use(first, "distance")))

    def leaf(self, scope: Scope) -> Term:
        """From -16 to 16."""
        quotient = conditional(binary(BY, ">", 0), binary(binary(TOP, "/", BY), "%", 9), 1)
        has_steering = bool(scope.having(Role.STEERING))
        return self.pick(
            (14, lambda: self.small(self.source(scope))),
            (2, lambda: cast("int", binary(self.counter(scope), "%", 7))),
            (1, lambda: term(self.rng.randint(1, 9))),
            (0.3, lambda: quotient),
            (0.4, lambda: self.distance(scope)),
            (0.5 * has_steering, lambda: binary(self.steering(scope).read(), "%", 7)),
        )

    def amount(self, scope: Scope) -> Term:
        """From -300 to 300."""
        a, b, c = (self.leaf(scope) for _ in range(3))

        def choice() -> Term:
            test = self.condition(scope)
            python = f"({a.python} if {test.python} else {b.python})"
            return replace(opaque(f"{test} ? {a} : {b}", test, a, b), python=python)

        return self.pick(
            (4, lambda: a),
            (3, lambda: opaque(f"{a} + {b}", a, b)),
            (2, lambda: opaque(f"{a} * {b}", a, b)),
            (1, lambda: opaque(f"2 * {a} - {b} * {c}", a, b, c)),
            (1, choice),
            # A double has too few bits for this sum.
            (0.08, lambda: opaque(f"(int)(({a} + 0x1p60L) - 0x1p60L)", a)),
        )

    def value(self, scope: Scope, target: Place, replaces: bool = False) -> Term:
        """What may be added to the target, or, with `replaces`, assigned to it."""
        amount, source = self.amount(scope), self.source(scope)
        wraps = target.type in UNSIGNED
        if wraps:
            amount = opaque(f"({target.type})(int){amount}", amount)
        if source.type != target.type or source.name.punned or self.chance(0.3):
            return amount
        whole = source.read()
        if wraps:
            return opaque(f"{whole} * 3 + {amount}", whole, amount)
        return opaque(f"{whole} + {amount}", whole, amount) if replaces else amount

    def ordered(self, scope: Scope, locals_: list[str], depth: int) -> Term:
        """An unsigned value with side effects on memory and on `locals_`, in a defined order."""
        rng, local = self.rng, self.rng.choice(locals_)
        if depth == 0:
            target = self.target(scope)
            has_address = not target.member.is_bit_field and target.name.block.element != "Complex"
            bump = f"(unsigned)(long)bump_{target.type}(&{target})"
            return self.pick(
                (3, lambda: opaque(local)),
                (3, lambda: opaque(f"bump_unsigned(&{local})")),
                (1, lambda: opaque(f"{local} += 3")),
                (1, lambda: opaque(f"(unsigned)(long){target}", target.read())),
                (1 * has_address, lambda: target.store(bump, "write")),
            )
        a, b = (self.ordered(scope, locals_, rng.randrange(depth)) for _ in range(2))
        forms = ["{a}, {b}", "{a} & 1 && {b}", "{a} & 1 || {b}", "{a} & 1 ? {b} : {local}"]
        if self.is_cxx:
            forms += 2 * [
                "{a} << ({b} & 7)",
                "{local} << ({b} & 7)",
                "Pair{{{a}, {b}}}.mixed()",
                "Pair{{{a}, 1}}.plus({b})",
                "(slots[{a} & 3] = {b}) + 0",
                "(slots[{a} & 3] += {local}) + 0",
                "(slots + ({a} & 1))[{b} & 1]",
                "({local} += {b}) + 0",
            ]
        return opaque(f"(unsigned)({rng.choice(forms).format(a=a, b=b, local=local)})", a, b)
