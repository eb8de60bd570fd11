"""graphnlp export: a graph that can be shared."""

from typing import Annotated

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress


def export(
    target: Annotated[str, Argument(help="A graph file, or a Neo4j address.")],
    target_name: Annotated[str | None, Option(help="The export's name in Neo4j.")] = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Write a graph for sharing: no comments, no lessons, no phrase in under five comments.

    Example: graphnlp export shared.graph
    """
    from graphnlp.api.graph import open_graph
    from graphnlp.graph.description import headline

    with showing_progress() as progress:
        shared = open_graph(graph, name=name).export(target, name=target_name, progress=progress)
    say(f"The exported graph at {shared.store} has {headline(shared.header)}.")
