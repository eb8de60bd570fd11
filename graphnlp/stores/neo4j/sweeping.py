"""Deleting the versions that no graph points at: replaced ones, and those whose writer died.

A version that is not current while its name is locked can never become current. So the lock is
needed to find such versions, but not to delete them.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import StoreError
from graphnlp.stores.neo4j.database import Database, Lock
from graphnlp.stores.neo4j.version import Version

_SWEPT_AT_ONCE = 4_000
_PATIENCE_SECONDS = 1


def unused_versions(lock: Lock) -> list[Version]:
    return [Version(*record) for record in lock.run("write/versions")]


def sweep(database: Database, versions: Iterable[Version], progress: Progress = unseen) -> None:
    for version in versions:
        progress("Deleting an old version", 0, None)
        which = asdict(version) | version.ids
        while any(
            r["deleted"] for r in database.write("write/sweep", most=_SWEPT_AT_ONCE, **which)
        ):
            pass


def sweep_other_names(database: Database, progress: Progress = unseen) -> None:
    """A name that is still locked has a live writer, and is left to it."""
    for (name,) in database.read("read/unfinished"):
        with suppress(StoreError):
            with database.lock(name, timeout=_PATIENCE_SECONDS) as lock:
                versions = unused_versions(lock)
            sweep(database, versions, progress)
