"""The assignment's tables, checked by hand as a student would."""

import math

import numpy as np
import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import GraphNLPError
from graphnlp.methods.common import tree_regression
from graphnlp.methods.registry import METHODS


def test_every_neighbour_has_its_n_t_and_d(graph_of):
    graph = graph_of(("cold food", 2, 1), ("cold ward, kind nurse", 0, 1), ("parking", 1, 0))
    verdict = graph.explain("The food was cold and late", method="similarity", alpha=0.2)
    table = pd.DataFrame(verdict.table)
    assert table.drop(columns="S").to_numpy().tolist() == [
        ["food, cold", 2, 1, 2, 1, 0, "cold food"],
        ["cold", 0, 1, 1, 2, 3, "cold ward, kind nurse"],
    ]
    assert table.S.tolist() == pytest.approx([2 / 2.2, 1 / 3.8])
    assert verdict.probabilities["complaint"] == pytest.approx(4 / 2.2 / (6 / 2.2 + 1 / 3.8))


def test_many_neighbours_are_all_listed(trained, sample):
    table = pd.DataFrame(
        trained.explain(" ".join(sample.text[:5]), method="similarity", k=90).table
    )
    assert (table["complaint count"] + table["praise count"]).sum() >= 90


def test_the_regressions_terms_and_intercept_give_its_probability(trained, sample):
    verdict = trained.explain(" ".join(sample.text[:8]), method="regression")
    table = pd.DataFrame(verdict.table)
    assert table.combination[0] == "(intercept)"
    assert len(table) == len(verdict.evidence) + 1 > 50
    assert set(table.length) == {0, 1, 2, 3}
    expected = 1 / (1 + math.exp(-table.coefficient.sum()))
    assert verdict.probabilities["complaint"] == pytest.approx(expected)


def test_a_long_targets_solver_agrees_with_a_short_ones(trained, sample, monkeypatch):
    direct = trained.classify(sample.text[:10], method="regression").probability
    monkeypatch.setattr(tree_regression, "_MOST_SOLVED_DIRECTLY", 0)
    iterated = trained.classify(sample.text[:10], method="regression").probability
    np.testing.assert_allclose(iterated, direct, atol=1e-3)


@pytest.mark.parametrize("labels", [[""], ["", "praise"]])
def test_methods_that_count_refuse_a_label_that_has_no_comments(trained, sample, labels):
    rows = sample[["text"]][:20].assign(label=labels * (20 // len(labels)))
    graph = graphnlp.train(rows, base=trained)
    for method in METHODS.keys() - {"weighted", "keywords", "llm"}:
        with pytest.raises(GraphNLPError, match="none labelled complaint"):
            graph.predict(["Rude staff"], method=method)
    assert graph.predict(["Rude staff", "Lovely"], method="keywords") == ["complaint", "praise"]
