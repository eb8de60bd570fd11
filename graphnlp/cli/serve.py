"""graphnlp serve: the graph over HTTP, with a page for people."""

import os
import secrets
from dataclasses import replace
from typing import Annotated

from typer import Option

from graphnlp.cli import options
from graphnlp.cli.console import say


def serve(
    *,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, Option(help="Any address but loopback needs a token in GRAPHNLP_TOKEN.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name that clients use. Repeatable.")
    ] = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Serve a page that takes an export through to its report, and the graph over HTTP.

    If you have no graph yet, it uses the starter, and your first correction makes one.

    Example: graphnlp serve --port 8000
    """
    from graphnlp.api.graph import open_or_starter
    from graphnlp.web import Access
    from graphnlp.web.serving import serve_graph

    own = os.environ.get("GRAPHNLP_TOKEN") or None
    access = Access(host=host, names=tuple(allow_host or ()), token=own)
    if not own:
        access = replace(access, token=secrets.token_urlsafe())

    def announce(url: str) -> None:
        store = opened.store
        served = f"the starter, until a correction makes {store}" if store.borrows else store
        say(f"Serving {served} (Ctrl+C stops it).")
        if own:
            say(f"Open {url} and sign in with the token in GRAPHNLP_TOKEN.")
        else:  # a browser keeps what follows # to itself, so no proxy can log it
            say(f"Open this link, which signs you in:\n{url}/#token={access.token}")

    with open_or_starter(graph, name=name) as opened:
        serve_graph(opened, access, port=port, ready=announce)
