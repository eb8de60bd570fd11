import re
from unittest.mock import patch

from hypothesis import example, given
from hypothesis import strategies as st

from graphnlp.text import cleaning

PARTS = st.sampled_from(["a", "n", "t", "s", "go", "www", "didn", "br", "7", *".,/;'"])


@given(st.lists(PARTS, min_size=1, max_size=7).map("".join))
@example("didn't")
@example("77")
def test_the_short_cut_for_a_clean_token_changes_nothing(piece):
    found = cleaning.words_in(piece)
    with patch.object(cleaning, "_CLEAN_TOKEN", re.compile("(?!)")):
        assert found == cleaning.words_in(piece)
