"""Swapping a stopped server's database for a new one.

The data folder moves aside, and one rename puts the new one in its place. So whenever this stops,
`clear_up` can tell which of the two to keep.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from graphnlp.errors import GraphNLPError
from graphnlp.stores.local_server import jars, java, process
from graphnlp.stores.local_server.settings import Settings

_SCRATCH = "replacement"


@contextmanager
def side_by_side(folder: Path, settings: Settings) -> Iterator[tuple[str, str]]:
    """Serve the old database and an empty one with the same users, on ports that no client has."""
    if (folder / "data").resolve() != folder / "data":  # only the link would be replaced
        raise GraphNLPError(
            f"{folder / 'data'} is a link. Put the data there, or move all of GRAPHNLP_HOME."
        )
    old, new = _homes(folder)
    executable, library = java.find_java(), jars.install(jars.read_lock())

    def start(home: Path, bolt_port: int, http_port: int) -> Settings:
        own = replace(settings, bolt_port=bolt_port, http_port=http_port)
        pid = process.start(home, own, java=executable, class_path=[library / "*"])
        return replace(own, pid=pid)

    try:
        old.mkdir(parents=True)
        (folder / "data").rename(old / "data")
        shutil.copytree(old / "data", new / "data", ignore=shutil.ignore_patterns("neo4j"))
        ports = process.free_ports(4)
        source, target = start(old, *ports[:2]), start(new, *ports[2:])
        process.wait_until_ready(old, source)
        process.wait_until_ready(new, target)
        yield source.uri, target.uri
        process.stop(new, target.pid)
        (new / "data").rename(folder / "data")
        shutil.rmtree(folder / "logs", ignore_errors=True)  # an error there can quote a value
    finally:
        clear_up(folder)


def clear_up(folder: Path) -> None:
    """Put the old data back unless the new is in its place, and delete the other."""
    if (folder / _SCRATCH).exists():
        old, new = _homes(folder)
        for home in old, new:
            process.stop(home, process.pid_in(home))
        if not (folder / "data").exists():
            (old / "data").rename(folder / "data")
        shutil.rmtree(folder / _SCRATCH)


def _homes(folder: Path) -> tuple[Path, Path]:
    return folder / _SCRATCH / "old", folder / _SCRATCH / "new"
