"""The LLVM instructions for `intrinsics`. Importing this module teaches them to Numba."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from foxapple.kernel import intrinsics
from foxapple.kernel.intrinsics import LANES


class _VectorType(types.Type):
    def __init__(self) -> None:
        cast(Any, super()).__init__(name="Lanes")


_VECTOR = _VectorType()
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_FLOATS, None)
_PRIMITIVE: Any = models.PrimitiveModel
cast(Any, register_model)(_VectorType)(lambda manager, kind: _PRIMITIVE(manager, kind, _FLOATS))


def _operation(result: Any, *kinds: Any) -> Callable[[Callable[..., Any]], None]:
    """Emit the intrinsic of the same name with this function. A kind of None takes any type."""

    def define(emit: Callable[..., Any]) -> None:
        class Typing(AbstractTemplate):
            def generic(self, given: Any, _keywords: Any) -> Any:
                return result(*(kind or own for kind, own in zip(kinds, given, strict=True)))

        function = getattr(intrinsics, emit.__name__)
        cast(Any, infer_global)(function)(Typing)
        cast(Any, lower_builtin)(function, *[types.Any] * len(kinds))(
            lambda context, code, sig, args: emit(context, code, sig, *args)
        )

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


@_operation(types.void, None, types.int64, _VECTOR)
def put_row(context: Any, code: Any, sig: Any, matrix: Any, index: Any, vector: Any) -> Any:
    code.store(vector, _address(context, code, sig.args[0], matrix, index), align=4)
    return context.get_dummy_value()


@_operation(_VECTOR, _VECTOR, _VECTOR)
def plus(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    return code.fadd(left, right)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def minus(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    return code.fsub(left, right)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def product(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    return code.fmul(left, right)


@_operation(_VECTOR, _VECTOR, _VECTOR)
def quotient(context: Any, code: Any, sig: Any, left: Any, right: Any) -> Any:
    return code.fdiv(left, right)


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
