"""Random tables come back whole from every format, and random input never causes a crash."""

import csv
import gzip
import html
import io
import json
import zipfile
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphnlp.errors import InputError
from graphnlp.tables.dates import read_dates
from graphnlp.tables.layout import find_header
from graphnlp.tables.reading import read_table
from graphnlp.tables.table import Table
from graphnlp.tables.targets import topics_of
from graphnlp.tables.writing import FORMATS, write_table

quick = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture],
    max_examples=settings().max_examples // 4,
)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=12).map(
        "".join
    )


def one_column(cells):
    return Table("a.csv", pa.table({"a": cells}), np.arange(len(cells)) + 2)


WORDS = st.text("aé😡0,;|\"'=-<>&\\[{#", min_size=1, max_size=5) | st.sampled_from(["NA", "007"])
LINES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
CELLS = st.just("") | LINES | st.tuples(LINES, LINES).map("\n".join)
TABLES = st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6).map(
    lambda pairs: [["id", "text", "Why?"], *([f"R{i}", *pair] for i, pair in enumerate(pairs))]
)


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]).encode()


def as_html(rows):
    lines = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return f"<table><tr>{'<tr>'.join(lines)}</table>".replace("\n", "<br>").encode("utf-16")


def as_csv(rows):
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    return text.getvalue().encode()


def as_zip(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def written(rows, path):
    write_table(pa.table(list(zip(*rows[1:], strict=True)), rows[0]), path)
    return path


@quick
@given(rows=TABLES)
@pytest.mark.parametrize("suffix", FORMATS)
def test_what_is_written_is_read_back_zipped_or_not(tmp_path, saved, cells, suffix, rows):
    path = written(rows, tmp_path / f"table{suffix}")
    assert cells(read_table(path)) == rows
    assert cells(read_table(saved(as_zip(path.name, path.read_bytes()), "a.zip"))) == rows


@quick
@given(rows=TABLES)
@pytest.mark.parametrize(("name", "write"), [("a.json", as_json), ("a.xls", as_html)])
def test_a_document_is_read_back_gzipped_or_not(saved, cells, name, write, rows):
    assert cells(read_table(saved(write(rows), name))) == rows
    assert cells(read_table(saved(gzip.compress(write(rows)), f"{name}.gz"))) == rows


@quick
@given(rows=st.lists(st.tuples(LINES, st.sampled_from(["praise", "2"])).map(list), min_size=1))
def test_lines_are_read_back(saved, cells, rows):
    plain = saved("".join(f"{text}\n" for text, _ in rows), "plain.txt")
    assert cells(read_table(plain))[1:] == [row[:1] for row in rows]
    labelled = saved("".join(f"__label__{label} {text}\n" for text, label in rows), "a.txt")
    assert cells(read_table(labelled))[1:] == rows


@quick
@given(rows=TABLES, start=st.floats(0, 1), length=st.integers(0, 9), noise=st.binary(max_size=9))
@pytest.mark.parametrize("suffix", [*FORMATS, ".json", ".html", ".zip", ".txt"])
def test_a_damaged_file_gives_a_table_or_a_message(
    tmp_path, saved, cells, suffix, rows, start, length, noise
):
    others = {".json": as_json, ".html": as_html, ".txt": as_csv}
    others[".zip"] = lambda rows: as_zip("a.csv", as_csv(rows))
    path = tmp_path / f"table{suffix}"
    content = others[suffix](rows) if suffix in others else written(rows, path).read_bytes()
    at = int(start * len(content))
    with suppress(InputError):
        table = read_table(saved(content[:at] + noise + content[at + length :], path.name))
        assert len(cells(table)) == len(table.rows) + 1


TAGS = ["<table>", "</table>", "<tr>", "</tr>", "<td>", "<th rowspan=3>", "<td colspan=2>", "a"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "columns", "data", "0"]), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(quick, max_examples=settings().max_examples)
@given(document=JSON)
def test_any_json_gives_a_table_or_a_message(saved, cells, document):
    with suppress(InputError):
        table = read_table(saved(json.dumps(document), "a.json"))
        assert len(cells(table)) == len(table.rows) + 1


@settings(quick, max_examples=settings().max_examples)
@given(tags=st.lists(st.sampled_from(TAGS)))
def test_any_html_gives_a_table_or_a_message(saved, cells, tags):
    with suppress(InputError):
        table = read_table(saved(f"<table>{''.join(tags)}</table>", "a.html"))
        assert len(cells(table)) == len(table.rows) + 1


HEADINGS = ["", " ", "text", "4", "V1", "Why?", "StartDate", "Response", "(mm)", '{"ImportId"']


@given(st.lists(st.lists(st.sampled_from(HEADINGS) | st.text(max_size=3), max_size=5), max_size=8))
def test_any_rows_have_a_header_among_them_unless_all_are_blank(rows):
    if header := find_header(rows):
        assert header.start < header.end <= len(rows)
        assert any(map(str.strip, header.headings))
    else:
        assert not any(cell.strip() for row in rows for cell in row)


@given(
    st.lists(made_of(*"0123/-.: T²٣", "2026", "31", "apr", "pm", "9" * 5000), max_size=3),
    st.sampled_from([None, "dmy", "mdy", "ymd"]),
)
def test_any_cells_give_dates_or_a_message(cells, order):
    with suppress(InputError):
        days = read_dates(one_column(cells), "a", order=order).days
        assert len(days) == len(cells)
        assert all(1950 <= day.year < 2100 for day in days.tolist() if day)


@given(st.lists(made_of(*"[]{}()'\",;#|:\\\n? 1", "Food", "c(", "null", "\\ud800"), max_size=4))
def test_any_cells_give_topics_or_a_message(cells):
    with suppress(InputError):
        assert len(topics_of(one_column(cells), ["a"])) == len(cells)
