"""Reading a table from whatever the user has."""

import codecs
import io
import os
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.output import STANDARD_STREAM
from graphnlp.errors import InputError
from graphnlp.tables import delimited, lines, typed
from graphnlp.tables.archives import WEB_PAGES, ZIP_MARKS, choose_member, is_workbook, open_archive
from graphnlp.tables.arrow import from_strings, is_blank
from graphnlp.tables.decoding import BLOCK, decoded, start_of
from graphnlp.tables.json_reading import read_json
from graphnlp.tables.limits import check_bytes
from graphnlp.tables.table import BATCH_ROWS, Table
from graphnlp.tables.web_pages import MARKUP, read_web_page
from graphnlp.tables.workbook_reading import read_workbook

if TYPE_CHECKING:
    import pandas as pd

type Source = str | os.PathLike[str] | Table | pd.DataFrame

WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PARQUET_MARK = b"PAR1"
SYSTEM_FILES = {"thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class TableFile:
    """A path with the options for reading it, which can be given wherever a path can."""

    path: str
    sheet: str | None = None
    encoding: str | None = None

    def __fspath__(self) -> str:
        return self.path

    __str__ = __fspath__


def with_options(
    source: Source, *, sheet: str | None = None, encoding: str | None = None
) -> Source:
    """The same source, to be read from this sheet or table of it, or in this encoding."""
    if not isinstance(source, str | os.PathLike) or (sheet, encoding) == (None, None):
        return source
    if encoding is not None:
        try:
            "a".encode(encoding)
        except LookupError, UnicodeError:
            raise InputError(
                f"There is no encoding '{encoding}': give one such as cp1251."
            ) from None
        encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    return TableFile(os.fspath(source), sheet, encoding)


def listed(sources: Source | Sequence[Source], **options: str | None) -> list[Source]:
    """One source or several, each `with_options`."""
    several = list(sources) if isinstance(sources, list | tuple) else [cast(Source, sources)]
    return [with_options(source, **options) for source in several]


def read_table(source: Source, *, keep_blank_rows: bool = False) -> Table:
    """A whole file, folder or DataFrame."""
    return _joined(list(stream_table(source, keep_blank_rows=keep_blank_rows)))


def read_upload(name: str, content: bytes, *, sheet: str | None = None, most_cells: int) -> Table:
    """A file that is in memory, and stays there."""
    batches, cells, size = [], 0, 0
    with _read_errors(Path(name), None):
        for batch in _read_opened(io.BytesIO(content), TableFile(name, sheet), None):
            cells += batch.data.num_rows * batch.data.num_columns
            check_bytes(size := size + batch.data.nbytes, name)
            if cells > most_cells:
                raise InputError(f"{name} has over {most_cells:,} cells: split it up.")
            batches.append(batch)
    return _joined(batches)


def stream_table(source: Source, *, keep_blank_rows: bool = False) -> Iterator[Table]:
    """A table in batches with the same columns: at least one, and any may be empty."""
    if isinstance(source, Table):
        yield from _in_batches(source if keep_blank_rows else without_blank_rows(source))
        return
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "iloc") or source.ndim != 2:
            raise InputError(f"Give a path or a DataFrame, not a {type(source).__name__}.")
        yield from _in_batches(typed.read_frame(source))
        return
    path = Path(source).expanduser()
    options = source if isinstance(source, TableFile) else TableFile(str(path))
    sheet, encoding = options.sheet, options.encoding
    with _read_errors(path, encoding):
        if str(source) == STANDARD_STREAM:
            yield from _read_standard_input(encoding)
        elif path.is_dir():
            yield from _read_folder(path, encoding)
        else:
            batches = _read_file(path, sheet, encoding)
            yield from batches if keep_blank_rows else map(without_blank_rows, batches)


@contextmanager
def _read_errors(path: Path, encoding: str | None) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        if " " in path.name and not path.suffix[1:].isalnum():  # which may be a comment
            raise InputError(
                "There is no such file. Give a table's name, or a DataFrame."
            ) from None
        raise InputError(f"There is no file {path}: check its name and folder.") from error
    except UnicodeError:
        problem = f"is not in {encoding}" if encoding else "mixes encodings, or is not text"
        raise InputError(f"{path} {problem}: save it again as CSV UTF-8.") from None
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, pa.ArrowException) as error:
        reason = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(f"Cannot read {path} ({reason}): check it, or export it again.") from error


def format_of(path: Path) -> str:
    """A file's extension in lower case, without `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _read_file(path: Path, sheet: str | None, encoding: str | None) -> Iterator[Table]:
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a pipe or a device: save it as a file, or pipe lines to -.")
    with path.open("rb") as file:
        yield from _read_opened(file, TableFile(str(path), sheet, encoding), path)


def _read_opened(file: IO[bytes], options: TableFile, on_disk: Path | None) -> Iterator[Table]:
    name, encoding = options.path, options.encoding
    archive = open_archive(file, name) if _mark(file) in ZIP_MARKS else None
    if archive is None or is_workbook(archive):
        yield from _read_format(file, options, on_disk)
        return
    member, sheet = choose_member(archive, name, options.sheet)
    with archive.open(member) as packed:
        # Going back in a member unpacks it again, which the other formats do all the time.
        jumps = _mark(packed) in (*WORKBOOK_MARKS, PARQUET_MARK)
        content = io.BytesIO(packed.read()) if jumps else packed
        yield from _read_format(content, TableFile(f"{name}/{member}", sheet, encoding), None)


def _read_format(file: IO[bytes], options: TableFile, on_disk: Path | None) -> Iterator[Table]:
    """Content counts for more than the extension, which is often wrong."""
    name, suffix, mark = options.path, format_of(Path(options.path)), _mark(file)
    if mark in WORKBOOK_MARKS:
        return _in_batches(read_workbook(file, name, options.sheet))
    if mark == PARQUET_MARK:
        return typed.read_parquet(file, name)
    text = decoded(file, options.encoding)
    start = start_of(text)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return read_json(text, name, options.sheet, named_lines=suffix != ".json")
    if suffix in WEB_PAGES or (suffix != ".txt" and MARKUP.match(start)):
        return _in_batches(read_web_page(text, name, options.sheet))
    if suffix not in (".csv", ".tsv") and lines.is_fasttext(start):
        return lines.read_fasttext(text, name)
    if suffix == ".txt" and not delimited.is_tabbed(text, name):
        return lines.read_lines(text, name)
    return delimited.read_delimited(text, name, on_disk)


def _mark(file: IO[bytes]) -> bytes:
    """A file's first bytes. It is left at its start."""
    file.seek(0)
    mark = file.read(4)
    file.seek(0)
    return mark


def _read_standard_input(encoding: str | None) -> Iterator[Table]:
    with tempfile.SpooledTemporaryFile(16 * BLOCK) as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
        file.seek(0)
        yield from lines.read_lines(decoded(file, encoding), "Standard input")


def _read_folder(folder: Path, encoding: str | None) -> Iterator[Table]:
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
            "text": from_strings(_read_comment(folder / path, encoding) for path in batch),
            "label": from_strings(path.parts[0] for path in batch),
        }
        yield Table(str(folder), pa.table(columns), np.arange(len(batch)) + start + 1)


def _read_comment(path: Path, encoding: str | None) -> str:
    if format_of(path) in (".csv", ".tsv", ".xlsx", ".jsonl", ".parquet", ".docx", ".pdf"):
        raise InputError(f"{path} is not one comment in plain text: move it out of the folder.")
    with path.open("rb") as file:
        return decoded(file, encoding).read().rstrip("\r\n")


def _joined(batches: Sequence[Table]) -> Table:
    data = pa.concat_tables(batch.data for batch in batches).combine_chunks()
    return Table(batches[0].name, data, np.concatenate([batch.rows for batch in batches]))


def _in_batches(table: Table) -> Iterator[Table]:
    for start in range(0, max(len(table.rows), 1), BATCH_ROWS):
        rows = table.rows[start : start + BATCH_ROWS]
        yield Table(table.name, table.data.slice(start, BATCH_ROWS), rows)


def without_blank_rows(table: Table) -> Table:
    """Drop a sheet's spacer rows. In a single column, a blank row is a blank comment."""
    if table.data.num_columns <= 1:
        return table
    blank = np.ones(len(table.rows), bool)
    for index in range(table.data.num_columns):
        if blank.any():
            blank &= is_blank(table.strings(index))
    return table.where(~blank)
