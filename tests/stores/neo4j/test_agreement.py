"""Neo4j holds the same graph as a file, and gives the same verdicts."""

import uuid
from contextlib import contextmanager

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import graphnlp
from graphnlp.methods.registry import METHODS
from graphnlp.stores.neo4j.database import Database
from tests.graphs import differing, saved

KINDS = {
    "two labels": {"context": "question"},
    "many labels": {"label": "ward"},
    "topics and ratings": {"topics": "topics", "ratings": "stars", "features": "ward"},
}


@pytest.fixture(scope="module", params=KINDS)
def pair(request, sample, neo4j_server):
    """A taught graph in memory, and its copy in Neo4j."""
    rows = sample[:250].copy()
    rows["stars"] = rows["label"].map({"complaint": 1, "praise": 4}) + rows.index % 2
    if request.param == "topics and ratings":
        rows.loc[::7, "label"] = ""
    local = graphnlp.train(rows, **KINDS[request.param])
    local.teach("This surgeon is knife happy", local.labels[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_USERNAME", neo4j_server.username)
        patch.setenv("NEO4J_PASSWORD", neo4j_server.password)
        remote = saved(local, (neo4j_server.uri, uuid.uuid4().hex))
    yield local, remote
    remote.store.remove()


@contextmanager
def queries_run():
    names, read = [], Database.read
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Database, "read", lambda self, name, **p: names.append(name) or read(self, name, **p)
        )
        yield names


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_comment_gets_the_same_verdict(pair, sample, data):
    local, remote = pair
    words = " ".join(sample["text"][:300]).split()
    runs = st.builds(
        lambda start, size: " ".join(words[start : start + size]),
        st.integers(0, len(words)),
        st.integers(1, 9),
    )
    odd = st.sampled_from(["not", "but", ".", "knife happy", "nurrses", "😡", "\n"])
    text = " ".join(data.draw(st.lists(runs | odd | st.text(max_size=5), max_size=6)))
    choices = {
        "context": data.draw(st.sampled_from([None, "Why?", *sorted(set(sample["question"]))])),
        "scope": data.draw(st.sampled_from(["review", "sentence", "phrase"])),
        "features": {"ward": data.draw(st.sampled_from(["", "Maternity"]))}
        if local.header.columns.features
        else None,
    }
    assert remote.explain(text, **choices) == local.explain(text, **choices)


def test_a_batch_walked_a_level_at_a_time_gets_the_same_verdicts(pair, sample):
    local, remote = pair
    given = sample["text"], sample["question"]
    with queries_run() as names:
        found = remote.classify(*given, details=True)
    assert set(names) == {"read/walk_level"}
    pd.testing.assert_frame_equal(found, local.classify(*given, details=True), check_exact=True)
    assert remote.predict(*given) == local.predict(*given)


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"llm"}))
@pytest.mark.parametrize("pair", ["two labels"], indirect=True)
def test_every_method_agrees(pair, sample, method):
    local, remote = (graph.classify(sample["text"][230:270], method=method) for graph in pair)
    pd.testing.assert_frame_equal(remote, local)


def test_one_comment_is_one_query(pair, sample):
    remote = pair[1]
    remote.predict(["warm up"])
    for text in "The nurses were very kind", " ".join(sample["text"]):
        with queries_run() as names:
            remote.explain(text)
        assert names == ["read/walk_comment"]


def test_the_same_comments_stand_behind_a_phrase(pair):
    local, remote = pair
    assert remote.examples("the nurses") == local.examples("the nurses") != []


def test_copying_back_gives_the_same_file(pair, tmp_path):
    local, remote = pair
    assert differing(remote, local) == []
    local.save(tmp_path / "one")
    remote.save(tmp_path / "other")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()


def test_an_exported_graph_copies_whole(pair, remote, sample, tmp_path):
    shared = pair[0].export(tmp_path / "shared.graph")
    copy = pair[1].export(remote[0], name=remote[1])
    assert differing(copy, shared) == []
    assert copy.classify(sample["text"]).equals(shared.classify(sample["text"]))


def test_a_graph_on_a_base_copies_whole_and_agrees(small, sample, remote):
    local = graphnlp.train(sample[["text", "question"]][80:140], context="question", base=small)
    copy, given = saved(local, remote), (sample["text"], sample["question"])
    assert differing(copy, local) == []
    assert copy.classify(*given, details=True).equals(local.classify(*given, details=True))
    for text in sample["text"][:20]:
        assert copy.explain(text) == local.explain(text)
    copy.store.remove()


def test_an_export_is_whole_where_a_word_is_common_but_none_of_its_forms(sample, remote, tmp_path):
    texts = [f"They {form} loudly" for form in ("yodel", "yodels", "yodelled", "yodelling")]
    rows = pd.concat([sample[:60], pd.DataFrame({"text": texts, "label": "complaint"})])
    local = graphnlp.train(rows[["text", "label"]]).export(tmp_path / "shared.graph")
    copy = saved(local, remote)
    assert differing(copy, local) == []
    assert copy.classify(texts, details=True).equals(local.classify(texts, details=True))
    copy.store.remove()
