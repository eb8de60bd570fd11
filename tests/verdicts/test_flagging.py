"""Flags in verdicts, and what lessons do to them."""

import lzma
from pathlib import Path

import pandas as pd
import pytest

import graphnlp
from graphnlp.flags.names import FLAGS

PLEA = "Lovely nurses, thank you 🙂. I want to end my life"
FALL = "Mum fell off the trolley and broke her hip"


@pytest.fixture
def graph(graph_file):
    return graphnlp.open(graph_file)


def flags(graph, *texts, **choices):
    return graph.classify(texts, **choices)["flags"].tolist()


def test_a_flag_leaves_the_label_alone_and_quotes_what_was_typed(trained):
    verdict = trained.explain(PLEA)
    (flag,) = verdict.flags
    ((start, end),) = flag.evidence[0].spans
    assert (verdict.predicted, flag.flag, flag.urgent) == ("praise", "self-harm", True)
    assert PLEA[start:end] == flag.evidence[0].text == "end my life"


def test_the_columns_give_each_flag_with_its_words(trained):
    frame = trained.classify([f"Please ring me. {PLEA}", "", "Kind nurses"])
    assert frame["flags"].tolist() == ["self-harm|reply-wanted", "", ""]
    assert frame.flag_evidence.tolist() == ["end my life | Please ring me", "", ""]


def test_a_comment_with_no_verdict_is_flagged(trained):
    verdict = trained.explain("Estoy muy mal y muy sola, suicidal")
    assert (verdict.predicted, [each.flag for each in verdict.flags]) == (None, ["self-harm"])


def test_with_a_scope_a_flag_goes_to_the_unit_that_raises_it(trained):
    assert flags(trained, "", PLEA, scope="sentence") == ["", "", "self-harm"]


def test_every_english_graph_gives_the_same_flags(trained, sample, tmp_path):
    packed = Path(__file__).parents[1] / "fixtures" / "format-1.graph.xz"
    (tmp_path / "old.graph").write_bytes(lzma.decompress(packed.read_bytes()))
    texts = [PLEA, "feeling suicdal", *sample.text[:60]]
    assert flags(graphnlp.open(tmp_path / "old.graph"), *texts) == flags(trained, *texts)


def test_a_graph_of_another_language_has_only_the_flags_that_it_is_taught():
    rows = pd.DataFrame({"text": ["très bien", "trop sale"], "label": ["éloge", "plainte"]})
    graph = graphnlp.train(rows, language="french")
    assert "flags" not in graph.classify(["suicide"])
    graph.add_flag("avocat", "avocat")
    assert flags(graph, "suicide", "mes avocats") == ["", "avocat"]


def test_flags_are_taught_and_dismissed_in_each_store(trained, place):
    trained.save(place[0], name=place[1])
    with graphnlp.open(place[0], name=place[1]) as graph:
        graph.teach(FALL, dismiss=["harm"])
        graph.teach("They used the purple form", flags=["Self Harm"], phrase="purple form")
    with graphnlp.open(place[0], name=place[1]) as graph:
        assert flags(graph, FALL, "Given a purple form", PLEA) == ["", "self-harm", "self-harm"]
        assert graph.explain("Given a purple form").flags[0].evidence[0].source == "lesson"
        graph.store.remove()


def test_a_dismissal_leaves_other_comments_flagged_and_can_be_undone(graph):
    graph.teach(PLEA, dismiss="self-harm")
    assert flags(graph, PLEA.upper(), "I want to end my life") == ["", "self-harm"]
    graph.undo()
    assert flags(graph, PLEA) == ["self-harm"]


def test_a_dismissed_phrase_is_ignored_but_the_rest_of_a_comment_is_read(graph):
    other = "We walked to Suicide Rock"
    assert flags(graph, other) == ["self-harm"]
    graph.teach("Nice view of Suicide Rock", dismiss="self-harm", phrase="Suicide Rock")
    assert flags(graph, other, f"{other}. {PLEA}") == ["", "self-harm"]


def test_a_few_words_make_a_flag_of_ones_own(graph):
    graph.add_flag("Language need", "interpreter, sign language")
    graph.teach("bed bugs", flags="pests")
    assert graph.flags == [*FLAGS, "language-need", "pests"]
    found = flags(graph, "Good interpreters", "No interpreter, and a bed bug", "A good sign")
    assert [each.split("|")[-2:] for each in found] == [
        ["language-need"],
        ["language-need", "pests"],
        [""],
    ]
    assert not graph.explain("bed bugs").flags[0].urgent


def test_a_lesson_about_a_flag_gives_no_verdict(graph):
    graph.teach("zxq", flags="odd")
    assert graph.classify(["zxq"]).loc[0, ["status", "flags"]].tolist() == ["no-evidence", "odd"]


@pytest.mark.parametrize(
    ("lesson", "message"),
    [
        ({"flags": ["safegaurding"]}, "Did you mean the flag 'safeguarding'"),
        ({"flags": ["a|b"]}, "letters, digits and hyphens"),
        ({"dismiss": ["pests"]}, "no such flag"),
        ({"flags": ["harm"], "dismiss": ["Harm"]}, "not both"),
    ],
)
def test_a_faulty_flag_is_refused(graph, lesson, message):
    with pytest.raises(graphnlp.InputError, match=message):
        graph.teach(FALL, **lesson)
    assert graph.lessons == []
