"""Results and errors as JSON responses."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json

from graphnlp.errors import GraphNLPError, InputError, SeveralSheetsError, StoreError


def answer(content: Any, status: int = 200) -> Response:
    """Dataclasses go straight to bytes, without being copied or checked against a model."""
    return Response(to_json(content, inf_nan_mode="null"), status, media_type="application/json")


def attachment(name: str, content: bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


async def refuse(request: Request, error: GraphNLPError) -> Response:
    status = 422 if isinstance(error, InputError) else 503 if isinstance(error, StoreError) else 409
    sheets = {"sheets": error.sheets} if isinstance(error, SeveralSheetsError) else {}
    return answer({"detail": str(error), **sheets}, status)


async def refuse_invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, which may be a patient's comment."""
    first = error.errors()[0]
    if first["type"] == "json_invalid" or isinstance(error.body, bytes):
        return answer({"detail": "Send valid JSON, with Content-Type: application/json."}, 422)
    return answer({"detail": _fault(first)}, 422)


def _fault(fault: Mapping[str, Any]) -> str:
    """Below the top level, and in an unknown field, a name is the client's own text."""
    if fault["type"] == "extra_forbidden":
        return "The request has an unknown field. /docs lists those that it may have."
    return f"{fault['loc'][:2][-1]}: {fault['msg']}."
