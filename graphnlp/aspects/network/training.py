"""From tables of rated reviews to a trained network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from sklearn.model_selection import GroupShuffleSplit

from graphnlp.arrays import Ints
from graphnlp.aspects.network.encoding import SUPPORT, Encoder
from graphnlp.aspects.network.fitting import Examples, fit
from graphnlp.aspects.network.rater import Blueprint, Rater
from graphnlp.columns import Columns
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Coded, Inputs
from graphnlp.progress import Progress, unseen
from graphnlp.tables.account import Account
from graphnlp.tables.arrays import distinct, is_blank, to_numpy, whole
from graphnlp.tables.corpus import Corpus, read_corpus
from graphnlp.tables.headings import find_column, key, names
from graphnlp.tables.reading import Source, stream_table
from graphnlp.tables.roles import resolve_training
from graphnlp.text.settings import TextSettings
from graphnlp.text.texts import Texts

_VALIDATION_SHARE = 0.1
_FEWEST_REVIEWS = 50


@dataclass(frozen=True)
class Trained:
    rater: Rater
    account: Account
    losses: list[float]
    """The validation loss after each epoch. The weights are from the epoch with the least."""
    unused_keywords: list[str]


def train_network(
    sources: Sequence[Source],
    columns: Columns,
    *,
    keywords: Mapping[str, Sequence[str]] | None = None,
    group: str | None = None,
    settings: TextSettings | None = None,
    sheet: str | None = None,
    width: int = 64,
    epochs: int = 6,
    seed: int = 0,
    progress: Progress = unseen,
) -> Trained:
    """Learn `columns.ratings`. Reviews that share a value of `group` are held out together."""
    if not columns.ratings:
        raise InputError("Name each aspect's column of ratings with --rating.")
    corpus, groups = _read_grouped(sources, columns, group, sheet)
    aspects, inputs = corpus.columns.ratings, inputs_from(corpus.comments, corpus.columns.features)
    encoder = Encoder.learn(inputs, settings or TextSettings())
    reviews, ratings = encoder.encode(inputs), ratings_from(corpus.comments, aspects)

    rows = np.flatnonzero(ratings.any(axis=1) & ~reviews.blank)
    _require_ratings(ratings[rows], aspects)
    examples = Examples(reviews, ratings, *split_by_group(rows, groups, seed))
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
    account = corpus.account.setting_aside("no comment", reviews.blank.sum())
    account = account.setting_aside("no rating", account.used - len(rows))
    return Trained(Rater(blueprint, network), account, losses, unused)


def inputs_from(comments: pa.Table, features: Sequence[str]) -> Inputs:
    return Inputs(
        Texts.from_arrow(whole(comments["text"])),
        Coded(*distinct(comments["question"])),
        {name: Coded(*distinct(comments[f"feature:{name}"])) for name in features},
    )


def ratings_from(comments: pa.Table, aspects: Sequence[str]) -> Ints:
    return np.column_stack([to_numpy(comments[f"rating:{name}"]) for name in aspects])


def split_by_group(rows: Ints, groups: Ints, seed: int) -> tuple[Ints, Ints]:
    """The rows to train on, and those to validate on. No group has rows on both sides."""
    if len(np.unique(groups[rows])) < 2:
        raise InputError("The reviews form one group, so none can be held out: change --group.")
    splitter = GroupShuffleSplit(1, test_size=_VALIDATION_SHARE, random_state=seed)
    training, validation = next(splitter.split(rows, groups=groups[rows]))
    return rows[training], rows[validation]


def _read_grouped(
    sources: Sequence[Source], columns: Columns, group: str | None, sheet: str | None
) -> tuple[Corpus, Ints]:
    """The reviews, and each one's group. One without a group goes with any of the same text."""
    if not (group and sources):
        corpus = read_corpus(sources, columns, sheet=sheet)
        return corpus, distinct(corpus.comments["text"])[1]
    first = next(stream_table(sources[0], sheet=sheet))
    features = resolve_training(first, columns, Columns()).features
    group = names(first.data.column_names)[find_column(first, group, flag="--group")]
    corpus = read_corpus(sources, replace(columns, features=(*features, group)), sheet=sheet)
    cells = corpus.comments[f"feature:{group}"]
    _, groups = distinct(pc.if_else(is_blank(cells), corpus.comments["text"], cells))
    return replace(corpus, columns=replace(corpus.columns, features=features)), groups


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
