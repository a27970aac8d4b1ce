"""Race-free loop nests with directives: levels, privates, reductions, data clauses and queues.

Each iteration writes only elements of its own. All values are small integers, so floating sums
are exact in any order.
"""

import random
from dataclasses import dataclass, field, replace

from loops import Code, counted_loop

TYPES = ["short", "int", "int", "long", "float", "double", "double"]
TRIPS = [0, 1, 2, 3, 5, 8, 31, 32, 33, 64, 70, 129, 300, 1000]
MOST_ITERATIONS = 6000
SCRATCH = 40
LEVELS = {
    1: [["gang"], ["gang vector"], ["gang worker"], ["gang worker vector"], [""]],
    2: [
        ["gang", "vector"],
        ["gang", "worker"],
        ["gang", "worker vector"],
        ["gang worker", "vector"],
        ["gang vector", "seq"],
        ["gang", ""],
        ["", "vector"],
        ["", ""],
    ],
    3: [
        ["gang", "worker", "vector"],
        ["gang", "seq", "vector"],
        ["gang", "vector", "seq"],
        ["gang", "", "vector"],
        ["gang worker", "vector", "seq"],
        ["", "", ""],
        ["", "seq", ""],
    ],
}


@dataclass
class Reduction:
    name: str
    type: str
    operator: str
    initial: int

    def clause(self) -> str:
        return f"reduction({self.operator}:{self.name})"


@dataclass
class Scope:
    """What a statement may use at some depth of the nest."""

    position: str = "0"  # Differs between all the iterations at this depth.
    values: list[str] = field(default_factory=lambda: ["one", "three"])
    reductions: list[Reduction] = field(default_factory=list)

    def knowing(self, value: str) -> "Scope":
        return replace(self, values=[*self.values, value])


class Nest:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.code = Code()
        self.construct = rng.choice(["parallel"] * 6 + ["kernels"] * 3 + ["serial"])
        self.depth = rng.choice([1, 2, 2, 2, 3, 3])
        self.levels = rng.choice(LEVELS[self.depth])
        self.trips = self.choose_trips()
        self.size = 1
        for trips in self.trips:
            self.size *= max(trips, 1)
        self.types = {name: rng.choice(TYPES) for name in ["x", "y", "out0", "out1", "out2"]}
        self.outer_variables: list[str] = []
        self.names = 0
        self.totals = [self.reduction() for _ in range(rng.choice([0, 0, 1, 1, 2, 3]))]
        # In a serial construct nothing is partitioned, so a scalar stays firstprivate.
        self.infers_reductions = rng.random() < 0.25 and self.construct != "serial"

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def choose_trips(self) -> list[int]:
        left, chosen = MOST_ITERATIONS, []
        for _ in range(self.depth):
            fitting = [trips for trips in TRIPS if trips <= left and (trips or self.chance(0.3))]
            chosen.append(self.rng.choice(fitting))
            left //= max(chosen[-1], 1)
        self.rng.shuffle(chosen)
        return chosen

    def reduction(self) -> Reduction:
        operator = self.rng.choice(["+", "+", "+", "max", "min", "*", "&", "|", "^", "&&", "||"])
        kind = self.rng.choice(["int", "long"] if operator[0] in "&|^" else TYPES[1:])
        initial = self.rng.randint(0, 1) if operator in ("&&", "||") else self.rng.randint(-9, 9)
        return Reduction(self.fresh("r"), kind, operator, initial)

    def leaf(self, scope: Scope) -> str:
        """An expression from -9 to 9."""
        return self.rng.choice(
            [
                f"x[{scope.position}]",
                f"y[{scope.position}]",
                f"x[size - 1 - ({scope.position})]",
                f"keys[{scope.position}]",
                f"(long)({self.rng.choice(scope.values)}) % 10",
                f"(long)({scope.values[-1]}) % 10",
                str(self.rng.randint(1, 9)),
            ]
        )

    def value(self, scope: Scope) -> str:
        """An expression from -99 to 99."""
        a, b, c = (f"({self.leaf(scope)})" for _ in range(3))
        return self.rng.choice(
            [a, f"{a} + {b}", f"{a} * {b} - {c}", f"({a} < {b} ? {c} : -{a})", f"fabs({a}) + {b}"]
        )

    def condition(self, scope: Scope) -> str:
        return self.rng.choice(
            [f"{self.leaf(scope)} > {self.leaf(scope)}", f"({scope.position}) % 3 != 1"]
        )

    def update(self, total: Reduction, scope: Scope) -> None:
        name, operator = total.name, total.operator
        term = f"({total.type})({self.value(scope)})"
        if operator in ("max", "min"):
            sign = ">" if operator == "max" else "<"
            forms = [
                f"if ({term} {sign} {name}) {name} = {term};",
                f"{name} = {name} {sign} {term} ? {name} : {term};",
            ]
            if total.type != "long":
                forms.append(f"{name} = f{operator}({name}, {term});")
        elif operator in ("&&", "||"):
            forms = [f"{name} = {name} {operator} {term} {'<' if operator == '&&' else '>'} 60;"]
        else:
            if operator == "*":
                term = f"({term} > 3 ? -1 : 1)"
            forms = [f"{name} {operator}= {term};", f"{name} = {term} {operator} {name};"]
        self.code.add(self.rng.choice(forms))

    def directive(self, depth: int, clauses: list[str]) -> None:
        levels = self.levels[depth]
        if (
            self.construct == "kernels"
            and levels not in ("seq", "independent")
            and self.chance(0.6)
        ):
            levels += " independent"
        if levels or clauses or self.chance(0.6):
            self.code.add(" ".join(["#pragma acc loop", *levels.split(), *clauses]))

    def stated(self, reductions: list[Reduction]) -> list[str]:
        return [] if self.infers_reductions else [each.clause() for each in reductions]

    def open_loop(self, depth: int, scope: Scope, rectangular: bool) -> tuple[str, Scope]:
        extent = f"n{depth}" if self.chance(0.7) else str(self.trips[depth])
        bound = extent
        if depth and not rectangular and self.chance(0.2):
            bound = f"(({scope.position}) % ({extent} + 1))"
        loop = counted_loop(self.rng, self.fresh("i"), bound, "keys")
        declares = self.chance(0.7)
        if not declares:
            self.outer_variables.append(f"{loop.type} {loop.counter};")
        position = f"({scope.position}) * {extent} + {loop.index}" if depth else loop.index
        return loop.header(declares), replace(scope.knowing(loop.index), position=position)

    def loop(self, depth: int, scope: Scope, prefix: str | None = None) -> None:
        """With a prefix, the loop is that of a combined construct."""
        clauses = self.stated(scope.reductions)
        members = 1
        if depth + 1 < self.depth and self.levels[depth] != "seq" and self.chance(0.2):
            members = 2
            tiles = f"tile({self.rng.choice(['*', 4, 32])}, {self.rng.choice(['*', 2, 3])})"
            may_tile = not any(self.levels) and self.chance(0.4)
            clauses.append(tiles if may_tile else "collapse(2)")
        temporary = self.fresh("t")
        kind = self.rng.choice(TYPES)
        is_outer = self.chance(0.4)
        if is_outer:
            self.outer_variables.append(f"{kind} {temporary};")
            if self.chance(0.5):
                clauses.append(f"private({temporary})")
        if prefix:
            self.code.add(" ".join([prefix, *self.levels[depth].split(), *clauses]))
        else:
            self.directive(depth, clauses)
        for member in range(members):
            header, scope = self.open_loop(depth + member, scope, members > 1)
            if member + 1 < members:
                self.code.add(header)
        with self.code.block(header):
            self.code.add(f"{'' if is_outer else kind + ' '}{temporary} = {self.value(scope)};")
            self.body(depth + members - 1, scope.knowing(temporary))

    def body(self, depth: int, scope: Scope) -> None:
        own = f"out{depth}[{scope.position}]"
        if self.chance(0.15):
            self.code.add(f"if ({self.condition(scope)}) continue;")
        if depth + 1 < self.depth:
            if self.chance(0.4):
                self.code.add(f"{own} = {self.value(scope)};")
                scope = scope.knowing(own)
            scope = self.inner_loops(depth, scope)
        for _ in range(self.rng.randint(1, 2)):
            self.statement(own, scope)
        for total in scope.reductions:
            if depth + 1 == self.depth or self.chance(0.3):
                self.update(total, scope)

    def inner_loops(self, depth: int, scope: Scope) -> Scope:
        if self.chance(0.2):
            scope = self.scratch(depth, scope)
        local = [self.reduction() for _ in range(self.rng.choice([0, 0, 1, 2]))]
        for each in local:
            self.code.add(f"{each.type} {each.name} = {each.initial};")
        inner = replace(scope, reductions=scope.reductions + local)
        wrapper = self.rng.choice(["none"] * 4 + ["if", "repeat"])
        if wrapper == "none":
            self.loop(depth + 1, inner)
        elif wrapper == "if":
            with self.code.block(f"if ({self.condition(scope)})"):
                self.loop(depth + 1, inner)
        else:
            rounds = self.fresh("rounds")
            self.code.add(f"int {rounds} = ({scope.position}) % 3;")
            with self.code.block(f"while ({rounds}-- > 0)"):
                self.loop(depth + 1, inner)
        if self.trips[depth + 1] and self.chance(0.4):
            last = f"out{depth + 1}[({scope.position} + 1) * n{depth + 1} - 1]"
            seen = self.fresh("seen")
            self.code.add(f"long {seen} = {last};")
            scope = scope.knowing(seen)
        for each in local:
            self.code.add(f"out{depth}[{scope.position}] += (long){each.name} % 50;")
        return scope

    def scratch(self, depth: int, scope: Scope) -> Scope:
        """An array that the threads below this depth fill together and then read crosswise."""
        name, k, picked = self.fresh("scratch"), self.fresh("k"), self.fresh("picked")
        self.code.add(f"int {name}[{SCRATCH}];")
        self.directive(depth + 1, [])
        self.code.add(f"for (int {k} = 0; {k} < {SCRATCH}; ++{k})")
        self.code.add(f"  {name}[{k}] = {k} + {self.value(scope)};")
        self.code.add(f"int {picked} = {name}[({scope.position}) % {SCRATCH}];")
        return scope.knowing(f"{name}[{SCRATCH - 1}] + {picked}")

    def statement(self, own: str, scope: Scope) -> None:
        store = f"{own} {self.rng.choice(['=', '+=', '-='])} {self.value(scope)};"
        form = self.rng.choice(["plain"] * 4 + ["if", "else", "switch", "search", "atomic"])
        if form in ("if", "else"):
            self.code.add(f"if ({self.condition(scope)}) {store}")
            if form == "else":
                self.code.add(f"else {own} += {self.value(scope)};")
        elif form == "switch":
            with self.code.block(f"switch (keys[{scope.position}] & 3)"):
                self.code.add(f"case 0: {store}")
                self.code.add(f"case 2: {own} += 2; break;")
                self.code.add(f"default: {own} -= {self.value(scope)};")
        elif form == "search":
            k = self.fresh("k")
            with self.code.block(f"for (int {k} = 0; {k} < 5; ++{k})"):
                self.code.add(f"if ({k} > {self.leaf(scope)}) break;")
                self.code.add(f"{own} += {k};")
        elif form == "atomic":
            self.code.add("#pragma acc atomic")
            self.code.add(f"bins[keys[{scope.position}] & 7] += (int)({self.value(scope)});")
        else:
            self.code.add(store)

    def shape_clauses(self) -> list[str]:
        if self.construct == "serial":
            return []
        sizes = {
            "num_gangs": [1, 2, 7, "three"],
            "num_workers": [1, 2, 4, "three"],
            "vector_length": [32, 64, 128, "32 * three"],
        }
        return [f"{name}({self.rng.choice(sizes[name])})" for name in sizes if self.chance(0.25)]

    def compute(self, clauses: list[str]) -> None:
        scope = Scope(reductions=self.totals)
        head = " ".join([f"#pragma acc {self.construct}", "{}", *clauses, *self.shape_clauses()])
        if self.chance(0.6):
            self.loop(0, scope, head.format("loop"))
            return
        if self.totals and self.construct != "kernels":
            head += f" copy({', '.join(total.name for total in self.totals)})"
        self.code.add(head.format(""))
        with self.code.block(""):
            self.code.add("int offset = three + 1;")
            # Without a directive, all gangs might run the loop.
            self.levels = [self.levels[0] or "independent", *self.levels[1:]]
            self.loop(0, scope.knowing("offset"))

    def with_data(self) -> None:
        inputs = "x[0:size], y[0:size], keys[0:size]"
        outputs = "out0[0:size], out1[0:size], out2[0:size], bins[0:8]"
        queue = self.rng.choice(["", "", "async", "async(2)"])
        style = self.rng.choice(["own", "structured", "dynamic"])
        choices: list[list[str]] = [[], [f"present({inputs}, {outputs})"], ["default(present)"]]
        present = self.rng.choice(choices)
        if style == "own":
            self.compute([f"copyin({inputs}) copy({outputs})", queue])
            self.code.add("#pragma acc wait")
        elif style == "structured":
            self.code.add(f"#pragma acc data copyin({inputs}) copy({outputs})")
            with self.code.block(""):
                self.compute([*present, queue])
                self.code.add("#pragma acc wait")
        else:
            self.code.add(f"#pragma acc enter data copyin({inputs}, {outputs}) {queue}")
            self.compute([*present, queue])
            self.code.add(f"#pragma acc exit data delete({inputs}) copyout({outputs}) {queue}")
            self.code.add("#pragma acc wait")


def region(rng: random.Random, name: str) -> str:
    nest = Nest(rng)
    nest.with_data()
    arrays = {**nest.types, "keys": "int", "bins": "int"}
    extents = [f"n{depth}" for depth in range(nest.depth)]
    parameters = ", ".join(f"int {each}" for each in ["one", "three", "size", *extents])
    arguments = ", ".join(map(str, [1, 3, nest.size, *nest.trips]))
    qualifier = rng.choice(["", "restrict "])
    setup, report = Code(), Code()
    for array, kind in arrays.items():
        length = "8" if array == "bins" else "size"
        skew = rng.choice([0, 0, 1, 3])
        memory = f"({kind} *)malloc(({length} + {skew}) * sizeof({kind})) + {skew}"
        setup.add(f"{kind} *{qualifier}{array} = {memory};")
        setup.add(f"FILL({array}, {length}, {rng.randint(0, 16)});")
        report.add(f"SHOW({array}, {length}); free({array} - {skew});")
    for total in nest.totals:
        setup.add(f"{total.type} {total.name} = {total.initial};")
        report.add(f"SHOW_SCALAR({total.name});")
    for declaration in nest.outer_variables:
        setup.add(declaration)
    return (
        f"static void {name}({parameters}) {{\n"
        f"{setup.text()}\n{nest.code.text()}\n{report.text()}\n}}\n"
        f"static void run_{name}(void) {{ {name}({arguments}); }}\n"
    )
