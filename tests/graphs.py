"""Comparing graphs, and looking behind their stores."""

from pathlib import Path

import neo4j

import graphnlp
from graphnlp.stores.locations import is_address
from graphnlp.stores.neo4j.database import login_for
from graphnlp.stores.neo4j.version import Version


def contents(graph):
    """Every section of a graph, in a form that compares equal only if the bytes are."""
    sections = graph.store.read(lambda snapshot: snapshot.all_sections())
    return {name: (a.dtype.str, a.shape, a.tobytes()) for name, a in sections.items()}


def differing(one, other):
    """The names of the sections in which two graphs differ."""
    one, other = contents(one), contents(other)
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


def opened(place):
    return graphnlp.open(place[0], name=place[1])


def saved(graph, place):
    graph.save(place[0], name=place[1], replace=True)
    return opened(place)


def options(place):
    return "--graph", place[0], "--name", place[1]


def query(address, text, /, **parameters):
    """Run Cypher, as someone else who uses the database would."""
    with neo4j.GraphDatabase.driver(
        address, auth=login_for(address), notifications_min_severity="OFF"
    ) as driver:
        return driver.execute_query(text, parameters).records


def leftovers(place):
    """Whatever a place holds apart from its current graph: partial files, or versions and locks."""
    location, name = place
    if not is_address(location):
        return list(Path(location).parent.glob("*.partial"))
    return query(
        location,
        """
        MATCH (n:GraphNLPVersion {graph: $name})
        WHERE NOT EXISTS { (g:Graph:GraphNLP {name: $name}) WHERE g.version = n.version }
        RETURN n UNION MATCH (n:GraphNLP&!Graph {name: $name}) RETURN n
        """,
        name=name,
    )


def nodes_of(address, version):
    """How many nodes of a version of a graph the database has."""
    return query(
        address,
        """
        MATCH (n:Pattern|Cue|Comment|Label|Section) WHERE $first <= n.graphnlp_id < $stop
        RETURN count(n)
        """,
        **version.ids,
    )[0][0]


def claims(place):
    """The versions that a name in Neo4j has, loaded or not."""
    found = "MATCH (claim:GraphNLPVersion {graph: $name}) RETURN claim.slot, claim.version"
    return [Version(*record) for record in query(place[0], found, name=place[1])]
