import json
import socket
import subprocess
import sys
from urllib.parse import urlsplit
from urllib.request import urlopen

import neo4j
import psutil
import pytest
from typer.testing import CliRunner

from graphnlp.cli.neo4j import app
from graphnlp.errors import GraphNLPError
from graphnlp.stores.local_server import browser_kit, jars, replacement
from graphnlp.stores.local_server.server import LocalServer, credentials_for
from graphnlp.stores.local_server.settings import Settings
from tests.servers import free_port


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A running server that these tests may stop and start."""
    server = LocalServer(tmp_path_factory.mktemp("servers") / "Zoë's data")
    try:
        server.up(free_port(), free_port())
        yield server
    finally:
        server.down()


@pytest.fixture
def stopped(tmp_path, monkeypatch):
    """The default server, with an empty folder."""
    monkeypatch.setenv("GRAPHNLP_HOME", str(tmp_path))
    server = LocalServer()
    server.folder.mkdir()
    return server


def query(status, cypher, password=None):
    login = (status.username, password or status.password)
    with neo4j.GraphDatabase.driver(status.uri, auth=login) as driver, driver.session() as session:
        return session.run(cypher).values()


def test_it_is_neo4j_community_and_needs_its_password(server):
    components = "CALL dbms.components() YIELD versions, edition RETURN versions[0], edition"
    with pytest.raises(neo4j.exceptions.AuthError):
        query(server.status(), components, password="neo4j")
    (locked,) = (jar.version for jar in jars.read_lock() if jar.artifact == "neo4j")
    assert [locked, "community"] in query(server.status(), components)


def test_it_listens_on_loopback_only_and_reports_to_nobody(server):
    status = server.status()
    sockets = psutil.Process(status.pid).net_connections()
    assert {each.laddr.ip.removeprefix("::ffff:") for each in sockets} == {"127.0.0.1"}
    ports = {urlsplit(status.uri).port, urlsplit(status.browser).port}
    assert {each.laddr.port for each in sockets} == ports
    settings = dict(query(status, "SHOW SETTINGS YIELD name, value"))
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
    assert settings["dbms.fleet_manager.enabled"] == "false"
    assert settings["server.fleet_discovery.enabled"] == "false"


def test_browser_is_served_with_our_files_and_kept_to_this_server(server):
    status = server.status()
    (server.web / "browser" / "ours.html").write_text("ours")
    with urlopen(status.browser) as page, urlopen(f"{status.browser}ours.html") as ours:
        assert b"Neo4j Browser" in page.read()
        assert ours.read() == b"ours"
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert status.uri.replace("bolt:", "ws:") in policy.split()
    assert status.browser == f"{ours.headers['Access-Control-Allow-Origin']}/browser/"


def test_the_password_is_in_one_private_file_and_on_no_command_line(server):
    status = server.status()
    files = [path for path in server.folder.rglob("*") if path.is_file()]
    postings = [path for path in files if status.password.encode() in path.read_bytes()]
    assert postings == [server.settings_file]
    assert server.settings_file.stat().st_mode & 0o777 == 0o600
    assert server.folder.stat().st_mode & 0o777 == 0o700
    assert status.password not in " ".join(psutil.Process(status.pid).cmdline())
    assert status.password not in repr(status)


def test_up_twice_changes_nothing(server):
    before = server.status()
    assert server.up() == before
    with pytest.raises(GraphNLPError, match="neo4j down"):
        server.up(bolt_port=free_port())
    assert server.status() == before


def test_data_ports_and_password_outlast_down_and_a_crash(server):
    before = server.status()
    query(before, "CREATE (:Kept {after: 'down'})")
    server.down()
    assert not server.status().running
    assert (server.folder / "console.log").read_text().endswith("Stopped.\n")
    restarted = server.up()
    query(before, "CREATE (:Kept {after: 'crash'})")
    crashed = psutil.Process(restarted.pid)
    crashed.kill()
    crashed.wait()
    assert not server.status().running
    assert server.up().browser == before.browser
    assert query(before, "MATCH (n:Kept) RETURN n.after ORDER BY n.after") == [["crash"], ["down"]]


def test_the_commands_show_the_password_only_when_asked(server):
    run = CliRunner(env={"GRAPHNLP_HOME": str(server.folder.parent)}).invoke
    status = server.status()
    started = run(app, ["up"]).output
    assert status.uri in started
    assert status.password not in started
    assert status.password in run(app, ["status"]).stdout
    assert json.loads(run(app, ["status", "--json"]).stdout) == vars(status)


def test_a_server_that_never_started_is_stopped(stopped):
    run = CliRunner().invoke
    assert run(app, ["down"]).exit_code == 0
    shown = json.loads(run(app, ["status", "--json"]).stdout)
    assert (shown["running"], shown["password"]) == (False, None)


def test_a_stale_pid_is_never_killed(stopped):
    command = [sys.executable, "-c", "input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as stranger:
        Settings(pid=stranger.pid).write(stopped.settings_file)
        assert not stopped.status().running
        stopped.down()
        stranger.communicate(b"\n")
    assert stranger.returncode == 0


@pytest.mark.parametrize("busy", ["bolt", "http"])
def test_a_busy_port_names_its_option_and_is_not_remembered(stopped, busy):
    ports = {"bolt": free_port(), "http": free_port()}
    with (
        socket.create_server(("127.0.0.1", ports[busy])),
        pytest.raises(GraphNLPError, match=f"{ports[busy]} is in use.*--{busy}-port"),
    ):
        stopped.up(ports["bolt"], ports["http"])
    assert not stopped.settings_file.exists()


@pytest.mark.parametrize(("bolt", "message"), [(0, "1 to"), (70000, "1 to"), (7474, "share")])
def test_impossible_ports_are_refused(stopped, bolt, message):
    with pytest.raises(GraphNLPError, match=message):
        stopped.up(bolt)


def test_a_failed_start_names_its_log(stopped, tmp_path, monkeypatch):
    monkeypatch.setattr(jars, "install", lambda *_, **__: tmp_path)
    monkeypatch.setattr(jars, "unpack_browser", lambda *_: None)
    monkeypatch.setattr(browser_kit, "install", lambda *_, **__: None)
    with pytest.raises(GraphNLPError, match=r"console\.log"):
        stopped.up(free_port(), free_port())
    assert "ClassNotFoundException" in (stopped.folder / "console.log").read_text()


def test_a_lost_or_damaged_password_file_is_not_replaced(stopped):
    (stopped.folder / "data" / "databases" / "system").mkdir(parents=True)
    with pytest.raises(GraphNLPError, match="is missing"):
        stopped.up(free_port(), free_port())
    stopped.settings_file.write_text("{")
    with pytest.raises(GraphNLPError, match="is damaged"):
        stopped.up(free_port(), free_port())
    assert stopped.settings_file.read_text() == "{"


def test_a_home_that_cannot_be_used_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(GraphNLPError, match="GRAPHNLP_HOME"):
        LocalServer(tmp_path / "file").up(free_port(), free_port())


@pytest.mark.parametrize(
    ("uri", "ours"),
    [
        ("bolt://localhost:7687", True),
        ("neo4j://127.0.0.1:7687/", True),
        ("bolt://LOCALHOST", True),
        ("bolt://localhost:7688", False),
        ("bolt://localhost:port", False),
        ("bolt://db.example:7687", False),
        ("bolt://localhost.example:7687", False),
        ("bolt://localhost:7687@db.example", False),
        ("http://localhost:7687", False),
    ],
)
def test_the_login_is_given_for_the_local_address_only(stopped, uri, ours):
    assert credentials_for(uri) is None
    Settings(password="generated").write(stopped.settings_file)
    assert credentials_for(uri) == (("neo4j", "generated") if ours else None)


def test_without_the_extra_the_login_is_found_and_up_says_what_to_install(stopped):
    Settings(password="generated").write(stopped.settings_file)
    script = (
        "import sys; sys.modules.update(psutil=None, jgo=None)\n"
        "from graphnlp.stores.local_server.server import LocalServer, credentials_for\n"
        "print(*credentials_for('bolt://localhost')); LocalServer().up(0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.stdout.split() == [b"neo4j", b"generated"]
    assert b".[server]" in done.stderr


def test_data_that_is_a_link_is_not_replaced(stopped, tmp_path):
    (stopped.folder / "data").symlink_to(tmp_path)
    with pytest.raises(GraphNLPError, match="is a link"):
        replacement.side_by_side(stopped.folder, Settings()).__enter__()
