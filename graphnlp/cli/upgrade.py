"""graphnlp upgrade: bring a graph to this release's rules."""

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress


def upgrade(
    graph: options.GraphOption = options.DEFAULT_GRAPH, name: options.NameOption = None
) -> None:
    """Train a graph again on the comments that it holds, keeping its lessons.

    Example: graphnlp upgrade --graph phrases.graph
    """
    from graphnlp.api.graph import open_graph
    from graphnlp.graph.description import headline

    with open_graph(graph, name=name) as opened, showing_progress() as progress:
        opened.upgrade(progress=progress)
        say(f"The graph at {opened.store} has {headline(opened.header)}.")
