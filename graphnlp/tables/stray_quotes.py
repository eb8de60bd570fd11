"""Noticing rows that two stray quotes have joined into one cell, which is still valid CSV."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.errors import InputError
from graphnlp.tables.arrow import from_numpy, to_numpy
from graphnlp.tables.table import Table

LINE_END = re.compile(r"\r\n?|\n")
DIGITS = re.compile(r"\d+")
SAMPLE_ROWS = 1000


def refuse_swallowed_rows(table: Table, separator: str) -> None:
    width = table.data.num_columns

    @cache
    def shapes(column: int) -> set[str]:
        return set(map(_shape, table.data.column(column)[:SAMPLE_ROWS].to_pylist()))

    for column in range(width if width > 1 else 0):
        for position, cell in _with_lines(table.strings(column), separator):
            lines = LINE_END.split(cell)
            rows = [line.split(separator) for line in lines[1:-1] if line]
            first, last = lines[0].split(separator), lines[-1].split(separator)
            if _are_rows([[""] * column + first, *rows], last, column, width, shapes):
                start = table.rows[position]
                raise InputError(
                    f'{table.name}, rows {start} to {start + len(lines) - 1}: a quote (") in row '
                    f"{start} joins them into one cell. Remove it; or if they are one comment, "
                    "save the file as XLSX."
                )


def _with_lines(cells: pa.Array, separator: str) -> list[tuple[int, str]]:
    """The cells, by position, with line ends and separators. In prose, a space follows one."""
    _, offsets, data = cells.buffers()
    if not data or not len(cells):
        return []
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    content = np.frombuffer(data, np.uint8)[starts[0] : starts[-1]]
    controls = np.flatnonzero(content <= ord("\r")) + starts[0]
    positions = np.unique(np.searchsorted(starts, controls, "right") - 1)
    found = cells.take(from_numpy(positions))
    without_sums = pc.replace_substring_regex(found, r"\d(,\d{3})+\b", "0")  # such as 10,500
    wanted = pc.and_(
        pc.match_substring(without_sums, separator), pc.match_substring_regex(found, "\r|\n")
    )
    wanted = pc.and_not(wanted, pc.match_substring(found, f"{separator} "))
    return list(zip(positions[to_numpy(wanted)], found.filter(wanted).to_pylist(), strict=True))


def _are_rows(
    whole: Sequence[list[str]],
    last: list[str],
    column: int,
    width: int,
    shapes: Callable[[int], set[str]],
) -> bool:
    """Whether a cell's lines fill the table's columns, and do not merely have commas.

    The `last` line is what came before the second quote.
    """
    rows = [*whole, last]
    if any(len(row) != width for row in whole) or not column < len(last) <= width:
        return False
    others = [(i, cell) for row in rows for i, cell in enumerate(row) if cell and i != column]
    familiar = sum(_shape(cell) in shapes(i) for i, cell in others)
    # A letter's lines may end in commas, which looks like rows only beside a column with blanks.
    filled = len(others) >= len(whole) or any("" in shapes(i) for i, _ in others)
    return 2 * familiar >= len(others) > 0 or (len(rows) > 2 and (filled or width > 2))


def _shape(cell: str) -> str:
    """What the ids, dates or labels of one column have in common."""
    return DIGITS.sub("0", cell)
