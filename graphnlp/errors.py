"""Errors that a user can act on. Each is one line with its remedy, and never quotes a comment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class GraphNLPError(Exception):
    """The base of every error that graphnlp raises on purpose."""


class InputError(GraphNLPError, ValueError):
    """A file, column, text or option cannot be used as given."""


class LessonError(InputError):
    """One of several lessons cannot be taught. `number` is its place among them, from 0."""

    def __init__(self, message: str, number: int = 0) -> None:
        super().__init__(message)
        self.number = number


class NewNameError(LessonError):
    """A lesson has a label or a topic that the graph lacks, and that may be a typo.

    The message leaves `name` out, since it may be a comment in the wrong place.
    """

    def __init__(self, message: str, what: str = "", name: str = "", nearest: str = "") -> None:
        super().__init__(message)
        self.what, self.name, self.nearest = what, name, nearest


class SeveralSheetsError(InputError):
    """A file holds several tables, and one of `sheets` must be named."""

    def __init__(self, message: str, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.sheets = list(sheets)


class UnknownPhraseError(InputError):
    """The graph has no such phrase."""


class StoreError(GraphNLPError):
    """A graph, or the server that holds it, cannot be read or written."""


class MissingGraphError(StoreError):
    """No graph is stored at a location."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs its extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GraphNLPError(
            f"This needs the '{extra}' extra ({error.name} is missing): "
            f'run pip install ".[{extra}]" in your clone of graphnlp.'
        ) from error
