"""The graph file: named arrays, each with a checksum. docs/reference/storage.md has the layout."""

import json
import mmap
import struct
import sys
from collections.abc import Iterator, Mapping
from typing import BinaryIO

import numpy as np
from xxhash import xxh3_64_intdigest

from graphnlp._plumbing.arrays import Array
from graphnlp.errors import StoreError
from graphnlp.graph.header import FORMAT, check_format
from graphnlp.graph.snapshot import Sections

MAGIC = b"graphnlp"
_PREAMBLE = struct.Struct("<8sIIQ")  # the magic, the format, the index's size and its checksum
_ALIGNMENT = 64


def write_sections(file: BinaryIO, sections: Sections) -> None:
    arrays = {name: np.ascontiguousarray(sections[name]) for name in sorted(sections)}
    entries, size = {}, 0
    for name, array in arrays.items():
        entries[name] = array.dtype.str, array.shape, size, _checksum(array)
        size += _padded(array.nbytes)
    index = json.dumps({"size": size, "sections": entries}).encode()
    index = index.ljust(_padded(_PREAMBLE.size + len(index)) - _PREAMBLE.size)
    file.write(_PREAMBLE.pack(MAGIC, FORMAT, len(index), xxh3_64_intdigest(index)) + index)
    for array in arrays.values():
        file.write(_bytes(array))
        file.write(bytes(_padded(array.nbytes) - array.nbytes))


class FileSections(Mapping[str, Array]):
    """A section is checked when first used, so classifying never looks at the comments."""

    def __init__(self, file: BinaryIO, place: str) -> None:
        self._place = place
        preamble = file.read(_PREAMBLE.size)
        if not preamble.startswith(MAGIC):
            raise StoreError(f"{place} is not a graph file, or is damaged. Check the --graph path.")
        if len(preamble) < _PREAMBLE.size:
            raise self._damaged("it is cut short")
        _, version, length, checksum = _PREAMBLE.unpack(preamble)
        check_format(version, place)
        self._contents = _contents(file)
        self._start = _PREAMBLE.size + length
        index = self._contents[_PREAMBLE.size : self._start]
        if xxh3_64_intdigest(index) != checksum:
            raise self._damaged("its index fails its checksum")
        contents = json.loads(index)
        if len(self._contents) != self._start + contents["size"]:
            raise self._damaged("it has the wrong length")
        self._entries: dict[str, tuple[str, list[int], int, int]] = contents["sections"]
        self._checked: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Array:
        if name not in self._checked:
            dtype, shape, offset, checksum = self._entries[name]
            array: Array = np.ndarray(shape, dtype, self._contents, self._start + offset)
            if _checksum(array) != checksum:
                raise self._damaged(f"its section '{name}' fails its checksum")
            self._checked[name] = array.view(array.dtype.type)
        return self._checked[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def _damaged(self, how: str) -> StoreError:
        return StoreError(
            f"{self._place} is damaged: {how}. Restore a copy, or train again with --replace."
        )


def _contents(file: BinaryIO) -> bytes | mmap.mmap:
    """Windows lets nobody replace a mapped file, so there a reader takes a copy and lets go."""
    if sys.platform == "win32":
        file.seek(0)
        return file.read()
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _bytes(array: Array) -> memoryview:
    return array.reshape(-1).view(np.uint8).data


def _checksum(array: Array) -> int:
    return xxh3_64_intdigest(_bytes(array))


def _padded(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT
