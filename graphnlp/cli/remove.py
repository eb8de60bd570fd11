"""graphnlp remove: delete a graph."""

from typing import Annotated

from typer import Option, confirm

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress


def remove(
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Delete one graph, and nothing else that is stored beside it.

    Example: graphnlp remove --graph bolt://localhost:7687 --name 2025 --yes
    """
    from graphnlp.stores.locations import store_at

    store = store_at(graph, name)
    if not yes:
        confirm(
            f"Delete the graph at {store}, with its comments and lessons?", abort=True, err=True
        )
    store.remove()
    with showing_progress() as progress:
        store.purge(progress)
    say(f"Removed. {store.remains() or ''}".strip())
