"""Blocks of memory, the names that lead to them, and the places that those names spell.

With `double *q = a + 1`, the array is one block, `a` and `q` are two of its names, and `q[i]` is a
place. Both names have the root `a`, so a `restrict` on `a` covers them.
"""

from dataclasses import dataclass, replace
from enum import Enum

from .terms import Term, Use, opaque, term, uses_of


@dataclass(frozen=True)
class Member:
    spelling: str
    type: str
    slot: int = 0  # Members with one slot are one memory location, as adjacent bit-fields are.
    is_bit_field: bool = False


def members_of(element: str) -> list[Member]:
    """The prelude defines the records."""
    if element == "Complex":
        return [Member("__real__ {}", "double"), Member("__imag__ {}", "double", 1)]
    if element == "Item":
        return [
            Member("{}.kind", "uchar", 0, is_bit_field=True),
            Member("{}.mark", "uchar", 1),
            Member("{}.low", "ushort", 2, is_bit_field=True),
            Member("{}.high", "uchar", 2, is_bit_field=True),
            Member("{}.value", "int", 3),
        ]
    return [Member("{}", element)]


class Role(Enum):
    DATA = "Any statement may change it, and only the serial build knows its values"
    INPUT = "Nothing changes it. It holds 0 to 16"
    KEYS = "Nothing changes it. It holds subscripts"
    SAMPLES = "Nothing changes it. It holds NaNs and infinities"
    EXTREME = "The maximum or minimum of samples"
    STEERING = "An int that decides what is accessed, so the trace follows its value"


class Mapping(Enum):
    INFERRED = "No clause names it"
    OWN = "Each region that uses it has a clause"
    RESIDENT = "It is present throughout, and host code needs `update`"
    LOCAL = "It lives in a region"


@dataclass(eq=False)
class Block:
    number: int
    element: str
    role: Role
    mapping: Mapping
    whole: str  # As a data clause names it.
    is_variable: bool = True  # Or else it is an array that the driver allocates.
    is_in_object: bool = False  # It is a member of `*this`, and moves with the other members.


@dataclass(frozen=True, eq=False)
class Name:
    block: Block
    spelling: str  # With `{}` for the subscript, if it takes one.
    address: str  # In Python.
    root: str
    extent: int | None = None  # With none, the block grows to fit the subscripts.
    item: str = ""  # As a clause names it, if a reduction clause may.
    pointer: str = ""  # As a pointer to its first element, if it is one.
    width: Term | None = None  # Of a row, if it takes two subscripts.
    punned: str = ""  # The type that it reads the elements as, if that is not theirs.

    original: str = ""  # For a reference that a region declares, the `item` that it is bound to.

    @property
    def clause_name(self) -> str:
        """Of a scalar, as a data clause around the region can name it."""
        return self.item or self.original if self.is_scalar else ""

    @property
    def is_scalar(self) -> bool:
        return "{}" not in self.spelling

    def alias(self, spelling: str, pointer: str = "") -> "Name":
        """Another spelling of the same elements."""
        return replace(self, spelling=spelling, pointer=pointer, item="", original="")


@dataclass(frozen=True)
class Place:
    name: Name
    member: Member
    subscripts: tuple[Term, ...] = ()

    @property
    def type(self) -> str:
        return self.name.punned or self.member.type

    @property
    def element(self) -> str:
        return self.name.spelling.format(*(each.c for each in self.subscripts))

    def __str__(self) -> str:
        return self.member.spelling.format(self.element)

    def index(self) -> str:
        """In Python."""
        if self.name.width:
            row, column = (each.python for each in self.subscripts)
            return f"cell({self.name.address}, {row}, {column}, {self.name.width.python})"
        return (self.subscripts or [term(0)])[0].python

    def access(self, mode: str) -> Term:
        method = mode if mode in ("read", "atomic") else "write"
        name = self.name
        python = f"{method}({name.root!r}, {name.address}, {self.index()}, {self.member.slot})"
        return Term(str(self), python, self.type, (Use(name, mode), *uses_of(*self.subscripts)))

    def read(self) -> Term:
        value = self.access("read")
        if self.name.block.role is Role.STEERING:
            return replace(value, python=f"[{value.python}, {self.followed()}][1]")
        return value

    def followed(self) -> str:
        """The Python variable that holds the value of a steering block."""
        return f"value{self.name.block.number}"

    def store(self, c: str, mode: str, *parts: Term) -> Term:
        return opaque(c, *parts, self.access(mode))
