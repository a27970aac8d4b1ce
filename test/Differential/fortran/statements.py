"""Statements. `Code.cover` assigns to what is left of the target arrays: by a loop over some of the
dimensions that have no subscript yet, or by one statement for all of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .arrays import ARITHMETIC_TYPES, AXES, Array, Parts
from .expressions import LIMIT, RANGES, Scope, Shape, Span, choose

LEVELS = ("gang", "worker", "vector")
SIZES = ", ".join([*AXES, "lo", "step"])
LOOP_RANGES = ["1, {n}"] * 6 + ["{n}, 1, -1", "2, {n} - 1", "1, {n}, 2", "{n}, 1, -3"]
LOOP_RANGES += ["1, {n}, abs(step)", "merge(1, {n}, step > 0), merge({n}, 1, step > 0), step"]
# Each operator's types and statement.
REDUCTIONS = {
    "+": (["integer(8)", "real(8)"], "{s} = {s} + {x}"),
    "max": (ARITHMETIC_TYPES, "{s} = max({s}, {x})"),
    "min": (ARITHMETIC_TYPES, "{s} = min({x}, {s})"),
    "ieor": (ARITHMETIC_TYPES[:2], "{s} = ieor({s}, {x})"),
}


@dataclass(frozen=True)
class Code(Scope):
    parts: Parts = field(default_factory=lambda: defaultdict(list))
    numbers: Iterator[int] = iter(())  # They make names unique.
    construct: str = "routine"
    targets: tuple[Array, ...] = ()  # They have the same axes.
    fixed: dict[int, str] = field(default_factory=dict)  # Positions, by dimension of the targets.
    directives: tuple[list[str], ...] = ()  # The clauses of the construct, and of each loop around.
    levels: tuple[str, ...] = ()  # Those that a loop may still take.
    is_pure: bool = False  # Then it has no directives, and changes no scalar but its own.

    def variable(self, stem: str, type_: str, shape: str = "") -> str:
        name = f"{stem}{next(self.numbers)}"
        self.parts["locals"].append(f"{type_} :: {name}{shape}")
        return name

    def may_use_lanes(self) -> bool:
        return bool(self.counters) and "vector" in self.levels and not self.is_pure

    def free(self) -> list[int]:
        return [each for each in self.targets[0].dimensions if each not in self.fixed]

    def target(self, shape: Shape, array: Array | None = None) -> str:
        array = array or self.rng.choice(self.targets)
        spans = dict(zip(self.free(), shape, strict=True))
        subscripts = [
            self.triplet(array, at, spans[at]) if at in spans else array.at(at, self.fixed[at])
            for at in array.dimensions
        ]
        return self.designator(array, subscripts)

    def assignment(self, shape: Shape) -> str:
        rng, type_ = self.rng, self.rng.choice([self.targets[0].type, *ARITHMETIC_TYPES])
        type_ = type_ if type_ in ARITHMETIC_TYPES else "integer(4)"
        # What overlaps the targets is read most often, since it is the hardest to get right.
        related = [each for each in self.arrays if each not in self.unrelated()]
        reader = replace(self, arrays=self.arrays + related * rng.choice([0, 3]))
        value = reader.value(type_, shape if rng.random() < 0.9 else [], rng.choice([1, 2]))
        return f"{self.target(shape)} = {value}"

    def cover(self) -> list[str]:
        rng, axes = self.rng, [self.targets[0].axes[each] for each in self.free()]
        shape = [Span(axis, rng.choice([*RANGES, "{n}", "{n}", "{n}"])) for axis in axes]
        if self.construct == "parallel" and not self.counters:
            return self.loop()  # Every gang would run anything else.
        is_in_region = self.construct != "routine" and not self.is_pure
        return choose(
            rng,
            (9 * bool(axes), self.loop),
            (1.5 * bool(axes), self.concurrent),
            (3 if axes else 6, lambda: [self.assignment(shape)]),
            (1.5 * bool(axes), lambda: self.where(shape)),
            (1.5 * is_in_region * bool(axes), lambda: self.call(axes)),
            (0.7 * bool(axes), lambda: self.associate(axes)),
            (1.5 * (len(self.scalars) < 4), self.with_scalar),
            (bool(self.counters) * 0.8, self.branches),
            (bool(self.counters) * is_in_region, self.reduction),
            (bool(self.counters) * 0.6, lambda: self.cover() + self.cover()),
        )

    def inside(self, dimensions: list[int], pins: bool) -> tuple["Code", list[tuple[str, str]]]:
        """The code in loops over these dimensions, and the loops' counters and ranges."""
        rng, inner, loops = self.rng, self, []
        for each in dimensions:
            axis, counter = (
                self.targets[0].axes[each],
                self.variable("i", rng.choice(["integer"] * 5 + ["integer(8)"])),
            )
            triangles = [f"{name}, {axis}" for name, own in self.counters if own == axis]
            loops.append((counter, rng.choice(LOOP_RANGES + triangles * 4).format(n=axis)))
            position = rng.choice([counter] * 7 + [f"{axis} + 1 - {counter}"])
            pinned = {(array, each): array.at(each, position) for array in self.targets if pins}
            inner = replace(
                inner,
                counters=(*inner.counters, (counter, axis)),
                fixed=inner.fixed | {each: position},
                pinned=inner.pinned | pinned,
            )
        arrays = self.unrelated() + list(self.targets) if pins else self.arrays
        return replace(inner, arrays=arrays), loops

    def unrelated(self) -> list[Array]:
        """The arrays that share no memory with the targets."""
        owners = [each.owner for each in self.targets]
        return [each for each in self.arrays if each.owner not in owners]

    def some_dimensions(self) -> list[int]:
        free = self.free()[::-1]
        if self.rng.random() < 0.3:
            self.rng.shuffle(free)
        return free[: self.rng.choice([1, 1, 1, 2, 2, 4])]

    def loop(self) -> list[str]:
        rng, dimensions = self.rng, self.some_dimensions()
        is_outermost = self.construct == "parallel" and not self.counters
        may_direct = bool(self.directives) and not self.is_pure
        pins = is_outermost or (may_direct and rng.random() < 0.5)
        inner, loops = self.inside(dimensions, pins or rng.random() < 0.4)
        clauses = [rng.choice(["seq", "auto"])] if may_direct and rng.random() < 0.2 else []
        # Gangs do not wait for each other, so only the outermost loop may be shared among them.
        levels = [each for each in self.levels if each != "gang" or not self.counters]
        if pins:
            taken = [each for each in levels if rng.random() < 0.35]
            taken = ["gang", *taken] if is_outermost and taken[:1] not in ([], ["gang"]) else taken
            levels = levels[levels.index(taken[-1]) + 1 :] if taken else levels[1:]
            clauses = [*taken, "independent" * (self.construct == "kernels")]
            if len(loops) > 1:
                tile = f"tile({', '.join(rng.choice('248') for _ in loops)})"
                is_tiled = not taken and rng.random() < 0.2
                clauses.append(tile if is_tiled else f"collapse({len(loops)})")
                levels = [] if is_tiled else levels
        directives = (*self.directives, clauses) if clauses else self.directives
        body = replace(inner, directives=directives, levels=tuple(levels)).cover()
        if rng.random() < 0.12:
            leave = "cycle" if clauses else rng.choice(["cycle", "exit"])
            body.insert(0, f"if ({inner.condition([])}) {leave}")
        directive = [f"!$acc loop {' '.join(clauses)}"] if clauses else []
        heads = [f"do {counter} = {limits}" for counter, limits in loops]
        return [*directive, *heads, *body, *["end do"] * len(loops)]

    def concurrent(self) -> list[str]:
        rng, is_forall = self.rng, self.rng.random() < 0.5
        inner, loops = self.inside(self.free() if is_forall else self.some_dimensions(), False)
        controls = [f"{counter} = {as_triplet(limits)}" for counter, limits in loops]
        # Gangway refuses a `forall` whose mask may read what it assigns to, as far as it can tell.
        may_alias = any(each.is_pointer or each.is_associate_name for each in self.arrays)
        if rng.random() < 0.4 and not (is_forall and may_alias):
            controls.append(replace(inner, arrays=self.unrelated()).condition([]))
        header = ", ".join(controls)
        if is_forall:
            body = [inner.assignment([]) for _ in range(rng.choice([1, 1, 2]))]
            return [f"forall ({header})", *body, "end forall"]
        new = [each for each in inner.fixed if each not in self.fixed]
        pinned = {(a, each): a.at(each, inner.fixed[each]) for a in self.targets for each in new}
        arrays = self.unrelated() + list(self.targets)
        body = replace(inner, arrays=arrays, pinned=self.pinned | pinned, is_pure=True).cover()
        return [f"do concurrent ({header})", *body, "end do"]

    def where(self, shape: Shape) -> list[str]:
        # gfortran 12 reads a scalar again for each element, even after it has assigned to it.
        own = replace(self, for_scalars=self.unrelated())
        lines = [f"where ({own.condition(shape)})", own.assignment(shape)]
        for arm in ("", f"elsewhere ({own.condition(shape)})", "elsewhere"):
            if self.rng.random() < 0.3:
                nested = self.rng.choice(["", "", f"where ({own.condition(shape)}) "])
                lines += [arm, nested + own.assignment(shape)]
        return [*lines, "end where"]

    def branches(self) -> list[str]:
        if self.rng.random() < 0.6:
            return [f"if ({self.condition([])}) then", *self.cover(), "end if"]
        lines = [f"select case ({self.value('integer(4)', [], 1)})"]
        for label in self.rng.sample(["(:-20)", "(0, 2, 5:30)", "(50:)", "default"], 2):
            lines += [f"case {label}", *self.cover()]
        return [*lines, "end select"]

    def with_scalar(self) -> list[str]:
        """Works out a private scalar, perhaps with a loop or a private array, and then uses it."""
        rng, type_, axis = self.rng, self.rng.choice(ARITHMETIC_TYPES), self.rng.choice(AXES)
        name, counter = f"t{next(self.numbers)}", self.variable("k", "integer")
        inner = replace(self, counters=(*self.counters, (counter, axis)))
        head = f"do {counter} = {rng.choice(LOOP_RANGES).format(n=axis)}"
        term, test = inner.value(type_, [], 1), inner.condition([], 0)
        lines, private = [f"{name} = {self.value(type_, [], 1)}"], {name: ""}
        is_local = self.is_pure or rng.random() < 0.25
        kind = rng.choice(["plain", "sum", "search", "while" if is_local else "array"])
        if kind == "sum":
            if self.may_use_lanes():
                independent = "independent " * (self.construct == "kernels")
                lines.append(f"!$acc loop vector {independent}reduction(+:{name})")
            lines += [head, f"{name} = {name} + {term}", "end do"]
        elif kind == "search":
            lines += [head, f"if ({test}) {rng.choice(['exit', 'cycle'])}"]
            lines += [f"{name} = {term} - {name}", "end do"]
            lines += [f"{name} = {name} + {counter}"] * (rng.random() < 0.5)
        elif kind == "while":
            lines += [
                f"{counter} = 0",
                f"do while ({counter} < {axis})",
                f"{counter} = {counter} + 1",
            ]
            lines += [f"if ({test}) cycle", f"{name} = {name} + {term}", "end do"]
        elif kind == "array":
            work = f"w{next(self.numbers)}"
            private[work] = f"(0:{axis})"
            lines += [f"{work} = {name}", head, f"{work}({counter}) = {term}", "end do"]
            lines += [f"{name} = sum({work}(::2)) - {work}({axis})"]
        lines += [f"{name} = mod(int({name}), {LIMIT + 1})"] * (kind != "plain")
        lines += replace(self, scalars=(*self.scalars, *[(name, type_)] * 3)).cover()
        declarations = [f"{type_} :: {each}{shape}" for each, shape in private.items()]
        if is_local:
            counters = [f"integer :: {counter}"]
            return ["block", *declarations, *counters, *lines, "end block"]
        self.parts["locals"] += declarations
        if len(self.directives) > 1:
            self.directives[-1].append(f"private({', '.join(private)})")
        elif self.construct != "routine" and not self.counters:
            self.directives[0].append(f"copyout({name})")
            self.parts["start"].append(f"{name} = 0")
            self.parts["finish"].append(f"call show([int({name}, 8)])")
        return lines

    def reduction(self) -> list[str]:
        """Into a scalar or an element of a small array, with a clause or an atomic update."""
        rng, operator = self.rng, self.rng.choice([*REDUCTIONS, "+"])
        types, statement = REDUCTIONS[operator]
        type_, shape = rng.choice(types), rng.choice(["", "", "", "(-1:2)"])
        value, name = self.value(type_, [], 1), self.variable("s", type_, shape)
        element = name + f"(modulo({self.value('integer(4)', [], 0)}, 4) - 1)" * bool(shape)
        lines = [statement.format(s=element, x=value)]
        self.parts["start"].append(f"{name} = {rng.randint(-9, 9)}")
        self.parts["finish"].append(f"call show([int({name}, 8)])")
        if rng.random() < 0.2:
            self.directives[0].append(f"copy({name})")
            return [*self.cover(), "!$acc atomic update", *lines]
        clause = f"reduction({operator}:{name})"
        self.directives[0].append(clause if self.construct == "parallel" else f"copy({name})")
        for clauses in self.directives[1:]:
            clauses.append(clause)
        return self.cover() + lines

    def renamed(self, axes: list[str], x: str, y: str) -> tuple[Array, Array, str, str]:
        """New names for what is left of a target and for a section of some other array, and the
        texts of the two."""
        target, shape = self.rng.choice(self.targets), [Span(axis) for axis in axes]
        source, type_ = replace(self, arrays=self.unrelated()).section(shape)
        written = Array(x, target.type, axes, [1] * len(axes))
        return written, Array(y, type_, axes, [1] * len(axes)), self.target(shape, target), source

    def associate(self, axes: list[str]) -> list[str]:
        number = next(self.numbers)
        # An associate name for a whole array would have that array's lower bounds.
        x, y, target, source = replace(self, may_be_whole=False).renamed(
            axes, f"x{number}", f"y{number}"
        )
        # gfortran 12 loses the size of the records in a section of a name for their components.
        if "%v" in target + source:
            return self.loop()
        x.is_associate_name = y.is_associate_name = True
        body = replace(self, arrays=[*self.unrelated(), x, y], targets=(x,), fixed={}).cover()
        return [f"associate ({x.name} => {target}, {y.name} => {source})", *body, "end associate"]

    def call(self, axes: list[str]) -> list[str]:
        rng, name = self.rng, f"update{next(self.numbers)}"
        x, y, target, source = self.renamed(axes, "x", "y")
        parts: Parts = defaultdict(list)
        # gfortran 12 takes an associate name to be contiguous, and so makes no copy for the dummy.
        is_associated = any(each.is_associate_name for each in self.arrays)
        forms = ["assumed-shape"] * 2 + ["explicit", "assumed-size"] * (not is_associated)
        for dummy, intent in ((x, "inout"), (y, "in")):
            form = rng.choice(forms)
            dummy.lowers = [rng.choice([1, 1, 0, -3]) for _ in axes]
            dummy.is_assumed_size = form == "assumed-size"
            parts["locals"].append(
                f"{dummy.type}, intent({intent}) :: {dummy.name}({dummy.shape(form)})"
            )
        code = Code(rng, [x, y], parts=parts, numbers=self.numbers, targets=(x,))
        if rng.random() < 0.4:
            of_host = [each for each in self.unrelated() if not each.is_associate_name]
            body = replace(code, arrays=[x, y, *of_host]).cover()
            self.parts["internal"] += [
                f"subroutine {name}(x, y)",
                *parts["locals"],
                *body,
                "end subroutine",
            ]
            return [f"call {name}({target}, {source})"]
        level = rng.choice(["seq", "vector"]) if self.may_use_lanes() else "seq"
        body = (
            replace(code, directives=([],), levels=(level,)) if level != "seq" else code
        ).cover()
        sizes = f"integer, {rng.choice(['value', 'intent(in)'])} :: {SIZES}"
        head = [f"subroutine {name}(x, y, {SIZES})", f"!$acc routine {level}", sizes]
        self.parts["routines"] += [*head, *parts["locals"], *body, "end subroutine"]
        return [f"call {name}({target}, {source}, {SIZES})"]


def as_triplet(limits: str) -> str:
    """Puts colons for the commas that are outside parentheses."""
    return re.sub(r", (?![^(]*\))", ":", limits)
