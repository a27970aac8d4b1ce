"""Plain loops in `kernels` that carry something simple: a position, a flag, or sums in elements."""

import random

from kernel import Kernel

SIZES = [0, 1, 2, 9, 33, 70]


def tally_kernel(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name)
    kernel.is_automatic, kernel.is_mixed, kernel.layout = True, False, "flat"
    kernel.type = "unsigned"
    kernel.data = rng.choice(["own", "present"])
    kernel.size("n", SIZES)
    kernel.size("m", SIZES)
    return kernel


def header(kernel: Kernel, counter: str, limit: str) -> tuple[str, str]:
    if kernel.chance(0.2):
        return f"for (int {counter} = {limit}; {counter} >= 1; {counter}--)", f"({counter} - 1)"
    return kernel.header(counter, "0", limit)


def packing(rng: random.Random, name: str) -> Kernel:
    """A position moves by at most 3 in each statement. Some steps keep the loops in order."""
    kernel = tally_kernel(rng, name)
    middle = "(12 * (n + 2) * (m + 1))"
    kernel.array("b", [f"2 * {middle}"], "copy")
    source = kernel.array("a", ["m + 1", "n + 1"])
    code, sign = kernel.code, rng.choice("++-")
    code.add(f"{rng.choice(['int', 'int', 'long', 'unsigned', 'size_t'])} p = {middle};")
    kernel.results = ["p"] if kernel.chance(0.5) else []

    def statements(j: str, i: str) -> None:
        for _ in range(rng.randint(1, 2)):
            value = f"{source.at(j, i)} + {rng.choice(['1', i, j, '(unsigned)three'])}"
            step = rng.choice(["1", "2", "one", "three", "one - 1"])
            usual = [
                f"b[p{sign}{sign}] = {value};",
                f"b[{sign}{sign}p] += {value};",
                f"b[p] = {value} + p; p {sign}= {step};",
                f"p = p {sign} ({step}); b[p] ^= {value};",
            ]
            odd = [
                f"if ({source.at(j, i)} & 1) b[p{sign}{sign}] = {value};",
                f"b[p] += b[p - 1]; p{sign}{sign};",
                f"b[p] = {value}; p {sign}= {i} % 2;",
                f"({value}) % 3 && (b[p{sign}{sign}] = 1);",
                f"if ({i} == 5) continue;",
                f"b[p] = {value};",
            ]
            code.add(rng.choice(odd if kernel.chance(0.12) else usual))

    kernel.construct([])
    outer, j = header(kernel, "j", "m")
    with code.block(outer):
        for _ in range(rng.randint(1, 2)):
            if kernel.chance(0.3):
                statements(j, "0")
            inner, i = header(kernel, "i", rng.choice(["n", "n", "n / 2", f"({j} < n ? {j} : n)"]))
            with code.block(inner):
                statements(j, i)
    return kernel


def totals(rng: random.Random, name: str) -> Kernel:
    """Sums in elements that may be one and the same, and a flag."""
    kernel = tally_kernel(rng, name)
    kernel.size("gap", [0, 1, 80, 80])
    kernel.array("s", ["3 * m + 90"], "copy")
    source = kernel.array("a", ["m + 1", "n + 1"])
    code = kernel.code
    code.add("int flag = 2;")
    kernel.results = ["flag"]
    kernel.construct([])
    outer, j = header(kernel, "j", "m")
    places = rng.choice(
        [["0", "1", "2", "gap"], [f"3 * {j}", f"3 * {j} + 1", f"3 * {j} + 2"], [j, f"{j} + gap"]]
    )
    with code.block(outer):
        if kernel.chance(0.3):
            code.add(f"s[{rng.choice(places)}] = 1;")
        inner, i = header(kernel, "i", "n")
        with code.block(inner):
            for _ in range(rng.randint(1, 3)):
                term = f"s[{rng.choice(places)}]" if kernel.chance(0.15) else "three"
                operator = rng.choice(["+=", "+=", "+=", "-=", "^="])
                code.add(f"s[{rng.choice(places)}] {operator} {source.at(j, i)} * {term};")
            for _ in range(rng.randint(0, 2)):
                value = rng.choice(["three", "three", "three", "7", i, "flag + 1"])
                code.add(f"if (({source.at(j, i)} + {i} * {j}) % 97 == 5) flag = {value};")
        if kernel.chance(0.2):
            code.add(f"s[{rng.choice(places)}] *= {rng.choice(['3', 'flag'])};")
    return kernel
