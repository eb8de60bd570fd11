from dataclasses import astuple

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from graphnlp._plumbing import jit
from graphnlp.errors import InputError
from graphnlp.tables.columns import LONGEST_COMMENT
from graphnlp.text.cleaning import words_in
from graphnlp.text.reader import Reader
from graphnlp.text.scanning import run_together, scan_finely
from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import CONCEDED, MARK, NEGATED
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import Vocabulary

AWKWARD = [
    *("wasn't", "can’t", "A&E", "Dr.", "e.g.", "9hrs", "3.5", "front", "desk", "but", "not"),
    *("<b>", "&amp;", "&#39;", "&#0;", "www.a.b"),
    *" .,!?-'`&;:/@<>()\0\n\u00a0\u00ad\u200b\u200d\u0301\ufe0f\ud800\udfffİßﬁ½…。护❤😡🏽a1",
]
typed_texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=20).map("".join)


def new_reader(**options):
    return Reader(text_settings(**options), Vocabulary())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kind, QUICK nurses", "kind , quick nurses"),
        ("wasn't wasn’t wasnt wasn`t", "was not was not was not was not"),
        ("Noone, dosen't, wasnâ€™t, didn t", "no one , does not , was not , did not"),
        ("It isnÃ¢â‚¬â„¢t", "it is not"),
        ("Good:(£5) #value", "good : 5 value"),
        ("I can't; they'll cope", "i can not ; they will cope"),
        ("lovely.Toilets", "lovely . toilets"),
        ("Really?! Yes...", "really ? . yes"),
        ("Dr. Rao, e.g. today", "doctor rao , eg today"),
        ("well-run - mostly", "well run , mostly"),
        ("9hrs, 3.5 days, 10/10", "9 hours , 3.5 days , 10/10"),
        ("2½ hours", "2 1/2 hours"),
        ("<p>Clean</p> &amp; calm", "clean and calm"),
        ("see https://example.org/a or a@example.org", "see or"),
        ("park😡😡 ❤️ 👍🏽", "park 😡 😡 ❤ 👍"),
        (":) Food:-( tea :((( ;-) bed;). Café :(", "🙂 food 🙁 tea 🙁 🙂 bed 🙂 . café 🙁"),
        ("Faults:(1) noise (at night.) (café)", "faults : 1 noise at night . café"),
        ("cafe\u0301 ｃａｆé", "café café"),
        ("Fine.<br /><br />Cold", "fine . cold"),
        ("interchangeably interchangeable", "interchangeably interchangeable"),
        ("no\0way", "no way"),
        ("not\ud800 good", "not good"),
        ("Врачи ХОРОШИЕ", "врачи хорошие"),
        ("护士好。谢", "护 士 好 . 谢"),
        ("डॉक्टर अच्छे", "डॉक्टर अच्छे"),
    ],
)
def test_text_is_cut_into_plain_words_and_marks(read, text, expected):
    assert read(text) == expected


def test_roots_are_stems_unless_switched_off(read):
    assert read("nurses waited", roots_of=True) == "nurs wait"
    assert read("nurses waited", roots_of=True, roots="none") == "nurses waited"


def test_another_language_has_its_own_stems_and_no_english_steps(read):
    assert read("infirmières", roots_of=True, language="french") == "infirmi"
    assert read("l'appt dont", language="french") == "l appt dont"
    assert not (new_reader(language="french").read(Texts.of(["not bon"])).flags & NEGATED).any()


@pytest.mark.parametrize(
    "options", [{"language": "klingon"}, {"roots": "twig"}, {"language": "french", "wordnet": True}]
)
def test_impossible_settings_are_refused(options):
    with pytest.raises(InputError):
        text_settings(**options)


@pytest.mark.parametrize(
    ("flag", "text", "expected"),
    [
        (NEGATED, "No long delays, friendly nurses", ["long", "delays"]),
        (NEGATED, "not hot but tasty", ["hot"]),
        (CONCEDED, "Fine. Kind nurses but cold food", ["Kind", "nurses"]),
    ],
)
def test_negation_and_concession_end_with_their_clause(flag, text, expected):
    tokens = new_reader().read(Texts.of([text]))
    assert [tokens.typed(i, i) for i in tokens.are(flag).nonzero()[0]] == expected


def test_a_comment_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000,000 bytes"):
        new_reader().read(Texts.of(["a" * (LONGEST_COMMENT + 1)]))


@given(st.lists(typed_texts, max_size=4))
@example(["\ud800", "", "\0"])
def test_offsets_always_slice_the_typed_text(texts):
    tokens = new_reader(synonyms={"front desk": "reception"}).read(Texts.of(texts))
    for number, text in enumerate(texts):
        shown = "".join("\ufffd" if "\ud800" <= c <= "\udfff" else c for c in text)
        spans = []
        for i in range(tokens.offsets[number], tokens.offsets[number + 1]):
            spans.append(span := tokens.span(number, i, i))
            assert shown[slice(*span)] == tokens.typed(i, i)
            assert tokens.typed(i, i) or tokens.flags[i] & MARK
        assert spans == sorted(spans)


@given(st.lists(typed_texts, max_size=4))
def test_a_text_reads_the_same_alone_and_among_others(read, texts):
    reader = new_reader()
    together = [" ".join(reader.words[word] for word in words) for words in reader.phrases(texts)]
    assert together == [read(text, roots_of=True) for text in texts]


@given(st.lists(st.sampled_from(["ward", ", ", ". ", ":)", ";-(", *"Bé7 -😡(\n"])))
def test_scanning_finds_the_words_that_cleaning_the_whole_text_does(read, parts):
    text = "".join(parts)
    expected = [word for word, _, _ in words_in(text) if word not in ",.:;"]
    assert [w for w in read(text, language="none").split() if w not in ",.:;"] == expected


def test_compiled_and_uncompiled_kernels_agree(sample, monkeypatch):
    texts = Texts.of([*sample.text[:150], "".join(AWKWARD), " ".join(AWKWARD), ""])

    def everything(patience):
        monkeypatch.setattr(jit, "_patience", patience)
        tokens = new_reader().read(texts)
        units = Units.of(tokens, "phrase")
        joined = texts.replacing({1: "changed"})
        arrays = *astuple(tokens)[1:-1], *astuple(units)[1:], units.fingerprints(tokens, 4)
        return [array.tolist() for array in arrays], list(joined)

    assert everything(float("inf")) == everything(0.0)


RUN_TOGETHER = st.sampled_from(["a", "n", "t", "s", "go", "www", "didn", "dr", "http", *".,/;:!?'"])


@settings(max_examples=400)
@given(st.lists(RUN_TOGETHER, min_size=1, max_size=7).map("".join))
@example("good.the")
@example("'dr.go,didn't'!")
def test_words_that_are_run_together_are_cut_as_cleaning_cuts_them(piece):
    def spans(pieces):
        return list(zip(pieces.starts.tolist(), pieces.ends.tolist(), strict=True))

    assume(run_together([piece.encode()])[0])
    assert spans(scan_finely(Texts.of([piece]))) == [tuple(at) for _, *at in words_in(piece)]


def test_words_that_are_run_together_keep_their_places():
    tokens = new_reader().read(Texts.of(["Fine", "so Kind,didn't/Wait"]))
    typed = [tokens.typed(i, i) for i in range(tokens.offsets[1] + 1, len(tokens) - 1)]
    assert typed == ["so", "Kind", ",", "didn't", "didn't", "Wait"]
