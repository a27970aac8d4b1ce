"""Single loops over arrays of scalars or records, and histograms.

These reach unroll-and-jam, vector access, early loads, private histograms and chunked transfers.
"""

import random

from kernel import APART, Kernel

LENGTHS = [0, 1, 2, 3, 4, 5, 7, 15, 16, 17, 31, 127, 128, 129, 255, 511, 1000, 1024, 2049, 4099]
LONG_LENGTHS = [16384, 20001, 70003]


def open_loop(kernel: Kernel, is_whole: bool) -> str:
    kind = kernel.rng.choice(["int", "int", "long", "unsigned", "size_t"])
    forms = [f"{kind} i = 0; i < n; ++i"] * 6 + ["int i = n - 1; i >= 0; --i"]
    if not is_whole:
        forms += [
            "int i = 1; i < n - 1; ++i",
            "int i = three; i < n; ++i",
            "int i = 0; i < n; i += 2",
        ]
    return f"for ({kernel.rng.choice(forms)})"


def choose_lengths(kernel: Kernel) -> None:
    kernel.size("n", LENGTHS)
    if kernel.chance(0.15):
        kernel.sizes["n"][0] = kernel.rng.choice(LONG_LENGTHS)


def stream(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name)
    choose_lengths(kernel)
    # An iteration that reads and writes only its own element may work in place.
    is_in_place = not kernel.is_automatic and kernel.chance(0.15)
    if is_in_place:
        kernel.overlaps, kernel.is_mixed, kernel.shifts = True, False, [APART, 0]
    is_whole = kernel.chance(0.3)
    out = kernel.array("a", ["n"], "copyout" if is_whole else "copy")
    inputs = [kernel.array(each, ["n + 2"]) for each in "bcd"[: rng.randint(1, 3)]]
    if kernel.chance(0.25) and not kernel.is_mixed:
        fields = rng.choice([2, 3, 4])
        for each in kernel.arrays:
            each.fields = fields
    members = [f".f{number}" for number in range(out.fields)] or [""]
    places = ["i"] if is_in_place else ["i"] * 6 + ["i + 1", "i + 2", "n - 1 - i", "i / 2", "0"]

    def value() -> str:
        return kernel.value([each.at(rng.choice(places)) + rng.choice(members) for each in inputs])

    operator = rng.choice(["", "", "", "+", "max"])
    kernel.construct(
        [rng.choice(["", "", "gang vector", "gang", "gang worker"])]
        + (kernel.result("total", operator) if operator else [])
    )
    with kernel.code.block(open_loop(kernel, is_whole)):
        if out.fields and kernel.chance(0.3):
            kernel.code.add("a[i] = b[i];")
        for member in members if is_whole else rng.sample(members, rng.randint(1, len(members))):
            guard = "" if is_whole or kernel.chance(0.75) else f"if ({value()} > 2) "
            assign = "=" if is_whole else rng.choice(["=", "+="])
            kernel.code.add(f"{guard}a[i]{member} {assign} {value()};")
        term = rng.choice([f"a[i]{members[0]}", f"b[i]{members[-1]}"])
        if operator:
            update = (
                f"total += {term};" if operator == "+" else f"if ({term} > total) total = {term};"
            )
            kernel.code.add(update)
    return kernel


def histogram(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name, may_be_automatic=False)
    choose_lengths(kernel)
    kernel.data = rng.choice(["own", "present"])
    is_reduction = kernel.chance(0.35)
    kernel.size("m", [1, 2, 7, 64] + ([] if is_reduction else [256, 1000, 20000]))
    kernel.array("bins", ["m"], "copy")
    keys, weights = kernel.array("keys", ["n"]), kernel.array("weights", ["n"])
    keys.type, keys.fill = "int", rng.choice(["at * 7 % m", "at / 50 % m", "m - 1"])
    weights.type = kernel.type
    kernel.construct(["reduction(+:bins[0:m])"] if is_reduction else [])
    with kernel.code.block(open_loop(kernel, is_whole=False)):
        for position in rng.sample(["keys[i]", "m - 1 - keys[i]", "i % m"], rng.randint(1, 2)):
            update = rng.choice(["{}++", "{} += weights[i]", "{} -= 2", "{0} = {0} + weights[i]"])
            with kernel.code.block(rng.choice(["", "", "if (weights[i] > -3)"])):
                if not is_reduction:
                    kernel.code.add("#pragma acc atomic")
                kernel.code.add(update.format(f"bins[{position}]") + ";")
    return kernel
