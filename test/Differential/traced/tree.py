"""The statements of a program. Each writes its Python first, and its C once the trace is known.

The grammar only says what a loop would like, such as the level `vector`. `Loop.write` gives it a
directive if the trace shows that to be valid. In the same way a region gets the data clauses, and
host code the waits and updates, that keep the serial meaning. So a program stays valid when
statements are taken out of it, which is how one is reduced.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from loops import Code

from .memory import Block, Mapping, Name, Role
from .terms import Term, Use

LEVELS = ["gang", "worker", "vector"]
REDUCING = ("+", "^", "max", "min")


@dataclass(frozen=True)
class Context:
    carried: dict[int, set[int]]  # For each loop, the blocks in which its iterations conflict.
    spread: dict[int, set[int]]  # For each loop, the blocks that several iterations write.
    construct: str = ""  # Host code has none.
    levels: tuple[str, ...] = ()  # Those that are still free.
    is_outermost: bool = True  # No loop of the region is around it.
    is_in_lambda: bool = False


def indented(lines: list[str]) -> list[str]:
    return [f" {line}" for line in lines or ["pass"]]


@dataclass(eq=False, kw_only=True)
class Statement:
    """Lines of C and of Python, and the statements that are nested in them."""

    c: list[str] = field(default_factory=list)
    python: list[str] = field(default_factory=list)
    uses: tuple[Use, ...] = ()
    body: list["Statement"] = field(default_factory=list)

    def walk(self) -> Iterator["Statement"]:
        yield self
        for each in self.body:
            yield from each.walk()

    def all_uses(self) -> list[Use]:
        return [use for each in self.walk() for use in each.uses]

    def blocks(self) -> dict[Block, bool]:
        """Those that it uses, and whether it may write to them."""
        found: dict[Block, bool] = {}
        for use in self.all_uses():
            found[use.name.block] = found.get(use.name.block, False) or use.writes
        return found

    def model(self) -> list[str]:
        return self.python + self.model_body()

    def model_body(self) -> list[str]:
        return [line for each in self.body for line in each.model()]

    def write(self, code: Code, context: Context) -> None:
        for line in self.c:
            code.add(line)
        self.write_body(code, context)

    def write_body(self, code: Code, context: Context) -> None:
        for each in self.body:
            each.write(code, context)


def evaluate(action: Term, *before: str) -> Statement:
    return Statement(c=[*before, action.c], python=[action.python], uses=action.uses)


@dataclass(eq=False, kw_only=True)
class Compound(Statement):
    """A branch, a case, a lambda or a host loop: `head { body } tail`."""

    head: str
    python_head: str = "if True:"
    tail: str = ""
    is_lambda: bool = False

    def model(self) -> list[str]:
        return [*self.python, self.python_head, *indented(self.model_body())]

    def write(self, code: Code, context: Context) -> None:
        with code.block(self.head):
            self.write_body(
                code, replace(context, is_in_lambda=context.is_in_lambda or self.is_lambda)
            )
        if self.tail:
            code.add(self.tail)


@dataclass(eq=False, kw_only=True)
class Private(Statement):
    """A variable that is declared before the region, for a `private` or `firstprivate` clause."""

    variable: str
    declaration: str
    clause: str


def private_clauses(body: list[Statement]) -> list[str]:
    return [f"{each.clause}({each.variable})" for each in body if isinstance(each, Private)]


@dataclass(eq=False, kw_only=True)
class Loop(Statement):
    number: int
    head: str
    last_line: str = ""  # The step of a `while` loop.
    python_test: str
    python_step: str
    is_canonical: bool  # A directive may stand before it.
    wish: str  # "independent" where that is true, "auto", "seq" or nothing.
    level_choice: int
    reduces_arrays: bool

    def model(self) -> list[str]:
        flag = f"started{self.number}"
        turn = [f"if {flag}: {self.python_step}", f"{flag} = True", f"advance({self.number})"]
        turn += [f"if not {self.python_test}: break", *self.model_body()]
        start = [*self.python, f"{flag} = False", "enter()"]
        return [*start, "while True:", *indented(turn), f"leave({self.number})"]

    def reduction(self, block: Block, context: Context) -> str | None:
        """The clause, if the loop does nothing with the block but update it in one way."""
        use, *others = dict.fromkeys(each for each in self.all_uses() if each.name.block is block)
        if others or not use.name.item or use.mode not in REDUCING:
            return None
        is_alone = context.is_outermost and self.reduces_arrays
        if context.is_in_lambda or not (use.name.is_scalar or is_alone):
            return None
        return f"reduction({use.mode}:{use.name.item})"

    def independence(self, context: Context) -> list[str] | None:
        """The reduction clauses with which the loop is independent, or None if it is not."""
        if not self.is_canonical:
            return None
        # Without a clause, these get an implicit reduction, which means what a clause would: NaNs
        # have no order, and a flag of 5 is only true.
        implied = {
            block.number
            for block, is_written in self.blocks().items()
            if block.role is Role.EXTREME or (block.role is Role.STEERING and is_written)
        }
        # So does an update of one place, which no conflict shows if it never ran twice.
        updated = {use.name.block.number for use in self.all_uses() if use.mode in REDUCING}
        implied |= updated - context.spread.get(self.number, set())
        carried = context.carried.get(self.number, set()) | implied
        found = [self.reduction(each, context) for each in self.blocks() if each.number in carried]
        return None if None in found else [each for each in found if each]

    def clauses(self, context: Context) -> tuple[list[str], tuple[str, ...]]:
        """Those of its directive, and the levels that are left for the loops inside."""
        privates, free = private_clauses(self.body), context.levels
        if not context.construct or not self.is_canonical:
            return [], free
        reductions = self.independence(context)
        if context.is_in_lambda:
            is_shared = reductions == [] and context.construct == "parallel" and "vector" in free
            return (["vector"], ()) if is_shared else ([], free)
        if self.wish != "independent" or reductions is None or not free:
            if self.wish == "auto" and context.construct == "kernels":
                return ["auto", *privates], free[-1:] if self.level_choice % 2 else ()
            return (["seq", *privates] if privates or self.wish == "seq" else []), free
        taken = list(free[: 1 + self.level_choice % len(free)])
        if "gang" not in free and self.level_choice >= 6:
            taken = taken[-1:]
        left = free[free.index(taken[-1]) + 1 :]
        if context.construct == "kernels" and (self.level_choice >= 6 or not context.is_outermost):
            return ["independent", *reductions, *privates], ()
        promise = ["independent"] if context.construct == "kernels" else []
        return [*taken, *promise, *reductions, *privates], left

    def write(self, code: Code, context: Context, directive: str = "") -> None:
        """`directive` is the start of a combined construct."""
        clauses, levels = self.clauses(context)
        for line in self.c:
            code.add(line)
        if clauses or directive:
            code.add(" ".join([directive or "#pragma acc loop", *clauses]))
        with code.block(self.head):
            self.write_body(code, replace(context, levels=levels, is_outermost=False))
            if self.last_line:
                code.add(self.last_line)


@dataclass(eq=False, kw_only=True)
class Region(Statement):
    construct: str  # `parallel` gets one gang unless its only statement is an independent loop.
    queue: str  # Its `async` clause.
    shape: list[str]
    says_present: bool
    prefers_firstprivate: bool

    def data_clauses(self, construct: str) -> list[str]:
        clauses = []
        for block, is_written in self.blocks().items():
            names = [use.name for use in self.all_uses() if use.name.block is block]
            clause, items = self.data_clause(construct, block, is_written, names)
            if items:
                clauses.append(f"{clause}({', '.join(dict.fromkeys(items))})")
        return clauses

    def data_clause(
        self, construct: str, block: Block, is_written: bool, names: list[Name]
    ) -> tuple[str, list[str]]:
        if block.mapping is Mapping.LOCAL:
            return "", []
        # Outside `kernels`, these would be firstprivate with no clause.
        scalars = [each.clause_name for each in names if each.clause_name]
        needed = [] if construct == "kernels" else scalars
        if block.is_in_object:
            return "copy", [each for each in needed if each != block.whole]
        if block.mapping is Mapping.RESIDENT:
            return "present", [block.whole, *scalars] if self.says_present else needed
        if block.mapping is Mapping.OWN:
            return "copy" if is_written else "copyin", [block.whole, *scalars]
        if is_written:
            return "copy", needed
        is_copied = self.prefers_firstprivate and block.is_variable and construct != "kernels"
        # A copy has no distance from its original.
        is_copied &= not any(
            use.name.block is block and use.mode == "distance" for use in self.all_uses()
        )
        return "firstprivate", [block.whole] if is_copied else []

    def write(self, code: Code, context: Context) -> None:
        for each in self.walk():
            if isinstance(each, Private):
                code.add(each.declaration)
        construct = self.construct
        context = replace(context, construct=construct, levels=tuple(LEVELS))
        words = [*self.data_clauses(construct), *private_clauses(self.body), self.queue]
        words += self.shape if construct != "serial" else []
        tail = " ".join(filter(None, words))
        loop = self.body[0] if len(self.body) == 1 else None
        if construct == "parallel":
            if isinstance(loop, Loop) and loop.independence(context) is not None:
                stated = replace(loop, wish="independent")
                stated.write(code, context, f"#pragma acc parallel loop {tail}")
                return
            context, tail = replace(context, levels=("worker", "vector")), f"num_gangs(1) {tail}"
        code.add(f"#pragma acc {construct} {tail}")
        with code.block(""):
            self.write_body(code, context)


@dataclass(eq=False, kw_only=True)
class Stretch(Statement):
    """Regions and the host's statements between them. No work is pending at its end."""

    def write(self, code: Code, context: Context) -> None:
        pending: list[Region] = []
        for step in self.body:
            has_regions = any(isinstance(each, Region) for each in step.walk())
            is_host_code = not has_regions
            is_nested = has_regions and not isinstance(step, Region)
            if any(is_nested or must_wait(earlier, step) for earlier in pending):
                code.add("#pragma acc wait")
                pending = []
            resident = {
                block: is_written
                for block, is_written in step.blocks().items()
                if is_host_code and block.mapping is Mapping.RESIDENT and accesses(step, block)
            }
            for block in resident:
                code.add(f"#pragma acc update self({block.whole})")
            step.write(code, context)
            for block in filter(resident.get, resident):
                code.add(f"#pragma acc update device({block.whole})")
            if isinstance(step, Region) and step.queue:
                pending.append(step)
        if pending:
            code.add("#pragma acc wait")


def accesses(step: Statement, block: Block) -> bool:
    return any(use.name.block is block and use.mode != "address" for use in step.all_uses())


def must_wait(earlier: Region, step: Statement) -> bool:
    """Whether the step could race with an asynchronous region, or with its transfers."""
    is_ordered = isinstance(step, Region) and step.queue == earlier.queue
    for block, was_written in earlier.blocks().items():
        for other, is_written in step.blocks().items():
            is_same = block is other or (block.is_in_object and other.is_in_object)
            is_resident = block.mapping is Mapping.RESIDENT
            # Host code that only reads a resident block still updates the host's copy of it.
            if is_same and (was_written or is_written) and not (is_ordered and is_resident):
                return True
    return False
