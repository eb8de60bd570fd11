"""Showing a view in Neo4j Browser."""

import html
import json
import os
import webbrowser
from string import Template
from urllib.parse import quote, urlencode, urlsplit

from graphnlp._plumbing.atomic import replacing
from graphnlp.errors import InputError
from graphnlp.explore.views import View
from graphnlp.stores.local_server.browser_kit import view_query
from graphnlp.stores.local_server.server import LocalServer, settings_for
from graphnlp.stores.local_server.settings import HTTP_PORT

MOST_DRAWN = 22
"""The captions of more phrases than this would be too small to read. A double click adds more."""

_HTTPS_PORT = 7473


def query_for(view: View) -> str:
    """Cypher that draws the view. It holds numbers only, and none of anyone's words."""
    numbers = {
        "root": view.root,
        "nodes": sorted(phrase.node for phrase in view.phrases),
        "focus": sorted(phrase.node for phrase in view.focus),
        "labels": view.labels,
    }
    literals = {name: json.dumps(value, separators=(",", ":")) for name, value in numbers.items()}
    return Template(view_query()).substitute(literals)


def link_to(view: View, address: str, *, browser: str | None = None) -> str:
    """Browser's address for a view of the graph at `address`. It holds no password.

    Unless it is given, another server's Browser is taken to be on Neo4j's usual port.
    """
    parameters = {"cmd": "edit", "arg": query_for(view)}
    if browser and urlsplit(browser).scheme not in ("http", "https"):
        raise InputError("Give --browser an address such as http://localhost:7474/browser/.")
    if not browser and (local := settings_for(address)):
        browser = local.browser
    if not browser:
        browser = _usual_browser(address)
        database = {"db": name} if (name := os.environ.get("NEO4J_DATABASE")) else {}
        parameters = {"dbms": address, **database, **parameters}
    return f"{browser}?{urlencode(parameters, quote_via=quote)}"


def open_link(link: str, address: str) -> bool:
    """Whether a web browser could be opened on it. The local server's Browser is signed in."""
    local = settings_for(address)
    if not local or not link.startswith(f"{local.browser}?"):
        return webbrowser.open(link)
    # Every user can read a browser's command line, so the password goes by way of a private file.
    page = LocalServer().folder / "sign-in.html"
    target = html.escape(f"{link}#{urlencode({'password': local.password})}")
    with replacing(page) as file:
        file.write(f'<!doctype html><meta http-equiv="refresh" content="0;url={target}">'.encode())
    return webbrowser.open(page.as_uri())


def _usual_browser(address: str) -> str:
    parts = urlsplit(address)
    host = f"[{parts.hostname}]" if ":" in str(parts.hostname) else parts.hostname
    if "+s" in parts.scheme:
        return f"https://{host}:{_HTTPS_PORT}/browser/"
    return f"http://{host}:{HTTP_PORT}/browser/"
