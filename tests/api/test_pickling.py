import os
import pickle

import joblib
import pytest

import graphnlp

TEXTS = ["Rude staff", "Kind nurses", "Purple carpets"]


def test_a_graph_in_memory_is_copied_whole_with_its_lessons(sample):
    graph = graphnlp.train(sample)
    graph.teach("Purple carpets", "complaint")
    copy = pickle.loads(pickle.dumps(graph))
    assert copy.explain(TEXTS[0], method="similarity") == graph.explain(
        TEXTS[0], method="similarity"
    )
    copy.teach("Green carpets", "praise")
    assert (len(copy.lessons), len(graph.lessons)) == (2, 1)


def test_a_stored_graph_is_pickled_as_its_location_without_a_password(trained, place):
    trained.save(place[0], name=place[1])
    with graphnlp.open(place[0], name=place[1]) as graph:
        graph.predict(TEXTS)
        pickled = pickle.dumps(graph)
        graph.teach("Kind nurses", "complaint")
    assert len(pickled) < 500
    assert os.environ.get("NEO4J_PASSWORD", "no password").encode() not in pickled
    with pickle.loads(pickled) as copy:
        assert copy.predict(["Kind nurses"]) == ["complaint"]


def test_the_starter_stays_read_only():
    with pytest.raises(graphnlp.StoreError, match="cannot be changed"):
        pickle.loads(pickle.dumps(graphnlp.open("starter"))).teach("Kind nurses", "complaint")


@pytest.mark.slow
def test_joblib_shares_a_graph_with_other_processes(trained):
    jobs = (joblib.delayed(trained.predict)([text]) for text in TEXTS[:2])
    assert joblib.Parallel(2, max_nbytes=1_000)(jobs) == [["complaint"], ["praise"]]
