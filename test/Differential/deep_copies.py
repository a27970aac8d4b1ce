"""Records with pointers and vectors, which the host and the device take turns to rearrange.

The generator knows which side has the current value of each array, and writes an `update` only
where the manual says that one is needed.
"""

import random
from dataclasses import dataclass

RECORDS, LENGTH = 4, 6
ARRAYS = 2 * RECORDS


@dataclass
class Data:
    """Something that clauses can name."""

    text: str
    is_present: bool = False
    newer: str = ""  # "host" or "device", if the other side's copy is stale.


class Program:
    def __init__(self, rng: random.Random, name: str) -> None:
        self.rng, self.name = rng, name
        self.lines: list[str] = []
        self.form = rng.choice(["array", "heap", "vector", "member"])
        self.queue = rng.choice(["", "", " async(1)"])
        # A pointer may count from 1, and so lie outside its array.
        self.first = rng.choice([0, 0, 1])
        self.arrays = [Data(f"pool{k}[0:{LENGTH}]") for k in range(ARRAYS)]
        self.records, self.spare = (self.holder(each) for each in ("a", "b"))
        self.weights = Data("owner.weights")
        self.owner = Data("owner")
        # Whether the host has changed those pointers since the device last saw them.
        self.is_swapped = False

    def holder(self, name: str) -> Data:
        text = {"heap": f"{name}[0:{RECORDS}]", "member": f"world->{name}[0:{RECORDS}]"}
        return Data(text.get(self.form, name))

    def at(self, name: str, index: object) -> str:
        return f"{'world->' * (self.form == 'member')}{name}[{index}]"

    def add(self, line: str) -> None:
        self.lines.append(line)

    def directive(self, text: str) -> None:
        self.add(f"#pragma acc {text}{self.queue}")
        if self.queue:
            self.add("#pragma acc wait")

    def need(self, side: str, data: Data) -> None:
        if data.newer not in ("", side):
            self.directive(f"update {'self' if side == 'host' else 'device'}({data.text})")
            data.newer = ""
            self.is_swapped &= data is not self.records or side == "host"

    def use(self, side: str, read: list[Data], written: list[Data]) -> None:
        for each in read + written:
            self.need(side, each)
        for each in written:
            each.newer = side * each.is_present

    def send_pointers(self) -> None:
        """Only a region that goes through a pointer compares it with the host's."""
        if self.is_swapped and self.records.is_present:
            self.need("host", self.records)
            self.directive(f"update device({self.records.text})")
            self.records.newer = ""
        self.is_swapped = False

    def toggle(self, data: Data) -> None:
        if not data.is_present:
            self.directive(f"enter data copyin({data.text})")
        else:
            action = "copyout" if data.newer == "device" else "delete"
            if not data.newer and not (data is self.records and self.is_swapped):
                action = self.rng.choice(["copyout", "delete"])
            self.directive(f"exit data {action}({data.text})")
        if data is self.records:
            self.is_swapped = False
        data.is_present, data.newer = not data.is_present, ""

    def map_something(self) -> None:
        choice = self.rng.choice([self.records, self.records, self.spare, self.weights, self.owner])
        for each in self.rng.choice([[choice], [choice], self.arrays, self.arrays[::3]]):
            self.toggle(each)

    def go_through(self) -> None:
        rng = self.rng
        changes_x = rng.random() < 0.3
        self.use("device", [self.records, self.weights], self.arrays + [self.records] * changes_x)
        low, high = rng.choice([(0, RECORDS), (0, RECORDS), (1, RECORDS - 1)])
        target, source = rng.sample(["u", "v"], 2)
        own = self.at("a", "r")
        terms = rng.sample([f"{own}.{source}[j]", f"{own}.x", "owner.weights[r]", "j"], 2)
        length = rng.choice([str(LENGTH), f"{own}.n"])
        self.add(
            f"#pragma acc {rng.choice(['parallel loop', 'serial loop', 'kernels'])}{self.queue}"
        )
        self.add(f"for (int r = {low}; r < {high}; r++) {{")
        self.add(f"  for (int j = {self.first}; j < {length} + {self.first}; j++)")
        self.add(f"    {own}.{target}[j] = {own}.{target}[j] * 3 + {' + '.join(terms)};")
        self.add(f"  {own}.x += r;" * changes_x + "}")
        self.add("#pragma acc wait")

    def rearrange_on_device(self) -> None:
        self.send_pointers()
        one, other = self.at("a", "r"), self.at("a", f"{RECORDS - 1} - r")
        copy = self.at("b", "r")
        kinds = [
            [(RECORDS // 2, f"Record t = {one}; {one} = {other}; {other} = t;")],
            [(RECORDS, f"unsigned *t = {one}.u; {one}.u = {one}.v; {one}.v = t;")],
            [(RECORDS, f"std::swap({one}.u, {one}.v);")],
            [
                (RECORDS, f"{copy} = {self.at('a', f'(r + 1) % {RECORDS}')};"),
                (RECORDS, f"{one} = {copy};"),
            ],
        ]
        if self.form == "member" and not self.records.is_present:
            del kinds[2]  # Pointers that go through references leave `world->a` with no section.
        loops = self.rng.choice(kinds)
        self.use("device", [], [self.records] + [self.spare] * (len(loops) - 1))
        for count, body in loops:
            self.add(f"#pragma acc parallel loop{self.queue}")
            self.add(f"for (int r = 0; r < {count}; r++) {{ {body} }}")
            self.add("#pragma acc wait")

    def rearrange_on_host(self) -> None:
        one, other = (self.at("a", each) for each in self.rng.sample(range(RECORDS), 2))
        if self.rng.random() < 0.3:
            self.use("host", [], [self.records])
            self.add(f"std::swap({one}, {other});")
            return
        self.need("host", self.records)
        self.add(f"std::swap({one}.u, {self.rng.choice([one, other])}.v);")
        self.is_swapped = self.records.is_present

    def write_on_host(self) -> None:
        k = self.rng.randrange(ARRAYS)
        self.use("host", [], [self.arrays[k], self.weights])
        self.add(f"pool{k}[1] += {k}; owner.weights[{k % RECORDS}]++;")

    def show(self) -> None:
        self.use("host", [self.records, self.spare, *self.arrays], [])
        for name in "ab":
            own = self.at(name, "r")
            self.add(f"for (int r = 0; r < {RECORDS}; r++)")
            places = ", ".join(f"number({own}.{each})" for each in "uv")
            self.add(f'  printf(" %u:%d:%d", {own}.x, {places});')
        self.add(" ".join(f"SHOW(pool{k}, {LENGTH});" for k in range(ARRAYS)))

    def declarations(self) -> list[str]:
        holders = {
            "array": f"Record a[{RECORDS}], b[{RECORDS}];",
            "heap": f"Record *a = new Record[{RECORDS}], *b = new Record[{RECORDS}];",
            "vector": f"std::vector<Record> a({RECORDS}), b({RECORDS});",
            "member": f"auto *world = new World{{new Record[{RECORDS}], new Record[{RECORDS}]}};",
        }
        u, v = (f"pool[2 * r + {each}] - {self.first}" for each in (0, 1))
        pools = [f"pool{k}" for k in range(ARRAYS)]
        return [
            "struct Record { unsigned x, *u; int n; unsigned *v; };",
            "struct World { Record *a, *b; };",
            "struct { int unused; std::vector<unsigned> weights; } owner{};",
            f"owner.weights.assign({RECORDS}, 2);",
            holders[self.form],
            *(f"unsigned *{each} = new unsigned[{LENGTH}];" for each in pools),
            *(f"FILL({each}, {LENGTH}, {k});" for k, each in enumerate(pools)),
            f"unsigned *pool[] = {{{', '.join(pools)}}};",
            "auto number = [&](unsigned *p) {",
            f"  return int(std::find(pool, pool + {ARRAYS}, p + {self.first}) - pool);",
            "};",
            f"for (unsigned r = 0; r < {RECORDS}; r++)",
            f"  {self.at('a', 'r')} = {self.at('b', 'r')} = {{r, {u}, {LENGTH} - int(r), {v}}};",
        ]


def region(rng: random.Random, name: str) -> str:
    program = Program(rng, name)
    steps = [program.map_something, program.go_through] * 3
    steps += [program.rearrange_on_device, program.rearrange_on_host] * 2
    steps += [program.write_on_host, program.show]
    for _ in range(rng.randint(6, 20)):
        rng.choice(steps)()
    for each in [program.records, program.spare, program.weights, program.owner, *program.arrays]:
        if each.is_present:
            program.toggle(each)
    program.show()
    head = ["#include <algorithm>", "#include <vector>", f"static void run_{name}() {{"]
    return "\n".join([*head, *program.declarations(), *program.lines, "}"])
