"""Routes that give verdicts."""

from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Response

from graphnlp.api import Graph, policy_for
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs
from graphnlp.methods.registry import DEFAULT_METHOD
from graphnlp.stores.file import FileStore
from graphnlp.stores.memory import MemoryStore
from graphnlp.verdicts.deciding import Policy
from graphnlp.verdicts.verdict import Verdict
from graphnlp.web import bodies
from graphnlp.web.answers import answer

_SHORT_TEXT = 2_000
"""Up to this many characters are classified sooner than they could be handed to a thread."""
_ILLUSTRATED = 10


def add_routes(app: FastAPI, graph: Graph) -> None:
    in_process = isinstance(graph.store, FileStore | MemoryStore)

    def verdict_on(comment: bodies.Comment) -> Verdict:
        inputs = Inputs.of([comment.text], comment.context, comment.features)
        return graph.explain_one(inputs, _policy(comment))

    @app.post("/classify", response_model=Verdict)
    async def classify(comment: bodies.Comment) -> Response:
        """One comment's verdict and evidence, as `graphnlp classify --json` prints them."""
        if in_process and comment.method == DEFAULT_METHOD and len(comment.text) <= _SHORT_TEXT:
            return answer(verdict_on(comment))
        return await to_thread.run_sync(lambda: answer(verdict_on(comment)))

    @app.post("/classify/batch", response_model=bodies.Verdicts)
    def classify_batch(comments: bodies.Comments) -> Response:
        """The columns that `graphnlp classify --output` adds. `index` is the text's position."""
        inputs = Inputs.of(comments.texts, comments.context, comments.features)
        table, owners = graph.tabulate(inputs, _policy(comments), details=True, threads=1)
        rows = zip(owners.tolist(), table.to_pylist(), strict=True)
        return answer(bodies.Verdicts([{"index": index, **row} for index, row in rows]))

    @app.post("/explain", response_model=bodies.Explanation)
    def explain(comment: bodies.CommentToExplain) -> Response:
        """The verdict, and the training comments behind its strongest phrases."""
        verdict = verdict_on(comment)
        return answer(verdict.to_dict() | {"examples": _examples(graph, verdict, comment.examples)})


def _policy(choices: bodies.Choices) -> Policy:
    if choices.method == "llm":
        raise InputError("The method 'llm' sends comments elsewhere, so it is not served.")
    return policy_for(
        choices.method, scope=choices.scope, threshold=choices.threshold, positive=choices.positive
    )


def _examples(graph: Graph, verdict: Verdict, limit: int) -> dict[str, list[Any]]:
    if not limit or graph.header.exported:
        return {}
    behind = {
        e.text: graph.examples_behind(e, limit=limit) for e in verdict.evidence[:_ILLUSTRATED]
    }
    return {text: [c._asdict() for c in comments] for text, comments in behind.items() if comments}
