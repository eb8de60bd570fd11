"""graphnlp forget: take a comment out of a graph."""

from typing import Annotated

from typer import Argument

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress
from graphnlp.errors import InputError


def forget(
    comment: Annotated[str, Argument(metavar="TEXT", help="The whole comment.")],
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Remove every lesson and training comment with these words, as if never given.

    Example: graphnlp forget "This surgeon is knife happy"
    """
    from graphnlp.api.graph import open_graph

    with open_graph(graph, name=name) as opened, showing_progress() as progress:
        comments, lessons = opened.forget(comment, progress=progress)
    if not (comments or lessons):
        raise InputError("No comment or lesson has those words. Give the whole comment.")
    counts = f"Training comments: {comments:,}. Lessons: {lessons:,}."
    remains = opened.store.remains()
    say(f"Taken out of the graph. {counts}\n{remains}" if remains else f"Forgotten. {counts}")
