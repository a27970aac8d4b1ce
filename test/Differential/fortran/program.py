"""A region is a module. Its subroutine `work` has the directives, and `run` calls that with several
sizes and prints checksums."""

import itertools
import math
import random
import re
import textwrap
from collections import defaultdict
from dataclasses import replace

from .arrays import AXES, Array, Parts, declare, draw_array, pointer_to
from .expressions import Span
from .statements import LEVELS, SIZES, Code

LENGTHS = [[1, 2, 5, 8, 17, 33, 70, 260], [1, 2, 3, 4, 7, 9, 34], [0, 0, 1, 2, 3, 5]]
MOST_ELEMENTS = 1500
OPENS = re.compile(
    r"(module|subroutine|do|block|associate|select|forall|type \w|case|else|contains)|if .* then$"
)
CLOSES = re.compile(r"end |case|else|contains")


def draw_arrays(rng: random.Random, parts: Parts, is_constant: bool) -> list[Array]:
    """Most arrays have some of the axes of the first, in the same order, so that they conform."""
    first = (rng.sample(AXES, 3) + rng.choices(AXES[1:]))[: rng.choice([1, 2, 2, 2, 3, 3, 4])]
    if len(first) == 2 and rng.random() < 0.3:
        first[1] = first[0]
    arrays = []
    for name in "abcde"[: rng.randint(2, 5)]:
        fewer = [each for each in first if rng.random() < 0.6] or first[:1]
        others = rng.choices(AXES, k=rng.randint(1, 2))
        axes = first if name == "a" else rng.choice([first, first, first[::-1], fewer, others])
        arrays.append(draw_array(rng, name, axes))
        declare(rng, arrays[-1], parts, is_constant)
    return arrays + [pointer_to(rng, each, parts) for each in arrays if each.may_be_target]


def draw_sizes(rng: random.Random, arrays: list[Array], may_be_empty: bool) -> list[int]:
    """Values for the variables in SIZES."""
    while True:
        lengths = {axis: rng.choice(each) for axis, each in zip(AXES, LENGTHS, strict=True)}
        sizes = [math.prod(lengths[axis] or 1 for axis in each.axes) for each in arrays]
        if max(sizes) <= MOST_ELEMENTS and (may_be_empty or all(lengths.values())):
            return [*lengths.values(), rng.randint(-5, 5), rng.choice([-3, -2, -1, 1, 2, 3])]


def compute_construct(code: Code, is_present: bool, queue: str) -> list[str]:
    rng, kind = code.rng, code.rng.choice(["parallel"] * 4 + ["kernels"] * 5 + ["serial"])
    clauses: list[str] = []
    body, written = [], []
    for _ in range(1 if kind == "parallel" else rng.choice([1, 1, 2, 3])):
        first = rng.choice(code.arrays)
        alike = [a for a in code.arrays if a.axes == first.axes and a.owner is not first.owner]
        targets = (first, *alike[: rng.choice([0, 0, 1])])
        written += [each.owner for each in targets]
        own = replace(code, construct=kind, targets=targets, directives=(clauses,), levels=LEVELS)
        body.append(own.cover())
    # The host reads the results of reductions, so it waits for them.
    clauses.append("wait" if queue and clauses else queue)
    for array in (each for each in code.arrays if not each.pointee):
        action = "present" if is_present else "copy" if array in written else "copyin"
        if array.is_assumed_size or (array.margin and is_present) or rng.random() < 0.4:
            clauses.append(f"{action}({array.in_clause(rng)})")
    for shape in ("num_gangs(3)", "num_workers(2)", f"vector_length({rng.choice([32, 64])})"):
        clauses += [shape] * (kind != "serial" and rng.random() < 0.15)
    lines = [line for each in body for line in each]
    if kind == "parallel" and rng.random() < 0.7:
        clauses = [each for each in clauses if not each.startswith("reduction")]
        return [" ".join([lines[0].replace("loop", "parallel loop", 1), *clauses]), *lines[1:]]
    return [" ".join([f"!$acc {kind}", *clauses]), *lines, f"!$acc end {kind}"]


def host_change(code: Code) -> list[str]:
    """Fetches a section, changes it on the host and sends it back."""
    array = code.rng.choice([each for each in code.arrays if not each.pointee])
    spans = [Span(axis, code.span().length) for axis in array.axes]
    section = array.part([code.triplet(array, at, span) for at, span in enumerate(spans)])
    change = f"{section}{array.field} = -{section}{array.field}"
    return [
        "!$acc wait",
        f"!$acc update self({section})",
        change,
        f"!$acc update device({section})",
    ]


def directives(code: Code) -> list[str]:
    rng = code.rng
    data = rng.choice(["none", "none", "structured", "dynamic"])
    queue = rng.choice(["", "", "async(1)"]) * (data != "none")
    lines = []
    for _ in range(rng.choice([1, 1, 2, 3])):
        lines += compute_construct(code, data != "none", queue)
        lines += host_change(code) if data != "none" and rng.random() < 0.25 else []
    if rng.random() < 0.25:
        lines = [f"do {code.variable('round', 'integer')} = 1, 2", *lines, "end do"]
    lines += ["!$acc wait"] * bool(queue)
    items = ", ".join(each.in_clause(rng) for each in code.arrays if not each.pointee)
    holders = ", ".join(each.holder for each in code.arrays if each.holder and rng.random() < 0.7)
    if data == "structured":
        clauses = f"copyin({holders}) " * bool(holders) + f"copy({items})"
        return [f"!$acc data {clauses}", *lines, "!$acc end data"]
    if data == "dynamic":
        lines = [f"!$acc enter data copyin({items})", *lines, f"!$acc exit data copyout({items})"]
        if holders:
            return [
                f"!$acc enter data copyin({holders})",
                *lines,
                f"!$acc exit data delete({holders})",
            ]
    return lines


def laid_out(lines: list[str]) -> str:
    """Indents the lines, and continues those that are long."""
    depth, result = 0, []
    for line in filter(None, lines):
        depth -= bool(CLOSES.match(line))
        indent = "  " * depth
        joint = f" &\n{indent}{'!$acc&' if line.startswith('!$acc') else '   '} "
        pieces = textwrap.wrap(" ".join(line.split()), 80, break_on_hyphens=False)
        result.append(indent + joint.join(pieces))
        depth += bool(OPENS.match(line)) or (line.startswith("where") and " = " not in line)
    return "\n".join(result)


def region(rng: random.Random, name: str) -> str:
    parts: Parts = defaultdict(list)
    sizes_are = rng.choice(["arguments", "arguments", "module variables", "parameters"])
    arrays = draw_arrays(rng, parts, sizes_are == "parameters")
    body = directives(Code(rng, arrays, parts=parts, numbers=itertools.count(1)))
    cases = [draw_sizes(rng, arrays, may_be_empty=each > 0) for each in range(3)]
    sizes, dummy_sizes = f"integer :: {SIZES}", []
    settings = [f"{each} = cases({at + 1}, turn)" for at, each in enumerate(SIZES.split(", "))]
    if sizes_are == "parameters":
        values = zip(SIZES.split(", "), cases[0], strict=True)
        sizes = f"integer, parameter :: {', '.join(f'{each} = {value}' for each, value in values)}"
        cases, settings = cases[:1], []
    elif sizes_are == "arguments":
        dummy_sizes = [f"integer, intent(in) :: {SIZES}"]
        parts["dummies"].append(SIZES)
        parts["actuals"].append(SIZES)
    table = f"reshape({[value for case in cases for value in case]}, [5, {len(cases)}])"
    lines = [f"module {name}", "use prelude", "implicit none", sizes]
    lines += [*parts["types"], *parts["module"], "contains", *parts["routines"]]
    lines += [f"subroutine work({', '.join(parts['dummies'])})", *dummy_sizes, *parts["locals"]]
    lines += [*parts["start"], *parts["open"], *body, *parts["close"], *parts["finish"]]
    lines += ["contains" * bool(parts["internal"]), *parts["internal"], "end subroutine"]
    lines += ["subroutine run", f"integer, parameter :: cases(5, {len(cases)}) = {table}"]
    lines += ["integer :: turn", *parts["driver"], f"do turn = 1, {len(cases)}", *settings]
    lines += [*parts["fill"], f"call work({', '.join(parts['actuals'])})", *parts["show"]]
    return laid_out([*lines, "end do", "end subroutine", "end module"])


def main_program(names: list[str]) -> list[str]:
    lines = ["program regions", "  use prelude"]
    lines += [f"  use {name}, only: run_{name} => run" for name in names]
    for position, name in enumerate(names):
        lines.append(f"  call run_unless_skipped({position}, run_{name})")
    return [*lines, "end program"]
