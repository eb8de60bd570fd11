"""graphnlp serve: the graph over HTTP, with a page for people."""

from typing import Annotated

from typer import Option

from graphnlp.cli import options
from graphnlp.cli.console import say
from graphnlp.errors import needs_extra


def serve(
    *,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, Option(help="Any address but loopback needs a token in GRAPHNLP_TOKEN.")
    ] = "127.0.0.1",
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Serve a graph over HTTP, with a page to classify, explore and correct comments.

    Example: graphnlp serve --port 8000
    """
    import os

    from graphnlp.api import open_graph

    with needs_extra("web"):
        from graphnlp.web.serving import serve_graph

    with open_graph(graph, name=name) as opened:
        serve_graph(
            opened,
            host=host,
            port=port,
            token=os.environ.get("GRAPHNLP_TOKEN"),
            ready=lambda url: say(f"Serving {opened.store} at {url} (Ctrl+C stops it)."),
        )
