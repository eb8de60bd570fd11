import pytest

import graphnlp
from scripts import build_starter


def test_it_classifies_at_once_with_topics(cli):
    ran = cli("classify", "The bathroom was not clean", "--graph", "starter")
    assert ran.out.startswith("complaint")
    assert "Cleanliness" in ran.out


def test_the_error_for_a_missing_graph_names_it(cli):
    assert "--graph starter" in cli("classify", "Lovely").err


@pytest.mark.parametrize(
    "command",
    [("teach", "Lovely", "complaint"), ("train", "sample", "--replace"), ("remove", "--yes")],
)
def test_it_cannot_be_changed(cli, command):
    ran = cli(*command, "--graph", "starter")
    assert (ran.code, "cannot be changed" in ran.err) == (1, True)


def test_a_copy_of_it_can_be_taught(cli):
    assert cli("copy", "starter", "phrases.graph").code == 0
    assert cli("teach", "Knife happy", "complaint").code == 0
    assert cli("classify", "Knife happy").out.startswith("complaint")


@pytest.mark.slow
def test_it_is_what_its_comments_build():
    shipped = graphnlp.open("starter").store.snapshot()
    built = build_starter.starter(build_starter.comments())
    assert (built.header.version, built.header.grammar) == (
        shipped.header.version,
        shipped.header.grammar,
    )
    assert (built.steps == shipped.steps).all()
    assert abs(built.weights - shipped.weights).max() < 0.05


@pytest.mark.slow
def test_a_questions_kind_is_told_from_its_answers_when_its_wording_does_not(sample):
    names = {"What was good?": "Q1", "What could we do better?": "Q2"}
    rows = sample[["text"]].assign(question=sample["question"].map(names)).dropna()
    assert graphnlp.train(rows, base="starter").header.kinds_found == {"q1": "good", "q2": "better"}
