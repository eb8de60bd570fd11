"""Data goes to standard output; messages and progress go to standard error."""

import json
import re
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer

from graphnlp._plumbing.progress import Progress
from graphnlp.errors import InputError

_QUIET_SECONDS = 10
_TABLE = re.compile(r".{1,200}\.(csv|tsv|txt|xlsx|jsonl|parquet|gz)", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def say(message: object) -> None:
    typer.echo(message, err=True)


def print_json(data: Any) -> None:
    typer.echo(json.dumps(data))


def one_comment(arguments: list[str] | None) -> str | None:
    """The comment on a command line. The parser's own error for too many words would quote them."""
    if arguments and len(arguments) > 1:
        raise InputError("Put the comment in quotes.")
    if arguments and _TABLE.fullmatch(arguments[0]) and Path(arguments[0]).is_file():
        raise InputError("That is a file's name. Give a comment, or to read a file, --input FILE.")
    return arguments[0] if arguments else None


def say_all(notes: Iterable[str]) -> None:
    for note in notes:
        say(one_line(note))


def by_label(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {label}" for label, count in counts.items())


def one_line(text: str) -> str:
    """A user's text without line breaks, or anything else that a terminal would act on."""
    return " ".join(_CONTROLS.sub(" ", text).split())


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar on a terminal. Elsewhere, as in a log, each stage's name once it has taken a while."""
    if not sys.stderr.isatty():
        yield _logged()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.SpinnerColumn(), "{task.description}", bars.BarColumn(), bars.TimeElapsedColumn()
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=_described(stage, done, total), completed=done, total=total
        )


def _logged() -> Progress:
    last = time.monotonic()

    def log(stage: str, done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last > _QUIET_SECONDS:
            say(f"{_described(stage, done, total)}...")
            last = time.monotonic()

    return log


def _described(stage: str, done: int, total: int | None) -> str:
    return f"{stage}: {done / total:.0%}" if total else f"{stage}: {done:,}" if done else stage
