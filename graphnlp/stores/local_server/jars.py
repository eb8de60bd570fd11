"""The server's jars. They are GPL-3.0, so they are fetched and checked, never bundled."""

import hashlib
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from graphnlp._plumbing.resources import DATA
from graphnlp.errors import GraphNLPError, needs_extra

LOCK = DATA / "neo4j-jars.lock"
CONNECTIONS = 4


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        parts = (self.group, self.artifact, self.version, self.classifier)
        return "-".join(filter(None, parts)) + ".jar"

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def read_lock(lock: Path = LOCK) -> list[Jar]:
    rows = (line.split() for line in lock.read_text().splitlines() if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for coordinates, sha256 in rows]


def install(
    jars: list[Jar], *, cache: Path | None = None, notify: Callable[[str], None] | None = None
) -> Path:
    """Return a folder that holds these jars, after fetching any that are missing or damaged."""
    # The whole folder goes on the class path, so each set of jars has its own.
    release = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:12]
    folder = (cache or platformdirs.user_cache_path("graphnlp")) / f"neo4j-{release}"
    folder.mkdir(parents=True, exist_ok=True)
    wanted = [jar for jar in jars if not jar.matches(folder / jar.name)]
    if wanted and notify:
        notify(f"Fetching {len(wanted)} of Neo4j's jars into {folder} (about 170 MB in all)...")
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(lambda jar: _fetch(jar, folder), wanted))
    return folder


def unpack_browser(folder: Path, web: Path) -> None:
    """Write Browser's files to web/browser, leaving other files there alone."""
    (jar,) = folder.glob("*-neo4j-browser-*.jar")
    with zipfile.ZipFile(jar) as archive:
        archive.extractall(web, [n for n in archive.namelist() if n.startswith("browser/")])


def _fetch(jar: Jar, folder: Path) -> None:
    with needs_extra("server"):
        from jgo.maven import MavenContext

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        project = MavenContext(repo_cache=Path(scratch)).project(jar.group, jar.artifact)
        try:
            download = project.at_version(jar.version).artifact(jar.classifier).resolve()
        except (OSError, RuntimeError) as error:
            raise GraphNLPError(
                f"Could not fetch {jar.name}: check this machine's connection (HTTPS_PROXY names "
                "a proxy) and free disk space, then run graphnlp neo4j up again."
            ) from error
        if not jar.matches(download):
            raise GraphNLPError(
                f"{jar.name} arrived with the wrong checksum and was discarded: "
                "run graphnlp neo4j up again, on another network if this repeats."
            )
        download.replace(folder / jar.name)
