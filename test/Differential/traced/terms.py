"""Expressions in C, each with the Python that computes it and makes its accesses.

`binary(i, "+", back)`, of an int and an unsigned, is `i + back` in C and
`((i & 4294967295) + back) & 4294967295` in Python.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .memory import Name

# The prelude defines the short names, so that each type is one word.
BITS = {"uchar": 8, "short": 16, "ushort": 16, "int": 32, "unsigned": 32, "long": 64, "size_t": 64}
UNSIGNED = ["uchar", "ushort", "unsigned", "size_t"]
FLOATING = ["float", "double", "ldouble"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass(frozen=True)
class Use:
    name: "Name"
    # "read", "write", "atomic", "address", "distance" for a subtraction of pointers, or the
    # operator of an update that could be a reduction.
    mode: str

    @property
    def writes(self) -> bool:
        return self.mode not in ("read", "address", "distance")


@dataclass(frozen=True)
class Term:
    c: str
    python: str
    type: str = "int"
    uses: tuple[Use, ...] = ()

    def __str__(self) -> str:
        """The C text, as an operand."""
        return self.c if re.fullmatch(r"[\w.]+(\[[^\[\]]*\])?", self.c) else f"({self.c})"


def variable(name: str, kind: str = "int") -> Term:
    return Term(name, name, kind)


def term(value: Term | int) -> Term:
    return value if isinstance(value, Term) else Term(str(value), f"({value})")


def uses_of(*parts: Term) -> tuple[Use, ...]:
    return tuple(use for part in parts for use in part.uses)


def opaque(c: str, *parts: Term) -> Term:
    """An expression whose value the trace does not know. It makes all accesses of its parts."""
    return Term(c, f"[{', '.join(part.python for part in parts)}]", "", uses_of(*parts))


def converted(value: Term, kind: str) -> str:
    if value.type == kind or (kind not in UNSIGNED and BITS[kind] > BITS[value.type]):
        return value.python
    mask = 2 ** BITS[kind] - 1
    if kind in UNSIGNED:
        return f"({value.python} & {mask})"
    return f"((({value.python} + {mask // 2 + 1}) & {mask}) - {mask // 2 + 1})"


def cast(kind: str, value: Term) -> Term:
    return Term(f"({kind}){value}", converted(value, kind), kind, value.uses)


def common_type(*operands: Term) -> str:
    return max(["int", *(each.type for each in operands)], key=list(BITS).index)


def binary(left: Term | int, operator: str, right: Term | int) -> Term:
    """Signed operands must be small, except in comparisons and divisions, which are checked."""
    a, b = term(left), term(right)
    c, uses = f"{a} {operator} {b}", uses_of(a, b)
    if operator in ("&&", "||"):
        word = "and" if operator == "&&" else "or"
        return Term(c, f"bool({a.python} {word} {b.python})", "int", uses)
    kind = common_type(a, b)
    x, y = converted(a, kind), converted(b, kind)
    python = f"({x} {operator} {y})"
    if operator in COMPARISONS:
        return Term(c, python, "int", uses)
    if operator in ("/", "%"):
        python = f"divide({x}, {y})[{'/%'.index(operator)}]"
    elif kind in UNSIGNED:
        python = f"({python} & {2 ** BITS[kind] - 1})"
    return Term(c, python, kind, uses)


def conditional(test: Term, then: Term | int, otherwise: Term | int) -> Term:
    a, b = term(then), term(otherwise)
    kind = common_type(a, b)
    python = f"({converted(a, kind)} if {test.python} else {converted(b, kind)})"
    return Term(f"{test} ? {a} : {b}", python, kind, uses_of(test, a, b))
