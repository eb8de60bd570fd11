import pytest

from graphnlp.errors import InputError
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import texts_of
from graphnlp.tables.headings import find_column
from graphnlp.tables.reading import read_table


@pytest.mark.parametrize("name", ["FFT answer", "fft_answer", " FFTANSWER ", "column 2"])
def test_a_column_is_found_in_any_case_or_spacing(saved, name):
    table = read_table(saved('id,"FFT\xa0\nanswer "\n1,Kind\n'))
    assert find_column(table, name, flag="--text") == 1


def test_a_repeated_heading_is_chosen_by_number(saved):
    table = read_table(saved("Why?,id,Why?\na,1,b\n"))
    with pytest.raises(InputError, match="--text 'column 1' or 'column 3'"):
        find_column(table, "why?", flag="--text")
    assert find_column(table, "Why? (column 3)", flag="--text") == 2


def test_an_unclear_text_column_lists_those_that_hold_sentences(saved):
    table = read_table(saved("id,Good,Bad\n1,Kind nurses,The long wait for a bed\n"))
    with pytest.raises(InputError, match=r"give --text one of 'Bad', 'Good'\.$"):
        texts_of(table, Columns())


@pytest.mark.parametrize(
    "content",
    [
        "Rude Zorblatt,complaint\nCold tea,complaint\n",
        "17,Rude Zorblatt\n18,Cold tea\n",
        "Nurse Zorblatt was rude all night,complaint\nNice tea,praise\n",
        "Why was I left with Zorblatt?,complaint\nNice tea,praise\n",
        "Rude Zorblatt\nCold tea\n",
    ],
)
def test_a_comment_taken_for_a_heading_is_neither_quoted_nor_lost(saved, content):
    with pytest.raises(InputError, match="--text") as error:
        texts_of(read_table(saved(content)), Columns())
    assert "Zorblatt" not in str(error.value)
