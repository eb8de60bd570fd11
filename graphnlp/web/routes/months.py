"""The routes by which the page works through an export. They are its own, so /docs omits them."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from pydantic import Field

from graphnlp.api.graph import Graph
from graphnlp.api.month import Month
from graphnlp.report.labels import FLAGS
from graphnlp.tables.dates import Order
from graphnlp.tables.guessing import Roles
from graphnlp.tables.questions import KINDS
from graphnlp.verdicts.review.worklist import MOST_COMMENTS
from graphnlp.verdicts.review.worklist_queries import Query
from graphnlp.web import bodies
from graphnlp.web.guard import LARGEST_UPLOAD, UPLOADS
from graphnlp.web.responses import answer, attachment

MOST_OPEN = 4
"""One more closes the file that was used longest ago."""


class Reading(bodies.Body):
    roles: Roles
    kinds: dict[str, bodies.Name] | None = None


class Page(bodies.Body):
    comments: list[int] = Field(max_length=200)
    words: bodies.Name = ""


class RowCorrection(bodies.Body):
    comment: int
    label: bodies.Name | None = None
    topics: list[bodies.Name] | None = None
    flags: dict[bodies.Name, bool] | None = None


class ReportChoices(bodies.Body):
    kind: Literal["html", "xlsx"]
    title: bodies.Name
    comments: bool = False
    date_order: Order | None = None


@dataclass
class Opened:
    key: str
    month: Month
    progress: tuple[int, int | None] = 0, None

    def note(self, stage: str, done: int, total: int | None) -> None:
        self.progress = done, total

    def described(self) -> Response:
        month = self.month
        return answer(
            {
                "key": self.key,
                "name": month.table.name,
                "rows": len(month.table.rows),
                "columns": [(column.name, column.examples) for column in month.columns],
                "roles": month.roles,
                "waiting": len(month.waiting.lessons) if month.waiting else 0,
                "answers": month.worklist and len(month.worklist),
                "corrections": len(month.corrections),
                "kinds": list(month.kinds().items()),
                "progress": self.progress,
            }
        )


def add_routes(app: FastAPI, graph: Graph) -> None:
    routes = APIRouter(prefix=UPLOADS, include_in_schema=False)
    opened: dict[str, Opened] = {}  # only the event loop touches it
    one_reader = CapacityLimiter(1)  # a workbook takes many times its size while it is read

    async def find_opened(key: str) -> Opened:
        if key not in opened:
            raise HTTPException(404, "The server no longer holds this file. Open it again.")
        opened[key] = opened.pop(key)
        return opened[key]

    File = Annotated[Opened, Depends(find_opened)]

    @routes.get("")
    def settings() -> dict[str, Any]:
        return {
            "bytes": LARGEST_UPLOAD,
            "comments": MOST_COMMENTS,
            "place": str(graph.store),
            "borrows": graph.store.borrows,
            "kinds": KINDS,
            "flags": {name: FLAGS.get(name, name) for name in graph.flags},
        }

    @routes.post("")
    async def upload(request: Request, name: bodies.Name, sheet: str | None = None) -> Response:
        content = await request.body()
        month = await to_thread.run_sync(Month, graph, name, content, sheet, limiter=one_reader)
        key = secrets.token_urlsafe()
        file = opened[key] = Opened(key, month)
        for stale in list(opened)[:-MOST_OPEN]:
            del opened[stale]
        return await to_thread.run_sync(file.described)

    @routes.get("/{key}")
    def describe(file: File) -> Response:
        return file.described()

    @routes.post("/{key}/close")
    async def close(key: str) -> dict[str, bool]:
        return {"closed": opened.pop(key, None) is not None}

    @routes.post("/{key}/classify")
    def classify(file: File, reading: Reading) -> Response:
        file.month.classify(reading.roles, reading.kinds, file.note)
        return file.described()

    @routes.post("/{key}/find")
    def find(file: File, query: Query) -> Response:
        return answer(file.month.find(query))

    @routes.post("/{key}/read")
    def read(file: File, page: Page) -> Response:
        return answer(file.month.read(page.comments, page.words))

    @routes.post("/{key}/correct")
    def correct(file: File, correction: RowCorrection) -> dict[str, int]:
        file.month.correct(**correction.model_dump())
        return {"corrections": len(file.month.corrections)}

    @routes.post("/{key}/undo")
    def undo(file: File) -> dict[str, int | None]:
        return {"comment": file.month.undo(), "corrections": len(file.month.corrections)}

    @routes.post("/{key}/sample")
    def sample(file: File) -> list[dict[str, str]]:
        return file.month.draw_sample()

    @routes.post("/{key}/check")
    def check(file: File, labels: list[bodies.Name]) -> dict[str, Any]:
        found = file.month.check(labels)
        return {"accuracy": found.accuracy.value, "sentences": found.sentences()}

    @routes.post("/{key}/workbook")
    def workbook(file: File) -> Response:
        return attachment(*file.month.workbook())

    @routes.post("/{key}/report")
    def report(file: File, choices: ReportChoices) -> Response:
        return attachment(*file.month.report(**choices.model_dump()))

    app.include_router(routes)
