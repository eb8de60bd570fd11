"""Counting and listing the comments that need reading today."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.arrays import Ints
from graphnlp.flags.names import URGENT
from graphnlp.tables.arrow import distinct, from_numpy
from graphnlp.verdicts.files import Results

_FIRST_ROW = 2
"""Of a sheet, below its headings."""


@dataclass
class Urgent:
    """How many comments have an urgent flag, and how many have each."""

    comments: int = 0
    by_flag: Counter[str] = field(default_factory=Counter)

    def add(self, flags: Iterable[str]) -> None:
        """Count one comment."""
        urgent = set(flags).intersection(URGENT)
        self.comments += bool(urgent)
        self.by_flag.update(urgent)

    def add_all(self, results: Results) -> None:
        cells, codes = distinct(results.columns["flags"])
        rows = np.flatnonzero(_gravity(cells)[codes] < len(URGENT))
        owners = rows if results.rows is None else results.rows[rows]
        flags: dict[int, list[str]] = {}
        for owner, code in zip(owners.tolist(), codes[rows].tolist(), strict=True):
            flags.setdefault(owner, []).extend(cells[code].split("|"))
        for each in flags.values():
            self.add(each)

    def __str__(self) -> str:
        each = ", ".join(f"{f}: {self.by_flag[f]:,}" for f in URGENT if self.by_flag[f])
        return f"Comments that need reading today: {self.comments:,}" + f" ({each})" * bool(each)


def urgent_rows(batches: Iterable[pa.Table]) -> pa.Table:
    """Of a classified table, the gravest flag first, each with its number on the first sheet."""
    parts, gravities, done = [], [], _FIRST_ROW
    for batch in batches:
        gravity = np.full(len(batch), len(URGENT))
        for index, heading in enumerate(batch.column_names):
            if heading.endswith("flags") and f"{heading[:-1]}_evidence" in batch.column_names:
                cells, codes = distinct(batch.column(index))
                gravity = np.minimum(gravity, _gravity(cells)[codes])
        rows = np.flatnonzero(gravity < len(URGENT))
        parts.append(batch.take(from_numpy(rows)).add_column(0, "row", from_numpy(done + rows)))
        gravities.append(gravity[rows])
        done += len(batch)
    order = np.argsort(np.concatenate(gravities), stable=True)
    return pa.concat_tables(parts).take(from_numpy(order))


def _gravity(cells: list[str]) -> Ints:
    """The place of each cell's first flag among the urgent ones, or else their number."""
    places = {flag: place for place, flag in enumerate(URGENT)}
    return np.array([places.get(cell.partition("|")[0], len(URGENT)) for cell in cells], np.int64)
