"""Guessing which columns of an export hold the comments, questions, dates and groups."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from graphnlp.tables.columns import Columns
from graphnlp.tables.dates import is_date
from graphnlp.tables.headings import ABOUT_TEXT, matching, names
from graphnlp.tables.table import Table

_SAMPLE_ROWS, _EXAMPLES, _LONGEST_EXAMPLE = 1_000, 3, 120
_MOST_QUESTIONS, _MOST_GROUPS = 50, 200
_LETTER = r"[^\W\d]"
_ABOUT_QUESTIONS = re.compile(r"question|prompt|context", re.I)
_ABOUT_DATES = re.compile(r"date|month|time|day|period|when|submitted|received|created", re.I)
_ABOUT_GROUPS = (
    re.compile(r"ward|service|department|clinic|unit|team|special|division|directorate", re.I),
    re.compile(r"site|hospital|location|practice|trust|doctor|provider|area|group", re.I),
)
"""The likelier first."""
_NOT_COMMENTS = re.compile(
    r"(?<![a-z])(?:ids?|name|address|e-?mail|url|evidence|topics|themes|keywords)(?![a-z])", re.I
)


@dataclass(frozen=True, kw_only=True)
class Roles:
    """Headings, by what their columns hold."""

    text: tuple[str, ...] = ()
    context: str | None = None
    date: str | None = None
    by: str | None = None
    """The groups to compare, such as wards."""


@dataclass(frozen=True)
class Column:
    name: str
    cells: Counter[str]
    """Of rows from all through the table, without the blanks."""

    @property
    def examples(self) -> list[str]:
        return [cell[:_LONGEST_EXAMPLE] for cell in list(self.cells)[:_EXAMPLES]]

    @property
    def vocabulary(self) -> int:
        """The different words in those cells that have several."""
        words = (word for cell in self.cells if " " in cell for word in cell.lower().split())
        return len(set(filter(str.isalpha, words)))

    @property
    def variety(self) -> float:
        """The share of its cells that say something new."""
        return len(self.cells) / max(self.cells.total(), 1)

    def share_with(self, pattern: str) -> float:
        return fmean([bool(re.search(pattern, cell)) for cell in self.cells] or [0])


def columns_of(table: Table) -> list[Column]:
    sample = table.where(np.arange(len(table.rows)) % (1 + len(table.rows) // _SAMPLE_ROWS) == 0)
    return [
        Column(name, Counter(filter(None, map(str.strip, sample.strings(index).to_pylist()))))
        for index, name in enumerate(names(table.data.column_names))
    ]


def guess_roles(table: Table, columns: list[Column], remembered: Columns) -> Roles:
    """`remembered` are the columns that a graph was trained with, which come first."""

    def known(*headings: str | None) -> list[Column]:
        return [columns[i] for name in filter(None, headings) for i in matching(table, name)[:1]]

    asking = known(remembered.context) or list(filter(_holds_questions, columns))[:1]
    others = [column for column in columns if column not in asking]
    text = known(*remembered.text) or _comments(others)
    others = [column for column in others if column not in text]
    by_heading = sorted(others, key=lambda column: not _ABOUT_DATES.search(column.name))
    date = next(filter(_holds_dates, by_heading), None)
    groups = [c for c in others if c is not date and 1 < len(c.cells) <= _MOST_GROUPS]
    named = (c for about in _ABOUT_GROUPS for c in groups if about.search(c.name))
    return Roles(
        text=tuple(column.name for column in text),
        context=asking[0].name if asking and len(text) == 1 else None,
        date=date.name if date else None,
        by=next((c.name for c in named if "?" not in c.name and c.share_with(_LETTER)), None),
    )


def _holds_questions(column: Column) -> bool:
    if not 0 < len(column.cells) <= _MOST_QUESTIONS or "?" in column.name:
        return False
    named = _ABOUT_QUESTIONS.search(column.name) and not ABOUT_TEXT.search(column.name)
    return column.share_with(r"\?$") >= 0.5 or bool(
        named and column.variety <= 0.5 and column.share_with(_LETTER)
    )


def _comments(columns: list[Column]) -> list[Column]:
    """The column with most different words, and others like it that are headed as comments."""
    columns = [c for c in columns if not _NOT_COMMENTS.search(c.name)] or columns
    if not columns:
        return []

    def is_asked(column: Column) -> bool:
        return bool("?" in column.name or ABOUT_TEXT.search(column.name))

    best = max(columns, key=lambda c: (c.vocabulary * (3 if is_asked(c) else 1), is_asked(c)))
    return [
        column
        for column in columns
        if column is best
        or (is_asked(column) and column.variety > 0.3 and column.vocabulary > best.vocabulary / 5)
    ]


def _holds_dates(column: Column) -> bool:
    """A bare number can be a date too, but only under a heading that says so."""
    cells = [cell for cell, _ in column.cells.most_common(20)]
    if column.share_with(r"^[\d,]+(\.\d+)?$") > 0.5 and not _ABOUT_DATES.search(column.name):
        return False
    return 2 * sum(map(is_date, cells)) > len(cells)
