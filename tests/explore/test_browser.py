"""The real Neo4j Browser, on a local server, in headless Chromium."""

import json
import re
import webbrowser
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

import graphnlp
from graphnlp.stores.local_server import browser_kit
from graphnlp.stores.local_server.server import LocalServer
from tests.graphs import saved
from tests.servers import chromium, free_port

expect.set_options(timeout=60_000)

READABLE = """() => {
  const picture = document.querySelector("svg.neod3viz");
  const frame = picture.getBoundingClientRect();
  const panel = document.querySelector("[data-testid=vizInspector]").getBoundingClientRect();
  return [...picture.querySelectorAll("g.node circle.b-outline")].every((circle) => {
    const { left, right, top, bottom } = circle.getBoundingClientRect();
    const caption = circle.parentNode.querySelector("text").getAttribute("font-size");
    return parseFloat(caption) * circle.getScreenCTM().a >= 9 && left >= frame.left
      && right <= panel.left && top >= frame.top && bottom <= Math.min(frame.bottom, innerHeight);
  });
}"""


@pytest.fixture(scope="module")
def home(small, trained, tmp_path_factory):
    home = tmp_path_factory.mktemp("browser")
    server = LocalServer(home)
    try:
        status = server.up(free_port(), free_port())
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("NEO4J_PASSWORD", status.password)
            small.save(status.uri)
            trained.save(status.uri, name="sample")
        yield home
    finally:
        server.down()


@pytest.fixture
def server(home, monkeypatch):
    monkeypatch.setenv("GRAPHNLP_HOME", str(home))
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    return LocalServer()


@pytest.fixture
def page():
    """A new user's web browser. A request beyond this machine is stopped, and fails the test."""
    strays, sockets = [], []
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(60_000)
        page.context.route(
            lambda url: urlsplit(url).hostname not in ("localhost", None),
            lambda route: (strays.append(route.request.url), route.abort()),
        )
        page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).hostname))
        yield page
    assert strays == []
    assert set(sockets) == {"localhost"}


@pytest.fixture
def explore(server, page, cli, monkeypatch):
    """Run the command, and wait for its view to be drawn."""

    def explore(*arguments, name="sample"):
        opened = []
        monkeypatch.setattr(webbrowser, "open", opened.append)
        cli("explore", *arguments, "--graph", server.status().uri, "--name", name)
        page.goto(opened[0])
        page.locator("g.node").first.wait_for()

    return explore


def node(page, name):
    """A caption is broken into lines, which lose the spaces between them."""
    return page.locator("g.node").filter(has_text=re.compile(rf"^\s*{name.replace(' ', ' *')}\s*$"))


def settles_readable(page):
    """Whether every circle comes to rest in sight, with a caption at least 9 pixels high."""
    for _ in range(120):  # Playwright's own wait needs `eval`, which the page forbids
        if page.evaluate(READABLE):
            return True
        page.wait_for_timeout(500)
    return False


def colour(page, name):
    return node(page, name).locator("circle.b-outline").get_attribute("fill")


def test_a_newcomer_finds_it_signed_in_styled_and_furnished(server, page, cli, monkeypatch):
    status, opened = server.status(), []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    ran = cli("explore", "knife happy", "--graph", status.uri)
    assert status.password not in f"{ran}{opened}"
    assert (server.folder / "sign-in.html").stat().st_mode & 0o777 == 0o600
    served = [path for path in server.web.rglob("*") if path.is_file()]
    assert not any(status.password.encode() in path.read_bytes() for path in served)

    page.goto(opened[0])
    expect(page.locator("g.node")).to_have_count(4)
    assert colour(page, "knife happy") == colour(page, "bad") != colour(page, "happy")
    expect(page.get_by_test_id("stream")).not_to_contain_text("ERROR")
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


def test_each_hook_has_its_place_in_the_locked_browser(server):
    (program,) = server.web.glob("browser/app-*.js")
    code = program.read_text(encoding="utf-8")
    assert {code.count(place + call) for place, call in browser_kit.HOOKS.items()} == {1}


def test_a_double_click_adds_the_most_useful_longer_phrases_in_colour(explore, page, trained):
    explore("--text", "not")
    assert settles_readable(page)
    node(page, "not").dblclick()
    expect(page.locator("g.node")).to_have_count(1 + len(trained.labels) + 10)
    assert colour(page, "not good") == colour(page, "complaint") != colour(page, "praise")
    legend = page.get_by_test_id("vizInspector")
    page.mouse.move(0, 0)
    expect(legend).not_to_contain_text("Comment")
    assert settles_readable(page)


def test_views_open_readable_and_clear_of_the_panel(explore, page, sample):
    for arguments in (), ("the",), ("--text", ". ".join(sample["text"][:20])):
        explore(*arguments)
        assert settles_readable(page)
        assert page.locator("g.node").count() > 12


def test_a_phrase_names_its_labels_and_shows_its_ratio_and_lesson(server, explore, page, small):
    with saved(small, (server.status().uri, "taught")) as graph:
        graph.teach("Knife happy, and rightly", "good", phrase="knife happy")
    explore("knife happy", name="taught")
    panel = page.get_by_test_id("vizInspector")
    expect(panel).to_contain_text("LeansToBad")
    node(page, "knife happy").click()
    for shown in "3 bad", "lr4.0", '"knife happy" means good':
        expect(panel).to_contain_text(shown)


def test_a_view_left_open_across_training_adds_no_false_edges(server, explore, page, small, rows):
    uri = server.status().uri
    small.save(uri, name="retrained")
    explore("knife happy", name="retrained")
    graphnlp.train(rows, graph=uri, name="retrained", replace=True).close()
    node(page, "happy").dblclick()
    page.mouse.move(0, 0)
    expect(page.get_by_text("has been trained again")).to_be_visible()
    expect(page.locator("g.node")).to_have_count(4)


def test_a_link_signs_in_on_the_port_that_the_server_has_now(server, explore, page, cli):
    explore("not good")
    status = server.status()
    page.goto(f"{status.browser}graphnlp/guide.html")
    remembered = page.evaluate("localStorage['neo4j.connections']")
    moved = remembered.replace(status.uri, f"bolt://localhost:{free_port()}")
    assert moved != remembered
    page.evaluate(f"localStorage['neo4j.connections'] = {json.dumps(moved)}")
    page.goto(cli("explore", "not good", "--link", "--graph", status.uri, "--name", "sample").out)
    expect(node(page, "not good")).to_be_visible()
