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
from urllib.parse import urlsplit

import openai
from platformdirs import user_cache_path

from graphnlp._plumbing.atomic import replacing
from graphnlp.errors import GraphNLPError

KEY_VARIABLE = "GRAPHNLP_LLM_KEY"
"""Not OPENAI_API_KEY, which would then be sent to whatever address was given."""

_RETRIES, _TIMEOUT_SECONDS = 5, 120
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}
_one_at_a_time = threading.Lock()  # so that waiting out a rate limit holds back every thread


class Chat:
    def __init__(self, url: str, model: str, cache: Path | None) -> None:
        self._url, self._model, self._extras = url, model, True
        self._cache = cache or user_cache_path("graphnlp") / "llm"
        # Comments go to the address given: not where it redirects, nor by proxy if it is local.
        connection = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=urlsplit(url).hostname not in _THIS_MACHINE
        )
        self._client = openai.OpenAI(
            base_url=url,
            api_key=os.environ.get(KEY_VARIABLE) or "none",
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
        roles = {"system": instructions, "user": message}
        messages = [{"role": role, "content": content} for role, content in roles.items()]
        request: dict[str, Any] = {"messages": messages}
        form = {"name": "answer", "strict": True, "schema": schema}
        extras = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": form}}
        try:
            if self._extras:
                with suppress(openai.BadRequestError, openai.UnprocessableEntityError):
                    return self._send(request | extras)
            reply, self._extras = self._send(request), False  # some models take neither extra
        except openai.OpenAIError as error:
            raise GraphNLPError(self._problem(error)) from None
        return reply

    def _send(self, request: dict[str, Any]) -> str:
        try:
            completion = self._client.chat.completions.create(model=self._model, **request)
            return str(completion.choices[0].message.content or "")
        except (AttributeError, LookupError, TypeError, ValueError):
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


def _keep(answer: Any, path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(json.dumps(answer).encode())
    except OSError as error:
        raise GraphNLPError(
            f"Cannot keep answers in {path.parent} ({error.strerror}). Make that folder writable."
        ) from error
