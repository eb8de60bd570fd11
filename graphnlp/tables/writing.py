"""Writing a table, batch by batch, in the format that its file's name asks for."""

import codecs
import gzip
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from graphnlp.atomic import remove_partials, replacing
from graphnlp.errors import InputError
from graphnlp.tables.arrays import from_strings
from graphnlp.tables.formulas import guard
from graphnlp.tables.headings import names
from graphnlp.tables.reading import STANDARD_STREAM, Source, format_of
from graphnlp.tables.table import as_strings
from graphnlp.tables.xlsx import Write, xlsx_writer


@dataclass(frozen=True)
class TableWriter:
    write: Write
    """Add a batch, which has the same columns as those before it."""


@contextmanager
def table_writer(
    path: str | os.PathLike[str], *, inputs: Sequence[Source]
) -> Iterator[TableWriter]:
    """Write a file that replaces `path` only if the block succeeds, or CSV to `-`."""
    if str(path) == STANDARD_STREAM:
        sys.stdout.flush()
        with _delimited(sys.stdout.buffer, ",", mark=b"") as write:
            yield TableWriter(write)
        sys.stdout.buffer.flush()
        return
    path = Path(path).expanduser()
    refuse_overwriting(path, inputs)
    zipped = path.suffix.lower() == ".gz"
    if format_of(path) not in FORMATS or (zipped and format_of(path) in (".xlsx", ".parquet")):
        raise InputError(f"Cannot write {path}: end its name with one of {', '.join(FORMATS)}.")
    with output_file(path) as file, ExitStack() as stack:
        if zipped:
            file = cast(BinaryIO, stack.enter_context(gzip.GzipFile("", "wb", 6, file, 0)))
        yield TableWriter(stack.enter_context(FORMATS[format_of(path)](file)))


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """`replacing`, with a remedy for what goes wrong."""
    try:
        remove_partials(path.resolve())
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot write {path} ({error.strerror or error}): check that its folder exists and "
            "has room, and that no other program has it open."
        ) from error


def refuse_overwriting(path: Path, inputs: Sequence[Source]) -> None:
    """Raise if `path` is one of the inputs, by any name, or a comment in an input folder."""
    for source in inputs:
        if not isinstance(source, str | os.PathLike):
            continue
        with suppress(OSError):  # What does not exist cannot be overwritten.
            piped, given = str(source) == STANDARD_STREAM, Path(source).expanduser()
            read = os.fstat(sys.stdin.fileno()) if piped else given.stat()
            if os.path.samestat(read, path.stat()) or given.resolve() in path.resolve().parents[1:]:
                raise InputError(f"{path} is also an input: choose another name for the output.")


def with_results(batch: pa.Table, results: Mapping[str, pa.Array]) -> pa.Table:
    """Append result columns. An input column called `status` stays, as `status_input`."""
    headings = batch.column_names
    for index, heading in enumerate(headings):
        if heading in results:
            while heading in results or heading in headings:
                heading += "_input"
            headings[index] = heading
    return pa.Table.from_arrays([*batch.columns, *results.values()], names=[*headings, *results])


@contextmanager
def _delimited(file: BinaryIO, separator: str, mark: bytes = codecs.BOM_UTF8) -> Iterator[Write]:
    started = False

    def write(batch: pa.Table) -> None:
        nonlocal started
        columns = [c if _is_number(c.type) else guard(as_strings(c)) for c in batch.columns]
        headings = guard(from_strings(batch.column_names)).to_pylist()
        options = pyarrow.csv.WriteOptions(include_header=not started, delimiter=separator)
        pyarrow.csv.write_csv(pa.Table.from_arrays(columns, names=headings), file, options)
        started = True

    file.write(mark)
    yield write


def _is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


@contextmanager
def _json_lines(file: BinaryIO) -> Iterator[Write]:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode

    def write(batch: pa.Table) -> None:
        records = pa.table(list(map(_finite, batch.columns)), _field_names(batch)).to_pylist()
        file.writelines(f"{encode(record)}\n".encode() for record in records)

    yield write


def _finite(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """JSON has no NaN or infinity."""
    if not pa.types.is_floating(cells.type):
        return cells
    return pc.if_else(pc.is_finite(cells), cells, pa.nulls(len(cells), cells.type))


@contextmanager
def _parquet(file: BinaryIO) -> Iterator[Write]:
    import pyarrow.parquet

    writer = None
    with ExitStack() as stack:

        def write(batch: pa.Table) -> None:
            nonlocal writer
            batch = batch.rename_columns(_field_names(batch))
            writer = writer or stack.enter_context(
                pyarrow.parquet.ParquetWriter(file, batch.schema)
            )
            writer.write_table(batch)

        yield write


def _field_names(batch: pa.Table) -> list[str]:
    """Headings as they are if they all differ, which JSON and Parquet need."""
    headings: list[str] = batch.column_names
    return headings if len(set(headings)) == len(headings) else names(headings)


FORMATS: dict[str, Callable[[BinaryIO], AbstractContextManager[Write]]] = {
    ".csv": partial(_delimited, separator=","),
    ".tsv": partial(_delimited, separator="\t"),
    ".xlsx": xlsx_writer,
    ".jsonl": _json_lines,
    ".parquet": _parquet,
}
