"""From reviews to the numbers that the network reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.aspects.network.model import Batch
from graphnlp.graph.counting import count_comments
from graphnlp.graph.inputs import Coded, Inputs
from graphnlp.text.reader import Reader
from graphnlp.text.settings import TextSettings
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import UNKNOWN, Vocabulary, cue_name

SUPPORT = 5
"""A word or a feature's value is learnt if this many reviews have it."""
_BATCH_TOKENS = 1 << 14


@dataclass(frozen=True)
class Reviews:
    tokens: Tokens
    words: Ints
    """Each token's row of the embedding."""
    features: Ints
    blank: Bools

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.tokens.offsets)

    def batch(self, rows: Ints, device: torch.device, *, longest: int | None = None) -> Batch:
        lengths = self.lengths[rows].clip(0, longest)
        places = self.tokens.offsets[rows, None] + np.arange(lengths.max())
        columns = self.words.take(places, mode="clip"), lengths, self.features[rows]
        return Batch(*(torch.as_tensor(c, dtype=torch.long, device=device) for c in columns))

    def by_length(self, rows: Ints) -> Iterator[Ints]:
        """These rows in batches of bounded size, however long the longest review."""
        widths = 2 ** np.ceil(np.log2(self.lengths[rows])).astype(np.int64)
        for width in np.unique(widths):
            alike, size = rows[widths == width], max(1, _BATCH_TOKENS // width)
            yield from np.split(alike, range(size, len(alike), size))


@dataclass(frozen=True)
class Encoder:
    settings: TextSettings
    vocabulary: Vocabulary
    features: list[str]
    values: list[str]
    """Every feature's values, as cue names. The first is number 1."""

    @classmethod
    def learn(cls, inputs: Inputs, settings: TextSettings) -> "Encoder":
        reader, reserved = Reader(settings, Vocabulary()), Vocabulary()
        tokens = reader.read(inputs.texts)
        words = _common(reader.words, tokens.words, tokens.offsets, reserved.words)
        forms = _common(reader.forms, tokens.forms, tokens.offsets, reserved.forms)
        cues = [cue for name, cells in inputs.features.items() for cue in _cues(name, cells)]
        values, counts = np.unique(np.array(cues, str), return_counts=True)
        return cls(
            settings,
            Vocabulary(reserved.words + words, reserved.forms, forms),
            list(inputs.features),
            values[(counts >= SUPPORT) & (values != "")].tolist(),
        )

    def encode(self, inputs: Inputs) -> Reviews:
        reader = Reader(self.settings, self.vocabulary)
        tokens = reader.read(inputs.texts)
        words = np.where(tokens.words < len(self.vocabulary.words), tokens.words, UNKNOWN)
        numbers = {value: number for number, value in enumerate(self.values, 1)}
        features = np.zeros((len(inputs.texts), len(self.features)), np.int64)
        for column, name in enumerate(self.features):
            if name in inputs.features:
                features[:, column] = [
                    numbers.get(c, 0) for c in _cues(name, inputs.features[name])
                ]
        return Reviews(tokens, words, features, reader.blank(tokens, Units.of(tokens)))

    def known_words(self, keywords: Sequence[str]) -> list[list[int]]:
        """The numbers of each keyword's words, less those that have no embedding."""
        reader = Reader(self.settings, Vocabulary(self.vocabulary.words))
        known = range(len(Vocabulary().words), len(self.vocabulary.words))
        return [[word for word in phrase if word in known] for phrase in reader.phrases(keywords)]


def _common(names: list[str], numbers: Ints, offsets: Ints, reserved: list[str]) -> list[str]:
    """The names that enough reviews have, commonest first."""
    counts = count_comments(numbers, offsets, len(names))
    counts[: len(reserved)] = 0
    return [names[n] for n in np.argsort(-counts, stable=True) if counts[n] >= SUPPORT]


def _cues(feature: str, cells: Coded) -> list[str]:
    names = [cue_name(feature, value) for value in cells.values]
    return [names[code] for code in cells.codes]
