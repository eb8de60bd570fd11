"""Reading a table from whatever the user has."""

import os
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Union

import numpy as np
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.tables import delimited, typed, workbook
from graphnlp.tables.arrays import from_strings, is_blank
from graphnlp.tables.decoding import BLOCK, decoded
from graphnlp.tables.table import BATCH_ROWS, Table

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["STANDARD_STREAM", "Source", "Table", "format_of", "read_table", "stream_table"]

Source: TypeAlias = Union[str, os.PathLike[str], "pd.DataFrame"]

STANDARD_STREAM = "-"
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PARQUET_MARK = b"PAR1"
SYSTEM_FILES = {"thumbs.db", "desktop.ini"}


def read_table(source: Source, *, sheet: str | None = None) -> Table:
    """A whole file, folder or DataFrame. `sheet` picks one of a workbook's sheets."""
    batches = list(stream_table(source, sheet=sheet))
    data = pa.concat_tables(batch.data for batch in batches)
    return Table(batches[0].name, data, np.concatenate([batch.rows for batch in batches]))


def stream_table(source: Source, *, sheet: str | None = None) -> Iterator[Table]:
    """A table in batches with the same columns: at least one, and any may be empty."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "iloc") or source.ndim != 2:
            raise InputError(f"Give a path or a DataFrame, not a {type(source).__name__}.")
        yield from _in_batches(typed.read_frame(source))
        return
    path = Path(source).expanduser()
    try:
        if str(source) == STANDARD_STREAM:
            yield from _read_standard_input()
        else:
            yield from _read_folder(path) if path.is_dir() else _read_file(path, sheet)
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}: check its name and folder.") from error
    except UnicodeError:
        raise InputError(f"{path} mixes encodings: save it again as UTF-8.") from None
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, pa.ArrowException) as error:
        reason = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"Cannot read {path} ({reason}): check it, or export it again.") from error


def format_of(path: Path) -> str:
    """A file's extension in lower case, without `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _read_file(path: Path, sheet: str | None) -> Iterator[Table]:
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a pipe or a device: save it as a file, or pipe lines to -.")
    with path.open("rb") as file:
        mark = file.peek(4)[:4]
        if mark in WORKBOOK_MARKS:
            yield from _in_batches(_without_blank_rows(workbook.read_workbook(path, sheet)))
        elif mark == PARQUET_MARK:
            yield from typed.read_parquet(path)
        else:
            text = decoded(file, str(path))
            if format_of(path) in (".jsonl", ".ndjson", ".json"):
                yield from typed.read_json_lines(text, str(path))
            elif format_of(path) == ".txt" and not delimited.is_tabbed(text):
                yield from delimited.read_lines(text, str(path))
            else:
                yield from map(_without_blank_rows, delimited.read_delimited(text, path))


def _read_standard_input() -> Iterator[Table]:
    with tempfile.SpooledTemporaryFile(16 * BLOCK) as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
        file.seek(0)
        yield from delimited.read_lines(decoded(file, "Standard input"), "Standard input")


def _read_folder(folder: Path) -> Iterator[Table]:
    """One comment a file, labelled by the subfolder that it is in."""
    files = [path.relative_to(folder) for path in sorted(folder.glob("*/**/*")) if path.is_file()]
    files = [
        path
        for path in files
        if path.name.lower() not in SYSTEM_FILES and not any(p[0] == "." for p in path.parts)
    ]
    if not files:
        raise InputError(
            f"{folder} needs a subfolder for each label, with a file for each comment."
        )
    for start in range(0, len(files), BATCH_ROWS):
        batch = files[start : start + BATCH_ROWS]
        columns = {
            "file": from_strings(path.as_posix() for path in batch),
            "text": from_strings(_read_comment(folder / path) for path in batch),
            "label": from_strings(path.parts[0] for path in batch),
        }
        yield Table(str(folder), pa.table(columns), np.arange(len(batch)) + start + 1)


def _read_comment(path: Path) -> str:
    if format_of(path) in (".csv", ".tsv", ".xlsx", ".jsonl", ".parquet", ".docx", ".pdf"):
        raise InputError(f"{path} is not one comment in plain text: move it out of the folder.")
    with path.open("rb") as file:
        return decoded(file, str(path)).read().rstrip("\r\n")


def _in_batches(table: Table) -> Iterator[Table]:
    for start in range(0, max(len(table.rows), 1), BATCH_ROWS):
        rows = table.rows[start : start + BATCH_ROWS]
        yield Table(table.name, table.data.slice(start, BATCH_ROWS), rows)


def _without_blank_rows(table: Table) -> Table:
    """Drop a sheet's spacer rows. In a single column, a blank row is a blank comment."""
    if table.data.num_columns == 1:
        return table
    blank = np.ones(len(table.rows), bool)
    for index in range(table.data.num_columns):
        if blank.any():
            blank &= is_blank(table.strings(index))
    return table.where(~blank)
