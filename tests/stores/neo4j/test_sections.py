import numpy as np
import pytest

import graphnlp
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import WORD_SECTIONS
from graphnlp.stores.locations import store_at
from graphnlp.stores.neo4j import uploading
from tests.graphs import opened, query, saved


def stored_with(graph, place, **sections):
    store = store_at(*place)
    with store.locked():
        store.write(PhraseGraph({**graph.store.snapshot().sections, **sections}))
    return opened(place)


def test_a_graph_may_have_or_lack_a_section_newer_than_format_1(small, remote, monkeypatch):
    monkeypatch.setattr(uploading, "WORD_SECTIONS", (*WORD_SECTIONS, "present", "absent"))
    sections = stored_with(small, remote, present=np.arange(3)).store.snapshot().sections
    assert sections["present"].tolist() == [0, 1, 2]
    assert "absent" not in sections


def test_a_graph_that_lacks_a_section_of_format_1_is_damaged(small, remote):
    ids = saved(small, remote).store.snapshot().version.ids
    own = "MATCH (s:Section {name: 'signs'}) WHERE $first <= s.graphnlp_id < $stop DELETE s"
    query(remote[0], own, **ids)
    with pytest.raises(graphnlp.StoreError, match="damaged"):
        opened(remote)


def test_the_base_is_fetched_once_when_first_read(small, remote, monkeypatch):
    base = np.random.default_rng(0).integers(256, size=30 << 20, dtype=np.uint8)
    graph = stored_with(small, remote, base=base)
    database, asked = graph.store.database, []
    read = database.read
    monkeypatch.setattr(database, "read", lambda q, **given: asked.append(q) or read(q, **given))

    sections = graph.store.snapshot().sections
    assert "base" in sections
    assert "read/sections" not in asked
    assert np.array_equal(sections["base"], base)
    assert np.array_equal(PhraseGraph.whole(graph.store.snapshot()).sections["base"], base)
    assert asked.count("read/sections") == 1
    graph.store.remove()
