from pathlib import Path

import yaml

from graphnlp.stores.local_server.jars import read_lock
from graphnlp.stores.local_server.settings import Settings, neo4j_conf

COMPOSE = Path(__file__).parents[3] / "docker" / "compose.yaml"
NEO4J = yaml.safe_load(COMPOSE.read_text())["services"]["neo4j"]


def test_compose_has_the_local_servers_settings_apart_from_memory():
    local = dict(line.split("=", 1) for line in neo4j_conf(Settings(), heap=2048).splitlines()[1:])
    container = {
        variable.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for variable, value in NEO4J["environment"].items()
        if variable != "NEO4J_AUTH" and "memory" not in variable
    }
    assert container.items() <= local.items()
    assert {"client.allow_telemetry", "dbms.usage_report.enabled"} <= container.keys()
    assert {"dbms.fleet_manager.enabled", "server.fleet_discovery.enabled"} <= container.keys()


def test_compose_runs_the_local_servers_release():
    (release,) = (jar.version for jar in read_lock() if jar.artifact == "neo4j")
    assert NEO4J["image"] == f"neo4j:{release}-community"


def test_compose_publishes_on_loopback_only_and_has_no_default_password():
    assert {port.split(":")[0] for port in NEO4J["ports"]} == {"127.0.0.1"}
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
