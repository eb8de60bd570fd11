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
    from graphnlp.stores.locations import is_address

    # --name is for whichever side is in Neo4j.
    target_name = target_name or (name if is_address(target) else None)
    name = name if is_address(source) or not is_address(target) else None
    with showing_progress() as progress:
        open_graph(source, name=name).save(
            target, name=target_name, replace=replace, progress=progress
        )
    say("Copied.")
