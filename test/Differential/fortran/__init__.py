"""Fortran programs that are valid, race-free and exact by the way that they are drawn.

Each dimension of an array follows one of three axes, whose lengths are n1, n2 and n3. A *position*
on an axis runs from 1 to its length, and each array turns positions into subscripts of its own.
Whatever bounds they have, two sections along the same axes therefore conform:

    a(0:n2 - 1, j + 4) = mod(b(n2:1:-1) * a(1:n2, j + 4), 101)

A loop that may run in parallel *pins* a dimension of the arrays that it assigns to. Inside it, they
have one subscript there, as `a` has `j + 4`. Along the others they may depend on themselves freely.

    arrays       The ways to declare an array, to give it storage and to name it in clauses
    expressions  The grammar of subscripts, sections, conditions and values
    statements   The grammar of statements, loops and procedures
    program      A module with compute constructs, their data directives and a driver
"""
