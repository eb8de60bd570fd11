import zipfile

import openpyxl
import pytest

from graphnlp.tables.reading import read_table


@pytest.fixture
def merged(tmp_path, cells):
    def read(rows, *ranges):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for each in ranges:
            book.active.merge_cells(each)
        book.save(tmp_path / "book.xlsx")
        return cells(read_table(tmp_path / "book.xlsx"))

    return read


def test_a_merged_cell_belongs_to_every_row_beside_it(merged):
    rows = [["March results"], ["ward", "text"], ["Elm", "a"], [None, "b"], [None, "c"]]
    assert merged(rows, "A1:B1", "A3:A4") == [rows[1], ["Elm", "a"], ["Elm", "b"], ["", "c"]]


def test_cells_merged_for_room_do_not_repeat_a_comment(merged):
    rows = [["ward", "text", "more"], ["Elm", "Kind"], [], ["Oak", "Slow"]]
    assert merged(rows, "A2:A3", "B2:C3")[1:] == [["Elm", "Kind", ""], ["Oak", "Slow", ""]]


@pytest.mark.parametrize("down", [[], ["A1:A2", "B1:B2"]])
def test_a_merged_heading_names_the_columns_under_it(merged, down):
    rows = [["id", "Comment", "Rating"], [None, None, "Food", "Staff"], [1, "Kind", 4, 5]]
    assert merged(rows, "C1:D1", *down) == [
        ["id", "Comment", "Rating - Food", "Rating - Staff"],
        ["1", "Kind", "4", "5"],
    ]


def test_a_wide_heading_does_not_take_the_first_row(merged):
    rows = [["id", "text"], [1, "Kind"], [2, "Slow"]]
    assert [row[:2] for row in merged(rows, "B1:C1")[1:]] == [["1", "Kind"], ["2", "Slow"]]


def test_an_opendocument_sheet_is_read_though_its_merges_are_unknown(tmp_path, cells):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(t)}</table:table-row>" for t in ("text", "Kind"))
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="March">{rows}</table:table>')
    assert cells(read_table(tmp_path / "book.ods")) == [["text"], ["Kind"]]
