"""The file that a user labels for a check. Its `reference` column is all that reading needs."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict

import numpy as np
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.evaluation.check import Check, Population
from graphnlp.graph.header import Header
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.arrow import from_strings, is_blank
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.table import Table
from graphnlp.verdicts.review.result_cells import labels_in

_REFERENCE = "reference"
_FEWEST_LABELS = 10


def draw(
    batches: Iterable[Inputs],
    predict: Callable[[Inputs], list[str]],
    header: Header,
    *,
    source: str,
    size: int,
    seed: int,
) -> pa.Table:
    """A simple random sample of the comments that get a label, without that label."""
    if not header.labels:
        raise InputError("A check is of labels, and this graph has none.")
    if size < _FEWEST_LABELS:
        raise InputError(f"A check needs a --size of {_FEWEST_LABELS} or more.")
    chance, totals = np.random.default_rng(seed), Counter[str]()
    drawn: list[tuple[float, str, str, str]] = []
    for inputs in batches:
        labels = np.array(predict(inputs), object)
        judged = np.flatnonzero(labels != "")
        totals.update(labels[judged])
        lots = chance.random(len(labels))
        for row in judged[np.argsort(lots[judged])[:size]].tolist():
            drawn.append((lots[row], inputs.questions.cell(row), inputs.texts[row], labels[row]))
        drawn = sorted(drawn)[:size]
    if len(drawn) < _FEWEST_LABELS:
        raise InputError(f"{source} has under {_FEWEST_LABELS} comments to check. Check --text.")
    predicted = {label: totals[label] for label in header.labels}
    population = Population(
        source=source, version=header.version, predicted=predicted, followed=header.followed
    )
    columns = {
        "question": [question for _, question, _, _ in drawn],
        "text": [text for _, _, text, _ in drawn],
        "label": [""] * len(drawn),
        _REFERENCE: [_reference(lot, label, population) for lot, _, _, label in drawn],
    }
    if not any(columns["question"]):
        del columns["question"]
    return pa.table({name: from_strings(cells) for name, cells in columns.items()})


def read(table: Table) -> Check:
    if not (matching(table, _REFERENCE) and matching(table, "label")):
        raise InputError(
            f"{table.name} is not a sample with its columns 'label' and '{_REFERENCE}'. "
            "To draw one from it, give --output."
        )
    table = table.where(~is_blank(cells_of(table, _REFERENCE)))
    predicted, populations = [], []
    for row, reference in enumerate(cells_of(table, _REFERENCE).to_pylist()):
        try:
            _, label, fields = json.loads(zlib.decompress(base64.b32decode(_padded(reference))))
            populations.append(Population(**fields))
        except ValueError, TypeError, zlib.error:
            problem = "the cell has been changed. Put it back, or draw the sample again."
            raise table.cell_error(row, _REFERENCE, problem) from None
        predicted.append(label)
    if any(population != populations[0] for population in populations):
        raise InputError(f"{table.name} mixes samples of two files or graphs. Check one at a time.")
    labels = list(populations[0].predicted) if populations else []
    given = labels_in(table, "label", labels).to_pylist()
    if sum(map(bool, given)) < _FEWEST_LABELS:
        raise InputError(
            f"{table.name} needs {_FEWEST_LABELS} or more labels. "
            f"Write {' or '.join(labels) or 'one'} beside each comment, in the column 'label'."
        )
    return Check.of(populations[0], predicted, given)


def _reference(lot: float, label: str, population: Population) -> str:
    """Unreadable by eye, and different in every row."""
    packed = zlib.compress(json.dumps([lot, label, asdict(population)]).encode())
    return base64.b32encode(packed).decode().rstrip("=")


def _padded(reference: str) -> str:
    reference = reference.strip().upper()
    return reference + "=" * (-len(reference) % 8)
