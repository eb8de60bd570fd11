import hashlib
from functools import partial

import jgo.maven
import pytest

from graphnlp.errors import GraphNLPError
from graphnlp.stores.local_server.jars import Jar, install, read_lock
from tests.servers import free_port, serving

CONTENT = b"a jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.sample", "thing", "1.0", "linux")


def use_repository(monkeypatch, url):
    context = partial(jgo.maven.MavenContext, remote_repos={"test": url})
    monkeypatch.setattr(jgo.maven, "MavenContext", context)


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The one file of a Maven repository on loopback."""
    file = tmp_path / "org/sample/thing/1.0/thing-1.0-linux.jar"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    with serving(tmp_path) as url:
        use_repository(monkeypatch, url)
        yield file


def test_the_lock_gives_each_jar_its_own_name_and_a_sum():
    jars = read_lock()
    assert {"neo4j", "neo4j-browser"} <= {jar.artifact for jar in jars}
    assert len({jar.name for jar in jars}) == len(jars)
    assert {len(bytes.fromhex(jar.sha256)) for jar in jars} == {32}


def test_a_jar_is_fetched_once(published, tmp_path):
    install([JAR], cache=tmp_path / "cache")
    published.unlink()
    folder = install([JAR], cache=tmp_path / "cache")
    assert [path.read_bytes() for path in folder.iterdir()] == [CONTENT]


def test_a_damaged_jar_is_fetched_again(published, tmp_path):
    cached = install([JAR], cache=tmp_path / "cache") / JAR.name
    cached.write_bytes(b"a j")
    install([JAR], cache=tmp_path / "cache")
    assert cached.read_bytes() == CONTENT


def test_a_jar_with_another_checksum_is_not_kept(published, tmp_path):
    published.write_bytes(b"another jar")
    with pytest.raises(GraphNLPError, match="wrong checksum"):
        install([JAR], cache=tmp_path / "cache")
    assert not list((tmp_path / "cache").glob("*/*"))


def test_no_network_is_explained(tmp_path, monkeypatch):
    use_repository(monkeypatch, f"http://127.0.0.1:{free_port()}")
    with pytest.raises(GraphNLPError, match="connection"):
        install([JAR], cache=tmp_path)
