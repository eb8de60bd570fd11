from graphnlp.extracting.phrases import matched_phrases


def test_every_matched_phrase_has_its_frequency_counts_and_parents(small):
    text = "😡 Cold FOOD, cold foods and zxqv"
    found = {match.phrase: match for match in matched_phrases(small, text)}
    assert list(found) == ["cold", "food", "cold food"]
    pair = found["cold food"]
    assert pair.frequency == 2
    assert [text[start:end] for start, end in pair.spans] == ["Cold FOOD", "cold foods"]
    assert pair.counts == {"complaint": 3, "idea": 0, "praise": 0}
    assert pair.parents == ["cold", "food"]


def test_no_phrase_crosses_a_sentence(small):
    assert {match.phrase for match in matched_phrases(small, "Cold. Food")} == {"cold", "food"}


def test_blank_unknown_and_lexicon_words_match_nothing(small):
    assert [matched_phrases(small, text) for text in ("", "zxq vrb", "superb")] == [[], [], []]
