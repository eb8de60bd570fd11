"""The day of each row, in one file or in several."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.report.outline import Outline
from graphnlp.tables.dates import Dates, read_dates
from graphnlp.tables.headings import find_column
from graphnlp.tables.table import Table

_MONTH_AND_YEAR = re.compile(
    r"(?<!\d)20\d\d[-_ .]?\d\d(?!\d)|(?<![a-z])[a-z]{3,9}[-_ .]?20\d\d|20\d\d[-_ .]?[a-z]{3,9}",
    re.IGNORECASE,
)


def dates_of(tables: Sequence[Table], outline: Outline) -> list[Dates]:
    """Without a column of dates, several files may each be named for a month."""
    if outline.date:
        return _from_column(tables, outline.date, outline)
    months = np.array([_month_in(Path(table.name).stem) for table in tables], "datetime64[D]")
    if len(tables) == 1 or np.isnat(months).any():
        months[:] = np.datetime64("NaT", "D")
    return [Dates(month.repeat(len(t.rows))) for month, t in zip(months, tables, strict=True)]


def _from_column(tables: Sequence[Table], column: str, outline: Outline) -> list[Dates]:
    """A file that stops on the 12th may not settle its own order, so the others are asked."""
    cells = [table.strings(find_column(table, column, flag="--date")) for table in tables]
    dates: dict[int, Dates] = {}
    for number, table in enumerate(tables):
        with suppress(InputError):
            dates[number] = read_dates(table, column, order=outline.date_order)
    settled = [cells[number].unique() for number in dates]
    for number in sorted(set(range(len(tables))) - set(dates)):
        table, together = tables[number], pa.chunked_array([cells[number], *settled])
        rows = np.resize(table.rows, len(together))
        wider = Table(table.name, pa.table({column: together}), rows)
        days, caveat = read_dates(wider, column, order=outline.date_order)
        dates[number] = Dates(days[: len(table.rows)], caveat)
    return [dates[number] for number in range(len(tables))]


def _month_in(name: str) -> np.datetime64 | None:
    for start in range(len(name)):
        if found := _MONTH_AND_YEAR.match(name, start):
            with suppress(InputError):
                cell = Table(name, pa.table({"name": [found[0]]}), np.array([1]))
                return np.datetime64(read_dates(cell, "name").days[0])
    return None
