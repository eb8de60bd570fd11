"""The planner's statistics lag behind a load, and no query may depend on them."""

import neo4j

import graphnlp
from graphnlp._plumbing.resources import CYPHER
from graphnlp.stores.local_server.server import LocalServer
from tests.servers import free_port


def operators(plan):
    below = (each for child in plan.get("children", ()) for each in operators(child))
    return [plan["operatorType"], *below]


def test_no_query_reads_a_whole_index_when_the_statistics_are_of_a_tiny_graph(
    sample, tmp_path, monkeypatch
):
    server = LocalServer(tmp_path)
    try:
        status = server.up(free_port(), free_port())
        monkeypatch.setenv("NEO4J_PASSWORD", status.password)
        graphnlp.train(sample[:3], graph=status.uri).close()
        with neo4j.GraphDatabase.driver(
            status.uri, auth=(status.username, status.password), notifications_min_severity="OFF"
        ) as driver:
            driver.execute_query("CALL db.clearQueryCaches()")
            plans = {
                path.name: driver.execute_query(f"EXPLAIN {path.read_text()}").summary.plan
                for path in CYPHER.rglob("*.cypher")
                if path.stem != "schema"
            }
    finally:
        server.down()
    assert [name for name, plan in plans.items() if "IndexScan" in str(operators(plan))] == []
