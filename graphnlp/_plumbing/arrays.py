"""Names for the arrays that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Bools = NDArray[np.bool_]


def offsets_of(sizes: Ints) -> Ints:
    """Where each of these runs starts when they are laid end to end, and where the last ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def runs(starts: Ints, sizes: Ints) -> Ints:
    """The numbers from each start, as many as its size, end to end."""
    offsets = offsets_of(sizes)
    numbers: Ints = np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(sizes)
    return numbers


def with_room(array: Array, rows: int) -> Array:
    """`array`, or a longer copy if it has fewer than `rows` rows. Doubling keeps appends cheap."""
    if rows <= len(array):
        return array
    longer = np.zeros((max(rows, 2 * len(array)), *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


class Growing:
    """An array that is appended to in place, where joining its parts would take twice the room."""

    def __init__(self, dtype: type[np.generic], likely: int) -> None:
        """Room for `likely` elements is set aside, and takes no memory until it is used."""
        self._room, self._size = np.empty(likely, dtype), 0

    def extend(self, more: Array) -> None:
        start, self._size = self._size, self._size + len(more)
        if self._size > len(self._room):
            self._room.resize(self._size + self._size // 8, refcheck=False)
        self._room[start : self._size] = more

    def array(self) -> Array:
        """The end of appending."""
        self._room.resize(self._size, refcheck=False)
        return self._room
