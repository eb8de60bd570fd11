import json

import pytest


@pytest.fixture
def facts(cli):
    return lambda: json.loads(cli("info", "--json").out)


def test_training_accounts_for_every_row(cli, table, labelled):
    unusable = [["", ""], ["", "praise"], ["Fine", ""], ["Did not answer", "praise"]]
    code, out, err = cli("train", table("a.csv", [["text", "label"], *unusable, *labelled]))
    assert (code, out) == (0, "")
    assert "12 read, 8 used, 4 set aside" in err
    for reason in "blank row", "blank text", "no label", "no comment":
        assert f"{reason}: 1" in err
    assert "8 comments (4 complaint, 4 praise)" in err


def test_a_label_with_few_comments_is_named(cli, table, labelled):
    rows = [["text", "label"], *labelled, *labelled, ["Cold tea", "complant"]]
    assert "Labels with under 5 comments: complant." in cli("train", table("a.csv", rows)).err


def test_swapped_columns_are_refused_without_showing_a_comment(refusal, survey):
    said = refusal("train", survey, "--text", "label", "--label", "text")
    assert "swap" in said
    assert "nurses" not in said


def test_replacing_says_which_columns_are_no_longer_used(cli, graph_file, survey):
    assert "The old graph had --context," in cli("train", survey, "--replace").err


def test_named_columns_are_remembered(cli, table, labelled, rows_of):
    table("a.csv", [["Your Comment", "Mood"], *labelled])
    cli("train", "a.csv", "--text", "your_comment", "--label", "MOOD")
    rows = rows_of("classify", "--input", "a.csv")
    assert [row["predicted"] for row in rows] == [row["Mood"] for row in rows]


def test_each_of_several_text_columns_answers_its_heading(cli, table, facts):
    table("a.csv", [["Good?", "Bad?", "label"], ["Nurses", "", "praise"], ["", "Food", "bad"]])
    assert cli("train", "a.csv", "--text", "Good?", "--text", "Bad?").code == 0
    assert sorted(facts()["questions"]) == ["Bad?", "Good?"]


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [("praise", "complaint", "praise"), ("complaint", "praise", "complaint")],
)
def test_label_rules_map_a_scale_either_way(cli, table, labelled, low, high, expected):
    scored = [[text, score] for (text, _), score in zip(labelled, "11224455", strict=True)]
    table("a.csv", [["text", "label"], *scored, ["Unsure", "Don't know"]])
    rules = f"1,2={low}", f"4-5={high}", "don't know="
    err = cli("train", "a.csv", *(f"--label-map={rule}" for rule in rules)).err
    assert "no label: 1" in err
    assert cli("classify", "Kind nurses").out.startswith(expected)


def test_an_existing_graph_needs_add_or_replace(refusal, graph_file, survey):
    before = graph_file.read_bytes()
    assert "--add" in refusal("train", survey)
    assert "not both" in refusal("train", survey, "--add", "--replace")
    assert "--replace" in refusal("train", survey, "--add", "--roots", "none")
    assert graph_file.read_bytes() == before


def test_replace_starts_again_or_creates_but_add_needs_a_graph(cli, refusal, survey, facts):
    assert "no graph" in refusal("train", survey, "--add")
    for _ in range(2):
        assert cli("train", survey, "--replace").code == 0
        assert facts()["comments"] == 8


def test_the_same_file_counts_once_but_the_same_words_count_twice(cli, survey, table, facts):
    cli("train", survey)
    before = facts()
    assert "0 used" in cli("train", survey, "--add").err
    assert facts() == before
    cli("train", table("more.csv", [["text", "label"], *[["Kind nurses", "praise"]] * 2]), "--add")
    assert facts()["labels"] == {"complaint": 4, "praise": 6}


def test_a_legacy_encoding_can_be_named(cli, refusal, table):
    rows = [["добрый врач", "praise"], ["грубый врач", "complaint"]] * 3
    table("a.csv", [["text", "label"], *rows], "cp1251")
    assert "no encoding" in refusal("train", "a.csv", "--encoding", "nonsense")
    assert "not in utf-8" in refusal("train", "a.csv", "--encoding", "utf8")
    assert cli("train", "a.csv", "--encoding", "windows-1251", "--language", "russian").code == 0
    assert cli("classify", "грубый").out.startswith("complaint")


def test_a_graph_in_either_store_is_trained_then_used(cli, survey, place):
    where = "--graph", place[0], "--name", place[1]
    assert cli("train", survey, *where).code == 0
    assert cli("classify", "So rude", *where).out.startswith("complaint")
    assert "8 comments" in cli("info", *where).out
