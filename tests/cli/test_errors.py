import pytest

from tests.servers import free_port
from tests.systems import posix_only

READERS = [("classify", "Fine"), ("explain", "Fine"), ("info",)]
SECRET = "Sister Quillfeather dropped my tablets."


@pytest.mark.parametrize("command", READERS)
def test_a_missing_graph_says_how_to_make_one(refusal, command):
    assert "graphnlp train" in refusal(*command)


@pytest.mark.parametrize("command", [*READERS, ("clean", "Fine")])
@pytest.mark.parametrize("kept", [0, 20, 0.5])
def test_a_graph_cut_short_is_named(refusal, graph_file, command, kept):
    content = graph_file.read_bytes()
    graph_file.write_bytes(content[: kept if kept != 0.5 else len(content) // 2])
    assert "phrases.graph" in refusal(*command)


def test_info_finds_one_changed_byte(refusal, graph_file):
    content = bytearray(graph_file.read_bytes())
    content[len(content) // 2] ^= 0xFF
    graph_file.write_bytes(content)
    assert "damaged" in refusal("info")


def test_a_stopped_server_says_how_to_start_one(refusal, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "unused")
    assert "neo4j up" in refusal("classify", "Fine", "--graph", f"bolt://127.0.0.1:{free_port()}")


def test_a_wrong_password_is_named_but_not_shown(refusal, neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_USERNAME", "nobody")  # so that no real login gets locked
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong-password")
    error = refusal("classify", "Fine", "--graph", neo4j)
    assert "NEO4J_PASSWORD" in error
    assert "wrong-password" not in error


@pytest.mark.parametrize(
    ("rows", "options", "remedy"),
    [
        ([["Remark", "label"], [SECRET, "a"]], (), "give --text one of 'Remark'"),
        ([["text", "Mood"], [SECRET, "a"]], (), "--label"),
        ([["text", "label"], [SECRET, "a"]], ("--context", "Asked"), "no column 'Asked'"),
        ([["text", "label"], [SECRET, "a"], ["Fine", "A"]], (), "two"),
        ([[SECRET, "a"], ["Fine", "a"]], (), "add a row of headings"),
        ([["text", "label"], [SECRET, "a", "b"], *[["Fine", "a"]] * 9], (), "row 2"),
        ([["text", "label"], ["Fine", SECRET]], ("--label-map", "1=a"), "row 2, column 'label'"),
        ([["text", "stars"], ["Fine", SECRET]], ("--rating", "stars"), "row 2, column 'stars'"),
        ([["text", "label", "n"], [SECRET, "a", 1], ["Fine", "b", 1]], ("--id", "n"), "same id"),
        ([["text", "label"], [SECRET * 30_000, "a"], ["Fine", "b"]], (), "limit"),
        ([["text", "label"]], (), "no comment to train on"),
        ([["text", "label"], [SECRET, ""]], (), "no label: 1"),
        ([["text", "label"], ["???", "a"], ["No comment", "b"]], (), "comment"),
        ([], (), "empty"),
    ],
)
def test_a_faulty_table_gets_a_remedy_and_no_comment_is_quoted(
    refusal, table, tmp_path, rows, options, remedy
):
    error = refusal("train", table("in.csv", rows), *options)
    assert remedy in error
    assert "Quillfeather" not in error
    assert not (tmp_path / "phrases.graph").exists()


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (("--method", "guess"), "weighted"),
        (("--scope", "word"), "sentence"),
        (("--threshold", "2"), "0 to 1"),
        (("--threshold", "0.5", "--positive", "joy"), "praise"),
        (("--input", "a.csv"), "not both"),
        (("--output", "a.csv"), "--input"),
        (("--feature", "ward"), "COL=VALUE"),
    ],
)
def test_a_faulty_option_gets_a_remedy(refusal, graph_file, options, remedy):
    error = refusal("classify", SECRET, *options)
    assert remedy in error
    assert "Quillfeather" not in error


@pytest.mark.parametrize("command", ["classify", "explain", "clean"])
def test_a_comment_without_quotes_is_not_repeated(cli, graph_file, command):
    code, _, err = cli(command, *SECRET.split())
    assert code
    assert "quotes" in err
    assert "Quillfeather" not in err


@pytest.mark.parametrize("command", ["classify", "clean"])
@pytest.mark.parametrize("link", [False, pytest.param(True, marks=posix_only)])
def test_no_output_replaces_the_input_or_the_graph(refusal, graph_file, survey, command, link):
    graph = graph_file.rename(graph_file.with_name("graph.csv"))
    for precious in survey, graph:
        before, target = precious.read_bytes(), precious
        if link:
            (target := precious.with_name(f"link-{precious.name}")).symlink_to(precious)
        error = refusal(command, "--input", survey, "--output", target, "--graph", graph)
        assert "another name" in error
        assert precious.read_bytes() == before


def test_no_output_replaces_a_dictionary(refusal, survey, table):
    words = table("words.csv", [["written", "meaning"], ["loo", "toilet"]])
    assert "input" in refusal("clean", "--input", survey, "--synonyms", words, "--output", words)


def test_a_graph_never_replaces_its_input(refusal, survey):
    before = survey.read_bytes()
    assert "not a graph" in refusal("train", survey, "--graph", survey, "--replace")
    assert survey.read_bytes() == before


def test_a_failure_leaves_the_old_output(refusal, graph_file, table):
    old = table("out.csv", [["old"]])
    table("in.csv", [["text"], ["Fine"], ["a" * 1_000_001]])
    assert "limit" in refusal("classify", "--input", "in.csv", "--output", old)
    assert old.read_text() == "old\n"


def test_an_option_given_twice_is_refused(cli, graph_file):
    ran = cli("classify", "Parking", "--context", "What was good?", "--context", "Why?")
    assert (ran.code, ran.err) == (1, "Error: --context is given 2 times. Give it once.\n")
