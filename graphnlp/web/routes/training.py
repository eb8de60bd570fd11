"""Routes that change the graph."""

import pandas as pd
from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, Response

from graphnlp.api.graph import Graph
from graphnlp.api.training import train_into
from graphnlp.errors import InputError
from graphnlp.tables.columns import Columns
from graphnlp.tables.headings import key
from graphnlp.verdicts.verdict import Verdict
from graphnlp.web import bodies
from graphnlp.web.responses import answer


def add_routes(app: FastAPI, graph: Graph) -> None:
    # Writers queue here, and not on the store's lock, where each would hold a readers' thread.
    one_writer = CapacityLimiter(1)

    @app.post("/teach", response_model=Verdict)
    async def teach(correction: bodies.Correction) -> Response:
        """Store a lesson, and answer with the comment's new verdict."""
        return answer(await to_thread.run_sync(_teach, graph, correction, limiter=one_writer))

    @app.post("/train", response_model=bodies.Added)
    async def train(table: bodies.Rows) -> Response:
        """Add training comments, as `graphnlp train --add` does. Lessons are kept."""
        return answer(await to_thread.run_sync(_train, graph, table, limiter=one_writer))


def _teach(graph: Graph, correction: bodies.Correction) -> Verdict:
    graph.teach(**correction.model_dump())
    return graph.explain(correction.text, correction.context)


def _train(graph: Graph, table: bodies.Rows) -> bodies.Added:
    frame = pd.DataFrame(table.rows, dtype=object)
    columns, keys = graph.header.columns, set(map(key, frame.columns))
    if not keys & {"text", *map(key, columns.text)}:
        # The table reader would list the rows' keys, which may then be comments.
        raise InputError(f"Give each row its comment under the key '{columns.text[0]}'.")
    # A key left out would pass for a blank, which erases a stored cell or means no topic.
    telling = keys & set(map(key, filter(None, (columns.id, *columns.topics))))
    if telling and any(len(row) < frame.shape[1] for row in table.rows):
        raise InputError("Give every row the same keys, or send the others in another request.")
    row_counts = train_into(graph.store, [frame], Columns(), mode="add").row_counts
    return bodies.Added(
        row_counts.read, row_counts.used, dict(row_counts.set_aside), graph.header.comments
    )
