"""The graph that comes with graphnlp."""

from contextlib import AbstractContextManager
from typing import Any

from graphnlp._plumbing.resources import DATA, STARTER
from graphnlp.errors import StoreError
from graphnlp.stores.file import FileStore


class StarterStore(FileStore):
    def __init__(self) -> None:
        super().__init__(DATA / "starter.graph")
        self._name = STARTER

    def __reduce__(self) -> tuple[Any, ...]:
        return StarterStore, ()

    def locked(self) -> AbstractContextManager[None]:  # type: ignore[override]
        raise StoreError(
            "The starter cannot be changed. Make a graph of your own from it, with "
            "`graphnlp train FILE --base starter` or `graphnlp copy starter phrases.graph`."
        )
