"""The grammar of statements, of loops in their many spellings, of regions and of host code."""

from dataclasses import dataclass, field, replace

from .declarations import Declarations
from .expressions import HEAD, LIMIT, MODE, M, N, Scope
from .memory import Role, members_of
from .terms import FLOATING, UNSIGNED, Term, Use, binary, cast, conditional, opaque, term, variable
from .tree import Compound, Loop, Region, Statement, Stretch, evaluate

EXTREMES = [
    "if ({x} {sign} {s}) {s} = {x};",
    "{s} = {s} {sign} {x} ? {s} : {x};",
    "{s} = {x} {sign} {s} ? {x} : {s};",
    "if (!({s} {sign}= {x})) {s} = {x};",
]


@dataclass
class Header:
    """One spelling of a loop. `index` takes the values that the body's subscripts are made of."""

    head: str
    start: str  # This and the next two are Python.
    test: Term
    step: str
    index: Term
    is_canonical: bool = True
    before: list[str] = field(default_factory=list)
    last_line: str = ""
    uses: tuple[Use, ...] = ()


class Statements(Declarations):
    depth = 1  # Of the deepest nest.
    starts_from_nan = False  # A clause would put an infinity beside the NaN in `peak`.
    neighbours: list[str]  # Pointers to elements just outside the arrays, which no region touches.

    def assignment(self, scope: Scope) -> Statement:
        target = self.target(scope)
        value = self.value(scope, target, replaces=True)
        forms = ["{t} = {v};"] * 6
        if not target.member.is_bit_field and target.name.block.element != "Complex":
            forms += ["put_{type}(&{t}, {v});", "{{ {type} *to = &{t}; *to = {v}; }}"]
            # The callee overwrites the target before it uses the argument that was read from it.
            forms += ["clear_then_put_{type}({v}, &{t});"]
            forms += ["assign({t}, ({type})({v}));"] * self.is_cxx
        line = self.rng.choice(forms).format(t=target, v=value.c, type=target.type)
        return evaluate(target.store(line, "write", value))

    def copy(self, scope: Scope) -> Statement:
        """Of a whole element, with all its members."""
        target = self.target(scope)
        element = target.name.block.element
        names = [each for each in scope.having(Role.DATA) if each.block.element == element]
        source = self.place(scope, self.rng.choice([each for each in names if not each.punned]))
        to, origin = target.element, source.element
        line = self.rng.choice([f"{to} = {origin};", f"memmove(&{to}, &{origin}, sizeof {to});"])
        parts = [replace(source, member=each).read() for each in members_of(element)]
        parts += [replace(target, member=each).access("write") for each in members_of(element)]
        return evaluate(opaque(line, *parts))

    def accumulation(self, scope: Scope) -> Statement:
        target = self.target(scope, wants_scalar=self.chance(0.5))
        value = self.value(scope, target)
        operator = "^" if target.type in UNSIGNED and self.chance(0.2) else "+"
        forms = ["{t} {op}= {v};"] * 3 + ["{t} = {v} {op} {t};"]
        if operator == "+":
            forms += ["{t} -= {v};"]
        line = self.rng.choice(forms).format(t=target, v=value, op=operator)
        is_record = target.name.block.element == "Item"
        return evaluate(target.store(line, "write" if is_record else operator, value))

    def atomic(self, scope: Scope) -> Statement:
        target = self.target(scope, wants_scalar=self.chance(0.15))
        element = target.name.block.element
        if element not in ("int", "unsigned", "long", "size_t", "float", "double"):
            return self.accumulation(scope)
        if not target.name.is_scalar and not target.name.width and self.chance(0.7):
            *rows, last = scope.counters or [MODE]
            index = binary(self.varied(scope, last), "&", min(target.name.extent or 8, 8) - 1)
            if rows and not target.name.extent:
                index = binary(binary(rows[0], "*", 8), "+", index)
                scope.usual[target.name.block.number] = [binary(binary(rows[0], "*", 8), "+", 3)]
            target = replace(target, subscripts=(index,))
        amount = self.rng.choice([term(1), term(2), cast("int", binary(N, "%", 5))])
        update = target.store(f"{target} += {amount};", "atomic", amount)
        return evaluate(update, "#pragma acc atomic")

    def extreme(self, scope: Scope) -> Statement:
        """A maximum or a minimum. With NaNs only `fmax` and `fmin` may be in a reduction clause."""
        operator, sign = self.rng.choice([("max", ">"), ("min", "<")])
        peaks = scope.having(Role.EXTREME)
        if peaks and self.chance(0.8):
            target = self.place(scope, self.rng.choice(peaks))
            value = self.place(scope, self.rng.choice(scope.having(Role.SAMPLES))).read()
            is_reduction = False
        else:
            target = self.target(scope, wants_scalar=True)
            value = self.value(scope, target)
            value = opaque(f"({target.type}){value}", value)
            is_reduction = len(members_of(target.name.block.element)) == 1
        line = self.rng.choice(EXTREMES).format(x=value, s=target, sign=sign)
        if target.type in FLOATING[:2] and self.chance(0.3):
            line = f"{target} = f{operator}({target}, {value});"
            is_reduction = target.name.block.element != "Complex" and not self.starts_from_nan
        return evaluate(target.store(line, operator if is_reduction else "write", value))

    def steer(self, scope: Scope) -> Statement:
        """Sets a bound outside loops, or updates a flag whose operands must short-circuit."""
        target = self.steering(scope)
        if scope.counters:
            operator, value = self.rng.choice(["&&", "||"]), target.read()
            for _ in range(self.rng.randint(1, 2)):
                value = binary(value, operator, self.condition(scope))
        else:
            value = self.rng.choice([N, binary(N, "/", 2), binary(M, "+", 1)])
        python = [f"{target.followed()} = int({value.python})", target.access("write").python]
        action = target.store(f"{target} = {value.c};", "write", value)
        return replace(evaluate(action), python=python)

    def sequenced(self, scope: Scope) -> Statement:
        x, y, seed = self.fresh("x"), self.fresh("y"), self.leaf(scope)
        value, target = self.ordered(scope, [x, x, y], 2), self.target(scope)
        lines = [f"unsigned {x} = (int){seed}, {y} = 5, slots[4] = {{1, 2, 3, 4}};"]
        lines.append(f"unsigned result = {value.c};")
        lines.append(f"{target} = (result + 3 * {x} + {y} + slots[0] + 5 * slots[1]) % 101;")
        action = target.store("", "write", seed, value)
        return Compound(head="", body=[replace(evaluate(action), c=lines)])

    def branch(self, scope: Scope, depth: int) -> Statement:
        inner = scope.nested()
        if self.chance(0.2):
            a, b = self.leaf(scope), self.leaf(scope)
            test, inner.is_certain = opaque(f"{a} < {b}", a, b), False
            python, python_head = [test.python], "if True:"
        else:
            test = self.condition(scope)
            python, python_head = [], f"if {test.python}:"
        body = self.statements(inner, depth, 1)
        return Compound(
            head=f"if ({test.c})", python=python, python_head=python_head, uses=test.uses, body=body
        )

    def switch(self, scope: Scope) -> Statement:
        value = self.rng.choice([MODE, cast("int", binary(self.counter(scope), "%", 3))])
        cases: list[Statement] = []
        for label in self.rng.sample(range(3), 2):
            body = self.statements(replace(scope.nested(), jumps=()), 0, 1)
            test = f"if {value.python} == {label}:"
            cases.append(
                Compound(head=f"case {label}:", python_head=test, tail="break;", body=body)
            )
        return Compound(head=f"switch ({value.c})", uses=value.uses, body=cases)

    def jump(self, scope: Scope) -> Statement:
        test, word = self.condition(scope), self.rng.choice(scope.jumps)
        python = [f"if {test.python}: {word}"]
        return Statement(c=[f"if ({test.c}) {word};"], python=python, uses=test.uses)

    def in_lambda(self, scope: Scope, depth: int) -> Statement:
        name = self.fresh("work")
        body = self.statements(replace(scope.nested(), jumps=(), is_in_lambda=True), depth, 1)
        return Compound(head=f"auto {name} = [&]", tail=f"; {name}();", is_lambda=True, body=body)

    def statement(self, scope: Scope, depth: int) -> Statement:
        """It holds a nest of `depth` loops."""
        odd = self.oddness
        if depth:
            return self.pick(
                (6, lambda: self.loop(scope, depth)),
                (odd * 3, lambda: self.branch(scope, depth)),
                (odd * 3 * self.has_lambdas, lambda: self.in_lambda(scope, depth)),
            )
        may_steer = scope.is_certain and bool(scope.having(Role.STEERING))
        return self.pick(
            (8, lambda: self.assignment(scope)),
            (4, lambda: self.accumulation(scope)),
            (4, lambda: self.branch(scope, 0)),
            (1, lambda: self.copy(scope)),
            (1.5 * scope.is_in_region, lambda: self.atomic(scope)),
            (4 if scope.having(Role.EXTREME) else 0.7, lambda: self.extreme(scope)),
            (3 * may_steer, lambda: self.steer(scope)),
            (0.4 + self.is_cxx, lambda: self.sequenced(scope)),
            (0.7, lambda: self.switch(scope)),
            (odd * 3 * bool(scope.jumps and scope.is_certain), lambda: self.jump(scope)),
            (1 * self.has_lambdas, lambda: self.in_lambda(scope, 0)),
        )

    def declaration(self, scope: Scope, clause: str = "") -> Statement:
        return self.pick(
            (4, lambda: self.other_name(scope)),
            (3, lambda: self.local_scalar(scope, clause)),
            (2 * scope.is_in_region, lambda: self.local_array(scope, clause)),
            (0.7 * scope.is_in_region, lambda: self.chosen_reference(scope)),
        )

    def statements(self, scope: Scope, depth: int, count: int, clause: str = "") -> list[Statement]:
        """One of them holds a nest of `depth` loops. `clause` may name what they declare."""
        found = []
        while self.chance(0.25 if count > 1 or clause else 0.1):
            found.append(self.declaration(scope, clause if self.chance(0.6) else ""))
        deepest = self.rng.randrange(count)
        for position in range(count):
            is_deep = position == deepest or self.chance(0.3)
            found.append(self.statement(scope, depth if is_deep else 0))
        return found

    def bound(self, scope: Scope) -> Term:
        usual = M if len(scope.counters) == 1 else N
        limited = cast("int", conditional(binary(usual, "<", LIMIT), usual, LIMIT))
        # The body may change a steering variable only in a loop whose bound is none.
        return self.pick(
            (8, lambda: usual),
            (1, lambda: binary(usual, "/", 2)),
            (1, lambda: term(self.rng.choice([3, 8]))),
            (0.5, lambda: limited),
            (1 * bool(scope.counters), lambda: cast("int", scope.counters[-1])),
            (6 * bool(scope.having(Role.STEERING)), lambda: self.steering(scope).read()),
        )

    def counted(self, bound: Term) -> Header:
        kind = self.rng.choice(["int"] * 5 + ["long", "unsigned", "size_t", "short", "ushort"])
        i, first = variable(self.fresh("i"), kind), term(self.rng.choice([0, 0, 1]))
        index, step = i, self.rng.choice([1] * 7 + [2])
        test, is_canonical = binary(i, "<", bound), True
        form = self.rng.choice(["down", "ring", "limit", "while"]) if self.chance(0.3) else "up"
        if form == "down":
            first, test, step = bound, binary(i, ">", 0), -1
            index = binary(i, "-", 1)
        elif form == "limit":
            test = binary(test, "&&", binary(i, "<", LIMIT))
        elif form == "ring":  # The counter passes through zero.
            i = replace(i, type=self.rng.choice(["unsigned", "unsigned", "uchar", "ushort"]))
            first, step, is_canonical = cast(i.type, HEAD), 1, False
            test = binary(i, "!=", cast(i.type, binary(HEAD, "+", bound)))
            index = self.rng.choice([binary(i, "&", 255), cast(i.type, binary(i, "-", HEAD))])
        advance = {1: f"++{i}", -1: f"--{i}", 2: f"{i} += 2"}[step]
        start, declaration = f"{i} = {cast(i.type, first).python}", f"{i.type} {i} = {first.c};"
        python_step = f"{i} = {cast(i.type, binary(i, '+', step)).python}"
        head = f"for ({declaration} {test.c}; {advance})"
        header = Header(head, start, test, python_step, index, is_canonical, uses=first.uses)
        if form == "while":
            header.head, header.before = f"while ({test.c})", [declaration]
            header.last_line, header.is_canonical = f"{advance};", False
        return header

    def walking(self, scope: Scope, bound: Term) -> Header:
        """A loop that steps a pointer, as its counter or beside it."""
        arrays = scope.having(Role.DATA, Role.INPUT)
        name = self.rng.choice([each for each in arrays if each.pointer and not each.extent])
        p, i, array = self.fresh("walk"), self.fresh("i"), name.pointer
        scope.names += [replace(name.alias(f"{p}[{{}}]"), address=p)] * 2
        declaration = f"{name.block.element} *{p} = {array};"
        end = f"pointer({name.address}, {bound.python}, True)"
        test = Term("", f"({p} < {end})", uses=(*bound.uses, Use(name, "address")))
        index = Term(f"{p} - {array}", f"({p} - {name.address})", "long", test.uses[-1:])
        head = f"for ({declaration} {p} < {array} + {bound}; ++{p})"
        header = Header(head, f"{p} = {name.address}", test, f"{p} += 1", index)
        if self.chance(0.5):
            header.head = f"for (int {i} = 0; {i} < {bound}; ++{i}, ++{p})"
            header.before, header.is_canonical = [declaration], False
            header.index = Term(i, index.python)
        return header

    def loop(self, scope: Scope, depth: int) -> Statement:
        bound, inner = self.bound(scope), scope.nested()
        header = self.walking(inner, bound) if self.chance(0.1) else self.counted(bound)
        if any(use.name.block.role is Role.STEERING for use in bound.uses):
            inner.names = [each for each in inner.names if each.block.role is not Role.STEERING]
        inner.counters, inner.usual = [*scope.counters, header.index], {}
        may_break = self.chance(0.15)
        header.is_canonical &= not may_break
        inner.jumps = ("break",) * may_break + ("continue",) * (not header.last_line)
        may_privatize = header.is_canonical and scope.is_in_region and not scope.is_in_lambda
        count = self.rng.choice([1, 1, 2, 2, 3][: 5 if depth == 1 else 4])
        body = self.statements(inner, depth - 1, count, "private" if may_privatize else "")
        # The statements after the loop then read what it wrote.
        for block, usual in inner.usual.items():
            if scope.counters and header.index.c not in " ".join(each.c for each in usual):
                scope.usual.setdefault(block, usual)
        return Loop(
            c=header.before,
            python=[header.start],
            uses=header.uses + header.test.uses,
            body=body,
            number=self.number(),
            head=header.head,
            last_line=header.last_line,
            python_test=header.test.python,
            python_step=header.step,
            is_canonical=header.is_canonical,
            wish=self.rng.choice(["independent"] * 5 + [""] * 4 + ["auto", "seq"]),
            level_choice=self.rng.randrange(12) if depth == 1 else self.rng.choice([0, 0, 0, 1, 6]),
            reduces_arrays=self.chance(0.7),
        )

    def region(self, scope: Scope) -> Statement:
        construct = self.rng.choice(["kernels"] * 5 + ["parallel"] * 4 + ["serial"])
        inner = replace(scope.nested(), is_in_region=True, usual={})
        depth = self.depth if self.chance(0.85) else self.rng.randrange(self.depth)
        if construct == "parallel" and depth and self.chance(0.8):
            body = [self.loop(inner, depth)]
        else:
            clause = "" if construct == "kernels" else "firstprivate"
            body = self.statements(inner, depth, self.rng.choice([1, 1, 2, 3]), clause)
        sizes = [f"num_workers({self.rng.choice([1, 2])})", "vector_length(32)"]
        return Region(
            body=body,
            construct=construct,
            queue=self.rng.choice(["", "", "", "", "async", "async(1)"]),
            shape=[each for each in sizes if self.chance(0.1)],
            says_present=self.chance(0.5),
            prefers_firstprivate=self.chance(0.3),
        )

    def host_step(self, scope: Scope) -> Statement:
        def repeat() -> Statement:
            step = self.fresh("step")
            head, python_head = self.rng.choice(
                [
                    (f"for (int {step} = 0; {step} < 2; ++{step})", "for _ in range(2):"),
                    ("if (mode != 1)", "if mode != 1:"),
                    ("", "if True:"),
                ]
            )
            body: list[Statement] = [self.stretch(scope.nested(), may_nest=False)]
            return Compound(head=head, python_head=python_head, body=body)

        return self.pick(
            (3, lambda: self.statement(scope, 0)),
            (0.5, lambda: self.statement(scope, 1)),
            (3, lambda: self.declaration(scope)),
            (1, lambda: Statement(c=["#pragma acc wait"])),
            (3 * bool(self.neighbours), self.touch_neighbour),
            (1 * self.may_nest, repeat),
        )

    may_nest = True

    def touch_neighbour(self) -> Statement:
        return Statement(c=[f"++*{self.rng.choice(self.neighbours)};"])

    def stretch(self, scope: Scope, may_nest: bool = True) -> Stretch:
        self.may_nest = self.may_nest and may_nest
        steps = []
        if scope.having(Role.STEERING) and self.chance(0.4):
            setting = self.steer(scope)
            steps.append(
                Region(
                    body=[setting],
                    construct=self.rng.choice(["serial", "kernels"]),
                    queue="",
                    shape=[],
                    says_present=False,
                    prefers_firstprivate=False,
                )
            )
        found: list[Statement] = [*steps]
        for _ in range(self.rng.choice([1, 1, 1, 2])):
            found.append(self.region(scope))
            while self.chance(0.4):
                found.append(self.host_step(scope))
        return Stretch(body=found)
