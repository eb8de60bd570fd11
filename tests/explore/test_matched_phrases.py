def test_every_matched_phrase_has_its_frequency_counts_and_parents(tiny):
    text = "😡 Cold FOOD, cold foods and zxqv"
    found = {match.phrase: match for match in tiny.phrases(text)}
    assert list(found) == ["cold", "food", "cold food"]
    pair = found["cold food"]
    assert pair.frequency == 2
    assert [text[start:end] for start, end in pair.spans] == ["Cold FOOD", "cold foods"]
    assert pair.counts == {"complaint": 3, "idea": 0, "praise": 0}
    assert pair.parents == ["cold", "food"]


def test_no_phrase_crosses_a_sentence(tiny):
    assert {match.phrase for match in tiny.phrases("Cold. Food")} == {"cold", "food"}


def test_blank_unknown_and_lexicon_words_match_nothing(tiny):
    assert [tiny.phrases(text) for text in ("", "zxq vrb", "superb")] == [[], [], []]
