"""Saves one program in the ways that people do, and checks that each gives the same program.

usage: saved.py FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path

PLAIN = """\
#include <stdio.h>
#define PRAGMA(text) _Pragma(#text)
static int twice(int value) { return 2 * value; }
static int fill(void) {
  int cells[8], total = 0;
#pragma acc parallel loop copyout(cells[0:8]) reduction(+:total)
  for (int i = 0; i < 8; i++)
    total += cells[i] = twice(i);
  return total + cells[7];
}
int main(void) { printf("%d\\n", fill()); }
"""
CONTINUED = PLAIN.replace(" copyout(cells[0:8])", " \\\n copy\\\nout(cells[0: \\ \n8]) \\\n")
COMMENTED = PLAIN.replace("[0:8]) red", "[0:/* all, of: ) */8]) /* two\nlines */ red").replace(
    ":total)", ":total) // a 'sum' */"
)
FOREIGN = PLAIN.replace("cells", "温度").replace("total", "Σx").replace("fill", "größe")

TEXTS = {
    "crlf": CONTINUED.replace("\n", "\r\n").encode(),
    "carriage-returns": PLAIN.replace("\n", "\r").encode(),
    "byte-order-mark": PLAIN.encode("utf-8-sig"),
    "tabs": PLAIN.replace("#pragma", "\t# pragma")
    .replace(" ", "\t")
    .replace("\t_P", " _P")
    .encode(),
    "no-final-newline": (PLAIN + "// the end").encode(),
    "continued": CONTINUED.encode(),
    "comments": COMMENTED.encode(),
    "latin-1": COMMENTED.replace("a 'sum'", "Maß")
    .replace("(i);", "(i); /* é */")
    .encode("latin-1"),
    "unicode-names": FOREIGN.replace("twice", "d\\u00f6ppelt").encode(),
    "from-a-macro": FOREIGN.replace(
        FOREIGN.splitlines()[5], f"PRAGMA({FOREIGN.splitlines()[5][8:]})"
    ).encode("utf-8-sig"),
}
PATHS = ["a b/it's.c", 'say "no"/back\\slash.c', "$(touch x);`y` &/%s%n{0}*.c", "данные/計算.c"]
PATHS += ["comment */9??=.c", "latin-\udce9/caf\udce9.c"]


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def check(source: Path, text: bytes) -> None:
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_bytes(text)
    program, report = source.with_suffix(""), source.with_suffix(".json")
    run("gangway-cc", "-acc=emulate", "-O0", source, "-o", program)
    assert run(program) == "70\n", source
    run("gangway-cc", "-acc", "-gpu=cc90", "-O0", "-c", source, "-o", program, f"--report={report}")
    reported = json.dumps(json.loads(report.read_bytes()), ensure_ascii=False)
    name = source.name.encode(errors="surrogateescape").decode(errors="replace")
    assert json.dumps(name, ensure_ascii=False)[1:] in reported, source
    assert "cells" in reported or "温度" in reported, source
    run("gangway-translate", source, "-o", source.parent / "out")
    flags = [
        flag for flag in run("gangway-translate", "--print-build-flags").split() if flag[1] == "I"
    ]
    run("gangway-cc", *flags, "-fsyntax-only", source.parent / "out" / f"{source.stem}.host.c")


folder = Path(sys.argv[1])
for title, contents in TEXTS.items():
    check(folder / f"{title}.c", contents)
for path in PATHS:
    check(folder / path, PLAIN.encode())
