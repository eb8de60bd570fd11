"""Reading records from JSON Lines, or from one JSON document."""

import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables.decoding import start_of
from graphnlp.tables.headings import quoted
from graphnlp.tables.layout import names_text
from graphnlp.tables.limits import check_length, check_span, lines_of
from graphnlp.tables.sheets import titles_called
from graphnlp.tables.table import BATCH_ROWS, Table
from graphnlp.tables.typed import typed_column

Records = Iterator[tuple[int, dict[str, Any]]]
"""Each with its line, or its place in a list."""

SEVERAL_LINES = re.compile(r"\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")


def read_json(
    text: io.TextIOWrapper, name: str, wanted: str | None, *, named_lines: bool
) -> Iterator[Table]:
    """Either form is often saved under the other's extension."""
    start = start_of(text)
    if not start or SEVERAL_LINES.match(start) or (named_lines and start[0] != "["):
        return _tables(lambda: _lines(text, name), name)
    items = _items(_document(text, name), name, wanted)
    records = [item if isinstance(item, dict) else {"text": item} for item in items]
    return _tables(lambda: enumerate(records, 1), name)


def _tables(records: Callable[[], Records], name: str) -> Iterator[Table]:
    # A first pass settles the columns and their types, so that every batch has the same.
    kinds: dict[str, pa.DataType] = {}
    for _, batch in _batches(records()):
        fields = {field: None for record in batch for field in record}
        check_span(len(batch), len(kinds | fields), name)
        for field in fields:
            kind = typed_column([record.get(field) for record in batch]).type
            kinds[field] = _common_type(kinds.get(field, kind), kind)
    if not kinds:
        raise InputError(f"{name} is empty: export it again.")
    for numbers, batch in _batches(records()):
        columns = [typed_column([r.get(field) for r in batch], kinds[field]) for field in kinds]
        yield Table(name, pa.table(columns, list(kinds)), np.array(numbers))


def _batches(records: Records) -> Iterator[tuple[list[int], list[dict[str, Any]]]]:
    while batch := list(islice(records, BATCH_ROWS)):
        yield [number for number, _ in batch], [record for _, record in batch]


def _lines(text: io.TextIOWrapper, name: str) -> Records:
    for number, line in enumerate(lines_of(text, name), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError, RecursionError:
            record = None
        if not isinstance(record, dict):
            raise InputError(
                f"{name}, line {number}: JSON Lines needs one whole {{...}} on each line."
            )
        yield number, record


def _document(text: io.TextIOWrapper, name: str) -> object:
    check_length(text, name)
    content = text.read()
    try:
        return json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{name}, line {line}: this is not valid JSON. Export it again.") from None


def _items(document: Any, name: str, wanted: str | None) -> list[Any]:
    """The rows of a document, each a record or a comment."""
    match document:
        case list() if not any(isinstance(item, list) for item in document):
            return document
        case {"columns": list(headings), "data": list(rows)} | [list(headings), *rows] if all(
            isinstance(row, list) and len(row) == len(headings) for row in rows
        ):
            return [dict(zip(map(str, headings), row, strict=True)) for row in rows]
        case dict():
            return _wrapped(document, name, wanted) or _by_column(document, name) or [document]
    raise InputError(f'{name} holds no table: write it as a list, like [{{"text": "..."}}].')


def _wrapped(document: dict[str, Any], name: str, wanted: str | None) -> list[Any]:
    """The list of records in a reply such as `{"count": 2, "responses": [...]}`."""
    keys = [
        key
        for key, value in document.items()
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
    ]
    if not keys or names_text(list(document)):
        return []
    if wanted is None and len(keys) > 1:
        raise InputError(f"{name} has several lists: give --sheet one of {quoted(keys)}.")
    return list(document[titles_called(wanted or keys[0], keys, name)[0]])


def _by_column(document: dict[str, Any], name: str) -> list[Any]:
    """The records of `{"text": [...]}`, or of `{"text": {"0": ...}}` as pandas writes it."""
    columns = [dict(enumerate(c)) if isinstance(c, list) else c for c in document.values()]
    if not columns or not all(isinstance(column, dict) for column in columns):
        return []
    if all(map(str.isdecimal, document)) or names_text(list(map(str, columns[0]))):
        return _items(list(document.values()), name, None)  # Records by their ids.
    if any(column.keys() != columns[0].keys() for column in columns):
        return []
    return [dict(zip(document, (c[row] for c in columns), strict=True)) for row in columns[0]]


def _common_type(first: pa.DataType, second: pa.DataType) -> pa.DataType:
    schemas = [pa.schema([("cell", kind)]) for kind in (first, second)]
    try:
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except pa.ArrowException:
        return pa.string()
