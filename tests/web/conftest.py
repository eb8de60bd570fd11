import threading
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect

import graphnlp
from graphnlp.web.guard import Access
from graphnlp.web.serving import listening, server_for, url_of
from tests.servers import chromium

expect.set_options(timeout=30_000)


@pytest.fixture
def serve():
    """Serve a graph on a free loopback port, whatever `access` says, and return a client of it."""
    with ExitStack() as stack:

        def start(graph, **access):
            listener = stack.enter_context(listening("127.0.0.1", 0))
            server = server_for(graph, Access(**access))
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            client = httpx.Client(base_url=url_of(listener), timeout=120, trust_env=False)
            return stack.enter_context(client)

        yield start


@pytest.fixture
def client(serve, graph_file):
    return serve(graphnlp.open(graph_file))


@pytest.fixture
def placed(trained, place):
    """The sample's graph, in each store."""
    trained.save(place[0], name=place[1])
    with graphnlp.open(place[0], name=place[1]) as graph:
        yield graph
        graph.store.remove()


@pytest.fixture(scope="session")
def aspect_rows(sample):
    stars = sample.label.map({"praise": "5", "complaint": "1"})
    return sample.assign(stars=stars)


@pytest.fixture
def aspects(aspect_rows):
    return graphnlp.train(aspect_rows, topics="topics", ratings="stars", features="ward")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, serve):
    """Open a server's page. It may ask no other server, and break no policy."""
    page, requested, faults, origins = browser.new_page(), [], [], ["data:"]
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def open_page(client, path="/"):
        origins.append(str(client.base_url))
        page.goto(str(client.base_url.join(path)))
        return page

    yield open_page
    page.close()
    assert faults == []
    assert [url for url in requested if not url.startswith(tuple(origins))] == []
