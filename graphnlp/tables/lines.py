"""Reading a comment from each line, plain or with labels as fastText writes them."""

import io
import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from graphnlp.tables.delimited import transposed, without_last_blanks
from graphnlp.tables.limits import lines_of
from graphnlp.tables.table import Table

LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*")


def read_lines(text: io.TextIOWrapper, name: str) -> Iterator[Table]:
    rows = ([cell] if (cell := line.rstrip("\r\n")) else [] for line in lines_of(text, name))
    return _tables(rows, ["text"], name)


def is_fasttext(start: str) -> bool:
    return bool(LABEL.search(start.partition("\n")[0]))


def read_fasttext(text: io.TextIOWrapper, name: str) -> Iterator[Table]:
    """A comment has one label, so if any line has several, they are all topics."""
    several = any(len(LABEL.findall(line)) > 1 for line in lines_of(text, name))
    rows = (
        [LABEL.sub("", line).strip(), "|".join(LABEL.findall(line))] if line.strip() else []
        for line in lines_of(text, name)
    )
    return _tables(rows, ["text", "topics" if several else "label"], name)


def _tables(rows: Iterable[list[str]], headings: list[str], name: str) -> Iterator[Table]:
    done = 0
    for columns in transposed(without_last_blanks(rows), len(headings)):
        yield Table(name, pa.table(columns, headings), np.arange(len(columns[0])) + done + 1)
        done += len(columns[0])
