"""Nests around an inner reduction: matrix products, sums of rows or columns, and sparse rows."""

import random

from kernel import Array, Kernel

SIDES = [1, 2, 7, 8, 9, 16, 31, 33, 40]
LENGTHS = [1, 3, 4, 31, 32, 33, 65, 130]


def matrix(kernel: Kernel, name: str, rows: str, columns: str) -> tuple[Array, bool]:
    """An input, and whether it is stored transposed."""
    is_transposed = kernel.chance(0.3)
    return kernel.array(name, [columns, rows] if is_transposed else [rows, columns]), is_transposed


def element(stored: tuple[Array, bool], row: str, column: str) -> str:
    return stored[0].at(column, row) if stored[1] else stored[0].at(row, column)


def accumulate(kernel: Kernel, target: str, header: str, term: str, levels: list[str]) -> None:
    """The inner loop, which sums into a scalar or straight into the target."""
    rng, code = kernel.rng, kernel.code
    if kernel.chance(0.2):
        if kernel.chance(0.5):
            code.add(f"{target} = 0;")
        kernel.directive("seq")
        code.add(f"{header} {target} += {term};")
        return
    operator = rng.choice(["+"] * 5 + ["max"])
    code.add(f"{kernel.type} sum = {rng.choice(['0', '0', '2', target])};")
    level = rng.choice([*levels, "seq", "none"])
    if level != "none":
        kernel.directive(level, "" if level == "seq" else f"reduction({operator}:sum)")
    update = f"sum += {term};" if operator == "+" else f"if ({term} > sum) sum = {term};"
    code.add(f"{header} {{ {update} }}")
    code.add(f"{target} = {rng.choice(['sum', 'sum', f'2 * sum + three * {target}'])};")


def matrix_product(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name)
    for size in "nmp":
        kernel.size(size, SIDES)
    out = kernel.array("c", ["n", "m"], "copy")
    left, right = matrix(kernel, "a", "n", "p"), matrix(kernel, "b", "p", "m")
    outer, inner = rng.choice(
        [("collapse(2)", None)] * 3
        + [("tile(16, 16)", None), ("tile(*, 4)", None), ("", ""), ("", None), ("gang", "vector")]
        + [("", "vector"), ("gang", "worker"), ("", "worker"), ("gang", "")]
    )
    kernel.construct([outer])
    header, i = kernel.header("i", "0", "n")
    kernel.code.add(header)
    if inner is not None:
        kernel.directive(inner)
    header, j = kernel.header("j", rng.choice(["0"] * 5 + ["1"]), "m")
    with kernel.code.block(header):
        limit = rng.choice(["p"] * 6 + [f"({i} < p ? {i} : p)", f"({j} < p ? {j} : p)"])
        header, k = kernel.header("k", rng.choice(["0"] * 5 + ["1", i, j]), limit)
        a, b = element(left, i, k), element(right, k, j)
        term = rng.choice(
            [f"{a} * {b}"] * 3 + [f"({a} - {b}) * {a}", f"({k} != {i} ? {a} + {b} : 0)"]
        )
        levels = [] if inner == "vector" else [""] if "tile" in outer else ["", "vector"]
        accumulate(kernel, out.at(i, j), header, term, levels)
    return kernel


def line_sum(rng: random.Random, name: str) -> Kernel:
    """Each iteration walks along a row, down a column, or over a vector that all of them read."""
    kernel = Kernel(rng, name)
    kernel.size("n", LENGTHS)
    kernel.size("m", LENGTHS)
    walk = rng.choice(["row", "column", "column", "pairs"])
    out = kernel.array("y", ["n"], "copy")
    extents = {"row": ["n", "m"], "column": ["m", "n"], "pairs": ["n"]}[walk]
    source, weights = kernel.array("a", extents), kernel.array("x", ["m"])
    outer, inner = rng.choice([("", ""), ("", ""), ("gang", "vector"), ("gang worker", "vector")])
    has_total = kernel.chance(0.2)
    kernel.construct([outer, *(kernel.result("total", "+") if has_total else [])])
    header, i = kernel.header("i", rng.choice(["0", "0", "0", "1"]), "n")
    with kernel.code.block(header):
        if kernel.chance(0.1):
            kernel.code.add(f"if ({i} % 3 == 1) continue;")
        if kernel.chance(0.15):
            kernel.code.add("#pragma acc cache(x[0:m])")
        header, j = kernel.header("j", rng.choice(["0"] * 5 + [i]), "m")
        own = source.at(*{"row": [i, j], "column": [j, i], "pairs": [i]}[walk])
        term = rng.choice([own, f"{own} * {weights.at(j)}", f"({own} - {weights.at(j)}) * 2"])
        accumulate(kernel, out.at(i), header, term, [inner] * 3)
        if has_total:
            kernel.code.add(f"total += {out.at(i)};")
    return kernel


def sparse_rows(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name, may_be_automatic=False)
    kernel.size("n", LENGTHS)
    kernel.size("width", [1, 3, 9, 20, 70])
    kernel.data = rng.choice(["own", "present"])
    kernel.array("y", ["n"], "copy")
    kernel.array("x", ["n"])
    starts, columns = (
        kernel.array("starts", ["n + 1"]),
        kernel.array("columns", ["(n + 1) * width"]),
    )
    starts.type, starts.fill = "int", "at * width + at * at % (width + 1)"
    columns.type, columns.fill = "int", "at * 5 % n"
    outer, inner = rng.choice([("", ""), ("gang", "vector"), ("gang worker", "vector")])
    kernel.construct([outer])
    with kernel.code.block("for (int i = 0; i < n; ++i)"):
        header = "for (int j = starts[i]; j < starts[i + 1]; ++j)"
        accumulate(kernel, "y[i]", header, "x[columns[j]] * (j & 3)", [inner] * 3)
    return kernel


def all_pairs(rng: random.Random, name: str) -> Kernel:
    """Each body sums a term over all the others, as in an N-body code."""
    kernel = Kernel(rng, name)
    kernel.is_mixed = False
    kernel.size("n", LENGTHS)
    kernel.size("m", [*LENGTHS, 300])
    kernel.array("force", ["n"], "copy")
    kernel.array("body", ["n + m"])
    fields = rng.choice([2, 3, 4])
    for array in kernel.arrays:
        array.fields = fields
    sums = [f"s{number}" for number in range(rng.randint(1, fields))]
    kernel.construct([rng.choice(["", "", "gang vector", "tile(64)"])])
    with kernel.code.block("for (int i = 0; i < n; ++i)"):
        if kernel.chance(0.4):
            kernel.code.add("#pragma acc cache(body[0:m])")
        kernel.code.add(f"{kernel.type} {', '.join(f'{each} = 0' for each in sums)};")
        kernel.directive("seq")
        with kernel.code.block("for (int j = 0; j < m; ++j)"):
            if kernel.chance(0.3):
                kernel.code.add("if (i == j) continue;")
            for number, each in enumerate(sums):
                kernel.code.add(
                    f"{each} += (body[j].f{number} - body[i].f0) * body[j].f{fields - 1};"
                )
        for number, each in enumerate(sums):
            kernel.code.add(f"force[i].f{number} += {each};")
    return kernel
