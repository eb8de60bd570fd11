"""The real Neo4j Browser, on a local server, in headless Chromium."""

import webbrowser
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from graphnlp.stores.local_server.server import LocalServer
from tests.servers import chromium, free_port

expect.set_options(timeout=60_000)


@pytest.fixture
def server(small, monkeypatch):
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    server = LocalServer()
    try:
        small.save(server.up(free_port(), free_port()).uri)
        yield server
    finally:
        server.down()


@pytest.fixture
def page():
    """A new user's web browser. A request beyond this machine is stopped, and fails the test."""
    strays, sockets = [], []
    with chromium() as browser:
        page = browser.new_page()
        page.context.route(
            lambda url: urlsplit(url).hostname not in ("localhost", None),
            lambda route: (strays.append(route.request.url), route.abort()),
        )
        page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).hostname))
        yield page
    assert strays == []
    assert set(sockets) == {"localhost"}


def test_a_newcomer_finds_it_signed_in_styled_and_furnished(server, page, cli, monkeypatch):
    status, opened = server.status(), []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    ran = cli("explore", "knife happy", "--graph", status.uri)
    assert status.password not in f"{ran}{opened}"
    assert (server.folder / "sign-in.html").stat().st_mode & 0o777 == 0o600
    served = [path for path in server.web.rglob("*") if path.is_file()]
    assert not any(status.password.encode() in path.read_bytes() for path in served)

    page.goto(opened[0])
    nodes = page.locator("g.node")
    expect(nodes).to_have_count(4)
    colours = {
        "".join(node.text_content().split()): node.locator("circle.b-outline").get_attribute("fill")
        for node in nodes.all()
    }
    assert colours["knifehappy"] == colours["bad"] != colours["happy"]
    assert page.url == status.browser

    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-graphnlp").click()
    page.get_by_text("Phrases that flip their parent").click()
    page.get_by_test_id("editor-Run").click()
    expect(page.get_by_test_id("frame").first).to_contain_text("Displaying")
    expect(page.get_by_test_id("frame").first).to_contain_text("flip their parent")

    # A link to any other query only fills the editor, and the guide is shown.
    page.goto(f"{status.browser}?cmd=edit&arg={quote('RETURN 1 AS unasked')}")
    expect(page.get_by_text("Reading the phrase graph")).to_be_visible()
    expect(page.get_by_test_id("activeEditor")).to_contain_text("unasked")
    expect(page.get_by_test_id("stream")).not_to_contain_text("unasked")
