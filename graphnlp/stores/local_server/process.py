"""The server's one Java process: starting it, recognising it and stopping it."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from graphnlp.errors import GraphNLPError, needs_extra
from graphnlp.stores.local_server.settings import Settings, heap_megabytes, neo4j_conf

with needs_extra("server"):
    import psutil

if sys.platform == "win32":
    from graphnlp.stores.local_server import ctrl_c

LOOPBACK = "127.0.0.1"
LOG = "console.log"
# Recovering or saving a large graph is slow; a server that fails exits, and is noticed at once.
PATIENCE_SECONDS = 300
TUNING = [
    "-XX:+UseParallelGC",
    "-XX:+UseCompactObjectHeaders",
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:+TrustFinalNonStaticFields",
]
ACCESS = [
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    *(f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")),
]


def check_ports(settings: Settings) -> None:
    ports = {"--bolt-port": settings.bolt_port, "--http-port": settings.http_port}
    if settings.bolt_port == settings.http_port:
        raise GraphNLPError("Bolt and HTTP cannot share a port: change --bolt-port or --http-port.")
    for option, port in ports.items():
        if not 0 < port < 65536:
            raise GraphNLPError(f"{option} must be from 1 to 65535, not {port}.")
        # A server that has just been killed holds its ports for a moment longer.
        if not _wait(partial(_is_free, port), seconds=1):
            raise GraphNLPError(f"Port {port} is in use or reserved: pick another with {option}.")


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


def start(folder: Path, settings: Settings, *, java: str, class_path: list[Path]) -> int:
    """Start the server apart from this terminal, and return its pid without waiting for it."""
    heap = heap_megabytes(psutil.virtual_memory().total)
    (folder / "conf").mkdir(exist_ok=True)
    (folder / "conf" / "neo4j.conf").write_text(neo4j_conf(settings, heap=heap))
    jars = os.pathsep.join(map(str, class_path))
    command = [java, f"-Xmx{heap}m", *TUNING, *ACCESS, "-cp", jars]
    (folder / LOG).write_bytes(b"")
    if not has_users(folder):
        _set_password(folder, command, settings.password)
    arguments = [_home_option(folder), f"--config-dir={folder / 'conf'}", "--console-mode"]
    return _spawn(folder, [*command, "org.neo4j.server.Neo4jCommunity", *arguments]).pid


def has_users(folder: Path) -> bool:
    """Whether a first start has fixed the password."""
    return (folder / "data" / "databases" / "system").exists()


def find(folder: Path, pid: int | None) -> psutil.Process | None:
    """Return the process only if it is this folder's server, since pids are reused."""
    with suppress(psutil.Error):
        if pid and _home_option(folder) in (process := psutil.Process(pid)).cmdline():
            return process
    return None


def pid_in(folder: Path) -> int | None:
    """That of this folder's server, when it was not written down."""
    return next((pid for pid in psutil.pids() if find(folder, pid)), None)


def wait_until_ready(folder: Path, settings: Settings) -> None:
    def ready() -> bool:
        if not find(folder, settings.pid):
            raise _failure(folder)
        return _answers(settings.bolt_port) and _answers(settings.http_port)

    if not _wait(ready, seconds=PATIENCE_SECONDS):
        raise GraphNLPError(f"Neo4j is still starting: see {folder / LOG}, or try again shortly.")


def stop(folder: Path, pid: int | None) -> None:
    """Ask the server to save its work and exit. It is killed only if it will not."""
    if process := find(folder, pid):
        with suppress(psutil.NoSuchProcess):
            if sys.platform == "win32":
                ctrl_c.send(process.pid)  # there, to terminate is to kill
            else:
                process.terminate()
            if not _wait(lambda: not find(folder, pid), seconds=PATIENCE_SECONDS):
                process.kill()


def _set_password(folder: Path, command: list[str], password: str) -> None:
    # Every user can read a command line, so Java takes these arguments from a private file.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        arguments = Path(scratch, "arguments")
        arguments.write_text(f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
        if _spawn(folder, [*command, f"@{arguments.relative_to(folder)}"]).wait():
            raise _failure(folder)


def _spawn(folder: Path, command: list[str]) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        ctrl_c.allow()
    with (folder / LOG).open("ab") as log:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            umask=0o077,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def _home_option(folder: Path) -> str:
    return f"--home-dir={folder}"


def _failure(folder: Path) -> GraphNLPError:
    return GraphNLPError(f"Neo4j stopped while starting: the reason is in {folder / LOG}.")


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server((LOOPBACK, port)):
        return True
    return False


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
        return True
    return False


def _wait(condition: Callable[[], bool], *, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True
