import re
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import foxapple
from foxapple.kernel import intrinsics as ops
from foxapple.kernel import kernel
from foxapple.kernel.arguments import Array, Ints

Matrix = Annotated[Any, Array(np.dtype(np.float32), 2)]


@kernel
def bits(mask: int, out: Ints) -> None:
    out[0], out[1], out[2] = ops.count(mask), ops.lowest(mask), ops.clip(mask, -5, 9)


@kernel
def vectors(matrix: Matrix, factor: float) -> float:
    a, b = ops.row(matrix, 0), ops.row(matrix, 1)
    ops.add_to_row(matrix, 2, ops.times(ops.minus(a, b), factor))
    return ops.dot(ops.where_positive(a, b), ops.plus(ops.zeros(), a))


@given(st.integers(-(2**63), 2**63 - 1))
def test_compiled_bit_operations_equal_their_python(mask):
    compiled, plain = np.zeros((2, 3), np.int64)
    bits(mask, compiled)
    bits.function(mask, plain)
    assert compiled.tolist() == plain.tolist()


@given(st.integers(0, 10**6))
def test_compiled_vector_operations_equal_their_python_to_the_bit(seed):
    compiled = np.random.default_rng(seed).normal(size=(3, ops.LANES)).astype(np.float32)
    plain = compiled.copy()
    assert vectors(compiled, 0.3) == vectors.function(plain, 0.3)
    assert (compiled == plain).all()


@pytest.mark.parametrize("array", [np.zeros(3), np.zeros(6, np.int64)[::2], [0, 0, 0]])
def test_an_argument_of_another_type_is_refused(array):
    with pytest.raises(TypeError):
        bits(1, array)


def test_a_parameter_without_a_type_is_named():
    def vague(size: int, items: Any) -> int:
        return size

    with pytest.raises(TypeError, match="vague: `items`"):
        kernel(vague)(1, 2)


def test_no_game_imports_the_compiler():
    root = Path(foxapple.__file__).parent
    users = {
        path.relative_to(root).parts[0]
        for path in root.rglob("*.py")
        if re.search(r"(?m)^\s*(from|import) (numba|llvmlite)", path.read_text("utf-8"))
    }
    assert users == {"kernel", "offline"}
