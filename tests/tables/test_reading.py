import gzip
import io
import json
import sys
from datetime import date, datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
import xlsxwriter

from graphnlp.errors import InputError
from graphnlp.tables.reading import TableFile, read_table, stream_table
from graphnlp.tables.table import BATCH_ROWS


@pytest.fixture
def book(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_a_workbook_keeps_types_and_row_numbers_below_its_title(book, cells):
    rows = [
        ["March results"],
        [],
        ["id", "text", "score", "date"],
        ["007", "NA", 4, date(2026, 3, 1)],
        [],
        [8, 999, None, datetime(2026, 3, 2, 9, 30)],
    ]
    table = read_table(book(Data=rows))
    assert cells(table)[1:] == [
        ["007", "NA", "4", "2026-03-01"],
        ["8", "999", "", "2026-03-02 09:30:00"],
    ]
    assert table.rows.tolist() == [4, 6]
    assert table.data["score"].to_pylist() == [4, None]


def test_the_only_sheet_with_a_text_column_is_read(book, cells):
    path = book(Notes=[["Read me"]], Empty=[], Data=[["Text"], ["Kind"]])
    assert cells(read_table(path)) == [["Text"], ["Kind"]]


def test_several_likely_sheets_need_choosing(book, cells):
    path = book(March=[["text"], ["a"]], April=[["text"], ["b"]])
    with pytest.raises(InputError, match="--sheet one of 'March', 'April'"):
        read_table(path)
    with pytest.raises(InputError, match="no sheet 'May'"):
        read_table(TableFile(str(path), "May"))
    assert cells(read_table(TableFile(str(path), "april")))[1] == ["b"]


def test_a_comment_that_excel_took_for_a_formula_is_read_as_typed(tmp_path, cells):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["text", "ward"])
        sheet.write_formula("B3", "=-nurses were rude", None, "#NAME?")
        sheet.write_formula("C3", "=VLOOKUP(A3,X:Y,2,0)", None, "#N/A")
    assert cells(read_table(tmp_path / "book.xlsx"))[1][-2:] == ["-nurses were rude", "#N/A"]


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ200000"] = "text", "x"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="spans more than"):
        read_table(tmp_path / "book.xlsx")


def test_json_lines_batches_share_columns_and_types(saved):
    records = [{"text": "a", "n": 1, "id": 1}] * BATCH_ROWS
    records.append({"text": "b", "n": 0.5, "id": "007", "topics": ["Food", "Staff"]})
    first, last = stream_table(saved("\n".join(map(json.dumps, records)), "comments.jsonl"))
    assert first.data.schema == last.data.schema
    assert first.data.slice(0, 1).to_pylist() == [{"text": "a", "n": 1, "id": "1", "topics": None}]
    assert last.data.to_pylist() == records[-1:]
    assert last.strings(3).to_pylist() == ["Food|Staff"]


def test_a_broken_json_line_is_named(saved):
    with pytest.raises(InputError, match="line 3: "):
        read_table(saved('{"text": "a"}\n\n{"text": "b\n', "comments.jsonl"))


def test_a_frame_keeps_every_row_and_gives_blanks_for_missing_values(cells):
    frame = pd.DataFrame(
        {
            "text": ["a", None, 3],
            "id": [11442956956.0, None, 2.5],
            "ward": pd.Categorical(["x", None, "y"]),
        }
    )
    assert cells(read_table(frame))[1:] == [["a", "11442956956", "x"], [""] * 3, ["3", "2.5", "y"]]


@pytest.mark.parametrize("rows", [0, 2])
def test_parquet_keeps_its_types(tmp_path, rows):
    pd.DataFrame({"text": ["a", "b"], "n": [1, 2]})[:rows].to_parquet(tmp_path / "a.parquet")
    table = read_table(tmp_path / "a.parquet")
    assert table.data["n"].type == pa.int64()
    assert table.strings(0).to_pylist() == ["a", "b"][:rows]


def test_plain_lines_are_comments_as_typed(saved, cells):
    path = saved(gzip.compress(b'"Kind, quick\r\n\r\ntext\tmore'), "lines.TXT.gz")
    assert cells(read_table(path)) == [["text"], ['"Kind, quick'], [""], ["text\tmore"]]


def test_excels_unicode_text_is_a_table(saved, cells):
    path = saved("text\tlabel\r\nKind\tpraise\r\n".encode("utf-16"), "comments.txt")
    assert cells(read_table(path)) == [["text", "label"], ["Kind", "praise"]]


def test_a_dash_reads_lines_from_standard_input(monkeypatch, cells):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("café\n\nb\n".encode())))
    assert cells(read_table("-")) == [["text"], ["café"], [""], ["b"]]


def test_a_folder_has_a_subfolder_for_each_label(saved, cells):
    saved("Rude\nporter\n", "corpus/complaint/1.txt")
    saved("café".encode("cp1252"), "corpus/praise/2.txt")
    saved(b"\0\0", "corpus/praise/.DS_Store")
    folder = saved("About this corpus", "corpus/README").parent
    assert cells(read_table(folder)) == [
        ["file", "text", "label"],
        ["complaint/1.txt", "Rude\nporter", "complaint"],
        ["praise/2.txt", "café", "praise"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"PAR1 cut short", "damaged"),
        (gzip.compress(b"text\na\n" * 50)[:-10], "damaged"),
    ],
)
def test_an_empty_or_damaged_file_is_named(saved, content, message):
    with pytest.raises(InputError, match=f"comments.csv.*{message}"):
        read_table(saved(content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no file .*absent\.csv"):
        read_table(tmp_path / "absent.csv")
