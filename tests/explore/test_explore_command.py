import webbrowser
from urllib.parse import unquote

import pytest


@pytest.fixture
def opened(monkeypatch):
    """What the user's web browser is asked to open."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda address: not addresses.append(address))
    return addresses


@pytest.fixture
def file(small, tmp_path):
    small.save(tmp_path / "phrases.graph")


@pytest.fixture
def remote(small, in_neo4j, neo4j):
    return "--graph", neo4j, "--name", in_neo4j(small).store.name


def test_a_file_prints_as_a_tree(cli, file, opened):
    code, out, _ = cli("explore", "the worst")
    heading, *lines = out.splitlines()
    assert (code, heading, opened) == (0, "Ancestors and descendants", [])
    assert [line[:39].rstrip() for line in lines] == [
        "├─ the",
        "│  └─ the worst",
        "│     ├─ of the worst",
        "│     │  ├─ one of the worst",
        "│     │  │  └─ one of the worst wards",
        "│     │  └─ of the worst wards",
        "│     └─ the worst wards",
        "└─ worst",
    ]
    assert lines[1].endswith("  3 bad: leans to bad, LR 4.0")


def test_neo4j_prints_the_same_trees(cli, file, remote, opened):
    for asked in [], ["the worst"], ["--text", "So knife happy"]:
        assert cli("explore", *asked, "--tree", *remote) == cli("explore", *asked)
    assert not opened


def test_a_link_to_a_file_says_how_to_get_it_into_neo4j(cli, file):
    code, out, err = cli("explore", "happy", "--link")
    assert (code, out) == (1, "")
    assert "graphnlp copy phrases.graph bolt://" in err


def test_a_link_holds_no_words_or_password_and_opens_nothing(cli, remote, opened, neo4j_server):
    code, out, err = cli("explore", "--text", "Mrs Zygote: knife happy", "--link", *remote)
    assert (code, opened, len(out.splitlines())) == (0, [], 1)
    for secret in "zygote", "knife", neo4j_server.password:
        assert secret not in unquote(out + err).lower()


def test_another_servers_browser_is_opened_where_it_is_said_to_be(cli, remote, opened):
    out = cli("explore", "--browser", "http://localhost:8/browser/", *remote).out
    assert opened == [out.strip()]
    assert out.startswith("http://localhost:8/browser/?cmd=edit&arg=")
    assert "such as http://" in cli("explore", "--browser", "localhost:8", *remote).err
