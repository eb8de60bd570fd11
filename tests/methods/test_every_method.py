"""What holds for every method that reads the graph."""

import json
import math

import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import GraphNLPError, InputError
from graphnlp.methods.registry import METHODS

LOCAL = [name for name in METHODS if name != "llm"]
OVERLAPPING = ["longest-match", "largest-switch", "transfer", "similarity", "regression"]
MIXED = "Kind nurses but the food was cold"

every_method = pytest.mark.parametrize("method", LOCAL)


@every_method
def test_the_prior_and_the_contributions_add_up_to_the_log_odds(trained, sample, method):
    for text in [*sample.text[:12], MIXED, "it was"]:
        verdict = trained.explain(text, method=method)
        total = verdict.prior + sum(evidence.contribution for evidence in verdict.evidence)
        assert total == pytest.approx(verdict.log_odds, abs=1e-4)
        json.dumps(verdict.to_dict(), allow_nan=False)


@every_method
def test_predict_classify_and_explain_agree(trained, sample, method):
    texts = [*sample.text[:12], MIXED]
    table = trained.classify(texts, method=method)
    assert trained.predict(texts, method=method) == table.predicted.tolist()
    for text, row in zip(texts, table.itertuples(), strict=True):
        verdict = trained.explain(text, method=method)
        assert (verdict.predicted, verdict.status) == (row.predicted, row.status)
        assert row.evidence.split(" | ")[0] == "".join(e.text for e in verdict.evidence[:1])


@every_method
def test_blank_and_unknown_comments_get_no_label(trained, method):
    table = trained.classify(["", "???", "Did not answer", "zxq vrb"], method=method)
    assert table.status.tolist() == ["no-comment"] * 3 + ["no-evidence"]
    assert trained.predict([], method=method) == []


@every_method
def test_each_clause_gets_a_verdict_with_its_offsets(ward, method):
    table = ward.classify([MIXED], method=method, scope="phrase")
    assert table.predicted.tolist() == ["praise", "complaint"]
    assert [MIXED[row.start : row.end] for row in table.itertuples()] == table.unit.tolist()
    assert ward.explain(MIXED, method=method).status == "mixed"


@pytest.mark.parametrize("method", [name for name in LOCAL if name != "weighted"])
def test_repetition_adds_no_confidence(trained, method):
    text = "Good nurses, bad food. "
    once, often = trained.classify([text, text * 10], method=method).probability
    assert once == pytest.approx(often)


@pytest.mark.parametrize("method", [name for name in LOCAL if name != "keywords"])
def test_a_rare_label_is_found_by_its_one_word(graph_of, method):
    graph = graph_of(("rude", 5, 0), ("friendly and helpful", 0, 95))
    assert graph.predict(["rude porter"], method=method) == ["complaint"]


def test_longest_match_counts_a_lone_combination_out_of_the_whole_corpus(graph_of):
    graph = graph_of(("rude", 10, 1), ("friendly", 10, 99))
    assert graph.explain("rude", method="longest-match").evidence[0].lr == pytest.approx(50)


@every_method
def test_500_different_words_are_no_trouble(trained, sample, method):
    words = list(dict.fromkeys(" ".join(sample.text).replace(",", "").replace(".", "").split()))
    verdict = trained.explain(" ".join(words[:500]), method=method)
    assert math.isfinite(verdict.log_odds)
    assert verdict.evidence


def test_both_stores_give_the_same_verdicts(trained, sample, place):
    texts, (location, name) = [*sample.text[:10], MIXED, "", "zxq"], place
    trained.save(location, name=name)
    with graphnlp.open(location, name=name) as stored:
        for method in LOCAL:
            tables = (graph.classify(texts, method=method) for graph in (stored, trained))
            pd.testing.assert_frame_equal(*tables)
            there, here = (graph.explain(MIXED, method=method) for graph in (stored, trained))
            assert (there.table, there.paragraph) == (here.table, here.paragraph)


def test_an_exported_graph_serves_the_methods_that_need_no_comments(trained, tmp_path):
    exported = trained.export(tmp_path / "shared.graph")
    for method in LOCAL:
        if method in OVERLAPPING:
            with pytest.raises(GraphNLPError, match="exported graph has none"):
                exported.predict(["Kind nurses"], method=method)
        else:
            assert exported.predict(["Kind and caring"], method=method) == ["praise"]


def test_comments_without_a_label_are_not_counted():
    rows = [("cold food", "complaint"), ("kind nurse", "praise"), *[("cold soup", "")] * 3]
    frame = pd.DataFrame(rows * 10, columns=["text", "label"])
    graph = graphnlp.train(
        frame.assign(topics=["food", "staff", *["food"] * 3] * 10), topics="topics"
    )
    for method in OVERLAPPING:
        (evidence,) = graph.explain("cold soup", method=method).evidence
        assert (evidence.text, evidence.counts) == ("cold", {"complaint": 10, "praise": 0})


@pytest.mark.parametrize("method", ["longest-phrase", "max-lr", "longest-match", "largest-switch"])
def test_the_prior_odds_multiply_the_first_labels_odds(ward, method):
    even, low = (
        ward.explain("Kind nurses", method=method, prior_odds=odds).probabilities
        for odds in (1, 0.25)
    )
    assert low["complaint"] / low["praise"] == pytest.approx(even["complaint"] / even["praise"] / 4)


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("max-lr", {"prior_odds": 0}, "above 0"),
        ("largest-switch", {"min_repetition": -1}, "from 0 up"),
        ("similarity", {"k": 0}, "whole number"),
        ("similarity", {"alpha": math.nan}, "from 0 to 1"),
        ("regression", {"alpha": 2}, "from 0 to 1"),
        ("transfer", {"k": 3}, "no option 'k'"),
        ("bayes", {}, "Choose one of: weighted"),
    ],
)
def test_a_bad_option_is_refused(ward, method, options, message):
    with pytest.raises(InputError, match=message):
        ward.predict(["Kind nurses"], method=method, **options)


def test_the_paragraph_says_when_a_lesson_overrules_the_method(graph_of):
    graph = graph_of(("Kind nurses", 0, 5), ("Cold food", 5, 0))
    graph.teach("Cold food", "praise")
    paragraph = graph.explain("Cold food", method="longest-match").paragraph
    assert paragraph.startswith("Classified as praise by a lesson")
    assert "alone gives complaint" in paragraph


def test_explain_prints_the_table_and_the_paragraph(cli, graph_file, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    ran = cli("explain", MIXED, "--method", "largest-switch", "--min-repetition", "5")
    assert ran.code == 0
    assert "lecture z" in ran.out
    assert "The minimum repetition for a single word was 5." in " ".join(ran.out.split())
