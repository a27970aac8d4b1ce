"""Regions that follow each other with little host code between, so that some may be fused."""

import random

from kernel import Kernel


def chain(rng: random.Random, name: str) -> Kernel:
    """Stages read and write rows of arrays, perhaps in a host loop or through a scratch array."""
    kernel = Kernel(rng, name)
    kernel.type, kernel.is_mixed, kernel.layout = "unsigned", False, "flat"
    kernel.data = "outer"
    kernel.size("n", [3, 33, 70, 300])
    kernel.size("rows", [3, 4, 9, 30])
    for each in "abc":
        kernel.array(each, ["rows", "n"], "copy")
    code, names = kernel.code, ["a", "b", "c"]
    has_scratch, has_loop = kernel.chance(0.4), kernel.chance(0.5)
    kernel.functions = (
        f"static void {name}_stage(int count, unsigned *to, const unsigned *from, int by) {{\n"
        "#pragma acc parallel loop present(to[0:count], from[0:count])\n"
        "  for (int i = 0; i < count; ++i) to[i] += from[i] * by + 1;\n}\n"
    )

    # Stages that test their counter alike share one branch when they are fused.
    usual_test = rng.choice(["", "", "if (i % 3) ", "int part = i / 4; if (part & one) "])

    def stage(row: str) -> None:
        target, source = rng.sample(names, 2)
        if kernel.chance(0.2) and not kernel.overlaps:
            code.add(f"{name}_stage(rows * n, {target}, {source}, {row} + 2);")
            return
        # A stage must not race with itself, so only other arrays are read beside its own place.
        terms = [
            f"{rng.choice([source, target])}[({row} - {rng.choice([0, 0, 1])}) * n + i]",
            f"{source}[{row} * n + i + {rng.choice([0, 0, 0, 0, 1, -1])}]",
        ]
        guard = f"if ({terms[0]} & 2) " if kernel.chance(0.1) else ""
        if not guard and kernel.chance(0.85):
            guard = usual_test
        kind = "kernels" if kernel.overlaps else rng.choice(["parallel loop"] * 3 + ["kernels"])
        code.add(f"#pragma acc {kind}")
        code.add(
            f"for (int i = 1; i < n - {rng.choice([1] * 9 + [2])}; ++i) {{ {guard}"
            f"{target}[{row} * n + i] {rng.choice(['=', '=', '+='])} {kernel.value(terms)}; }}"
        )

    def stages(row: str) -> None:
        for _ in range(rng.randint(1 if has_loop else 2, 5)):
            stage(row)
            if kernel.chance(0.05):
                code.add("#pragma acc update self(a[0:rows * n])")
                code.add("three += a[n + 1] & 1;")
        if has_loop and kernel.chance(0.15) and not kernel.overlaps:
            code.add("{ unsigned *other = (unsigned *)a; a = b; b = other; }")

    kernel.may_restrict = False
    if has_scratch:
        code.add("unsigned *scratch = malloc(rows * n * sizeof *scratch);")
        code.add("#pragma acc data create(scratch[0:rows * n])")
    with code.block(""):
        if has_scratch:
            code.add("#pragma acc parallel loop")
            code.add("for (int i = 0; i < rows * n; ++i) scratch[i] = a[i] ^ i;")
            if not kernel.overlaps:
                code.add(f"{name}_stage(rows * n, b, scratch, three);")
            names.append("scratch")
        if has_loop:
            header = rng.choice(["int r = 1; r < rows; r++", "int r = rows - 1; r > 0; r -= 2"])
            with code.block(f"for ({header})"):
                stages("r")
        else:
            stages("one")
    if has_scratch:
        code.add("free(scratch);")
    code.add("SHOW_SCALAR(three);")
    return kernel
