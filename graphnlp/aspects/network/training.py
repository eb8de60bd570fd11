"""From tables of rated reviews to a trained network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from sklearn.model_selection import GroupShuffleSplit

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.output import Target
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.aspects.keywords import read_keywords
from graphnlp.aspects.network.encoding import SUPPORT, Encoder
from graphnlp.aspects.network.fitting import Examples, fit
from graphnlp.aspects.network.rater import Blueprint, Rater
from graphnlp.errors import InputError
from graphnlp.tables.arrow import distinct, is_blank, to_numpy
from graphnlp.tables.columns import Headings, columns_named
from graphnlp.tables.corpus import GROUP, read_corpus
from graphnlp.tables.headings import key
from graphnlp.tables.reading import Source, listed
from graphnlp.tables.row_counts import RowCounts
from graphnlp.text.settings import text_settings
from graphnlp.verdicts.files import inputs_from

_VALIDATION_SHARE = 0.1
_FEWEST_REVIEWS = 50


@dataclass(frozen=True)
class Trained:
    rater: Rater
    row_counts: RowCounts
    losses: list[float]
    """The validation loss after each epoch. The weights are from the epoch with the least."""
    unused_keywords: list[str]


def train_network(
    source: Source | Sequence[Source],
    *,
    ratings: Headings,
    text: Headings = None,
    features: Headings = None,
    keywords: Mapping[str, Sequence[str]] | Target | None = None,
    group: str | None = None,
    width: int = 64,
    epochs: int = 6,
    seed: int = 0,
    progress: Progress = unseen,
    **settings: Any,
) -> Trained:
    """Learn the `ratings` columns. Reviews that share a value of `group` are held out together.

    The result's `rater` is the network.
    """
    if not ratings:
        raise InputError("Name each aspect's column of ratings with --rating.")
    if not (keywords is None or isinstance(keywords, Mapping)):
        keywords = read_keywords(keywords)
    columns = columns_named(text=text, ratings=ratings, features=features)
    corpus = read_corpus(listed(source), columns, group=group)
    aspects, inputs = corpus.columns.ratings, inputs_from(corpus.comments, corpus.columns.features)
    encoder = Encoder.learn(inputs, text_settings(**settings))
    reviews, stars = encoder.encode(inputs), ratings_from(corpus.comments, aspects)

    rows = np.flatnonzero(stars.any(axis=1) & ~reviews.blank)
    _require_ratings(stars[rows], aspects)
    examples = Examples(reviews, stars, *split_by_group(rows, _groups(corpus.comments), seed))
    guides, unused = ([], []) if keywords is None else _keyword_numbers(encoder, keywords, aspects)
    blueprint = Blueprint(
        encoder=encoder,
        text=list(corpus.columns.text),
        aspects=list(aspects),
        keywords=guides,
        width=width,
    )
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        network = blueprint.build()
        losses = fit(network, examples, epochs=epochs, seed=seed, progress=progress)
    row_counts = corpus.row_counts.setting_aside("no comment", reviews.blank.sum())
    row_counts = row_counts.setting_aside("no rating", row_counts.used - len(rows))
    return Trained(Rater(blueprint, network), row_counts, losses, unused)


def ratings_from(comments: pa.Table, aspects: Sequence[str]) -> Ints:
    return np.column_stack([to_numpy(comments[f"rating:{name}"]) for name in aspects])


def split_by_group(rows: Ints, groups: Ints, seed: int) -> tuple[Ints, Ints]:
    """The rows to train on, and those to validate on. No group has rows on both sides."""
    if len(np.unique(groups[rows])) < 2:
        raise InputError("The reviews form one group, so none can be held out: change --group.")
    splitter = GroupShuffleSplit(1, test_size=_VALIDATION_SHARE, random_state=seed)
    training, validation = next(splitter.split(rows, groups=groups[rows]))
    return rows[training], rows[validation]


def _groups(comments: pa.Table) -> Ints:
    """A review without a group goes with any of the same text."""
    texts = comments["text"]
    cells = comments[GROUP] if GROUP in comments.column_names else texts
    return distinct(pc.if_else(is_blank(cells), texts, cells))[1]


def _require_ratings(ratings: Ints, aspects: Sequence[str]) -> None:
    for aspect, count in zip(aspects, np.count_nonzero(ratings, axis=0), strict=True):
        if count < _FEWEST_REVIEWS:
            raise InputError(
                f"{count} reviews have a rating for '{aspect}', and the network needs "
                f"{_FEWEST_REVIEWS}: give more, or use graphnlp train --rating."
            )


def _keyword_numbers(
    encoder: Encoder, keywords: Mapping[str, Sequence[str]], aspects: Sequence[str]
) -> tuple[list[list[int]], list[str]]:
    """The numbers of each aspect's keywords, and the keywords that have none."""
    by_key = {key(aspect): words for aspect, words in keywords.items()}
    numbers, unused = [], []
    for aspect in aspects:
        words = by_key.get(key(aspect), [])
        known = encoder.known_words(words)
        if not any(known):
            raise InputError(
                f"'{aspect}' has no keyword that is in {SUPPORT} or more reviews: "
                "add one to the keywords file."
            )
        numbers.append([number for phrase in known for number in phrase])
        unused += [word for word, phrase in zip(words, known, strict=True) if not phrase]
    return numbers, unused
