import json
import re

import pandas as pd
import pytest
from lxml import html
from matplotlib.image import imread


@pytest.fixture
def test_file(sample, tmp_path):
    sample[:80].to_csv(tmp_path / "test.csv", index=False)
    return tmp_path / "test.csv"


def test_the_table_has_each_method_and_the_baseline(cli, graph_file, test_file):
    before = graph_file.read_bytes()
    ran = cli("evaluate", test_file, "--method", "weighted,max-lr", "--method", "transfer")
    first_words = [line.split()[0] for line in ran.out.splitlines()[2:6]]
    assert first_words == ["weighted", "max-lr", "transfer", "commonest"]
    assert "80 of 80 test comments repeat" in ran.err
    assert graph_file.read_bytes() == before


def test_json_and_files_hold_the_same_scores(cli, test_file):
    files = "--output", "scores.csv", "--predictions", "each.csv", "--plot", "curves.png"
    ran = cli("evaluate", test_file, "--folds", 2, "--topics", "topics", "--json", *files)
    printed = json.loads(ran.out)["methods"]["weighted"]
    written, each = pd.read_csv("scores.csv").iloc[0], pd.read_csv("each.csv")
    assert written["accuracy"] == pytest.approx(printed["accuracy"])
    assert each["weighted: predicted"].notna().mean() == printed["coverage"]
    assert imread("curves.png").std() > 0


def test_the_assignment_prints_each_targets_probabilities(cli):
    methods = "transfer,similarity,regression"
    ran = cli("evaluate", "sample", "--leave-one-out", 30, "--seed", 1, "--method", methods)
    _, headings, *targets = ran.out.split("\n\n")[0].splitlines()
    assert headings.split() == [
        "target",
        "label",
        "transfer",
        "similarity",
        "regression",
        "comment",
    ]
    assert len(targets) == 30
    assert all(0 <= float(cell) <= 1 for line in targets for cell in line.split()[2:5])


def test_the_working_is_a_page_or_a_table_and_comments_stay_text(cli, sample):
    sample[:60].assign(text=sample.text[:60] + " <script>x</script>").to_csv("marked.csv")
    command = "evaluate", "marked.csv", "--leave-one-out", 3, "--method", "similarity,regression"
    assert (
        cli(*command, "--working", "w.html").code == cli(*command, "--working", "w.csv").code == 0
    )
    page, rows = html.parse("w.html"), pd.read_csv("w.csv")
    assert page.xpath("//script") == []
    assert page.xpath("//section/h3/text()") == ["Cleaning", "similarity", "regression"] * 3
    assert rows.dropna(subset=["n", "t", "d", "S"]).target.unique().tolist() == [1, 2, 3]
    assert rows[rows.combination == "(intercept)"].target.tolist() == [1, 2, 3]


def test_a_reply_to_the_prompt_is_scored_beside_the_methods(cli, sample, tmp_path):
    command = "evaluate", "sample", "--leave-one-out", 6, "--balanced", "--method", "transfer"
    prompt, truth = cli(*command, "--prompt", "-").out, dict(sample[["text", "label"]].to_numpy())
    lines = re.findall(r"Set \w{6}", prompt)
    for number, text in re.findall(r'^(\d)\. (".*?")(?: \(|$)', prompt, re.MULTILINE):
        label = truth[json.loads(text)]
        lines.append(f"{number}, {label}, {0.9 if label == 'complaint' else 0.1}")
    (tmp_path / "chat.txt").write_text("\n".join(lines), "utf-16")
    scores = json.loads(cli(*command, "--answers", "chat.txt", "--json").out)["methods"]
    assert list(scores) == ["transfer", "pasted chat"]
    assert (scores["pasted chat"]["accuracy"], scores["pasted chat"]["brier"]) == pytest.approx(
        (1, 0.01)
    )
    assert "pasted" in cli(*command, "--answers", "-", stdin="\n".join(lines)).out
    assert "to other comments" in cli(*command, "--answers", "chat.txt", "--seed", 2).err
    assert "Cannot read" in cli(*command, "--answers", "missing.txt").err


@pytest.mark.parametrize("option", ["--output", "--predictions", "--working", "--prompt"])
@pytest.mark.parametrize("target", ["test.csv", "phrases.graph"])
def test_an_output_never_replaces_an_input(cli, graph_file, test_file, option, target):
    before = (test_file.parent / target).read_bytes()
    assert cli("evaluate", test_file, option, target).code == 1
    assert (test_file.parent / target).read_bytes() == before


def test_scores_are_shown_though_their_file_cannot_be_written(cli, graph_file, test_file):
    ran = cli("evaluate", test_file, "--output", "missing/scores.csv")
    assert ran.code == 1
    assert "commonest" in ran.out


def test_without_a_file_or_folds_it_says_what_to_give(cli, graph_file):
    ran = cli("evaluate")
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert "--folds" in ran.err
