"""Writing a file that the user asked for: whole or not at all, and never over an input."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from graphnlp._plumbing.atomic import remove_partials, replacing
from graphnlp.errors import InputError

Target = str | os.PathLike[str]
STANDARD_STREAM = "-"


@contextmanager
def output_file(target: Target, *, inputs: Iterable[object] = ()) -> Iterator[BinaryIO]:
    path = Path(target).expanduser()
    refuse_overwriting(path, inputs)
    try:
        remove_partials(path.resolve())
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot write {path} ({error.strerror or error}): check that its folder exists and "
            "has room, and that no other program has it open."
        ) from error


def refuse_overwriting(target: Target, inputs: Iterable[object]) -> None:
    """Raise if `target` is one of the inputs, by any name, or a comment in an input folder."""
    path = Path(target).expanduser()
    for source in inputs:
        if not isinstance(source, str | os.PathLike):
            continue
        with suppress(OSError):  # What does not exist cannot be overwritten.
            piped, given = str(source) == STANDARD_STREAM, Path(source).expanduser()
            read = os.fstat(sys.stdin.fileno()) if piped else given.stat()
            if os.path.samestat(read, path.stat()) or given.resolve() in path.resolve().parents[1:]:
                raise InputError(f"{path} is also an input: choose another name for the output.")
