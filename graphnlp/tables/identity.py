"""Telling rows apart by their content alone."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp._plumbing.threads import in_parallel
from graphnlp.tables.arrow import from_numpy, literal, to_numpy
from graphnlp.tables.headings import key
from graphnlp.tables.table import Table

_HASHED_ROWS = 4_096


def row_ids(table: Table) -> pa.Array:
    """`ROW-REPEAT-FILE`: a row's hash, which repeat of it this is, and a digest of all the rows."""
    hashes = np.zeros(len(table.rows), np.uint64)
    for index, heading in enumerate(table.data.column_names):
        hashes += _cell_hashes(table.strings(index), seed=xxh3_64_intdigest(key(heading).encode()))
    digest = xxh3_64_hexdigest(np.sort(hashes).astype(">u8").tobytes())[:12]
    digits = pa.py_buffer(hashes.astype(">u8").tobytes().hex().encode())
    rows = pa.Array.from_buffers(pa.binary(16), len(hashes), [None, digits]).cast(pa.string())
    parts = rows, from_numpy(repeat_numbers(hashes)).cast(pa.string()), literal(digest)
    return pc.binary_join_element_wise(*parts, literal("-"))


def without_file(ids: pa.Array) -> pa.Array:
    """What a row's id would be in any file."""
    return pc.replace_substring_regex(ids, r"^([0-9a-f]{16}-\d+)-[0-9a-f]{12}", r"\1")


def repeat_numbers(values: Array) -> Ints:
    """1 for the first of each value, 2 for the second, and so on."""
    order = np.argsort(values, stable=True)
    ranked, repeats = values[order], np.empty(len(order), np.int64)
    repeats[order] = np.arange(len(order)) - np.searchsorted(ranked, ranked) + 1
    return repeats


def comparable(cells: pa.Array) -> pa.Array:
    """Cells without what saving in another format changes: line ends, TRUE or true, 4 or 4.0."""
    cells = pc.ascii_lower(pc.utf8_trim_whitespace(cells))
    cells = pc.replace_substring(pc.replace_substring(cells, "\r\n", "\n"), "\r", "\n")
    if pc.any(pc.ends_with(cells, ".0")).as_py():
        return pc.replace_substring_regex(cells, r"^(-?\d+)\.0$", r"\1")
    return cells


def _cell_hashes(cells: pa.Array, *, seed: int) -> NDArray[np.uint64]:
    """A hash of each cell, and 0 for a blank one so that an empty column changes nothing."""

    def hashed(start: int) -> NDArray[np.uint64]:
        encoded = cells.slice(start, _HASHED_ROWS).dictionary_encode()
        values = comparable(encoded.dictionary).cast(pa.binary()).to_pylist()
        each = np.array([xxh3_64_intdigest(v, seed) if v else 0 for v in values], np.uint64)
        return each.take(to_numpy(encoded.indices))

    return np.concatenate(in_parallel(hashed, range(0, max(len(cells), 1), _HASHED_ROWS)))
