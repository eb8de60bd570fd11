import pytest

from graphnlp.errors import InputError
from graphnlp.tables.reading import read_table, with_options


def table(*rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


@pytest.mark.parametrize("name", ["export.xls", "export.html", "export.csv"])
def test_cells_are_read_as_a_browser_shows_them(saved, cells, name):
    page = """<!DOCTYPE html><html><head><style>td { color: red }</style></head><body><h1>March</h1>
        <TABLE><thead><tr><th>id<th>text<th>ward</thead>
        <tr><td>007<td>Seen in <b>A&amp;E</b>
            at once<br/>It wasn’t &lt;b&gt;ad<script>track()</script><td>&nbsp;
        <tr><td>8</td><td><p>Kind</p><p>Quick</p></td></tr></TABLE></body></html>"""
    assert cells(read_table(saved(page.encode("cp1252"), name))) == [
        ["id", "text", "ward"],
        ["007", "Seen in A&E at once\nIt wasn’t <b>ad", ""],
        ["8", "Kind\nQuick", ""],
    ]


def test_spanning_cells_keep_their_neighbours_in_place(saved, cells):
    page = """<table><tr><td colspan=4>March results
        <tr><th rowspan=2>ward<th rowspan=2>text<th colspan=2>Rating
        <tr><th>Food<th>Staff
        <tr><td rowspan="2">Elm<td>Kind<td>4<td>5
        <tr><td colspan=2>Slow<td>1</table>"""
    found = read_table(saved(page, "export.xls"))
    assert cells(found) == [
        ["ward", "text", "Rating - Food", "Rating - Staff"],
        ["Elm", "Kind", "4", "5"],
        ["Elm", "Slow", "", "1"],
    ]
    assert found.rows.tolist() == [4, 5]


def test_titles_and_frames_are_not_tables_to_choose_from(saved, cells):
    page = table(["March"]) + table([table(["Comment", "ward"], ["Kind", "Elm"])])
    assert cells(read_table(saved(page, "export.xls"))) == [["Comment", "ward"], ["Kind", "Elm"]]


def test_a_table_after_the_end_of_the_page_is_read(saved, cells):
    page = f"<html>{table(['March'])}</HTML><html>{table(['text'], ['Kind'])}</html>"
    assert cells(read_table(saved(page, "export.xls"))) == [["text"], ["Kind"]]


def test_several_tables_need_choosing(saved, cells):
    path = saved(table(["text"], ["Kind"]) + table(["text"], ["Slow"]), "export.html")
    with pytest.raises(InputError, match="--sheet one of '1', '2'"):
        read_table(path)
    assert cells(read_table(with_options(path, sheet="2")))[1] == ["Slow"]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<html><body>Your session has expired</body></html>", "no table"),
        ('<?xml version="1.0"?><Workbook><Table><Row><Cell>a</Cell></Row></Table>', "no table"),
        ("<table><tr><td>text<tr><td>Kind<tr><td>Slo", "cut short"),
        ("<table><tr><td>text<tr><td>Kind<tr><td cla", "cut short"),
    ],
)
def test_a_page_without_a_whole_table_is_refused(saved, page, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(page, "export.xls"))


def test_markup_in_a_comment_is_not_a_web_page(saved, cells):
    assert cells(read_table(saved("<div>Kind</div>\n", "lines.txt")))[1] == ["<div>Kind</div>"]
