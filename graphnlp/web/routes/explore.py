"""Routes that look into the graph."""

from typing import Literal

import networkx as nx
from fastapi import FastAPI, Response

from graphnlp.api.graph import Graph
from graphnlp.explore.family import Family
from graphnlp.graph.snapshot import Snapshot
from graphnlp.web import bodies
from graphnlp.web.responses import answer

_GRAPHML = "application/graphml+xml"


def add_routes(app: FastAPI, graph: Graph) -> None:
    @app.get("/health")
    def health() -> bodies.Health:
        """Answers 503 if the graph cannot be read."""
        graph.store.snapshot()
        return bodies.Health("ok")

    @app.get("/graph")
    def summary() -> bodies.Summary:
        """The graph's size, and the labels, questions, topics, ratings and features it knows."""
        return _summary(graph.store.snapshot())

    @app.post("/family", response_model=Family)
    def family(body: bodies.Phrase) -> Response:
        """A phrase with its parents and children."""
        return answer(graph.family(body.phrase, limit=body.limit))

    @app.post("/features")
    def features(body: bodies.OneText) -> bodies.Phrases:
        """Every phrase of the graph that the text holds, with its frequency."""
        return bodies.Phrases(graph.phrases(body.text))

    @app.post("/features/matrix", response_model=bodies.SparseRows)
    def matrix(body: bodies.MatrixTexts) -> Response:
        """A row of phrase frequencies for each text."""
        rows, columns = graph.feature_matrix(**body.model_dump())
        parts = rows.data.tolist(), rows.indices.tolist(), rows.indptr.tolist()
        return answer(bodies.SparseRows(columns, list(rows.shape), *parts))

    @app.post("/subgraph", responses={200: {"content": {_GRAPHML: {}}}})
    def text_subgraph(
        body: bodies.OneText, format: Literal["json", "graphml"] = "json"
    ) -> Response:
        """The nodes that the text matches and their edges, as node-link JSON or as GraphML."""
        network = graph.subgraph(body.text)
        if format == "json":
            return answer(nx.node_link_data(network, edges="edges"))
        lines = nx.generate_graphml(network, named_key_ids=True)
        return Response("\n".join(lines), media_type=_GRAPHML)

    @app.get("/similar")
    def similar(label: str) -> dict[str, float]:
        """The other labels, the most similar first."""
        return graph.similar_labels(label)

    @app.get("/similar/matrix")
    def similarities() -> dict[str, dict[str, float]]:
        """Every label's similarity to every label."""
        return graph.similarity_matrix()


def _summary(graph: Snapshot) -> bodies.Summary:
    header = graph.header
    return bodies.Summary(
        comments=header.comments,
        phrases=sum(header.phrases),
        lessons=len(graph.lessons),
        labels=header.totals,
        questions=header.questions or list(graph.questions.kinds),
        topics=[head.name for head in header.heads_of("topic")],
        ratings={head.name: head.classes for head in header.heads_of("rating")},
        features=list(header.columns.features),
    )
