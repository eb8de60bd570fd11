import csv
import io

import pytest

from graphnlp.errors import InputError
from graphnlp.tables.reading import read_table


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ('text,label\nFine,good\n"Secret,bad\nKind,good\nA scar of 3",bad\n', "3 to 5"),
        ('text,label\n"Secret,bad\nA scar of 3",bad\nKind,good\n', "2 to 3"),
        ('text,ward\n"Secret,Elm\nKind,Oak\n\nA scar of 3",Ash\n', "2 to 5"),
        ('text,label\nFine,\n"Secret,\nLong wait,\nRude,bad\nA scar of 3",\n', "3 to 6"),
        ('id,text\n1,Kind\n2,"Secret\n3,A scar of 3"\n', "3 to 4"),
        ('date,text,more\n1/2/26,"Secret,\n13/2/26,Fine,A scar of 3"\n4/3/26,Kind,\n', "2 to 3"),
    ],
)
def test_rows_swallowed_by_two_quotes_are_named(saved, content, rows, separator, line_end):
    with pytest.raises(InputError, match=f"rows {rows}: a quote") as error:
        read_table(saved(content.replace(",", separator).replace("\n", line_end)))
    assert "Secret" not in str(error.value)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "comment",
    [
        "Kind nurses, cold food\nLong wait, no tea\nThanks",
        "Dear team,\n\nThank you all,\nSam",
        "Kind nurses,cold food\nYours sincerely,\nSam",
        "Food,parking\nboth poor",
        "Two things:\n1, the food\n2, the noise",
        "Quoted $10,500\nElsewhere $12,200\nPaid $11,000\nToo much",
        "Tea,toast,jam\nSoup,bread\nall cold",
    ],
)
def test_a_comment_of_several_lines_is_read(saved, cells, comment, order):
    rows = [row[::order] for row in (["text", "id"], [comment, "1"], ["Kind", "2"])]
    csv.writer(text := io.StringIO()).writerows(rows)
    assert cells(read_table(saved(text.getvalue()))) == rows
