"""How long work tells its caller where it has got to."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the stage's name, how much of it is done, and its total if that is known."""


def unseen(stage: str, done: int, total: int | None) -> None:
    """Progress that nobody is watching."""
