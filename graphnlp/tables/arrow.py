"""Moving values in and out of Arrow without importing pandas.

`pyarrow.array`, `pyarrow.scalar` and `to_numpy` import it, as does a Python value or a numpy
array passed to a compute function, and that takes as long as reading a million rows.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def from_strings(values: Iterable[str]) -> pa.Array:
    encoded = [value.encode(errors="replace") for value in values]
    offsets = np.array([0, *np.cumsum(list(map(len, encoded))).tolist()], np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def literal(value: str) -> pa.Scalar:
    return from_strings([value])[0]


def from_numpy(values: NDArray[Any]) -> pa.Array:
    """An Arrow array of the same numbers or booleans."""
    data = np.packbits(values, bitorder="little") if values.dtype == bool else values.ravel()
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])


def to_numpy(values: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """A numpy array of the same numbers or booleans, none of which may be null."""
    if pa.types.is_boolean(values.type):
        return to_numpy(values.cast(pa.uint8())).view(bool)
    return np.from_dlpack(whole(values))


def whole(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A column as one array."""
    if isinstance(values, pa.Array):
        return values
    if values.num_chunks == 1:
        return values.chunk(0)
    return pa.concat_arrays([pa.nulls(0, values.type), *values.chunks])


def rows_where(table: pa.Table, keep: NDArray[np.bool_]) -> pa.Table:
    """Arrow's filter would copy the table even to keep all of it."""
    return table if keep.all() else table.filter(from_numpy(keep))


def is_blank(cells: pa.Array | pa.ChunkedArray) -> NDArray[np.bool_]:
    empty = pc.invert(pc.binary_length(cells).cast(pa.bool_()))
    return to_numpy(pc.or_(empty, pc.utf8_is_space(cells)))


def distinct(cells: pa.Array | pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """The different values in order of appearance, and each cell's position among them."""
    encoded = whole(cells).dictionary_encode()
    return encoded.dictionary.to_pylist(), to_numpy(encoded.indices)


def map_distinct(function: Callable[[str], str], cells: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Apply a function to every cell, calling it once for each different value."""
    values, codes = distinct(cells)
    return from_strings(map(function, values)).take(from_numpy(codes))
