"""Writing a workbook in which text stays text."""

import io
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import chain
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from graphnlp._plumbing.atomic import scratch_beside
from graphnlp.errors import InputError
from graphnlp.tables.sheet_layout import Choices, add_controls, lay_out, write_text
from graphnlp.tables.table import as_strings, as_text

Write = Callable[[pa.Table], None]
Batches = Callable[[], Iterator[pa.Table]]

MAX_ROWS = 1_048_575  # Below the header.
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
MAX_EXACT = 10**15


@dataclass(frozen=True)
class WorkbookDesign:
    """What a workbook has beyond its table."""

    prepared: Callable[[pa.Table], pa.Table] = lambda batch: batch
    choices: Callable[[list[str]], Mapping[str, Choices]] = lambda headings: {}
    """The drop-down lists, by heading."""
    extracts: Mapping[str, Callable[[Iterable[pa.Table]], pa.Table]] = field(default_factory=dict)
    """Further sheets by title, each made from the batches of the first."""
    folded: Callable[[list[str]], range] = lambda headings: range(0)
    """The columns that begin as a closed group."""


@contextmanager
def xlsx_writer(file: BinaryIO, design: WorkbookDesign | None = None) -> Iterator[Write]:
    """Batches wait on disk until the last has come, so that a refusal precedes the slow part."""
    sizes: list[int] = []
    design = design or WorkbookDesign()
    with scratch_beside(file) as folder, (folder / "batches").open("w+b") as waiting:

        def write(batch: pa.Table) -> None:
            batch = _checked(design.prepared(batch), sum(sizes))
            sizes.append(len(batch))
            with pa.ipc.new_stream(waiting, batch.schema) as stream:
                stream.write_table(batch)

        def batches() -> Iterator[pa.Table]:
            waiting.seek(0)
            return (pa.ipc.open_stream(waiting).read_all() for _ in sizes)

        yield write
        with new_workbook(file, streaming=True) as book:
            _add_sheets(book, batches, design)


def workbook_in_memory(table: pa.Table, design: WorkbookDesign) -> bytes:
    """The same workbook, with no part of it on disk."""
    file, table = io.BytesIO(), _checked(design.prepared(table), 0)
    with new_workbook(file, streaming=False) as book:
        _add_sheets(book, lambda: iter([table]), design)
    return file.getvalue()


def _add_sheets(book: Any, batches: Batches, design: WorkbookDesign) -> None:
    main, *others = map(book.add_worksheet, [None, *design.extracts])
    _fill_for_work(book, main, batches(), design)
    for sheet, extract in zip(others, design.extracts.values(), strict=True):
        _fill_for_work(book, sheet, iter([extract(batches())]), design)


def _fill_for_work(
    book: Any, sheet: Any, batches: Iterator[pa.Table], design: WorkbookDesign
) -> None:
    if (first := next(batches, None)) is not None:
        choices = design.choices(first.column_names)
        lay_out(book, sheet, first, choices, design.folded(first.column_names))
        rows = fill_sheet(book, sheet, chain([first], batches))
        add_controls(book, sheet, first.column_names, rows, choices)


def _checked(batch: pa.Table, done: int) -> pa.Table:
    limit = None
    if done + len(batch) > MAX_ROWS or batch.num_columns > MAX_COLUMNS:
        limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
    elif any(
        (pc.max(pc.utf8_length(as_strings(c))).as_py() or 0) > MAX_CHARACTERS for c in batch.columns
    ):
        limit = f"{MAX_CHARACTERS:,} characters in a cell"
    if limit:
        raise InputError(
            f"A workbook holds at most {limit}: write a .csv or .parquet file instead."
        )
    return batch


@contextmanager
def new_workbook(file: BinaryIO, *, streaming: bool) -> Iterator[Any]:
    """An XlsxWriter workbook. Streaming keeps memory flat, but writes repeated text each time.

    Its parts wait in memory or beside `file`, never in the system's temporary folder.
    """
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    with ExitStack() as stack:
        options: dict[str, object] = {"in_memory": True}
        if streaming:
            options = {"constant_memory": True, "tmpdir": stack.enter_context(scratch_beside(file))}
        book = xlsxwriter.Workbook(file, options | {"remove_timezone": True, "use_zip64": True})
        stack.callback(_close_parts, book)
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _close_parts(book: Any) -> None:
    """A failure leaves them open, and Windows deletes no open file."""
    for sheet in book.worksheets():
        for part in filter(None, [sheet.fh, sheet.row_data_fh]):
            with suppress(OSError):
                part.close()


def fill_sheet(book: Any, sheet: Any, batches: Iterable[pa.Table]) -> int:
    """Gives the number of rows below the headings."""
    sheet.freeze_panes(1, 0)
    styles = {
        date: book.add_format({"num_format": "yyyy-mm-dd", "valign": "top"}),
        datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss", "valign": "top"}),
    }
    row = 0
    for row, values in enumerate(_rows(batches)):
        for column, value in enumerate(values):
            if value is not None and value != "":
                _write_cell(sheet, (row, column), value, styles)
    return row


def _rows(batches: Iterable[pa.Table]) -> Iterator[Any]:
    for number, batch in enumerate(batches):
        if number == 0:
            yield batch.column_names
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _write_cell(sheet: Any, cell: tuple[int, int], value: object, styles: dict[Any, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(*cell, value)
    elif isinstance(value, int | float) and math.isfinite(value) and abs(value) < MAX_EXACT:
        sheet.write_number(*cell, value)
    elif isinstance(value, date) and value.year >= 1900:
        sheet.write_datetime(
            *cell, value, styles[datetime if isinstance(value, datetime) else date]
        )
    else:
        write_text(sheet, cell, as_text(value))
