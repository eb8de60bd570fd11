"""Finding the header among a sheet's first rows: titles above it, and further headers below."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat, zip_longest
from statistics import median_low

import pyarrow as pa

from graphnlp.tables.headings import ALIAS, NUMERIC, key

Row = Sequence[str]

SAMPLE_ROWS = 60
MAX_TITLE_ROWS = 20
ANSWER_KINDS = {"Response", "Open-Ended Response"}  # SurveyMonkey's second row
LONE_HEADINGS = {"comment", "comments", "feedback", "review", "reviews"}
QUALTRICS_FIELDS = {"responseid", "startdate", "enddate", "recordeddate"}
QUALTRICS_CODE = re.compile(r"[QV]\d+[\w.#]*")
IMPORT_ID = re.compile(r"""\{["']ImportId["']""")
UNIT = re.compile(r"\(.*\)|\[.*\]")


@dataclass(frozen=True)
class Header:
    headings: list[str]
    start: int
    """How many rows lie above the header."""
    end: int
    """How many rows lie above the data."""
    aliases: Row = ()
    """A second name for each column."""

    def over(self, columns: Sequence[pa.Array]) -> pa.Table:
        """A table of these columns, under the headings."""
        named = zip(self.headings, columns, chain(self.aliases, repeat("")), strict=False)
        fields = [
            pa.field(heading, cells.type, metadata={ALIAS: alias} if alias else None)
            for heading, cells, alias in named
        ]
        return pa.Table.from_arrays(columns, schema=pa.schema(fields))


def find_header(rows: Sequence[Row]) -> Header | None:
    """The header among a sheet's first rows, or None if they are all blank."""
    occupied = [index for index, row in enumerate(rows) if filled(row)][:MAX_TITLE_ROWS]
    if not occupied:
        return None
    start = next((index for index in occupied if not _is_title(rows, index)), occupied[0])
    top, below = rows[start], rows[start + 1 :]
    if len(below) > 1 and any(map(IMPORT_ID.match, below[1])):
        return Header(list(top), start, start + 3, aliases=below[0])
    if below and _is_wording(top, below[0]):
        if QUALTRICS_FIELDS.intersection(map(key, top)):
            return Header(list(top), start, start + 2, aliases=below[0])
        headings = [text or code for code, text in zip_longest(top, below[0], fillvalue="")]
        return Header(headings, start, start + 2, aliases=top)
    if len(top) > 1 and below and _is_second_header(below[0], below[1:]):
        return Header(joined_headings(top, below[0]), start, start + 2)
    return Header(list(top), start, start + 1)


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def names_text(row: Row) -> bool:
    """Whether a row holds the default heading of the text column."""
    return any(len(cell) < 20 and key(cell) == "text" for cell in row)


def _is_title(rows: Sequence[Row], index: int) -> bool:
    row, below = rows[index], rows[index + 1 : index + MAX_TITLE_ROWS]
    count = len(filled(row))
    if names_text(row) or not below:
        return False
    if count > 1 and ANSWER_KINDS.intersection(below[0]):
        return False
    usual = median_low([len(other) for other in below if filled(other)] or [0])
    widest = min(max(len(filled(other)) for other in below), usual)  # Stray commas add cells.
    if count == widest - 1 and not row[0].strip():  # An index column has no heading.
        return False
    if 2 * count <= widest or (count < len(filled(below[0])) and names_text(below[0])):
        return True
    after_gap = next((filled(b) for a, b in pairwise(below) if filled(b) and not filled(a)), None)
    if after_gap is None or count > 2 or "?" in row[0] or key(row[0]) in LONE_HEADINGS:
        return False
    is_detail = count == 2 and (row[0].endswith(":") or any(map(NUMERIC.fullmatch, row)))
    return is_detail or names_text(after_gap) or key("".join(after_gap)) in LONE_HEADINGS


def _is_wording(top: Row, row: Row) -> bool:
    """Whether a row spells out the codes above it, as in an export from Qualtrics."""
    pairs = [(code, text) for code, text in zip(top, row, strict=False) if code.strip()]
    if len(pairs) < 2 or all(code == text for code, text in pairs):
        return False
    return all(QUALTRICS_CODE.fullmatch(code) and "?" in text for code, text in pairs) or any(
        key(text) in QUALTRICS_FIELDS and (key(code) == key(text) or QUALTRICS_CODE.fullmatch(code))
        for code, text in pairs
    )


def _is_second_header(row: Row, data: Sequence[Row]) -> bool:
    cells = filled(row)
    if not cells or any(map(NUMERIC.fullmatch, cells)):
        return False
    if not row[0].strip() and ANSWER_KINDS.intersection(cells):  # Blank under Respondent ID.
        return True
    columns = map(filled, zip_longest(*data, fillvalue=""))
    over_numbers = [
        cell.strip()
        for cell, column in zip(row, columns, strict=False)
        if len(column) > 2 and all(map(NUMERIC.fullmatch, column))
    ]
    if over_numbers and all(map(UNIT.fullmatch, cells)):
        return True
    return all(over_numbers) and len(set(map(key, over_numbers))) == len(over_numbers) > 2


def joined_headings(top: Row, second: Row) -> list[str]:
    """A column keeps its own heading; one under its neighbour's is named by both rows."""
    headings, group = [], ""
    for index, (heading, part) in enumerate(zip_longest(top, second, fillvalue="")):
        group = heading or group
        shared = not heading or (
            any(second[index + 1 : index + 2]) and not any(top[index + 1 : index + 2])
        )
        if shared and part and part not in ANSWER_KINDS:
            heading = f"{group} - {part}" if group else part
        headings.append(heading)
    return headings
