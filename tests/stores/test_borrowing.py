import pytest

import graphnlp
from graphnlp.api.graph import open_or_starter
from graphnlp.errors import MissingGraphError


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("location", ["phrases.graph", "starter"])
def test_the_first_lesson_makes_a_graph_of_ones_own(location, tmp_path):
    graph = open_or_starter(location)
    assert graph.predict(["Rude receptionist"]) == ["complaint"]
    assert graph.store.borrows
    assert list(tmp_path.iterdir()) == []
    graph.teach("Rude receptionist", "praise")
    assert not graph.store.borrows
    assert graphnlp.open("phrases.graph").predict(["Rude receptionist"]) == ["praise"]
    assert graphnlp.open("starter").lessons == []


def test_a_graph_that_is_there_is_used_and_one_that_was_named_must_be(graph_file, trained):
    assert open_or_starter("phrases.graph").header == trained.header
    with pytest.raises(MissingGraphError):
        open_or_starter("mistyped.graph")
