import json
import shlex

import pytest

import graphnlp
from tests.graphs import opened, options, saved

pytestmark = pytest.mark.slow


def test_a_topic_is_added_renamed_merged_and_removed_in_either_store(trained, place, cli):
    saved(trained, place)

    def topics(*arguments):
        code, out, err = cli("topics", *arguments, *options(place))
        assert code == 0, err
        return out + err

    assert "no topics" in topics("list")
    added = topics("add", "Food", "--words", "food, meal, drink")
    assert "lunch" in added
    assert added.count('\n  "') == 3
    topics("add", "Internet", "--words", "wifi")
    topics("add", "Parking", "--words", "car park")
    cli("teach", "The soup was grey", "--topics", "Food", *options(place))
    topics("rename", "food", "Meals")
    topics("merge", "Meals", "Internet")
    topics("remove", "Parking")
    (listed,) = json.loads(topics("list", "--json"))["topics"]
    assert (listed["name"], listed["words"]) == ("Internet", ["wifi", "food", "meal", "drink"])
    assert opened(place).lessons[0].topics == ["Internet"]


def test_the_command_under_a_theme_adds_it_and_it_is_not_proposed_again(graph_file, cli):
    first = json.loads(cli("topics", "discover", "--top", 1, "--json").out)["themes"][0]
    printed = cli("topics", "discover", "--top", 1).out
    assert f"{first['name']}: {first['comments']} comments" in printed
    assert cli(*shlex.split(printed.splitlines()[-1])[1:]).code == 0
    graph = graphnlp.open(graph_file)
    assert graph.list_topics()[0].comments >= first["comments"]
    assert all(first["words"][0] not in theme.words for theme in graph.discover_topics().themes)


def test_the_starter_finds_what_it_has_no_topic_for_in_a_file(cli, table):
    said = ["The chapel was locked", "No chapel here", "Where is the chapel?", "A bigger chapel"]
    table("march.csv", [["Comment"], *([text] for text in [*said, *["The food was cold"] * 5])])
    ran = cli("topics", "discover", "--input", "march.csv", "--graph", "starter")
    assert "topics add Chapel --words chapel" in ran.out
    assert "food" not in ran.out
    assert "--base starter" in ran.err


@pytest.mark.parametrize("rows", [[["Fine"]], [["n/a"], ["..."]]])
def test_too_few_comments_have_no_theme(graph_file, cli, table, rows):
    table("few.csv", [["text"], *rows])
    code, out, err = cli("topics", "discover", "--input", "few.csv")
    assert (code, out) == (0, "")
    assert "No theme" in err


def test_a_topic_that_the_graph_lacks_is_refused_in_a_line(graph_file, refusal):
    assert "no such topic" in refusal("topics", "remove", "Food")
