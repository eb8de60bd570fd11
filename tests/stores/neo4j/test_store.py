import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import graphnlp
from graphnlp._plumbing.progress import unseen
from graphnlp.stores.locations import store_at
from tests.graphs import claims, differing, leftovers, nodes_of, opened, options, query, saved
from tests.servers import free_port


def test_the_graph_has_the_documented_shape(remote):
    rows = [("The nurses were kind", "praise")] * 4 + [("The nurses were rude", "complaint")] * 3
    frame = pd.DataFrame(rows, columns=["text", "label"])
    graphnlp.train(frame, graph=remote[0], name=remote[1])
    (found,) = query(
        remote[0],
        """
        MATCH (:Graph {name: $name, format: 2})-[:ROOT]->(root:Pattern {name: "{0} {1}"})
        MATCH (root)-[:EXTENDS {word: "were"}]->(:Pattern {name: "were"})
              -[:EXTENDS {side: "right", word: "rude"}]->(phrase:Pattern {name: "were rude"})
              <-[:EXTENDS {side: "left", word: "were"}]-(word:Pattern {name: "rude"})
        MATCH (phrase)-[edge:INDICATES]->(label:Label), (root)-[to_word:EXTENDS]->(word)
        RETURN label.name AS label, edge {.*} AS edge,
               [(c:Comment)-[:LABELLED]->(label)
                WHERE c.graphnlp_id - root.graphnlp_id IN to_word.comments | c.text] AS comments,
               [(prefix)-[:EXTENDS {side: "right"}]->(phrase) | prefix.by_label] AS by_label,
               labels(phrase) AS kinds, phrase {.comments, .by_label, .lr} AS shown
        """,
        name=remote[1],
    )
    assert (found["label"], found["edge"]["count"]) == ("complaint", 3)
    assert found["edge"]["lr"] > 1
    assert found["edge"]["weight"] > 0
    assert found["comments"] == ["The nurses were rude"] * 3
    assert found["by_label"] == ["4 praise, 3 complaint"]
    assert sorted(found["kinds"]) == ["LeansToComplaint", "Pattern"]
    assert found["shown"] == {"comments": 3, "by_label": "3 complaint", "lr": 4}


def test_users_text_stays_text(sample, neo4j):
    texts = ["=SUM(A1:A9) rude", "<script>alert(1)</script>", "bad'}) DETACH DELETE n //", "$graph"]
    label, name = "a`b:c'}) $x", f"{uuid.uuid4().hex}'}}) DETACH DELETE n //"
    frame = pd.concat([sample[:30], pd.DataFrame({"text": texts, "label": label})])
    graph = graphnlp.train(frame, graph=neo4j, name=name)
    assert differing(graph, graphnlp.train(frame)) == []
    for text in texts:
        graph.teach(text, label)
    assert graph.predict(texts) == [label] * 4
    assert [lesson.text for lesson in graph.lessons] == texts
    assert graph.forget(texts[2]) == (1, 1)


def test_replacing_and_removing_touch_nothing_else(small, sample, remote):
    address, name = remote
    query(
        address,
        """
        CREATE (:Graph {name: $name, owner: $name})
               -[:ROOT]->(p:Pattern {name: "{0} {1}", owner: $name})
               -[:EXTENDS {step: 1}]->(:Cue {owner: $name}),
               (p)-[:OCCURS_IN]->(:Comment {owner: $name})-[:LABELLED]->(:Label {owner: $name}),
               (:Section {name: "header", owner: $name})
        """,
        name=name,
    )
    strangers = "MATCH (n {owner: $name}) RETURN labels(n) AS l, n {.*}, COUNT {(n)--()} ORDER BY l"
    before = query(address, strangers, name=name)
    neighbour = saved(small, (address, f"{name}-neighbour"))

    first = saved(graphnlp.train(sample[100:140]), remote).store.snapshot().version
    second = saved(small, remote).store.snapshot().version
    assert differing(opened(remote), small) == []
    store_at(*remote).remove()

    assert nodes_of(address, first) == nodes_of(address, second) == 0
    assert differing(neighbour, small) == []
    assert len(before) == 6
    assert query(address, strangers, name=name) == before


def test_a_load_that_fails_is_swept_at_once(small, remote):
    versions = []

    def interrupt(stage, done, total):
        if total and done > total / 2:
            versions.extend(claims(remote))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        small.save(remote[0], name=remote[1], progress=interrupt)
    assert [nodes_of(remote[0], version) for version in versions] == [0]
    assert leftovers(remote) == []


def test_a_write_sweeps_other_names_dead_loads_but_not_their_live_ones(small, remote):
    address, name = remote
    dead, live = (address, f"{name}-dead"), (address, f"{name}-live")
    age = "MATCH (c:GraphNLPVersion) WHERE c.graph IN $names SET c.since = datetime('2020-01-01')"
    store_at(*dead)._claim()

    def write_meanwhile(stage, done, total):
        if done and not store_at(*remote).existing():
            query(address, age, names=[dead[1], live[1]])
            saved(small, remote)

    small.save(address, name=live[1], progress=write_meanwhile)
    assert leftovers(dead) == []
    assert differing(opened(live), small) == []


def test_a_newer_format_is_refused_by_name(small, remote):
    saved(small, remote)
    query(remote[0], "MATCH (g:GraphNLP {name: $name}) SET g.format = 3", name=remote[1])
    with pytest.raises(graphnlp.StoreError, match=f"{remote[1]}' is in format 3"):
        opened(remote)


@pytest.mark.parametrize("command", [("classify", "Kind"), ("train", "sample")])
@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        ("stopped", "graphnlp neo4j up"),
        ("stopped, routing", "graphnlp neo4j up"),
        ("password", "NEO4J_PASSWORD"),
        ("database", "NEO4J_DATABASE"),
        ("login in the address", "NEO4J_PASSWORD"),
        ("port", "bolt://localhost:7687"),
    ],
)
def test_a_server_that_cannot_be_used_is_one_line(cli, remote, monkeypatch, command, fault, remedy):
    address = {
        "stopped": f"bolt://127.0.0.1:{free_port()}",
        "stopped, routing": f"neo4j://127.0.0.1:{free_port()}",
        "login in the address": remote[0].replace("//", "//neo4j:secret@"),
        "port": "bolt://127.0.0.1:port",
    }.get(fault, remote[0])
    if fault == "password":  # not the real user, whom Neo4j would lock out for a while
        monkeypatch.setenv("NEO4J_USERNAME", remote[1])
        monkeypatch.setenv("NEO4J_PASSWORD", "secret")
    if fault == "database":
        monkeypatch.setenv("NEO4J_DATABASE", "absent")
    ran = cli(*command, *options((address, remote[1])))
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert remedy in ran.err
    assert "secret" not in ran.err


def test_a_writer_that_waited_for_a_removal_goes_on(small, sample, remote):
    saved(small, remote)
    remover, other = store_at(*remote), graphnlp.train(sample[:20])
    waiting = "SHOW TRANSACTIONS YIELD status, parameters WHERE status STARTS WITH 'Blocked' "
    waiting += "AND parameters.graph = $name RETURN status"
    with ThreadPoolExecutor() as pool, remover.locked():
        writing = pool.submit(saved, other, remote)
        while not (writing.done() or query(remote[0], waiting, name=remote[1])):
            time.sleep(0.05)
        remover._lock.run("write/unlink")
        remover._commit_and_sweep(unseen)
    assert differing(writing.result(), other) == []
    assert leftovers(remote) == []
