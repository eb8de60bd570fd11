"""The part of the graph that a text matches, for other graph tools."""

import itertools
from typing import Any

import networkx as nx

from graphnlp._plumbing.output import Target, output_file
from graphnlp.errors import needs_extra
from graphnlp.explore.matched_phrases import MatchedPhrase
from graphnlp.graph.ratios import likelihood_ratios

ROOT = "{0} {1}"


def write_graphml(network: nx.MultiDiGraph, target: Target) -> None:
    with output_file(target) as file:
        nx.write_graphml(network, file, named_key_ids=True)


def to_py2neo(network: nx.MultiDiGraph) -> Any:
    """A py2neo `Subgraph`, bound to no server."""
    with needs_extra("py2neo"):
        from py2neo import Node, Relationship, Subgraph

    nodes = {key: Node(data["kind"], **_properties(data)) for key, data in network.nodes.items()}
    edges = [
        Relationship(nodes[source], data["kind"], nodes[target], **_properties(data))
        for source, target, data in network.edges(data=True)
    ]
    return Subgraph(nodes.values(), edges)


def subgraph_of(phrases: list[MatchedPhrase], totals: dict[str, int]) -> nx.MultiDiGraph:
    network = nx.MultiDiGraph()

    def link(source: str, kind: str, target: str, **properties: Any) -> None:
        network.add_edge(source, target, next(keys), kind=kind, **properties)

    keys = itertools.count()  # GraphML wants an edge's id to be unique in the whole graph
    network.add_node(f"phrase:{ROOT}", kind="Pattern", name=ROOT)
    for label, total in totals.items():
        network.add_node(f"label:{label}", kind="Label", name=label, comments=total)
    for found in phrases:
        node, words = f"phrase:{found.phrase}", found.phrase.split(" ")
        network.add_node(node, kind="Pattern", name=found.phrase, frequency=found.frequency)
        parents = [f"phrase:{parent}" for parent in found.parents or [ROOT]]
        link(parents[0], "EXTENDS", node, side="right", word=words[-1])
        if found.parents:
            link(parents[-1], "EXTENDS", node, side="left", word=words[0])
        ratios = likelihood_ratios(list(found.counts.values()), list(totals.values())).tolist()
        for (label, count), lr in zip(found.counts.items(), ratios, strict=True):
            if count:
                link(node, "INDICATES", f"label:{label}", count=count, lr=lr)
    return network


def _properties(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name != "kind"}
