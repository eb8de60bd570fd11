from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from graphnlp.text.spelling import Speller


def substitutions(verdict):
    return {typed: read for e in verdict.evidence for typed, read in e.substitutions.items()}


@pytest.mark.parametrize(
    ("typo", "word"), [("recepshunist", "receptionist"), ("APPOINTMNET", "appointment")]
)
def test_a_misspelling_is_read_as_a_word_of_the_graph(trained, typo, word):
    verdict = trained.explain(f"Rude {typo}")
    assert verdict.probabilities == trained.explain(f"Rude {word}").probabilities
    assert substitutions(verdict) == {typo: word}


@pytest.mark.parametrize(
    ("text", "near"),
    [
        ("word", "ward"),
        ("words", "wards"),
        ("never", "nerve"),
        ("none", "nine"),
        ("without", "withouts"),
        ("12345", "12346"),
        ("ward7", "wards"),
        ("nine", "nice"),
        ("five", "fine"),
    ],
)
def test_known_words_negators_and_numbers_are_never_changed(read, text, near):
    assert read(text, known=[near, "word"]) == text


@pytest.mark.parametrize(
    ("text", "near"),
    [("stent", "sent"), ("gout", "got"), ("constipation", "consultation"), ("shari", "share")],
)
def test_an_english_word_or_name_that_the_graph_lacks_is_no_misspelling(read, text, near):
    assert read(text, known=[near]) == text
    assert read(text, known=[near], language="none") == near


def test_no_guess_turns_a_sentence_round(read):
    known = ["none", "not", "never", "nothing", "helpful"]
    assert read("nose nott neve uhelpful nothign", known=known) == "nose nott neve uhelpful nothing"


@pytest.mark.parametrize("typed", ["ehlpful", "elpful", "jelpful"])
def test_a_slip_in_the_first_letter_is_mended(read, typed):
    assert read(typed, known=["helpful"]) == "helpful"


def test_the_nearest_word_wins_and_then_the_most_frequent(read):
    assert read("docters", known=["dockers", "doctors"]) == "dockers"
    assert read("helpfull", known=["helpless", "helpfuls", "hopeful"], roots="none") == "helpfuls"


def test_short_and_distant_words_are_left_alone(read):
    assert read("bad wxrz", known=["bed", "ward"]) == "bad wxrz"


def test_spelling_can_be_switched_off(read):
    assert read("docter", known=["doctor"]) == "doctor"
    assert read("docter", known=["doctor"], spelling=False) == "docter"


@pytest.mark.parametrize("text", ["The food wasn't hot", "I wasn't", "wasn't kind at all"])
def test_a_contraction_is_shown_whole_wherever_a_match_cuts_it(trained, text):
    shown = [e.substitutions for e in trained.explain(text).evidence if e.substitutions]
    assert shown
    assert all(each == {"wasn't": "was not"} for each in shown)


def test_case_apostrophes_and_invisible_characters_are_no_substitutions(trained):
    assert substitutions(trained.explain("The NURSE’S fri\u00adendly smile ❤️")) == {}


@given(*[st.lists(st.text("abcé", min_size=1, max_size=12), max_size=30, unique=True)] * 2)
def test_the_shortlist_misses_no_word_that_measuring_them_all_finds(known, unseen):
    expected = {}
    for word in unseen:
        allowed = 1 if len(word) < 8 else 2 if len(word) < 11 else 3
        near = [k for k in known if k[0] == word[0] and OSA.distance(word, k) <= allowed]
        if near and len(word) >= 4:
            expected[word] = min(near, key=partial(OSA.distance, word))
    found = Speller(known).corrections(unseen)
    assert expected.items() <= found.items()
    assert all(OSA.distance(word, found[word]) <= 1 for word in found.keys() - expected.keys())
