import pytest

import graphnlp
from graphnlp.errors import NewNameError
from graphnlp.methods.registry import METHODS
from tests.graphs import differing, opened, saved

RACKS = "Bicycle racks by the entrance"


def test_a_lesson_brings_a_topic_and_takes_it_away_again(trained, place):
    saved(trained, place).teach(RACKS, topics=["Cycling"], phrase="bicycle")
    graph = opened(place)
    found = graph.classify(["I came by bicycle", "Kind nurses"])
    assert found["predicted_topics"].tolist() == ["Cycling", ""]
    graph.undo()
    assert differing(graph, trained) == []


def test_a_new_label_is_refused_with_the_nearest(graph_file):
    graph = graphnlp.open(graph_file)
    with pytest.raises(NewNameError, match=r"nearest is 'praise'.*allow_new=True"):
        graph.teach(RACKS, "priase")
    assert graph.lessons == []


def test_a_new_label_goes_only_where_its_lessons_do(trained, sample, place):
    saved(trained, place).teach(RACKS, "idea", phrase="bicycle racks", allow_new=True)
    graph = opened(place)
    graph.teach("A roof garden", "Idea")
    assert graph.header.totals == trained.header.totals | {"idea": 0}
    assert graph.predict(["No bicycle racks? Add bicycle racks", "A roof garden"]) == ["idea"] * 2
    assert graph.predict(sample.text) == trained.predict(sample.text)
    graph.undo()
    graph.undo()
    assert differing(graph, trained) == []


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"llm", "keywords"}))
def test_every_method_gives_a_new_label_only_by_a_lesson(graph_file, sample, method):
    graph = graphnlp.open(graph_file)
    graph.teach(RACKS, "idea", allow_new=True)
    labels = graph.predict([RACKS, *sample.text[::20]], method=method)
    assert labels[0] == "idea"
    assert "idea" not in labels[1:]


@pytest.mark.parametrize("mode", ["add", "replace"])
def test_what_lessons_brought_survives_training(graph_file, sample, mode):
    graph = graphnlp.open(graph_file)
    graph.teach(RACKS, "idea", topics=["Cycling"], allow_new=True)
    graphnlp.train(sample[:60].assign(id="x" + sample.id), graph=graph_file, **{mode: True})
    verdict = graph.explain(RACKS)
    assert (verdict.predicted, verdict.topics[0].topic) == ("idea", "Cycling")


def test_an_export_has_nothing_that_lessons_brought(graph_file, tmp_path):
    graph = graphnlp.open(graph_file)
    graph.teach(RACKS, "idea", topics=["Cycling"], allow_new=True)
    shared = graph.export(tmp_path / "shared.graph")
    assert (shared.labels, shared.header.topics) == (["complaint", "praise"], [])


def test_a_topic_spelt_much_like_another_is_doubted_and_an_old_name_is_followed(graph_file):
    graph = graphnlp.open(graph_file)
    graph.teach(RACKS, topics=["Cycling"])
    with pytest.raises(NewNameError, match="nearest is 'Cycling'"):
        graph.teach("No bike shed", topics=["Cyclng"])
    graph.rename_topic("Cycling", "Bikes")
    graph.teach("No bike shed", topics=["cycling"])
    assert [each.topics for each in graph.lessons] == [["Bikes"], ["Bikes"]]


def test_a_script_must_say_yes(graph_file, cli):
    refused = cli("teach", RACKS, "idea", stdin="y\n")
    assert (refused.code, "--yes" in refused.err) == (1, True)
    assert "Added the label idea." in cli("teach", RACKS, "idea", "--yes").err


@pytest.mark.parametrize(("answers", "lessons"), [("y\ny\n", 2), ("y\nn\n", 0)])
def test_a_terminal_is_asked_about_each_new_label(graph_file, cli, monkeypatch, answers, lessons):
    monkeypatch.setattr("graphnlp.cli.teach._can_ask", lambda: True)
    (graph_file.parent / "new.csv").write_text(f"text,label\n{RACKS},idea\nKind,priase\n")
    ran = cli("teach", "--input", "new.csv", stdin=answers)
    assert "no label 'priase'. The nearest is 'praise'" in ran.err
    assert len(graphnlp.open(graph_file).lessons) == lessons
