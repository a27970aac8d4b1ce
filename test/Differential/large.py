"""Kernels of other families, with one case that is large enough for the variants that only pay
then: tiles that no clause asks for, split reductions, and transfers beside the kernel."""

import random

import products
import rows
import stencils
import streams
import sweeps
from kernel import Kernel

SIZES = [
    (products.line_sum, [{"n": 33, "m": 66001}, {"n": 2100, "m": 1001}, {"n": 1, "m": 70001}]),
    (products.matrix_product, [{"n": 770, "m": 1030, "p": 33}, {"n": 1100, "m": 130, "p": 1050}]),
    (sweeps.reordered_product, [{"n": 530, "m": 520, "p": 19}]),
    (products.all_pairs, [{"n": 25001, "m": 65}, {"n": 1100, "m": 2001}]),
    (stencils.transposition, [{"n0": 417, "n1": 390, "n2": 2}]),
    (stencils.stencil, [{"n0": 515, "n1": 530, "n2": 5}]),
    (stencils.convolution, [{"n0": 330, "n1": 321}]),
    (rows.few_rows, [{"n": 33001}]),
    (streams.stream, [{"n": 1200003}]),
]


def large(rng: random.Random, name: str) -> Kernel:
    family, cases = rng.choice(SIZES)
    kernel = family(rng, name)
    while kernel.has_short_range:
        kernel = family(rng, name)
    for size, value in rng.choice(cases).items():
        if size in kernel.sizes:
            kernel.sizes[size][0] = value
    return kernel
