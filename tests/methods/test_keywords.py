import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import InputError


def test_the_lexicon_ignores_context(trained):
    texts = ["You are killing it", "Wonderful", "Not wonderful"]
    assert trained.predict(texts, method="keywords") == ["complaint", "praise", "praise"]


def test_the_negative_label_is_found_from_the_counts(sample):
    graph = graphnlp.train(sample.replace({"label": {"complaint": "z", "praise": "a"}}))
    assert graph.predict(["Awful", "Wonderful"], method="keywords") == ["z", "a"]


def test_the_lexicon_refuses_labels_that_are_not_sentiments(sample):
    graph = graphnlp.train(sample.assign(label=["odd", "even"] * (len(sample) // 2)))
    with pytest.raises(InputError, match="Give --keywords"):
        graph.predict(["Awful"], method="keywords")


def test_a_keyword_that_the_graph_lacks_is_evidence(ward):
    verdict = ward.explain("Zorblatt!", method="keywords", keywords={"Complaint": "zorblatt"})
    (evidence,) = verdict.evidence
    assert (verdict.status, verdict.predicted) == ("ok", "complaint")
    assert (evidence.text, evidence.source, evidence.lr) == ("Zorblatt", "keyword", None)


def test_a_phrase_hides_the_keywords_within_it(ward):
    listed = {"complaint": ["killing"], "praise": ["killing it"]}
    texts = ["You are killing it", "It killed me"]
    assert ward.predict(texts, method="keywords", keywords=listed) == ["praise", "complaint"]


def test_keywords_come_from_a_table(cli, graph_file, tmp_path):
    (tmp_path / "list.csv").write_text("Label,Word\ncomplaint,lovely\n,\npraise,awful\n")
    ran = cli("classify", "Lovely", "--method", "keywords", "--keywords", "list.csv", "--json")
    assert '"predicted": "complaint"' in ran.out


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        ({}, "empty"),
        ({"gripe": ["cold"]}, "no such label"),
        ({"complaint": ["waiting"], "praise": ["waits"]}, "second label"),
        ({"complaint": ["--"]}, "without a word"),
        (pd.DataFrame({"keyword": ["cold"], "label": [""]}), "needs both"),
        (pd.DataFrame({"a": ["cold"], "b": ["complaint"]}), "headings keyword and label"),
    ],
)
def test_a_faulty_list_is_refused(ward, listed, message):
    with pytest.raises(InputError, match=message):
        ward.predict(["cold"], method="keywords", keywords=listed)
