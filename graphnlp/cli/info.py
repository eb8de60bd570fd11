"""graphnlp info: describe a graph."""

import typer

from graphnlp.cli import options
from graphnlp.cli.console import one_line, print_json


def info(
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Describe a graph: its labels, phrases, settings, accuracy and lessons.

    Example: graphnlp info --graph phrases.graph
    """
    from graphnlp.api.graph import open_graph
    from graphnlp.graph.description import description, lines_of

    snapshot = open_graph(graph, name=name).store.snapshot()
    snapshot.verify()
    if as_json:
        print_json(description(snapshot))
        return
    for heading, line in lines_of(snapshot):
        typer.echo(f"{heading:<12}{one_line(line)}")
