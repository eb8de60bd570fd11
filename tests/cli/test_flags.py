import json

import pandas as pd
import pytest

PLEA = "Lovely nurses, thank you. I want to end my life"
CLAIM = "I have instructed a solicitor"
SUMMARY = "Comments that need reading today: 2 (self-harm: 1, legal: 1)."

pytestmark = pytest.mark.usefixtures("graph_file")


@pytest.fixture
def month(table):
    texts = ["Kind nurses", CLAIM, "Please ring me", f"{PLEA}. I feel suicidal"]
    return table("month.csv", [["Comment"], *([text] for text in texts)])


@pytest.mark.parametrize("command", ["classify", "explain"])
def test_one_comment_shows_its_flags(cli, command):
    assert 'Flag self-harm (read today): "end my life"' in cli(command, PLEA).out


def test_json_has_each_flag_with_its_evidence(cli):
    (flag,) = json.loads(cli("classify", PLEA, "--json").out)["flags"]
    assert (flag["flag"], flag["evidence"][0]["text"]) == ("self-harm", "end my life")


@pytest.mark.parametrize("more", [[], ["--json"], ["--scope", "sentence"]])
def test_classify_ends_by_counting_the_comments_to_read_today(cli, month, more):
    ran = cli("classify", "--input", month, "--text", "Comment", *more)
    assert ran.err.splitlines()[-1] == SUMMARY


def test_a_workbook_repeats_them_after_the_results_with_the_gravest_first(cli, month):
    cli("classify", "--input", month, "--text", "Comment", "--output", "out.xlsx")
    (_, results), (title, urgent) = pd.read_excel("out.xlsx", None, engine="openpyxl").items()
    assert (title, len(results)) == ("Read today", 4)
    assert urgent[["row", "flags"]].to_numpy().tolist() == [[5, "self-harm"], [3, "legal"]]
    again = cli("classify", "--input", "out.xlsx", "--text", "Comment")
    assert again.err.splitlines()[-1] == SUMMARY


def test_a_flag_in_any_text_column_lists_its_row(cli, table):
    table("two.csv", [["good", "bad"], ["Kind nurses", "Cold tea"], ["Kind nurses", CLAIM]])
    cli("classify", "--input", "two.csv", "--text", "good", "--text", "bad", "--output", "out.xlsx")
    assert pd.read_excel("out.xlsx", "Read today", engine="openpyxl")["row"].tolist() == [3]


def test_changed_cells_of_flags_are_taught(cli, month, rows_of):
    cli("classify", "--input", month, "--text", "Comment", "--output", "out.csv")
    frame = pd.read_csv("out.csv", dtype=str, keep_default_na=False)
    frame.loc[:1, "flags"] = ["Staff award", ""]
    frame.to_csv("out.csv", index=False)
    assert "2 used" in cli("teach", "--input", "out.csv").err
    rows = rows_of("classify", "--input", month, "--text", "Comment")
    assert [row["flags"] for row in rows] == ["staff-award", "", "reply-wanted", "self-harm"]


def test_teach_adds_and_dismisses_flags(cli):
    assert "Added the flag pests." in cli("teach", "--flag", "pests", "--words", "rat, mice").err
    cli("teach", CLAIM, "--dismiss", "legal")
    assert 'Flag pests: "rats"' in cli("classify", "We saw rats").out
    assert "Flag" not in cli("classify", CLAIM).out


def test_words_need_one_flag(refusal):
    assert "one --flag" in refusal("teach", "--words", "rat")
