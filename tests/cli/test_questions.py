"""A verdict can turn on the survey question, so it is never dropped in silence."""

import pytest

GOOD, BETTER = "What was good?", "What could we do better?"
WARNING = "without a question that the graph knows"

pytestmark = pytest.mark.usefixtures("graph_file")


@pytest.mark.parametrize(("question", "label"), [(GOOD, "complaint"), (BETTER, "praise")])
def test_a_file_can_give_its_one_question_as_a_heading_or_an_option(cli, table, question, label):
    headed = "--input", table("a.csv", [[question], ["Nothing"]])
    told = "--input", table("b.csv", [["text"], ["Nothing"]]), "--context", question
    for options in headed, told:
        ran = cli("classify", *options)
        assert f'"Nothing","{label}",' in ran.out
        assert WARNING not in ran.err


@pytest.mark.parametrize(
    "rows", [[["text"], ["Nothing"]], [["text", "question"], ["Nothing", "Which ward?"]]]
)
def test_a_missing_or_unknown_question_is_pointed_out(cli, table, rows):
    source = table("a.csv", rows)
    for ran in cli("classify", "--input", source), cli("report", source, "--output", "a.html"):
        assert WARNING in ran.err
        assert "--kind" in ran.err


@pytest.mark.parametrize("command", ["classify", "explain"])
def test_one_comment_needs_no_question_but_an_unknown_one_is_pointed_out(cli, command):
    assert cli(command, "Nothing").err == cli(command, "Nothing", "--context", GOOD).err == ""
    assert WARNING in cli(command, "Nothing", "--context", "Which ward?").err


def test_a_blank_row_needs_no_question(cli, table):
    source = table("a.csv", [["text", "question"], ["", ""], ["Nothing", GOOD]])
    assert WARNING not in cli("classify", "--input", source).err


@pytest.mark.parametrize(
    ("question", "label", "said"),
    [("What did you like?", "complaint", "was good"), ("Any suggestions?", "praise", "be better")],
)
def test_another_wording_counts_as_the_graphs_question_of_its_kind(
    cli, table, question, label, said
):
    for options in (
        ("--input", table("a.csv", [[question], ["Nothing"]])),
        ("--input", table("b.csv", [["text", "question"], ["Nothing", question]])),
        ("--input", table("c.csv", [["text"], ["Nothing"]]), "--context", question),
        ("Nothing", "--context", question),
    ):
        ran = cli("classify", *options)
        assert label in ran.out.splitlines()[-1 if "--input" in options else 0]
        assert said in ran.err


@pytest.mark.parametrize("kind", ["better", "what did you LIKE=better"])
def test_the_user_can_overrule_the_kind(cli, kind):
    ran = cli("classify", "Nothing", "--context", "What did you like?", "--kind", kind)
    assert ran.out.startswith("praise")
    assert "what could be better" in ran.err
