import networkx as nx

from graphnlp.explore.subgraph import to_py2neo, write_graphml


def edges_into(network, node):
    return {(a, data["side"], data["word"]) for a, _, data in network.in_edges(node, data=True)}


def test_phrases_extend_their_parents_and_indicate_labels(tiny):
    network = tiny.subgraph("very very kind")
    assert edges_into(network, "phrase:kind") == {("phrase:{0} {1}", "right", "kind")}
    assert edges_into(network, "phrase:very very kind") == {
        ("phrase:very very", "right", "kind"),
        ("phrase:very kind", "left", "very"),
    }
    assert len(edges_into(network, "phrase:very very")) == 2
    (edge,) = network["phrase:kind"]["label:praise"].values()
    assert edge == {"kind": "INDICATES", "count": 3, "lr": 4}
    assert not network.has_edge("phrase:kind", "label:complaint")


def test_graphml_reads_back_the_same(trained, tmp_path):
    network = trained.subgraph("I waited in A&E <b>for hours</b>")
    write_graphml(network, tmp_path / "comment.graphml")
    read = nx.read_graphml(tmp_path / "comment.graphml", force_multigraph=True)
    assert len(read) > 8
    assert dict(read.nodes) == dict(network.nodes)
    assert dict(read.edges) == dict(network.edges)


def test_py2neo_gets_the_same_nodes_and_edges(trained):
    network = trained.subgraph("The nurses were kind")
    converted = to_py2neo(network)
    assert {node["name"] for node in converted.nodes} == {n for _, n in network.nodes("name")}
    assert len(converted.relationships) == len(network.edges)
    assert converted.labels() == {"Pattern", "Label"}
    assert converted.types() == {"EXTENDS", "INDICATES"}
