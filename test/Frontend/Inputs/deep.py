"""Prints a function in which something comes COUNT times. usage: deep.py KIND COUNT"""

import sys

kind, count = sys.argv[1], int(sys.argv[2])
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
}
print(f"void f(int n, double x) {{\n{BODIES[kind]}\n}}")
