"""Servers for the tests: a real Neo4j, a folder of files over HTTP, and a web browser."""

import os
import shutil
import socket
import threading
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import sync_playwright

from graphnlp.stores.local_server.server import LocalServer, Status

_handed_out = set()


def free_port():
    """A loopback port that nothing is using, and that no earlier call returned."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        if port not in _handed_out:
            _handed_out.add(port)
            return port


@contextmanager
def serving(folder):
    """Yield the loopback address at which a folder's files can be downloaded."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    """The Status of a server of the session's own, or of the one at GRAPHNLP_TEST_NEO4J."""
    if uri := os.environ.get("GRAPHNLP_TEST_NEO4J"):
        username = os.environ.get("NEO4J_USERNAME", "neo4j")
        password = os.environ["NEO4J_PASSWORD"]
        yield Status(running=True, uri=uri, browser="", username=username, password=password)
        return
    server = LocalServer(tmp_path_factory.mktemp("server"))
    try:
        yield server.up(free_port(), free_port())
    finally:
        server.down()


@contextmanager
def chromium():
    """The machine's own, or else Playwright's. It can find no host but this one."""
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(filter(None, found), None),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"],
        )
