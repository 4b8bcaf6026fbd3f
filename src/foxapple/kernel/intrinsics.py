"""Operations for kernels: on bit masks, on vectors of `LANES` floats, and two from analysis.

All is plain IEEE arithmetic in a fixed order, with no fast-math and no call into the platform's
maths library, so that a seed gives the same game on every machine. The Python bodies say what each
operation means; `lowering` gives the instructions that a kernel runs in their place.
"""

from typing import Any, TypeAlias

import numpy as np

from foxapple.kernel.decorators import helper
from foxapple.kernel.scalars import clip as clip
from foxapple.kernel.scalars import count as count
from foxapple.kernel.scalars import exp as exp
from foxapple.kernel.scalars import lowest as lowest

LANES = 64
Vector: TypeAlias = Any
"""`LANES` 32-bit floats, which a kernel keeps in registers."""


def zeros() -> Vector:
    """Return a vector of zeros."""
    return np.zeros(LANES, np.float32)


def row(matrix: Any, index: int) -> Vector:
    """Return a row of a matrix of 32-bit floats that is `LANES` wide."""
    return matrix[index].copy()


def add_to_row(matrix: Any, index: int, vector: Vector) -> None:
    """Add a vector to a row of a matrix, in place."""
    matrix[index] += vector


def put_row(matrix: Any, index: int, vector: Vector) -> None:
    """Replace a row of a matrix with a vector."""
    matrix[index] = vector


def plus(left: Vector, right: Vector) -> Vector:
    """Return the sum of two vectors."""
    return left + right


def minus(left: Vector, right: Vector) -> Vector:
    """Return the difference of two vectors."""
    return left - right


def product(left: Vector, right: Vector) -> Vector:
    """Return two vectors multiplied lane by lane."""
    return left * right


def quotient(left: Vector, right: Vector) -> Vector:
    """Return one vector divided by another, lane by lane."""
    return left / right


def times(vector: Vector, factor: float) -> Vector:
    """Return a vector scaled by a number."""
    return vector * np.float32(factor)


def where_positive(gate: Vector, vector: Vector) -> Vector:
    """Return `vector` in the lanes where `gate` is positive, and zero in the others."""
    return np.where(gate > 0, vector, np.float32(0))


def dot(left: Vector, right: Vector) -> float:
    """Return the dot product, summed by adding halves."""
    terms = left * right
    while len(terms) > 1:
        terms = np.add(*np.split(terms, 2))
    return float(terms[0])


@helper
def logit(chance: float) -> float:
    """Return the log of the odds, to about two places. It is finite at 0 and 1."""
    bits = int(np.float64((chance + 1e-4) / (1.0001 - chance)).view(np.int64))
    fraction = (bits & (2**52 - 1)) / 2.0**52
    return 0.693147 * ((bits >> 52) - 1023 + fraction * (1.3466 - 0.3466 * fraction))
