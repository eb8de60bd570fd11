"""Comments to classify, with the questions that they answer and their features."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import length_hint
from typing import Any, NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Ints, offsets_of
from graphnlp.errors import InputError
from graphnlp.text.texts import Texts, as_text, blocks

OneOrEach = str | Iterable[Any] | None
"""One value for all the comments, or one for each."""

_ENOUGH_TO_MEASURE = 20_000


class Coded(NamedTuple):
    """A column with few distinct values."""

    values: list[str]
    codes: Ints

    @classmethod
    def of(cls, cells: OneOrEach, size: int, what: str) -> Self:
        if isinstance(cells, str) or not isinstance(cells, Iterable):
            return cls([as_text(cells)], np.zeros(size, np.int32))
        cells = _as_list(cells)
        if len(cells) != size:
            raise InputError(
                f"There are {size:,} texts and {len(cells):,} values of {what}. "
                "Give one value for all the texts, or one for each."
            )
        numbers = {value: number for number, value in enumerate(dict.fromkeys(cells))}
        codes = np.fromiter(map(numbers.__getitem__, cells), np.int32, size)
        return cls(list(map(as_text, numbers)), codes)

    def cell(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def part(self, rows: slice | Ints) -> Self:
        return type(self)(self.values, self.codes[rows])


@dataclass(frozen=True)
class Inputs:
    cells: Texts | list[Any]
    """A list is encoded only when its texts are asked for, so each thread can do its own part."""
    questions: Coded
    features: Mapping[str, Coded] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        texts: Iterable[Any],
        context: OneOrEach = None,
        features: Mapping[str, OneOrEach] | None = None,
    ) -> Self:
        """`texts` may be one string, or any iterable of them: a list, a Series, an array."""
        if getattr(texts, "ndim", 1) != 1 or not isinstance(texts, Iterable):
            raise InputError("Give a list or a column of texts, such as frame['text'].")
        texts = _as_list(texts)
        size = len(texts)
        named = {} if features is None else features
        coded = {name: Coded.of(cells, size, name) for name, cells in named.items()}
        return cls(texts, Coded.of(context, size, "context"), coded)

    @cached_property
    def texts(self) -> Texts:
        return Texts.of(self.cells) if isinstance(self.cells, list) else self.cells

    def __len__(self) -> int:
        return len(self.cells)

    def blocks(self, size: int) -> list[slice]:
        """Consecutive runs of comments, with about `size` characters in each."""
        if isinstance(self.cells, Texts):
            return blocks(self.cells.offsets, size)
        stride = 1 + len(self) // _ENOUGH_TO_MEASURE
        lengths = np.fromiter(map(length_hint, self.cells[::stride]), np.int64)
        return blocks(offsets_of(lengths.repeat(stride)[: len(self)]), size)

    def part(self, rows: slice | Ints) -> Self:
        cells: Texts | list[Any]
        if isinstance(rows, slice):
            cells = self.cells[rows] if isinstance(self.cells, list) else self.cells.part(rows)
        else:
            cells = [self.cells[row] for row in rows.tolist()]
        features = {name: column.part(rows) for name, column in self.features.items()}
        return type(self)(cells, self.questions.part(rows), features)


def _as_list(cells: Iterable[Any]) -> list[Any]:
    if isinstance(cells, str):
        return [cells]
    if hasattr(cells, "tolist"):  # much quicker than iterating, for a Series or an array
        cells = cells.tolist()
    return cells if isinstance(cells, list) else list(cells)
