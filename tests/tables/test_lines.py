import pytest

from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.reading import read_table


@pytest.mark.parametrize("name", ["comments.txt", "comments.train", "comments"])
@pytest.mark.parametrize("form", ["__label__{1} {0}", "__label__{1}\t{0}", "{0} __label__{1}"])
def test_fasttext_lines_have_a_text_and_a_label(saved, cells, name, form):
    rows = [['"Slow, and cold', "complaint"], ["Kind porter", "praise"]]
    path = saved("".join(form.format(*row) + "\r\n" for row in rows), name)
    assert cells(read_table(path)) == [["text", "label"], *rows]


def test_several_fasttext_labels_on_a_line_are_topics(saved, cells):
    path = saved("__label__food Cold\n\nFine\n__label__food __label__staff Late tea\n", "a.txt")
    table = read_table(path)
    assert cells(table) == [
        ["text", "topics"],
        ["Cold", "food"],
        ["Fine", ""],
        ["Late tea", "food|staff"],
    ]
    assert table.rows.tolist() == [1, 3, 4]
    assert read_corpus([path], Columns()).columns.topics == ("topics",)
