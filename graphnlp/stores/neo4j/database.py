"""The connection to a Neo4j database, and what its failures mean to a user."""

import os
import re
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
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
    def __init__(self, address: str) -> None:
        self.address = re.sub(r"//.*@", "//", address)  # a password never reaches a message
        self._name = os.environ.get("NEO4J_DATABASE") or None
        try:
            _ = urlsplit(address).port  # the driver would find a bad one only on connecting
            self._driver = neo4j.GraphDatabase.driver(
                address,
                auth=login_for(address),
                connection_timeout=_CONNECTION_SECONDS,
                connection_acquisition_timeout=2 * _CONNECTION_SECONDS,
                max_transaction_retry_time=_RETRY_SECONDS,
                initial_retry_delay=0.05,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise StoreError(
                f"Cannot use the address {self.address}. Give one such as bolt://localhost:7687, "
                "with any login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        self.close = weakref.finalize(self, self._driver.close)

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        with self._session(neo4j.READ_ACCESS) as session:
            return list(session.run(cypher(query), parameters))

    def write(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """In a transaction of its own, which is tried again if it meets a deadlock."""
        with self._session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(lambda tx: list(tx.run(cypher(query), parameters)))

    def create_schema(self) -> None:
        with self._session(neo4j.WRITE_ACCESS) as session:
            self._driver.verify_connectivity()  # or a stopped server would be tried for seconds
            for statement in cypher("write/schema").split(";"):
                session.execute_write(_run, statement)

    @contextmanager
    def lock(self, name: str, *, timeout: float | None = None) -> Iterator[Lock]:
        """What the block does not commit is rolled back, with the lock's own node if it is new."""
        with self._session(neo4j.WRITE_ACCESS) as session:
            while not (lock := Lock(session.begin_transaction(timeout=timeout), name)).acquire():
                lock.transaction.rollback()
            yield lock

    @contextmanager
    def _session(self, mode: str) -> Iterator[neo4j.Session]:
        with (
            self._explained(),
            self._driver.session(
                database=self._name,
                default_access_mode=mode,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise StoreError(self._problem(error)) from error

    def _problem(self, error: Exception) -> str:
        """The server's own message can quote a comment, so only its code is passed on."""
        code = getattr(error, "code", None) or type(error).__name__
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


def _run(tx: neo4j.ManagedTransaction, statement: Any) -> None:
    tx.run(statement).consume()
