"""Both attentions over a review, for each aspect, as a page that needs no network."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import jinja2
import numpy as np

from graphnlp._plumbing.arrays import Floats
from graphnlp.aspects.network.rater import Rater
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.arrow import to_numpy
from graphnlp.tables.columns import Columns
from graphnlp.tables.headings import matching
from graphnlp.tables.table import Table
from graphnlp.tables.targets import ratings_of
from graphnlp.text.tokens import Tokens
from graphnlp.verdicts.files import CommentFile

MOST_ROWS = 200


class Stretch(NamedTuple):
    """Some of a review as it was typed, with its share of the attention."""

    text: str
    weight: float


class Aspect(NamedTuple):
    name: str
    true: int
    """0 if it is not known."""
    predicted: int
    expected: float
    attentions: list[list[Stretch]]


class Drawing(NamedTuple):
    title: str
    aspects: list[Aspect]
    """Empty for a review that says nothing."""


def draw_rows(
    rater: Rater, table: Table, rows: list[int] | None = None, *, text: tuple[str, ...] = ()
) -> str:
    """A page of these rows, numbered as a spreadsheet shows them; by default the first ten."""
    chosen = _chosen(table, rows)
    truths = {
        aspect: to_numpy(ratings_of(chosen, aspect)).tolist()
        for aspect in rater.blueprint.aspects
        if matching(chosen, aspect)
    }
    reviews = CommentFile(table.name, Columns(text=text), rater.blueprint.columns).comments_in(
        chosen
    )
    drawings = [
        Drawing(
            f"Row {row}: {heading}" if len(reviews) > 1 else f"Row {row}",
            attend(rater, inputs.part(slice(i, i + 1)), {a: t[i] for a, t in truths.items()}),
        )
        for i, row in enumerate(chosen.rows)
        for heading, inputs in reviews.items()
    ]
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True
    )
    return pages.get_template("attention.html").render(drawings=drawings)


def attend(rater: Rater, review: Inputs, truths: dict[str, int]) -> list[Aspect]:
    """What each aspect attended to in one review."""
    encoded = rater.blueprint.encoder.encode(review)
    if encoded.blank[0]:
        return []
    ratings, attention = rater.rate_inputs(review), rater.attention(encoded, 0)
    return [
        Aspect(
            name,
            truths.get(name, 0),
            int(ratings.predicted[0, k]),
            float(ratings.expected[0, k]),
            [list(_stretches(encoded.tokens, weights)) for weights in attention[:, k]],
        )
        for k, name in enumerate(rater.blueprint.aspects)
    ]


def _chosen(table: Table, rows: list[int] | None) -> Table:
    rows = rows or table.rows[:10].tolist()
    if len(rows) > MOST_ROWS:
        raise InputError(f"A page holds at most {MOST_ROWS} rows: give fewer.")
    if missing := np.setdiff1d(rows, table.rows).tolist():
        raise InputError(
            f"{table.name} has no review in row {missing[0]}: "
            "give --row the number that a spreadsheet shows."
        )
    return table.where(np.isin(table.rows, rows))


def _stretches(tokens: Tokens, weights: Floats) -> Iterator[Stretch]:
    """The whole of one text. Tokens typed as one, such as "didn't", share a stretch.

    A boundary that nobody typed gives its weight to the nearest word.
    """
    typed = np.flatnonzero(tokens.ends > tokens.starts)
    owners = typed[(np.searchsorted(typed, np.arange(len(tokens)), "right") - 1).clip(0)]
    position = 0
    for start, group in groupby(range(len(tokens)), lambda token: tokens.starts[owners[token]]):
        members = list(group)
        start = max(start, position)
        end = max(start, tokens.ends[owners[members]].max())
        yield Stretch(tokens.texts.between(position, start), 0)
        yield Stretch(tokens.texts.between(start, end), float(weights[members].sum()))
        position = end
    yield Stretch(tokens.texts.between(position, tokens.texts.offsets[1]), 0)
