"""Many texts as one UTF-8 buffer, the form that kernels read and that Arrow shares."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from graphnlp._plumbing.arrays import Ints, offsets_of
from graphnlp._plumbing.jit import kernel
from graphnlp.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Texts:
    data: Ints
    offsets: Ints
    """Text i is `data[offsets[i]:offsets[i + 1]]`."""

    @classmethod
    def of(cls, texts: Sequence[Any]) -> Self:
        """From strings. A missing value is a blank text, and a number is its digits."""
        try:
            encoded = list(map(str.encode, texts))
        except TypeError, UnicodeEncodeError:
            encoded = [_SURROGATE.sub("\ufffd", as_text(text)).encode() for text in texts]
        sizes = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(sizes))

    @classmethod
    def from_arrow(cls, strings: "pa.Array") -> Self:
        """From an Arrow array of strings without nulls, sharing its bytes."""
        strings = strings.cast("large_string")
        _, offsets, data = strings.buffers()
        bounds = np.frombuffer(offsets, np.int64)[strings.offset :][: len(strings) + 1]
        content = np.frombuffer(memoryview(data or b"").toreadonly(), np.uint8)
        return cls(content, bounds.copy())

    @classmethod
    def joining(cls, data: Ints, starts: Ints, ends: Ints, counts: Ints, separator: str) -> Self:
        """Text i joins the next `counts[i]` stretches of `data`."""
        between = np.frombuffer(separator.encode(), np.uint8)
        joined = np.empty((ends - starts).sum() + len(between) * len(starts), np.uint8)
        offsets = np.zeros(len(counts) + 1, np.int64)
        _join(joined, offsets, data, starts, ends, counts, between)
        joined.flags.writeable = False
        return cls(joined[: offsets[-1]], offsets)

    def to_arrow(self) -> "pa.Array":
        import pyarrow as pa

        buffers = pa.py_buffer(self.offsets), pa.py_buffer(self.data)
        return pa.LargeStringArray.from_buffers(len(self), *buffers)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.between(self.offsets[index], self.offsets[index + 1])

    def __iter__(self) -> Iterator[str]:
        return self.at(slice(None))

    def at(self, rows: slice | Ints) -> Iterator[str]:
        spans = map(slice, self.offsets[:-1][rows].tolist(), self.offsets[1:][rows].tolist())
        return map(str, map(self.data.data.__getitem__, spans), repeat("utf-8"))

    def between(self, start: int, end: int) -> str:
        return str(self.data.data[start:end], "utf-8")

    def replacing(self, changes: dict[int, str]) -> Self:
        """These texts, but for a few."""
        new = self.of(list(changes.values()))
        starts, ends = self.offsets[:-1].copy(), self.offsets[1:].copy()
        places = len(self.data) + new.offsets
        starts[list(changes)], ends[list(changes)] = places[:-1], places[1:]
        data = np.concatenate([self.data, new.data])
        return self.joining(data, starts, ends, np.ones(len(self), np.int64), "")

    def part(self, rows: slice) -> Self:
        """A run of these texts, with a buffer that holds nothing else."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return type(self)(self.data[offsets[0] : offsets[-1]], offsets - offsets[0])


def as_text(value: object) -> str:
    """What a cell of a DataFrame says."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | list | tuple | dict):
        raise InputError(f"A comment must be a string, not {type(value).__name__}.")
    return "" if value is None or str(value) in {"nan", "<NA>", "NaT"} else str(value)


def blocks(offsets: Ints, size: int) -> list[slice]:
    """Split runs with these offsets into consecutive blocks of about `size` elements each."""
    load = offsets - offsets[0] + np.arange(len(offsets))  # an empty run still costs something
    cuts = np.searchsorted(load, np.arange(size, load[-1], size)).tolist()
    bounds = sorted({0, *cuts, len(offsets) - 1})
    return list(map(slice, bounds, bounds[1:])) or [slice(0, 0)]


@kernel
def _join(
    joined: Ints, offsets: Ints, data: Ints, starts: Ints, ends: Ints, counts: Ints, between: Ints
) -> None:
    size = stretch = 0
    for text in range(len(counts)):
        for part in range(counts[text]):
            for i in range(len(between) if part else 0):
                joined[size] = between[i]
                size += 1
            for i in range(starts[stretch], ends[stretch]):
                joined[size] = data[i]
                size += 1
            stretch += 1
        offsets[text + 1] = size
