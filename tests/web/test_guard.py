import pytest

import graphnlp
from graphnlp.web import guard

TOKEN = "a-token-for-these-tests"
LESSON = {"text": "Lovely nurses", "label": "complaint"}


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example"},
        {"host": "192.0.2.1"},
        {"host": "[broken"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_other_sites_and_hosts_are_refused(serve, graph_file, headers):
    graph = graphnlp.open(graph_file)
    assert serve(graph).post("/teach", json=LESSON, headers=headers).status_code == 403
    assert graph.lessons == []


def test_its_own_names_and_pages_are_welcome(client):
    for host in "localhost:8000", "[::1]:8000", "127.0.0.1":
        assert client.get("/health", headers={"host": host, "origin": f"http://{host}"}).is_success
    page = client.get("/", headers={"sec-fetch-site": "cross-site"})
    assert page.is_success
    assert "unsafe" not in page.headers["content-security-policy"]


@pytest.mark.parametrize("options", [["--host", "0.0.0.0"], ["--allow-host", "ward.example"]])
def test_serving_others_needs_a_token(cli, monkeypatch, options):
    monkeypatch.delenv("GRAPHNLP_TOKEN", raising=False)
    assert "needs a token" in cli("serve", *options).err
    monkeypatch.setenv("GRAPHNLP_TOKEN", "short")
    assert "at least 16" in cli("serve", *options).err


def test_every_route_checks_the_token(serve, trained):
    client = serve(trained, host="0.0.0.0", names=("ward.example",), token=TOKEN)
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for headers in {}, {"authorization": f"Bearer {TOKEN}x"}:
            assert client.request(*methods, path, headers=headers).status_code == 401
    client.headers["authorization"] = f"Bearer {TOKEN}"
    for host, status in ("ward.example", 200), ("192.0.2.1:80", 200), ("other.example", 403):
        assert client.get("/health", headers={"host": host}).status_code == status


@pytest.mark.parametrize("chunked", [False, True])
def test_request_size_is_capped(client, monkeypatch, chunked):
    monkeypatch.setattr(guard, "LARGEST_REQUEST", 1_000)
    for size, status in (1_000, 200), (1_001, 413):
        body = b'{"text": "food"}'.ljust(size)
        content = iter([body[:600], body[600:]]) if chunked else body
        headers = {"content-type": "application/json"}
        assert client.post("/classify", content=content, headers=headers).status_code == status


def test_a_crash_logs_no_comment(client, monkeypatch, caplog):
    def crash(graph, text, context, **choices):
        raise KeyError(text)

    monkeypatch.setattr(graphnlp.Graph, "explain", crash)
    answer = client.post("/classify", json={"text": "zorblatt77"})
    assert answer.status_code == 500
    assert "KeyError" in caplog.text
    assert "zorblatt77" not in caplog.text + answer.text


def test_a_port_in_use_is_named(client, cli):
    assert "Choose another --port" in cli("serve", "--port", client.base_url.port).err
