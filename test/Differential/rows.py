"""A few rows, each with several inner loops and with statements between them."""

import random

from kernel import Kernel


def few_rows(rng: random.Random, name: str) -> Kernel:
    """Scalars pass from one part of a row to the next, in ways that may or may not be repeated."""
    kernel = Kernel(rng, name, may_be_automatic=False)
    kernel.type, kernel.is_mixed = "unsigned", False
    kernel.size("rows", [1, 2, 3, 5])
    kernel.size("n", [2, 33, 130])
    grids = [kernel.array(each, ["rows", "n"], "copy") for each in "ab"]
    edge, weights = kernel.array("e", ["rows"], "copy"), kernel.array("w", ["rows"])
    code, scalars = kernel.code, ["three"]

    def inner_loop() -> None:
        target, source = rng.sample(grids, 2)
        if kernel.chance(0.8):
            kernel.directive(rng.choice(["", "vector"]))
        own = target.at("r", "i")
        terms = [own, source.at("r", rng.choice(["i", "i - 1"])), rng.choice(scalars)]
        code.add(f"for (int i = 1; i < n; ++i) {own} = {kernel.value(terms)};")

    def definition() -> None:
        values = ["r + 1", weights.at("r"), f"{rng.choice(scalars)} * 3"] * 2
        value = rng.choice([*values, edge.at("r"), grids[0].at("r", "1")])
        own = f"s{len(scalars)}"
        code.add(rng.choice([f"unsigned {own} = {value};", f"unsigned {own}; {own} = {value};"]))
        scalars.append(own)

    def statement() -> None:
        targets = [edge.at("r"), grids[1].at("r", "0")] * 3 + scalars[1:]
        terms = [rng.choice(scalars), rng.choice(grids).at("r", "n - 1")]
        code.add(f"{rng.choice(targets)} += {kernel.value(terms)};")

    kernel.construct([rng.choice(["", "gang"])])
    with code.block("for (int r = 0; r < rows; ++r)"):
        parts = [inner_loop] * rng.randint(1, 3)
        parts += [definition] * rng.randint(0, 3) + [statement] * rng.randint(0, 2)
        for part in rng.sample(parts, len(parts)):
            part()
    return kernel
