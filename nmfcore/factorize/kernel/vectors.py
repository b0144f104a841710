"""Several floats as one value, for compiled code.

numba vectorizes only whole loops, and the solver must hold a *tile* of a factor in registers.
A tile is `BLOCK` rows by `PANEL` topics. It is held either as rows, each a vector of `PANEL`
floats, or as columns, each a vector of `BLOCK`. LLVM maps vectors to what the processor has.

Pointers are unchecked and own nothing. Take them only from arrays that the caller holds.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

from nmfcore.factorize.kernel.decorators import allocating
from nmfcore.support.machine_code import compile_target

intrinsic: Any = extending.intrinsic  # its stub takes the typing context for an argument

PANEL = 8
# A tile must leave registers free. Those of AVX2 hold 64 floats in all, and those of AVX-512 256.
BLOCK = 8 if "+avx512f" in compile_target()[2] else 4

Pointer = Any
Vector = Any
INT32 = ir.IntType(32)


class VectorType(types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"Vector{width}")
        self.width = width
        self.llvm = ir.VectorType(ir.DoubleType(), width)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Any) -> None:
        super().__init__(manager, vector, vector.llvm)


_ROW = VectorType(PANEL)
_COLUMN = VectorType(BLOCK)


@allocating
def aligned_zeros(shape: tuple[int, int]) -> np.ndarray:
    """A matrix that starts on a vector's boundary, as `panels` and `columns` need."""
    rows, width = shape
    memory = np.zeros(rows * width + PANEL)
    skip = -(np.int64(memory.ctypes.data) // memory.itemsize) % PANEL
    return memory[skip : skip + rows * width].reshape(rows, width)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    offset = builder.mul(arguments[1], builder.extract_value(array.strides, 0))
    start = builder.gep(builder.bitcast(array.data, cgutils.voidptr_t), [offset])
    return builder.bitcast(start, context.get_value_type(signature.return_type))


@intrinsic
def items(_: Any, array: Any, index: Any) -> Any:
    """A pointer to `array[index]`, read an item at a time."""
    return types.CPointer(array.dtype)(array, types.intp), _address


@intrinsic
def panels(_: Any, array: Any, index: Any) -> Any:
    """A pointer to `array[index]`, read `PANEL` floats at a time."""
    return types.CPointer(_ROW)(array, types.intp), _address


@intrinsic
def columns(_: Any, array: Any, index: Any) -> Any:
    """A pointer to `array[index]`, read `BLOCK` floats at a time."""
    return types.CPointer(_COLUMN)(array, types.intp), _address


@intrinsic
def advance(_: Any, pointer: Any, count: Any) -> Any:
    """The pointer, moved on by `count` of what it points to."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.gep(arguments[0], [arguments[1]])

    return pointer(pointer, types.intp), generate


def _registers(vector: VectorType) -> Any:
    """An intrinsic that makes room for `PANEL` vectors, which LLVM keeps in registers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, vector.llvm, PANEL)

    return intrinsic(lambda _: (types.CPointer(vector)(), generate))


def _zeros(vector: VectorType) -> Any:
    return intrinsic(lambda _: (vector(), lambda *_: vector.llvm(None)))


new_rows = _registers(_ROW)
new_columns = _registers(_COLUMN)
zero_row = _zeros(_ROW)
zero_column = _zeros(_COLUMN)


@intrinsic
def prefetch(_: Any, pointer: Any, index: Any) -> Any:
    """Hint that `pointer[index]` is needed soon. An index out of bounds does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(builder.gep(arguments[0], [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [address, INT32(0), INT32(2), INT32(1)])  # to read, into L2, as data

    return types.void(pointer, types.intp), generate
