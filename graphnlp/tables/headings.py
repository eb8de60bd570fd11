"""Finding a column by its heading, and saying what there is when it cannot be found."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables.table import Table

NUMERIC = re.compile(r"\s*[-+]?\d[\d\s.,:/TZ+-]*([AP]M)?\s*")
"""A number, date or time."""
ABOUT_TEXT = re.compile(r"text|comment|feedback|review|answer|response|remark|note|verbatim", re.I)
FIRST_PERSON = re.compile(r"\b(i|me|my)\b", re.I)
ALIAS = b"alias"
"""Where a column's metadata has a second name for it, as a question has its code."""
MAX_LISTED = 12
SAMPLE_ROWS = 200


def key(heading: str) -> str:
    """What two spellings of one heading have in common."""
    return re.sub(r"[\s_\-\u200b\ufeff]", "", unicodedata.normalize("NFKC", heading).casefold())


def names(headings: Sequence[str]) -> list[str]:
    """A different name for each column: its heading, with its number if blank or repeated."""
    tidy = [" ".join(heading.split()) for heading in headings]
    counts = Counter(tidy)
    return [
        (name if counts[name] == 1 else f"{name} (column {number})") if name else f"column {number}"
        for number, name in enumerate(tidy, 1)
    ]


def matching(table: Table, name: str) -> list[int]:
    """The columns called `name` in any case or spacing, or just the one that is spelt so."""
    headings = table.data.column_names
    own = names(headings)
    if name in own:
        return [own.index(name)]
    wanted = key(name)
    found = [i for i, two in enumerate(zip(own, headings, strict=True)) if wanted in map(key, two)]
    aliases = ((field.metadata or {}).get(ALIAS, b"").decode() for field in table.data.schema)
    return found or [i for i, alias in enumerate(aliases) if alias and key(alias) == wanted]


def find_column(table: Table, name: str, *, flag: str) -> int:
    """The index of the column called `name`, or `column 3` for the third; `flag` is the remedy."""
    found = matching(table, name)
    if len(found) == 1:
        return found[0]
    if found:
        options = " or ".join(f"'column {index + 1}'" for index in found)
        raise InputError(f"{table.name} has several columns '{name}': give {flag} {options}.")
    number = re.fullmatch(r"column(\d+)", key(name))
    if number and 1 <= int(number[1]) <= table.data.num_columns:
        return int(number[1]) - 1
    raise missing_column(table, f"has no column '{name}'", flag=flag)


def cells_of(table: Table, name: str) -> pa.Array:
    """The text of a column that the table is known to have."""
    return table.strings(matching(table, name)[0])


def missing_column(table: Table, problem: str, *, flag: str) -> InputError:
    """An error that lists the candidates, without quoting a first row that may be a comment."""
    if lacks_header(table):
        return InputError(
            f"{table.name} {problem}, and its first row looks like data: add a row of headings, "
            f"or if it has one, name the column with {flag}."
        )
    own = names(table.data.column_names)
    indices = (_wordy_columns(table) if flag == "--text" else []) or range(len(own))
    options = quoted([own[i] if _is_heading(own[i]) else f"column {i + 1}" for i in indices])
    return InputError(f"{table.name} {problem}: give {flag} one of {options}.")


def quoted(options: Sequence[str]) -> str:
    """The first few, for a message."""
    more = f" and {len(options) - MAX_LISTED} more" if len(options) > MAX_LISTED else ""
    return ", ".join(f"'{option}'" for option in options[:MAX_LISTED]) + more


def lacks_header(table: Table) -> bool:
    """Whether the row taken for the header looks like one more row of data."""
    headings = table.data.column_names
    if len(headings) == 1:
        heading = headings[0].strip()
        named = len(heading.split()) <= 1 or "?" in heading or ABOUT_TEXT.search(heading)
        return not (named and _is_heading(heading))
    return any(
        key(heading) in map(key, cells) or NUMERIC.fullmatch(heading)
        for heading, cells in zip(headings, _sample(table), strict=True)
        if heading.strip()
    )


def _is_heading(name: str) -> bool:
    if FIRST_PERSON.search(name) or name.endswith((".", "!")):
        return False
    words = len(name.split())
    return words <= 3 or "?" in name or (words <= 12 and bool(ABOUT_TEXT.search(name)))


def _wordy_columns(table: Table) -> list[int]:
    """The columns that hold sentences, the one with most different words first."""
    words = [
        len({word for cell in cells if " " in cell for word in cell.split() if word.isalpha()})
        for cells in _sample(table)
    ]
    ranked = sorted(range(len(words)), key=lambda index: -words[index])
    return [index for index in ranked if words[index] > max(words) / 20]


def _sample(table: Table) -> list[list[str]]:
    head = Table(table.name, table.data.slice(0, SAMPLE_ROWS), table.rows[:SAMPLE_ROWS])
    return [head.strings(index).to_pylist() for index in range(head.data.num_columns)]
