"""What every store does."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import graphnlp
from tests.graphs import differing, leftovers, opened, options, saved


def test_one_text_gets_the_same_verdict_in_python_and_on_the_command_line(small, place, cli):
    text = "The nurses weren’t very kind, and I waited 9 hours"
    expected = small.explain(text)
    assert saved(small, place).explain(text) == expected
    printed = json.loads(cli("classify", text, "--json", *options(place)).out)
    assert printed == json.loads(json.dumps(expected.to_dict()))


def test_an_open_graph_follows_its_store(small, sample, place):
    reader = saved(small, place)
    reader.predict(["Kind nurses"])
    opened(place).teach("Kind nurses", "complaint")
    assert reader.predict(["Kind nurses"]) == ["complaint"]

    other = graphnlp.train(sample[100:160])
    saved(other, place)
    assert reader.explain("The staff were rude") == other.explain("The staff were rude")
    assert leftovers(place) == []

    opened(place).store.remove()
    with pytest.raises(graphnlp.StoreError, match="There is no graph"):
        reader.predict(["The staff were rude"])


def test_threads_that_share_a_graph_lose_no_lesson(small, place):
    graph = saved(small, place)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: graph.teach(f"The {word} tapped", "praise"), "bcdfghjk"))
    assert len(graph.lessons) == 8


@pytest.mark.parametrize(
    "command",
    [
        ("classify", "Kind"),
        ("teach", "Kind", "praise"),
        ("forget", "Kind"),
        ("train", "sample", "--add"),
        ("export", "shared.graph"),
        ("remove", "--yes"),
    ],
)
def test_a_missing_graph_is_one_line_and_leaves_nothing(cli, place, command):
    ran = cli(*command, *options(place))
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert "There is no graph at" in ran.err
    assert leftovers(place) == []


def test_a_refused_first_training_leaves_nothing(sample, place):
    with pytest.raises(graphnlp.InputError):
        graphnlp.train(sample[:20].assign(label="praise"), graph=place[0], name=place[1])
    assert leftovers(place) == []


def test_saving_replaces_a_graph_only_when_told_to(small, place):
    location, name = place
    small.save(location, name=name)
    with pytest.raises(graphnlp.StoreError, match="replace=True"):
        small.save(location, name=name)
    opened(place).teach("This surgeon is knife happy", "complaint")
    with pytest.raises(graphnlp.StoreError, match="lose its lessons"):
        small.save(location, name=name)
    assert len(opened(place).lessons) == 1
    assert differing(saved(small, place), small) == []


def test_copy_needs_replace_and_says_what_that_would_lose(small, place, cli, tmp_path):
    small.save(tmp_path / "small.graph")
    copy = "copy", "small.graph", place[0], "--name", place[1]
    assert cli(*copy).code == 0
    opened(place).teach("This surgeon is knife happy", "complaint")
    assert "--replace to replace it and lose its lessons" in cli(*copy).err
    assert cli(*copy, "--replace").code == 0
    assert opened(place).lessons == []


def test_remove_asks_first(small, place, cli):
    graph = saved(small, place)
    assert cli("remove", *options(place), stdin="n\n").code == 1
    assert graph.store.existing()
    assert cli("remove", *options(place), stdin="y\n").code == 0
    assert not graph.store.existing()
    assert leftovers(place) == []
