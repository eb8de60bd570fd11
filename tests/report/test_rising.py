import pandas as pd
import pytest

from graphnlp.report.masking import Masker
from graphnlp.report.rising import rising_phrases


@pytest.fixture
def rising(trained):
    def find(now, before):
        texts = pd.Series([*now, *before])
        return rising_phrases(
            texts[: len(now)], texts[len(now) :], trained.header.settings, Masker(), least=10
        )

    return find


def test_a_new_phrase_is_found_once_with_its_comments(rising, sample):
    texts = sample["text"].sample(frac=1, random_state=0).tolist()
    now = [f"{text} Broken escalator." for text in texts[:14]] + texts[14:100]
    [rise] = rising(now, texts[100:])
    assert (rise.phrase, rise.now, rise.before) == ("broken escalator", list(range(14)), [])


def test_nothing_rises_between_random_halves(rising, sample):
    shuffles = (sample["text"].sample(frac=1, random_state=seed).tolist() for seed in range(10))
    assert sum(bool(rising(texts[:200], texts[200:])) for texts in shuffles) <= 1


def test_longer_comments_are_not_a_rise(rising, sample):
    texts = sample["text"].sample(frac=1, random_state=0).tolist()
    assert rising([" ".join(texts[i : i + 5]) for i in range(0, 300, 5)], texts[300:]) == []


def test_rare_phrases_and_names_never_rise(rising, sample):
    texts = sample["text"].tolist()
    rises = rising(
        ["Escalator"] * 9 + ["Zorblatt", "Dr Quill", "nurse grace", "07700 900123"] * 20, texts
    )
    assert {rise.phrase for rise in rises} <= {"dr", "nurse"}
