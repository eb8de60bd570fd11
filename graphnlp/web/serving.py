"""Running the application on a port."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from graphnlp._plumbing.jit import compile_kernels
from graphnlp.api.graph import Graph
from graphnlp.errors import InputError
from graphnlp.web.app import create_app
from graphnlp.web.guard import Access

_WARM_UP = "The nurses were not rude, but the fooood was cold."


def serve_graph(
    graph: Graph,
    access: Access,
    *,
    port: int = 8000,
    ready: Callable[[str], None] = lambda url: None,
) -> None:
    """Serve until interrupted. `ready` is given the address once requests can be sent to it."""
    with listening(access.host, port) as listener, suppress(KeyboardInterrupt):
        server = server_for(graph, access)
        compile_kernels()
        graph.explain(_WARM_UP)
        graph.classify([_WARM_UP])
        ready(url_of(listener))
        server.run([listener])


def server_for(graph: Graph, access: Access) -> uvicorn.Server:
    """It keeps no access log, since a client may put a comment in a URL."""
    app = create_app(graph, access)
    return uvicorn.Server(
        uvicorn.Config(app, log_level="warning", access_log=False, proxy_headers=False, ws="none")
    )


def listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host} port {port}: it is in use, or is not this machine's. "
            "Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
