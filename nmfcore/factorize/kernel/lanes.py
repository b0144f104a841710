"""Eight floats as one value, for compiled code.

numba vectorizes only whole loops, and the solver must hold 8 × 8 tiles in registers. LLVM maps
these vectors to whatever the processor has: one AVX-512 register, two of AVX2, four of NEON.

Pointers are unchecked and own nothing. Take them only from arrays that the caller holds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from nmfcore.support.compiling import allocating

intrinsic: Any = extending.intrinsic  # its stub takes the typing context for an argument

LANES = 8
Pointer = Any
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_ZEROS = ir.Constant(_VECTOR, [0.0] * LANES)
_INT = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType()
_POINTER = types.CPointer(_LANES)


@allocating
def aligned_zeros(shape: tuple[int, int]) -> np.ndarray:
    """A matrix that starts on a vector's boundary, as `vectors` needs."""
    rows, width = shape
    memory = np.zeros(rows * width + LANES)
    skip = -(np.int64(memory.ctypes.data) // memory.itemsize) % LANES
    return memory[skip : skip + rows * width].reshape(rows, width)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    offset = builder.mul(arguments[1], builder.extract_value(array.strides, 0))
    start = builder.gep(builder.bitcast(array.data, cgutils.voidptr_t), [offset])
    return builder.bitcast(start, context.get_value_type(signature.return_type))


@intrinsic
def vectors(_: Any, array: Any, index: Any) -> Any:
    """A pointer to `array[index]`, read eight floats at a time."""
    return _POINTER(array, types.intp), _address


@intrinsic
def items(_: Any, array: Any, index: Any) -> Any:
    """A pointer to `array[index]`, read an item at a time."""
    return types.CPointer(array.dtype)(array, types.intp), _address


@intrinsic
def new_tile(_: Any) -> Any:
    """Room for eight vectors, which the compiler keeps in registers."""
    return _POINTER(), lambda context, builder, *_: cgutils.alloca_once(builder, _VECTOR, LANES)


@intrinsic
def prefetch(_: Any, pointer: Any, index: Any) -> Any:
    """Hint that `pointer[index]` is needed soon. An index out of bounds does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(builder.gep(arguments[0], [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [address, _INT(0), _INT(2), _INT(1)])  # to read, into L2, as data

    return types.void(pointer, types.intp), generate


def _shuffle(builder: Any, a: Any, b: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_INT, LANES), picks))


@intrinsic
def transpose(_: Any, tile: Any) -> Any:
    """Transpose a tile in place."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        slots = [builder.gep(arguments[0], [_INT(i)]) for i in range(LANES)]
        rows = [builder.load(slot) for slot in slots]
        for bit in (1, 2, 4):  # swap this bit of the row number with that of the lane number
            low = [LANES + lane - bit if lane & bit else lane for lane in range(LANES)]
            for i in (i for i in range(LANES) if not i & bit):
                a, b = rows[i], rows[i + bit]
                rows[i] = _shuffle(builder, a, b, low)
                rows[i + bit] = _shuffle(builder, a, b, [pick + bit for pick in low])
        for row, slot in zip(rows, slots, strict=True):
            builder.store(row, slot)

    return types.void(tile), generate


def _widen(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    return _shuffle(builder, builder.insert_element(_ZEROS, value, _INT(0)), _ZEROS, [0] * LANES)


@intrinsic
def splat(_: Any, value: Any) -> Any:
    """Eight copies of a float."""
    return _LANES(types.float64), lambda context, builder, _, values: _widen(builder, values[0])


def _operation(result: Any, build: Callable[..., Any]) -> Any:
    """An intrinsic of two operands. A float stands for eight copies of itself."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return build(builder, *(_widen(builder, value) for value in arguments))

    def operation(_: Any, a: Any, b: Any) -> Any:
        return result(*(x if x == _LANES else types.float64 for x in (a, b))), generate

    return intrinsic(operation)


def _any(builder: Any, mask: Any) -> Any:
    bits = builder.bitcast(mask, ir.IntType(LANES))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _dot(builder: Any, a: Any, b: Any) -> Any:
    products = builder.fmul(a, b)
    for bit in (4, 2, 1):
        swapped = _shuffle(builder, products, products, [lane ^ bit for lane in range(LANES)])
        products = builder.fadd(products, swapped)
    return builder.extract_element(products, _INT(0))


def _distance(builder: Any, a: Any, b: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    absolute = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f64")
    return builder.call(absolute, [builder.fsub(a, b)])


def _comparing(symbol: str, then: Callable[..., Any]) -> Callable[..., Any]:
    return lambda builder, a, b: then(builder, builder.fcmp_unordered(symbol, a, b), a, b)


dot = _operation(types.float64, _dot)
distance = _operation(_LANES, _distance)
# Each of these keeps or counts a NaN in its first operand.
at_least = _operation(_LANES, _comparing(">=", lambda ir, mask, a, b: ir.select(mask, a, b)))
any_above = _operation(types.boolean, _comparing(">", lambda ir, mask, a, b: _any(ir, mask)))
zero_unless = _operation(
    _LANES, lambda ir, a, b: ir.select(ir.fcmp_unordered(">", a, _ZEROS), b, _ZEROS)
)


def _overload(symbols: tuple[Any, ...], instruction: str) -> None:
    apply = _operation(_LANES, lambda ir, a, b: getattr(ir, instruction)(a, b, flags=["contract"]))
    for symbol in symbols:
        overload(symbol)(lambda a, b: (lambda a, b: apply(a, b)) if _LANES in (a, b) else None)


_overload((operator.add, operator.iadd), "fadd")
_overload((operator.sub, operator.isub), "fsub")
_overload((operator.mul,), "fmul")
