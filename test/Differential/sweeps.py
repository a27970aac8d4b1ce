"""Nests in which one loop must run in order: solves along lines, and products in any loop order."""

import random

from kernel import Kernel
from products import SIDES, element, matrix

LINES = [1, 31, 32, 70, 130]
LENGTHS = [1, 2, 5, 6, 13, 22, 41]
REACH = 2  # How far from its own element a trip may look.


def line_solve(rng: random.Random, name: str) -> Kernel:
    """Each line is swept once or twice, by statements that read and update nearby elements."""
    kernel = Kernel(rng, name)
    kernel.type, kernel.is_mixed = rng.choice(["unsigned", "unsigned long"]), False
    kernel.size("n", LINES)
    kernel.size("m", LENGTHS)
    order = rng.sample(["3", "n", "m"], 3)
    x, d, y = (kernel.array(each, order, "copy") for each in "xdy")
    code = kernel.code

    def statement(i: str, j: str) -> str:
        def at(shift: int) -> list[str]:
            place = {"3": part or str(rng.randrange(3)), "n": j, "m": f"{i} + {shift}"}
            return [place[each] for each in order]

        def load() -> str:
            array, shift = rng.choice([x, x, d, y]), rng.randint(-REACH, REACH)
            if kernel.chance(0.85):
                return array.at(*at(shift))
            shift = rng.choice([-REACH - 1, REACH + 1])
            return f"({i} + {shift} >= 0 && {i} + {shift} < m ? {array.at(*at(shift))} : 1)"

        part = "part" if kernel.chance(0.2) else ""
        target = rng.choice([x, x, y]).at(*at(rng.choice([0, 0, 0, 1, -1, 2])))
        value = kernel.value([load() for _ in range(rng.randint(1, 3))])
        guard = f"if ({load()} & 1) " if kernel.chance(0.1) else ""
        loop = "for (int part = 0; part < 3; part++) " if part else ""
        return f"{loop}{guard}{target} {rng.choice(['=', '=', '+=', '^='])} {value};"

    def sweep() -> tuple[str, str]:
        if kernel.chance(0.6):
            return kernel.header("i", str(REACH), f"m - {REACH}")
        return f"for (int i = m - {REACH + 1}; i >= {REACH}; i -= {rng.choice([1, 1, 2])})", "i"

    kernel.construct([] if kernel.is_automatic else [rng.choice(["", "gang vector"])])
    if kernel.is_automatic and kernel.chance(0.6):
        header, i = sweep()
        with code.block(header):
            for _ in range(rng.randint(1, 2)):
                code.add(f"for (int j = 0; j < n; ++j) {statement(i, 'j')}")
        return kernel
    header, j = kernel.header("j", "0", "n")
    with code.block(header):
        for _ in range(rng.randint(1, 2)):
            if kernel.chance(0.1):
                code.add(f"if ({j} % 5 == 1) continue;")
            header, i = sweep()
            with code.block(header):
                for _ in range(rng.randint(1, 3)):
                    code.add(statement(i, j))
    return kernel


def reordered_product(rng: random.Random, name: str) -> Kernel:
    """Plain loops in `kernels`, with a loop that scales the result, a triangle or a condition."""
    kernel = Kernel(rng, name)
    kernel.is_automatic = True
    for size in "nmp":
        kernel.size(size, SIDES)
    out = kernel.array("c", ["n", "m"], "copy")
    left, right = matrix(kernel, "a", "n", "p"), matrix(kernel, "b", "p", "m")
    order = rng.sample("ijk", 3)
    is_triangle = order.index("i") < order.index("j") and kernel.chance(0.3)
    limits = {"i": "n", "j": "(i < m ? i + 1 : m)" if is_triangle else "m", "k": "p"}
    headers = {each: f"for (int {each} = 0; {each} < {limits[each]}; ++{each})" for each in order}
    target, a, b = out.at("i", "j"), element(left, "i", "k"), element(right, "k", "j")
    between = ""
    if order[2] == "j" and not right[1] and kernel.chance(0.4):
        first = element(right, "k", "0")
        between, b = f"__typeof__({first}) *row = &{first};", "row[j]"
    guard = rng.choice(["", "", "", "if (i != j) ", "if (j >= i) ", "if (k != i) "])
    term = rng.choice([f"{a} * {b}", f"three * {a} * {b}", f"{a} * {b} + {b} * (2 * {a})"])
    beside = f"{headers[order[1]] if order[1] != 'k' else headers[order[2]]} {target} *= 2;"
    kernel.construct([])
    with kernel.code.block(headers[order[0]]):
        if order[0] != "k" and kernel.chance(0.5):
            kernel.code.add(beside)
        update = f"{guard}{target} {rng.choice(['+=', '-='])} {term};"
        kernel.code.add(f"{headers[order[1]]} {{ {between} {headers[order[2]]} {update} }}")
        if order[0] != "k" and kernel.chance(0.2):
            kernel.code.add(beside)
    return kernel
