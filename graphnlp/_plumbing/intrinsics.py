"""What kernels may call, each as plain Python and as what numba compiles in its place."""

from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array

_PRIME, _MASK = 0x2545F4914F6CDD1D, (1 << 63) - 1


def mixed(digest: int, value: int) -> int:
    """One round of a 63-bit hash."""
    return (digest ^ value) * _PRIME & _MASK


def bit_count(bits: int) -> int:
    return bits.bit_count()


def unsigned(index: int) -> int:
    """An index that is never negative, which spares compiled code from checking."""
    return index


def prefetch(array: Array, index: int) -> None:
    """Have the processor start fetching an element, without waiting for it.

    `index` counts elements, as if the array were flat.
    """


AHEAD = 48
"""How many turns of a loop before its use an element is best asked for."""


def register() -> None:
    """Give numba the compiled forms."""
    from llvmlite import ir
    from numba import types
    from numba.extending import intrinsic, overload

    def wrapping(digest: Any, value: Any) -> Any:
        # Signed overflow is undefined in compiled code, and unsigned overflow wraps.
        return np.int64(np.uint64(digest ^ value) * np.uint64(_PRIME)) & _MASK

    def emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, arguments[1:]), ir.IntType(8).as_pointer())
        operands = [address, *map(ir.IntType(32), (0, 3, 1))]  # to read, to keep, as data
        kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), operands)

    def emit_count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    count = intrinsic(lambda _, bits: (types.int64(types.int64), emit_count))
    fetch = intrinsic(lambda _, array, index: (types.void(array, types.intp), emit_prefetch))
    overload(mixed, strict=False)(lambda digest, value: wrapping)
    overload(bit_count)(lambda bits: lambda bits: count(bits))
    overload(unsigned)(lambda index: lambda index: np.uint64(index))
    overload(prefetch)(lambda array, index: lambda array, index: fetch(array, index))
