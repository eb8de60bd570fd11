"""The apostrophe that stops a spreadsheet from running a cell of a CSV file."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.tables.arrow import literal

FORMULA = r"(\s*[=+\-@]|[\t\r])"
NUMBER = r"^'*[+-](\d+([.,]\d*)*|\.\d+)([eE][+-]?\d+)?%?$"


def guard(cells: pa.Array) -> pa.Array:
    """Put an apostrophe before each formula, and before each cell that `unguard` would shorten."""
    if not _any_starts_with(cells, b"'=+-@ \t\r\n\f"):
        return cells
    guarded = pc.binary_join_element_wise(literal("'"), cells, literal(""))
    return pc.if_else(_formulas(cells, "^'*"), guarded, cells)


def unguard(cells: pa.Array) -> pa.Array:
    if not _any_starts_with(cells, b"'"):
        return cells
    return pc.if_else(_formulas(cells, "^'+"), pc.utf8_replace_slice(cells, 0, 1, ""), cells)


def _formulas(cells: pa.Array, prefix: str) -> pa.Array:
    runs = pc.match_substring_regex(cells, prefix + FORMULA)
    return pc.and_not(runs, pc.match_substring_regex(cells, NUMBER))


def _any_starts_with(cells: pa.Array, characters: bytes) -> bool:
    """A quick look at first bytes, which spares most columns the regular expressions."""
    _, offsets, data = cells.buffers()
    if not data or not len(cells):
        return False
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells)]
    first = np.frombuffer(data, np.uint8).take(starts, mode="clip")
    return bool(np.bincount(first, minlength=256)[list(characters)].any())
