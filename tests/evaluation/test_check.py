import json

import numpy as np
import pandas as pd
import pytest

import graphnlp
from graphnlp.evaluation.check import Check, Population


@pytest.fixture
def month(sample, cli):
    graphnlp.train(sample[:60], context="question", graph="phrases.graph")
    rows = sample[60:].drop_duplicates("text")
    rows[["text", "question"]].to_csv("month.csv", index=False)
    return rows.set_index("text")["label"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_blind_sample_gives_the_accuracy_and_the_report_quotes_it(month, cli, tmp_path, kind):
    name = f"sample.{kind}"
    cli("report", "month.csv", "--output", "before.html")
    assert cli("check", "month.csv", "--output", name, "--size", 80).code == 0
    rows = (pd.read_csv if kind == "csv" else pd.read_excel)(name, keep_default_na=False)
    assert (len(rows), set(rows["label"]), rows["reference"].nunique()) == (80, {""}, 80)
    assert not {"predicted", "probability", "evidence"} & set(rows)

    rows["label"] = rows["text"].map(month).str.title()
    right = graphnlp.open().predict(rows["text"], rows["question"]) == rows["label"].str.lower()
    rows = rows.sort_values("text")
    (rows.to_csv if kind == "csv" else rows.to_excel)(name, index=False)
    found = json.loads(cli("check", name, "--json").out)
    assert found["accuracy"]["value"] == right.mean()
    share = found["shares"]["complaint"]
    assert share["low"] < (month == "complaint").mean() < share["high"]

    cli("report", "month.csv", "--output", "after.html")
    before, after = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("before", "after"))
    assert ("unchecked" in before, "unchecked" in after) == (True, False)
    assert f"accuracy was {right.mean():.0%}" in after


def test_the_share_is_corrected_for_a_biased_graph_and_its_interval_covers():
    chance, covered, values = np.random.default_rng(0), [], []
    predicted = {"complaint": 2_200, "praise": 7_800}  # it finds 60% of 3,000, and 400 by mistake
    population = Population(source="", version="", predicted=predicted, followed="complaint")
    for _ in range(300):
        blames = chance.random(50) < 0.22
        truly = chance.random(50) < np.where(blames, 1_800 / 2_200, 1_200 / 7_800)
        labels = (np.where(each, "complaint", "praise").tolist() for each in (blames, truly))
        share = Check.of(population, *labels).shares["complaint"]
        covered.append(share.low <= 0.3 <= share.high)
        values.append(share.value)
    assert np.mean(values) == pytest.approx(0.3, abs=0.01)
    assert 0.92 <= np.mean(covered) < 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "10 or more labels"),
        ({"label": "neutral"}, "row 2"),
        ({"label": "praise", "reference": "x"}, "has been changed"),
    ],
)
def test_a_sample_at_fault_is_refused(month, cli, change, cause):
    cli("check", "month.csv", "--output", "sample.csv")
    pd.read_csv("sample.csv").assign(**change).to_csv("sample.csv", index=False)
    assert cause in cli("check", "sample.csv").err


def test_an_export_is_no_sample_and_a_sample_is_never_overwritten(month, cli):
    assert "give --output" in cli("check", "month.csv").err
    assert [cli("check", "month.csv", "--output", "s.csv").code for _ in range(2)] == [0, 1]
