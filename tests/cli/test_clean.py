import json

from graphnlp.text.steps import Steps


def test_a_comment_is_shown_after_nine_steps_with_the_graphs_spelling(cli, graph_file):
    code, out, err = cli("clean", "The recepshunist!")
    assert (code, err) == (0, "")
    lines = out.splitlines()
    assert [line[0] for line in lines] == list("123456789")
    assert lines[6].endswith(" recepshunist")
    assert lines[7].endswith(" receptionist")


def test_without_a_graph_the_text_options_apply(cli):
    _, out, err = cli("clean", "The nurses' appts", "--roots", "none", "--json")
    assert json.loads(out)["same_meaning"] == "nurses appointments"
    assert "no graph" in err


def test_text_options_are_never_silently_ignored(cli, graph_file):
    _, out, err = cli("clean", "nurses", "--roots", "none", "--json")
    assert json.loads(out)["roots"] == "nurses"
    assert "differ from the graph's" in err


def test_a_named_graph_must_exist(refusal):
    assert "no graph at other.graph" in refusal("clean", "Fine", "--graph", "other.graph")


def test_a_cleaned_file_keeps_and_accounts_for_every_row(cli, table, tmp_path):
    table("in.csv", [["id", "text"], ["1", "The nurses waited"], ["", ""], ["3", "No comment"]])
    err = cli("clean", "--input", "in.csv", "--output", "out.csv").err
    assert "3 read, 1 used, 2 set aside (no-comment: 2)" in err
    assert (tmp_path / "out.csv").read_text("utf-8-sig").replace('"', "").splitlines() == [
        "id,text,cleaned",
        "1,The nurses waited,nurs wait",
        ",,",
        "3,No comment,",
    ]


def test_a_file_can_have_a_column_for_each_step(rows_of):
    (row,) = rows_of("clean", "--input", "-", "--steps", stdin="The Nurses")
    assert list(row) == ["text", *Steps._fields[:-1], "cleaned"]
    assert row["lower_case"] == "the nurses"


def test_a_file_of_no_rows_gives_its_header(cli, table):
    out = cli("clean", "--input", table("in.csv", [["id", "text"]])).out
    assert out == '"id","text","cleaned"\n'
