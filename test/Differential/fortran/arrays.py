"""Arrays. Each starts with the values of a module's array, its store, and leaves its results there.
Some are a section of their store, whose gaps then show any stray write."""

import random
from collections import defaultdict
from dataclasses import dataclass

AXES = ["n1", "n2", "n3"]  # Only the last is ever 0.
ARITHMETIC_TYPES = ["integer(4)", "integer(8)", "real(4)", "real(8)"]
TYPES = ARITHMETIC_TYPES * 3 + ["integer(1)", "integer(2)", "complex(8)"]
# The lines of a program, by the name of the place where they go.
Parts = defaultdict[str, list[str]]


@dataclass(eq=False)
class Array:
    name: str
    type: str
    axes: list[str]
    lowers: list[int]
    origin: str = ""  # A variable that is added to each of `lowers`.
    halo: int = 0  # How many elements before and after the axes may be used.
    margin: int = 0  # How many more the last dimension has, which no data clause names.
    field: str = ""  # As in `a(i)%v`.
    holder: str = ""  # The variable that must be present for a component to be attached.
    is_assumed_size: bool = False
    is_pointer: bool = False
    is_associate_name: bool = False
    may_be_target: bool = False
    pointee: "Array | None" = None

    @property
    def owner(self) -> "Array":
        return self.pointee or self

    @property
    def dimensions(self) -> range:
        return range(len(self.axes))

    def border(self, dimension: int) -> int:
        return self.halo + self.margin * (dimension == len(self.axes) - 1)

    def at(self, dimension: int, position: str, shift: int = 0) -> str:
        """The subscript for a position. An empty position is 0."""
        constant = self.lowers[dimension] + self.border(dimension) - 1 + shift
        terms = [position, self.origin, str(constant or "")]
        return " + ".join(filter(None, terms)).replace("+ -", "- ") or "0"

    def lower(self, dimension: int) -> str:
        return self.at(dimension, "", 1 - self.border(dimension))

    def bounds(self, form: str = "{}:{}") -> list[str]:
        uppers = [self.at(each, self.axes[each], self.border(each)) for each in self.dimensions]
        return [form.format(self.lower(each), uppers[each]) for each in self.dimensions]

    def part(self, subscripts: list[str]) -> str:
        return f"{self.name}({', '.join(subscripts)})"

    def in_clause(self, rng: random.Random) -> str:
        """All that regions may use of the array."""
        if not (self.margin or self.is_assumed_size) and rng.random() < 0.6:
            return self.name
        last = len(self.axes) - 1
        used = f"{self.at(last, '', 1 - self.halo)}:{self.at(last, self.axes[last], self.halo)}"
        return self.part([*(rng.choice([each, ":"]) for each in self.bounds()[:-1]), used])

    def shape(self, form: str) -> str:
        """What a declaration has in parentheses."""
        if form == "assumed-size":
            return ", ".join([*self.bounds()[:-1], self.bounds("{}:*")[-1]])
        forms = {"explicit": "{}:{}", "assumed-shape": "{}:"}
        return ", ".join(self.bounds(forms.get(form, ":"))).replace(", 1:,", ", :,")


def draw_array(rng: random.Random, name: str, axes: list[str]) -> Array:
    lowers = [1] * len(axes) if rng.random() < 0.4 else [rng.randint(-4, 3) for _ in axes]
    origin = rng.choice(["", "", "", "lo"])
    return Array(name, rng.choice(TYPES), axes, lowers, origin, halo=rng.choice([0, 0, 1, 2]))


def add_store(rng: random.Random, array: Array, parts: Parts, may_have_gaps: bool) -> str:
    """Returns the section of the store that has the array's shape."""
    store, extents, subscripts = f"{array.name}_store", [], []
    has_gaps = may_have_gaps and rng.random() < 0.7
    if has_gaps and rng.random() < 0.2:
        extents, subscripts = ["2"], ["2"]
    for each, axis in enumerate(array.axes):
        step = rng.choice([1, 1, 2, -1, -3]) if has_gaps else 1
        gap = rng.choice([0, 1]) if has_gaps else 0
        last = f"{abs(step)} * ({axis} + {2 * array.border(each)})"
        extents.append(f"{last} + {gap}")
        subscripts.append(f"{1 + gap}::{step}" if step > 0 else f"{last}:1:{step}")
    colons = ", ".join(":" * len(extents))
    parts["module"].append(f"{array.type}, allocatable, target :: {store}({colons})")
    values = f"noise(size({store}), {rng.randrange(1000)})"
    parts["fill"] += [f"allocate({store}({', '.join(extents)}))"]
    parts["fill"] += [f"{store} = reshape({values}, shape({store}))"]
    parts["show"] += [f"call show(int(pack({store}, .true.), 8))", f"deallocate({store})"]
    return f"{store}({', '.join(subscripts)})" if has_gaps else store


def declare(rng: random.Random, array: Array, parts: Parts, is_constant: bool) -> None:
    """Chooses where the array lives. `is_constant` says whether the axes are parameters."""
    place = rng.choice(["dummy"] * 5 + ["local", "module", "component"] * 2 + ["associate"])
    forms = ["allocatable", "pointer"] + ["explicit"] * 2 * (is_constant or place == "local")
    if place == "dummy":
        forms += ["explicit", "explicit", "assumed-size"] + ["assumed-shape"] * 4
    form = rng.choice(forms)
    name, declared_type = array.name, array.type
    array.margin = rng.choice([0, 0, 0, 2])
    has_strides = form in ("pointer", "assumed-shape") or place == "associate"
    section = add_store(rng, array, parts, has_strides)
    if place == "associate":
        array.lowers, array.origin, array.is_associate_name = [1] * len(array.axes), "", True
        parts["open"].append(f"associate ({name} => {section})")
        parts["close"].insert(0, "end associate")
        return
    is_passed = place == "dummy" and form not in ("allocatable", "pointer")
    array.is_assumed_size, array.is_pointer = form == "assumed-size", form == "pointer"
    attributes = f", {form}" if form in ("allocatable", "pointer") else ""
    if is_passed:
        attributes = rng.choice(["", "", ", optional", ", intent(inout)"])
        attributes += ", contiguous" * (form == "assumed-shape" and rng.random() < 0.2)
    elif form != "pointer" and rng.random() < 0.25:
        array.field, declared_type = "%v", f"type({name}_record)"
        parts["types"] += [f"type {name}_record", "integer(2) :: tag = 0"]
        parts["types"] += [f"{array.type} :: v", "end type"]
    elif form != "pointer" and place != "component" and not array.margin and rng.random() < 0.6:
        array.may_be_target, attributes = True, f"{attributes}, target"
    declaration = f"{declared_type}{attributes} :: {name}({array.shape(form)})"

    if place == "component":
        holder, extent = f"{name}_holder", rng.choice(["", "", "(2)"])
        parts["types"] += [f"type {name}_type", "real :: tag = 0", declaration, "end type"]
        declaration = f"type({name}_type) :: {holder}{extent}"
        array.name, array.holder = f"{holder}{extent}%{name}", holder * (form != "explicit")
        place = rng.choice(["local", "module"])
    parts["module" if place == "module" else "locals"].append(declaration)
    if place == "dummy":
        parts["dummies"].append(name)
        parts["actuals"].append(section if is_passed else name)
        parts["driver"] += [] if is_passed else [declaration]
    if form == "pointer":
        parts["start"].append(f"{array.part(array.bounds('{}:'))} => {section}")
    elif not is_passed:
        if form == "allocatable":
            parts["start"].append(f"allocate({array.part(array.bounds())})")
        parts["start"].append(f"{array.name}{array.field} = {section}")
        parts["finish"].append(f"{section} = {array.name}{array.field}")
        parts["finish"] += [f"deallocate({array.name})"] * (form == "allocatable")


def pointer_to(rng: random.Random, target: Array, parts: Parts) -> Array:
    """A second name for the same elements, with other bounds and perhaps in another order."""
    alias = draw_array(rng, f"to_{target.name}", target.axes)
    alias.type, alias.halo, alias.pointee = target.type, target.halo, target
    alias.is_pointer = True
    order = [rng.choice([":", ":", each]) for each in target.bounds("{1}:{0}:-1")]
    parts["locals"].append(f"{alias.type}, pointer :: {alias.name}({alias.shape('pointer')})")
    parts["start"].append(f"{alias.part(alias.bounds('{}:'))} => {target.part(order)}")
    return alias
