"""graphnlp copy: move a graph between a file and Neo4j."""

from typing import Annotated

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress


def copy(
    source: Annotated[str, Argument(help="A graph file, or a Neo4j address.")],
    target: Annotated[str, Argument(help="Likewise.")],
    name: options.NameOption = None,
    target_name: Annotated[str | None, Option(help="The copy's name, if not --name.")] = None,
    replace: Annotated[bool, Option("--replace", help="Replace any graph that is there.")] = False,
) -> None:
    """Copy a graph, whole, between a file and Neo4j, either way.

    Example: graphnlp copy phrases.graph bolt://localhost:7687
    """
    from graphnlp.api.graph import open_graph

    with showing_progress() as progress:
        graph = open_graph(source, name=name)
        graph.save(target, name=target_name or name, replace=replace, progress=progress)
    say("Copied.")
