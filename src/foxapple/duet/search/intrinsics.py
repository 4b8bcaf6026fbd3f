"""What the kernels are built from: decorators, bit tricks and a vector of 64 floats.

Every operation is plain IEEE arithmetic in a fixed order, with no fast-math and no call into the
platform's maths library, so that a seed gives the same game on every machine.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_jitable, register_model

from foxapple.duet.search.layout import LANES

F = TypeVar("F", bound=Callable[..., Any])
# Kernels allocate nothing, so they do without reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """Mark a function that only kernels call."""
    return cast(F, cast(Any, register_jitable)(**_OPTIONS)(function))


def kernel(function: F, *, cache: bool = False) -> F:
    """Compile a function that Python calls. It runs without the interpreter's lock."""
    return cast(F, numba.njit(nogil=True, cache=cache, **_OPTIONS)(function))


class _VectorType(types.Type):
    def __init__(self) -> None:
        cast(Any, super()).__init__(name="Lanes")


_VECTOR = _VectorType()
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_FLOATS, None)
_PRIMITIVE: Any = models.PrimitiveModel
cast(Any, register_model)(_VectorType)(lambda manager, kind: _PRIMITIVE(manager, kind, _FLOATS))


def _operation(result: Any, *kinds: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make an instruction from a function that emits it. A kind of None takes any type."""

    def define(emit: Callable[..., Any]) -> Any:
        def typed(*given: Any) -> Any:
            signature = result(*(kind or own for kind, own in zip(kinds, given, strict=True)))
            return signature, lambda context, code, sig, args: emit(context, code, sig, *args)

        by_arity = (
            lambda _: typed(),
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
        )
        typer = by_arity[len(kinds)]
        typer.__name__ = emit.__name__
        return cast(Any, intrinsic)(typer)

    return define


def _address(context: Any, code: Any, kind: Any, matrix: Any, index: Any) -> Any:
    array = context.make_array(kind)(context, code, matrix)
    first = cast(Any, cgutils).get_item_pointer(
        context, code, kind, array, [index, index.type(0)], boundscheck=context.enable_boundscheck
    )
    return code.bitcast(first, _FLOATS.as_pointer())


def _pick(code: Any, vector: Any, lanes: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return code.shuffle_vector(vector, vector, mask)


@_operation(_VECTOR)
def zeros(context: Any, code: Any, sig: Any) -> Any:
    return _ZEROS


@_operation(_VECTOR, None, types.int64)
def row(context: Any, code: Any, sig: Any, matrix: Any, index: Any) -> Any:
    return code.load(_address(context, code, sig.args[0], matrix, index), align=4)


@_operation(types.void, None, types.int64, _VECTOR)
def add_to_row(context: Any, code: Any, sig: Any, matrix: Any, index: Any, vector: Any) -> Any:
    address = _address(context, code, sig.args[0], matrix, index)
    code.store(code.fadd(code.load(address, align=4), vector), address, align=4)
    return context.get_dummy_value()


@_operation(_VECTOR, _VECTOR, _VECTOR)
def plus(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    return code.fadd(left, right)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def minus(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    return code.fsub(left, right)


@_operation(_VECTOR, _VECTOR, types.float32)
def times(context: Any, code: Any, sig: Any, vector: Any, factor: Any) -> Any:
    single = code.insert_element(_ZEROS, factor, ir.IntType(32)(0))
    return code.fmul(vector, _pick(code, single, [0] * LANES))


@_operation(_VECTOR, _VECTOR, _VECTOR)
def where_positive(context: Any, code: Any, sig: Any, gate: Any, vector: Any) -> Any:
    return code.select(code.fcmp_ordered(">", gate, _ZEROS), vector, _ZEROS)


@_operation(types.float64, _VECTOR, _VECTOR)
def dot(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    terms, width = code.fmul(left, right), LANES
    while width > 1:
        lanes, width = list(range(width)), width // 2
        terms = code.fadd(_pick(code, terms, lanes[:width]), _pick(code, terms, lanes[width:]))
    return code.fpext(code.extract_element(terms, ir.IntType(32)(0)), ir.DoubleType())


@_operation(types.int64, types.int64)
def count(context: Any, code: Any, sig: Any, mask: Any) -> Any:
    return code.ctpop(mask)


@_operation(types.int64, types.int64)
def lowest(context: Any, code: Any, sig: Any, mask: Any) -> Any:
    return code.cttz(mask, cgutils.false_bit)


@_operation(types.int64, types.int64, types.int64, types.int64)
def clip(context: Any, code: Any, sig: Any, number: Any, low: Any, high: Any) -> Any:
    raised = code.select(code.icmp_signed("<", number, low), low, number)
    return code.select(code.icmp_signed(">", raised, high), high, raised)


@helper
def exp(x: float) -> float:
    """Close to e**x for small x; positive and rising everywhere above -64."""
    y = (x if x > -64.0 else -64.0) / 64.0
    y = 1.0 + y + 0.5 * y * y
    for _ in range(6):
        y *= y
    return y


@helper
def logit(chance: float) -> float:
    """The log of the odds, to about two places, and finite at 0 and 1."""
    bits = int(np.float64((chance + 1e-4) / (1.0001 - chance)).view(np.int64))
    fraction = (bits & (2**52 - 1)) / 2.0**52
    return 0.693147 * ((bits >> 52) - 1023 + fraction * (1.3466 - 0.3466 * fraction))
