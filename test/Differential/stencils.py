"""Stencils and transpositions in one to three dimensions, with `collapse`, `tile` and `cache`."""

import random

from kernel import Array, Kernel

EXTENTS = {
    1: [1, 5, 33, 128, 257, 1000],
    2: [1, 3, 5, 8, 9, 17, 32, 33, 36, 67],
    3: [1, 3, 5, 8, 13, 18],
}


def loop_clauses(kernel: Kernel, depth: int) -> list[str | None]:
    """What each loop's directive says; None where it has none."""
    rng = kernel.rng
    tiled = rng.randint(1, depth)
    sizes = ", ".join(
        rng.choice(["*", "2", "3", "4", "8", "16", "32", "three"]) for _ in range(tiled)
    )
    bare: list[str | None] = [None] * depth
    choices: list[list[str | None]] = [
        [f"collapse({depth})", *bare[1:]],
        [f"gang vector collapse({depth})", *bare[1:]],
        [f"tile({sizes})", *bare[1:]],
        [f"gang vector tile({sizes})", *bare[1:]],
        [""] * depth,
        ["", *bare[1:]],
    ]
    if depth == 2:
        choices += [["gang", "vector"], ["gang worker", "vector"], ["gang vector", "seq"]]
    if depth == 3:
        choices += [["gang", "worker", "vector"], ["gang collapse(2)", None, "vector"]]
    return rng.choice(choices)


def open_nest(kernel: Kernel, edge: int, extra: list[str]) -> tuple[str, list[str]]:
    """Writes all but the last loop header. Returns that, and the index of each dimension."""
    depth = len(kernel.sizes)
    order = list(range(depth))
    if kernel.chance(0.15):
        kernel.rng.shuffle(order)
    indexes, header = [""] * depth, ""
    for dimension, clauses in zip(order, loop_clauses(kernel, depth), strict=True):
        if not header:
            kernel.construct([clauses or "", *extra])
        else:
            kernel.code.add(header)
            if clauses is not None:
                kernel.directive(clauses, *extra)
        limit = f"n{dimension} - {edge}" if edge else f"n{dimension}"
        header, indexes[dimension] = kernel.header("ijk"[dimension], str(edge), limit)
    return header, indexes


def neighbours(
    kernel: Kernel, source: Array, indexes: list[str], radius: int, edges: str
) -> list[str]:
    def moved(index: str, extent: str, by: int) -> str:
        if not by:
            return index
        if edges == "periodic":
            return f"({index} + {by} + {radius} * {extent}) % {extent}"
        if edges == "clamped":
            return f"({index} + {by} < 0 || {index} + {by} >= {extent} ? {index} : {index} + {by})"
        return f"{index} + {by}" if by > 0 else f"{index} - {-by}"

    terms = [source.at(*indexes)]
    for _ in range(kernel.rng.randint(1, 5)):
        offsets = [0] * len(indexes)
        for _ in range(kernel.rng.choice([1, 1, 2])):
            offsets[kernel.rng.randrange(len(indexes))] = kernel.rng.randint(-radius, radius)
        terms.append(source.at(*map(moved, indexes, kernel.sizes, offsets)))
    return terms


def cache_directive(source: Array, indexes: list[str], radius: int) -> str:
    """The window may be narrower than what is read, which must make no difference."""
    if source.layout == "vla":
        windows = "".join(f"[{index} - {radius}:{2 * radius + 1}]" for index in indexes)
    else:
        windows = f"[{source.at(*indexes)[2:-1]} - {radius}:{2 * radius + 1}]"
    return f"#pragma acc cache({source.name}{windows})"


def declare_grids(kernel: Kernel, depth: int) -> list[str]:
    for dimension in range(depth):
        kernel.size(f"n{dimension}", EXTENTS[depth])
    return list(kernel.sizes)


def stencil(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name)
    extents = declare_grids(kernel, rng.choice([1, 2, 2, 2, 2, 3]))
    if kernel.chance(0.25):
        extents[-1] += " + 3"
    out, source = kernel.array("a", extents, "copy"), kernel.array("b", extents)
    radius = rng.choice([1, 1, 2])
    edges = rng.choice(["inner"] * 5 + ["guarded", "guarded", "periodic", "clamped"])
    if edges in ("periodic", "clamped"):
        kernel.data = rng.choice(["own", "present"])
    has_residual = kernel.chance(0.25)
    extra = kernel.result("residual", "max") if has_residual else []
    header, indexes = open_nest(kernel, radius if edges == "inner" else 0, extra)
    with kernel.code.block(header):
        if edges == "inner" and kernel.chance(0.4):
            kernel.code.add(cache_directive(source, indexes, rng.randint(1, radius)))
        target = out.at(*indexes)
        value = kernel.value(neighbours(kernel, source, indexes, radius, edges))
        if edges == "guarded":
            pairs = zip(indexes, kernel.sizes, strict=True)
            outside = " || ".join(f"{i} < {radius} || {i} >= {n} - {radius}" for i, n in pairs)
            kernel.code.add(f"if ({outside}) {rng.choice(['continue;', f'{target} = 1; else'])}")
        kernel.code.add(f"{target} {rng.choice(['=', '=', '+='])} {value};")
        if has_residual:
            kernel.code.add(f"residual = residual > {target} ? residual : {target};")
    return kernel


def transposition(rng: random.Random, name: str) -> Kernel:
    kernel = Kernel(rng, name)
    extents = declare_grids(kernel, rng.choice([2, 2, 2, 3]))
    order = rng.sample(range(len(extents)), len(extents)) if len(extents) == 3 else [1, 0]
    out = kernel.array("a", [extents[each] for each in order], "copy")
    updates_source = kernel.chance(0.5)
    source = kernel.array("b", extents, "copy") if updates_source else kernel.array("b", extents)
    header, indexes = open_nest(kernel, rng.choice([0, 0, 0, 1]), [])
    with kernel.code.block(header):
        target = out.at(*(indexes[each] for each in order))
        element = source.at(*indexes)
        lines = [f"{target} {rng.choice(['=', '=', '+='])} {element};"]
        if updates_source:
            guard = rng.choice(["", "", "", f"if ({element} > 2) ", f"if ({indexes[0]} % 3) "])
            value = rng.choice(["1", indexes[-1], target])
            update = f"{guard}{element} {rng.choice(['=', '+='])} {value};"
            lines.insert(rng.randrange(2), update)
        for line in lines:
            kernel.code.add(line)
    return kernel


def convolution(rng: random.Random, name: str) -> Kernel:
    """A stencil whose neighbours come from inner loops of a few trips."""
    kernel = Kernel(rng, name)
    extents = declare_grids(kernel, rng.choice([1, 2, 2]))
    radius = rng.choice([1, 2, 3])
    out, source = kernel.array("a", extents, "copy"), kernel.array("b", extents)
    weights = kernel.array("w", [str(2 * radius + 1)] * len(extents))
    header, indexes = open_nest(kernel, radius, [])
    with kernel.code.block(header):
        if kernel.chance(0.4):
            kernel.code.add(cache_directive(source, indexes, radius))
        kernel.code.add(f"{kernel.type} sum = 1;")
        offsets = list("uv"[: len(extents)])
        for offset in offsets:
            if kernel.chance(0.3):
                kernel.directive("seq")
            first, last = rng.choice([(-radius, radius)] * 3 + [(0, radius), (-radius, -1)])
            kernel.code.add(f"for (int {offset} = {first}; {offset} <= {last}; ++{offset})")
        near = source.at(*(f"{i} + {by}" for i, by in zip(indexes, offsets, strict=True)))
        weight = weights.at(*(f"{by} + {radius}" for by in offsets))
        guard = rng.choice(["", "", "", "if (u != 0) ", f"if ({weight} > 0) "])
        kernel.code.add(f"{guard}sum += {weight} * {near};")
        kernel.code.add(f"{out.at(*indexes)} = sum;")
    return kernel
