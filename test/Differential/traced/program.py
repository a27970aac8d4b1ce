"""A traced program: a function with regions, and a driver that calls it for several cases.

    static void region(int n, ..., float *a, long a_first, long a_count, uchar *a_next, ...) {
      variables, further names for them, regions and host code, checksums of the variables
    }
    static void run_region(void) { for each case: place the arrays, call, print checksums }

Each array holds just the elements that the trace found, from `a[a_first]` on. Before and after it
comes a guard page or a neighbour, which may be present on the device.
"""

import random
from dataclasses import dataclass

from loops import Code

from .expressions import PARAMETERS, N, Scope
from .memory import Block, Mapping, Name, Role, members_of
from .statements import Statements
from .terms import Term, binary, conditional, variable
from .tracing import Invalid, Trace, origin
from .tree import Context, Statement, indented

CASES = 3
TYPES = ["unsigned"] * 5 + ["int", "float", "double"] * 3 + ["long", "size_t", "uchar", "ldouble"]
# Values of `n` and `m`, for each depth of nest.
SIZES = {
    1: [(0, 2), (1, 1), (2, 0), (7, 3), (33, 5), (64, 9), (130, 2), (300, 4), (300, 1), (1100, 3)],
    2: [(0, 3), (3, 0), (1, 70), (2, 2), (3, 150), (5, 33), (9, 12), (17, 17), (70, 4)],
    3: [(0, 2), (2, 0), (1, 9), (3, 33), (4, 4), (6, 7), (9, 2)],
}
AT = variable("at")
KEYS = [
    binary(binary(AT, "*", 7), "%", binary(N, "+", 1)),
    binary(AT, "+", 0x10000),
    binary(AT, "/", 3),
    binary(AT, ">", 0),
    binary(AT, "<", binary(N, "-", 1)),
    binary(binary(AT, ">", 0), "&&", binary(AT, "<", binary(N, "/", 2))),
    conditional(binary(AT, "<", N), binary(binary(N, "-", 1), "-", AT), 0),
]
SAMPLES = ["NAN", "at % 5 == 3 ? NAN : 2 * (at % 9) - 7", "at == n - 1 ? NAN : 2 * at + 1"]
SAMPLES += ["at == 0 ? NAN : at % 7 ? 1 - 2 * at : -INFINITY"]


@dataclass
class Array:
    block: Block
    pointers: list[str]
    content: Term  # Of element `at`.
    memory: str  # Where the driver puts it, as the prelude's `place` takes it.
    margins: tuple[int, int]  # The elements of the neighbours before and after it.
    has_present_neighbours: bool
    restricted: list[str]  # The pointers that are `restrict` if the trace allows it.


@dataclass
class Case:
    arguments: dict[str, int]
    offsets: dict[str, int]  # Of each pointer from the first one into its array.


class Program(Statements):
    def __init__(self, rng: random.Random, name: str, is_cxx: bool) -> None:
        super().__init__(rng, is_cxx)
        self.name, self.type = name, rng.choice(TYPES)
        self.depth = rng.choice([1, 1, 1, 1, 2, 2, 2, 3])
        self.is_method = is_cxx and self.chance(0.35)
        self.mappings = rng.choice([*([each] for each in list(Mapping)[:3]), list(Mapping)[:3]])
        self.maps_in_driver = self.chance(0.5)
        self.scope = Scope([])
        self.arrays: list[Array] = []
        self.variables: list[Block] = []
        self.neighbours = []
        # The text that declares, sets and prints the variables, and Python that places them.
        self.globals: list[str] = []
        self.members: list[str] = []
        self.locals: list[str] = []
        self.references: list[tuple[str, list[str]]] = []
        self.shown: list[str] = []
        self.python: list[str] = []
        self.declare_memory()
        names = [self.other_name(self.scope) for _ in range(rng.choice([0, 1, 1, 2, 3]))]
        self.preamble = Statement(body=names)
        self.code = self.stretch(self.scope)
        self.cases = [self.case() for _ in range(CASES + 2)]

    def declare_memory(self) -> None:
        rng, kind = self.rng, self.type
        if self.chance(0.45):
            self.array("keys", "int", Role.KEYS, rng.choice(KEYS))
        if self.chance(0.15):
            self.array("samples", "double", Role.SAMPLES, Term(rng.choice(SAMPLES), ""))
            self.starts_from_nan = self.chance(0.33)
            self.variable("peak", "double", Role.EXTREME, "NAN" if self.starts_from_nan else "0.5")
        if self.chance(0.2):
            self.variable("count", "int", Role.STEERING, rng.choice("0115"))
        for name in ["s", "u"][: rng.choice([0, 1, 1, 2])]:
            self.variable(name, "Complex" if self.chance(0.12) else kind, Role.DATA, "3")
        if self.chance(0.3):
            self.record()
        for name in ["x", "y"][: rng.choice([0, 1, 1, 2])]:
            self.array(name, kind if self.chance(0.8) else "int", Role.INPUT, self.pattern())
        for name in ["b", "a"][rng.randint(0, 1) :]:
            element = rng.choice(["Item", "Item", "Complex"]) if self.chance(0.12) else kind
            self.array(name, element, Role.DATA, self.pattern())

    def pattern(self) -> Term:
        square = binary(binary(AT, "%", 99), "*", binary(AT, "%", 7))
        return binary(binary(square, "+", 700 + self.rng.randrange(17)), "%", 17)

    def array(self, name: str, element: str, role: Role, content: Term) -> None:
        rng, whole = self.rng, f"{name}[{name}_first:{name}_count]"
        block = Block(self.number(), element, role, rng.choice(self.mappings), whole, False)
        count = rng.choice([1, 1, 2]) if role is Role.DATA else 1
        pointers = [name, f"{name}{name}"][:count]
        for each in pointers:
            item = whole if each == name and element != "Item" else ""
            self.scope.names.append(Name(block, f"{each}[{{}}]", each, each, None, item, each))
        memory = rng.choice(["HEAP", "PAGE_START", "PAGE_END", "PAGE_END"])
        before, after = rng.choice([(0, 0), (0, 0), (0, 4), (3, 0), (8, 8)])
        if after and self.chance(0.6):
            self.neighbours.append(f"{name}_next")
        restricted = [each for each in pointers if self.chance(0.5)]
        self.arrays.append(
            Array(block, pointers, content, memory, (before, after), self.chance(0.5), restricted)
        )

    def home(self, name: str, element: str, role: Role, initial: str) -> Block:
        """Declares a variable as a local, a global or a member, or passes it by reference."""
        homes = (
            ["local", "local"] + ["global"] * (not self.has_lambdas) + ["reference"] * self.is_cxx
        )
        home = self.rng.choice(homes + ["member"] * 4 * self.is_method)
        block = Block(self.number(), element, role, self.rng.choice(self.mappings), name)
        if home == "local":
            self.locals.append(f"{element} {name} = {initial};")
        elif home == "global":
            block.whole = f"{self.name}_{name}"
            self.globals.append(f"static {element} {block.whole};")
            self.locals.append(f"{{ {element} first = {initial}; {block.whole} = first; }}")
        elif home == "member":
            block.is_in_object, block.mapping = True, Mapping.INFERRED
            self.members.append(f"{element} {name} = {initial};")
        else:
            self.references.append((f"{element} {name} = {initial};", [name, f"{name}{name}"]))
        self.variables.append(block)
        return block

    def spellings(self, block: Block) -> list[str]:
        if block.is_in_object:
            return [block.whole, self.rng.choice(["this->{}", "(*this).{}"]).format(block.whole)]
        return next((each for _, each in self.references if block.whole in each), [block.whole])

    def variable(self, name: str, element: str, role: Role, initial: str) -> None:
        block = self.home(name, element, role, initial)
        for each in self.spellings(block):
            item = block.whole if block.is_in_object else each
            self.scope.names.append(Name(block, each, str(origin(block.number)), name, 1, item))
        if role is Role.STEERING:
            self.python.append(f"value{block.number} = {initial}")
        self.shown += [each.spelling.format(block.whole) for each in members_of(element)]

    def record(self) -> None:
        """One with an array and a scalar, small enough to be passed by value or not."""
        extent, kind = self.rng.choice([4, 8, 70]), f"{self.name}_Record"
        self.globals.append(f"typedef struct {{ {self.type} cells[{extent}], sum; }} {kind};")
        block = self.home("state", kind, Role.DATA, "{{1, 2, 3}, 4}")
        block.element, start = self.type, origin(block.number)
        for each in self.spellings(block):
            cells = f"{each}.cells"
            self.scope.names.append(Name(block, f"{each}.sum", str(start + extent), "state", 1))
            self.scope.names.append(
                Name(block, f"{cells}[{{}}]", str(start), "state", extent, pointer=cells)
            )
        self.shown += [f"{block.whole}.sum", *(f"{block.whole}.cells[{at}]" for at in range(4))]

    def case(self) -> Case:
        rng = self.rng
        n, m = rng.choice(SIZES[self.depth])
        ld = max(n if self.depth == 3 else 0, m) + rng.choice([2, 2, 3, 3, 0, 8])
        top, by = rng.choice([(40, 3), (-(2**31), -1), (7, 0), (9000, 2)])
        arguments = {
            "n": n,
            "m": m,
            "k": rng.choice([0, 1, 1, 2, -1, -3, n]),
            "ld": max(ld, 2),
            "mode": rng.randrange(3),
            "top": top,
            "by": by,
            "back": rng.choice([2**32 - 1, 2**32 - 1, 0, 1]),
            "head": rng.choice([2**32 - 10, 2**32 - 1, 250, 0]),
            "limit": rng.choice([2**64 - 1, 2**64 - 1, 2**63, 2**32, n // 2]),
        }
        apart = 3 * n * (ld if self.depth > 1 else 1) + 9
        shifts = rng.choice([[0], [apart], [0, 1, -1, 2, -5, n, apart]])
        offsets = {each.pointers[-1]: rng.choice(shifts) for each in self.arrays}
        return Case(arguments, offsets | {each.pointers[0]: 0 for each in self.arrays})

    def trace(self, case: Case) -> Trace:
        lines = [*self.python]
        for each in self.arrays:
            number = each.block.number
            if each.block.role in (Role.INPUT, Role.KEYS):
                lines.append(f"contents[{number}] = lambda at: {each.content.python}")
            for pointer in each.pointers:
                lines.append(f"{pointer} = pointer({origin(number)}, {case.offsets[pointer]})")
        lines += self.preamble.model() + self.code.model()
        trace = Trace()
        trace.run("\n".join(["def program():", *indented(lines)]), case.arguments)
        return trace

    def valid_cases(self) -> list[tuple[Case, Trace]]:
        found = []
        for case in self.cases:
            try:
                found.append((case, self.trace(case)))
            except Invalid:
                continue
            if len(found) == CASES:
                break
        return found

    def function(self, traces: list[Trace]) -> str:
        parameters = [f"{each.type} {each}" for each in PARAMETERS]
        for array in self.arrays:
            for each in array.pointers:
                is_restrict = each in array.restricted
                is_restrict = is_restrict and all(trace.allows_restrict(each) for trace in traces)
                parameters.append(f"{array.block.element} *{'__restrict ' * is_restrict}{each}")
            name = array.pointers[0]
            parameters.append(f"long {name}_first, long {name}_count, uchar *{name}_next")
        for declaration, names in self.references:
            parameters += [f"{declaration.split()[0]} &{each}" for each in names]
        carried: dict[int, set[int]] = {}
        spread: dict[int, set[int]] = {}
        for trace in traces:
            for loop, blocks in trace.carried.items():
                carried.setdefault(loop, set()).update(blocks)
            for loop, blocks in trace.spread.items():
                spread.setdefault(loop, set()).update(blocks)
        code, context = Code(), Context(carried, spread)
        for line in self.locals:
            code.add(line)
        self.preamble.write(code, context)
        blocks_here = self.variables + [each.block for each in self.arrays] * (
            not self.maps_in_driver
        )
        resident = [each.whole for each in blocks_here if each.mapping is Mapping.RESIDENT]
        if resident:
            code.add(f"#pragma acc data copy({', '.join(resident)})")
        with code.block(""):
            self.code.write(code, context)
        for each in self.shown:
            code.add(f"show({each});")
        text = f"void {self.name}({', '.join(parameters)}) {{\n{code.text()}\n}}"
        if self.is_method:
            return "\n".join([f"struct {self.name}_Object {{", *self.members, text, "};"])
        return f"static {text}"

    def allocate(self, code: Code, array: Array) -> tuple[list[str], list[str]]:
        """Allocates and fills an array. Returns its arguments, and the lines that end its life."""
        name, element = array.pointers[0], array.block.element
        before, after = array.margins
        first, count, block = f"c->{name}_first", f"c->{name}_count", f"{name}_block"
        code.add(f"long {name}_size = {count} + {before + after};")
        size = f"{name}_size * sizeof({element}), {array.memory}"
        start = f"{block} + {before} - {first}"
        code.add(f"{element} *{block} = ({element} *)place({size}), *{name} = {start};")
        with code.block(
            f"for (int at = {first} - {before}; at < {first} + {count} + {after}; ++at)"
        ):
            for member in members_of(element):
                code.add(f"{member.spelling.format(f'{name}[at]')} = {array.content.c};")
        ending = []
        sections = [f"{block}[0:{before}]"] * bool(before)
        sections += [f"{name}_after[0:{after}]"] * bool(after)
        code.add(f"{element} *{name}_after = {block} + {before} + {count};")
        if sections and array.has_present_neighbours and array.block.mapping is Mapping.INFERRED:
            code.add(f"#pragma acc enter data copyin({', '.join(sections)})")
            ending.append(f"#pragma acc exit data delete({', '.join(sections)})")
        if self.maps_in_driver and array.block.mapping is Mapping.RESIDENT:
            code.add(f"#pragma acc enter data copyin({name}[{first}:{count}])")
            ending.append(f"#pragma acc exit data copyout({name}[{first}:{count}])")
        if array.block.role is Role.DATA:
            ending.append(f"show_{element}({block}, {name}_size - {after});")
        ending.append(f"show_uchar((uchar *)({name} + {first} + {count}), {bool(after):d});")
        ending.append(f"release({block}, {size});")
        pointers = [name, *(f"{name} + c->{each}" for each in array.pointers[1:])]
        return [*pointers, first, count, f"(uchar *)({name} + {first} + {count})"], ending

    def driver(self, cases: list[tuple[Case, Trace]]) -> str:
        fields = [f"{each.type} {each};" for each in PARAMETERS]
        for array in self.arrays:
            name, *others = array.pointers
            fields += [f"int {each};" for each in [f"{name}_first", f"{name}_count", *others]]
        code = Code()
        code.add(f"static const struct Case {{ {' '.join(fields)} }} cases[] = {{")
        for case, trace in cases:
            values = [case.arguments[each.c] for each in PARAMETERS]
            footprints = trace.footprints()
            for array in self.arrays:
                elements = footprints[array.block.number]
                values += [elements.start, len(elements)]
                values += [case.offsets[each] for each in array.pointers[1:]]
            code.add(f"  {{{', '.join(f'{each}' + 'u' * (each >= 2**31) for each in values)}}},")
        code.add("};")
        with code.block(f"for (const struct Case *c = cases; c != cases + {len(cases)}; ++c)"):
            code.add("int n = c->n;")
            arguments, ending = [f"c->{each}" for each in PARAMETERS], []
            for array in self.arrays:
                more_arguments, more_lines = self.allocate(code, array)
                arguments += more_arguments
                ending += more_lines
            for declaration, names in self.references:
                code.add(declaration)
                arguments += [names[0]] * len(names)
            callee = f"{self.name}_Object().{self.name}" if self.is_method else self.name
            code.add(f"{callee}({', '.join(arguments)});")
            for line in ending:
                code.add(line)
        return f"static void run_{self.name}(void) {{\n{code.text()}\n}}\n"

    def text(self) -> str:
        """Raises `Invalid` if there is no case in which the program is valid."""
        cases = self.valid_cases()
        if not cases:
            raise Invalid
        function = self.function([trace for _, trace in cases])
        return "\n".join([*self.globals, function, self.driver(cases)])

    __str__ = text


def draw(rng: random.Random, name: str, is_cxx: bool) -> Program:
    """A program that is valid in at least one case."""
    while True:
        program = Program(rng, name, is_cxx)
        if program.valid_cases():
            return program
