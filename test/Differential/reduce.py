#!/usr/bin/env python3
"""Takes statements out of a traced region for as long as it still fails.

For region_7_12.c, give `--seed 7 --region 12` and the other options of the run that found it.
The result replaces that file.
"""

import argparse
import sys

from differential import compare, option_parser, parse_options
from programs import file_of, region, region_name
from running import StepFailed, is_skipped
from traced.program import Program
from traced.tracing import Invalid
from traced.tree import Statement


def fault_of(options: argparse.Namespace, program: Program) -> str | None:
    """The first line of what goes wrong, which tells one kind of failure from another."""
    source = options.output / f"reduced_{program.name}{options.suffix}"
    try:
        source.write_text(file_of({program.name: program.text()}, options.suffix))
        faults = list(compare(options, source, options.seed).values())
    except (Invalid, NameError):  # The latter means that a declaration is missing.
        return None
    except StepFailed as failure:
        faults = [] if "undeclared identifier" in str(failure) else [str(failure)]
    finally:
        source.unlink(missing_ok=True)
    return faults[0].splitlines()[0] if faults and not is_skipped(faults[0]) else None


def prune(options: argparse.Namespace, program: Program, parent: Statement, fault: str) -> None:
    for statement in reversed(parent.body):
        before = parent.body
        parent.body = [each for each in before if each is not statement]
        if fault_of(options, program) != fault:
            parent.body = before
            prune(options, program, statement, fault)


def main() -> int:
    parser = option_parser(__doc__)
    parser.add_argument("--region", type=int, required=True)
    options = parse_options(parser, sys.argv[1:])
    program = region(options.seed, options.region, options.family)
    if not isinstance(program, Program):
        sys.exit("only a traced region can be reduced")
    fault = fault_of(options, program)
    if not fault:
        sys.exit("the region does not fail")
    prune(options, program, program.code, fault)
    prune(options, program, program.preamble, fault)
    cases = program.cases
    for case in cases:
        program.cases = [case]
        if fault_of(options, program) == fault:
            break
        program.cases = cases
    kept = options.output / f"{region_name(options.seed, options.region)}{options.suffix}"
    kept.write_text(file_of({program.name: program.text()}, options.suffix))
    print(f"{kept}: {fault}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
