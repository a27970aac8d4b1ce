"""The grammar of variables, and of the further names that any block can get."""

from dataclasses import replace

from .expressions import LD, Expressions, K, Scope
from .memory import Block, Mapping, Name, Role, members_of
from .terms import Term, Use, binary, term
from .tree import Private, Statement

# For each type, another of its size that only `may_alias` lets a program read it as.
PUNS = {"float": "Bits32", "double": "Bits64", "long": "Bits64", "size_t": "Bits64"}
SIZES = {"uchar": 1, "ushort": 2, "int": 4, "unsigned": 4, "float": 4}


class Declarations(Expressions):
    type = "int"  # That of most elements.

    def local_block(self, scope: Scope, element: str, variable: str) -> Block:
        mapping = Mapping.LOCAL if scope.is_in_region else Mapping.INFERRED
        return Block(self.number(), element, Role.DATA, mapping, variable)

    def derived_pointer(self, scope: Scope, name: Name) -> Statement:
        """Such as `double *q = a + 1`, `double *q = &sum` or `double *row = a + j * ld`."""
        variable, offset = self.fresh("q"), term(0)
        extent = name.extent
        if extent:
            first = self.rng.randrange(extent) if self.chance(0.4) else 0
            offset, extent = term(first), extent - first
        elif scope.counters and self.chance(0.6):
            variable, offset = self.fresh("row"), binary(scope.counters[0], "*", LD)
        else:
            offset = self.rng.choice([term(0), term(1), term(1), term(2), K, LD])
        start = f"&{name.spelling}" if name.is_scalar else f"{name.pointer} + {offset}"
        spelling = f"(*{variable})" if name.is_scalar else f"{variable}[{{}}]"
        derived = name.alias(spelling, "" if name.is_scalar else variable)
        scope.names.append(replace(derived, address=variable, extent=extent))
        return Statement(
            c=[f"{name.block.element} *{variable} = {start};"],
            python=[f"{variable} = pointer({name.address}, {offset.python})"],
            uses=(Use(name, "address"),),
        )

    def other_name(self, scope: Scope) -> Statement:
        """Declares one more way to reach a block."""
        name = self.rng.choice(
            [
                each
                for each in scope.having(Role.DATA, Role.INPUT, Role.STEERING)
                if each.pointer or (each.is_scalar and each.item)
            ]
        )
        element, pointer, v = name.block.element, name.pointer, self.fresh("v")
        is_plain = len(members_of(element)) == 1 and name.block.role is Role.DATA
        # A pointer that is stored in an object leads only to data that is present.
        may_store = bool(pointer) and (scope.is_in_region or name.block.mapping is Mapping.RESIDENT)
        may_store = may_store and not name.block.is_in_object

        def declare(line: str, alias: Name) -> Statement:
            scope.names.append(alias)
            return Statement(c=[line], uses=(Use(name, "address"),))

        def rows() -> Statement:
            width = term(8) if self.is_cxx or self.chance(0.2) else LD
            line = f"{element} (*{v})[{width}] = ({element} (*)[{width}]){pointer};"
            return declare(line, replace(name.alias(f"{v}[{{}}][{{}}]"), width=width))

        def pun() -> Statement:
            kind, spelling = PUNS.get(element), f"{v}[{{}}]"
            if not kind or self.chance(0.3):
                size = SIZES.get(element, 16 if element == "ldouble" else 8)
                byte = {"float": 2, "double": 6, "ldouble": 7}.get(element, 0)
                kind, spelling = "uchar", f"{v}[{size} * (long)({{}}) + {byte}]"
            line = f"const {kind} *{v} = (const {kind} *){pointer};"
            return declare(line, replace(name.alias(spelling), punned=kind))

        def reference() -> Statement:
            alias = replace(name.alias(v), item=v)
            if scope.is_in_region:
                alias = replace(alias, item="", original=name.item)
            return declare(f"{element} &{v} = {name.spelling};", alias)

        def accessor() -> Statement:
            if name.is_scalar:
                line = f"auto {v} = [&]() -> {element} & {{ return {name.spelling}; }};"
                return declare(line, name.alias(f"{v}()"))
            capture = "&" if name.block.is_variable or self.chance(0.3) else "="
            line = f"auto {v} = [{capture}](long i) -> {element} & {{ return {pointer}[i]; }};"
            return declare(line, name.alias(f"{v}({{}})"))

        def holder() -> Statement:
            if self.is_cxx and self.chance(0.6):
                return declare(f"Span<{element}> {v}{{{pointer}}};", name.alias(f"{v}[{{}}]"))
            line = f"struct {{ int pad; {element} *at; }} {v} = {{0, {pointer}}};"
            return declare(line, name.alias(f"{v}.at[{{}}]"))

        is_scalar_in_cxx = self.is_cxx and name.is_scalar
        return self.pick(
            (4, lambda: self.derived_pointer(scope, name)),
            (1.5 * (bool(pointer) and not name.extent), rows),
            (1.5 * (bool(pointer) and is_plain), pun),
            (3 * is_scalar_in_cxx, reference),
            (2 * (self.has_lambdas and (name.is_scalar or may_store)), accessor),
            (2 * may_store, holder),
        )

    def local_scalar(self, scope: Scope, clause: str = "") -> Statement:
        variable = self.fresh("t")
        block = self.local_block(scope, self.type, variable)
        name = Name(block, variable, variable, variable, extent=1, item=variable)
        value = self.value(scope, self.place(scope, name), replaces=True)
        scope.names += [name, name]
        python = [value.python, f"{variable} = fresh({block.number})"]
        uses = (*value.uses, Use(name, "write"))
        if clause == "private":
            declaration, line = f"{self.type} {variable};", f"{variable} = {value.c};"
            return Private(
                c=[line],
                python=python,
                uses=uses,
                variable=variable,
                declaration=declaration,
                clause=clause,
            )
        return Statement(c=[f"{self.type} {variable} = {value.c};"], python=python, uses=uses)

    def local_array(self, scope: Scope, clause: str = "") -> Statement:
        """With a clause, it is declared before the region, and that clause names it."""
        variable, kind = self.fresh("w"), self.type
        block = self.local_block(scope, kind, variable)
        extent = self.rng.choice([3, 4, 8])
        name = Name(block, f"{variable}[{{}}]", variable, variable, extent, pointer=variable)
        alignment = self.rng.choice([16, 16, 64, 256])
        aligned = f"__attribute__((aligned({alignment}))) " if self.chance(0.4) else ""
        length = 20000 if clause == "private" and self.chance(0.03) else extent
        declaration = f"{aligned}{kind} {variable}[{length}]"
        facts = [f"sizeof {variable} % 101"]
        if aligned:
            facts.append(f"misalignment({variable}, {alignment})")
        lines = [f"{variable}[0] = {self.rng.choice(facts)};"]
        if clause == "private":
            lines += [f"{variable}[{at}] = {at};" for at in range(1, extent)]
        elif self.is_cxx and self.chance(0.4):
            declaration, lines = f"Buffer<{kind}> {variable}", []
            name = replace(name.alias(f"{variable}.cells[{{}}]", f"{variable}.cells"), extent=4)
            scope.names.append(name.alias(f"{variable}.at[{{}}]"))
        else:
            declaration += self.rng.choice([" = {7}", " = {1, 2, 3}", " = {0}"])
            lines = lines[: self.rng.randint(0, 1)]
        scope.names += [name, name]
        python, uses = [f"{variable} = fresh({block.number})"], (Use(name, "write"),)
        if clause:
            return Private(
                c=lines,
                python=python,
                uses=uses,
                variable=variable,
                declaration=f"{declaration};",
                clause=clause,
            )
        return Statement(c=[f"{declaration};", *lines], python=python, uses=uses)

    def chosen_reference(self, scope: Scope) -> Statement:
        """A reference or a pointer to one of two new scalars, picked at run time."""
        test: Term = self.condition(scope)
        body = [self.local_scalar(scope), self.local_scalar(scope)]
        first, second, v = scope.names[-3], scope.names[-1], self.fresh("v")
        # Giving both one block keeps either from being a reduction under the other's name.
        shared = [replace(each, block=first.block, item="") for each in (first, second)]
        if self.is_cxx:
            line = f"{self.type} &{v} = {test} ? {first.spelling} : {second.spelling};"
        else:
            line = f"{self.type} *{v} = {test} ? &{first.spelling} : &{second.spelling};"
        chosen = replace(shared[0].alias(v if self.is_cxx else f"(*{v})"), address=v)
        scope.names[-4:] = [*shared, chosen]
        python = [f"{second.address} = {first.address} + 1", f"{v} = {first.address}"]
        python.append(f"if not {test.python}: {v} += 1")
        return Statement(body=[*body, Statement(c=[line], python=python, uses=test.uses)])
