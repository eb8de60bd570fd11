"""Writing a table, batch by batch, in the format that its file's name asks for."""

import codecs
import gzip
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from graphnlp._plumbing.output import STANDARD_STREAM, Target, output_file
from graphnlp.errors import InputError
from graphnlp.tables.arrow import from_strings
from graphnlp.tables.columns import ORIGINAL
from graphnlp.tables.formulas import guard
from graphnlp.tables.headings import names
from graphnlp.tables.reading import format_of
from graphnlp.tables.table import as_strings
from graphnlp.tables.workbook_writing import WorkbookDesign, Write, xlsx_writer


@contextmanager
def table_writer(
    target: Target, *, inputs: Iterable[object] = (), design: WorkbookDesign | None = None
) -> Iterator[Write]:
    """Write batches with the same columns to a file, if the block succeeds, or as CSV to `-`.

    Only a workbook has a `design`.
    """
    if str(target) == STANDARD_STREAM:
        sys.stdout.flush()
        with _delimited(sys.stdout.buffer, ",", mark=b"") as write:
            yield write
        sys.stdout.buffer.flush()
        return
    path = Path(target)
    zipped = path.suffix.lower() == ".gz"
    with output_file(path, inputs=inputs) as file, ExitStack() as stack:
        if format_of(path) not in FORMATS or (zipped and format_of(path) in (".xlsx", ".parquet")):
            raise InputError(f"Cannot write {path}: end its name with one of {', '.join(FORMATS)}.")
        if zipped:
            file = cast(BinaryIO, stack.enter_context(gzip.GzipFile("", "wb", 6, file, 0)))
        writers = FORMATS | {".xlsx": partial(xlsx_writer, design=design)}
        yield stack.enter_context(writers[format_of(path)](file))


def write_table(
    table: pa.Table,
    target: Target,
    *,
    inputs: Iterable[object] = (),
    design: WorkbookDesign | None = None,
) -> None:
    with table_writer(target, inputs=inputs, design=design) as write:
        write(table)


def with_results(batch: pa.Table, results: Mapping[str, pa.Array]) -> pa.Table:
    """Append result columns. An input column called `status` stays, as `status_input`."""
    outdated = {ORIGINAL + name for name in results}
    batch = batch.select([i for i, name in enumerate(batch.column_names) if name not in outdated])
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
