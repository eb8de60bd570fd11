from hypothesis import given
from hypothesis import strategies as st

from graphnlp.text import cleaning

PARTS = st.sampled_from(["a", "n", "t", "s", "go", "www", "didn", "br", *".,/;'"])


@given(st.lists(PARTS, min_size=1, max_size=7).map("".join))
def test_the_short_cut_for_everyday_pieces_changes_nothing(piece):
    assert cleaning.words_in(piece) == cleaning._words_in_any(piece)
