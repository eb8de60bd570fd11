"""Starting, stopping and describing the local server."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from graphnlp._plumbing.home import home as default_home
from graphnlp.errors import GraphNLPError
from graphnlp.stores.local_server.settings import BOLT_PORT, USERNAME, Settings


@dataclass(frozen=True)
class Status:
    """Where the server is, or would be. It has no password until its first start."""

    running: bool
    uri: str
    browser: str
    username: str
    password: str | None = field(repr=False)
    pid: int | None = None


class LocalServer:
    """The server whose data is under `home`: by default GRAPHNLP_HOME, else the data folder."""

    def __init__(self, home: Path | None = None) -> None:
        self.folder = Path(home or default_home()).expanduser().resolve() / "neo4j"
        # Files in web/browser are served at Browser's address, to anyone on this machine.
        self.web = self.folder / "web"
        self.settings_file = self.folder / "server.json"

    def up(
        self,
        bolt_port: int | None = None,
        http_port: int | None = None,
        *,
        notify: Callable[[str], None] | None = None,
    ) -> Status:
        """Start the server unless it is running, and wait for it. Ports default to the last used.

        `notify` is told of each slow step.
        """
        from graphnlp.stores.local_server import process

        with self._locked():
            saved = Settings.read(self.settings_file) or self._first_settings()
            settings = replace(
                saved,
                bolt_port=saved.bolt_port if bolt_port is None else bolt_port,
                http_port=saved.http_port if http_port is None else http_port,
            )
            if not process.find(self.folder, saved.pid):
                settings = self._start(settings, notify)
            elif settings != saved:
                raise GraphNLPError(
                    f"Neo4j is already running on ports {saved.bolt_port} and {saved.http_port}: "
                    "run graphnlp neo4j down before changing them."
                )
            process.wait_until_ready(self.folder, settings)
        return self.status()

    def down(self) -> None:
        """Stop the server if it is running. Its data stays."""
        from graphnlp.stores.local_server import process

        if self.folder.exists():
            with self._locked():
                process.stop(self.folder, self.status().pid)

    @contextmanager
    def replacing_database(self) -> Iterator[tuple[str, str]]:
        """Stop, and yield private addresses for the database and for an empty one.

        That takes its place if the block succeeds. Either way, the server then starts again.
        """
        from graphnlp.stores.local_server import process, replacement

        with self._locked():
            settings = Settings.read(self.settings_file) or self._first_settings()
            process.stop(self.folder, settings.pid)
            try:
                with replacement.side_by_side(self.folder, settings) as addresses:
                    yield addresses
            finally:
                process.wait_until_ready(self.folder, self._start(settings, None))

    def status(self) -> Status:
        from graphnlp.stores.local_server import process

        saved = Settings.read(self.settings_file)
        settings = saved or Settings()
        running = process.find(self.folder, settings.pid) is not None
        return Status(
            running=running,
            uri=settings.uri,
            browser=settings.browser,
            username=USERNAME,
            password=saved.password if saved else None,
            pid=settings.pid if running else None,
        )

    def _first_settings(self) -> Settings:
        from graphnlp.stores.local_server import process

        if process.has_users(self.folder):
            raise GraphNLPError(
                f"{self.settings_file}, which held the server's password, is missing: "
                f"restore it, or move {self.folder} away for an empty server."
            )
        return Settings()

    def _start(self, settings: Settings, notify: Callable[[str], None] | None) -> Settings:
        from graphnlp.stores.local_server import browser_kit, jars, java, process

        process.check_ports(settings)
        executable = java.find_java()
        library = jars.install(jars.read_lock(), notify=notify)
        jars.unpack_browser(library, self.web)
        browser_kit.install(self.web / "browser", uri=settings.uri, username=USERNAME)
        if notify:
            notify("Starting Neo4j...")
        # The password is on disk before any server can depend on it.
        settings.write(self.settings_file)
        class_path = [self.web, library / "*"]
        pid = process.start(self.folder, settings, java=executable, class_path=class_path)
        settings = replace(settings, pid=pid)
        settings.write(self.settings_file)
        return settings

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        from graphnlp.stores.local_server import replacement

        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "server.lock"):
                replacement.clear_up(self.folder)  # after one that was killed
                yield
        except OSError as error:
            raise GraphNLPError(
                f"Cannot use {error.filename or self.folder} ({error.strerror}): "
                "mend that, or set GRAPHNLP_HOME to a folder that you can write to."
            ) from error


def settings_for(uri: str) -> Settings | None:
    """Return the local server's settings if `uri` is its address, else None."""
    try:
        address = urlsplit(uri)
        port = address.port or BOLT_PORT
    except ValueError:
        return None
    local = address.scheme in ("bolt", "neo4j") and address.hostname in ("localhost", "127.0.0.1")
    settings = Settings.read(LocalServer().settings_file) if local else None
    return settings if settings and settings.bolt_port == port else None


def is_local_server(uri: str) -> bool:
    """While it is stopped, another server, such as Compose's, may have its port."""
    return settings_for(uri) is not None and LocalServer().status().running


def credentials_for(uri: str) -> tuple[str, str] | None:
    """Return the generated username and password if `uri` is the local server's, else None."""
    settings = settings_for(uri)
    return (USERNAME, settings.password) if settings else None
