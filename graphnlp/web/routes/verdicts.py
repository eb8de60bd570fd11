"""Routes that give verdicts."""

from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Response

from graphnlp.api.graph import Graph
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs
from graphnlp.methods.registry import DEFAULT_METHOD
from graphnlp.verdicts.policy import policy_for
from graphnlp.verdicts.verdict import Verdict
from graphnlp.web import bodies
from graphnlp.web.responses import answer

_SHORT_TEXT = 2_000
"""Up to this many characters are classified sooner than they could be handed to a thread."""
_ILLUSTRATED = 10


def add_routes(app: FastAPI, graph: Graph) -> None:
    def verdict_on(comment: bodies.Comment) -> Verdict:
        return graph.explain(
            comment.text, comment.context, features=comment.features, **_choices(comment)
        )

    @app.post("/classify", response_model=Verdict)
    async def classify(comment: bodies.Comment) -> Response:
        """One comment's verdict and evidence, as `graphnlp classify --json` prints them."""
        if (
            graph.store.answers_at_once
            and comment.method == DEFAULT_METHOD
            and len(comment.text) <= _SHORT_TEXT
        ):
            return answer(verdict_on(comment))
        return await to_thread.run_sync(lambda: answer(verdict_on(comment)))

    @app.post("/classify/batch", response_model=bodies.Verdicts)
    def classify_batch(comments: bodies.Comments) -> Response:
        """The columns that `graphnlp classify --output` adds. `index` is the text's position."""
        inputs = Inputs.of(comments.texts, comments.context, comments.features)
        policy = policy_for(**_choices(comments))
        table, _, owners = graph.tabulate(inputs, policy, details=True, threads=1)
        indices = range(len(table)) if owners is None else owners.tolist()
        rows = zip(indices, table.to_pylist(), strict=True)
        return answer(bodies.Verdicts([{"index": index, **row} for index, row in rows]))

    @app.post("/explain", response_model=bodies.Explanation)
    def explain(comment: bodies.CommentToExplain) -> Response:
        """The verdict, and the training comments behind its strongest phrases."""
        verdict = verdict_on(comment)
        return answer(verdict.to_dict() | {"examples": _examples(graph, verdict, comment.examples)})

    @app.post("/questions")
    def questions(asked: bodies.Questions) -> bodies.Notes:
        """How the graph takes these survey questions, and whether it ignores any."""
        if asked.questions and not graph.store.snapshot().questions.kinds:
            return bodies.Notes(["With this graph, a comment is judged by its words alone."])
        return bodies.Notes(graph.about_questions(asked.questions))


def _choices(choices: bodies.Choices) -> dict[str, Any]:
    if choices.method == "llm":
        raise InputError("The method 'llm' sends comments elsewhere, so it is not served.")
    return {name: getattr(choices, name) for name in bodies.Choices.model_fields}


def _examples(graph: Graph, verdict: Verdict, limit: int) -> dict[str, list[Any]]:
    if not limit or graph.header.exported:
        return {}
    behind = {
        e.text: graph.examples_behind(e, limit=limit) for e in verdict.evidence[:_ILLUSTRATED]
    }
    return {text: [c._asdict() for c in comments] for text, comments in behind.items() if comments}
