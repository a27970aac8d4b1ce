"""Programs that are drawn freely from one grammar, and then made valid by tracing them.

Every piece of a program has two texts: C or C++, and Python that makes the same accesses. The
generator runs the Python, and learns from its trace what the program may promise:

    for (int i = 0; i < n; ++i) a[2 * i] = b[2 * i + 1];      called with b == a and n == 5

touches elements 0 to 9, so the array ends there, at a guard page. No two iterations conflict, so
the loop may be a `parallel loop`. No element has both names, so both may be `restrict`.

    terms        Expressions, with C's integer conversions
    memory       Blocks of memory, and the many names that each can have
    tracing      What a run touches, and which loops carry a dependence
    tree         Statements, and the directives and waits that the trace allows or asks for
    expressions  The grammar of subscripts, conditions and values
    statements   The grammar of statements, loops and regions
    declarations The grammar of variables and of their other names
    program      A function, and the driver that places its arrays and prints checksums
"""
