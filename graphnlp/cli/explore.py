"""graphnlp explore: the hierarchy around a phrase."""

from typing import Annotated

import typer

from graphnlp.cli import options


def explore(
    phrase: Annotated[str, typer.Argument(help="A word or phrase.")],
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Show a phrase's ancestors and descendants.

    Example: graphnlp explore "waiting time"
    """
    from graphnlp.api import open_graph
    from graphnlp.exploring.family import family_of

    family = family_of(open_graph(graph, name=name), phrase)
    for relative in *family.ancestors[::-1], family.phrase, *family.descendants:
        typer.echo(relative.text)
