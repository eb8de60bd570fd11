"""The ASGI application: the routes, the front page and the OpenAPI docs, behind the guard."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from graphnlp.api.graph import Graph
from graphnlp.errors import GraphNLPError
from graphnlp.web.bodies import Problem
from graphnlp.web.guard import Access, Guard
from graphnlp.web.responses import refuse, refuse_invalid
from graphnlp.web.routes import explore, months, training, verdicts

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
"""Python takes these from Windows' registry, where they can be wrong, and browsers then refuse."""
_NO_TELEMETRY = dict.fromkeys(["tracing", "metrics", "logs", "auto_configure"], False)
"""FastAPI's would record the input of an invalid request."""


def create_app(graph: Graph, access: Access | None = None) -> FastAPI:
    """The ASGI application that `graphnlp serve` runs.

    It makes no token. Without one in `access`, every account on the machine can use it.
    """
    access = access or Access()
    for extension, media_type in _TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = FastAPIOffline(
        title="graphnlp",
        summary="Classify comments, and trace every verdict to phrases.",
        version=version("graphnlp"),
        redoc_url=None,
        static_url="/docs/static",
        telemetry=_NO_TELEMETRY,
        responses={
            "4XX": {"model": Problem, "description": "Refused, with the remedy."},
            503: {"model": Problem, "description": "The graph cannot be read or written."},
        },
        exception_handlers={GraphNLPError: refuse, RequestValidationError: refuse_invalid},
        # The guard checks the token. This only gives the docs their Authorize button.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [],
    )
    for routes in verdicts, training, explore, months:
        routes.add_routes(app, graph)

    @app.get("/", include_in_schema=False)
    async def front_page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, access=access)
    return app
