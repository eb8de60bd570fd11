"""The connection to a Neo4j database, and what its failures mean to a user."""

import logging
import os
import re
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from graphnlp._plumbing.resources import CYPHER
from graphnlp.errors import StoreError
from graphnlp.stores.local_server.server import credentials_for

_CONNECTION_SECONDS = 5
_RETRY_SECONDS = 5
_IDLE_SECONDS = 1
"""A connection unused for longer is tested first, since the server may have been restarted."""
_REMEDIES = {
    "Forbidden": (
        "accepted the login, but does not allow it to do this. Ask the administrator for the "
        "right to write, or for the first graph, to create indexes and constraints."
    ),
    "CredentialsExpired": "wants this login's password changed. Do that in Browser first.",
    "AuthenticationRateLimit": "has had too many wrong passwords. Check NEO4J_PASSWORD, and wait.",
    "ForbiddenOnReadOnlyDatabase": "is read-only. Ask its administrator, or use another --graph.",
    "WriteOnReadOnlyAccessDatabase": "is read-only. Ask its administrator, or use another --graph.",
}
"""By the last part of the server's code."""

# The driver logs each retry. With no handler at all, Python would print those before our error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@cache
def cypher(name: str) -> Any:
    """The text of a shipped query. The driver's types accept only literals, hence `Any`."""
    return (CYPHER / f"{name}.cypher").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Lock:
    """The open transaction that holds a name's write lock. It ends when its process does."""

    transaction: neo4j.Transaction
    name: str

    def acquire(self) -> bool:
        return bool(self.run("write/lock"))

    def run(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(self.transaction.run(cypher(query), parameters, graph=self.name))

    def commit(self) -> None:
        """This also lets go of the lock."""
        self.transaction.commit()


class Database:
    def __init__(self, address: str, login: tuple[str, str] | None = None) -> None:
        self.address = re.sub(r"//.*@", "//", address)  # a password never reaches a message
        self._name = os.environ.get("NEO4J_DATABASE") or None
        self._answering = False
        try:
            _ = urlsplit(address).port  # the driver would find a bad one only on connecting
            self._driver = neo4j.GraphDatabase.driver(
                address,
                auth=login or login_for(address),
                connection_timeout=_CONNECTION_SECONDS,
                connection_acquisition_timeout=2 * _CONNECTION_SECONDS,
                liveness_check_timeout=_IDLE_SECONDS,
                max_transaction_retry_time=_RETRY_SECONDS,
                initial_retry_delay=0.05,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except exceptions.ConfigurationError, ValueError:
            raise StoreError(
                f"Cannot use the address {self.address}. Give one such as bolt://localhost:7687, "
                "with any login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        self.close = weakref.finalize(self, self._driver.close)

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """In a transaction of its own, which is tried again if it fails in passing."""
        return self._records(neo4j.RoutingControl.READ, cypher(query), parameters)

    def write(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """As `read`. A deadlock is one such failure."""
        return self.execute(cypher(query), **parameters)

    def execute(self, statement: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Write by a statement that has no file of its own."""
        return self._records(neo4j.RoutingControl.WRITE, statement, parameters)

    def stream(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Records as they arrive. The query may commit as it goes, and is never tried again."""
        with self._session() as session:
            yield from session.run(cypher(query), parameters)

    def has_reached(self, other: "Database") -> bool:
        """Whether a client that last used `other` gets an answer here before it times out."""
        seen = other._driver.execute_query_bookmark_manager.get_bookmarks()
        bookmarks = neo4j.Bookmarks.from_raw_values(seen)
        with self._explained(), suppress(exceptions.TransientError):
            with self._driver.session(database=self._name, bookmarks=bookmarks) as session:
                session.run("RETURN 1").consume()
            return True
        return False

    def ensure_schema(self) -> None:
        """Only what is missing is created, so most writers need no right to change the schema."""
        try:
            present = {name for name, _ in self.read("read/indexes")}
        except StoreError as error:
            if isinstance(error.__cause__, exceptions.Forbidden):
                return  # a login that may not list indexes depends on its administrator's
            raise
        for statement in cypher("write/schema").split(";"):
            if present.isdisjoint(statement.split()):
                self.execute(statement)
        for name, online in self.read("read/indexes"):
            if not online:
                self.read("read/await_index", name=name)

    @contextmanager
    def lock(self, name: str, *, timeout: float | None = None) -> Iterator[Lock]:
        """What the block does not commit is rolled back, with the lock's own node if it is new."""
        with self._session() as session:
            while not (lock := Lock(session.begin_transaction(timeout=timeout), name)).acquire():
                lock.transaction.rollback()
            yield lock

    def _records(
        self, routing: neo4j.RoutingControl, statement: Any, parameters: dict[str, Any]
    ) -> list[neo4j.Record]:
        """`execute_query` begins its transaction without a round trip of its own."""
        with self._connected():
            return self._driver.execute_query(
                statement, parameters, routing, self._name, result_transformer_=list
            )

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        bookmarks = self._driver.execute_query_bookmark_manager
        with (
            self._connected(),
            self._driver.session(database=self._name, bookmark_manager=bookmarks) as session,
        ):
            yield session

    @contextmanager
    def _connected(self) -> Iterator[None]:
        with self._explained():
            if not self._answering:
                self._driver.verify_connectivity()  # or a stopped server would be tried for seconds
                self._answering = True
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            self._answering = False
            raise StoreError(self._problem(error)) from error

    def _problem(self, error: Exception) -> str:
        """The server's own message can quote a comment, so only its code is passed on."""
        code = getattr(error, "code", None) or type(error).__name__
        if remedy := _REMEDIES.get(code.rpartition(".")[2]):
            return f"Neo4j at {self.address} {remedy}"
        if isinstance(error, exceptions.AuthError) or ".Security." in code:
            return (
                f"Neo4j at {self.address} refused the login. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if isinstance(error, exceptions.DriverError) or code.endswith("DatabaseUnavailable"):
            return (
                f"Cannot reach Neo4j at {self.address}. "
                "Start it (`graphnlp neo4j up` for the local one), or check the address."
            )
        if code.endswith("DatabaseNotFound"):
            return f"Neo4j at {self.address} has no database '{self._name}'. Check NEO4J_DATABASE."
        return f"Neo4j at {self.address} failed with {code}. It must be 5.26 or later; see its log."


def login_for(address: str) -> tuple[str, str] | None:
    if password := os.environ.get("NEO4J_PASSWORD"):
        return os.environ.get("NEO4J_USERNAME") or "neo4j", password
    return credentials_for(address)
