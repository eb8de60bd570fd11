"""An OpenAI-compatible endpoint, and a cache of what was made of its replies."""

import hashlib
import json
import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

from platformdirs import user_cache_path

from graphnlp._plumbing.atomic import replacing
from graphnlp.errors import GraphNLPError, needs_extra

with needs_extra("llm"):
    import openai

KEY_VARIABLE = "GRAPHNLP_LLM_KEY"
"""Not OPENAI_API_KEY, which would then be sent to whatever address was given."""

_RETRIES, _TIMEOUT_SECONDS = 5, 120
_REFUSALS = {400, 403, 413, 422}
"""Statuses that may be about one comment, as from a content filter or a limit on length."""
_HARMLESS = json.dumps({"comment": "Thank you."})
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}
_one_at_a_time = threading.Lock()  # so that waiting out a rate limit holds back every thread


class Chat:
    def __init__(self, url: str, model: str, cache: Path | None) -> None:
        self._url, self._model, self._extras = url, model, True
        self._cache = cache or user_cache_path("graphnlp") / "llm"
        address = urlsplit(url)
        path = address.path.removesuffix("/chat/completions")
        # Comments go to the address given: not where it redirects, nor by proxy if it is local.
        connection = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=address.hostname not in _THIS_MACHINE,
            event_hooks={"request": [_set_headers]},
        )
        self._client = openai.OpenAI(
            base_url=f"{address.scheme}://{address.netloc}{path}",
            default_query=dict(parse_qsl(address.query, keep_blank_values=True)),
            api_key="none",
            max_retries=_RETRIES,
            timeout=_TIMEOUT_SECONDS,
            http_client=connection,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def ask(
        self, instructions: str, message: str, schema: dict[str, object], read: Callable[[str], Any]
    ) -> Any:
        """What `read` makes of the reply. That is cached unless None; the reply itself never is."""
        asked = json.dumps([self._url, self._model, instructions, message])
        path = self._cache / hashlib.sha256(asked.encode()).hexdigest()
        with _one_at_a_time:
            with suppress(OSError, ValueError):
                return json.loads(path.read_bytes())
            if (answer := read(self._reply(instructions, message, schema))) is not None:
                _keep(answer, path)
        return answer

    def _reply(self, instructions: str, message: str, schema: dict[str, object]) -> str:
        """Blank if this message is refused and a harmless one is not."""
        try:
            try:
                return self._negotiated(instructions, message, schema)
            except openai.APIStatusError as error:
                if error.status_code not in _REFUSALS:
                    raise
            self._negotiated(instructions, _HARMLESS, schema)
        except openai.OpenAIError as error:
            raise GraphNLPError(self._problem(error)) from None
        return ""

    def _negotiated(self, instructions: str, message: str, schema: dict[str, object]) -> str:
        roles = {"system": instructions, "user": message}
        messages = [{"role": role, "content": content} for role, content in roles.items()]
        request: dict[str, Any] = {"messages": messages}
        form = {"name": "answer", "strict": True, "schema": schema}
        extras = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": form}}
        if self._extras:
            with suppress(openai.BadRequestError, openai.UnprocessableEntityError):
                return self._send(request | extras)
        reply, self._extras = self._send(request), False  # some models take neither extra
        return reply

    def _send(self, request: dict[str, Any]) -> str:
        try:
            completion = self._client.chat.completions.create(model=self._model, **request)
            reply = completion.choices[0].message  # a filter may leave it out
            return str((reply and reply.content) or "")
        except AttributeError, LookupError, TypeError, ValueError:
            raise openai.OpenAIError from None

    def _problem(self, error: openai.OpenAIError) -> str:
        """The server's own message can quote a comment, so only its status is passed on."""
        place = re.sub(r"(?<=//).*@|\?.*", "", self._url)
        if isinstance(error, openai.APIConnectionError):
            return f"No answer from {place}. Start the server, or check --llm-url."
        if isinstance(error, openai.AuthenticationError | openai.PermissionDeniedError):
            return f"{place} refused the key. Put yours in {KEY_VARIABLE}."
        if isinstance(error, openai.RateLimitError):
            return f"{place} is still limiting requests. Run this again later: answers are kept."
        if isinstance(error, openai.APIStatusError):
            return f"{place} gave status {error.status_code}. Check --llm-url and --llm-model."
        return f"{place} did not answer as a chat endpoint does. Check --llm-url."


def _set_headers(request: Any) -> None:
    """Send these and no others: the client adds whatever the OPENAI_* variables hold."""
    key = os.environ.get(KEY_VARIABLE) or "none"
    headers = {
        "Host": request.url.netloc.decode(),
        "User-Agent": "graphnlp",
        "Accept": "application/json",
        "Content-Type": "application/json",
        "Content-Length": str(len(request.content)),
        "Authorization": f"Bearer {key}",
    }
    if request.url.userinfo:
        headers["Authorization"] = request.headers["Authorization"]  # made from the address
    if "api-version" in request.url.params:
        headers["api-key"] = key  # where Azure looks for it
    request.headers.clear()
    request.headers.update(headers)


def _keep(answer: Any, path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(json.dumps(answer).encode())
    except OSError as error:
        raise GraphNLPError(
            f"Cannot keep answers in {path.parent} ({error.strerror}). Make that folder writable."
        ) from error
