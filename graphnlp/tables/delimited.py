"""Reading CSV and TSV. Arrow reads a regular file, the csv module the rest."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, cast

import numpy as np
import pyarrow as pa
import pyarrow.csv

from graphnlp.errors import InputError
from graphnlp.tables.arrow import from_strings, whole
from graphnlp.tables.decoding import BLOCK, blocks
from graphnlp.tables.formulas import unguard
from graphnlp.tables.layout import SAMPLE_ROWS, Header, filled, find_header, names_text
from graphnlp.tables.limits import MAX_LINE, check_span, lines_of
from graphnlp.tables.stray_quotes import refuse_swallowed_rows
from graphnlp.tables.table import BATCH_ROWS, Table

SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Dialect:
    separator: str
    padded: bool = False
    """Whether a space follows each separator."""


def read_delimited(text: io.TextIOWrapper, name: str, path: Path | None) -> Iterator[Table]:
    """`path` is where the same text lies on disk, if it does."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    dialect, header = _sniff(_first_lines(text, name), name)
    check_span(1, len(header.headings), name)
    header = replace(header, headings=unguard(from_strings(header.headings)).to_pylist())
    done = header.end
    for columns in _batches(text, name, path, dialect, header):
        data = header.over([unguard(whole(cells)) for cells in columns])
        table = Table(name, data, np.arange(len(data)) + done + 1)
        refuse_swallowed_rows(table, dialect.separator + " " * dialect.padded)
        yield table
        done += len(data)


def is_tabbed(text: io.TextIOWrapper, name: str) -> bool:
    """Whether a .txt file is a table, as Excel saves one, rather than a comment a line."""
    rows = [row for row in _sample(_first_lines(text, name), Dialect("\t")) if row]
    widths = set(map(len, rows))
    return len(rows) > 1 and len(widths) == 1 and widths != {1}


def _first_lines(text: io.TextIOWrapper, name: str) -> list[str]:
    lines, size = [], 0
    for line in lines_of(text, name):
        lines.append(line)
        if (size := size + len(line)) > BLOCK // 4:
            break
    return lines


def _sniff(lines: list[str], name: str) -> tuple[Dialect, Header]:
    """The dialect that makes the best table of a file's first lines, and that table's header."""
    separators = SEPARATORS + NO_SEPARATOR
    if lines and (hint := re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.I)):
        separators, lines = hint[1], ["\n", *lines[1:]]
    readings = []
    for separator in separators:
        dialect = Dialect(separator)
        header = find_header(_sample(lines, dialect))
        if header and {heading[:1] for heading in header.headings[1:]} == {" "}:
            dialect = Dialect(separator, padded=True)
        rows = _sample(lines, dialect)
        if header := find_header(rows):
            readings.append((_fit(rows, header, dialect), dialect, header))
    if not readings:
        list(_records(lines, Dialect(","), name))  # The header may hold an unclosed quote.
        raise InputError(f"{name} is empty: export it again.")
    return max(readings, key=lambda reading: reading[0])[1:]


def _fit(rows: list[list[str]], header: Header, dialect: Dialect) -> tuple[bool, float, int]:
    """How well a dialect explains a sample. A single column wins if no other does at all."""
    width, named = len(header.headings), names_text(header.headings)
    if width == 1:
        return named, (0.01 if dialect.separator == NO_SEPARATOR else 0), 1
    regular = sum(len(row) == width for row in rows[header.start :] if filled(row))
    steady = regular > 1 and regular >= 0.8 * sum(any(row) for row in rows[header.start :])
    # Commas in one column of sentences pass for separators, and its heading for a title.
    titled = any(len(row) == 1 and filled(row) for row in rows[: header.start])
    prose = dialect.padded or any(heading.startswith(" ") for heading in header.headings)
    if titled + prose + (not steady) > 1 + named:
        return False, 0, 0
    return named, regular / sum(map(any, rows)), width


def _sample(lines: list[str], dialect: Dialect) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(InputError):  # The sample may end inside a quoted cell.
        rows.extend(islice(_records(lines, dialect, ""), SAMPLE_ROWS))
    return rows


def _batches(
    text: io.TextIOWrapper, name: str, path: Path | None, dialect: Dialect, header: Header
) -> Iterator[list[pa.Array]]:
    done, width = header.end, len(header.headings)
    if path and text.encoding == "utf-8-sig" and not dialect.padded and _is_regular(text, dialect):
        zipped = not isinstance(text.buffer, io.BufferedReader)
        stream = pa.input_stream(path, compression="gzip" if zipped else None)
        # At a ragged row Arrow gives up, and the slower reader takes over from that batch.
        with suppress(pa.ArrowInvalid), _arrow_reader(stream, dialect, header) as reader:
            for batch in reader:
                yield batch.columns
                done += len(batch)
            if done > header.end:
                return
    records = islice(without_last_blanks(_records(lines_of(text, name), dialect, name)), done, None)
    rows = (_fitted(row, width, number, name) for number, row in enumerate(records, done + 1))
    yield from transposed(rows, width)


def _arrow_reader(stream: pa.NativeFile, dialect: Dialect, header: Header) -> pa.RecordBatchReader:
    numbers = [str(number) for number in range(len(header.headings))]
    return pyarrow.csv.open_csv(
        stream,
        pyarrow.csv.ReadOptions(
            column_names=numbers, skip_rows_after_names=header.end, use_threads=False
        ),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(numbers, pa.string())),
    )


def _is_regular(text: io.TextIOWrapper, dialect: Dialect) -> bool:
    """Whether every quote opens or closes a cell, and no empty line ends the file.

    Arrow lets a stray quote swallow rows, and takes every empty line for a row.
    """
    borders = np.zeros(256, bool)
    borders[list(f'{dialect.separator}"\r\n'.encode())] = True
    inside, block = 0, b""
    text.seek(0)
    for block in blocks(cast(IO[bytes], text.buffer)):
        data = np.frombuffer(b"\n" + block.removeprefix(b"\xef\xbb\xbf") + b"\n", np.uint8)
        quotes = np.flatnonzero(data == ord('"'))
        opening, closing = quotes[inside::2], quotes[1 - inside :: 2]
        if not (borders[data[opening - 1]].all() and borders[data[closing + 1]].all()):
            return False
        inside = (inside + len(quotes)) % 2
    return not inside and not block.endswith((b"\n\n", b"\n\r\n", b"\r\r"))


def _records(lines: Iterable[str], dialect: Dialect, name: str) -> Iterator[list[str]]:
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(
        remembered(), delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True
    )
    number = 0
    while True:
        number += 1
        taken.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(taken) > 1 or "expected after" not in str(error):
                raise InputError(
                    f'{name}, row {number}: a cell opens with a quote (") that is not closed, or '
                    f"passes {MAX_LINE:,} characters. Close the quote or remove it."
                ) from None
            yield _split_loosely(taken[0].rstrip("\r\n"), dialect.separator)


def _split_loosely(line: str, separator: str) -> list[str]:
    """Split a line whose quotes were typed and not escaped, such as `"Great" care,praise`."""
    end = re.escape(separator)
    cells = re.findall(
        f'(?:^|{end})(?:"((?:""|[^"]|"(?! *{end}))*+)" *(?={end}|$)|([^{end}]*))', line + separator
    )
    return [quoted.replace('""', '"') or bare for quoted, bare in cells[:-1]]


def _fitted(row: list[str], width: int, number: int, name: str) -> list[str]:
    if len(row) > width and filled(row[width:]):
        raise InputError(
            f"{name}, row {number}: {len(row)} cells under {width} headings. "
            "Put quotes around a cell that holds the separator, or add the missing heading."
        )
    return row


def without_last_blanks(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    waiting = 0
    for row in rows:
        if not row:
            waiting += 1
            continue
        if waiting:
            yield from ([] for _ in range(waiting))
            waiting = 0
        yield row


def transposed(rows: Iterator[list[str]], width: int) -> Iterator[list[pa.Array]]:
    """Batches of rows as columns, with short rows padded. The last batch may be empty."""
    while True:
        batch = list(islice(rows, BATCH_ROWS))
        yield [from_strings(row[i] if i < len(row) else "" for row in batch) for i in range(width)]
        if len(batch) < BATCH_ROWS:
            return
