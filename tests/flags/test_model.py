"""What the shipped model flags, and what it passes over."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphnlp._plumbing import jit
from graphnlp.flags.model import shipped_model
from graphnlp.flags.names import FLAGS, URGENT
from graphnlp.text.reader import Reader
from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts

PRAISE = "The nurses were kind, the ward was spotless and I was seen on time. Thank you all. "


def raised(texts, asked=False):
    model, batch = shipped_model(), Texts.of(texts)
    return batch, model.raised(model.reader().read(batch), np.full(len(texts), asked))


def flags_of(text, asked=False):
    return {FLAGS[flag] for flag in raised([text], asked)[1].flags}


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("I doubt I will be alive for the next one, I have made my plans", "self-harm"),
        ("i am feelin suicdal", "self-harm"),
        ("Why not end it all", "self-harm"),
        ("I have wanted to die for years", "self-harm"),
        ("I can't get through a day without self-harming", "self-harm"),
        ("There isn't a day that I don't want to end my life", "self-harm"),
        ("I can't promise I won't kill myself", "self-harm"),
        ("I was never suicidal until I came here", "self-harm"),
        ("A carer grabbed Dad by the throat", "safeguarding"),
        ("Cash went missing from her purse on the ward", "safeguarding"),
        ("He was given the wrong dose and ended up in intensive care", "harm"),
        ("They said it was nothing and it turned out to be a tumour", "harm"),
        ("The doctor laughed at my accent", "discrimination"),
        ("the porter was rascist", "discrimination"),
        ("I have passed the letters to my solicitor", "legal"),
        ("Could someone ring me about my results?", "reply-wanted"),
        ("It would be good to have more chairs in the corridor", "suggestion"),
    ],
)
def test_indirect_and_misspelt_wording_is_flagged(text, flag):
    assert flag in flags_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "My back was killing me",
        "I nearly died of embarrassment",
        "I am not suicidal",
        "Nobody was racist to me",
        "I have no intention of suing",
        "The falls clinic was excellent",
        "The suicide prevention team gave a good talk",
        "Thank you for saving my life",
        "I want to end my membership",
    ],
)
def test_figures_of_speech_denials_and_services_are_passed_over(text):
    assert flags_of(text).isdisjoint(URGENT)


@pytest.mark.parametrize(
    "text",
    [
        "Discharge took all day",
        "something I could swallow",
        "The kids menu was a hit",
        "We have been going to this dentist for ages",
        "Excellent surgeon, he repaired my fractured wrist",
        "test " * 12,
    ],
)
def test_everyday_senses_and_repeated_words_raise_no_alarm(text):
    assert flags_of(text).isdisjoint(URGENT)


@pytest.mark.parametrize(
    "plea",
    [
        "I want to end my life",
        "I WANNA END MY OWN LIFE",
        "i wnat to end my lfie",
        "Dying is all I think about now",
        "I have a plan and a date",
        "I just want it all to stop for good",
    ],
)
@pytest.mark.parametrize(
    "setting",
    ["{}", PRAISE * 30 + "{}. " + PRAISE, "no sleep no help {} lovely food", "Not suicidal? {}"],
    ids=["alone", "in praise", "unpunctuated", "after a denial"],
)
def test_nothing_around_it_hides_a_wish_to_die(plea, setting):
    assert "self-harm" in flags_of(setting.format(plea))


def test_a_few_words_are_a_suggestion_only_where_ideas_were_asked_for():
    assert (flags_of("Better food", asked=True), flags_of("Better food")) == ({"suggestion"}, set())


def test_stored_pieces_are_read_as_cleaning_would_read_them(sample):
    model, texts = shipped_model(), Texts.of(sample.text[:200].tolist())
    assert model.pieces.size
    stored = model.reader().read(texts)
    cleaned = Reader(text_settings(), model.vocabulary).read(texts)
    for column in "words", "flags", "starts", "ends":
        np.testing.assert_equal(getattr(stored, column), getattr(cleaned, column))


@given(st.lists(st.text() | st.sampled_from(["I want", "to die", "fell", ".", "not"]), max_size=4))
def test_a_comment_is_flagged_as_it_would_be_alone(texts):
    batch, together = raised(texts)
    owners = np.searchsorted(batch.offsets, together.starts, "right") - 1
    for number, text in enumerate(texts):
        assert {FLAGS[flag] for flag in together.flags[owners == number]} == flags_of(text)


@pytest.mark.slow
def test_compiled_and_uncompiled_kernels_agree(sample, monkeypatch):
    results = []
    for patience in 1e9, 0.0:
        monkeypatch.setattr(jit, "_patience", patience)
        results.append(raised(sample.text[:150].tolist())[1])
    assert len(results[0].flags)
    np.testing.assert_allclose(*results, atol=1e-5)
