"""Plain loops in `kernels`, which must keep their serial meaning whatever they do.

Subscripts are nearly independent, so that small faults in the analysis decide the outcome. The
pointers lead into one pool, and may be equal or overlap. Elements are unsigned, so they can wrap.
"""

import random

from loops import Code, counted_loop

REACH = 20000  # No subscript is further from zero.
POINTERS = ["a", "b", "c"]


class Kernels:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.code = Code()
        self.names = 0
        self.usual: dict[str, str] = {}

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def position(self, index: str) -> str:
        if self.chance(0.6):
            return index
        return self.rng.choice(
            [
                f"{index} + {self.rng.randint(1, 2)}",
                f"{index} - 1",
                f"{index} + k",
                f"{index} + n",
                f"2 * {index}",
                f"2 * {index} + 1",
                f"n - 1 - {index}",
                f"{index} / 2",
                f"({index} + 1) % (n + 1)",
                f"({index} & 7)",
                f"({index} > 0 ? {index} - 1 : 0)",
                f"{index} * k",
                "k",
                "0",
            ]
        )

    def subscript(self, indexes: list[str]) -> str:
        if len(indexes) == 1 or self.chance(0.08):
            return self.position(self.rng.choice(indexes))
        chosen = self.rng.sample(indexes, len(indexes)) if self.chance(0.3) else indexes
        flat = self.position(chosen[0]) if len(chosen) == 2 else chosen[0]
        for index in chosen[1:]:
            extent = self.rng.choice(["m", "m", "ld", "(m + 2)", "n", "12"])
            flat = f"({flat}) * {extent} + {self.position(index)}"
        return flat

    def element(self, indexes: list[str], pointer: str | None = None) -> str:
        pointer = pointer or self.rng.choice(POINTERS)
        if not indexes:
            return f"{pointer}[{self.rng.choice(['0', 'k', 'n'])}]"
        key = f"{pointer} {indexes}"
        usual = self.usual.setdefault(key, self.subscript(indexes))
        if self.chance(0.7):
            return f"{pointer}[{usual}]"
        shift = self.rng.choice(["+ 1", "- 1", "+ m", "- ld", "+ k", "+ n * m"])
        return f"{pointer}[{f'{usual} {shift}' if self.chance(0.6) else self.subscript(indexes)}]"

    def value(self, indexes: list[str]) -> str:
        terms = [self.element(indexes) for _ in range(self.rng.randint(1, 2))]
        return " * 3 + ".join([*terms, self.rng.choice([*indexes, "1"])])

    def guard(self, indexes: list[str]) -> str:
        index, other = self.rng.choice(indexes), self.rng.choice([*indexes, "k", "n / 2"])
        return self.rng.choice(
            [
                f"{index} {self.rng.choice(['<', '>', '==', '!=', '>='])} {other}",
                f"{index} % 2 == {self.rng.randint(0, 1)}",
                f"{index} > 0 && {index} < n - 1",
                f"{index} == 0 || {index} == n - 1",
                f"(unsigned)({index} - 2) < 3",
                f"{self.element(indexes)} % 3",
            ]
        )

    def scalar_statement(self, indexes: list[str]) -> str:
        value, target = self.value(indexes), self.element(indexes, "a")
        return self.rng.choice(
            [
                f"sum += {value};",
                f"sum = {value} + sum - 2;",
                f"if ({value} > peak) peak = {value};",
                f"{{ t = {value}; {target} = t; }}",
                f"{{ if ({self.guard(indexes)}) t = 1; else t = {value}; {target} += t; }}",
                f"{{ if ({self.guard(indexes)}) t = {value}; {target} += t; }}",
                f"{{ {target} = t; t = {value}; }}",
                f"{{ sum += {value}; {target} = sum; }}",
                f"last = {value};",
            ]
        )

    def statement(self, indexes: list[str]) -> None:
        target = self.element(indexes, self.rng.choice(["a", "a", "a", "b"]))
        value = self.value(indexes)
        if self.chance(0.25):
            text = self.scalar_statement(indexes)
        elif self.chance(0.25):
            text = self.rng.choice(
                [
                    f"{{ unsigned *p = &{target}; *p += {value}; }}",
                    f"{{ int at = {target[2:-1]}; {target[0]}[at] = {value}; }}",
                    f"add_to(&{target}, {value});",
                ]
            )
        else:
            text = f"{target} {self.rng.choice(['=', '=', '+=', '^='])} {value};"
        if self.chance(0.05):
            self.code.add(f"if ({self.guard(indexes)}) {self.rng.choice(['continue', 'break'])};")
        self.code.add(f"if ({self.guard(indexes)}) {text}" if self.chance(0.25) else text)

    def header(self, indexes: list[str]) -> tuple[str, str]:
        i = self.fresh("i")
        bound = self.rng.choice(["m", "m", "7"]) if indexes else self.rng.choice(["n", "n", "11"])
        if self.chance(0.3):
            loop = counted_loop(self.rng, i, bound)
            return loop.header(declares=True), loop.index
        first = self.rng.choice(["0", "0", "0", "1", *(f"{outer} + 1" for outer in indexes)])
        limit = self.rng.choice([bound, bound, bound, f"{bound} - 1", *indexes])
        step = self.rng.choice([f"++{i}"] * 5 + [f"{i} += 2"])
        return f"for (int {i} = {first}; {i} < {limit}; {step})", i

    def loop(self, indexes: list[str], depth: int) -> None:
        header, index = self.header(indexes)
        if self.chance(0.1):
            self.code.add("#pragma acc loop auto")
        with self.code.block(header):
            indexes = [*indexes, index]
            if depth > 1:
                if self.chance(0.2):
                    self.statement(indexes)
                self.loop(indexes, depth - 1)
            if depth == 1 or self.chance(0.2):
                for _ in range(self.rng.choice([1, 1, 2])):
                    self.statement(indexes)

    def construct(self, depths: list[int]) -> None:
        self.code.add("#pragma acc kernels")
        with self.code.block(""):
            for _ in range(self.rng.choice([1, 1, 2])):
                self.loop([], self.rng.choice(depths))
                if self.chance(0.2):
                    self.code.add(f"{self.element([])} += sum + {self.value([])};")


def region(rng: random.Random, name: str) -> str:
    block = 2 * REACH + 64
    starts = [REACH + 32 + block * number for number in range(3)]
    overlaps = rng.random() < 0.3
    if overlaps:
        starts[rng.randint(1, 2)] = starts[0] + rng.choice([0, 0, 1, -1, 5, -20])
    qualifier = "restrict " if not overlaps and rng.random() < 0.5 else ""
    blocks = [f"pool[{block * number}:{block}]" for number in range(3)]
    # With no clause, the compiler has to infer the sections too.
    clauses = rng.choice(["", f"copy({', '.join(blocks)})"])

    kernels = Kernels(rng)
    # A pointer with no inferred section must not lead into the section of another.
    kernels.construct([1, 1, 2, 2, 2, 3] if clauses else [1] if overlaps else [1, 2])
    n, m = rng.choice([0, 1, 2, 9, 14, 14]), rng.choice([0, 1, 6, 12, 13, 13])
    ld, k = m + rng.choice([0, 0, 1, 3, -1, -4]), rng.choice([0, 1, 1, 2, -1, -3, n])
    pointers = ", ".join(f"unsigned *{qualifier}{pointer}" for pointer in POINTERS)
    arguments = ", ".join([*(f"pool + {start}" for start in starts), f"{n}, {m}, {ld}, {k}, 1, 3"])
    shown = rng.sample(["t", "last"], rng.randint(0, 2))
    return f"""\
static void {name}({pointers},
    int n, int m, int ld, int k, int one, int three) {{
  unsigned sum = 5, peak = 9, t = 2, last = 4;
{kernels.code.text()}
  {" ".join(f"SHOW_SCALAR({scalar});" for scalar in ["sum", "peak", *shown])}
}}
static void run_{name}(void) {{
  unsigned *pool = malloc({3 * block} * sizeof *pool);
  FILL(pool, {3 * block}, {rng.randint(0, 16)});
{f"#pragma acc data {clauses}" if clauses else ""}
  {name}({arguments});
  SHOW(pool, {3 * block});
  free(pool);
}}
"""
