"""Prints a function in which something comes COUNT times. usage: deep.py KIND COUNT"""

import sys

kind, count = sys.argv[1], int(sys.argv[2])


def numbered(text: str) -> str:
    return "".join(text.replace("@", str(number)) + "\n" for number in range(count))


SERIAL = "#pragma acc serial copy(x)\n"
BODIES = {
    "clauses": "#pragma acc serial" + " wait" * count + "\n;",
    "expressions": f"#pragma acc wait({'n, ' * count})",
    "constructs": "#pragma acc data copy(x)\n" * count + ";",
    "loops": SERIAL + "while (x-- > 0)\n" * count + ";",
    "nest": "#pragma acc kernels\n" + "for (int i = 0; i < n; i++)\n" * count + "x += 1;",
    "statements": SERIAL + "if (x == n) x = 1; else\n" * count + ";",
    "operations": SERIAL + "x = x" + "\n+ x" * count + ";",
    "gibibytes": SERIAL + f"{{ char work[{count}L << 30]; work[n] = 1; x = work[0]; }}",
    "pointers": numbered("double *p@ = (double *)(long)x + @ * n;")
    + f"#pragma acc kernels\nfor (int i = 0; i < n; i++) {{ {numbered('p@[i] = x;')} }}",
    "records": numbered("struct { double v[32]; } r@ = {{x}};")
    + f"#pragma acc serial copy(x) {numbered('firstprivate(r@)').replace(chr(10), ' ')}\n"
    + f"{{ {numbered('x += r@.v[n];')} }}",
    "routines": f"#pragma acc parallel copy(x)\n{{ {numbered('x += g@(n);')} }}",
}
ROUTINE = """#pragma acc routine worker
static int g@(int n) {
  int table[512];
#pragma acc loop worker
  for (int i = 0; i < 512; i++) table[i] = i * @;
  return table[n];
}"""
print(numbered(ROUTINE) if kind == "routines" else "", end="")
print(f"void f(int n, double x) {{\n{BODIES[kind]}\n}}")
