"""What the families of array kernels share: types, directives, data clauses and a driver.

The kernel is a function of sizes, a launch shape and pointers. The driver calls it once for each
of several cases, with arrays at odd addresses:

  static void region(int n, int gangs, int workers, int lanes, float *a, float *b) { ... }
  static void run_region(void) { for each case: allocate, fill, call, print checksums }
"""

import random
from dataclasses import dataclass

from loops import Code, counted_loop

CASES = 4
MARGIN = 72  # Elements around each array, which must not change.
APART = 999  # The shift of a case whose arrays do not overlap.
SIGNED = ["signed char", "short", "int", "long", "float", "double"]
SHAPE = {"num_gangs": "gangs", "num_workers": "workers", "vector_length": "lanes"}


@dataclass
class Array:
    name: str
    type: str
    extents: list[str]
    clause: str
    layout: str = "flat"  # Or "vla".
    fields: int = 0  # Of a record whose fields all have that type.
    fill: str = ""  # The value of element `at`, if it is not arbitrary.

    def count(self) -> str:
        return " * ".join(f"({each})" for each in self.extents)

    def scalars(self) -> str:
        return f"{self.count()} * {max(self.fields, 1)}"

    def at(self, *indexes: str) -> str:
        if self.layout == "vla":
            return self.name + "".join(f"[{index}]" for index in indexes)
        flat = indexes[0]
        for index, extent in zip(indexes[1:], self.extents[1:], strict=True):
            flat = f"({flat}) * ({extent}) + {index}"
        return f"{self.name}[{flat}]"

    def section(self) -> str:
        extents = self.extents if self.layout == "vla" else [self.count()]
        return self.name + "".join(f"[0:{extent}]" for extent in extents)

    def parameter(self, qualifier: str) -> str:
        kind = f"RECORD_{self.fields}_{self.type}" if self.fields else self.type
        rows = "".join(f"[{extent}]" for extent in self.extents[1:] if self.layout == "vla")
        return f"{kind} (*{qualifier}{self.name}){rows}"


class Kernel:
    def __init__(self, rng: random.Random, name: str, may_be_automatic: bool = True) -> None:
        self.rng = rng
        self.name = name
        self.code = Code()
        self.functions = ""
        self.arrays: list[Array] = []
        self.sizes: dict[str, list[int]] = {}
        self.results: list[str] = []
        self.has_short_range = False  # Some loop is right only for up to 1000 trips.
        self.may_restrict = True
        # Plain loops in `kernels` keep their serial meaning, even over arrays that overlap.
        self.is_automatic = may_be_automatic and self.chance(0.3)
        self.overlaps = self.is_automatic and self.chance(0.5)
        self.shifts = [APART, APART, 0, 1, -1, 4, -17]
        # Values that feed back grow without bound, which only unsigned types allow.
        self.type = "unsigned" if self.overlaps else rng.choice([*SIGNED[2:], "float", "double"])
        self.is_mixed = not self.overlaps and self.chance(0.2)
        self.layout = rng.choice(["flat", "flat", "vla"])
        self.data = rng.choice(["own", "own", "present", "present", "outer", "inferred"])

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def size(self, name: str, choices: list[int]) -> None:
        self.sizes[name] = self.rng.choices(choices, k=CASES)

    def array(self, name: str, extents: list[str], clause: str = "copyin") -> Array:
        kind = self.rng.choice(SIGNED) if self.is_mixed and clause == "copyin" else self.type
        self.arrays.append(Array(name, kind, extents, clause, self.layout))
        return self.arrays[-1]

    def result(self, name: str, operator: str) -> list[str]:
        """Declares the variable of a reduction, and returns the clause, if it is to be stated."""
        kind = {"float": "double", "int": "long"}.get(self.type, self.type)
        self.code.add(f"{kind} {name} = {self.rng.randint(0, 9)};")
        self.results.append(name)
        # Terms of another type may keep the reduction from being inferred.
        return [f"reduction({operator}:{name})"] if self.chance(0.8) or self.is_mixed else []

    def value(self, terms: list[str]) -> str:
        """Combines the terms with at most one product, so that the result stays small."""
        a, b = self.rng.choice(terms), self.rng.choice(terms)
        forms = ["", "", f" + {a} * {b}", f" - ({a} < {b} ? {a} : 3)", f" + {a} * 4 / 2"]
        if self.type in ("float", "double"):
            forms.append(f" + sqrt({a} * {a})")
        weighted = [self.rng.choice(["", "", "2 * ", "3 * "]) + term for term in terms]
        return self.rng.choice([" + ", " - "]).join(weighted) + self.rng.choice(forms)

    def data_clauses(self) -> list[str]:
        if self.overlaps or self.data in ("outer", "inferred"):
            return []
        is_own = self.data == "own"
        return [f"{each.clause if is_own else 'present'}({each.section()})" for each in self.arrays]

    def construct(self, clauses: list[str], is_shaped: bool = False) -> None:
        """The directive of the outermost loop."""
        if self.is_automatic:
            words = ["kernels"]
        else:
            words = [
                self.rng.choice(["parallel loop"] * 4 + ["kernels loop independent"]),
                *clauses,
            ]
        if is_shaped or self.chance(0.25):
            words += [f"{clause}({size})" for clause, size in SHAPE.items() if self.chance(0.6)]
        self.code.add(" ".join(["#pragma acc", *words, *self.data_clauses()]))

    def directive(self, *clauses: str) -> None:
        """That of an inner loop."""
        if not self.is_automatic:
            self.code.add(" ".join(["#pragma acc loop", *clauses]))

    def header(self, counter: str, first: str, limit: str) -> tuple[str, str]:
        """A loop over that range, and its index."""
        if self.chance(0.08):
            self.has_short_range = True
            trips = f"({limit} > {first} ? {limit} - ({first}) : 0)"
            loop = counted_loop(self.rng, counter, trips)
            return loop.header(declares=True), f"({loop.index} + {first})"
        kind = self.rng.choice(["int", "int", "int", "long"])
        return f"for ({kind} {counter} = {first}; {counter} < {limit}; ++{counter})", counter

    def choose_shapes(self) -> None:
        self.size("gangs", [1, 2, 3, 7, 40])
        self.size("workers", [1, 2, 3, 4, 8])
        self.size("lanes", [1, 8, 32, 64, 96, 128])
        self.size("skew", [0, 0, 0, 1, 2, 3, 5])
        self.size("shift", self.shifts if self.overlaps else [APART])

    def call(self, driver: Code) -> None:
        """With overlaps, the second array is shifted into the first, which is the one written."""
        first, second = self.arrays[:2]
        for position, each in enumerate(self.arrays):
            length = each.scalars() + (f" + {second.scalars()}" if each is first else "")
            driver.add(
                f"ARRAY({each.type}, {each.name}, {length}, skew * {position % 3}, {MARGIN});"
            )
            driver.add(f"FILL({each.name}_block, {each.name}_size, {self.rng.randint(0, 16)});")
            if each.fill:
                driver.add(f"for (int at = 0; at < {length}; ++at) {each.name}[at] = {each.fill};")
        if self.overlaps:
            driver.add(
                f"if (shift != {APART}) {second.name} = {first.name} + shift * {first.fields or 1};"
            )
        if self.overlaps or self.data in ("present", "outer"):
            blocks = ", ".join(f"{each.name}_block[0:{each.name}_size]" for each in self.arrays)
            driver.add(f"#pragma acc data copy({blocks})")
        pointers = [f"(void *){each.name}" for each in self.arrays]
        driver.add(f"{self.name}({', '.join([*self.sizes, '1, 3', *pointers])});")
        for each in self.arrays:
            driver.add(f"SHOW({each.name}_block, {each.name}_size); free({each.name}_block);")

    def __str__(self) -> str:
        self.choose_shapes()
        may_restrict = self.may_restrict and not self.overlaps
        qualifier = self.rng.choice(["", "restrict "]) if may_restrict else ""
        parameters = [f"int {size}" for size in [*self.sizes, "one", "three"]]
        parameters += [each.parameter(qualifier) for each in self.arrays]
        for result in self.results:
            self.code.add(f"SHOW_SCALAR({result});")
        driver = Code()
        for size, values in self.sizes.items():
            driver.add(f"static const int all_{size}[] = {{{', '.join(map(str, values))}}};")
        with driver.block(f"for (int turn = 0; turn < {CASES}; ++turn)"):
            driver.add(f"int {', '.join(f'{size} = all_{size}[turn]' for size in self.sizes)};")
            self.call(driver)
        return (
            f"{self.functions}static void {self.name}({', '.join(parameters)}) {{\n"
            f"{self.code.text()}\n}}\n"
            f"static void run_{self.name}(void) {{\n{driver.text()}\n}}\n"
        )
