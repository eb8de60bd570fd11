"""Reading a column of dates, however they were exported."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphnlp.tables.arrow import distinct
from graphnlp.tables.headings import find_column
from graphnlp.tables.table import Table
from graphnlp.tables.targets import NO_ANSWER
from graphnlp.tables.values import SPREADSHEET_ERRORS

Order = Literal["dmy", "mdy", "ymd"]
Readings = dict[Order, date | None]
"""What a cell says under each order that makes sense of it."""

_ORDERS: dict[Order, str] = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_YEARS = range(1950, 2100)
_NO_DATE = (*NO_ANSWER, *map(str.lower, SPREADSHEET_ERRORS), "nat", "unknown", "0000-00-00")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in range(3, len(name) + 1)
}
_TIME = re.compile(
    r"""(?: (?:^|[\s,t_]|(?<=\d{4}):) \d\d?:\d\d (?::\d\d (?:[.,]\d+)?)? (?:\s*[ap]\.?m\b\.?)?
          | \s \d\d? (?:\.\d\d){0,2} \s*[ap]\.?m\b\.?
          | (?<=\d{4}) \s \d\d?[.h]\d\d (?:\.\d\d)?
          | (?<=\d{8}) t\d{4,6} )
        (?:\s*(?:z|utc|gmt|[a-z]{1,3}[sde]t)\b)? (?:\s*[-+]\d\d?(?::?\d\d)?)? (?:\s*\(.*\))?""",
    re.VERBOSE,
)
_FILLER = re.compile(r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|of|at)\b|(?<=\d)(?:st|nd|rd|th)")
_EXCEL_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)


class Dates(NamedTuple):
    days: NDArray[np.datetime64]
    """Each row's day as it was written, whatever its time and zone; NaT where there is none."""
    caveat: str = ""
    """What was done about a column that mixes orders."""


def read_dates(table: Table, column: str, *, order: Order | None = None) -> Dates:
    """03/04/2026 is read in the `order` given, or else in the one that fits the whole column."""
    cells, codes = distinct(table.strings(find_column(table, column, flag="--date")))
    readings = [_readings(_without_time(cell)) for cell in cells]

    def refuse(faulty: list[bool], problem: str) -> None:
        if any(faulty):
            raise table.cell_error(int(np.argmax(np.array(faulty)[codes])), column, problem)

    refuse([not r for r in readings], "this is not a date. Write it like 2026-04-25, or clear it.")
    fitting = [each for each in _ORDERS if all(each in reading for reading in readings)]
    if order and fitting:
        problem = f"this date is not {_ORDERS[order]}. Give --date-order {' or '.join(fitting)}."
        refuse([order not in reading for reading in readings], problem)
    orders = [order] if order else fitting
    choices = [{r[each] for each in orders if each in r} or set(r.values()) for r in readings]
    unsettled = [len(days) > 1 for days in choices]
    if fitting:
        problem = f"this date could be {_named(fitting)}, and no other settles it."
        refuse(unsettled, f"{problem} Give --date-order {' or '.join(fitting)}.")
    days = np.array([each.pop() if len(each) == 1 else None for each in choices], "datetime64[D]")
    ambiguous = np.array([len(set(reading.values())) > 1 for reading in readings], bool)[codes]
    return Dates(days[codes], "" if fitting else _mixed(int(ambiguous.sum()), order))


def is_date(cell: str) -> bool:
    """In one order or another."""
    return any(_readings(_without_time(cell)).values())


def _mixed(ambiguous: int, order: Order | None) -> str:
    if not ambiguous:
        return ""
    outcome = f"read {_ORDERS[order]}" if order else "left undated"
    return (
        "The dates mix day first and month first. "
        f"Those that could be either ({ambiguous:,} rows) were {outcome}."
    )


def _named(orders: list[Order]) -> str:
    return " or ".join(_ORDERS[order] for order in orders)


def _without_time(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell).lower().strip(" \t\r\n'\"=\u200b\u200e")
    return _TIME.sub(" ", plain).strip() or plain


@lru_cache(maxsize=4096)
def _readings(cell: str) -> Readings:
    if cell in _NO_DATE:
        return dict.fromkeys(_ORDERS)
    parts = re.findall(r"[^\W\d_]+|[0-9]+", _FILLER.sub(" ", cell))
    if day := _from_number(cell) or _from_month_name(parts, cell):
        return dict.fromkeys(_ORDERS, day)
    if re.fullmatch(r"[0-9]{8}", cell):
        parts = [cell[:2], cell[2:4], cell[4:]]
    if not all(map(str.isdecimal, parts)):
        return {}
    if len(parts) == 2 and max(map(len, parts)) == 4:
        parts = [*sorted(parts, key=len, reverse=True), "1"]
    return _from_digits(parts, hyphens="-" in cell) if len(parts) == 3 else {}


def _from_digits(parts: list[str], *, hyphens: bool) -> Readings:
    first, second, third = parts
    if len(first) == 4:
        return dict.fromkeys(_ORDERS, day) if (day := _date(*parts)) else {}
    readings: Readings = {"dmy": _date(third, second, first), "mdy": _date(third, first, second)}
    readings = {order: day for order, day in readings.items() if day}
    if day := _date(first, second, third) if hyphens or not readings else None:
        readings["ymd"] = day
    return readings


def _from_number(cell: str) -> date | None:
    """An Excel serial, 20260425, 202604, or seconds or milliseconds since 1970."""
    number = re.fullmatch(r"([0-9]{2},[0-9]{3}|[0-9]{5,14})(?:[.,][0-9]+)?", cell)
    digits = number[1].replace(",", "") if number else ""
    match len(digits):
        case 5:
            day = _EXCEL_EPOCH + timedelta(int(digits))
        case 10 | 13:
            day = _UNIX_EPOCH + timedelta(seconds=int(digits[:10]))
        case 6 | 8 | 12 | 14:
            return _date(digits[:4], digits[4:6], digits[6:8] or "1")
        case _:
            return None
    return day if day.year in _YEARS else None


def _from_month_name(parts: list[str], cell: str) -> date | None:
    months = [str(_MONTH_NUMBERS[part]) for part in parts if part in _MONTH_NUMBERS]
    numbers = [part for part in parts if part not in _MONTH_NUMBERS]
    if len(months) != 1 or not all(map(str.isdecimal, numbers)):
        return None
    match sorted(numbers, key=lambda number: len(number) == 4):
        case [day, year]:
            return _date(year, months[0], day)
        case [year] if len(year) == 4 or re.fullmatch(r"[a-z]+-\d\d", cell):  # Excel's Apr-26
            return _date(year, months[0], "1")
    return None


def _date(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900
        if century + int(year) in _YEARS:
            return date(century + int(year), int(month), int(day))
    return None
