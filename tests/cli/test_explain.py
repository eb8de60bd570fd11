import json

import pytest

pytestmark = pytest.mark.usefixtures("graph_file")


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")


def test_an_explanation_shows_its_working_and_the_comments_behind_it(cli):
    code, out, _ = cli("explain", "The recepshunist was rude. Long wait.")
    assert code == 0
    for part in "complaint, with probability", " > ", "praise count", "LR complaint", "log-odds":
        assert part in out
    assert '"recepshunist" as "receptionist"' in out
    assert "Training comments with" in out
    assert "Training comments with" not in cli("explain", "So rude", "--examples", 0).out


def test_json_is_classifys_and_its_contributions_add_up(cli):
    text = "Kind nurses but the food was cold"
    verdict = json.loads(cli("explain", text, "--json").out)
    assert verdict == json.loads(cli("classify", text, "--json").out)
    total = verdict["prior"] + sum(e["contribution"] for e in verdict["evidence"])
    assert total == pytest.approx(verdict["log_odds"], abs=1e-5)


@pytest.mark.parametrize(("text", "status"), [("", "no-comment"), ("zxq", "no-evidence")])
def test_a_comment_without_a_verdict_is_told_why(cli, text, status):
    assert f"{status}: " in cli("explain", text).out


@pytest.mark.parametrize("command", ["explain", "classify", "clean"])
def test_markup_and_terminal_codes_stay_inert(cli, command):
    code, out, _ = cli(command, "very [/bold] \x1b[2J rude \udc80")
    assert code == 0
    assert "\x1b" not in out


def test_it_says_when_the_likeliest_label_was_not_chosen(cli, graph_file):
    assert "likelier" in cli("explain", "Lovely nurses", "--threshold", 0).out
    assert "likelier" not in cli("explain", "Lovely nurses").out


def test_a_narrow_terminal_loses_no_digit(cli, graph_file, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    evidence = json.loads(cli("explain", "Rude porter", "--json").out)["evidence"]
    shown = cli("explain", "Rude porter").out
    assert all(f" {each['contribution']:.2f} " in shown for each in evidence)
