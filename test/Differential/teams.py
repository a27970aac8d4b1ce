"""Threads that work together on private storage, in a region or in a routine that it calls.

Each phase reads what other threads wrote in the phase before, so each barrier is needed. The
storage fits in registers, in shared memory, or in neither.
"""

import random

from kernel import Kernel
from loops import Code


def phases(rng: random.Random, code: Code, level: str, kind: str) -> None:
    """Turns `in`, a row of `m` elements, into `out`, through `work`."""

    def loop(statement: str, clause: str = "") -> None:
        code.add(f"#pragma acc loop {level} {clause}")
        code.add(f"for (int j = 0; j < m; ++j) {statement}")

    loop("work[j] = in[j] + j % 3;")
    code.add(f"{kind} carried = 1;")
    for _ in range(rng.randint(0, 2)):
        step = rng.choice(["single", "branch", "sum", "exchange"])
        if step == "single":
            code.add("work[0] += work[m - 1];")
        elif step == "sum":
            loop("carried += work[m - 1 - j];", "reduction(+:carried)")
        else:
            with code.block(
                "if (work[m / 2] > 0)" if step == "branch" else "for (int t = 0; t < 2; ++t)"
            ):
                loop("out[j] = work[(j + 1) % m] + 1;")
                loop("work[j] = out[m - 1 - j];")
    loop("out[j] = work[m - 1 - j] + carried;")


def team(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name, may_be_automatic=False)
    kernel.layout, kernel.is_mixed, kernel.data = "flat", False, rng.choice(["own", "present"])
    kernel.size("n", [1, 2, 5, 9])
    kernel.size("m", [1, 2, 31, 33, 70])
    kernel.array("a", ["n", "m"], "copy")
    kernel.array("b", ["n", "m"])
    kind, code = kernel.type, kernel.code
    outer, inner = rng.choice(
        [
            ("gang", "vector"),
            ("gang", "worker"),
            ("gang", "worker vector"),
            ("gang worker", "vector"),
        ]
    )
    storage = f"{kind} work[{rng.choice(['70', '70', '9000', 'm'])}];"
    place = rng.choice(["body", "clause", "routine"])
    if place == "clause":
        code.add(storage)
    kernel.construct([outer, "private(work)" if place == "clause" else ""], kernel.chance(0.5))
    with code.block("for (int i = 0; i < n; ++i)"):
        code.add(f"{kind} *out = a + i * m, *in = b + i * m;")
        if place == "body":
            code.add(storage)
        if place == "routine":
            code.add(f"row_{name}(out, in, m);")
        else:
            phases(rng, code, inner, kind)
    if place == "routine":
        body = Code()
        body.add(storage)
        phases(rng, body, inner, kind)
        kernel.functions = (
            f"#pragma acc routine {inner.split()[0]}\n"
            f"static void row_{name}({kind} *out, {kind} *in, int m) {{\n{body.text()}\n}}\n"
        )
    return kernel
