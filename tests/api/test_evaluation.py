import json

import numpy as np
import pandas as pd
import pytest

import graphnlp
from graphnlp import InputError, evaluate
from graphnlp.evaluation.methods import policies_for
from graphnlp.methods.registry import METHODS, method_class


def table(*rows):
    return pd.DataFrame(rows, columns=["text", "label"])


@pytest.fixture(scope="module")
def halves(sample):
    return graphnlp.train(sample[::2], context="question", topics="topics"), sample[1::2]


@pytest.fixture(scope="module")
def unlearnable():
    """Only a comment's own word tells its label, so only a graph that has seen it can know."""
    words = ["".join(letters) for letters in np.random.default_rng(0).choice([*"bdfgkpz"], (60, 9))]
    return table(*((f"ward {word}", "ab"[n % 2]) for n, word in enumerate(words)))


def test_scores_are_those_of_the_graphs_own_predictions(halves):
    graph, test = halves
    commonest = max(graph.labels, key=graph.header.totals.get)
    predicted = [label or commonest for label in graph.predict(test["text"], test["question"])]
    found = evaluate(test, graph=graph)
    confusion = pd.crosstab(test["label"].to_numpy(), np.array(predicted))
    assert found.methods["weighted"].confusion == confusion.to_dict("index")
    assert found.methods["weighted"].accuracy == (test["label"] == predicted).mean()
    assert found.baseline.accuracy == (test["label"] == commonest).mean()


def test_both_stores_score_alike(halves, place):
    graph, test = halves
    graph.save(place[0], name=place[1])
    stored = evaluate(test[:40], graph=place[0], name=place[1], method="weighted,transfer")
    here = evaluate(test[:40], graph=graph, method="weighted,transfer")
    assert stored.repeats == here.repeats
    for method, scores in here.methods.items():
        assert stored.methods[method].brier == pytest.approx(scores.brier)


def test_a_blank_scores_as_the_commonest_label_and_lowers_coverage(trained):
    test = table(("zxq vrb", "praise"), ("???", "Complaint"), ("Rude, dirty ward", "COMPLAINT"))
    scores = evaluate(test, graph=trained).methods["weighted"]
    assert scores.confusion["complaint"] == {"complaint": 1, "praise": 1}
    assert (scores.accuracy, scores.blank, scores.coverage) == pytest.approx((2 / 3, 2, 1 / 3))
    assert scores.mistakes == []


def test_mistakes_come_most_confident_first(trained):
    test = table(("The food was okay", "x"), ("Wonderful, kind, caring nurses", "complaint"))
    found = evaluate(test, graph=trained)
    assert [each.label for each in found.methods["weighted"].mistakes] == ["complaint", "x"]
    assert "1 test comments have a label that the graph lacks" in found.warnings[0]


def test_labels_that_the_graph_never_saw_are_refused(trained):
    with pytest.raises(InputError, match="--label-map"):
        evaluate(table(("Kind nurses", "1"), ("Rude porter", "5")), graph=trained)


def test_repeats_of_training_comments_are_counted(trained, sample):
    test = table((sample["text"][1].upper(), "complaint"), ("A wholly new remark", "praise"))
    found = evaluate(test, graph=trained)
    assert found.repeats == 1
    assert found.warnings[0].startswith("1 of 2 test comments repeat")


def test_an_exported_graph_says_that_repeats_are_unknown(trained, sample, tmp_path):
    found = evaluate(sample, graph=trained.export(tmp_path / "shared.graph"), learning_curve=True)
    assert "not checked for repeats" in found.warnings[0]
    assert found.learning_curve == []


def test_an_exported_graph_is_scored_by_the_methods_that_it_can_serve(trained, sample, tmp_path):
    shared = trained.export(tmp_path / "shared.graph")
    found = evaluate(sample[:50], graph=shared, method="all")
    assert {"weighted", "longest-phrase", "keywords", "cosine"} <= found.methods.keys()
    assert "similarity" not in found.methods
    assert "similarity" in found.warnings[-1]
    with pytest.raises(graphnlp.GraphNLPError, match="needs the training comments"):
        evaluate(sample[:50], graph=shared, method="similarity")


@pytest.mark.parametrize("positive", ["complaint", "praise"])
def test_classify_reaches_the_recall_at_the_threshold(halves, positive):
    graph, test = halves
    found = (
        evaluate(test, graph=graph, recall=0.95, positive=positive).methods["weighted"].threshold
    )
    wanted = test[test["label"] == positive]
    predicted = graph.predict(
        wanted["text"], wanted["question"], threshold=found.threshold, positive=positive
    )
    assert 0.95 <= found.recall == predicted.count(positive) / len(wanted) < 0.98


def test_topics_are_scored_as_classify_gives_them(halves):
    graph, test = halves
    given = graph.classify(test["text"], test["question"])["predicted_topics"]
    holds, found = (cells.str.contains("Parking") for cells in (test["topics"], given))
    parking = evaluate(test, graph=graph).topics.each["Parking"]
    assert (parking.comments, parking.recall) == (holds.sum(), found[holds].mean())
    assert evaluate(test.drop(columns="topics"), graph=graph).topics is None


def test_ratings_are_scored_without_labels(sample):
    rated = sample.assign(care=sample["label"].map({"praise": "5", "complaint": "1"}))
    rated = rated.drop(columns="label").assign(
        care=lambda rows: rows["care"].mask(rows.index < 9, "")
    )
    found = evaluate(rated, folds=2, context="question", ratings="care")
    assert found.methods == {}
    assert found.ratings["care"].comments == len(sample) - 9
    assert found.ratings["care"].mse < 4
    json.dumps(found.to_dict(), allow_nan=False)


@pytest.mark.parametrize("protocol", [{"folds": 3}, {"leave_one_out": 30}])
def test_no_comment_is_judged_by_a_graph_that_has_seen_it(unlearnable, protocol):
    methods = "weighted,longest-phrase,max-lr,longest-match,transfer,similarity"
    seen = evaluate(unlearnable, graph=graphnlp.train(unlearnable), method="transfer")
    assert seen.methods["transfer"].accuracy == 1
    found = evaluate(unlearnable, method=methods, spelling=False, **protocol)
    assert max(scores.accuracy for scores in found.methods.values()) < 0.75


def test_a_group_stays_in_one_fold(unlearnable):
    again = unlearnable.assign(text=unlearnable["text"] + " again")
    twice = pd.concat([unlearnable, again]).assign(Patient=[*range(60)] * 2)
    apart, together = (
        evaluate(twice, folds=3, method="similarity", k=1, group=g).methods["similarity"].accuracy
        for g in (None, "patient")
    )
    assert apart > 0.7 > together


@pytest.mark.parametrize(
    "protocol", [{"folds": 3}, {"folds": 3, "group": "patient"}, {"leave_one_out": 20}]
)
def test_no_comment_is_judged_by_a_graph_that_has_seen_a_copy(unlearnable, protocol):
    shouted = unlearnable.assign(text=unlearnable["text"].str.upper() + "!")
    twice = pd.concat([unlearnable, shouted]).assign(patient=range(120))
    found = evaluate(twice, method="weighted,transfer", spelling=False, **protocol)
    assert found.repeats == 0
    assert max(scores.accuracy for scores in found.methods.values()) < 0.75


def test_leaving_one_out_equals_training_without_that_target_alone(sample):
    rows, methods = sample[:200], [m for m in METHODS if method_class(m).counts_in == "comments"]
    found = evaluate(rows, leave_one_out=5, seed=3, method=methods, id="id", spelling=False)
    for target in found.predictions():
        graph = graphnlp.train(rows[rows["id"] != target["id"]], spelling=False)
        for method in methods:
            verdict = graph.explain(target["text"], method=method)
            expected = verdict.probabilities["complaint"]
            assert target[f"{method}: probability_complaint"] == pytest.approx(expected, abs=1e-4)


def test_a_balanced_draw_takes_as_many_of_each_label_as_there_are(sample):
    rare = pd.concat([sample[sample.label == "praise"], sample[sample.label == "complaint"][:6]])

    def drawn(count, **options):
        found = evaluate(rare, leave_one_out=count, method="transfer", **options)
        return [row["label"] for row in found.predictions()], found.warnings

    labels, warnings = drawn(10)
    assert "complaint" not in labels
    assert "--balanced" in warnings[0]
    labels, warnings = drawn(10, balanced=True)
    assert (labels.count("complaint"), warnings) == (5, [])
    assert labels[::2] != labels[:1] * 5
    assert drawn(30, balanced=True)[0].count("complaint") == 6


def test_the_working_is_of_the_verdict_that_was_scored_and_leaves_the_target_out(sample):
    found = evaluate(sample, leave_one_out=4, method="all", working=True)
    for row, verdicts in zip(found.predictions(), found.working(), strict=True):
        assert verdicts.keys() == found.methods.keys()
        for method, verdict in verdicts.items():
            scored = row[f"{method}: probability_complaint"]
            assert verdict.probabilities["complaint"] == pytest.approx(scored, abs=1e-5)
        assert row["text"] not in [each["comment"] for each in verdicts["similarity"].table]


def test_a_graph_without_labelled_comments_is_scored_by_methods_that_count_none(trained, sample):
    unlabelled = graphnlp.train(sample[["text"]][:60], base=trained)
    test = pd.concat([sample[100:200], table(("zxq vrb", "praise"))])
    found = evaluate(test, graph=unlabelled, method="all", learning_curve=True)
    assert list(found.methods) == ["weighted", "keywords"]
    assert "left out: longest-phrase, max-lr" in found.warnings[-1]
    assert found.baseline.accuracy == test["label"].value_counts(normalize=True).max()
    assert found.methods["weighted"].accuracy > found.baseline.accuracy
    json.dumps(found.to_dict(), allow_nan=False)
    with pytest.raises(InputError, match="None of these comments has a label"):
        evaluate(graph=unlabelled, folds=2)


@pytest.mark.slow
def test_the_starter_is_scored_on_a_test_file(sample):
    found = evaluate(sample[:100], graph="starter", method="all")
    assert found.methods["weighted"].accuracy > 0.8
    assert "max-lr" in found.methods


@pytest.mark.slow
@pytest.mark.parametrize("protocol", [{"folds": 3}, {"leave_one_out": 12}])
@pytest.mark.parametrize("labels", [["complaint", "praise"], ["complaint"]])
def test_with_a_base_only_labelled_comments_are_tested(trained, sample, protocol, labels):
    rows = sample[["text", "label"]][:90].copy()
    rows.loc[rows.index.difference(rows.index[rows.label.isin(labels)][:12]), "label"] = ""
    graph = graphnlp.train(rows, base=trained)
    found = evaluate(graph=graph, method="weighted,transfer", learning_curve=True, **protocol)
    assert found.comments == 12
    assert ("transfer" in found.methods) == (len(labels) == 2)


def test_a_single_target_may_lack_a_label_or_be_its_only_comment(unlearnable):
    assert evaluate(unlearnable, leave_one_out=1).methods["weighted"].auc is None
    rows = pd.concat([unlearnable[:6], table(("ward odd", "c"))])
    found = evaluate(rows, leave_one_out=7, method="longest-match")
    assert found.methods["longest-match"].labels["c"].recall == 0


@pytest.mark.parametrize("protocol", [{"folds": 2}, {"leave_one_out": 10}])
def test_only_the_seed_changes_the_split(sample, protocol):
    def brier(rows, seed):
        return evaluate(rows, seed=seed, method="transfer", **protocol).methods["transfer"].brier

    assert brier(sample, 1) == pytest.approx(brier(sample[::-1], 1))
    assert brier(sample, 1) != pytest.approx(brier(sample, 2))


def test_a_graphs_own_comments_score_as_their_file_does(trained, sample):
    stored, read = evaluate(graph=trained, folds=2), evaluate(sample, folds=2, context="question")
    assert stored.methods["weighted"].confusion == read.methods["weighted"].confusion


def test_the_learning_curve_halves_the_training_comments(halves):
    graph, test = halves
    found = evaluate(test, graph=graph, method="transfer", learning_curve=True)
    assert [point.comments for point in found.learning_curve] == [37, 74, 149, 298]
    assert found.learning_curve[-1].macro_f1["transfer"] == found.methods["transfer"].macro_f1


def test_all_leaves_out_the_llm_and_each_method_gets_its_own_options():
    policies = policies_for("all", k=3)
    assert set(policies) == set(METHODS) - {"llm"}
    assert policies["similarity"].method.k == 3
    assert "llm" in policies_for("all", llm_url="http://127.0.0.1:1/v1", llm_model="any")


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"folds": 1}, "2 or more"),
        ({"folds": 2, "leave_one_out": 2}, "not both"),
        ({"leave_one_out": 9999}, "from 1 to 596"),
        ({"leave_one_out": 400}, "Draw fewer"),
        ({"group": "ward"}, "goes with --folds"),
        ({"folds": 2, "group": "doctor"}, "--group"),
        ({"folds": 99, "group": "ward"}, "as many groups"),
        ({"folds": 2, "balanced": True}, "goes with --leave-one-out"),
        ({"working": True}, "up to 500"),
        ({"recall": 95}, "such as 0.95"),
        ({"method": "best"}, "no method 'best'"),
        ({"k": 3}, "none of these methods"),
        ({"roots": "none"}, "--folds"),
    ],
)
def test_options_that_cannot_work_say_why(trained, sample, options, remedy):
    with pytest.raises(InputError, match=remedy):
        evaluate(sample, graph=trained, **options)
