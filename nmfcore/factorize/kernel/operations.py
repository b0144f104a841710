"""What compiled code can do with vectors, written as LLVM instructions."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import overload

from nmfcore.factorize.kernel.vectors import INT32, PANEL, VectorType, intrinsic


def _shuffle(builder: Any, a: Any, b: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(INT32, len(picks)), picks))


def _transposed_square(builder: Any, rows: list[Any]) -> list[Any]:
    size = len(rows)
    for bit in (4, 2, 1):  # swap this bit of the row number with that of the lane number
        if bit >= size:
            continue
        low = [size + lane - bit if lane & bit else lane for lane in range(size)]
        high = [pick + bit for pick in low]
        for i in range(size):
            if not i & bit:
                pair = rows[i], rows[i + bit]
                rows[i] = _shuffle(builder, *pair, low)
                rows[i + bit] = _shuffle(builder, *pair, high)
    return rows


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """The columns of a square of vectors, or of two squares side by side or one below the other."""
    width = rows[0].type.count
    if width > len(rows):
        halves = [list(range(width // 2)), list(range(width // 2, width))]
        squares = [[_shuffle(builder, row, row, half) for row in rows] for half in halves]
        return [column for square in squares for column in _transposed_square(builder, square)]
    if width < len(rows):
        upper = _transposed_square(builder, rows[:width])
        lower = _transposed_square(builder, rows[width:])
        joined = list(range(len(rows)))
        return [_shuffle(builder, *pair, joined) for pair in zip(upper, lower, strict=True)]
    return _transposed_square(builder, rows)


@intrinsic
def transpose(_: Any, source: Any, target: Any) -> Any:
    """Write the transpose of the vectors at `source` to `target`, which may be the same place."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        slots = [builder.gep(arguments[0], [INT32(i)]) for i in range(target.dtype.width)]
        for i, vector in enumerate(_transposed(builder, [builder.load(slot) for slot in slots])):
            builder.store(vector, builder.gep(arguments[1], [INT32(i)]))

    return types.void(source, target), generate


# For each set of a row's lanes, given as bits: their numbers, and then padding.
_LANE_LISTS = bytearray(
    lane
    for bits in range(2**PANEL)
    for lane in sorted(range(PANEL), key=lambda lane: not bits >> lane & 1)
)


@intrinsic
def list_positive(_: Any, row: Any, first: Any, target: Any) -> Any:
    """List a row's positive or NaN lanes, numbered from `first`, and return how many there are.

    `target` points to 32-bit integers, and must have room for `PANEL` of them.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row, first, target = arguments
        mask = builder.fcmp_unordered(">", row, row.type(None))
        bits = builder.zext(builder.bitcast(mask, ir.IntType(PANEL)), cgutils.intp_t)
        table = context.insert_const_bytes(builder.module, bytes(_LANE_LISTS), "lane_lists")
        lists = builder.bitcast(table, ir.VectorType(ir.IntType(8), PANEL).as_pointer())
        numbers = ir.VectorType(INT32, PANEL)
        lanes = builder.zext(builder.load(builder.gep(lists, [bits]), align=1), numbers)
        listed = builder.add(lanes, _widen(builder, builder.trunc(first, INT32), numbers))
        builder.store(listed, builder.bitcast(target, numbers.as_pointer()), align=4)
        return builder.ctpop(bits)

    return types.intp(row, types.intp, target), generate


def _widen(builder: Any, value: Any, vector: ir.VectorType) -> Any:
    """The value as a vector: a number is copied to each lane."""
    if value.type == vector:
        return value
    first = builder.insert_element(vector(None), value, INT32(0))
    return _shuffle(builder, first, first, [0] * vector.count)


def _operation(build: Callable[..., Any], result: Any = None) -> Any:
    """An intrinsic of two operands, by default giving a vector. A float is copied to each lane."""

    def operation(_: Any, a: Any, b: Any) -> Any:
        vector = a if isinstance(a, VectorType) else b

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return build(builder, *(_widen(builder, value, vector.llvm) for value in arguments))

        operands = [vector if operand == vector else types.float64 for operand in (a, b)]
        return (result or vector)(*operands), generate

    return intrinsic(operation)


def _dot(builder: Any, a: Any, b: Any) -> Any:
    products = builder.fmul(a, b)
    width = a.type.count
    for bit in (4, 2, 1):
        if bit < width:
            swapped = _shuffle(builder, products, products, [lane ^ bit for lane in range(width)])
            products = builder.fadd(products, swapped)
    return builder.extract_element(products, INT32(0))


def _distance(builder: Any, a: Any, b: Any) -> Any:
    kind = ir.FunctionType(a.type, [a.type])
    absolute = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{a.type.count}f64")
    return builder.call(absolute, [builder.fsub(a, b)])


def _at_least(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_unordered(">=", a, b), a, b)


def _any_above(builder: Any, a: Any, b: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_unordered(">", a, b), ir.IntType(a.type.count))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _zero_unless(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_unordered(">", a, a.type(None)), b, a.type(None))


dot = _operation(_dot, types.float64)
distance = _operation(_distance)
# Each of these keeps or counts a NaN in its first operand.
at_least = _operation(_at_least)
any_above = _operation(_any_above, types.boolean)
zero_unless = _operation(_zero_unless)  # b where a is positive


def _overload(symbols: tuple[Any, ...], instruction: str) -> None:
    def build(builder: Any, a: Any, b: Any) -> Any:
        return getattr(builder, instruction)(a, b, flags=["contract"])

    apply = _operation(build)

    # numba wants the same annotations here as on the lambda, which can have none.
    def implementation(a, b):  # type: ignore[no-untyped-def]
        if isinstance(a, VectorType) or isinstance(b, VectorType):
            return lambda a, b: apply(a, b)
        return None

    for symbol in symbols:
        overload(symbol)(implementation)


_overload((operator.add, operator.iadd), "fadd")
_overload((operator.sub, operator.isub), "fsub")
_overload((operator.mul,), "fmul")
