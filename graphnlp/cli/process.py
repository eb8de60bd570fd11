"""The command's process: its arguments, signals and standard streams, alike on every system."""

import errno
import glob
import io
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, BinaryIO

from graphnlp.errors import GraphNLPError

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_READING_SEVERAL_FILES = {"train", "evaluate", "report", "aspects", "network"}
_WILDCARD = re.compile(r".*[*?].*\.\w+")


def arguments() -> list[str]:
    """The arguments as typed, but for `*.csv` among files, which Windows' shells do not expand.

    The parser would expand them all there, and with them `*`, `~` and `%NAME%` in a comment.
    """
    typed = sys.argv[1:]
    if sys.platform == "win32" and _READING_SEVERAL_FILES.intersection(typed[:1]):
        return [name for argument in typed for name in _files_matching(argument) or [argument]]
    return typed


def _files_matching(argument: str) -> list[str]:
    return sorted(glob.glob(argument)) if _WILDCARD.fullmatch(argument) else []  # noqa: PTH207


@contextmanager
def unwinding_when_stopped() -> Iterator[None]:
    """Leave by an exception, as Ctrl-C does, so that files in the making are deleted."""
    handled = [each for each in _STOPS if signal.getsignal(each) == signal.SIG_DFL]  # as for nohup

    def handle(handler: Any) -> None:
        for each in handled:
            signal.signal(each, handler)

    def stop(number: int, frame: object) -> None:
        handle(signal.SIG_IGN)  # a second signal would cut the deleting short
        sys.exit(128 + number)

    handle(stop)
    try:
        yield
    finally:
        handle(signal.SIG_DFL)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Write UTF-8 to files and pipes, and to a terminal as much as it can show."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if not isinstance(sys.stdout, io.TextIOWrapper) or sys.stdout.isatty():
        yield
        return
    raw = _Redirected(sys.stdout.buffer)
    with (
        io.TextIOWrapper(raw, "utf-8", "backslashreplace", "\n", write_through=True) as output,
        redirect_stdout(output),
    ):
        yield


class _Redirected(io.RawIOBase):
    """Standard output, whose failures are never taken for those of another file."""

    name = "<stdout>"

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            written = self._stream.write(data)
            self._stream.flush()
        except OSError as error:
            with suppress(OSError):
                self._stream.close()  # or Python would try again at exit
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the reader has had enough
                sys.exit(1)
            raise GraphNLPError(
                f"Cannot write to standard output ({error.strerror}): make room where it goes."
            ) from error
        return written
