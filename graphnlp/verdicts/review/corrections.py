"""Finding the cells that a person changed in a classified file.

A workbook keeps what the graph wrote in hidden columns. Any other file is classified again, by the
graph as it stood before each of its lessons, so that its earlier guesses are not taken for a
person's. A row's probability shows whether the graph, as it then stood, wrote that row.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.tables.arrow import from_numpy
from graphnlp.tables.columns import ORIGINAL
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.table import Table, as_strings
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.lessons.teaching import without_last_round
from graphnlp.verdicts.policy import policy_for
from graphnlp.verdicts.review.result_cells import editable, labels_in, listed, names_in
from graphnlp.verdicts.tabulating import tabulate

_LEAST_ERROR, _MOST_ERROR = 1e-5, 0.005
"""In a probability: between two machines, and after a spreadsheet has rounded it."""


class Corrections:
    """Those to the results of one text column, whose headings begin with `prefix`."""

    def __init__(self, classifier: Classifier, table: Table, inputs: Inputs, prefix: str) -> None:
        self._classifier, self._table, self._inputs = classifier, table, inputs
        self._labels, self._prefix = classifier.graph.header.labels, prefix
        known = editable(classifier.graph.header)
        self._known = {name: known[name] for name in known if matching(table, prefix + name)}
        if "predicted" in self._known:
            labels_in(table, f"{prefix}predicted", self._labels)
        self._given = self._respelt({n: cells_of(table, prefix + n) for n in self._known})

    def find(self) -> tuple[dict[int, Lesson | None], int]:
        """By changed row, its lesson, which a cleared label lacks; and the number of rows that
        differ from the graph's verdict, but that another graph wrote."""
        hidden = {name: ORIGINAL + self._prefix + name for name in self._known}
        if all(matching(self._table, heading) for heading in hidden.values()):
            before = self._respelt({n: cells_of(self._table, hidden[n]) for n in hidden})
            foreign = np.zeros(len(before), np.bool_)
        else:
            before, foreign = self._reconstructed()
        rows = np.flatnonzero((self._given != before).any(axis=1) & ~foreign).tolist()
        return {row: self._lesson(row, before.iloc[row]) for row in rows}, int(foreign.sum())

    def recognised(self, rows: Ints) -> int:
        """To how many of these rows the graph now gives the file's probability."""
        return int(self._written(self._classifier, rows)[1].sum())

    def _lesson(self, row: int, before: "pd.Series[str]") -> Lesson | None:
        given = self._given.iloc[row]
        cells: dict[Any, Any] = given[given != before].to_dict()
        label, topics = cells.pop("predicted", ""), cells.pop("predicted_topics", None)
        now, then = (listed(each.get("flags", "")) for each in (given, before))
        flags = {name: name in now for name in then + now if (name in now) != (name in then)}
        cells.pop("flags", None)
        ratings = {name.removeprefix("predicted_"): cell for name, cell in cells.items() if cell}
        if not label and topics is None and not ratings and not flags:
            return None
        return Lesson(
            text=self._inputs.texts[row],
            question=self._inputs.questions.cell(row),
            label=label or None,
            topics=None if topics is None else listed(topics),
            ratings=ratings,
            flags=flags,
        )

    def _respelt(self, columns: Mapping[str, pa.Array]) -> pd.DataFrame:
        cells = {name: names_in(columns[name], known) for name, known in self._known.items()}
        return pd.DataFrame({name: each.to_pandas() for name, each in cells.items()})

    def _reconstructed(self) -> tuple[pd.DataFrame, Bools]:
        """The cells as the graph wrote them, and the rows that differ but that it never wrote."""
        before, wrote = self._written(self._classifier, np.arange(len(self._given)))
        for classifier in _before_each_lesson(self._classifier):
            rows = np.flatnonzero((before != self._given).any(axis=1))
            if not len(rows):
                break
            (then, recognised), given = self._written(classifier, rows), self._given.loc[rows]
            agreed = (then == given).to_numpy() & recognised[:, None]
            before.loc[rows] = before.loc[rows].mask(agreed, given)
            wrote[rows] |= recognised
        return before, (before != self._given).any(axis=1).to_numpy() & ~wrote

    def _written(self, classifier: Classifier, rows: Ints) -> tuple[pd.DataFrame, Bools]:
        """The cells that it writes for these rows, and whether it gives each row's probability."""
        found = tabulate(classifier, self._inputs.part(rows), policy_for(), details=True).columns
        cells = self._respelt({name: as_strings(found[name]) for name in self._known})
        cells, heading = cells.set_axis(rows), f"{self._prefix}probability"
        if "predicted" not in cells or not matching(self._table, heading):
            return cells, np.ones(len(rows), np.bool_)
        stated, error = _rounded(cells_of(self._table, heading).take(from_numpy(rows)).to_pandas())
        recognised = np.isnan(stated) & (cells["predicted"] == "").to_numpy()
        for label in self._labels:
            fits = np.abs(found[f"probability_{label}"].to_numpy() - stated) <= error
            recognised |= fits
            # The label that a row's probability belongs to was chosen, perhaps by --threshold.
            cells.loc[fits & (self._given["predicted"][rows] == label), "predicted"] = label
        return cells, recognised


def _rounded(cells: "pd.Series[str]") -> tuple[Any, Any]:
    """Probabilities as numbers, each with the most that it can be out by."""
    digits = cells.str.replace(",", ".").str.strip(" %")
    scale = np.where(cells.str.contains("%"), 0.01, 1)
    places = digits.str.replace(r"^\d*\.?", "", regex=True).str.len().to_numpy(float)
    error = np.minimum(0.5 * scale * 10**-places, _MOST_ERROR) + _LEAST_ERROR
    return pd.to_numeric(digits, errors="coerce").to_numpy(float) * scale, error


def _before_each_lesson(classifier: Classifier) -> Iterator[Classifier]:
    lessons = classifier.lessons
    while lessons:
        lessons, _ = without_last_round(lessons)
        yield Classifier(classifier.graph, lessons=lessons)
