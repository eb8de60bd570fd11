"""What the server remembers between runs, and the neo4j.conf that follows from it."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from graphnlp._plumbing.atomic import replacing
from graphnlp.errors import GraphNLPError

USERNAME = "neo4j"
BOLT_PORT = 7687
HTTP_PORT = 7474

# Browser calls analytics, crash-report and font hosts even with telemetry off. This stops it.
BROWSER_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; object-src 'none'; frame-ancestors 'none'; "
    "connect-src 'self' ws://localhost:{port} ws://127.0.0.1:{port}"
)


@dataclass(frozen=True)
class Settings:
    bolt_port: int = BOLT_PORT
    http_port: int = HTTP_PORT
    password: str = field(default_factory=lambda: secrets.token_hex(16), repr=False)
    pid: int | None = None

    @property
    def uri(self) -> str:
        return f"bolt://localhost:{self.bolt_port}"

    @property
    def browser(self) -> str:
        return f"http://localhost:{self.http_port}/browser/"

    @classmethod
    def read(cls, path: Path) -> Self | None:
        try:
            return cls(**json.loads(path.read_bytes()))
        except FileNotFoundError, NotADirectoryError:
            return None
        except (ValueError, TypeError) as error:
            raise GraphNLPError(
                f"{path} is damaged: restore it, or move {path.parent} away for an empty server."
            ) from error

    def write(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(json.dumps(asdict(self), indent=2).encode())


def heap_megabytes(machine_bytes: int) -> int:
    """A quarter of the machine's memory, from 1 to 4 GiB."""
    return min(max(machine_bytes // 4 >> 20, 1024), 4096)


def neo4j_conf(settings: Settings, *, heap: int) -> str:
    options = {
        "server.default_listen_address": "127.0.0.1",
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": f":{settings.bolt_port}",
        "server.bolt.advertised_address": f"localhost:{settings.bolt_port}",
        "server.http.enabled": "true",
        "server.http.listen_address": f":{settings.http_port}",
        "server.http.advertised_address": f"localhost:{settings.http_port}",
        "server.http.x_forward.enabled": "false",
        "server.http_enabled_modules": "BROWSER",
        "server.memory.pagecache.size": f"{heap // 2}m",
        "dbms.security.auth_enabled": "true",
        "dbms.security.http_access_control_allow_origin": f"http://localhost:{settings.http_port}",
        "dbms.security.http_static_content_security_policy_header": BROWSER_POLICY.format(
            port=settings.bolt_port
        ),
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # Otherwise the server announces itself to the local network.
        "dbms.fleet_manager.enabled": "false",
        "server.fleet_discovery.enabled": "false",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        # Otherwise stopping waits ten seconds for nothing.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
    }
    lines = (f"{key}={value}\n" for key, value in options.items())
    return "# Written anew by every graphnlp neo4j up.\n" + "".join(lines)
