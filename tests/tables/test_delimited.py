import csv
import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphnlp.errors import InputError
from graphnlp.tables.headings import matching
from graphnlp.tables.reading import read_table, stream_table

ROWS = [
    ["id", "body", "label"],
    ["007", "The café wasn’t open, sadly", "complaint"],
    ["8", 'She said "hello"; kind', "praise"],
    ["9", "NA", "None"],
    ["10", "Two\nlines", "null"],
]


def written(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_separator_line_end_and_encoding_reads_the_same(
    saved, cells, separator, line_end, encoding
):
    text = written(delimiter=separator, lineterminator=line_end, quoting=csv.QUOTE_ALL)
    assert cells(read_table(saved(text.encode(encoding)))) == ROWS


@pytest.mark.parametrize(
    ("above", "first_row"),
    [
        ("", 2),
        (",,\n", 3),
        ("\n\n", 4),
        ("sep=,\n", 3),
        ("March results\n\n", 4),
        ("March results,,\n,,\n", 4),
        ("Exported,2026-03-01,\nBy:,Ward 4,\n,,\n", 5),
    ],
)
def test_rows_above_the_header_are_skipped_but_counted(saved, cells, above, first_row):
    table = read_table(saved(above + written()))
    assert cells(table) == ROWS
    assert table.rows.tolist() == list(range(first_row, first_row + 4))


def test_a_title_with_a_comma_does_not_decide_the_separator(saved, cells):
    assert cells(read_table(saved("Results, March\n\n" + written(delimiter=";")))) == ROWS


def test_blank_rows_are_dropped_and_later_rows_keep_their_numbers(saved):
    table = read_table(saved("text,label\na,x\n\n,\n  \nb,y\n,\n"))
    assert table.strings(0).to_pylist() == ["a", "b"]
    assert table.rows.tolist() == [2, 6]


def test_a_survey_tools_second_header_names_the_unnamed_columns(saved, cells):
    path = saved(
        "Respondent ID,Which wards?,,,Anything else?\n"
        ",East,West,North,Open-Ended Response\n"
        "101,East,,,Kind staff\n"
    )
    wards = [f"Which wards? - {ward}" for ward in ("East", "West", "North")]
    assert cells(read_table(path)) == [
        ["Respondent ID", *wards, "Anything else?"],
        ["101", "East", "", "", "Kind staff"],
    ]


def test_three_header_rows_from_qualtrics_are_one_header(saved, cells):
    ids = ['{"ImportId":"_recordId"}', '{"ImportId":"QID1_TEXT"}']
    rows = [["ResponseId", "Q1"], ["Response ID", "What was good?"], ids, ["R_1", "The tea"]]
    assert cells(read_table(saved(written(rows)))) == [rows[0], rows[3]]


def test_an_older_qualtrics_export_is_headed_by_its_wording(saved, cells):
    rows = [["V1", "Q1", "Q2"], ["ResponseID", "", "What was good?"], ["R_1", "Elm", "The tea"]]
    table = read_table(saved(written(rows)))
    assert cells(table) == [["ResponseID", "Q1", "What was good?"], rows[2]]
    assert (matching(table, "q2"), table.rows.tolist()) == ([2], [3])


@pytest.mark.parametrize("third", [[], [["{'ImportId': 'startDate'}", "{'ImportId': 'QID1'}"]]])
def test_a_qualtrics_question_is_found_by_its_wording(saved, cells, third):
    rows = [["StartDate", "Q1"], ["Start Date", "What was good?"], *third, ["1/2/26", "The tea"]]
    table = read_table(saved(written(rows)))
    assert cells(table) == [rows[0], rows[-1]]
    assert matching(table, "what was good?") == [1]


def test_a_first_respondent_who_asks_something_is_not_a_header(saved, cells):
    rows = [["Q1", "Q2"], ["Elm", "Why so slow?"], ["Oak", "Kind"]]
    assert cells(read_table(saved(written(rows)))) == rows


def test_a_row_of_units_is_header_but_a_row_of_missing_ratings_is_data(saved):
    data = "a,1,2,3\nb,3,4,5\nc,5,1,2\n"
    assert len(read_table(saved("text,x,y,z\n,(1-5),(1-5),(1-5)\n" + data)).rows) == 3
    assert len(read_table(saved("text,x,y,z\nFine,NA,NA,NA\n" + data)).rows) == 4


def test_blank_and_repeated_headings_are_kept(saved, cells):
    rows = [["", "Why?", "Why?"], ["1", "", ""], ["2", "a,b", "c"]]
    assert cells(read_table(saved(written(rows, delimiter=";")))) == rows


def test_an_unnamed_index_column_does_not_make_the_header_a_title(saved, cells):
    assert cells(read_table(saved(",body\n0,Kind\n"))) == [["", "body"], ["0", "Kind"]]


def test_a_space_after_each_separator_is_not_part_of_the_cell(saved, cells):
    path = saved('label, body\npraise, "Kind, quick"\n')
    assert cells(read_table(path)) == [["label", "body"], ["praise", "Kind, quick"]]


@pytest.mark.parametrize("heading", ["text", "comment", "What was good, and why?"])
def test_one_column_keeps_its_commas_and_blank_comments(saved, cells, heading):
    comments = ["Kind, quick", "", "Slow", "Clean; warm", "Tea, toast", "Cold"]
    path = saved("\n".join([heading, *comments]) + "\n\n\n")
    assert cells(read_table(path)) == [[heading], *([comment] for comment in comments)]


def test_one_column_with_a_comma_in_every_comment_is_one_column(saved, cells):
    path = saved("comment\nKind, quick\nSlow, rude\nTea, toast\n")
    assert cells(read_table(path)) == [["comment"], ["Kind, quick"], ["Slow, rude"], ["Tea, toast"]]


def test_one_column_may_have_a_title(saved, cells):
    assert cells(read_table(saved("March results\n\nComment\nKind\n"))) == [["Comment"], ["Kind"]]


def test_short_rows_are_padded_and_empty_extra_cells_dropped(saved, cells):
    path = saved("text,label,ward\na,x\nb,y,4,,\n")
    assert cells(read_table(path))[1:] == [["a", "x", ""], ["b", "y", "4"]]


@pytest.mark.parametrize("heading", ["text", "body"])
def test_a_row_with_too_many_cells_is_refused_by_number(saved, heading):
    with pytest.raises(InputError, match="row 3: 4 cells under 2 headings"):
        read_table(saved(f"{heading},label\na,x\nGood, but slow, sadly,y\n"))


@pytest.mark.parametrize("later", ["b,y\n", '"b",y\nc,z\n', 'b,y\n"c, d",z\n'])
def test_an_unclosed_quote_is_refused_by_row(saved, later):
    with pytest.raises(InputError, match=r"row 3: .* not closed") as error:
        read_table(saved('text,label\na,x\n"secret,x\n' + later))
    assert "secret" not in str(error.value)


def test_quotes_typed_inside_a_cell_are_kept(saved):
    path = saved('text,label\n"Great" care,x\nA 6" scar,y\n"She said "no" to it, twice",z\n')
    expected = ['"Great" care', 'A 6" scar', 'She said "no" to it, twice']
    assert read_table(path).strings(0).to_pylist() == expected


@pytest.mark.parametrize("last", ["end,x\n", "end\n", "caf\xe9,x\n"])
@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, 1)])
def test_a_long_file_streams_every_row_once_whatever_its_last_row_is(saved, last, pack):
    texts = [f"comment\n{number:040}" for number in range(50_000)]
    content = "text,label\n" + "".join(f'"{text}",x\n' for text in texts) + last
    batches = list(stream_table(saved(pack(content.encode("cp1252")))))
    assert len(batches) > 1
    read = [text for batch in batches for text in batch.strings(0).to_pylist()]
    assert read == [*texts, last.strip().split(",")[0]]
    assert [row for batch in batches for row in batch.rows] == list(range(2, 50_003))


@pytest.mark.parametrize("content", ["text,label", "text,label\n", "text,label\n,\n"])
def test_a_header_alone_is_an_empty_table(saved, cells, content):
    assert cells(read_table(saved(content))) == [["text", "label"]]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    texts=st.lists(st.text('ab é,;|\t"\r\n'), max_size=8),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
)
def test_both_readers_return_what_the_csv_module_wrote(saved, cells, texts, separator, encoding):
    rows = [["id", "text"], *([str(number), text] for number, text in enumerate(texts))]
    content = written(rows, delimiter=separator, lineterminator="\r\n")
    assert cells(read_table(saved(content.encode(encoding)))) == rows
